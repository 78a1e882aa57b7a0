import { tally, unique } from '../../base/collections.js';
import { inCaseOf } from '../../base/prose.js';
import { applySplices, liesInAny, type Span, trimmed } from '../../base/spans.js';
import { wordsOf } from '../../base/words.js';
import type { Document } from '../../formats/document.js';
import type { Format } from '../../formats/format.js';
import { type Inline, showsWords } from '../../formats/inline.js';
import { blockAt } from '../../formats/write-lines.js';
import { HEADER_SECTION } from '../../languages/en/template-words.js';
import { WORDS } from '../../languages/registry.js';
import { NAMED_STATUSES } from '../../languages/status.js';
import { statusPhraseAt } from '../../languages/status-phrases.js';
import { WAIVER_MARK } from '../../record/references/may-cite.js';

// Finds the boilerplate that a log's records share, apart from fields and sections: components with their imports,
// directives and notices. A new record gets a copy. The "model" is the existing record that it is based on.

/** Lines for a new record, with the section and the offset at which they appear in the model record. */
export interface SkeletonPart {
  section: string;
  start: number;
  lines: string[];
}

/** The values that replace the model record's status and dates in a new record. */
export interface NewRecordValues {
  status: string;
  today: string;
}

/** The `section` of the parts that go at the very end of a record. No real section can have this name. */
export const FOOTER = '(footer)';

interface Region extends Span {
  section: string;
}

interface Chunk extends Region {
  text: string;
  isProse: boolean;
}

const MODULE_LINE = /^(?:import|export) /;
/**
 * Splits text into chunks: at blank lines, unless an indented line follows (as in a directive), and before each import
 * or export.
 */
const BREAK = /\n(?:[ \t\r]*\n)+(?=\S)|\n(?=import |export )/g;
const BOX_EDGE = /^(?::{3,}|([=*_+.])\1{3,})$/m;
const ATTRIBUTE = /(?<![\w-])([\w-]+)=(?:"[^"\n]*"|'[^'\n]*')/g;
/** Matches a status name, except in a comparison such as `status == "accepted"`. */
const STATUS_NAME = new RegExp(`(?<![a-z]|[=!]= ?["'])(?:${NAMED_STATUSES.join('|')})(?![a-z])`, 'gi');

/**
 * Returns the regions that may contain boilerplate: above and below the title, the Metadata and Status sections, and
 * the last section.
 */
function regionsOf({ format: { write }, source: { text }, passages, frontMatter }: Document): Region[] {
  const headings = passages.filter(({ kind }) => kind === 'title' || kind === 'heading');
  return [undefined, ...headings].flatMap((heading, order) => {
    const [name, next] = [heading?.section.name ?? '', headings[order]];
    const section = HEADER_SECTION.test(name) ? name : next ? undefined : FOOTER;
    if (section === undefined) return [];
    const start = heading ? write.headingEnd(text, trimmed(heading.whole).end) : frontMatter.end;
    return { section, start, end: next ? write.headingStart(text, next.whole.start) : text.length };
  });
}

function hasOwnWords(whole: Inline, format: Format): boolean {
  const embeds = format
    .embedsIn(whole)
    .map(({ start, end }) => ({ start: start - whole.start, end: end - whole.start, text: '' }));
  return showsWords({ ...whole, visible: applySplices(whole.visible, embeds) });
}

/** True if the text says that the record is approved, or by whom. Attributes with an empty value are ignored. */
function claimsApproval(text: string): boolean {
  const said = text.replace(/(?<![\w-])[\w-]+=""/g, '');
  const values = Array.from(said.matchAll(ATTRIBUTE), ([pair, name = '']) => wordsOf(pair.slice(name.length)));
  const isAccepted = (words: string[]): boolean => {
    const phrase = statusPhraseAt(words);
    return phrase?.kind === 'accepted' && phrase.length === words.length && words[0] !== 'accepted';
  };
  return WORDS.statusText.approval.test(said) || values.some(isAccepted);
}

/**
 * True if the site generator computes this value for each page, as with `{{ page.status }}`, and the value has nothing
 * that is specific to one record.
 */
export function isFilledBySite(value: Inline, format: Format): boolean {
  const { text } = value;
  const isNeutral = !/\d/.test(text) && text.search(STATUS_NAME) < 0 && !claimsApproval(text.replace(/\.\w+/g, ''));
  return isNeutral && format.embedsIn(value).some(({ kind }) => kind === 'computed') && !hasOwnWords(value, format);
}

