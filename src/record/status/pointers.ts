import { shorten } from '../../base/prose.js';
import type { Span } from '../../base/spans.js';
import type { Passage } from '../../formats/document.js';
import { plainText, sliceInline } from '../../formats/inline.js';
import type { Claim, RecordReference } from '../../languages/claim.js';
import type { PassageClaims } from '../../languages/en/claims/passage.js';
import { splitSentences } from '../../languages/en/claims/phrases.js';
import {
  isByIssueOrLink,
  listedAlone,
  MAY_NAME_PREDECESSOR,
  type Pointer,
  pointersIn,
  predecessorsIn,
  titleIn,
  withBareNumber,
} from '../../languages/en/pointers.js';
import { statusInEnglish } from '../../languages/foreign/statuses.js';
import { WORDS } from '../../languages/registry.js';
import { type Token, withAsides } from '../../languages/tokens.js';
import type { ParsedDocument } from '../document.js';
import type { RecordFacts } from '../facts.js';
import type { StatusReading } from './read.js';
import type { PlacedEntry } from './steps.js';

// Finds pointers: a successor or predecessor that a record names without a verb such as "supersedes", or by title only.
// They are kept apart from the claims, because it takes the whole log to decide whether they identify one record.

const MOST_PASSAGES = 60;
const LONGEST_PASSAGE = 1000;
/** A paragraph below the fields that is longer than this is ordinary text, and not a note about the status. */
const LONGEST_NOTE = 400;

interface PointerMatch extends Span, Pick<Claim, 'points' | 'hedged'> {
  passage: Passage;
  reference: RecordReference;
  partial?: boolean;
  isOlder?: boolean;
}

/** The pointers found in one passage. `pointsOn` is also true if the passage refers to an issue or has any link. */
interface FoundPointers {
  pointed: PointerMatch[];
  pointsOn: boolean;
}

function tokensOf({ value }: Passage, { languages }: ParsedDocument, from = value.start): Token[] {
  const at = Math.max(0, from - value.start);
  return statusInEnglish(sliceInline(value, at, at + LONGEST_PASSAGE), languages, false);
}

function toClaim(pointed: PointerMatch, { source }: ParsedDocument): Claim {
  const { passage, reference, points, hedged, partial = false, isOlder } = pointed;
  const parties: Pick<Claim, 'newer' | 'older'> = isOlder
    ? { newer: 'self', older: reference }
    : { newer: reference, older: 'self' };
  const excerpt = shorten(plainText(passage.whole), 100);
  const place = { source: 'status', excerpt, ...source.rangeOf(pointed) } as const;
  return { ...parties, ...place, partial, plain: false, inferred: true, points, hedged };
}

const pointedBy = ({ token }: Pick<Pointer, 'token'>, passage: Passage, points: Claim['points']): PointerMatch => ({
  start: token.start,
  end: token.end,
  reference: token.reference ?? {},
  passage,
  points,
});

function inField(passage: Passage, document: ParsedDocument, isOlder: boolean): FoundPointers {
  const tokens = withBareNumber(tokensOf(passage, document));
  const title = titleIn(tokens, passage.value);
  const pointed = isOlder ? [] : pointersIn(tokens).map((one) => pointedBy(one, passage, 'by name'));
  const titled = title ? [{ ...title, passage, isOlder, points: 'by name' as const }] : [];
  return { pointed: [...pointed, ...titled], pointsOn: pointed.length > 0 };
}

/**
 * Returns the notes at the top of a record and in its Status section. A note maps to true if it continues the status.
 */
function notesOn(status: Passage, reading: StatusReading, { passages }: ParsedDocument): Map<Passage, boolean> {
  const { pointer } = WORDS.labels;
  const isNote = ({ label, kind }: Passage): boolean =>
    label === undefined ? kind === 'paragraph' : pointer.test(label);
  const below = reading.section ? reading.passages.slice(reading.passages.indexOf(status) + 1).filter(isNote) : [];
  const atTop = passages
    .slice(0, MOST_PASSAGES)
    .filter((one) => one !== status && (!one.section.name || pointer.test(one.section.name)) && isNote(one));
  const next = reading.section ? undefined : atTop.find(({ whole }) => whole.start > status.whole.start);
  const isClose = (one: Passage): boolean =>
    one.quoted || one.section.name !== '' || (one === next && one.whole.text.length < LONGEST_NOTE);
  return new Map([
    ...atTop.map((one) => [one, isClose(one)] as const),
    ...below.slice(0, MOST_PASSAGES).map((one) => [one, true] as const),
  ]);
}

