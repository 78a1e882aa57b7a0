import { countWhile } from '../../base/collections.js';
import { LazyPattern } from '../../base/lazy-pattern.js';
import { containing, lineAt, type Span } from '../../base/spans.js';
import { hasLetter } from '../../base/words.js';
import type { Document, Passage } from '../../formats/document.js';
import { CODE, type InlineLink, plainText } from '../../formats/inline.js';
import { ONLY_NUMBERS, RELATION_LABEL } from '../../languages/en/reference-words.js';
import { isProposalSeries } from '../../languages/proposals.js';
import { nameAtPath } from '../../languages/record-name.js';
import { idsIn, isExternalUrl, mayBeRecordUrl, pagePath } from '../../languages/references.js';
import { type Candidate, numberAt } from './ids.js';
import { settingsInText } from './in-program.js';
import type { Clues, Setting, SettingFinder, WrittenReference } from './reference.js';

// Where a reference stands in a record or a page, and the references that only such a file has.

type Found = Span & Clues;

/** In the header of a proposal, `Requires: 20` names another. Elsewhere it may be a version. */
function listsRecords({ passages }: Document, { label, section }: Passage): boolean {
  return RELATION_LABEL.test(label ?? section.name) || (label === 'requires' && isProposalSeries(passages[0]?.label));
}

export function passageAt({ passages }: Document, offset: number): Passage | undefined {
  const passage = passages[countWhile(passages, ({ whole }) => whole.start <= offset) - 1];
  return passage && offset < passage.whole.start + passage.whole.text.length ? passage : undefined;
}

/** The link's address is a reference of its own. Its text may name the same record, or be about anything. */
function inLink(setting: Setting, found: Found, url: string, isText: boolean): Setting | undefined {
  if (!isText) return undefined;
  const isImage = found.file !== undefined && !mayBeRecordUrl(found.file);
  return !isImage && (isExternalUrl(url) || mayBeRecordUrl(url)) ? Object.assign(setting, { linkedTo: url }) : setting;
}

function outsidePassages(document: Document, found: Found, inText: SettingFinder): Setting | undefined {
  const { definitions, blocks, source } = document;
  const definition = containing(definitions, found.start);
  if (definition && !definition.label.startsWith('^')) {
    const isText = !source.text.slice(definition.start, found.start).includes(':');
    return inLink({ context: 'prose' }, found, definition.url, isText);
  }
  const block = containing(blocks, found.start);
  if (block?.kind !== 'code') return hidden(found);
  return containing(block.asText ?? [], found.start) ? inText(found) : { context: 'example', doubt: 'example' };
}

/** A path in a tag, an image or a directive works. An id in a comment may be a template's sample. */
const hidden = ({ number }: Found): Setting => ({
  context: 'comment',
  doubt: number === undefined ? undefined : 'hidden',
  mayBeMadeUp: true,
});

const LONGEST_ROW_LEAD = 200;
const ONLY_AN_ID = new LazyPattern(String.raw`^[^\p{L}\d[]*(?:adr\W?)?(\d+)[^\p{L}\d[]*$`, 'diu');

/** The number that opens the line of a link, as the first cell of an index does, if the link leads to that number. */
function rowNumber(text: string, { start, url }: InlineLink): Candidate | undefined {
  const lead = text.slice(Math.max(0, start - LONGEST_ROW_LEAD), start);
  const from = lineAt(lead, lead.length).start;
  const found = from || start < LONGEST_ROW_LEAD ? ONLY_AN_ID.exec(lead.slice(from)) : null;
  if (!found?.[1] || Number(found[1]) !== nameAtPath(pagePath(url)).number) return undefined;
  const number = numberAt(start - lead.length + from + (found.indices?.[1]?.[0] ?? 0), found[1]);
  return { ...number, bare: '', linkedTo: url, doubt: /^\s*[1-9]/.test(found[0]) ? 'list number' : undefined };
}

