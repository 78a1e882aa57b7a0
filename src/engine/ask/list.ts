import { unique } from '../../base/collections.js';
import { catchUserError, type UserError } from '../../base/errors.js';
import { Notes, type TextOrRemedy } from '../../base/remedy.js';
import { familyOf } from '../../log/family.js';
import { unusedLabelNotes } from '../../log/labels.js';
import type { LogSet } from '../../log/model.js';
import type { Listing } from '../../report/report.js';
import { readRevision } from '../check/targets.js';
import { externalsNamed, readAllLogs, requireExternal } from '../read/all-logs.js';
import { externalsOf, howToGet } from '../read/externals.js';
import { Scope } from '../read/scope.js';
import { readWorkTree, requireRecords } from '../read/versions.js';
import { recordMeant } from '../record-meant.js';
import type { Run } from '../run.js';
import { type Selection, toListing } from './listing.js';

/** The logs to list: our own, unless the command names external logs or we have no records. */
async function logsToList(run: Run): Promise<LogSet> {
  const named = externalsNamed(run, run.scope.dirs === run.settings.dirs ? [] : (run.scope.dirs ?? []));
  for (const external of named.externals) requireExternal(external);
  const own = named.externals.length ? { ...run, scope: new Scope(run.settings, named.dirs) } : run;
  const { logs } = await readAllLogs(own);
  const externals = named.externals.length || logs.records.length ? named.externals : run.externals();
  const theirs = externals.flatMap((external) => external.logs() ?? []);
  if (!theirs.length) return logs;
  const all = named.dirs.length ? [logs, ...theirs] : theirs;
  const [records, supersessions, amendments] = [
    all.flatMap((one) => one.records),
    all.flatMap((one) => one.supersessions),
    all.flatMap((one) => one.amendments),
  ];
  return { ...logs, records, supersessions, amendments };
}

/**
 * Lists the records. `relativesOf` limits the list to these typed records and their relatives. `withExternalEnds` adds
 * the external records that ours have a relation with, which a graph needs.
 */
export async function list(
  run: Run,
  {
    rev,
    relativesOf = [],
    withExternalEnds,
    ...selection
  }: Selection & { rev?: string; relativesOf?: readonly string[]; withExternalEnds?: boolean },
): Promise<{ listing: Listing; logs: LogSet }> {
  const own = rev === undefined ? await logsToList(run) : (await readRevision(run, rev)).logs;
  const ends = (withExternalEnds && own.crossings?.flatMap(({ newer, older }) => [newer, older])) || [];
  const logs = ends.length ? { ...own, records: unique([...own.records, ...ends]) } : own;
  run.notes.add(...unusedLabelNotes(logs, selection));
  const members = relativesOf.map((id) => recordMeant(run, logs, id));
  return { listing: toListing(logs, members.length ? { family: familyOf(logs, members) } : selection), logs };
}

/** Reads the logs without throwing if they are empty. `refusal` is the error that other commands would throw. */
export async function survey(run: Run): Promise<{ logs: LogSet; refusal: UserError | undefined }> {
  const { logs } = await readWorkTree(run);
  return { logs, refusal: catchUserError(() => requireRecords(run, logs)) ?? undefined };
}

export interface ExternalState {
  name: string;
  /** The log's configured `path`, or else the short id of the fetched commit. */
  place: string | undefined;
  fetchedAt: number | undefined;
  /** The number of records. Undefined if this clone does not have the log. */
  records: number | undefined;
  howToGet: TextOrRemedy;
}

export function surveyExternals(run: Run): ExternalState[] {
  return externalsOf({ ...run, notes: new Notes() }).flatMap((external): ExternalState | [] => {
    const [copy, records] = [external.open()?.copy, external.logs()?.records.length];
    const place = external.folder ?? copy?.commit.slice(0, 7);
    const state = { name: external.name, place, fetchedAt: copy?.fetchedAt, records, howToGet: howToGet(external) };
    return external.isExpected() || records ? state : [];
  });
}