function inNote(passage: Passage, isClose: boolean, current: PlacedEntry, document: ParsedDocument): FoundPointers {
  const isStatus = passage === current.passage;
  const isSuperseded = current.kind === 'superseded';
  const tokens = withBareNumber(tokensOf(passage, document, isStatus ? current.start : undefined));
  const pointers = pointersIn(tokens);
  const isHypothetical = pointers.length > 0 && document.languages.says('unreal', passage.value.visible);
  const pointed = (isHypothetical ? [] : pointers).flatMap((one): PointerMatch | [] => {
    if (one.isAgent) return pointedBy(one, passage, 'by name');
    // A deprecated record may have no successor, so its reference counts only with a word such as "see" or "use".
    const isDirected = isClose && (isSuperseded || one.isDirection) && !isByIssueOrLink(tokens);
    return isDirected || isSuperseded || isStatus ? pointedBy(one, passage, isDirected ? 'in status' : 'nearby') : [];
  });
  const mayBeTitle = isStatus || (isClose && isSuperseded && passage.whole.text.length < LONGEST_NOTE);
  const title = mayBeTitle && titleIn(isStatus ? tokens.filter(({ end }) => end > current.end) : tokens, passage.value);
  if (title && (isSuperseded || title.isLedTo))
    pointed.push({ ...title, partial: false, passage, points: 'in status' });
  const hasLink = withAsides(tokens).some(({ symbol }) => symbol === 'ISSUE' || symbol === 'LINK');
  return { pointed, pointsOn: isClose && (pointers.length > 0 || hasLink) };
}

function aboutRetirement(reading: StatusReading, document: ParsedDocument): FoundPointers[] {
  const { current } = reading;
  if (current?.kind !== 'superseded' && current?.kind !== 'deprecated') return [];
  const notes = [[current.passage, true] as const, ...notesOn(current.passage, reading, document)];
  return notes.map(([passage, isClose]) => inNote(passage, isClose, current, document));
}

/**
 * Finds the successor when a status says that a part is superseded, and names the record only later in the sentence.
 */
function aboutPart(
  { passages }: StatusReading,
  retirements: readonly number[],
  document: ParsedDocument,
): FoundPointers[] {
  return passages.slice(0, MOST_PASSAGES).flatMap((passage) => {
    const { start, text } = passage.whole;
    const verb = retirements.find((offset) => start <= offset && offset < start + text.length);
    const pointers = verb === undefined ? [] : pointersIn(splitSentences(tokensOf(passage, document, verb))[0] ?? []);
    return {
      pointed: pointers.map((one) => ({ ...pointedBy(one, passage, 'nearby'), partial: true })),
      pointsOn: false,
    };
  });
}

/**
 * Finds older records in a field such as "Deprecates: ADR-4", or in a sentence that calls this record their successor.
 */
function predecessors(document: ParsedDocument): FoundPointers {
  const mayBeInProse = MAY_NAME_PREDECESSOR.test(document.source.text);
  const pointed = (mayBeInProse ? document.passages : document.named).flatMap((passage) => {
    const { label = '', section, quoted, value } = passage;
    const isField = section.zone === 'head' && WORDS.labels.succeeds.test(label);
    const isSaid = mayBeInProse && !quoted && section.zone !== 'options' && MAY_NAME_PREDECESSOR.test(value.visible);
    const older = isField || isSaid ? (isField ? listedAlone : predecessorsIn)(tokensOf(passage, document)) : [];
    return older.map((token) => ({ ...pointedBy({ token }, passage, 'by name'), isOlder: true }));
  });
  return { pointed, pointsOn: false };
}

export function readPointers(
  document: ParsedDocument,
  statuses: readonly StatusReading[],
  read: readonly PassageClaims[],
): RecordFacts {
  const claims = read.flatMap((one) => one.claims);
  const hasSuccessor = claims.some(({ older, partial, inferred }) => older === 'self' && !partial && !inferred);
  const found = hasSuccessor ? [] : statuses.flatMap((reading) => aboutRetirement(reading, document));
  const isRetired = found.length > 0;
  const parts = read.flatMap(({ retirements }) =>
    [...retirements].flatMap(([offset, { partial, namesSuccessor }]) => (partial && !namesSuccessor ? offset : [])),
  );
  if (!isRetired && parts.length) found.push(...statuses.flatMap((reading) => aboutPart(reading, parts, document)));
  for (const passage of document.named) {
    const { label, section } = passage;
    if (label === undefined || section.zone !== 'head') continue;
    const isOlder = WORDS.labels.predecessor.test(label);
    if (isOlder || (isRetired && WORDS.labels.successor.test(label))) found.push(inField(passage, document, isOlder));
  }
  found.push(predecessors(document));
  return {
    pointers: found.flatMap(({ pointed }) => pointed.map((one) => toClaim(one, document))),
    pointsOn: found.some(({ pointsOn }) => pointsOn) || undefined,
  };
}
