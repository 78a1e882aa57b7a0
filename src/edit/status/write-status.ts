import { capitalize, inCaseOf } from '../../base/prose.js';
import {
  applySplices,
  insertAt,
  insertParagraphAfter,
  lineAt,
  newlineOf,
  type Span,
  type Splice,
  trimmed,
} from '../../base/spans.js';
import { wordsOf } from '../../base/words.js';
import type { Document } from '../../formats/document.js';
import type { Format } from '../../formats/format.js';
import { addKey, dataValueOf, startData } from '../../formats/front-matter/write.js';
import { EXTENSIONS } from '../../formats/registry.js';
import { WORDS } from '../../languages/registry.js';
import { isRetired } from '../../languages/status.js';
import { analyse, statementOf } from '../../record/read.js';
import { type PlacedEntry, type StatusReading, statusBadge } from '../../record/status/read.js';
import { isBlank } from '../fields/blank.js';
import { addBelowTitle, addFieldLike, replaceValue } from '../fields/write-field.js';
import { TRAILING_EMOJI } from '../style/house-style.js';
import { appendToHistory, tickStatus } from './lists.js';
import { type NewStatus, phrase, type Restating } from './new-status.js';

const FILE_NAME = new RegExp(String.raw`\S{1,300}\.(?:${EXTENSIONS})\b`, 'g');

/** Whether what follows "Superseded" only says by what and when, so that it goes with the word. A reason is kept. */
function namesOnlySuccessors(rest: string, format: Format): boolean {
  const words = wordsOf(format.replaceLinks(rest, ' 0 ').replace(FILE_NAME, '0'));
  return words.length > 0 && words.every((word) => /^(?:by|and|on|adrs?|(?:adr)?\d+[a-z]?)$/.test(word));
}

/** Changes the word within `value`, and keeps whatever else the status says. */
function rewriteWord({ text, format, status }: Restating, value: Span, entry: PlacedEntry): Splice {
  const { start, end } = entry;
  const word = text.slice(start, end);
  const { opening, closing } = format.write.marksAround(text.slice(value.start, start), text.slice(end, value.end));
  const rest = text.slice(end + closing.length, Math.max(end, value.end));
  const emoji = TRAILING_EMOJI.exec(text.slice(Math.max(value.start, start - 12), start))?.[0];
  const from = start - (emoji?.length ?? 0);
  const head = (emoji ? (status.emoji ?? '') : '') + inCaseOf(word, status.word);
  const tail = status.tail?.(entry.passage.kind === 'front-matter') ?? '';
  if (entry.kind === 'superseded' && namesOnlySuccessors(text.slice(end, value.end), format)) {
    return { start: from, end: value.end, text: head + opening + tail };
  }
  const staysTrue = new RegExp(
    String.raw`^(?:[ \t]*(?:\p{Extended_Pictographic}|\ufe0f)*\s*(?:$|${format.comment.opening})|[.]|[ \t]*\r?\n)`,
    'u',
  ).test(rest);
  const previously = staysTrue
    ? ''
    : `; ${WORDS.writes.previously} ${word.charAt(0).toLowerCase()}${/\p{Ll}/u.test(word) ? word.slice(1) : word.slice(1).toLowerCase()}`;
  return { start: from, end: end + closing.length, text: head + closing + tail + previously };
}

function rewriteEntry(edit: Restating, entry: PlacedEntry): Splice {
  const { text } = edit;
  const { passage } = entry;
  if (passage.kind !== 'front-matter') return rewriteWord(edit, trimmed(passage.value), entry);
  const data = dataValueOf(text, passage, entry.start);
  const word = text.slice(entry.start, entry.end);
  const start = data.text.indexOf(word);
  const placed = start < 0 ? { start: 0, end: 0 } : { start, end: start + word.length };
  const splice = rewriteWord(
    { ...edit, text: data.text },
    { start: 0, end: data.text.length },
    { ...entry, ...placed },
  );
  return data.set(applySplices(data.text, [splice]));
}

/** The word stands in the image's address, and often in its text too. */
function rewriteBadge(text: string, { image, word }: { image: Span; word: Span }, status: NewStatus): Splice {
  const old = new RegExp(`(?<![a-z])${text.slice(word.start, word.end)}(?![a-z])`, 'gi');
  const written = text.slice(image.start, image.end);
  return { ...image, text: written.replace(old, (model) => inCaseOf(model, status.word.replaceAll(' ', '_'))) };
}

/** What a badge cannot say: the successor, and that the words beside it are about the old status. */
function wordsAfterBadge(text: string, entry: PlacedEntry, image: Span, status: NewStatus): Splice[] {
  const { value, kind, label } = entry.passage;
  if (value.visible.trim()) {
    const previously = `${WORDS.writes.previously} ${text.slice(entry.start, entry.end).toLowerCase()}`;
    return [insertAt(image.end, ` ${phrase(status, 'A', false)}; ${previously}`)];
  }
  const gap = kind === 'paragraph' && label === undefined ? newlineOf(text).repeat(2) : ' ';
  return status.tail ? [insertAt(trimmed(value).end, gap + phrase(status, 'A', false))] : [];
}

function spelling({ usualSpelling }: NewStatus, asData: boolean): string {
  return usualSpelling?.(asData) ?? (asData ? 'a' : 'A');
}

