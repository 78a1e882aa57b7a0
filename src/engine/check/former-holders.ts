import { memoize } from '../../base/collections.js';
import { orRefusal, UserError } from '../../base/errors.js';
import { isWithin } from '../../base/paths.js';
import { READ_FORMAT } from '../../formats/registry.js';
import { nameAtPath } from '../../languages/record-name.js';
import { numberIn } from '../../log/discovery/serials.js';
import type { DecisionLog, DecisionRecord } from '../../log/model.js';
import type { TreeInputs } from '../../rules/rule.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { deletedRecord } from './deleted-record.js';
import type { Target } from './targets.js';

/** A number that falls free is taken by the next record, so older history would only slow the hook. */
const LATEST_COMMITS = 2000;

/** Goes by the names of deleted files. Nothing is read unless one has the number. */
export function formerHolderFinder(run: Run, now: Version, target: Target): TreeInputs['formerHolder'] {
  const { history } = run.repo;
  const deletedFrom = memoize(({ root }: DecisionLog) => [
    ...(history?.deletions(target.tips, { folder: root, latest: LATEST_COMMITS }) ?? []),
  ]);
  const hadNumberOf = ({ log, number, suffix }: DecisionRecord, path: string): boolean => {
    const name = nameAtPath(path);
    const home = now.logs.logs.findLast(({ folder, series }) => series === name.series && isWithin(path, folder));
    return READ_FORMAT.test(path) && home === log && numberIn(log, name) === number && name.suffix === suffix;
  };
  return (record) => {
    // Drafts are parked at these until they are merged.
    if (!history || record.name.kind !== 'numbered' || /^(?:0+|9{3,})$/.test(record.name.digits)) return undefined;
    const deleted = deletedFrom(record.log).filter(([path]) => hadNumberOf(record, path));
    // A partial clone may lack the earlier trees.
    const former = deleted.length ? orRefusal(() => deletedRecord(history, now, target, record, deleted)) : undefined;
    return former instanceof UserError ? undefined : former;
  };
}
