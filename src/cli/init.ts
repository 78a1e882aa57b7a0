import { resolve } from 'node:path';
import { printable, shellWord } from '../base/escape.js';
import { leavesRoot } from '../base/paths.js';
import { plural } from '../base/prose.js';
import { Remedy, remedy } from '../base/remedy.js';
import type { FileChange } from '../edit/file-change.js';
import { openEditor, takingTurns } from '../engine/edit/editor.js';
import { firstLogFolder, startLog } from '../engine/edit/first-log.js';
import { leftoverNotes } from '../engine/read/file-notes.js';
import { diagnoseHook } from '../install/hook-health.js';
import { hasConsent, planInstall, planUninstall } from '../install/init.js';
import type { Plan } from '../install/plan.js';
import { hookFolderFiles, hookPath, inspectProject, type Manager, type Project } from '../install/project.js';
import { likelyFolder } from '../log/folders.js';
import { HOOK_NAMES } from '../repo/config/settings.js';
import { openRepo } from '../repo/open-repo.js';
import type { Write } from '../repo/repo.js';
import { openWorkspace, requireRepository } from '../repo/workspace.js';
import { type EditOptions, printEdit } from './print-edit.js';
import type { ExitCode, Handler, Terminal } from './terminal.js';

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
    if (leftOver) notes.add(leftOver);
  }
  return changes;
}

async function install(terminal: Terminal, project: Project, write: Write, options: InitOptions): Promise<ExitCode> {
  const { dryRun = false } = options;
  const editor = await openEditor(terminal.open());
  const { run, before, today } = editor;
  const { plan, manager } = planInstall(project, options.manager, options.hooks ?? hasConsent(project));
  const { records, logs, tree } = before.logs;
  const likely = records.length ? undefined : likelyFolder(tree);
  if (!records.length) startLog(plan.draft, firstLogFolder(editor), today);
  if (likely !== undefined)
    plan.notes.add(
      `if ${shellWord(likely || '.')} is your log, list it under \`dirs\` in the config, and delete the new record`,
    );

  const changes = await carryOut(plan, write, dryRun);
  const installed = dryRun ? undefined : await inspectProject(project.repository, terminal.cwd);
  const fault =
    installed && HOOK_NAMES.map((hook) => diagnoseHook(installed, hook)).find(({ state }) => state === 'fault');
  const isInit = fault?.help instanceof Remedy && fault.help.actions.some(({ command }) => command === 'init');
  if (fault)
    plan.notes.add(
      remedy`the ${fault.name} hook will not run yet: ${fault.message}${isInit || !fault.help ? '' : remedy`; ${fault.help}`}`,
    );
  plan.notes.add(...run.notes.all, ...leftoverNotes(hookFolderFiles(project)));
  printEdit(terminal, { changes, notes: plan.notes.all }, options);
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

export const initCommand: Handler<InitOptions> = async (terminal, _, options) => {
  const { dryRun = false } = options;
  const workspace = openWorkspace(terminal.cwd, terminal.env);
  const repository = requireRepository(workspace, 'init');
  return takingTurns({ repo: openRepo(workspace, terminal.cwd), host: terminal }, dryRun, async (write) => {
    const project = await inspectProject(repository, terminal.cwd);
    if (!options.uninstall) return install(terminal, project, write, options);
    const plan = planUninstall(project, options.manager);
    const changes = await carryOut(plan, write, dryRun);
    plan.notes.add(...leftoverNotes(hookFolderFiles(project)));
    printEdit(terminal, { changes, notes: plan.notes.all }, options);
    return 0;
  });
};
