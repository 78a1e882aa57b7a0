import { wordsOf } from '../base/text.js';
import type { Span } from '../record/adr.js';
import type { Document } from '../record/document.js';
import { analyse, statementOf } from '../record/read.js';
import { type PlacedEntry, type StatusReading, statusBadge } from '../record/status/read.js';
import { isRetired } from '../record/status/words.js';
import { addBelowTitle, addFieldLike, replaceValue } from './fields.js';
import { addKey, dataValueOf, startData } from './front-matter.js';
import { inCaseOf, TRAILING_EMOJI } from './house-style.js';
import { type NewStatus, phrase } from './new-status.js';
import { isBlank } from './placeholder.js';
import { applySplices, insertAt, insertParagraphAfter, lineAt, newlineOf, type Splice, trimmed } from './splice.js';
import { appendToHistory, moveTick } from './status-lists.js';

/** Marks that close around a status word: bold, code, a link, a template's braces. */
const CLOSING = /^(?:[*_`"\]]|\([^()\s]*\)|\s?\})*/;
const LINK = /\[[^[\]]{0,300}\](?:\([^()]{0,500}\)|\[[^[\]]{0,100}\])/g;

/** Whether what follows "Superseded" only says by what and when, so that it goes with the word. A reason is kept. */
function namesOnlySuccessors(rest: string): boolean {
  const words = wordsOf(
    rest
      .replace(/\\./g, '')
      .replace(LINK, ' 0 ')
      .replace(/\S{1,300}\.md\b/g, '0'),
  );
  return words.length > 0 && words.every((word) => /^(?:by|and|on|adrs?|(?:adr)?\d+[a-z]?)$/.test(word));
}

/** Changes the word within `value`, and keeps whatever else the status says. */
function rewriteWord(text: string, value: Span, entry: PlacedEntry, status: NewStatus): Splice {
  const { start, end } = entry;
  const word = text.slice(start, end);
  const closing = CLOSING.exec(text.slice(end, value.end))?.[0] ?? '';
  const rest = text.slice(end + closing.length, Math.max(end, value.end));
  const emoji = TRAILING_EMOJI.exec(text.slice(Math.max(value.start, start - 12), start))?.[0];
  const from = start - (emoji?.length ?? 0);
  const head = (emoji ? (status.emoji ?? '') : '') + inCaseOf(word, status.word);
  const tail = status.tail?.(entry.passage.kind === 'front-matter') ?? '';
  if (entry.kind === 'superseded' && namesOnlySuccessors(text.slice(end, value.end))) {
    const opening = /\*\*|__|`/.exec(text.slice(value.start, start))?.[0] ?? '';
    return { start: from, end: value.end, text: head + opening + tail };
  }
  const staysTrue = /^(?:[ \t]*(?:\p{Extended_Pictographic}|\ufe0f)*\s*(?:$|<!--)|[.]|[ \t]*\r?\n)/u.test(rest);
  const previously = staysTrue
    ? ''
    : `; previously ${word.charAt(0).toLowerCase()}${/\p{Ll}/u.test(word) ? word.slice(1) : word.slice(1).toLowerCase()}`;
  return { start: from, end: end + closing.length, text: head + closing + tail + previously };
}

function rewriteEntry(text: string, entry: PlacedEntry, status: NewStatus): Splice {
  const { passage } = entry;
  if (passage.kind !== 'front-matter') return rewriteWord(text, trimmed(passage.value), entry, status);
  const data = dataValueOf(text, passage, entry.start);
  const word = text.slice(entry.start, entry.end);
  const start = data.text.indexOf(word);
  const placed = start < 0 ? { start: 0, end: 0 } : { start, end: start + word.length };
  const splice = rewriteWord(data.text, { start: 0, end: data.text.length }, { ...entry, ...placed }, status);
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
    const previously = `previously ${text.slice(entry.start, entry.end).toLowerCase()}`;
    return [insertAt(image.end, ` ${phrase(status, 'A', false)}; ${previously}`)];
  }
  const gap = kind === 'paragraph' && label === undefined ? newlineOf(text).repeat(2) : ' ';
  return status.tail ? [insertAt(trimmed(value).end, gap + phrase(status, 'A', false))] : [];
}

function spelling({ usualSpelling }: NewStatus, asData: boolean): string {
  return usualSpelling?.(asData) ?? (asData ? 'a' : 'A');
}

function fillEmptyPlace(
  text: string,
  { unfilled, passages, section }: StatusReading,
  status: NewStatus,
): Splice | undefined {
  const field = unfilled ?? (section ? undefined : passages[0]);
  if (field) {
    const asData = field.kind === 'front-matter';
    const written = asData ? dataValueOf(text, field).text : field.value.visible.trim();
    const filling = phrase(status, (unfilled && field.value.text) || spelling(status, asData), asData);
    if (unfilled || isBlank(field) || /^status$/i.test(written)) return replaceValue(text, field, filling);
    // "See ADR-4" is no status, and is still the author's.
    return asData
      ? replaceValue(text, field, `${filling}; ${written}`)
      : insertAt(trimmed(field.value).start, `${filling}; `);
  }
  if (!section) return undefined;
  const { end } = lineAt(text, section.content.start);
  const underline = /^\r?\n[ \t]*(?:=+|-+)[ \t]*(?=[\r\n]|$)/.exec(text.slice(end, end + 500))?.[0] ?? '';
  return insertParagraphAfter(
    text,
    end + underline.length,
    (status.emoji ?? '') + phrase(status, spelling(status, false), false),
  );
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
      [`${'#'.repeat(first.level)} Status`, '', value, '', ''].join(newline),
    );
  }
  const neighbour = passages.find(
    ({ label, section, kind }) => label === 'date' && !section.name && kind !== 'front-matter',
  );
  return neighbour
    ? addFieldLike(text, document, neighbour, 'status', value)
    : addBelowTitle(text, document, `Status: ${value}`);
}

function editEntries(text: string, reading: StatusReading, current: PlacedEntry, status: NewStatus): Splice[] {
  const { form, entries } = reading;
  const ticked = moveTick(text, reading, status);
  if (ticked) return ticked;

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
  if (isHistory) return [appendToHistory(text, reading, last, status)];
  if (isOneStatus) return [rewriteEntry(text, first, status)];
  const next = `; ${phrase(status, 'a', data !== undefined)}`;
  return [data ? data.set(data.text + next) : insertAt(trimmed(last.passage.value).end, next)];
}

function editPlace(text: string, reading: StatusReading, status: NewStatus): Splice | Splice[] {
  const { entries, current } = reading;
  if (!current) return fillEmptyPlace(text, reading, status) ?? [];
  const badge = current.passage.kind === 'front-matter' ? undefined : statusBadge(current.passage.value);
  if (badge?.word.start === current.start)
    return [rewriteBadge(text, badge, status), ...wordsAfterBadge(text, current, badge.image, status)];
  // A badge in front of the word repeats it. In a history, it belongs to its entry.
  const repeated = badge && entries.length === 1 ? [rewriteBadge(text, badge, status)] : [];
  return [...repeated, ...editEntries(text, reading, current, status)];
}

/** Gives every status field of the record this status. */
export function withStatus(text: string, status: NewStatus): string {
  const { document, statuses } = analyse(text);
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
  const splices = own.filter((reading) => !saysIt(reading)).flatMap((reading) => editPlace(text, reading, status));
  return applySplices(text, splices.length || isSaid ? splices : [addStatus(text, document, status)]);
}
