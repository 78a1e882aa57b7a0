import { resolve } from 'node:path';
import { unique } from '../base/collections.js';
import { leavesRoot } from '../base/paths.js';
import { plural, printable, shellWord } from '../base/text.js';
import { leftoverNotes } from '../check/file-notes.js';
import { openSession } from '../check/open.js';
import type { FileChange } from '../edit/draft.js';
import { openWorkspace, requireRepository } from '../git/workspace.js';
import { diagnoseHook } from '../install/hook-health.js';
import { firstLogFolder, hasConsent, planInstall, planUninstall, startLog } from '../install/init.js';
import type { Plan } from '../install/plan.js';
import { hookFolderFiles, hookPath, inspectProject, type Manager, type Project } from '../install/project.js';
import { likelyFolder } from '../log/folders.js';
import type { Write } from '../repo/apply/turn.js';
import { HOOK_NAMES } from '../rules/settings.js';
import { type EditOptions, printChanges } from './changes.js';
import { openEditor, takingTurns } from './editing.js';
import type { ExitCode, Terminal } from './terminal.js';

interface InitOptions extends EditOptions {
  manager?: Manager;
  hooks?: boolean;
  uninstall?: boolean;
}

/** Writes the plan's files, and then runs its steps. */
async function carryOut({ project, draft, steps, notes }: Plan, write: Write, dryRun: boolean): Promise<FileChange[]> {
  const changes = draft.changes();
  write(changes, [resolve(project.repository.root, hookPath(project, '.'))]);
  for (const step of steps) {
    const leftOver = dryRun ? `would ${step.describe}` : await step.run();
    if (leftOver) notes.push(leftOver);
  }
  return changes;
}

async function install(terminal: Terminal, project: Project, write: Write, options: InitOptions): Promise<ExitCode> {
  const { dryRun = false } = options;
  const editor = await openEditor(openSession(terminal.cwd, { onProgress: terminal.progress }));
  const { session, before, today } = editor;
  const { plan, manager } = planInstall(project, options.manager, options.hooks ?? hasConsent(project));
  const { records, logs, tree } = before.logs;
  const likely = records.length ? undefined : likelyFolder(tree);
  if (!records.length) startLog(plan.draft, firstLogFolder(editor), today);
  if (likely !== undefined)
    plan.notes.push(
      `if ${shellWord(likely || '.')} is your log, list it under \`dirs\` in the config, and delete the new record`,
    );

  const changes = await carryOut(plan, write, dryRun);
  const installed = dryRun ? undefined : await inspectProject(project.repository, terminal.cwd);
  const fault =
    installed && HOOK_NAMES.map((hook) => diagnoseHook(installed, hook)).find(({ state }) => state === 'fault');
  if (fault)
    plan.notes.push(
      `the ${fault.name} hook will not run yet: ${fault.message}${fault.help?.includes('adr-guard init') ? '' : `; ${fault.help}`}`,
    );
  printChanges(
    terminal,
    changes,
    unique([...plan.notes, ...session.notes, ...leftoverNotes(hookFolderFiles(project))]),
    options,
  );
  if (options.format === 'text' && installed && !fault) {
    const roots = [...new Set(logs.map(({ root }) => root || '.'))];
    const guarded = records.length
      ? `${plural(records.length, 'record')} in ${printable(roots.join(', '))}`
      : 'the new log';
    const isShared = ({ to = '' }: FileChange): boolean => !leavesRoot(to) && !to.startsWith('.git/');
    const next = changes.some(isShared) ? ' Commit these files to share them.' : '';
    terminal.print(
      `Commits, merges and pushes are checked through ${manager === 'git' ? 'git hooks' : manager}, for ${guarded}.${next}\n`,
    );
  }
  return fault ? 1 : 0;
}

export async function initCommand(terminal: Terminal, _: string[], options: InitOptions): Promise<ExitCode> {
  const { dryRun = false } = options;
  const workspace = openWorkspace(terminal.cwd);
  const repository = requireRepository(workspace, 'init');
  return takingTurns(terminal, workspace, dryRun, async (write) => {
    const project = await inspectProject(repository, terminal.cwd);
    if (!options.uninstall) return install(terminal, project, write, options);
    const plan = planUninstall(project, options.manager);
    const changes = await carryOut(plan, write, dryRun);
    printChanges(terminal, changes, [...plan.notes, ...leftoverNotes(hookFolderFiles(project))], options);
    return 0;
  });
}
