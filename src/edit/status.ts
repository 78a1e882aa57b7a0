import { capitalize, wordsOf } from '../base/text.js';
import type { Document } from '../record/document.js';
import { analyse } from '../record/read.js';
import type { PlacedEntry, StatusReading } from '../record/status/read.js';
import { isRetired } from '../record/status/words.js';
import { addBelowTitle, addFieldLike, addFrontMatterKey, replaceValue } from './fields.js';
import { inCaseOf, TRAILING_EMOJI } from './house-style.js';
import { yamlValue } from './markdown.js';
import { type NewStatus, phrase } from './new-status.js';
import { applySplices, insertAt, insertParagraphAfter, lineAt, newlineOf, type Splice, trimmed } from './splice.js';
import { appendToHistory, moveTick } from './status-lists.js';

/** Marks that close around a status word: bold, code, a link, a template's braces. */
const CLOSING = /^(?:[*_`"\]]|\([^()\s]*\)|\s?\})*/;
const LINK = /\[[^[\]]{0,300}\](?:\([^()]{0,500}\)|\[[^[\]]{0,100}\])?/g;

/** Whether what follows "Superseded" only says by what and when, so that it goes with the word. A reason is kept. */
function namesOnlySuccessors(rest: string): boolean {
  const words = wordsOf(rest.replace(LINK, ' 0 ').replace(/\S{1,300}\.md\b/g, '0'));
  return words.length > 0 && words.every((word) => /^(?:by|and|on|adrs?|(?:adr)?\d+[a-z]?)$/.test(word));
}

/** The word stands in an image's address, and often in its text too. */
function rewriteBadge(text: string, { passage, start, end }: PlacedEntry, status: NewStatus): Splice {
  const span = trimmed(passage.value);
  const badge = passage.value.text
    .trim()
    .replace(new RegExp(text.slice(start, end), 'gi'), (word) => inCaseOf(word, status.word));
  const newline = newlineOf(text);
  return { ...span, text: status.tail ? badge + newline + newline + phrase(status, 'A', false) : badge };
}

/** Changes the word, and keeps whatever else the status says. */
function rewriteEntry(text: string, entry: PlacedEntry, status: NewStatus): Splice {
  const { passage, start, end } = entry;
  const asData = passage.kind === 'front-matter';
  const value = trimmed(passage.value);
  const word = text.slice(start, end);
  const closing = CLOSING.exec(text.slice(end, value.end))?.[0] ?? '';
  const rest = text.slice(end + closing.length, Math.max(end, value.end));
  const emoji = TRAILING_EMOJI.exec(text.slice(Math.max(value.start, start - 12), start))?.[0];
  const from = start - (emoji?.length ?? 0);
  const head = (emoji ? (status.emoji ?? '') : '') + inCaseOf(word, status.word);
  const tail = status.tail?.(asData) ?? '';
  const staysTrue = /^(?:[ \t]*(?:\p{Extended_Pictographic}|\ufe0f)*\s*$|[.]|[ \t]*\r?\n)/u.test(rest);
  const isUndone = entry.kind === 'superseded' && namesOnlySuccessors(text.slice(end, value.end));
  const previously = staysTrue || isUndone ? '' : `; previously ${word.toLowerCase()}`;

  if (asData) {
    const quote = /["']/.test(text.charAt(value.start - 1)) ? text.charAt(value.start - 1) : '';
    const kept = isUndone ? '' : quote ? rest.replace(/\\(["\\])|'(')/g, '$1$2') : rest;
    return replaceValue(text, passage, head + tail + previously + kept);
  }
  if (isUndone) {
    const opening = /\*\*|__|`/.exec(text.slice(value.start, start))?.[0] ?? '';
    return { start: from, end: value.end, text: head + opening + tail };
  }
  return { start: from, end: end + closing.length, text: head + closing + tail + previously };
}

function fillEmptyPlace(
  text: string,
  { unfilled, passages, section }: StatusReading,
  status: NewStatus,
): Splice | undefined {
  const field = unfilled ?? (section ? undefined : passages[0]);
  if (field)
    return replaceValue(
      text,
      field,
      phrase(
        status,
        field.value.text.trim() || (field.kind === 'front-matter' ? 'a' : 'A'),
        field.kind === 'front-matter',
      ),
    );
  if (!section) return undefined;
  const { end } = lineAt(text, section.content.start);
  const underline = /^\r?\n[ \t]*(?:=+|-+)[ \t]*(?=[\r\n]|$)/.exec(text.slice(end, end + 500))?.[0] ?? '';
  return insertParagraphAfter(text, end + underline.length, (status.emoji ?? '') + phrase(status, 'A', false));
}

function addStatus(text: string, document: Document, status: NewStatus): Splice {
  const { passages, sections, frontMatter } = document;
  const { usualForm = frontMatter.fields.length ? 'front-matter' : 'section' } = status;
  const newline = newlineOf(text);
  if (usualForm === 'front-matter') {
    const value = phrase(status, 'a', true);
    return frontMatter.end
      ? addFrontMatterKey(text, document, 'status', value)
      : insertAt(0, ['---', `status: ${yamlValue(value)}`, '---', '', ''].join(newline));
  }
  const value = (status.emoji ?? '') + capitalize(phrase(status, 'A', false));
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

function editPlace(text: string, reading: StatusReading, status: NewStatus): Splice | Splice[] {
  const { form, entries, current, passages } = reading;
  if (!current) return fillEmptyPlace(text, reading, status) ?? [];
  if (!current.passage.value.visible.trim()) return rewriteBadge(text, current, status);
  const ticked = moveTick(text, reading, status);
  if (ticked) return ticked;

  const [first = current] = entries;
  const last = entries.at(-1) ?? current;
  // "Accepted, implemented" is one status, and no history.
  const isOneStatus = entries.every(({ kind, passage }) => kind === first.kind && passage === first.passage);
  const isDatedRow = first.passage.row?.some((cell) => /^\s*\d{4}-\d\d-\d\d\s*$/.test(cell.text)) ?? false;
  const isHistory =
    form === 'section'
      ? !isOneStatus || (first.date !== undefined && first.bare) || isDatedRow
      : form === 'front-matter' && passages.length > 1;
  if (isHistory) return appendToHistory(text, reading, last, status);
  if (isOneStatus) return rewriteEntry(text, first, status);
  return insertAt(trimmed(last.passage.value).end, `; ${phrase(status, 'a', form === 'front-matter')}`);
}

/** Gives every status field of the record this status. */
export function withStatus(text: string, status: NewStatus): string {
  const { document, statuses } = analyse(text);
  // A notice is the author's prose, but a lone "Accepted" is just a status.
  const stated = statuses.filter(
    ({ form, current }) =>
      form !== 'banner' || (current?.bare && !isRetired(current.kind) && current.passage.kind === 'paragraph'),
  );
  // A site generator's `status: published` is not the decision's.
  const own = stated.some(({ entries }) => entries.length)
    ? stated.filter(({ entries, current }) => entries.length || !current)
    : stated;
  const splices = own.flatMap((reading) => editPlace(text, reading, status));
  return applySplices(text, splices.length ? splices : [addStatus(text, document, status)]);
}
