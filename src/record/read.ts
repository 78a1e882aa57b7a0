import { memoize } from '../base/collections.js';
import { decode } from '../base/encoding.js';
import { LIMITS } from '../base/limits.js';
import { hashOf, shorten, squeeze } from '../base/text.js';
import type { Adr, Remark, StatusStatement } from './adr.js';
import { readLinks, readMentions } from './citations.js';
import { type PassageClaims, readPassageClaims } from './claims/passage.js';
import { isImpossibleDate } from './dates.js';
import { type Document, type Passage, parseDocument } from './document.js';
import { readIndexPage } from './index-page.js';
import { type Inline, plainText, sliceInline } from './markdown/inline.js';
import type { MarkdownParser } from './markdown/syntax.js';
import { placeholderIn } from './placeholders.js';
import { isClassicSection } from './sections.js';
import { readBanner } from './status/banner.js';
import { findStatusPlaces, isRecordField } from './status/places.js';
import { readStatusPlace, type StatusReading } from './status/read.js';
import { isRetired } from './status/words.js';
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

export function analyse(text: string, parser?: MarkdownParser): Analysis {
  const document = parseDocument(text, parser);
  const places = findStatusPlaces(document);
  const statusPassages = new Set(places.flatMap((place) => place.passages));
  const claimsOf = memoize((passage: Passage) =>
    readPassageClaims(passage, document.source, statusPassages.has(passage)),
  );
  const statuses = places.map((place) => readStatusPlace(place, claimsOf));
  const banner = statuses.some((status) => status.current) ? undefined : readBanner(document, claimsOf);
  if (banner) statuses.push(banner);
  // The choices that a template lists, with their sample link, are not the author's words.
  const unfilled = new Set(statuses.map((status) => status.unfilled));
  const written = document.passages.filter((passage) => !unfilled.has(passage));
  return { document, written, statuses, claims: written.flatMap((passage) => claimsOf(passage) ?? []) };
}

function remarkOn(inline: Inline, { source }: Document, text: string = plainText(inline)): Remark {
  return { text: shorten(squeeze(text), 100), ...source.locate(inline.start + Math.max(0, inline.text.search(/\S/))) };
}

