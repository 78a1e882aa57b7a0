import { unique } from '../../base/collections.js';
import type { ClaimParty as NamedParty } from '../claim.js';
import { withBareNames } from '../en/claims/bare-names.js';
import type { PreparedPassage, ReadVerb } from '../en/claims/passage.js';
import { isReference, isSameRecord, splitSentences } from '../en/claims/phrases.js';
import { type ClauseReading, NO_CLAIMS, partyOf } from '../en/claims/reading.js';
import type { Lexicon } from '../lexicon.js';
import type { Token } from '../tokens.js';
import { clausesOf, type ForeignClause, LONGEST_SENTENCE } from './clauses.js';
import type { Languages } from './languages.js';
import type { ClauseParty } from './parties.js';
import { lexiconsFor } from './phrases.js';
import { isCommonEnglish } from './prose.js';
import { qualifiersOf, retirementIn, significantWords } from './qualifiers.js';
import { bestTagging, hasRole, type TaggedWord, type VerbRelation, withInner } from './tagging.js';
import { isHarmless, skipNeutral } from './word-kinds.js';

interface SentenceContext extends PreparedPassage {
  /** The record that a sentence without a subject is about. Undefined if that is this record. */
  about: Token | undefined;
  /** True if other words come before this sentence or these brackets, so the subject may be carried over from them. */
  carriesOn: boolean;
  /** True if another record has been mentioned since the record in `about`. */
  hasRival?: boolean;
  /** True if `about` was taken only from earlier text, such as the start of a previous sentence. */
  isCarried?: boolean;
}

const namesOf = ({ records }: ClauseParty): NamedParty[] => (records.length ? records.map(partyOf) : ['self']);

/**
 * Finds more objects after the first, each followed by its affected part: ADR-5 in "…ADR-4 as to the limits, and ADR-5
 * as to the retries".
 */
function furtherObjects({ tail }: ForeignClause): TaggedWord[] {
  const isJoined = (at: number): boolean => hasRole(tail[skipNeutral(tail, at - 1, -1)], 'and');
  const namesPart = (at: number): boolean =>
    hasRole(tail[at], 'partly', 'scope') ||
    (hasRole(tail[at], 'of') && hasRole(tail[skipNeutral(tail, at + 1, 1)], 'piece'));
  const end = tail.findIndex((word) => hasRole(word, 'but', 'because', 'stands', 'not') && !hasRole(word, 'of'));
  return tail.filter((word, at) => (end < 0 || at < end) && isReference(word) && isJoined(at) && namesPart(at + 1));
}

const ISSUE_OR_LINK = /^(?:ISSUE|LINK)$/;

function readingOf(
  clause: ForeignClause,
  { passage, source, about, carriesOn, hasRival, isCarried }: SentenceContext,
): ClauseReading {
  const { newer, older, subject, isPassive, isOfThing, isClear } = clause;
  const { zone, name } = passage.section;
  const unstated: NamedParty[] = [about ? partyOf(about) : 'self'];
  const isAtTop = source !== 'prose' || zone === 'head';
  // If "ADR-4 is superseded" names no successor, assume that it is this record, but only at the top of the record or in
  // its Decision or Consequences section.
  const isDecided =
    (clause.isBarePassive || (source === 'status' && !newer && isPassive && !significantWords(clause.tail).length)) &&
    (older?.records.length || (about && clause.partial)) &&
    (zone === 'decision' || name === 'consequences' || isAtTop) &&
    (isClear || clause.partial);
  // A list item may name the older record first, and then say only "本 ADR が supersede" ("this ADR supersedes").
  const isBySelf = subject
    ? !subject.records.length && !subject.isPiece
    : clause.isOfOtherObject && (clause.namesPiece || clause.partial);
  const omittedOlder = about && !hasRival && !isPassive && !older && isBySelf ? unstated : [];
  const impliedNewer =
    omittedOlder.length || (isPassive && isDecided) ? (['self'] as const) : isPassive ? [] : unstated;
  const newers = newer ? namesOf(newer) : impliedNewer;
  const further = older && !isPassive ? furtherObjects(clause).map(partyOf) : [];
  const olders = older ? [...namesOf(older), ...further] : isPassive ? unstated : omittedOlder;
  // "ADR-9 で置き換える" ("replace with ADR-9") omits its object, which could be anything.
  if (isCarried && isPassive && !older && clause.verb.voice === 'active') return NO_CLAIMS;
  const isAnyThing = isOfThing && isPassive && !isAtTop && !about && !passage.quoted && !clause.namesPiece;
  if (clause.isUnreal || (clause.isOfOtherObject && !omittedOlder.length) || (isAnyThing && !newer?.records.length))
    return NO_CLAIMS;

  const { glosses, isDoubtful } = qualifiersOf(clause);
  // A note without a subject in the middle of a section is about the text next to it, not about the whole record.
  const isNoteOnPassage = isPassive && !older && !about && !isAtTop;
  const isOwnWord = subject ? !subject.records.length || newer?.records.length === 0 : !about && !carriesOn;
  const isPlain =
    isClear &&
    olders !== omittedOlder &&
    isOwnWord &&
    !isDoubtful &&
    !isNoteOnPassage &&
    passage.label !== 'superseded';
  const isOfItsPiece = omittedOlder.length > 0 && (clause.isOfOtherObject || significantWords(clause.tail).length > 0);
  const inferred = (isPassive && !newer) || (isOfThing && source !== 'status');
  const isNarrowed = (named: NamedParty): boolean =>
    Boolean(older?.records.find((one) => one.reference === named)?.narrowed);
  const statements = newers.flatMap((one) =>
    olders
      .filter((other) => other !== one)
      .map((other) => ({
        newer: one,
        older: other,
        partial: clause.partial || isNoteOnPassage || isOfItsPiece || isNarrowed(other) || further.includes(other),
        plain: isPlain && !inferred && !further.includes(other),
        hedged: omittedOlder.length > 0 && isOfItsPiece,
        glosses,
        inferred,
        eitherWay:
          clause.verb.voice === 'either' && clause.partial && source === 'status' && one === 'self' && !subject,
        unstated: isPassive && !older && source === 'prose',
      })),
  );
  const retirement = !about && isAtTop && (isClear || source === 'status') ? retirementIn(clause) : undefined;
  const namesSuccessor = statements.length > 0 || clause.tail.some(({ symbol }) => ISSUE_OR_LINK.test(symbol));
  return { statements, taskLinks: [], retires: retirement && { ...retirement, namesSuccessor } };
}

