import { formatOf } from '../../formats/registry.js';
import { nameAtPath } from '../../languages/record-name.js';
import { titleFromName } from '../../log/catalogue.js';
import { countRecordMarks } from '../../log/discovery/evidence.js';
import { isMostlySameText, titleKey } from '../../log/identity.js';
import type { DecisionRecord } from '../../log/model.js';
import { readRecord } from '../../record/read.js';
import type { History } from '../../repo/repo.js';
import { textIn, textsOf } from '../../repo/tree.js';
import type { FormerHolder } from '../../rules/rule.js';
import type { Version } from '../read/versions.js';
import type { CheckTarget } from './targets.js';

const MOST_READ = 5;
const SAMPLE = 6;

/**
 * Finds the last deleted record that had the number of `record`. Returns undefined if that was the same record, or if
 * it still exists elsewhere. `deleted` lists the deleted files with that number and the deleting commits, newest first.
 */
export function deletedRecord(
  history: History,
  now: Version,
  { upstream }: CheckTarget,
  record: DecisionRecord,
  deleted: readonly [path: string, commit: string][],
): FormerHolder | undefined {
  const others = record.log.records.filter((other) => other !== record);
  for (const [path, commit] of deleted.slice(0, MOST_READ)) {
    const parent = history.findCommit(`${commit}^`);
    if (!parent) return undefined;
    const before = history.tree(parent);
    const text = textIn(before, path);
    const facts = readRecord(Buffer.from(text), formatOf(path));
    const { statuses } = facts;
    const name = nameAtPath(path);
    const title = facts.title ?? titleFromName(name);
    // Skip a file that does not read like a record: it may have been an attachment with the same number.
    if (!facts.headingId?.firm && !statuses && countRecordMarks(facts) < 2) continue;
    const slug = name.slug.toLowerCase();
    const stillExists =
      now.logs.records.some(
        (one) => (slug && one.name.slug.toLowerCase() === slug) || titleKey(one) === titleKey({ title }),
      ) ||
      isMostlySameText(text, textIn(now.tree, record.path), [...textsOf(now.tree, others.slice(-SAMPLE)).values()]) ||
      history.renames(commit).get(path)?.isSure;
    // Reusing the number is fine if the whole log was deleted, or if the old record was a
    // proposal that was never merged.
    const isNewLog = !others.some((other) => before.list().files.has(other.path));
    const isOwnDraft =
      upstream &&
      statuses?.[0]?.kind === 'proposed' &&
      !history.pathsAt(upstream.commit, [path]).length &&
      history.mergeBase(commit, [upstream.commit]) !== commit;
    return stillExists || isNewLog || isOwnDraft ? undefined : { path, title, commit };
  }
  return undefined;
}
