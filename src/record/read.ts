import { memoize, uniqueBy } from '../base/collections.js';
import { decode } from '../base/encoding.js';
import { LIMITS } from '../base/limits.js';
import { shorten, squeeze } from '../base/prose.js';
import { hashOf } from '../base/words.js';
import type { Document, Passage } from '../formats/document.js';
import type { Format } from '../formats/format.js';
import { type Inline, LINK, plainText, sliceInline, withoutStrayMarks } from '../formats/inline.js';
import { type PassageClaims, readPassageClaims } from '../languages/en/claims/passage.js';
import { isClassicSection } from '../languages/sections.js';
import { isRetired } from '../languages/status.js';
import { readLinks, readMentions } from './citations/in-record.js';
import { isImpossibleDate } from './dates.js';
import { parseDocument } from './document.js';
import type { Excerpt, FileFacts, PageFacts, RecordFacts, StatusStatement } from './facts.js';
import { readIndexPage } from './index-page.js';
import { placeholderIn } from './placeholders.js';
import { readBanner } from './status/banner.js';
import { findStatusPlaces, hideEmbeds, isRecordField } from './status/places.js';
import { readStatusPlace, type StatusReading, withoutNested } from './status/read.js';
import { readTitle } from './title.js';
import { exceededLimit, oversized, unreadable } from './unreadable.js';
import { readWaivers } from './waivers.js';

/** A parsed record with its statuses and claims, for callers that need more than the facts. */
export interface Analysis {
  document: Document;
  written: Passage[];
  statuses: StatusReading[];
  claims: PassageClaims[];
}

export function analyse(text: string, format: Format): Analysis {
  const document = parseDocument(text, format);
  const places = findStatusPlaces(document);
  const statusPassages = new Set(places.flatMap((place) => place.passages));
  for (const passage of statusPassages) hideEmbeds(passage, format);
  const claimsOf = memoize((passage: Passage) =>
    readPassageClaims(passage, document.source, statusPassages.has(passage)),
  );
  const statuses = withoutNested(places.map((place) => readStatusPlace(place, claimsOf, format)));
  const banner = statuses.some((status) => status.current) ? undefined : readBanner(document, claimsOf);
  if (banner) statuses.push(banner);
  // The choices that a template lists, with their sample link, are not the author's words.
  const unfilled = new Set(statuses.map((status) => status.unfilled));
  const written = document.passages.filter((passage) => !unfilled.has(passage));
  return { document, written, statuses, claims: written.flatMap((passage) => claimsOf(passage) ?? []) };
}

function excerptAt(inline: Inline, { source }: Document, text: string = plainText(inline)): Excerpt {
  return { text: shorten(squeeze(text), 100), ...source.locate(inline.start + Math.max(0, inline.text.search(/\S/))) };
}

export function statementOf({ current, entries, form }: StatusReading, { source }: Document): StatusStatement[] {
  if (!current) return [];
  const { whole, label, value } = current.passage;
  const isKeyAlone = form === 'banner' && whole === value && label !== undefined;
  const written = plainText(
    sliceInline(whole, Math.max(0, current.start - whole.start), current.start - whole.start + 400),
  );
  const text = shorten(withoutStrayMarks(isKeyAlone ? `${label} ${written}` : written), 80);
  const statement: StatusStatement = { kind: current.kind, text, form, ...source.locate(current.start) };
  if (!isRetired(current.kind) && entries.some((entry) => isRetired(entry.kind))) statement.everRetired = true;
  if (current.kind === 'other' && entries.length) statement.understood = true;
  return [statement];
}

function conflictMarker({ source, blocks }: Document): Excerpt | undefined {
  const { text } = source;
  if (!text.includes('<<<<<<<')) return undefined;
  const code = blocks.filter((block) => block.kind === 'code');
  let next = 0;
  const opening = [...text.matchAll(/^<{7}(?: .*)?\r?$/gm)].find(({ index }) => {
    while ((code[next]?.end ?? Infinity) <= index) next++;
    return index < (code[next]?.start ?? Infinity);
  });
  const isConflict = opening && /^(?:={7}|>{7}(?: .*)?)\r?$/m.test(text.slice(opening.index));
  return isConflict ? { text: 'it holds merge conflict markers', ...source.locate(opening.index) } : undefined;
}

const LINK_OR_ISSUE = new RegExp(String.raw`${LINK}|#\d`);

