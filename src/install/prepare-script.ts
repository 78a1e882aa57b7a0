import * as z from 'zod/mini';
import { UserError } from '../base/errors.js';
import { joinPath } from '../base/paths.js';
import { parseConfigText } from '../repo/config/load.js';
import { withJsonValue } from './config-files.js';
import type { Plan } from './plan.js';

type SetupCommand = 'install-husky' | 'install-launcher';

/**
 * The text to add to the package script. `|| exit 0` lets `npm ci --omit=dev` pass, which does not install adr-guard.
 * The syntax works in both sh and cmd.
 */
const stepOf = (command: SetupCommand): string => `adr-guard ${command} || exit 0`;

const SCRIPTS = z.looseObject({ prepare: z.optional(z.string()), postinstall: z.optional(z.string()) });

type InstallScripts = z.infer<typeof SCRIPTS>;

function scriptsIn(text: string, file: string): InstallScripts {
  const { data } = z.object({ scripts: z.optional(SCRIPTS) }).safeParse(parseConfigText(text, file));
  if (!data) throw new UserError(`${file} must be an object, whose \`scripts\` are an object of strings`);
  return data.scripts ?? {};
}

const MENTIONS_HUSKY = /husky/;

/**
 * Adds the command to a script in package.json, so that it runs on every teammate's install. `install-husky` also
 * writes the launcher, so only one of the two commands is needed.
 */
export function addPrepareScript(plan: Plan, wanted: SetupCommand): void {
  const { project, draft, notes } = plan;
  const file = joinPath(project.packageFolder ?? '', 'package.json');
  const { prepare, postinstall } = scriptsIn(draft.text(file), file);
  const written = `${prepare} ${postinstall}`;
  const command = MENTIONS_HUSKY.test(written) ? 'install-launcher' : wanted;
  if (written.includes('adr-guard install-husky') || written.includes(`adr-guard ${command}`)) return;
  if (command === 'install-launcher' && !project.isDependency) return;
  if (command === 'install-husky') removePrepareScript(plan, 'install-launcher');
  const scripts = scriptsIn(draft.text(file), file);
  const name = project.usesModernYarn ? 'postinstall' : 'prepare';
  const existing = scripts[name]?.trim();
  const script = existing
    ? `${scripts[name]}${existing.endsWith(';') ? '' : ' &&'} (${stepOf(command)})`
    : stepOf(command);
  draft.edit(file, (text) => withJsonValue(text, ['scripts', name], script));
  if (project.usesModernYarn)
    notes.add(
      'Yarn runs no `prepare` script, so `postinstall` sets the hooks up; leave it out of a package that you publish',
    );
}

/** Removes the command from the scripts in package.json. Returns true if it was there. */
export function removePrepareScript({ project, draft }: Plan, command: SetupCommand): boolean {
  const file = joinPath(project.packageFolder ?? '', 'package.json');
  const step = stepOf(command);
  const presence = draft.presenceOf(file);
  if (presence === 'absent' || presence === 'deleted' || !draft.text(file).includes(step)) return false;
  for (const name of ['prepare', 'postinstall'] as const) {
    const scripts = scriptsIn(draft.text(file), file);
    const script = scripts[name];
    if (!script?.includes(step)) continue;
    const rest = script === step ? undefined : script.replace(` && (${step})`, '').replace(` (${step})`, '');
    const wasTheOnlyOne = rest === undefined && Object.keys(scripts).length === 1;
    draft.edit(file, (text) => withJsonValue(text, wasTheOnlyOne ? ['scripts'] : ['scripts', name], rest));
  }
  return draft.changes().some(({ to }) => to === file);
}
