import { folderOf, joinPath, leavesRoot, nameOf } from '../base/paths.js';
import { askGit, git, gitLines, tryGit, without } from '../repo/git/run.js';
import { marked, splitAtBlocks, withoutBlocks } from './blocks.js';
import { holdsOnlyOurs, startFile, wasUninstalled } from './hook-files.js';
import { ATTRIBUTES, attributeLine, LEFTHOOK_SCRIPT } from './our-lines.js';
import type { Plan } from './plan.js';
import type { Project } from './project.js';

// A hook file that git tracks is checked out on other systems too. There it needs LF line ends, and its run bit.

/** Whether the file reaches other clones, once it is committed. */
export function isShared({ repository }: Project, path: string): boolean {
  if (repository.isBare || leavesRoot(path) || path.startsWith('.git/')) return false;
  return tryGit(repository, ['--no-literal-pathspecs', 'check-ignore', '-q', '--', path]).status === 1;
}

export function keepsLf({ repository }: Project, path: string): boolean {
  const answers = gitLines(repository, [...without('attributesFile'), 'check-attr', '-z', 'text', 'eol', '--', path]);
  return answers[2] === 'unset' || answers[5] === 'lf';
}

/** Its mode and blob in the index. */
export function staged({ repository }: Project, path: string): { mode?: string; id?: string } {
  const [mode, id] = gitLines(repository, ['ls-files', '-z', '--stage', '--', path])[0]?.split(' ') ?? [];
  return { mode, id };
}

/** The file lies beside the hooks. lefthook's lies a folder higher, since it takes each file there for a script. */
export function attributesFor(hookFile: string): string {
  const folder = folderOf(hookFile);
  return joinPath(nameOf(hookFile) === LEFTHOOK_SCRIPT ? folderOf(folder) : folder, ATTRIBUTES);
}

function pinLineEnds(plan: Plan, path: string): void {
  const [file, line] = [attributesFor(path), attributeLine(nameOf(path))];
  startFile(plan, file, '');
  plan.draft.edit(file, (text) => {
    const ours = splitAtBlocks(text).ours.split(/\r?\n/);
    const lines = [...new Set([...ours, line])].filter(Boolean).sort();
    // The last line that matches a file counts.
    return withoutBlocks(text).replace(/[^\n]$/, '$&\n') + marked(lines);
  });
}

/** Where git ignores the modes on disk, only the index can hold the bit. What is staged for the file stays. */
function stageRunBit(project: Project, path: string): undefined {
  const { id } = staged(project, path);
  const entry = id ? ['--cacheinfo', `100755,${id},${path}`] : ['--add', '--chmod=+x', '--', path];
  git(project.repository, ['update-index', ...entry]);
}

export function prepareForOtherSystems(plan: Plan): void {
  const { project, hookFiles, steps, notes } = plan;
  const shared = hookFiles.filter(({ path }) => isShared(project, path));
  // Git still reads the attributes of a file that is deleted, until that is staged.
  const unpinned = shared.filter(({ path }) => !keepsLf(project, path) || wasUninstalled(plan, attributesFor(path)));
  for (const { path } of unpinned) pinLineEnds(plan, path);
  if (askGit(project.repository, ['config', '--type=bool', 'core.fileMode']) !== 'false') return;
  const lacking = shared.filter(
    ({ path, standalone }) => standalone && (staged(project, path).mode ?? '100644') === '100644',
  );
  for (const { path } of lacking)
    steps.push({ describe: `stage the run bit of ${path}`, run: () => stageRunBit(project, path) });
  if (lacking.length)
    notes.add(
      'git ignores file modes here, so the run bit of each hook is staged; `git add` the other changes before you commit',
    );
}

/** A hook that was staged for its run bit, and never committed, would else go out with the next commit. */
export function unstageRemovedHooks({ project, draft, steps }: Plan): void {
  const { repository } = project;
  const isOnlyStaged = (path: string): boolean =>
    isShared(project, path) &&
    staged(project, path).id !== undefined &&
    tryGit(repository, ['cat-file', '-e', `HEAD:${path}`]).status !== 0 &&
    holdsOnlyOurs(tryGit(repository, ['cat-file', 'blob', `:0:${path}`]).stdout.toString());
  const paths = draft.changes().flatMap(({ from, to }) => (from && !to && isOnlyStaged(from) ? from : []));
  const run = (): undefined => void git(repository, ['update-index', '--force-remove', '--', ...paths]);
  if (paths.length) steps.push({ describe: `unstage ${paths.join(', ')}`, run });
}
