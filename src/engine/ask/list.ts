import { orRefusal, type UserError } from '../../base/errors.js';
import type { LogSet } from '../../log/model.js';
import { pickRecord } from '../../log/pick.js';
import type { Listing } from '../../report/report.js';
import { readRevision } from '../check/targets.js';
import { readLogs, readWorkTree, requireRecords } from '../read/versions.js';
import type { Run } from '../run.js';
import { familyListing, type Selection, toListing } from './listing.js';

/** `familyOf` are records as they were typed, whose families alone are listed. */
export async function list(
  run: Run,
  { rev, familyOf = [], ...selection }: Selection & { rev?: string; familyOf?: readonly string[] },
): Promise<{ listing: Listing; logs: LogSet }> {
  const { logs } = await (rev === undefined ? readLogs(run) : readRevision(run, rev));
  const members = familyOf.map((id) => pickRecord(logs, id, run.repo.pathOf(id)));
  return { listing: members.length ? familyListing(logs, members) : toListing(logs, selection), logs };
}

/** The logs even if they are empty, and then what other commands would refuse with. */
export async function survey(run: Run): Promise<{ logs: LogSet; refusal: UserError | undefined }> {
  const { logs } = await readWorkTree(run);
  return { logs, refusal: orRefusal(() => requireRecords(run, logs)) ?? undefined };
}
