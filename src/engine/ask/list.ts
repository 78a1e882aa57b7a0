import { orRefusal, type UserError } from '../../base/errors.js';
import { familyOf } from '../../log/family.js';
import { unusedLabelNotes } from '../../log/labels.js';
import type { LogSet } from '../../log/model.js';
import type { Listing } from '../../report/report.js';
import { readRevision } from '../check/targets.js';
import { readLogs, readWorkTree, requireRecords } from '../read/versions.js';
import { recordMeant } from '../record-meant.js';
import type { Run } from '../run.js';
import { type Selection, toListing } from './listing.js';

/** `relativesOf` are records as they were typed, whose families alone are listed. */
export async function list(
  run: Run,
  { rev, relativesOf = [], ...selection }: Selection & { rev?: string; relativesOf?: readonly string[] },
): Promise<{ listing: Listing; logs: LogSet }> {
  const { logs } = await (rev === undefined ? readLogs(run) : readRevision(run, rev));
  run.notes.add(...unusedLabelNotes(logs, selection));
  const members = relativesOf.map((id) => recordMeant(run, logs, id));
  return { listing: toListing(logs, members.length ? { family: familyOf(logs, members) } : selection), logs };
}

/** The logs even if they are empty, and then what other commands would refuse with. */
export async function survey(run: Run): Promise<{ logs: LogSet; refusal: UserError | undefined }> {
  const { logs } = await readWorkTree(run);
  return { logs, refusal: orRefusal(() => requireRecords(run, logs)) ?? undefined };
}
