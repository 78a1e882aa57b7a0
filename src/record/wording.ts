import { lineAt, type Range, trimmed } from '../base/spans.js';
import type { Section } from '../formats/document.js';
import type { Format } from '../formats/format.js';
import { type Inline, plainText } from '../formats/inline.js';
import { type PlacedBlock, readableBlocks } from '../formats/readable.js';
import { EXTENSIONS } from '../formats/registry.js';
import { type FieldTable, fieldTableOf } from '../formats/tables.js';
import { AMENDING, SUPERSEDING } from '../languages/en/claims/verbs.js';
import { FIELD_WORDS } from '../languages/en/field-words.js';
import { mayHoldForeignVerb } from '../languages/foreign/traces.js';
import { idsIn } from '../languages/references.js';
import { WORDS } from '../languages/registry.js';
import { within } from '../languages/sections.js';
import { readDate } from './dates.js';
import type { ParsedDocument } from './document.js';
import { relationsOf } from './facts.js';
import { fieldKey } from './fields.js';
import { findFields, type WrittenField } from './find-fields.js';
import { placeholderIn } from './placeholders.js';
import { sentencesOf } from './quote.js';
import { analyse, readRecordText } from './read.js';
import { isFilledIn } from './read-fields.js';
import { readTitle } from './title.js';

// A record's words, apart from its markup, and which of them may change once it is accepted.

export interface Sentence {
  words: string[];
  /** That of its paragraph. */
  range: Range;
  /** `upkeep` may come, change and go. A `note` may be added, and then stays. */
  role: 'text' | 'note' | 'upkeep';
  /** The name of the outermost section that it stands in. */
  section: string;
}

export interface Wording {
  sentences: Sentence[];
  /** By `fieldKey`. They may move, and take another form. */
  fields: Map<string, Pick<Sentence, 'words' | 'range'>>;
  status: string | undefined;
}

/** A sentence that says more than this is no mere statement of a relation. */
const LONGEST_RELATION = 40;

const ASIDE = / ?\([^()]{1,200}\)/g;
const ADDRESS = new RegExp(String.raw`\bhttps?://\S+|(?<!\S)\S{0,200}\.(?:${EXTENSIONS})\b(?:#[\w-]*)?`, 'gi');
/** In a script without spaces, a line may break anywhere. A sign carries meaning, as in `<`, `%`, `-5` and `C++`. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}])+|(?<=\p{L})(?:\+\+|#)|(?<![^\s(])[-−](?=\d)|[<>=≤≥≠%\p{Sc}]/gu;

/** Without addresses and the numbers of records, which are where a link leads. */
function wordsIn(text: string): string[] {
  const parts: string[] = [];
  let from = 0;
  for (const { digits } of idsIn(text)) {
    parts.push(text.slice(from, digits.start));
    from = digits.end;
  }
  const bare = [...parts, text.slice(from)]
    .join(' ')
    .replace(ADDRESS, ' ')
    .replace(/^\[[ x]\]/i, '');
  return bare.normalize('NFC').match(WORD) ?? [];
}

function fieldWords({ label, values }: WrittenField): string[] {
  const text = values.map(plainText).join(' ');
  const { dates } = FIELD_WORDS.ownDate.test(label) ? readDate(text) : { dates: [] };
  return dates.length ? dates : wordsIn(text);
}

const isUpkeepLabel = (label: string): boolean =>
  [FIELD_WORDS.ofUpkeep, FIELD_WORDS.ofRelation, WORDS.code.scope, WORDS.labels.successor, WORDS.labels.pointer].some(
    (labels) => labels.test(label),
  );

/** These are compared by name, and not where they stand. */
function ownFields(document: ParsedDocument): WrittenField[] {
  return findFields(document).filter(({ isOwn, form, label, passages }) =>
    form === 'section'
      ? FIELD_WORDS.ownDate.test(label) || FIELD_WORDS.tags.test(label) || label === 'category'
      : isOwn && !passages.some(({ whole }) => FIELD_WORDS.laterNote.test(whole.visible) && !isUpkeepLabel(label)),
  );
}

const isNotes = ({ name }: Section): boolean => WORDS.sections.addendum.test(name) || WORDS.dates.history.test(name);

function isContents({ section, passage }: PlacedBlock): boolean {
  const links = passage?.whole.links ?? [];
  const isAllAnchors =
    links.length > 0 && links.every(({ url }) => url[0] === '#') && !/\p{L}/u.test(passage?.whole.visible ?? '');
  return isAllAnchors || FIELD_WORDS.contents.test(section?.name ?? '');
}

const hasRelationVerb = (text: string): boolean =>
  SUPERSEDING.mayBeIn(text) || AMENDING.mayBeIn(text) || mayHoldForeignVerb(text.toLowerCase());

