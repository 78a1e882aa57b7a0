import { memoize, unique, uniqueBy } from '../base/collections.js';
import { decode } from '../base/encoding.js';
import { NOT_TEXT } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { trimmed } from '../base/spans.js';
import { hashOfLetters, wordsOf } from '../base/words.js';
import type { Document, Passage, Section } from '../formats/document.js';
import type { Format } from '../formats/format.js';
import { LINK, plainText, showsWords } from '../formats/inline.js';
import { formatOf } from '../formats/registry.js';
import type { Claim } from '../languages/claim.js';
import { readPassageClaims } from '../languages/claims.js';
import type { PassageClaims } from '../languages/en/claims/passage.js';
import { AMENDING, ANY_VERB, SUPERSEDING, type Verbs } from '../languages/en/claims/verbs.js';
import { recordFreezesRecords } from '../languages/frozen.js';
import { WORDS } from '../languages/registry.js';
import { isClassicSection, isUsualSectionName } from '../languages/sections.js';
import { readCategories } from './categories.js';
import { codeFacts } from './code/read.js';
import { readSchedule } from './code/schedule.js';
import { isImpossibleDate } from './dates.js';
import { readDependencies } from './dependencies.js';
import { type ParsedDocument, parseDocument } from './document.js';
import { excerptAt, spanOfWords } from './excerpt.js';
import type { ExcerptFact, FileFacts, RecordFacts, StatusStatement } from './facts.js';
import { indexFacts, readIndexPage } from './index-page.js';
import { type NavigationKind, readNavigation } from './navigation.js';
import { readOwnDate } from './own-date.js';
import { readOwnIds } from './own-ids.js';
import { hashOfBody, placeholderIn, saysUndecided, undecidedIn } from './placeholders.js';
import { linkFacts, mentionsAmong } from './references/facts.js';
import { referencesInDocument } from './references/find.js';
import { hasTraceOfStatus, readBanner, readOverrulingBanner } from './status/banner.js';
import { findStatusPlaces, hideEmbeds, isComputed, isRecordField } from './status/places.js';
import { readPointers } from './status/pointers.js';
import {
  demoteVagueStatuses,
  readChangeLog,
  readStatusPlace,
  type StatusReading,
  withoutNestedStatuses,
} from './status/read.js';
import { statementOf, symbolStatement } from './status/statement.js';
import { readTags } from './tags.js';
import { readTitle } from './title.js';
import { conflictMarker, exceededLimit, oversized, unreadable } from './unreadable.js';
import { readWaivers } from './waivers.js';

/** A parsed record with its statuses and claims, for callers that need more than the facts. */
export interface Analysis {
  document: ParsedDocument;
  /** The passages that the author wrote: all except a template's list of status choices. */
  written: Passage[];
  statuses: StatusReading[];
  claims: PassageClaims[];
}

/**
 * A quick test that lets most records skip claim parsing. True if one of the `verbs` may appear in the text, or in the
 * English name of a label or section.
 */
function mayHoldClaims({ source, named, sections, languages }: ParsedDocument, verbs: Verbs): boolean {
  return (
    languages.mayContainAnyVerb() ||
    verbs.mayBeIn(source.text) ||
    sections.some(({ name }) => verbs.mayBeIn(name)) ||
    named.some(({ label }) => label !== undefined && (verbs.mayBeIn(label) || label.startsWith(verbs.relation)))
  );
}

/** Parses a record, and reads its statuses and its supersession claims. */
export function analyse(text: string, format: Format): Analysis {
  const document = parseDocument(text, format);
  const places = findStatusPlaces(document);
  const statusPassages = new Set<Passage>();
  for (const { passages } of places) for (const passage of passages) statusPassages.add(passage);
  for (const passage of statusPassages) hideEmbeds(passage, format);
  const mayClaim = mayHoldClaims(document, SUPERSEDING);
  const read = memoize((passage: Passage) =>
    readPassageClaims(passage, document, statusPassages.has(passage), SUPERSEDING),
  );
  const claimsOf = (passage: Passage): PassageClaims | undefined => (mayClaim ? read(passage) : undefined);
  const statuses = demoteVagueStatuses(
    withoutNestedStatuses(places.map((place) => readStatusPlace(place, claimsOf, document))),
  );
  // Leave out a template's list of status choices. The author did not write it, and its sample link is not a claim.
  const unfilled = new Set(statuses.map((status) => status.unfilled).filter(Boolean));
  const written = unfilled.size ? document.passages.filter((passage) => !unfilled.has(passage)) : document.passages;
  const isStated = statuses.some((status) => status.current);
  const banner = isStated
    ? readOverrulingBanner(document, statuses, claimsOf)
    : (readBanner({ ...document, passages: written }, claimsOf) ?? readChangeLog(claimsOf, document));
  if (banner) statuses.splice(isStated ? 0 : statuses.length, 0, banner);
  const claims = mayClaim ? written.map(read).filter((found) => found !== undefined) : [];
  return { document, written, statuses, claims };
}

