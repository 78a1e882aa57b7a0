import { catchUserError, UserError } from '../base/errors.js';
import { isWithin, nameOf } from '../base/paths.js';
import { action, remedy } from '../base/remedy.js';
import { isAsciiPath, spellingIn } from '../base/spellings.js';
import type { DecisionRecord, LogSet } from '../log/model.js';
import { packageLogsOf } from '../log/packages.js';
import { pickRecord } from '../log/pick.js';
import { soleExternal } from '../log/references/external.js';
import { requireExternal } from './read/all-logs.js';
import type { External, Run } from './run.js';

/** If the typed id or path belongs to an external log, returns that log and the id or path within it. */
function inExternalLog({ repo, externals }: Run, logs: LogSet, typed: string): [External, string] | undefined {
  const [, name, rest = ''] = /^([\w-]+)[:/ ]\s*(.+)/.exec(typed) ?? [];
  const path = repo.pathOf(typed);
  if (logs.byPath.has(path)) return undefined;
  const holder = externals().find(({ folder }) => folder && path !== folder && isWithin(path, folder));
  if (holder?.folder) return [holder, path.slice(holder.folder.length + 1)];
  const named = externals().find((external) => external.name.toLowerCase() === name?.toLowerCase());
  const sole = named || logs.records.length ? undefined : soleExternal(logs);
  const external = named ?? externals().find((one) => one === sole);
  return external && [external, named ? rest : typed];
}

/**
 * Finds the record that the user means by `6`, `ADR-6`, `org:6`, a file name or a path. If several match, prefers the
 * one in `dir`, or else the one in the package that the command runs in.
 */
export function recordMeant(run: Run, logs: LogSet, typed: string, dir?: string): DecisionRecord {
  const { repo } = run;
  const [external, rest = ''] = (run.externals().length && inExternalLog(run, logs, typed)) || [];
  if (external) {
    const found = catchUserError(() => pickRecord(requireExternal(external).version().logs, rest, rest));
    if (!(found instanceof UserError)) return found;
    if (!found.message.startsWith('there is no record')) throw found;
    throw new UserError(
      `${external.name} has no record ${rest}`,
      remedy`${action('list', external.name)} shows them all`,
    );
  }
  const names = isAsciiPath(typed) ? [] : logs.records.flatMap(({ path, name }) => [path, nameOf(path), name.stem]);
  const folders = dir ? [repo.pathOf(dir)] : packageLogsOf(logs, repo.pathOf('.')).map(({ root }) => root);
  return pickRecord(logs, spellingIn(names, typed) ?? typed, repo.pathOf(typed), folders);
}
