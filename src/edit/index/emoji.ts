import { mostCommon } from '../../base/collections.js';
import type { Splice } from '../../base/spans.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import type { IndexRow } from '../../record/index-page.js';
import { emojiFor, type HouseStyle, TRAILING_EMOJI } from '../style/house-style.js';

type EmojiRow = { row: IndexRow; record: DecisionRecord };

/**
 * In an index that shows each status as an emoji before the link, updates the emoji of records whose status changed.
 */
export function statusEmojiSplices(
  style: HouseStyle,
  before: LogSet,
  text: string,
  rows: readonly EmojiRow[],
): Splice[] {
  const marked = rows.flatMap(({ row: { link, status }, record }) => {
    const emoji = status ? undefined : TRAILING_EMOJI.exec(text.slice(Math.max(0, link.start - 12), link.start))?.[0];
    const earlier = before.byPath.get(record.path)?.status;
    return emoji && earlier ? { emoji, end: link.start, record, earlier } : [];
  });
  return marked.flatMap(({ emoji, end, record: { log, status }, earlier }) => {
    if (status === earlier) return [];
    const onPage = mostCommon(marked.filter((other) => other.earlier === status).map((other) => other.emoji));
    const wanted = onPage ?? emojiFor(style, log, status);
    return wanted ? { start: end - emoji.length, end, text: wanted } : [];
  });
}
