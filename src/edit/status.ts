import { capitalize } from '../base/text.js';
import type { StatusForm } from '../record/adr.js';
import type { Document } from '../record/document.js';
import { analyse } from '../record/read.js';
import type { PlacedEntry, StatusReading } from '../record/status.js';
import { statusPhraseAt } from '../record/status-words.js';
import { addBelowTitle, addFieldLike, addFrontMatterKey, replaceValue } from './fields.js';
import { inCaseOf, TRAILING_EMOJI } from './house-style.js';
import { nextItemLead, yamlValue } from './markdown.js';
import {
  applySplices,
  insertAt,
  insertLinesAfter,
  insertParagraphAfter,
  lineAt,
  newlineOf,
  type Splice,
  trimmed,
} from './splice.js';

export interface NewStatus {
  /** In lower case. */
  word: string;
  /** What follows the word: " by ADR-0012". `asData` is true in front matter. */
  tail?: (asData: boolean) => string;
  /** What this log puts in front of that status. */
  emoji?: string;
  /** How the log states a status, for a record that states none. */
  usualForm?: StatusForm | undefined;
  /** For a history whose entries are dated. */
  today: string;
}

/** Marks that close around a status word: bold, code, a link, a template's braces. */
const CLOSING = /^(?:[*_`"\]]|\([^()\s]*\)|\s?\})*/;
const ONLY_SUCCESSORS = /^[\s*_-]*(?:by\b|\[|ADR|\d)/i;

function phrase({ word, tail }: NewStatus, model: string, asData: boolean): string {
  return inCaseOf(model, word) + (tail?.(asData) ?? '');
}

function appendRow(text: string, { passage, start, end }: PlacedEntry, status: NewStatus): Splice {
  const cells = (passage.row ?? []).map((cell) => {
    if (start >= cell.start && start < cell.start + cell.text.length)
      return phrase(status, text.slice(start, end), false);
    return /\d{4}-\d\d-\d\d/.test(cell.text) ? status.today : '';
  });
  return insertLinesAfter(text, start, [`| ${cells.join(' | ')} |`]);
}

/** In a list of check boxes the tick moves, if there is a box for the new status. */
function moveTick(text: string, { passages, current }: StatusReading, status: NewStatus): Splice[] | undefined {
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
        isChosen && status.tail ? `[x] ${box[1]}${status.tail(false)}` : `[${isChosen ? 'x' : ' '}]${box[0].slice(3)}`;
      return { start, end: start + box[0].length, text: written };
    })
  );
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

function appendToHistory(text: string, { entries }: StatusReading, last: PlacedEntry, status: NewStatus): Splice {
  const { passage } = last;
  if (passage.row) return appendRow(text, last, status);
  const line = lineAt(text, last.start);
  const lead = nextItemLead(text.slice(line.start, last.start))
    .replace(/\d{4}-\d\d-\d\d/, status.today)
    .replace(/[*_]+$|["']$/, '')
    .replace(TRAILING_EMOJI, status.emoji ?? '');
  const date = entries.some((entry) => entry.date) && !lead.includes(status.today) ? ` (${status.today})` : '';
  const entry = phrase(status, text.slice(last.start, last.end), passage.kind === 'front-matter') + date;
  const { end } = trimmed(passage.whole);
  if (passage.kind === 'front-matter') return insertLinesAfter(text, end, [lead + yamlValue(entry)]);
  const isOwnLine = !/\p{L}/u.test(lead);
  const isTight = passage.listDepth > 0 || entries.at(-2)?.passage === passage;
  return isOwnLine && isTight
    ? insertLinesAfter(text, end, [lead + entry])
    : insertParagraphAfter(text, end, (isOwnLine ? lead : '') + entry);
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
  const isUndone = entry.kind === 'superseded' && ONLY_SUCCESSORS.test(text.slice(end, value.end).replace(/^`/, ''));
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

/** Gives every status field of the record this status. */
export function withStatus(text: string, status: NewStatus): string {
  const { document, statuses } = analyse(text);
  const stated = statuses.filter(({ form }) => form !== 'banner');
  // A site generator's `status: published` is not the decision's.
  const own = stated.some(({ entries }) => entries.length)
    ? stated.filter(({ entries, current }) => entries.length || !current)
    : stated;
  const splices = own.flatMap((reading) => {
    const ticked = moveTick(text, reading, status);
    if (ticked) return ticked;
    if (reading.current && !reading.current.passage.value.visible.trim())
      return rewriteBadge(text, reading.current, status);
    const { form } = reading;
    // "Accepted, implemented" is one status, and no history.
    const isOneStatus = reading.entries.every(
      ({ kind, passage }) => kind === reading.current?.kind && passage === reading.current.passage,
    );
    const entries = isOneStatus ? reading.entries.slice(0, 1) : reading.entries;
    const current = (isOneStatus && entries[0]) || reading.current;
    const last = entries.at(-1);
    const isHistory =
      last &&
      ((form === 'section' && (entries.length > 1 || (last.date && last.bare))) ||
        (reading.passages.length > 1 && form === 'front-matter'));
    if (isHistory) return appendToHistory(text, reading, last, status);
    if (last && entries.length > 1)
      return insertAt(trimmed(last.passage.value).end, `; ${phrase(status, 'a', form === 'front-matter')}`);
    return (current ? rewriteEntry(text, current, status) : fillEmptyPlace(text, reading, status)) ?? [];
  });
  return applySplices(text, splices.length ? splices : [addStatus(text, document, status)]);
}
