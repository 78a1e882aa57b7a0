import { folderOf, joinPath, leavesRoot, nameOf } from '../base/paths.js';
import { askGit, git, gitLines, tryGit, withoutUserFile } from '../repo/git/run.js';
import { markedBlock, splitAtBlocks, withoutBlocks } from './blocks.js';
import { containsOnlyOurBlock, createIfMissing, wasUninstalled } from './hook-files.js';
import { ATTRIBUTES_FILE, attributeLine, LEFTHOOK_SCRIPT } from './our-lines.js';
import type { Plan } from './plan.js';
import type { Project } from './project.js';

// A tracked hook file is also checked out on other operating systems. To work there, it needs LF line ends and the
// executable bit.

/** True if the file can be committed and so reach other clones: it is in the work tree, and git does not ignore it. */
export function reachesOtherClones({ repository }: Project, path: string): boolean {
  if (repository.isBare || leavesRoot(path) || path.startsWith('.git/')) return false;
  return tryGit(repository, ['--no-literal-pathspecs', 'check-ignore', '-q', '--', path]).status === 1;
}

/** True if git's attributes keep the file's LF line ends on every system, by `-text` or `eol=lf`. */
export function keepsLf({ repository }: Project, path: string): boolean {
  const answers = gitLines(repository, [
    ...withoutUserFile('attributesFile'),
    'check-attr',
    '-z',
    'text',
    'eol',
    '--',
    path,
  ]);
  return answers[2] === 'unset' || answers[5] === 'lf';
}

/** The file's mode and blob id in git's index. Both are undefined if the index does not have the file. */
export function gitIndexEntry({ repository }: Project, path: string): { mode?: string; id?: string } {
  const [mode, id] = gitLines(repository, ['ls-files', '-z', '--stage', '--', path])[0]?.split(' ') ?? [];
  return { mode, id };
}

/**
 * The path of the `.gitattributes` for a hook file, normally in the same folder. For lefthook it is one folder higher,
 * because lefthook treats every file in a hook's folder as a script.
 */
export function attributesFor(hookFile: string): string {
  const folder = folderOf(hookFile);
  return joinPath(nameOf(hookFile) === LEFTHOOK_SCRIPT ? folderOf(folder) : folder, ATTRIBUTES_FILE);
}

function pinLineEnds(plan: Plan, path: string): void {
  const [file, line] = [attributesFor(path), attributeLine(nameOf(path))];
  createIfMissing(plan, file, '');
  plan.draft.edit(file, (text) => {
    const ours = splitAtBlocks(text).ours.split(/\r?\n/);
    const lines = [...new Set([...ours, line])].filter(Boolean).sort();
    // Put our block at the end, because in `.gitattributes` the last matching line wins.
    return withoutBlocks(text).replace(/[^\n]$/, '$&\n') + markedBlock(lines);
  });
}

/**
 * Sets the executable bit in git's index, which is the only way if `core.fileMode` is false. Content that is already
 * staged for the file is kept.
 */
function stageExecutableBit(project: Project, path: string): undefined {
  const { id } = gitIndexEntry(project, path);
  const entry = id ? ['--cacheinfo', `100755,${id},${path}`] : ['--add', '--chmod=+x', '--', path];
  git(project.repository, ['update-index', ...entry]);
}

export function prepareForOtherSystems(plan: Plan): void {
  const { project, hookFiles, steps, notes } = plan;
  const shared = hookFiles.filter(({ path }) => reachesOtherClones(project, path));
  // Also restore a `.gitattributes` that `--uninstall` deleted. Git still reads it from the index until the deletion is
  // staged, so `keepsLf` does not notice that it is gone.
  const unpinned = shared.filter(({ path }) => !keepsLf(project, path) || wasUninstalled(plan, attributesFor(path)));
  for (const { path } of unpinned) pinLineEnds(plan, path);
  if (askGit(project.repository, ['config', '--type=bool', 'core.fileMode']) !== 'false') return;
  const lacking = shared.filter(
    ({ path, standalone }) => standalone && (gitIndexEntry(project, path).mode ?? '100644') === '100644',
  );
  for (const { path } of lacking)
    steps.push({ describe: `stage the executable bit of ${path}`, run: () => stageExecutableBit(project, path) });
  if (lacking.length)
    notes.add(
      'git ignores file modes here, so the executable bit of each hook is staged; `git add` the other changes before you commit',
    );
}

/**
 * Unstages the removed hooks that `init` staged to set their executable bit and that were never committed. Otherwise
 * the next commit would include them.
 */
export function unstageRemovedHooks({ project, draft, steps }: Plan): void {
  const { repository } = project;
  const isOnlyStaged = (path: string): boolean =>
    reachesOtherClones(project, path) &&
    gitIndexEntry(project, path).id !== undefined &&
    tryGit(repository, ['cat-file', '-e', `HEAD:${path}`]).status !== 0 &&
    containsOnlyOurBlock(tryGit(repository, ['cat-file', 'blob', `:0:${path}`]).stdout.toString());
  const paths = draft.changes().flatMap(({ from, to }) => (from && !to && isOnlyStaged(from) ? from : []));
  const run = (): undefined => void git(repository, ['update-index', '--force-remove', '--', ...paths]);
  if (paths.length) steps.push({ describe: `unstage ${paths.join(', ')}`, run });
}
