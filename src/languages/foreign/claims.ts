import { unique } from '../../base/collections.js';
import type { Party as Named } from '../claim.js';
import { withBareNames } from '../en/claims/bare-names.js';
import type { OpenPassage, ReadVerb } from '../en/claims/passage.js';
import { isReference, isSameRecord, splitSentences } from '../en/claims/phrases.js';
import { NOTHING, partyOf, type Reading } from '../en/claims/reading.js';
import type { Lexicon } from '../lexicon.js';
import type { Token } from '../tokens.js';
import { type Clause, clausesOf, LONGEST_SENTENCE } from './clauses.js';
import { bestGloss, has, type Relation, type Word, withInner } from './gloss.js';
import type { Languages } from './languages.js';
import type { Party } from './parties.js';
import { lexiconsFor } from './phrases.js';
import { isCommonEnglish } from './prose.js';
import { qualifiersOf, retirementIn, spoken } from './qualifiers.js';
import { isHarmless, pastNeutral } from './word-kinds.js';

interface Scene extends OpenPassage {
  /** The record that a sentence with no subject is about, unless that is this one. */
  about: Token | undefined;
  /** It has a sentence in front of it, whose subject it may share, or stands in brackets. */
  carriesOn: boolean;
  /** Another record has been named since the one that it is `about`. */
  hasRival?: boolean;
  /** That record only opened an earlier sentence. */
  isCarried?: boolean;
}

const namesOf = ({ records }: Party): Named[] => (records.length ? records.map(partyOf) : ['self']);

/** "…ADR-4 as to the limits, and ADR-5 as to the retries": each is followed by its part. */
function furtherObjects({ tail }: Clause): Word[] {
  const isJoined = (at: number): boolean => has(tail[pastNeutral(tail, at - 1, -1)], 'and');
  const namesPart = (at: number): boolean =>
    has(tail[at], 'partly', 'scope') || (has(tail[at], 'of') && has(tail[pastNeutral(tail, at + 1, 1)], 'piece'));
  const end = tail.findIndex((word) => has(word, 'but', 'because', 'stands', 'not') && !has(word, 'of'));
  return tail.filter((word, at) => (end < 0 || at < end) && isReference(word) && isJoined(at) && namesPart(at + 1));
}

function readingOf(clause: Clause, { passage, source, about, carriesOn, hasRival, isCarried }: Scene): Reading {
  const { newer, older, subject, isPassive, isOfThing, isClear } = clause;
  const { zone, name } = passage.section;
  const unstated: Named[] = [about ? partyOf(about) : 'self'];
  const isAtTop = source !== 'prose' || zone === 'head';
  // "ADR-4 is superseded", with no word on by what, is this record's doing only where it says what it decides.
  const isDecided =
    (clause.isBarePassive || (source === 'status' && !newer && isPassive && !spoken(clause.tail).length)) &&
    (older?.records.length || (about && clause.partial)) &&
    (zone === 'decision' || name === 'consequences' || isAtTop) &&
    (isClear || clause.partial);
  // A list item may name its record first, and then say only "本 ADR が supersede".
  const isOwnDoing = subject
    ? !subject.records.length && !subject.isPiece
    : clause.isOfOtherObject && (clause.namesPiece || clause.partial);
  const leftOut = about && !hasRival && !isPassive && !older && isOwnDoing ? unstated : [];
  const byItself = leftOut.length || (isPassive && isDecided) ? (['self'] as const) : isPassive ? [] : unstated;
  const newers = newer ? namesOf(newer) : byItself;
  const further = older && !isPassive ? furtherObjects(clause).map(partyOf) : [];
  const olders = older ? [...namesOf(older), ...further] : isPassive ? unstated : leftOut;
  // "ADR-9 で置き換える" leaves out its object, which may be anything.
  if (isCarried && isPassive && !older && clause.verb.voice === 'active') return NOTHING;
  const isAnyThing = isOfThing && isPassive && !isAtTop && !about && !passage.quoted && !clause.namesPiece;
  if (clause.isUnreal || (clause.isOfOtherObject && !leftOut.length) || (isAnyThing && !newer?.records.length))
    return NOTHING;

  const { glosses, isDoubtful } = qualifiersOf(clause);
  // A note with no subject, in the middle of a section, speaks of the passage beside it.
  const isNoteOnPassage = isPassive && !older && !about && !isAtTop;
  const isOwnWord = subject ? !subject.records.length || newer?.records.length === 0 : !about && !carriesOn;
  const isPlain =
    isClear && olders !== leftOut && isOwnWord && !isDoubtful && !isNoteOnPassage && passage.label !== 'superseded';
  const isOfItsPiece = leftOut.length > 0 && (clause.isOfOtherObject || spoken(clause.tail).length > 0);
  const inferred = (isPassive && !newer) || (isOfThing && source !== 'status');
  const isNarrowed = (named: Named): boolean =>
    Boolean(older?.records.find((one) => one.reference === named)?.narrowed);
  const statements = newers.flatMap((one) =>
    olders
      .filter((other) => other !== one)
      .map((other) => ({
        newer: one,
        older: other,
        partial: clause.partial || isNoteOnPassage || isOfItsPiece || isNarrowed(other) || further.includes(other),
        plain: isPlain && !inferred && !further.includes(other),
        hedged: leftOut.length > 0 && isOfItsPiece,
        glosses,
        inferred,
        eitherWay:
          clause.verb.voice === 'either' && clause.partial && source === 'status' && one === 'self' && !subject,
        unstated: isPassive && !older && source === 'prose',
      })),
  );
  const retirement = !about && isAtTop && (isClear || source === 'status') ? retirementIn(clause) : undefined;
  const namesSuccessor = statements.length > 0 || clause.tail.some(({ symbol }) => /^(?:ISSUE|LINK)$/.test(symbol));
  return { statements, taskLinks: [], retires: retirement && { ...retirement, namesSuccessor } };
}

