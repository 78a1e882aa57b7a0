import { countWhile } from '../../base/collections.js';
import { LazyPattern } from '../../base/lazy-pattern.js';
import { containing, lineAt, type Span } from '../../base/spans.js';
import { hasLetter } from '../../base/words.js';
import type { Document, Passage } from '../../formats/document.js';
import { CODE, type InlineLink, plainText } from '../../formats/inline.js';
import { CONTAINS_ADR } from '../../languages/en/folder-words.js';
import { ONLY_NUMBERS, RELATION_LABEL } from '../../languages/en/reference-words.js';
import { isProposalSeries } from '../../languages/proposals.js';
import { nameAtPath } from '../../languages/record-name.js';
import { idsIn, isExternalUrl, mayBeRecordUrl, pagePath } from '../../languages/references.js';
import { numberAt, type ReferenceCandidate } from './ids.js';
import { placementsInText } from './in-program.js';
import type { PlacementFinder, ReferenceClues, ReferencePlacement, WrittenReference } from './reference.js';

// Describes the position of a reference in a parsed record or page, and finds the kinds of reference that only such
// files have, such as links.

type DocumentMatch = Span & ReferenceClues;

/**
 * True if the passage is a field that lists other records. `Requires: 20` does so only in the header of a proposal such
 * as a PEP. Elsewhere it may be a version.
 */
function listsRecords({ passages }: Document, { label, section }: Passage): boolean {
  return RELATION_LABEL.test(label ?? section.name) || (label === 'requires' && isProposalSeries(passages[0]?.label));
}

export function passageAt({ passages }: Document, offset: number): Passage | undefined {
  const passage = passages[countWhile(passages, ({ whole }) => whole.start <= offset) - 1];
  return passage && offset < passage.whole.start + passage.whole.text.length ? passage : undefined;
}

/**
 * Handles a match inside a link. A match in the address is skipped, as the link is already a reference. A match in the
 * link's text may be about any record, so it is kept, with the address in `linkedTo`.
 */
function inLink(
  placement: ReferencePlacement,
  found: DocumentMatch,
  url: string,
  isText: boolean,
): ReferencePlacement | undefined {
  if (!isText) return undefined;
  const isImage = found.file !== undefined && !mayBeRecordUrl(found.file);
  return !isImage && (isExternalUrl(url) || mayBeRecordUrl(url))
    ? Object.assign(placement, { linkedTo: url })
    : placement;
}

function outsidePassages(
  document: Document,
  found: DocumentMatch,
  inText: PlacementFinder,
): ReferencePlacement | undefined {
  const { definitions, blocks, source } = document;
  const definition = containing(definitions, found.start);
  if (definition && !definition.label.startsWith('^')) {
    const isText = !source.text.slice(definition.start, found.start).includes(':');
    return inLink({ context: 'prose' }, found, definition.url, isText);
  }
  const block = containing(blocks, found.start);
  if (block?.kind !== 'code') return inHiddenMarkup(found);
  return containing(block.asText ?? [], found.start) ? inText(found) : { context: 'example', doubt: 'example' };
}

/**
 * Describes a match in markup that readers do not see. A path in a tag, an image or a directive is a real reference,
 * but an id in a comment may be a template's example.
 */
const inHiddenMarkup = ({ number }: DocumentMatch): ReferencePlacement => ({
  context: 'comment',
  doubt: number === undefined ? undefined : 'hidden',
  mayBeMadeUp: true,
});

const LONGEST_ROW_LEAD = 200;
const ONLY_AN_ID = new LazyPattern(String.raw`^[^\p{L}\d[]*(?:adr\W?)?(\d+)[^\p{L}\d[]*$`, 'diu');

/**
 * Returns the number at the start of a link's line, such as the first cell of an index row, if the link leads to the
 * record with that number.
 */
function rowNumber(text: string, { start, url }: InlineLink): ReferenceCandidate | undefined {
  const lead = text.slice(Math.max(0, start - LONGEST_ROW_LEAD), start);
  const from = lineAt(lead, lead.length).start;
  const found = from || start < LONGEST_ROW_LEAD ? ONLY_AN_ID.exec(lead.slice(from)) : null;
  if (!found?.[1] || Number(found[1]) !== nameAtPath(pagePath(url)).number) return undefined;
  const number = numberAt(start - lead.length + from + (found.indices?.[1]?.[0] ?? 0), found[1]);
  return { ...number, bare: '', linkedTo: url, doubt: /^\s*[1-9]/.test(found[0]) ? 'list number' : undefined };
}

