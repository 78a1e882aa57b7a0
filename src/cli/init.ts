import { resolve } from 'node:path';
import { unique } from '../base/collections.js';
import { printable } from '../base/escape.js';
import { pastedPath } from '../base/pasted-path.js';
import { leavesRoot } from '../base/paths.js';
import { listed, plural } from '../base/prose.js';
import { action, Remedy, remedy, remedyText, type TextOrRemedy } from '../base/remedy.js';
import type { FileChange } from '../edit/file-change.js';
import type { Session } from '../engine/session.js';
import { diagnoseHook } from '../install/health/hook.js';
import type { Diagnosis } from '../install/health/outcome.js';
import { detectManager, managerName, planInstall, planUninstall } from '../install/init.js';
import type { Plan } from '../install/plan.js';
import { defaultHooksFolder, hookPath, inspectProject, type Manager, type Project } from '../install/project.js';
import { likelyFolder } from '../log/discovery/folders.js';
import type { LogSet } from '../log/model.js';
import { forgetInstall, noteInstall } from '../repo/git/before-hooks.js';
import type { Write } from '../repo/repo.js';
import { requireRepository } from '../repo/workspace.js';
import { hasPolicy } from '../rules/registry.js';
import { type EditOptions, printEdit } from './print-edit.js';
import type { ExitCode, Handler, Terminal } from './terminal.js';

interface InitOptions extends EditOptions {
  manager?: Manager;
  hooks?: boolean;
  uninstall?: boolean;
}

/** Writes the plan's files, and then runs its steps. In a dry run, each step is only described in a note. */
function applyPlan({ project, draft, steps, notes }: Plan, write: Write, dryRun: boolean): FileChange[] {
  const changes = draft.changes();
  write(changes, [resolve(project.repository.root, hookPath(project, '.')), defaultHooksFolder(project)]);
  for (const step of steps) {
    const note = dryRun ? `would ${step.describe}` : step.run();
    if (note) notes.add(note);
  }
  return changes;
}

/** Prints the changed files. If no file changed, it prints the plan's steps, which would otherwise go unmentioned. */
function printPlan(terminal: Terminal, plan: Plan, changes: FileChange[], options: InitOptions, ok = true): void {
  const steps = plan.steps.map(({ describe }) => printable(describe)).join('; ');
  const instead =
    steps && (options.dryRun ? 'No file to change\n' : `No file to change. Done for this clone: ${steps}\n`);
  printEdit(terminal, { changes, notes: plan.notes.all }, options, { ok, instead });
}

/**
 * Describes the logs that the hooks will check, such as "12 records in docs/adr". If there is none yet, it may add a
 * note about a folder that looks like a log.
 */
function describeLogs({ records, logs, tree, externals }: LogSet, { notes }: Plan): string {
  const roots = unique(logs.map(({ root }) => root || '.'));
  if (records.length) return `${plural(records.length, 'record')} in ${printable(roots.join(', '))}`;
  const names = externals.flatMap((log) => (log.logs() || log.isExpected() ? log.name : []));
  if (names.length) return `the external ${names.length > 1 ? 'logs' : 'log'} ${printable(listed(names))}`;
  const likely = likelyFolder(tree);
  if (likely !== undefined)
    notes.add(
      `if ${pastedPath(likely || '.')} is your log, list it under \`dirs\` in the config, and delete the new record`,
    );
  return 'the new log';
}

const OTHER_TOOLS_CONFIGS = ['.adr-dir', 'adrs.toml', '.log4brains.yml'];

/** The paths of the records, the index pages and the configs of other ADR tools. Empty if there are no records. */
function filesOfLogs({ records, indexPages }: LogSet): string[] {
  return records.length ? [...OTHER_TOOLS_CONFIGS, ...[...records, ...indexPages].map(({ path }) => path)] : [];
}

/** The note for a hook that still has a fault or a warning after `init`. It never advises running `init` again. */
function hookProblemNote({ name, state, message, help }: Diagnosis): TextOrRemedy {
  const isInit = help instanceof Remedy && help.actions.some(({ command }) => command === 'init');
  const advice = isInit || !help ? '' : remedy`; ${help}`;
  return remedy`the ${name} hook ${state === 'fault' ? 'will not run yet' : 'may not stop a bad change'}: ${message}${advice}`;
}

async function install(
  terminal: Terminal,
  session: Session,
  project: Project,
  write: Write,
  options: InitOptions,
): Promise<ExitCode> {
  const { dryRun = false, manager } = options;
  const { repository } = project;
  const plan = planInstall(project, manager, options.hooks);
  const logs = repository.isBare ? undefined : await session.edit.findOrStartLog(plan.draft);
  const guarded = logs && describeLogs(logs, plan);
  if (logs) plan.notes.add(...session.notes.all);
  const isFirstInstall = !dryRun && project.hooks.every((hook) => diagnoseHook(project, hook).state === 'fault');
  const changes = applyPlan(plan, write, dryRun);
  if (isFirstInstall) noteInstall(repository, logs ? filesOfLogs(logs) : []);
  const installed = inspectProject(repository, terminal);
  const found = dryRun ? [] : project.hooks.map((hook) => diagnoseHook(installed, hook));
  const fault = found.find(({ state }) => state === 'fault');
  const problems = fault ? [fault] : found.filter(({ state }) => state === 'warning');
  plan.notes.add(...problems.map(hookProblemNote));
  printPlan(terminal, plan, changes, options, !fault);
  if (options.format === 'text' && !dryRun && !fault) {
    const name = managerName(installed, manager ?? detectManager(project));
    const isShared = ({ to = '' }: FileChange): boolean => !leavesRoot(to) && !to.startsWith('.git/');
    const next = changes.some(isShared) ? ' Commit these files to share them.' : '';
    terminal.print(
      guarded
        ? `Commits, merges and pushes are checked through ${name === 'git' ? 'git hooks' : name}, for ${guarded}.${next}\n`
        : 'Every push to this repository is checked.\n',
    );
    if (logs?.records.length && !hasPolicy(session.settings))
      terminal.print(
        `${remedyText(remedy`To make new records follow the log's conventions, run ${action('policy')}.`, terminal)}\n`,
      );
  }
  return fault ? 1 : 0;
}

export const initCommand: Handler<InitOptions> = async (terminal, _, options) => {
  const { dryRun = false } = options;
  const session = terminal.open({ anyGit: options.uninstall });
  const repository = requireRepository(session.workspace, 'init');
  return session.repo.withEditLock({ dryRun, waiter: terminal }, async (write) => {
    const project = inspectProject(repository, terminal);
    if (!options.uninstall) return install(terminal, session, project, write, options);
    const plan = planUninstall(project, options.manager);
    const changes = applyPlan(plan, write, dryRun);
    if (!dryRun) forgetInstall(repository);
    printPlan(terminal, plan, changes, options);
    return 0;
  });
};