export function statementOf({ current, entries, form }: StatusReading, { source }: Document): StatusStatement[] {
  if (!current) return [];
  const { whole, label, value } = current.passage;
  const isKeyAlone = form === 'banner' && whole === value && label !== undefined;
  const written = plainText(
    sliceInline(whole, Math.max(0, current.start - whole.start), current.start - whole.start + 400),
  );
  const text = shorten((isKeyAlone ? `${label} ${written}` : written).replace(/\*\*|__|[\s*_`}\]"]+$/g, ''), 80);
  const statement: StatusStatement = { kind: current.kind, text, form, ...source.locate(current.start) };
  if (!isRetired(current.kind) && entries.some((entry) => isRetired(entry.kind))) statement.everRetired = true;
  if (current.kind === 'other' && entries.length) statement.understood = true;
  return [statement];
}

function conflictMarker({ source, blocks }: Document): Remark | undefined {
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

const LINK_TARGET_OR_COMMENT = /\]\([^()\s]*\)|<!--[^<>]*-->/g;

function outlineFacts(document: Document): Adr {
  const { sections, source } = document;
  const outline = sections.filter((section) => !section.parent || isClassicSection(section.name));
  const empty = outline.filter((section) => !section.hasContent && isClassicSection(section.name));
  const decision = sections.find((section) => section.name === 'decision');
  const facts: Adr = {
    sections: [...new Set(outline.slice(0, 40).map((section) => section.name))].join('|'),
    emptySections: empty.flatMap(({ heading }) => (heading ? remarkOn(heading, document) : [])),
  };
  if (decision) {
    const { start, end } = decision.content;
    facts.decision = [
      hashOf(source.text.slice(start, end).replace(LINK_TARGET_OR_COMMENT, '').toLowerCase()),
      source.locate(start).line,
    ];
  }
  return facts;
}

function fieldFacts({ document, statuses }: Analysis): Adr {
  const facts = { invalidDates: [] as Remark[], placeholders: [] as Remark[] };
  let category: Remark | undefined;
  for (const passage of document.passages) {
    const { label, value } = passage;
    const placeholder = placeholderIn(passage);
    if (placeholder) facts.placeholders.push(remarkOn(value, document, placeholder));
    else if (label === 'date' && isRecordField(passage, document)) {
      const firstLine = value.text.slice(0, 200).trimStart().split('\n')[0] ?? '';
      if (isImpossibleDate(firstLine)) facts.invalidDates.push(remarkOn(value, document, firstLine));
    } else if (label === 'category' && isRecordField(passage, document)) {
      const name = plainText(value).replace(/^[[{"'\s]+|[\]}"'\s.]+$/g, '');
      if (/\p{L}/u.test(name) && !/^(?:none|null|n\/a|tbd)$/i.test(name)) category ??= remarkOn(value, document, name);
    }
  }
  for (const { unfilled } of statuses) if (unfilled) facts.placeholders.push(remarkOn(unfilled.value, document));
  return category ? { ...facts, category } : facts;
}

function titleFacts(document: Document): Adr {
  const title = readTitle(document);
  if (!title) return {};
  const position = document.source.locate(title.passage.value.start);
  const facts: Adr = { title: title.text, titleLine: position.line };
  if (title.id)
    facts.headingId = { number: Number(title.id.digits), text: title.id.text, firm: title.id.firm, ...position };
  return facts;
}

function withoutEmpties(facts: Adr): Adr {
  const kept: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(facts)) if (value.length !== 0) kept[key] = value;
  return kept;
}

export function readRecordText(text: string, parser?: MarkdownParser): Adr {
  const analysis = analyse(text, parser);
  const { document, statuses, claims } = analysis;
  const { fault } = document.frontMatter;
  const damage = conflictMarker(document) ?? (fault ? { text: fault, line: 1, column: 1 } : undefined);
  const waivers = readWaivers(document);
  if (damage) return withoutEmpties({ unreadable: damage, ...titleFacts(document), waivers });

  const facts: Adr = {
    ...titleFacts(document),
    statuses: statuses.flatMap((status) => statementOf(status, document)),
    ...fieldFacts(analysis),
    ...outlineFacts(document),
    links: readLinks({ ...document, passages: analysis.written }),
    mentions: readMentions({ ...document, passages: analysis.written }),
    claims: claims.flatMap((found) => found.claims),
    taskLinks: [
      ...new Map(
        claims.flatMap((found) => found.taskLinks).map((link) => [link.relation + link.number, link]),
      ).values(),
    ],
    waivers,
  };
  const linksInStatus = statuses.some(
    ({ current }) => current?.kind === 'superseded' && /\ue001|#\d/.test(current.passage.whole.visible),
  );
  if (
    linksInStatus ||
    claims.some((found) => [...found.retirements.values()].some((extent) => extent.namesSuccessor))
  ) {
    facts.namesSuccessor = true;
  }
  return withoutEmpties(facts);
}

/** The facts of one file. It never throws: a broken file is still an `Adr`. */
export function readFile(bytes: Buffer, role: 'record' | 'index'): Adr {
  if (bytes.length > LIMITS.recordBytes) return oversized();
  const decoded = decode(bytes);
  if (!decoded) return unreadable('it is not text (it holds NUL bytes, as UTF-16 without a byte-order mark does)');
  const { text, isUnicode } = decoded;
  const excess = exceededLimit(text);
  if (excess) return unreadable(`it has more than the limit of ${excess}`);
  const facts = role === 'index' ? readIndexPage(text) : readRecordText(text);
  return isUnicode ? facts : { ...facts, notUnicode: true };
}
