import { tally, unique } from '../../base/collections.js';
import { inCaseOf } from '../../base/prose.js';
import { applySplices, liesInAny, type Span, trimmed } from '../../base/spans.js';
import { wordsOf } from '../../base/words.js';
import type { Document } from '../../formats/document.js';
import type { Format } from '../../formats/format.js';
import { type Inline, showsWords } from '../../formats/inline.js';
import { blockAt } from '../../formats/write-lines.js';
import { WORDS } from '../../languages/registry.js';
import { NAMED_STATUSES } from '../../languages/status.js';
import { statusPhraseAt } from '../../languages/status-phrases.js';
import { WAIVER_MARK } from '../../record/references/may-cite.js';

// What a log's records carry besides fields and sections: components with their imports, directives, and notices.

/** Lines for a new record, with the section and the offset that they have in its model. */
export interface Part {
  section: string;
  start: number;
  lines: string[];
}

/** What a new record has in place of its model's own. */
export interface Fresh {
  status: string;
  today: string;
}

/** Stands for a section in the parts that end the record. No section has such a name. */
export const FOOTER = '(footer)';

interface Region extends Span {
  section: string;
}

interface Chunk extends Region {
  text: string;
  isProse: boolean;
}

const MODULE_LINE = /^(?:import|export) /;
/** An indented line goes on from the one above, as in a directive. Each import stands alone. */
const BREAK = /\n(?:[ \t\r]*\n)+(?=\S)|\n(?=import |export )/g;
const BOX_EDGE = /^(?::{3,}|([=*_+.])\1{3,})$/m;
const ATTRIBUTE = /(?<![\w-])([\w-]+)=(?:"[^"\n]*"|'[^'\n]*')/g;
/** Not one that an expression compares the status with. */
const STATUS_NAME = new RegExp(`(?<![a-z]|[=!]= ?["'])(?:${NAMED_STATUSES.join('|')})(?![a-z])`, 'gi');

/** The top of the record on each side of its title, its Metadata and Status sections, and its last section. */
function regionsOf({ format: { write }, source: { text }, passages, frontMatter }: Document): Region[] {
  const headings = passages.filter(({ kind }) => kind === 'title' || kind === 'heading');
  return [undefined, ...headings].flatMap((heading, order) => {
    const [name, next] = [heading?.section.name ?? '', headings[order]];
    const section = /^(?:|metadata|status)$/.test(name) ? name : next ? undefined : FOOTER;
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

/** Whether it says that the record is approved, or by whom. An empty attribute says nothing. */
function claimsApproval(text: string): boolean {
  const said = text.replace(/(?<![\w-])[\w-]+=""/g, '');
  const values = Array.from(said.matchAll(ATTRIBUTE), ([pair, name = '']) => wordsOf(pair.slice(name.length)));
  const isAccepted = (words: string[]): boolean => {
    const phrase = statusPhraseAt(words);
    return phrase?.kind === 'accepted' && phrase.length === words.length && words[0] !== 'accepted';
  };
  return WORDS.statusText.approval.test(said) || values.some(isAccepted);
}

/** A value that the site works out for each page, such as `{{ page.status }}`, with nothing of one record in it. */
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

/** With the new record's status and date. Markup that names several statuses is a legend, and stays. */
function refreshed({ text, isProse }: Chunk, { status, today }: Fresh): string {
  if (isProse || MODULE_LINE.test(text)) return text;
  const showsOne = unique(text.toLowerCase().match(STATUS_NAME) ?? []).length === 1;
  return text
    .replace(STATUS_NAME, (word) => (showsOne ? inCaseOf(word, status) : word))
    .replace(/\d{4}-\d\d-\d\d/g, today);
}

/** Without what only opens or closes a box, or an element whose other tag is not kept. */
function withoutHalves(chunks: readonly Chunk[], { format, source }: Document): Chunk[] {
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

/** Markup is kept where most records have it, and prose only where it opens every one of several. */
export function carriedParts(model: Document, documents: readonly Document[], fresh: Fresh): Part[] {
  const chunks = documents.map(chunksOf);
  const attributes = tally(
    chunks.flatMap((own) => unique(own.flatMap((one) => refreshed(one, fresh).match(ATTRIBUTE) ?? []))),
  );
  // A component that shows the status is kept even where its other values differ, such as the owner. Those are left empty.
  const blanked = (chunk: Chunk): string => {
    const text = refreshed(chunk, fresh);
    if (chunk.isProse || chunk.text.search(STATUS_NAME) < 0) return text;
    return text.replace(ATTRIBUTE, (pair, name) =>
      (attributes.get(pair) ?? 0) * 2 > documents.length && !claimsApproval(pair) ? pair : `${name}=""`,
    );
  };
  const keyOf = (chunk: Chunk): string => blanked(chunk).replace(/\s+/g, ' ').toLowerCase();
  const counts = tally(chunks.flatMap((own) => unique(own.map(keyOf))));
  const isCarried = (chunk: Chunk): boolean => {
    const { text, section, isProse } = chunk;
    if (!MODULE_LINE.test(text) && claimsApproval(blanked(chunk))) return false;
    const count = counts.get(keyOf(chunk)) ?? 0;
    const isNotice = !section && model.sections.length > 0 && !statusPhraseAt(wordsOf(text));
    if (isProse) return isNotice && count > 2 && count === documents.length;
    if (documents.length > 1) return count * 2 > documents.length;
    // In a log of one record, only what has no value of its own is surely the log's.
    return MODULE_LINE.test(text) || !new RegExp(`[0-9"'(]|${model.format.comment.opening}`).test(text);
  };
  return withoutHalves(chunksOf(model).filter(isCarried), model).map((chunk, order, kept) => {
    const isTight = kept[order - 1] && /^\r?\n$/.test(model.source.text.slice(kept[order - 1]?.end, chunk.start));
    const lines = blanked(chunk).split('\n');
    return { section: chunk.section, start: chunk.start, lines: isTight ? lines : ['', ...lines] };
  });
}