/** What is known of a block from its surroundings. */
interface Standing {
  role: Sentence['role'];
  /** It says what supersedes or amends what. */
  hasClaim: boolean;
}

function sentencesIn(block: PlacedBlock, { source }: ParsedDocument, { role, hasClaim }: Standing): Sentence[] {
  const { kind, section, passage, start } = block;
  const text = hasClaim
    ? block.text.replace(ASIDE, (aside) => (hasRelationVerb(aside) && /\d/.test(aside) ? '' : aside))
    : block.text;
  const isAmongLinks = section?.zone === 'head' && (Boolean(passage?.whole.links.length) || idsIn(text).length > 0);
  const isNoteHeading = kind === 'heading' && role === 'note';
  const isFree = isAmongLinks || isNoteHeading || isContents(block) || Boolean(passage && placeholderIn(passage));
  const place = {
    range: source.rangeOf(passage ? trimmed(passage.whole) : lineAt(source.text, start)),
    section: within(section, () => true)?.name ?? '',
  };
  const parts =
    kind === 'code' ? text.split('\n') : kind === 'heading' ? [text.replace(/^[\d.\s]+/, '')] : sentencesOf(text);
  return parts.map((sentence): Sentence => {
    const words = wordsIn(sentence);
    const isRelation = hasClaim && words.length <= LONGEST_RELATION && hasRelationVerb(sentence);
    return { words, role: isFree || isRelation ? 'upkeep' : role, ...place };
  });
}

function fieldsIn(document: ParsedDocument, own: readonly WrittenField[]): Wording['fields'] {
  const fields: Wording['fields'] = new Map();
  const rangeOf = (inline: Inline): Range => document.source.rangeOf(trimmed(inline));
  const title = readTitle(document);
  if (title) fields.set('title', { words: wordsIn(title.text), range: rangeOf(title.passage.value) });
  for (const field of own) {
    const {
      label,
      form,
      values: [value],
    } = field;
    const isContent = form === 'front matter' ? FIELD_WORDS.ofContent.test(label) : !isUpkeepLabel(label);
    if (!value || !isContent || label === 'title' || !isFilledIn(field, document)) continue;
    const { words = [], range = rangeOf(value) } = fields.get(fieldKey(label)) ?? {};
    fields.set(fieldKey(label), { words: [...words, ...fieldWords(field)], range });
  }
  return fields;
}

/** A later note goes on to the end of its section. Above the first section, a quotation or a box is one too. */
function noteBlocks(blocks: readonly PlacedBlock[]): Set<PlacedBlock> {
  let opened: PlacedBlock | undefined;
  const isInNote = (block: PlacedBlock): boolean => {
    const { passage, section, text } = block;
    if (opened?.section !== section) opened = undefined;
    const opens = passage !== undefined && FIELD_WORDS.laterNote.test(text);
    // "Updated: May" among the fields opens nothing.
    if (opens && !FIELD_WORDS.ofUpkeep.test(section ? '' : (passage.label ?? ''))) opened = block;
    return opens || opened !== undefined || Boolean(!section && (passage?.quoted || passage?.isBoxed));
  };
  return new Set(blocks.filter((block) => isInNote(block) || within(block.section, isNotes)));
}

export function readWording(text: string, format: Format): Wording {
  const { document, statuses } = analyse(text, format);
  const { source } = document;
  const own = ownFields(document);
  const ofFields = new Set([...own, ...statuses].flatMap(({ passages }) => passages));
  const fieldSections = new Set(
    own.flatMap(({ form, passages }) => (form === 'section' && passages[0]?.section) || []),
  );
  const fieldTables = new Set([...ofFields].flatMap((passage) => fieldTableOf(passage) ?? []));
  const isField = ({ passage, section }: PlacedBlock): boolean =>
    Boolean(passage && (ofFields.has(passage) || fieldTables.has(fieldTableOf(passage) as FieldTable))) ||
    within(section, (one) => one.name === 'status' || fieldSections.has(one)) !== undefined;
  const claimLines = relationsOf(readRecordText(text, format)).map(({ line }) => line);
  const hasClaim = ({ passage }: PlacedBlock): boolean => {
    const { line = 0, endLine = 0 } = passage ? source.rangeOf(trimmed(passage.whole)) : {};
    return claimLines.some((at) => at >= line && at <= endLine);
  };
  const blocks = readableBlocks(document);
  const notes = noteBlocks(blocks);
  const sentences = blocks.flatMap((block) => {
    const role = isField(block) ? 'upkeep' : notes.has(block) || block.section?.zone === 'head' ? 'note' : 'text';
    return sentencesIn(block, document, { role, hasClaim: hasClaim(block) });
  });
  return {
    sentences: sentences.filter(({ words }) => words.length),
    fields: fieldsIn(document, own),
    status: statuses.find(({ current }) => current)?.current?.kind,
  };
}
