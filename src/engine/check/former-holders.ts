import { memoize } from '../../base/collections.js';
import { catchUserError, UserError } from '../../base/errors.js';
import { isWithin } from '../../base/paths.js';
import { PARSED_EXTENSION } from '../../formats/registry.js';
import { nameAtPath } from '../../languages/record-name.js';
import { numberIn } from '../../log/discovery/serials.js';
import type { DecisionLog, DecisionRecord } from '../../log/model.js';
import type { TreeInputs } from '../../rules/rule.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { deletedRecord } from './deleted-record.js';
import type { CheckTarget } from './targets.js';

/**
 * How many commits to search. A freed number is taken by the next record, so older history would only slow the hook.
 */
const LATEST_COMMITS = 2000;
/** If the previous number was added within this many commits, search only those: this number cannot be older. */
const RECENT_COMMITS = 100;

/**
 * Returns a function that finds the deleted record which had a record's number. It checks the names of deleted files
 * first, and reads a file only if its name has that number.
 */
export function formerHolderFinder(run: Run, now: Version, target: CheckTarget): TreeInputs['formerHolder'] {
  const { history } = run.repo;
  const [recent, all] = [RECENT_COMMITS, LATEST_COMMITS].map((latest) =>
    memoize(({ root }: DecisionLog) => history?.turnover(target.tips, root, latest)),
  );
  const deletedBefore = ({ log, number }: DecisionRecord): [string, string][] => {
    const followsRecent = log.byNumber.get((number ?? 0) - 1)?.every(({ path }) => recent?.(log)?.added.has(path));
    return [...((followsRecent ? recent : all)?.(log)?.deleted ?? [])];
  };
  const hadNumberOf = ({ log, number, suffix }: DecisionRecord, path: string): boolean => {
    const name = nameAtPath(path);
    const home = now.logs.logs.findLast(({ folder, series }) => series === name.series && isWithin(path, folder));
    return PARSED_EXTENSION.test(path) && home === log && numberIn(log, name) === number && name.suffix === suffix;
  };
  return (record) => {
    // Numbers such as 0000 and 9999 are placeholders that drafts use until they are merged.
    if (!history || record.name.kind !== 'numbered' || /^(?:0+|9{3,})$/.test(record.name.digits)) return undefined;
    const deleted = deletedBefore(record).filter(([path]) => hadNumberOf(record, path));
    // A partial clone may lack the earlier trees.
    const former = deleted.length
      ? catchUserError(() => deletedRecord(history, now, target, record, deleted))
      : undefined;
    return former instanceof UserError ? undefined : former;
  };
}
