import { mostCommon } from '../base/collections.js';
import type { DecisionRecord } from '../log/model.js';
import type { IndexRow } from '../record/index-page.js';
import type { Editor } from './editor.js';
import { emojiFor, TRAILING_EMOJI } from './house-style.js';
import type { Splice } from './splice.js';

/** Where an index gives each status as an emoji in front of the link, follows the statuses that this edit changes. */
export function redrawnEmoji(
  editor: Editor,
  text: string,
  rows: readonly { row: IndexRow; record: DecisionRecord }[],
): Splice[] {
  const marked = rows.flatMap(({ row: { link, status }, record }) => {
    const emoji = status ? undefined : TRAILING_EMOJI.exec(text.slice(Math.max(0, link.start - 12), link.start))?.[0];
    const earlier = editor.before.logs.byPath.get(record.path)?.status;
    return emoji && earlier ? { emoji, end: link.start, record, earlier } : [];
  });
  return marked.flatMap(({ emoji, end, record: { log, status }, earlier }) => {
    if (status === earlier) return [];
    const onPage = mostCommon(marked.filter((other) => other.earlier === status).map((other) => other.emoji));
    const wanted = onPage ?? emojiFor(editor, log, status);
    return wanted ? { start: end - emoji.length, end, text: wanted } : [];
  });
}