function readAmendments({ document, written }: Analysis, inStatus: ReadonlySet<Passage>): Claim[] {
  if (!mayHoldClaims(document, AMENDING)) return [];
  const claims: Claim[] = [];
  for (const passage of written) {
    if (claims.length > LIMITS.recordVerbs) break;
    for (const claim of readPassageClaims(passage, document, inStatus.has(passage), AMENDING)?.claims ?? [])
      if (!claim.inferred || (claim.newer === 'self' && claim.source === 'prose')) claims.push(claim);
  }
  return claims;
}

const LINK_OR_ISSUE = new RegExp(String.raw`${LINK}|#\d`);

const LONGEST_BARE_STATUS = 6;

const wordCount = (text: string): number => wordsOf(text.replace(/\p{Lo}{3}/gu, '$& ')).length;

function retirementFacts({ document, statuses, claims, written }: Analysis): RecordFacts {
  const retired = statuses.flatMap(({ current }) => (current?.kind === 'superseded' ? current.passage : []));
  const isNamed =
    retired.some(({ whole }) => LINK_OR_ISSUE.test(whole.visible)) ||
    claims.some(({ retirements }) => [...retirements.values()].some((extent) => extent.namesSuccessor));
  if (!retired.length) return { namesSuccessor: isNamed || undefined };
  // The passage below the status, and a quoted notice that starts with a verb such as "Superseded", may explain it too.
  const below = retired.flatMap(({ section, next }) => (section.name === 'status' && next) || []);
  const notices = written.filter(({ quoted, whole }) => quoted && plainText(whole).search(ANY_VERB) === 0);
  const explains = ({ value }: Passage): boolean => wordCount(plainText(value)) > LONGEST_BARE_STATUS;
  const isKeptInPart = ({ section, whole }: Passage): boolean =>
    section.zone === 'head' &&
    (WORDS.code.partStands.test(plainText(whole)) || document.languages.says('stands', whole.visible));
  return {
    namesSuccessor: isNamed || undefined,
    explainsRetirement: [...retired, ...below, ...notices].some(explains) || undefined,
    partStands: written.some(isKeptInPart) || undefined,
  };
}

const WEB_ADDRESS = /https?:\/\//;

function outlineFacts(document: Document): RecordFacts {
  const { sections, source } = document;
  const outline = sections.filter((section) => !section.parent || isClassicSection(section.name));
  const empty = outline.filter(
    (section) =>
      !section.hasContent &&
      isClassicSection(section.name) &&
      !(section.name === 'status' && sections.some(({ parent }) => parent === section)),
  );
  const decision = sections.find((section) => section.name === 'decision');
  const facts: RecordFacts = {
    sections: unique(outline.slice(0, 40).map((section) => section.name)).join('|'),
    emptySections: empty.flatMap(({ heading }) => (heading ? excerptAt(heading, document) : [])),
  };
  if (!sections.some(({ name }) => name) && WEB_ADDRESS.test(source.text)) facts.isSignpost = true;
  if (decision) {
    const { start, end } = decision.content;
    facts.decision = hashOfLetters(document.format.wordsOnly(source.text.slice(start, end)).toLowerCase());
    facts.decisionHeading = decision.heading && source.rangeOf(trimmed(decision.heading));
    const undecided = undecidedIn(document, decision);
    if (undecided) facts.undecided = excerptAt(undecided, document);
  } else facts.body = hashOfBody(document);
  return facts;
}

function fieldFacts({ document, statuses }: Analysis): RecordFacts {
  const facts = { invalidDates: [] as ExcerptFact[], placeholders: [] as Required<RecordFacts>['placeholders'] };
  for (const passage of document.passages) {
    const { label, value } = passage;
    const placeholder = placeholderIn(passage);
    if (!(placeholder || label) || (!showsWords(value) && isComputed(passage, document.format))) continue;
    // Among options, open questions and references, "TBD" is a real answer and not a leftover placeholder.
    const isOptional = passage.section.zone === 'options' || WORDS.sections.aboutOthers.test(passage.section.name);
    if (placeholder && isOptional && saysUndecided(placeholder)) continue;
    if (placeholder) facts.placeholders.push(excerptAt(value, document, placeholder));
    else if (label === 'date' && isRecordField(passage, document)) {
      const firstLine = value.text.slice(0, 200).trimStart().split('\n')[0] ?? '';
      if (isImpossibleDate(firstLine)) facts.invalidDates.push(excerptAt(value, document, firstLine));
    }
  }
  for (const { unfilled } of statuses)
    if (unfilled) facts.placeholders.push({ ...excerptAt(unfilled.value, document), isStatus: true });
  return facts;
}

/**
 * Detects the language in which edits to this record are written. English section headings and an English status count
 * for more than the language of the prose.
 */
function languageFacts({ document: { languages, sections }, statuses }: Analysis): RecordFacts {
  const isInEnglish = ({ name, heading }: Section): boolean =>
    name !== 'status' && isClassicSection(name) && Boolean(heading?.text.toLowerCase().includes(name));
  const ofForm = languages.ofHeadingsAndLabels() && languages.ofHeadingsAndLabels(sections.filter(isInEnglish).length);
  return { language: (ofForm ?? (statuses.length ? undefined : languages.prose()))?.code };
}