function* verbsIn(
  words: readonly TaggedWord[],
  scene: SentenceContext,
  isWanted: (word: TaggedWord) => boolean,
): Generator<ReadVerb> {
  let { about, carriesOn } = scene;
  let hasRival = false;
  for (const sentence of splitSentences(words)) {
    // `collectClaims` looks for a claim's start date after an English word such as "from", so insert that word before
    // each date.
    const dated = sentence.flatMap((word) => (word.symbol === 'DATE' ? [{ ...word, symbol: 'from' }, word] : word));
    const [opening] = significantWords(sentence.slice(0, 12));
    const isCarried = about !== scene.about;
    hasRival ||= isCarried && sentence.some((word) => isReference(word) && !isSameRecord(word, about));
    for (const clause of clausesOf(sentence)) {
      const verbToken = sentence[clause.at] as TaggedWord;
      const isItemsOwn = !about && isReference(opening) && clause.subject?.records.length === 0 && !clause.older;
      if (isWanted(verbToken))
        yield {
          verbToken,
          sentence: dated,
          reading: readingOf(clause, { ...scene, about: isItemsOwn ? opening : about, carriesOn, hasRival, isCarried }),
          isQualified: false,
        };
    }
    let host: TaggedWord | undefined;
    let hasWords = false;
    for (const word of sentence) {
      if (word.symbol === 'ASIDE')
        yield* verbsIn(
          word.inner ?? [],
          { ...scene, about: host ?? about, carriesOn: carriesOn || hasWords },
          isWanted,
        );
      host = isReference(word) ? word : host;
      hasWords ||= !isHarmless(word);
    }
    if (isReference(opening) && !sentence.some(({ verb }) => verb)) [about, hasRival] = [opening, false];
    carriesOn ||= hasWords && (scene.source === 'prose' || sentence.some(({ origin }) => origin === 'unknown'));
  }
}

/** Turns a number alone or a quoted title in a field's value into a reference. This works in any language. */
function withValueAsNames({ tokens, source }: PreparedPassage): Token[] {
  const value = source === 'field' ? tokens.findIndex(({ symbol }) => symbol === ':') + 1 : 0;
  return value ? [...tokens.slice(0, value), ...withBareNames(tokens.slice(value), { source })] : tokens;
}

/**
 * Reads the clauses whose verb, for this relation, is in another language's lexicon. If the passage has no common
 * English words, English verbs are read here too, as in "superseded por ADR-4", and `takesEnglishVerbs` is true.
 */
export function readForeign(
  open: PreparedPassage,
  relation: VerbRelation,
  languages: Languages,
  hasForeignVerb: boolean,
): { verbs: Iterable<ReadVerb>; takesEnglishVerbs: boolean } | undefined {
  const { passage, framing } = open;
  const inUse = languages.all();
  if (!inUse.length && !hasForeignVerb) return undefined;
  const tokens = withValueAsNames(open);
  const mayBorrow = !tokens.some(({ symbol }) => isCommonEnglish(symbol));
  const isOwnVerb = ({ verb, origin }: TaggedWord, lexicon: Lexicon): boolean =>
    verb?.relation === relation && (origin === 'own' || (origin === 'shared' && inUse.includes(lexicon)));
  const isSmallWord = ({ origin, symbol }: TaggedWord): boolean =>
    origin === 'own' || origin === 'shared' || (symbol === 'ASIDE' && passage.label !== undefined);
  const candidates = unique([...inUse, ...(hasForeignVerb ? lexiconsFor(passage.whole.visible) : [])]);
  const glossed =
    (hasForeignVerb ? bestTagging(tokens, candidates, isOwnVerb) : undefined) ??
    (mayBorrow ? bestTagging(tokens, inUse, isSmallWord) : undefined);
  if (!glossed) return undefined;
  const { lexicon, words } = glossed;
  const takesEnglishVerbs = mayBorrow && inUse.includes(lexicon);
  const isWanted = (word: TaggedWord): boolean =>
    isOwnVerb(word, lexicon) || (takesEnglishVerbs && word.verb?.relation === relation);
  // A reference inside the passage itself is one side of the claim, perhaps the successor, so do not use it as the
  // topic.
  const about = framing.topic && !tokens.includes(framing.topic) ? framing.topic : undefined;
  const isKeptInPart = withInner(words).some((word) => hasRole(word, 'stands'));
  languages.hasCutSentence ||=
    words.length > LONGEST_SENTENCE && splitSentences(words).some((one) => one.slice(LONGEST_SENTENCE).some(isWanted));
  const verbs = [...verbsIn(words, { ...open, about, carriesOn: false }, isWanted)];
  return { takesEnglishVerbs, verbs: verbs.map((verb) => ({ ...verb, isQualified: isKeptInPart })) };
}
