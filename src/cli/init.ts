import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { plural, printable, shellWord } from '../base/text.js';
import { applyChanges } from '../edit/apply.js';
import type { FileChange } from '../edit/draft.js';
import { openWorkspace, pathFromRoot, requireRepository } from '../git/workspace.js';
import { diagnoseHook } from '../install/hook-health.js';
import { firstLogFolder, hasConsent, planInstall, planUninstall, startLog } from '../install/init.js';
import type { Plan } from '../install/plan.js';
import { inspectProject, type Manager, type Project } from '../install/project.js';
import { likelyFolder } from '../log/folders.js';
import { HOOK_NAMES } from '../rules/settings.js';
import { type EditOptions, printChanges } from './changes.js';
import { openEditor } from './editing.js';
import type { ExitCode, Terminal } from './terminal.js';

interface InitOptions extends EditOptions {
  manager?: Manager;
  hooks?: boolean;
  uninstall?: boolean;
}

/** Writes the plan's files, runs its steps, and gives the changes with paths from the root. */
async function carryOut({ project, draft, hooksDraft, steps, notes }: Plan, dryRun: boolean): Promise<FileChange[]> {
  const { root } = project.repository;
  const fromRoot = (name: string | undefined): string | undefined =>
    name && pathFromRoot(root, root, join(project.hooksFolder, name));
  const hookChanges = hooksDraft.changes();
  if (!dryRun && hookChanges.length) mkdirSync(project.hooksFolder, { recursive: true });
  if (!dryRun) for (const files of [draft, hooksDraft]) applyChanges(files.root, files.changes());
  for (const step of steps) {
    const leftOver = dryRun ? `would ${step.describe}` : await step.run();
    if (leftOver) notes.push(leftOver);
  }
  return [
    ...draft.changes(),
    ...hookChanges.map((change) => ({ ...change, from: fromRoot(change.from), to: fromRoot(change.to) })),
  ];
}

async function install(terminal: Terminal, project: Project, options: InitOptions): Promise<ExitCode> {
  const { dryRun = false } = options;
  const { session, before, today } = await openEditor(terminal, [], false);
  const { plan, manager } = planInstall(project, options.manager, options.hooks ?? hasConsent(project));
  const { records, logs, tree } = before.logs;
  const likely = records.length ? undefined : likelyFolder(tree);
  if (!records.length) startLog(plan.draft, firstLogFolder(session, plan.draft), today);
  if (likely !== undefined)
    plan.notes.push(
      `if ${shellWord(likely || '.')} is your log, list it under \`dirs\` in the config, and delete the new record`,
    );

  const changes = await carryOut(plan, dryRun);
  const installed = dryRun ? undefined : await inspectProject(project.repository, terminal.cwd);
  const fault =
    installed && HOOK_NAMES.map((hook) => diagnoseHook(installed, hook)).find(({ state }) => state === 'fault');
  if (fault)
    plan.notes.push(
      `the ${fault.name} hook will not run yet: ${fault.message}${fault.help?.includes('adr-guard init') ? '' : `; ${fault.help}`}`,
    );
  printChanges(terminal, changes, plan.notes, options);
  if (options.format === 'text' && installed && !fault) {
    const roots = [...new Set(logs.map(({ root }) => root || '.'))];
    const guarded = records.length
      ? `${plural(records.length, 'record')} in ${printable(roots.join(', '))}`
      : 'the new log';
    const next = plan.draft.changes().length ? ' Commit these files to share them.' : '';
    terminal.print(
      `Commits, merges and pushes are checked through ${manager === 'git' ? 'git hooks' : manager}, for ${guarded}.${next}\n`,
    );
  }
  return fault ? 1 : 0;
}

export async function initCommand(terminal: Terminal, _: string[], options: InitOptions): Promise<ExitCode> {
  const project = await inspectProject(requireRepository(openWorkspace(terminal.cwd), 'init'), terminal.cwd);
  if (!options.uninstall) return install(terminal, project, options);
  const plan = planUninstall(project, options.manager);
  printChanges(terminal, await carryOut(plan, options.dryRun ?? false), plan.notes, options);
  return 0;
}
