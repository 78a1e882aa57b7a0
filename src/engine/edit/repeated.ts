import { squeeze } from '../../base/prose.js';
import type { DecisionRecord } from '../../log/model.js';
import { splitTitle } from '../../record/title.js';
import type { Repo } from '../../repo/repo.js';

/** Strips markup from a title, as reading a record does, so that a typed topic can be compared with it. */
const plainTitle = (title: string): string => squeeze(title.normalize().replace(/[\\`*_~]/g, ''));

/**
 * Finds the record that an earlier, perhaps interrupted, `new` wrote for this topic: one with the same title that is
 * last in its log or not committed. An older record does not count, since a team may revisit a question.
 */
export function justWritten(
  { history }: Repo,
  records: readonly DecisionRecord[],
  topic: string,
): DecisionRecord | undefined {
  const titles = [topic, splitTitle(topic).text].map(plainTitle);
  const isCommitted = (path: string): boolean => {
    const head = history?.findCommit('HEAD');
    return !history || (head !== undefined && history.pathsAt(head, [path]).length > 0);
  };
  return records.findLast(
    (record) =>
      titles.includes(plainTitle(record.title)) && (record === record.log.records.at(-1) || !isCommitted(record.path)),
  );
}
