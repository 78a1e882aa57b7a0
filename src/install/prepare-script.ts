import * as z from 'zod/mini';
import { UserError } from '../base/errors.js';
import { joinPath } from '../base/paths.js';
import { parseConfigText } from '../repo/config/load.js';
import { withJsonValue } from './config-files.js';
import type { Plan } from './plan.js';

/** `|| exit 0` lets `npm ci --omit=dev` pass, where the bin is absent. It reads the same in sh and in cmd. */
const INSTALL = 'adr-guard install-husky || exit 0';
const CHAINED = ` (${INSTALL})`;

const SCRIPTS = z.looseObject({ prepare: z.optional(z.string()), postinstall: z.optional(z.string()) });

type Scripts = z.infer<typeof SCRIPTS>;

function scriptsIn(text: string, file: string): Scripts {
  const { data } = z.object({ scripts: z.optional(SCRIPTS) }).safeParse(parseConfigText(text, file));
  if (!data) throw new UserError(`${file} must be an object, whose \`scripts\` are an object of texts`);
  return data.scripts ?? {};
}

/** Makes every teammate's install set the hooks up. */
export function addPrepareScript({ project, draft, notes }: Plan): void {
  const file = joinPath(project.packageFolder ?? '', 'package.json');
  const scripts = scriptsIn(draft.text(file), file);
  if (/husky/.test(`${scripts.prepare} ${scripts.postinstall}`)) return;
  const name = project.usesModernYarn ? 'postinstall' : 'prepare';
  const existing = scripts[name]?.trim();
  const script = existing ? `${scripts[name]}${existing.endsWith(';') ? '' : ' &&'}${CHAINED}` : INSTALL;
  draft.edit(file, (text) => withJsonValue(text, ['scripts', name], script));
  if (project.usesModernYarn)
    notes.add(
      'Yarn runs no `prepare` script, so `postinstall` sets the hooks up; leave it out of a package that you publish',
    );
}

/** Says whether there was one. */
export function removePrepareScript({ project, draft }: Plan): boolean {
  const file = joinPath(project.packageFolder ?? '', 'package.json');
  const presence = draft.presenceOf(file);
  if (presence === 'absent' || presence === 'deleted' || !draft.text(file).includes(INSTALL)) return false;
  for (const name of ['prepare', 'postinstall'] as const) {
    const scripts = scriptsIn(draft.text(file), file);
    const script = scripts[name];
    if (!script?.includes(INSTALL)) continue;
    const rest = script === INSTALL ? undefined : script.replace(` &&${CHAINED}`, '').replace(CHAINED, '');
    const wasTheOnlyOne = rest === undefined && Object.keys(scripts).length === 1;
    draft.edit(file, (text) => withJsonValue(text, wasTheOnlyOne ? ['scripts'] : ['scripts', name], rest));
  }
  return draft.changes().some(({ to }) => to === file);
}