function titleFacts(document: Document): RecordFacts {
  const title = readTitle(document);
  if (!title) return {};
  const { source } = document;
  const { id, text, passage } = title;
  const facts: RecordFacts = { title: text, titleRange: source.rangeOf(trimmed(passage.value)) };
  if (id) {
    const range = source.rangeOf(spanOfWords(passage.value, id.text));
    facts.headingId = { number: Number(id.digits), text: id.text, firm: id.firm, ...range };
  } else if (passage.level > 1 || isUsualSectionName(text)) facts.looseTitle = true;
  return facts;
}

/**
 * Merges partial facts, and drops undefined and empty values. Object spread would give each record its own hidden class
 * in V8, which slows down all code that reads facts.
 */
function mergeFacts(...parts: RecordFacts[]): RecordFacts {
  const kept: Record<string, unknown> = {};
  for (const part of parts as Record<string, { length?: number } | undefined>[])
    for (const key in part) if (part[key] !== undefined && part[key].length !== 0) kept[key] = part[key];
  return kept;
}

function statementsOf(status: StatusReading, document: Document): StatusStatement[] {
  const { current, entries } = status;
  if (!current) return symbolStatement(status, document);
  const first = entries.length > 1 ? entries.find(({ kind }) => kind === current.kind) : current;
  const [earlier] = first && first !== current ? statementOf({ ...status, current: first }, document) : [];
  return statementOf(status, document).map((stated) => (earlier ? { ...stated, earlierText: earlier.text } : stated));
}

export function readRecordText(text: string, format: Format): RecordFacts {
  const analysis = analyse(text, format);
  const { document, statuses, claims } = analysis;
  const { fault } = document.frontMatter;
  const damage = conflictMarker(document) ?? (fault ? { text: fault } : undefined);
  const waivers = readWaivers(document);
  if (damage) return mergeFacts({ unreadable: damage, waivers }, titleFacts(document));

  const taskLinks = claims.flatMap((found) => found.taskLinks);
  const asWritten =
    analysis.written.length < document.passages.length ? { ...document, passages: analysis.written } : document;
  const references = referencesInDocument(asWritten);
  const inStatus = statuses.flatMap(({ passages }) => passages);
  const [code, amendments] = [codeFacts(document), readAmendments(analysis, new Set(inStatus))];
  const longSentence = document.languages.hasCutSentence
    ? ['a sentence is too long to check for supersessions and amendments']
    : [];
  const facts = mergeFacts(
    titleFacts(document),
    { statuses: statuses.flatMap((status) => statementsOf(status, document)) },
    languageFacts(analysis),
    fieldFacts(analysis),
    readCategories(document),
    outlineFacts(document),
    retirementFacts(analysis),
    readPointers(document, statuses, claims),
    { mayStateStatus: (!statuses.some(({ current }) => current) && hasTraceOfStatus(document)) || undefined },
    readOwnIds(document),
    { tags: readTags(document), dependencies: readDependencies(document) },
    readOwnDate(document, statuses, inStatus),
    code,
    readSchedule(document, statuses),
    linkFacts(asWritten, references),
    {
      mentions: mentionsAmong(asWritten, references),
      claims: claims.flatMap((found) => found.claims),
      amendments,
      pastLimits: [...(code.pastLimits ?? []), ...longSentence],
      taskLinks: uniqueBy(taskLinks, (link) => link.relation + link.number),
      waivers,
    },
  );
  if (recordFreezesRecords(facts.title ?? '', text)) facts.freezesRecords = true;
  // A file that does not look like a record may turn out to be the log's index page, whatever its name.
  const mayBeIndex = !facts.headingId?.firm && facts.decision === undefined && facts.links;
  return mayBeIndex ? Object.assign(facts, { index: indexFacts(document) }) : facts;
}

function readFile(bytes: Buffer, format: Format, read: (text: string, format: Format) => FileFacts): FileFacts {
  if (bytes.length > LIMITS.recordBytes) return oversized();
  const decoded = decode(bytes);
  if (!decoded) return unreadable(`it ${NOT_TEXT}`);
  const { text, isUnicode } = decoded;
  const excess = exceededLimit(text, format);
  if (excess) return unreadable(`it has more than the limit of ${excess}`);
  return isUnicode ? read(text, format) : { ...read(text, format), notUnicode: true };
}

/** Reads the facts of one record. It never throws: for a broken file, the facts say why it is unreadable. */
export function readRecord(bytes: Buffer, format: Format): RecordFacts {
  return readFile(bytes, format, readRecordText);
}

export interface UnreadFile {
  path: string;
  role: 'record' | 'index' | NavigationKind;
  content: Buffer;
}

/**
 * Returns a file's facts as a JSON string, which can be sent between threads. Serialising also lets the file's text be
 * freed, which any substring in the facts would keep in memory.
 */
export function factsAsJson({ path, role, content }: UnreadFile): string {
  const read =
    role === 'record'
      ? readRecordText
      : role === 'index'
        ? readIndexPage
        : (text: string) => readNavigation(text, role);
  return JSON.stringify(readFile(content, formatOf(path), read));
}
