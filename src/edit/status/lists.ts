import { lineAt, linesAfter, paragraphAfter, type Splice, trimmed } from '../../base/spans.js';
import { dataValueOf } from '../../formats/front-matter/write.js';
import { linesBefore } from '../../formats/write-lines.js';
import type { Status } from '../../languages/status.js';
import { statusPhraseAt } from '../../languages/status-phrases.js';
import type { StatusReading } from '../../record/status/read.js';
import type { PlacedEntry } from '../../record/status/steps.js';
import { TRAILING_EMOJI } from '../style/house-style.js';
import { formatNewStatus, type StatusRewrite } from './new-status.js';

// Edits a status that is written as a list: a history of statuses, or a set of check boxes.

function appendRow(
  { text, format, status }: StatusRewrite,
  { passage, start, end }: PlacedEntry,
  isAbove: boolean,
): Splice {
  const cells = (passage.row ?? []).map((cell) => {
    if (start >= cell.start && start < cell.start + cell.text.length)
      return formatNewStatus(status, text.slice(start, end), false);
    return /\d{4}-\d\d-\d\d/.test(cell.text) ? status.today : '';
  });
  return format.write.addRow(text, passage.row ?? [], cells, isAbove);
}

export function appendToHistory(edit: StatusRewrite, { entries }: StatusReading, last: PlacedEntry): Splice {
  const { text, format, status } = edit;
  const { passage } = last;
  const [top = last] = entries;
  const isNewestFirst = top.day !== undefined && last.day !== undefined && top.day > last.day;
  if (passage.row) return appendRow(edit, isNewestFirst && top.passage.row ? top : last, isNewestFirst);
  const data = passage.kind === 'front-matter' ? dataValueOf(text, passage, last.start) : undefined;
  const word = text.slice(last.start, last.end);
  const inFront = data?.text.slice(0, Math.max(0, data.text.indexOf(word)));
  const written = inFront ?? format.write.nextItemLead(text.slice(lineAt(text, last.start).start, last.start));
  const lead = format.write
    .withoutOpeningMarks(written.replace(/\d{4}-\d\d-\d\d/, status.today))
    .replace(TRAILING_EMOJI, status.emoji ?? '');
  const date = entries.some((entry) => entry.date) && !lead.includes(status.today) ? ` (${status.today})` : '';
  const isOwnLine = !/\p{L}/u.test(lead);
  // Do not copy the letter case of a word in mid-sentence for a word that starts a line. Use the first entry instead.
  const { start, end: wordEnd } = isOwnLine ? last : (entries[0] ?? last);
  const entry = formatNewStatus(status, text.slice(start, wordEnd), data !== undefined) + date;
  const line = (isOwnLine ? lead : '') + entry;
  if (data) return data.append(line);
  const { end } = trimmed(passage.whole);
  const isTight = passage.listDepth > 0 || entries.at(-2)?.passage === passage;
  const isBullet = passage.listDepth > 0 && top.passage.listDepth > 0 && !/\d/.test(lead.replace(status.today, ''));
  if (isOwnLine && isBullet && isNewestFirst) return linesBefore(text, top.start, [line]);
  if (isOwnLine && isTight) return linesAfter(text, end, [line]);
  return paragraphAfter(text, passage.kind === 'heading' ? format.write.headingEnd(text, end) : end, line);
}

/** In a list of check boxes, moves the tick to the box for the new status. Returns no edits if there is no such box. */
export function tickStatus({ text, format, status }: StatusRewrite, { passages, current }: StatusReading): Splice[] {
  const [first, last] = [passages[0]?.whole, passages.at(-1)?.whole];
  if (!first || !last || !current) return [];
  const kindOf = (word: string): Status | undefined => statusPhraseAt([word.toLowerCase()])?.kind;
  const list = { start: first.start, end: last.start + last.text.length };
  const isChosen = (word: string): boolean => kindOf(word) === kindOf(status.word);
  return format.write.moveTick(text, { list, offset: current.start, isChosen, tail: status.tail?.(false) ?? '' });
}
