import { groupBy } from '../base/collections.js';
import { catchUserError, UserError } from '../base/errors.js';
import { plural } from '../base/prose.js';
import { action, remedy, remedyText } from '../base/remedy.js';
import type { ExternalState } from '../engine/ask/list.js';
import type { Session } from '../engine/session.js';
import { readTrust } from '../operator/trust.js';
import { OBJECT_ID } from '../repo/git/refs.js';
import { callsGuard } from './blocks.js';
import { diagnoseHook, type HookDiagnosis } from './health/hook.js';
import { diagnoseOtherEnvironments } from './health/other-environments.js';
import { type Diagnosis, fault, type Outcome, ok, RUN_INIT, warning } from './health/outcome.js';
import { unforwardedHooks } from './husky.js';
import { detectManager, managerName } from './init.js';
import { isHuskyActive, type Project } from './project.js';
import { displacedByLefthook } from './team-hooks.js';

/**
 * Warn about an external log that was last fetched more than this many days ago, since it probably lacks new decisions.
 */
const STALE_AFTER_DAYS = 30;

function ageOf(milliseconds: number): string {
  const [minutes, hours, days] = [60_000, 3_600_000, 86_400_000].map((unit) =>
    Math.floor(Math.max(0, milliseconds) / unit),
  );
  return days ? plural(days, 'day') : hours ? plural(hours, 'hour') : plural(minutes ?? 0, 'minute');
}

function diagnoseExternal({ name, place, fetchedAt, records, howToGet }: ExternalState, isPinned: boolean): Outcome {
  if (records === undefined) return warning(`${name} is not in this clone`, howToGet);
  const age = fetchedAt === undefined ? 0 : Date.now() - fetchedAt;
  const message = `${name} (${plural(records, 'record')} at ${place}${fetchedAt === undefined ? '' : `, fetched ${ageOf(age)} ago`})`;
  return age > STALE_AFTER_DAYS * 86_400_000 && !isPinned ? warning(message, howToGet) : ok(message);
}

async function diagnoseLogs({ ask, settings }: Session, hasExternals: boolean): Promise<Outcome[]> {
  const { logs, refusal } = await ask.survey();
  if (refusal && hasExternals && !settings.dirs) return [ok('none in this repository, which uses only external logs')];
  if (refusal) return [{ ...fault(refusal.message, refusal.remedy), state: settings.dirs ? 'fault' : 'warning' }];
  const byRoot = groupBy(logs.records, ({ log }) => log.root);
  return Array.from(byRoot, ([root, records]) => ok(`${root || '.'} (${plural(records.length, 'record')})`));
}

/** Checks the default branch of a bare repository, which is one of its own branches and not a remote one. */
function diagnoseServerBranch({ repo: { history }, settings }: Session): Outcome {
  const branch = history?.ownDefaultBranch(settings.defaultBranch);
  if (branch) return ok(branch.name);
  const help = 'push one, and if it is not main or master, run `git symbolic-ref HEAD refs/heads/<branch>`';
  return warning('there is none, so no config is read and no numbers are compared', help);
}

function diagnoseBranch({ repo: { history }, settings }: Session): Outcome {
  const branch = history?.defaultBranch(settings.defaultBranch);
  if (!branch) {
    const help = 'add a remote named origin and fetch it, or name a branch under `defaultBranch` in the config';
    const found = settings.defaultBranch === undefined ? 'none was found' : `${settings.defaultBranch} was not found`;
    return warning(`${found}, so record numbers that are already used upstream are not detected`, help);
  }
  return history?.isShallow()
    ? warning(`${branch.name}, but this clone is shallow and may lack the merge base`, 'run `git fetch --unshallow`')
    : ok(branch.name);
}

function diagnoseTrust({ settings }: Session, project: Project, hooks: readonly HookDiagnosis[]): Outcome {
  const { enabled, before, after } = settings.hooks;
  const commands = plural(before.length + after.length, 'operator command');
  if (!before.length && !after.length) return ok('no operator commands are configured');
  if (project.repository.isBare) return ok(`${commands}, which a server never runs`);
  if (!enabled) return warning(`${commands}, not enabled`, 'set `hooks.enabled` to true in the config');
  if (hooks.every(({ call }) => call?.includes('--hooks')))
    return ok(`${commands}, run for everyone, since the hooks pass --hooks`);
  const { state } = readTrust(project.repository, settings);
  if (state === 'changed')
    return fault(`${commands}, changed since you trusted them, so the hooks fail`, remedy`run ${action('trust')}`);
  return state === 'unanswered'
    ? warning(`${commands}, not trusted yet`, remedy`run ${action('trust')}`)
    : ok(`${commands}, ${state}`);
}

function diagnoseUnusedFolder(project: Project): Diagnosis[] {
  const { unusedHooksFolder: folder, hooks, read } = project;
  if (!folder || hooks.every((hook) => callsGuard(read(`${folder}/${hook}`), hook))) return [];
  const help = detectManager(project) === 'git' ? RUN_INIT : 'call adr-guard from the hooks there, or delete them';
  return [
    { name: folder, ...warning('these hooks do not call adr-guard, so a clone that uses them is not checked', help) },
  ];
}

export async function diagnose(project: Project, session: Session): Promise<Diagnosis[]> {
  const hooks = project.hooks.map((hook) => diagnoseHook(project, hook));
  const found: Diagnosis[] = [
    { name: 'manager', state: 'ok', message: managerName(project) },
    ...hooks.map(({ call: _, ...diagnosis }) => diagnosis),
    ...diagnoseUnusedFolder(project),
    ...(project.repository.isBare ? [] : diagnoseOtherEnvironments(project, hooks)),
  ];
  const moved = 'lefthook has moved this hook aside, so it does not run';
  for (const name of displacedByLefthook(project))
    found.push({ name, ...warning(moved, "make it a job in lefthook's local config, or delete it") });
  const disabledHooks = isHuskyActive(project) ? unforwardedHooks(project) : [];
  const help = `call them from ${project.huskyFolder}, or delete them`;
  if (disabledHooks.length)
    found.push({ name: '.git/hooks', ...warning(`husky keeps ${disabledHooks.join(', ')} from running`, help) });
  const settings = catchUserError(() => session.settings);
  if (settings instanceof UserError)
    return [...found, { name: 'config', ...fault(settings.message, settings.remedy ?? 'fix the config') }];
  const externals = session.ask.surveyExternals();
  const logs = await diagnoseLogs(session, externals.length > 0);
  const isPinned = ({ name }: ExternalState): boolean => OBJECT_ID.test(settings.externalLogs[name]?.ref ?? '');
  return [
    ...found,
    { name: 'config', state: 'ok', message: settings.file ?? 'none, so the defaults apply' },
    ...logs.map((outcome) => ({ name: 'log', ...outcome })),
    ...externals.map((state) => ({ name: 'external log', ...diagnoseExternal(state, isPinned(state)) })),
    ...session.notes.all.map((note): Diagnosis => ({ name: 'files', state: 'warning', message: remedyText(note) })),
    { name: 'default branch', ...(project.repository.isBare ? diagnoseServerBranch : diagnoseBranch)(session) },
    { name: 'trust', ...diagnoseTrust(session, project, hooks) },
  ];
}