function* verbsIn(words: readonly Word[], scene: Scene, isWanted: (word: Word) => boolean): Generator<ReadVerb> {
  let { about, carriesOn } = scene;
  let hasRival = false;
  for (const sentence of splitSentences(words)) {
    // The date from which a claim holds is looked for behind the English word.
    const dated = sentence.flatMap((word) => (word.symbol === 'DATE' ? [{ ...word, symbol: 'from' }, word] : word));
    const [opening] = spoken(sentence.slice(0, 12));
    const isCarried = about !== scene.about;
    hasRival ||= isCarried && sentence.some((word) => isReference(word) && !isSameRecord(word, about));
    for (const clause of clausesOf(sentence)) {
      const verbToken = sentence[clause.at] as Word;
      const isItemsOwn = !about && isReference(opening) && clause.subject?.records.length === 0 && !clause.older;
      if (isWanted(verbToken))
        yield {
          verbToken,
          sentence: dated,
          reading: readingOf(clause, { ...scene, about: isItemsOwn ? opening : about, carriesOn, hasRival, isCarried }),
          isQualified: false,
        };
    }
    let host: Word | undefined;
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

/** A field may name a record by its bare number or in quotes, in any language. */
function withValueAsNames({ tokens, source }: OpenPassage): Token[] {
  const value = source === 'field' ? tokens.findIndex(({ symbol }) => symbol === ':') + 1 : 0;
  return value ? [...tokens.slice(0, value), ...withBareNames(tokens.slice(value), { source })] : tokens;
}

/**
 * The verbs of this relation that a lexicon knows. In a passage that has no other English, it `takesEnglishVerbs` too,
 * as in "superseded por ADR-4".
 */
export function readForeign(
  open: OpenPassage,
  relation: Relation,
  languages: Languages,
  hasForeignVerb: boolean,
): { verbs: Iterable<ReadVerb>; takesEnglishVerbs: boolean } | undefined {
  const { passage, framing } = open;
  const inUse = languages.all();
  if (!inUse.length && !hasForeignVerb) return undefined;
  const tokens = withValueAsNames(open);
  const mayBorrow = !tokens.some(({ symbol }) => isCommonEnglish(symbol));
  const isOwnVerb = ({ verb, origin }: Word, lexicon: Lexicon): boolean =>
    verb?.relation === relation && (origin === 'own' || (origin === 'shared' && inUse.includes(lexicon)));
  const isSmallWord = ({ origin, symbol }: Word): boolean =>
    origin === 'own' || origin === 'shared' || (symbol === 'ASIDE' && passage.label !== undefined);
  const candidates = unique([...inUse, ...(hasForeignVerb ? lexiconsFor(passage.whole.visible) : [])]);
  const glossed =
    (hasForeignVerb ? bestGloss(tokens, candidates, isOwnVerb) : undefined) ??
    (mayBorrow ? bestGloss(tokens, inUse, isSmallWord) : undefined);
  if (!glossed) return undefined;
  const { lexicon, words } = glossed;
  const takesEnglishVerbs = mayBorrow && inUse.includes(lexicon);
  const isWanted = (word: Word): boolean =>
    isOwnVerb(word, lexicon) || (takesEnglishVerbs && word.verb?.relation === relation);
  // A record that opens the passage itself is a party, and may be the successor.
  const about = framing.topic && !tokens.includes(framing.topic) ? framing.topic : undefined;
  const isKeptInPart = withInner(words).some((word) => has(word, 'stands'));
  languages.hasCutSentence ||=
    words.length > LONGEST_SENTENCE && splitSentences(words).some((one) => one.slice(LONGEST_SENTENCE).some(isWanted));
  const verbs = [...verbsIn(words, { ...open, about, carriesOn: false }, isWanted)];
  return { takesEnglishVerbs, verbs: verbs.map((verb) => ({ ...verb, isQualified: isKeptInPart })) };
}
