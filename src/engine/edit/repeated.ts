import { squeeze } from '../../base/prose.js';
import type { DecisionRecord } from '../../log/model.js';
import { splitTitle } from '../../record/title.js';
import type { Repo } from '../../repo/repo.js';

/** A title is read back without its markup. */
const plainTitle = (title: string): string => squeeze(title.normalize().replace(/[\\`*_~]/g, ''));

/**
 * The record that an earlier `new` with this topic wrote, though its run may never have said so: one of that title that
 * is its log's last, or not committed. An older one does not count, since a team may take up a question again.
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