function outlineFacts(document: Document): RecordFacts {
  const { sections, source } = document;
  const outline = sections.filter((section) => !section.parent || isClassicSection(section.name));
  const empty = outline.filter((section) => !section.hasContent && isClassicSection(section.name));
  const decision = sections.find((section) => section.name === 'decision');
  const facts: RecordFacts = {
    sections: [...new Set(outline.slice(0, 40).map((section) => section.name))].join('|'),
    emptySections: empty.flatMap(({ heading }) => (heading ? excerptAt(heading, document) : [])),
  };
  if (decision) {
    const { start, end } = decision.content;
    facts.decision = [
      hashOf(document.format.wordsOnly(source.text.slice(start, end)).toLowerCase()),
      source.locate(start).line,
    ];
  }
  return facts;
}

function fieldFacts({ document, statuses }: Analysis): RecordFacts {
  const facts = { invalidDates: [] as Excerpt[], placeholders: [] as Required<RecordFacts>['placeholders'] };
  let category: Excerpt | undefined;
  for (const passage of document.passages) {
    const { label, value } = passage;
    const placeholder = placeholderIn(passage);
    if (placeholder) facts.placeholders.push(excerptAt(value, document, placeholder));
    else if (label === 'date' && isRecordField(passage, document)) {
      const firstLine = value.text.slice(0, 200).trimStart().split('\n')[0] ?? '';
      if (isImpossibleDate(firstLine)) facts.invalidDates.push(excerptAt(value, document, firstLine));
    } else if (label === 'category' && isRecordField(passage, document)) {
      const name = plainText(value).replace(/^[[{"'\s]+|[\]}"'\s.]+$/g, '');
      if (/\p{L}/u.test(name) && !/^(?:none|null|n\/a|tbd)$/i.test(name)) category ??= excerptAt(value, document, name);
    }
  }
  for (const { unfilled } of statuses)
    if (unfilled) facts.placeholders.push({ ...excerptAt(unfilled.value, document), isStatus: true });
  return category ? { ...facts, category } : facts;
}

function titleFacts(document: Document): RecordFacts {
  const title = readTitle(document);
  if (!title) return {};
  const position = document.source.locate(title.passage.value.start);
  const facts: RecordFacts = { title: title.text, titleLine: position.line };
  if (title.id)
    facts.headingId = { number: Number(title.id.digits), text: title.id.text, firm: title.id.firm, ...position };
  return facts;
}

function withoutEmpties(facts: RecordFacts): RecordFacts {
  const kept: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(facts)) if (value.length !== 0) kept[key] = value;
  return kept;
}

export function readRecordText(text: string, format: Format): RecordFacts {
  const analysis = analyse(text, format);
  const { document, statuses, claims } = analysis;
  const { fault } = document.frontMatter;
  const damage = conflictMarker(document) ?? (fault ? { text: fault, line: 1, column: 1 } : undefined);
  const waivers = readWaivers(document);
  if (damage) return withoutEmpties({ unreadable: damage, ...titleFacts(document), waivers });

  const taskLinks = claims.flatMap((found) => found.taskLinks);
  const facts: RecordFacts = {
    ...titleFacts(document),
    statuses: statuses.flatMap((status) => statementOf(status, document)),
    ...fieldFacts(analysis),
    ...outlineFacts(document),
    links: readLinks({ ...document, passages: analysis.written }),
    mentions: readMentions({ ...document, passages: analysis.written }),
    claims: claims.flatMap((found) => found.claims),
    taskLinks: uniqueBy(taskLinks, (link) => link.relation + link.number),
    waivers,
  };
  const linksInStatus = statuses.some(
    ({ current }) => current?.kind === 'superseded' && LINK_OR_ISSUE.test(current.passage.whole.visible),
  );
  const retirements = claims.flatMap((found) => [...found.retirements.values()]);
  if (linksInStatus || retirements.some((extent) => extent.namesSuccessor)) facts.namesSuccessor = true;
  return withoutEmpties(facts);
}

function readFile(bytes: Buffer, format: Format, read: (text: string, format: Format) => FileFacts): FileFacts {
  if (bytes.length > LIMITS.recordBytes) return oversized();
  const decoded = decode(bytes);
  if (!decoded) return unreadable('it is not text (it holds NUL bytes, as UTF-16 without a byte-order mark does)');
  const { text, isUnicode } = decoded;
  const excess = exceededLimit(text, format);
  if (excess) return unreadable(`it has more than the limit of ${excess}`);
  return isUnicode ? read(text, format) : { ...read(text, format), notUnicode: true };
}

/** The facts of one file. Neither throws: a broken file has facts too. */
export function readRecord(bytes: Buffer, format: Format): RecordFacts {
  return readFile(bytes, format, readRecordText);
}

export function readIndex(bytes: Buffer, format: Format): PageFacts {
  return readFile(bytes, format, readIndexPage);
}
