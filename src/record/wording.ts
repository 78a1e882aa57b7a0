import { lineAt, type Range, trimmed } from '../base/spans.js';
import type { Section } from '../formats/document.js';
import type { Format } from '../formats/format.js';
import { type Inline, plainText } from '../formats/inline.js';
import { type PlacedBlock, readableBlocks } from '../formats/readable.js';
import { EXTENSIONS } from '../formats/registry.js';
import { type FieldTable, fieldTableOf } from '../formats/tables.js';
import { AMENDING, SUPERSEDING } from '../languages/en/claims/verbs.js';
import { FIELD_WORDS } from '../languages/en/field-words.js';
import { mayContainForeignVerb } from '../languages/foreign/quick-tests.js';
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

// Reads a record's words without markup, and decides which of them may still change after the record is accepted.

export interface WordingSentence {
  words: string[];
  /** The range of the paragraph that contains the sentence. */
  range: Range;
  /**
   * What may happen to the sentence once the record is accepted. `text` must not change. A `note` may be added, but not
   * changed later. `upkeep`, such as a status or a link, may be added, changed or removed.
   */
  role: 'text' | 'note' | 'upkeep';
  /** The name of the outermost section that contains the sentence. */
  section: string;
}

export interface Wording {
  sentences: WordingSentence[];
  /** The record's fields, keyed by `fieldKey`. They are compared by name, so a field may move or change its form. */
  fields: Map<string, Pick<WordingSentence, 'words' | 'range'>>;
  status: string | undefined;
}

/** A sentence with more words than this says more than just which record supersedes or amends which. */
const LONGEST_RELATION = 40;

const ASIDE = / ?\([^()]{1,200}\)/g;
const ADDRESS = new RegExp(String.raw`\bhttps?://\S+|(?<!\S)\S{0,200}\.(?:${EXTENSIONS})\b(?:#[\w-]*)?`, 'gi');
/**
 * Matches one word. Each Chinese or Japanese character is a word, because a line may break anywhere in such text. Signs
 * that change the meaning are matched too, as in `<`, `%`, `-5` and `C++`.
 */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}])+|(?<=\p{L})(?:\+\+|#)|(?<![^\s(])[-−](?=\d)|[<>=≤≥≠%\p{Sc}]/gu;

/** Splits text into words. Addresses and record numbers are left out, because they change when a link is updated. */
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

/** Returns the record's metadata fields, which are compared by name and not by position. */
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
  SUPERSEDING.mayBeIn(text) || AMENDING.mayBeIn(text) || mayContainForeignVerb(text.toLowerCase());

/** What is known about a block from its position in the record. */
interface BlockContext {
  role: WordingSentence['role'];
  /** True if the block contains a claim that one record supersedes or amends another. */
  hasClaim: boolean;
}

function sentencesIn(
  block: PlacedBlock,
  { source }: ParsedDocument,
  { role, hasClaim }: BlockContext,
): WordingSentence[] {
  const { kind, section, passage, start } = block;
  const text = hasClaim
    ? block.text.replace(ASIDE, (aside) => (hasRelationVerb(aside) && /\d/.test(aside) ? '' : aside))
    : block.text;
  const isAmongLinks = section?.zone === 'head' && (Boolean(passage?.whole.links.length) || idsIn(text).length > 0);
  const isNoteHeading = kind === 'heading' && role === 'note';
  const mayChange = isAmongLinks || isNoteHeading || isContents(block) || Boolean(passage && placeholderIn(passage));
  const place = {
    range: source.rangeOf(passage ? trimmed(passage.whole) : lineAt(source.text, start)),
    section: within(section, () => true)?.name ?? '',
  };
  const parts =
    kind === 'code' ? text.split('\n') : kind === 'heading' ? [text.replace(/^[\d.\s]+/, '')] : sentencesOf(text);
  return parts.map((sentence): WordingSentence => {
    const words = wordsIn(sentence);
    const isRelation = hasClaim && words.length <= LONGEST_RELATION && hasRelationVerb(sentence);
    return { words, role: mayChange || isRelation ? 'upkeep' : role, ...place };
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

/**
 * Returns the blocks that belong to later notes. A note such as "Update: …" runs to the end of its section. A block
 * quote or callout box above the first section counts as a note too.
 */
function noteBlocks(blocks: readonly PlacedBlock[]): Set<PlacedBlock> {
  let opened: PlacedBlock | undefined;
  const isInNote = (block: PlacedBlock): boolean => {
    const { passage, section, text } = block;
    if (opened?.section !== section) opened = undefined;
    const opens = passage !== undefined && FIELD_WORDS.laterNote.test(text);
    // A field such as "Updated: May" above the first section does not make the blocks after it part of a note.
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