function chunksOf(document: Document): Chunk[] {
  const { source, passages, blocks } = document;
  const isInBlock = liesInAny(blocks);
  return regionsOf(document).flatMap(({ section, start, end }) => {
    const cuts = Array.from(source.text.slice(start, end).matchAll(BREAK))
      .map(({ 0: gap, index }) => ({ start: start + index, end: start + index + gap.length }))
      .filter((gap) => gap.end === gap.start + 1 || !isInBlock(gap));
    const spans = [start, ...cuts.map((gap) => gap.end)].map((from, order) =>
      trimmed({ start: from, text: source.text.slice(from, cuts[order]?.start ?? end) }),
    );
    return (section === FOOTER ? spans.slice(1).slice(-1) : spans).flatMap((span): Chunk | [] => {
      const text = source.text.slice(span.start, span.end).replaceAll('\r', '');
      const held = passages.filter(({ whole }) => whole.start >= span.start && whole.start < span.end);
      const isField = held.some(({ label, row, lead }) => label !== undefined || row || lead?.label !== undefined);
      const isSample = section === FOOTER && blockAt(document, span.start)?.kind === 'code';
      if (!text || isField || isSample || text.includes(WAIVER_MARK)) return [];
      const isProse = !MODULE_LINE.test(text) && held.some(({ whole }) => hasOwnWords(whole, document.format));
      return { ...span, section, text, isProse };
    });
  });
}

/**
 * Returns the chunk's text with the new record's status and date. Markup that names several statuses is a legend, so
 * its statuses are kept.
 */
function withNewValues({ text, isProse }: Chunk, { status, today }: NewRecordValues): string {
  if (isProse || MODULE_LINE.test(text)) return text;
  const showsOne = unique(text.toLowerCase().match(STATUS_NAME) ?? []).length === 1;
  return text
    .replace(STATUS_NAME, (word) => (showsOne ? inCaseOf(word, status) : word))
    .replace(/\d{4}-\d\d-\d\d/g, today);
}

/** Drops the chunks that only open or close a box, and those with an HTML tag whose matching tag is not kept. */
function withoutUnpairedMarkup(chunks: readonly Chunk[], { format, source }: Document): Chunk[] {
  const all = chunks.map(({ text }) => text).join('\n');
  const isUnpaired = (name: string): boolean =>
    source.text.includes(`</${name}>`) &&
    (all.match(new RegExp(`<${name}(?:\\s[^<>]*)?(?<!/)>`, 'g')) ?? []).length !== all.split(`</${name}>`).length - 1;
  return chunks.filter(({ start, text, isProse }) => {
    const opensBox = format.embedsIn({ start, text, visible: text, links: [] }).some(({ kind }) => kind === 'frame');
    if (!isProse && (opensBox || BOX_EDGE.test(text))) return false;
    return !Array.from(text.matchAll(/<\/?(\w+)/g), ([, name = '']) => name).some(isUnpaired);
  });
}

/**
 * Returns the boilerplate of `model` to copy into a new record. Markup is copied if most of `documents` have it. Prose
 * is copied only if there are at least three, and all have it before their first section.
 */
export function boilerplateParts(
  model: Document,
  documents: readonly Document[],
  fresh: NewRecordValues,
): SkeletonPart[] {
  const chunks = documents.map(chunksOf);
  const attributes = tally(
    chunks.flatMap((own) => unique(own.flatMap((one) => withNewValues(one, fresh).match(ATTRIBUTE) ?? []))),
  );
  // Keep a component that shows the status even if its other attributes, such as the owner, vary. Empty those
  // attributes.
  const blanked = (chunk: Chunk): string => {
    const text = withNewValues(chunk, fresh);
    if (chunk.isProse || chunk.text.search(STATUS_NAME) < 0) return text;
    return text.replace(ATTRIBUTE, (pair, name) =>
      (attributes.get(pair) ?? 0) * 2 > documents.length && !claimsApproval(pair) ? pair : `${name}=""`,
    );
  };
  const keyOf = (chunk: Chunk): string => blanked(chunk).replace(/\s+/g, ' ').toLowerCase();
  const counts = tally(chunks.flatMap((own) => unique(own.map(keyOf))));
  const isBoilerplate = (chunk: Chunk): boolean => {
    const { text, section, isProse } = chunk;
    if (!MODULE_LINE.test(text) && claimsApproval(blanked(chunk))) return false;
    const count = counts.get(keyOf(chunk)) ?? 0;
    const isNotice = !section && model.sections.length > 0 && !statusPhraseAt(wordsOf(text));
    if (isProse) return isNotice && count > 2 && count === documents.length;
    if (documents.length > 1) return count * 2 > documents.length;
    // With only one record to learn from, copy just imports and markup without a number, quote, bracket or comment.
    return MODULE_LINE.test(text) || !new RegExp(`[0-9"'(]|${model.format.comment.opening}`).test(text);
  };
  return withoutUnpairedMarkup(chunksOf(model).filter(isBoilerplate), model).map((chunk, order, kept) => {
    const isTight = kept[order - 1] && /^\r?\n$/.test(model.source.text.slice(kept[order - 1]?.end, chunk.start));
    const lines = blanked(chunk).split('\n');
    return { section: chunk.section, start: chunk.start, lines: isTight ? lines : ['', ...lines] };
  });
}