export function settingsInDocument(document: Document): SettingFinder {
  const { text } = document.source;
  const inText = settingsInText(document.format, text);
  return (found) => {
    const passage = passageAt(document, found.start);
    if (!passage) return outsidePassages(document, found, inText);
    const { whole, label, kind } = passage;
    const setting: Setting = {
      context: label !== undefined || kind === 'front-matter' ? 'field' : 'prose',
      bounds: { start: whole.start, end: whole.start + whole.text.length },
      listsRecords: listsRecords(document, passage),
      // A page may tell its reader which file to make.
      mayBeMadeUp: found.file === undefined ? undefined : true,
    };
    const link = containing(whole.links, found.start);
    if (link) {
      const isAllAddress = link.label.start === link.start && link.label.end === link.end;
      const isText = link.defined || (found.start >= link.label.start && found.start < link.label.end);
      return inLink(setting, found, link.url, isText && !isAllAddress);
    }
    const shown = whole.visible[found.start - whole.start];
    if (shown === ' ') return hidden(found);
    if (shown !== CODE || found.number === undefined) return setting;
    const isAlone = /[^\w\s]{2}/.test(text.charAt(found.start - 1) + text.charAt(found.end));
    return { ...setting, context: 'code', doubt: isAlone ? 'quoted' : 'example' };
  };
}

/** Each link that is written out, and each definition that a link uses, since that is where it would be mended. */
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

/** What follows the text of each link that is written out. The link stands for all that is in there. */
export function addressesIn({ passages }: Document): Span[] {
  const addresses: Span[] = [];
  for (const { whole } of passages)
    for (const { label, end, defined } of whole.links) if (!defined) addresses.push({ start: label.end, end });
  return addresses;
}

/** `supersedes: [11]`, where a number needs no padding. */
export function numbersInFields(document: Document): Candidate[] {
  return document.named
    .filter((passage) => listsRecords(document, passage) && ONLY_NUMBERS.test(passage.value.text))
    .flatMap(({ value: { text, start } }) =>
      Array.from(text.matchAll(/\b\d+\b/g), ({ 0: digits, index }) => ({
        ...numberAt(start + index, digits),
        bare: '',
      })),
    );
}

/** The numbers that belong to links: the 2 of `[2. Poll](0002-poll.md)`, and of the cell in front of it. */
export function numbersAtLinks({ passages, source: { text } }: Document): Candidate[] {
  return passages.flatMap(({ whole }) =>
    whole.links.flatMap((link): Candidate[] => {
      const { number } = nameAtPath(pagePath(link.url));
      if (number === null) return [];
      // A link that goes by its text would lose its definition if only that changed.
      const label = link.defined ? '' : text.slice(link.label.start, Math.min(link.label.end, link.label.start + 300));
      const own = [...label.matchAll(/(?<![\w.#-])\d+(?![\w-])/g)].find(([digits]) => Number(digits) === number);
      const inText = own && { ...numberAt(link.label.start + own.index, own[0]), bare: '', linkedTo: link.url };
      return [inText, rowNumber(text, link)].filter((found) => found !== undefined);
    }),
  );
}

/** The titles of the sections that are headed like records, as in "ADR-4: Use queues", by their numbers. */
export function sectionsWithIds({ sections, passages }: Document): Map<number, string> {
  const titles = new Map<number, string>();
  // On a page with no title of its own, the first of them is taken for one.
  const first = passages.flatMap(({ kind, level, whole }) =>
    kind === 'title' && level > 1 ? { heading: whole, hasContent: true } : [],
  );
  for (const { heading, hasContent } of [...first, ...sections]) {
    const text = heading && hasContent && /adr/i.test(heading.text) ? plainText(heading) : '';
    const [id] = idsIn(text);
    if (!id || id.reference.series || hasLetter(text.slice(0, id.start))) continue;
    const title = text.slice(id.end);
    if (/^\s*(?:[^\p{L}\s'’/,]|\p{Lu}|$)/u.test(title)) titles.set(id.reference.number, title);
  }
  return titles;
}