export function placementsInDocument(document: Document): PlacementFinder {
  const { text } = document.source;
  const inText = placementsInText(document.format, text);
  return (found) => {
    const passage = passageAt(document, found.start);
    if (!passage) return outsidePassages(document, found, inText);
    const { whole, label, kind } = passage;
    const placement: ReferencePlacement = {
      context: label !== undefined || kind === 'front-matter' ? 'field' : 'prose',
      bounds: { start: whole.start, end: whole.start + whole.text.length },
      listsRecords: listsRecords(document, passage),
      // A path in prose need not exist: the page may be telling its reader which file to create.
      mayBeMadeUp: found.file === undefined ? undefined : true,
    };
    const link = containing(whole.links, found.start);
    if (link) {
      const isAllAddress = link.label.start === link.start && link.label.end === link.end;
      const isText = link.defined || (found.start >= link.label.start && found.start < link.label.end);
      return inLink(placement, found, link.url, isText && !isAllAddress);
    }
    const shown = whole.visible[found.start - whole.start];
    if (shown === ' ') return inHiddenMarkup(found);
    if (shown !== CODE || found.number === undefined) return placement;
    const isAlone = /[^\w\s]{2}/.test(text.charAt(found.start - 1) + text.charAt(found.end));
    return { ...placement, context: 'code', doubt: isAlone ? 'quoted' : 'example' };
  };
}

/**
 * Returns each inline link, and each link definition that is used. A reference-style link is reported at its
 * definition, because that is where it would be fixed.
 */
export function linksIn({ passages, definitions }: Document): WrittenReference[] {
  const links: WrittenReference[] = [];
  const used = new Set<string>();
  for (const { whole, label } of passages)
    for (const { url, start, end, defined } of whole.links) {
      if (defined) used.add(url);
      else links.push({ url, start, end, context: label === undefined ? 'prose' : 'field' });
    }
  for (const { url, label, start, end } of definitions)
    if (used.has(url) && !label.startsWith('^')) links.push({ url, start, end, context: 'prose' });
  return links;
}

/** Returns the span of the address part of each inline link. The scanner skips these, as the link is the reference. */
export function addressesIn({ passages }: Document): Span[] {
  const addresses: Span[] = [];
  for (const { whole } of passages)
    for (const { label, end, defined } of whole.links) if (!defined) addresses.push({ start: label.end, end });
  return addresses;
}

/** Finds the numbers in fields such as `supersedes: [11]`, where a number is a reference even without zero padding. */
export function numbersInFields(document: Document): ReferenceCandidate[] {
  return document.named
    .filter((passage) => listsRecords(document, passage) && ONLY_NUMBERS.test(passage.value.text))
    .flatMap(({ value: { text, start } }) =>
      Array.from(text.matchAll(/\b\d+\b/g), ({ 0: digits, index }) => ({
        ...numberAt(start + index, digits),
        bare: '',
      })),
    );
}

/**
 * Finds the numbers that repeat a link's target: the 2 in the text of `[2. Poll](0002-poll.md)`, and a 2 in the table
 * cell before that link.
 */
export function numbersAtLinks({ passages, source: { text } }: Document): ReferenceCandidate[] {
  return passages.flatMap(({ whole }) =>
    whole.links.flatMap((link): ReferenceCandidate[] => {
      const { number } = nameAtPath(pagePath(link.url));
      if (number === null) return [];
      // Skip the text of a reference-style link. It may be the label, so renumbering it would break the link.
      const label = link.defined ? '' : text.slice(link.label.start, Math.min(link.label.end, link.label.start + 300));
      const own = [...label.matchAll(/(?<![\w.#-])\d+(?![\w-])/g)].find(([digits]) => Number(digits) === number);
      const inText = own && { ...numberAt(link.label.start + own.index, own[0]), bare: '', linkedTo: link.url };
      return [inText, rowNumber(text, link)].filter((found) => found !== undefined);
    }),
  );
}

/** Finds the sections that are headed like records, as in "ADR-4: Use queues". Returns a map from number to title. */
export function sectionsWithIds({ sections, passages }: Document): Map<number, string> {
  const titles = new Map<number, string>();
  // On a page without a level-1 heading, the parser takes the first section's heading for the title, so include that.
  const first = passages.flatMap(({ kind, level, whole }) =>
    kind === 'title' && level > 1 ? { heading: whole, hasContent: true } : [],
  );
  for (const { heading, hasContent } of [...first, ...sections]) {
    const text = heading && hasContent && CONTAINS_ADR.test(heading.text) ? plainText(heading) : '';
    const [id] = idsIn(text);
    if (!id || id.reference.series || hasLetter(text.slice(0, id.start))) continue;
    const title = text.slice(id.end);
    if (/^\s*(?:[^\p{L}\s'’/,]|\p{Lu}|$)/u.test(title)) titles.set(id.reference.number, title);
  }
  return titles;
}