function fillEmptyPlace(
  { text, format, status }: Restating,
  { unfilled, passages, section }: StatusReading,
): Splice | [] {
  const field = unfilled ?? (section ? undefined : passages[0]);
  if (field) {
    const asData = field.kind === 'front-matter';
    const written = asData ? dataValueOf(text, field).text : field.value.visible.trim();
    const filling = phrase(status, (unfilled && field.value.text) || spelling(status, asData), asData);
    if (unfilled || isBlank(field) || /^status$/i.test(written)) return replaceValue(text, format, field, filling);
    // "See ADR-4" is no status, and is still the author's.
    return asData
      ? replaceValue(text, format, field, `${filling}; ${written}`)
      : insertAt(trimmed(field.value).start, `${filling}; `);
  }
  if (!section) return [];
  const end = format.write.headingEnd(text, section.content.start);
  return insertParagraphAfter(text, end, (status.emoji ?? '') + phrase(status, spelling(status, false), false));
}

function addStatus(text: string, document: Document, status: NewStatus): Splice {
  const { passages, sections, frontMatter } = document;
  const { usualForm = frontMatter.fields.length ? 'front-matter' : 'section', usualSyntax = 'yaml' } = status;
  const newline = newlineOf(text);
  const datum = phrase(status, spelling(status, true), true);
  if (usualForm === 'front-matter' && frontMatter.body) return addKey(text, 'status', datum);
  if (usualForm === 'front-matter' && !frontMatter.end && !/^\s*(?:---|\+\+\+)/.test(text))
    return startData(text, usualSyntax, 'status', datum);
  const value = (status.emoji ?? '') + phrase(status, spelling(status, false), false);
  const first = sections.find(({ heading }) => heading);
  if (usualForm === 'section' && first?.heading) {
    return insertAt(
      lineAt(text, first.heading.start).start,
      [document.format.write.heading(first.level, capitalize(WORDS.writes.status)), '', value, '', ''].join(newline),
    );
  }
  const neighbour = passages.find(
    ({ label, section, kind }) => label === 'date' && !section.name && kind !== 'front-matter',
  );
  return neighbour
    ? addFieldLike(text, document, neighbour, 'status', value)
    : addBelowTitle(text, document, `${capitalize(WORDS.writes.status)}: ${value}`);
}

function editEntries(edit: Restating, reading: StatusReading, current: PlacedEntry): Splice[] {
  const { text, status } = edit;
  const { form, entries } = reading;
  const ticked = tickStatus(edit, reading);
  if (ticked.length) return ticked;

  const [first = current] = entries;
  const last = entries.at(-1) ?? current;
  const data = last.passage.kind === 'front-matter' ? dataValueOf(text, last.passage, last.start) : undefined;
  // "Accepted, implemented" is one status, and no history.
  const isOneStatus = entries.every(({ kind, passage }) => kind === first.kind && passage === first.passage);
  const isDatedRow = first.passage.row?.some((cell) => /^\s*\d{4}-\d\d-\d\d\s*$/.test(cell.text)) ?? false;
  const isHistory =
    form === 'section'
      ? !isOneStatus || (first.date !== undefined && first.bare) || isDatedRow
      : (data?.items?.length ?? 0) > 1;
  if (isHistory) return [appendToHistory(edit, reading, last)];
  if (isOneStatus) return [rewriteEntry(edit, first)];
  const next = `; ${phrase(status, 'a', data !== undefined)}`;
  return [data ? data.set(data.text + next) : insertAt(trimmed(last.passage.value).end, next)];
}

function editPlace(edit: Restating, reading: StatusReading): Splice | Splice[] {
  const { text, format, status } = edit;
  const { entries, current } = reading;
  if (!current) return fillEmptyPlace(edit, reading);
  const badge = current.passage.kind === 'front-matter' ? undefined : statusBadge(current.passage.value, format);
  if (badge?.word.start === current.start)
    return [rewriteBadge(text, badge, status), ...wordsAfterBadge(text, current, badge.image, status)];
  // A badge in front of the word repeats it. In a history, it belongs to its entry.
  const repeated = badge && entries.length === 1 ? [rewriteBadge(text, badge, status)] : [];
  return [...repeated, ...editEntries(edit, reading, current)];
}

/** Gives every status field of the record this status. */
export function withStatus(text: string, format: Format, status: NewStatus): string {
  const { document, statuses } = analyse(text, format);
  const saysIt = (reading: StatusReading): boolean =>
    statementOf(reading, document).some((statement) => status.isSaidBy?.(statement));
  // A notice is the author's prose, but a lone "Accepted" is just a status.
  const stated = statuses.filter(
    ({ form, current }) =>
      form !== 'banner' || (current?.bare && !isRetired(current.kind) && current.passage.kind === 'paragraph'),
  );
  // A site generator's `status: published` is not the decision's.
  const own = stated.some(({ entries }) => entries.length)
    ? stated.filter(({ entries, current }) => entries.length || !current)
    : stated;
  const isSaid = statuses.some(saysIt);
  const splices = own
    .filter((reading) => !saysIt(reading))
    .flatMap((reading) => editPlace({ text, format, status }, reading));
  return applySplices(text, splices.length || isSaid ? splices : [addStatus(text, document, status)]);
}
