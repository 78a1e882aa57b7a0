import type { PlacedEntry, StatusReading } from '../record/status/read.js';
import { statusPhraseAt } from '../record/status/words.js';
import { dataValueOf } from './front-matter.js';
import { TRAILING_EMOJI } from './house-style.js';
import { nextItemLead } from './markdown.js';
import { type NewStatus, phrase } from './new-status.js';
import { insertLinesAfter, insertParagraphAfter, lineAt, type Splice, trimmed } from './splice.js';

// Statuses that are written as a list: a history, or check boxes.

function appendRow(text: string, { passage, start, end }: PlacedEntry, status: NewStatus): Splice {
  const cells = (passage.row ?? []).map((cell) => {
    if (start >= cell.start && start < cell.start + cell.text.length)
      return phrase(status, text.slice(start, end), false);
    return /\d{4}-\d\d-\d\d/.test(cell.text) ? status.today : '';
  });
  return insertLinesAfter(text, start, [`| ${cells.join(' | ')} |`]);
}

export function appendToHistory(
  text: string,
  { entries }: StatusReading,
  last: PlacedEntry,
  status: NewStatus,
): Splice {
  const { passage } = last;
  if (passage.row) return appendRow(text, last, status);
  const data = passage.kind === 'front-matter' ? dataValueOf(text, passage, last.start) : undefined;
  const word = text.slice(last.start, last.end);
  const inFront = data?.text.slice(0, Math.max(0, data.text.indexOf(word)));
  const lead = (inFront ?? nextItemLead(text.slice(lineAt(text, last.start).start, last.start)))
    .replace(/\d{4}-\d\d-\d\d/, status.today)
    .replace(/[*_]+$|["']$/, '')
    .replace(TRAILING_EMOJI, status.emoji ?? '');
  const date = entries.some((entry) => entry.date) && !lead.includes(status.today) ? ` (${status.today})` : '';
  const entry = phrase(status, word, data !== undefined) + date;
  const isOwnLine = !/\p{L}/u.test(lead);
  if (data) return data.append((isOwnLine ? lead : '') + entry);
  const { end } = trimmed(passage.whole);
  const isTight = passage.listDepth > 0 || entries.at(-2)?.passage === passage;
  return isOwnLine && isTight
    ? insertLinesAfter(text, end, [lead + entry])
    : insertParagraphAfter(text, end, (isOwnLine ? lead : '') + entry);
}

/** In a list of check boxes the tick moves, if there is a box for the new status. */
export function moveTick(text: string, { passages, current }: StatusReading, status: NewStatus): Splice[] | undefined {
  const [first, last] = [passages[0]?.whole, passages.at(-1)?.whole];
  if (!first || !last || !current || !/\[x\]\W*$/i.test(text.slice(Math.max(0, current.start - 8), current.start)))
    return undefined;
  const boxes = [
    ...text.slice(first.start, last.start + last.text.length).matchAll(/\[[ x]\][\s*_]*(\p{L}+)(?: by\b.*)?/giu),
  ];
  const kindOf = (word = ''): string | undefined => statusPhraseAt([word.toLowerCase()])?.kind;
  const chosen = boxes.find(([, word]) => kindOf(word) === kindOf(status.word));
  return (
    chosen &&
    boxes.map((box) => {
      const start = first.start + box.index;
      const isChosen = box === chosen;
      const written =
        isChosen && status.tail && !/\d/.test(box[0])
          ? `[x] ${box[1]}${status.tail(false)}`
          : `[${isChosen ? 'x' : ' '}]${box[0].slice(3)}`;
      return { start, end: start + box[0].length, text: written };
    })
  );
}
