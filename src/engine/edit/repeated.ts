import { squeeze } from '../../base/prose.js';
import { dateFinder } from '../../log/dates.js';
import type { DecisionRecord } from '../../log/model.js';
import { splitTitle } from '../../record/title.js';
import type { Editor } from './editor.js';

/** A title is read back without its markup. */
const plainTitle = (title: string): string => squeeze(title.normalize().replace(/[\\`*_~]/g, ''));

/**
 * The record that an earlier `new` with this topic wrote, though its run may never have said so. An older record of that
 * title does not count, since a team may take up a question again.
 */
export function justWritten(
  { run: { repo }, today }: Editor,
  records: readonly DecisionRecord[],
  topic: string,
): DecisionRecord | undefined {
  const titles = [topic, splitTitle(topic).text].map(plainTitle);
  const namesakes = records.filter(({ title }) => titles.includes(plainTitle(title)));
  const head = namesakes.length ? repo.history?.findCommit('HEAD') : undefined;
  const dateOf = dateFinder();
  const isUncommitted = ({ path, log }: DecisionRecord): boolean =>
    head ? !repo.history?.pathsAt(head, [path]).length : log.records.at(-1)?.path === path;
  return namesakes.findLast((record) => dateOf(record) === today || isUncommitted(record));
}
