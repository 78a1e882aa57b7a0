import { memoize } from '../../base/collections.js';
import type { Span } from '../../base/spans.js';
import { SUPERSEDE_STEM_AS_PHRASE } from '../en/supersede.js';
import type { Lexicon, SmallWords, StatusWord, VerbVoice } from '../lexicon.js';
import type { Token } from '../tokens.js';
import { Dictionary, isAlsoEnglish, normalUnit, spellingsOf, UNIT } from './phrases.js';

// Splits a passage into the phrases that a lexicon knows, and tags each with its role, status or verb.

export type WordRole = keyof SmallWords | 'month';
export type VerbRelation = keyof Lexicon['verbs'];

export interface ForeignVerb {
  relation: VerbRelation;
  voice: VerbVoice;
}

interface Meaning {
  role?: WordRole;
  status?: StatusWord;
  verb?: ForeignVerb;
  /** The second part of a verb that comes in two parts, such as "ab" in German "löst … ab". */
  closer?: string;
  isBorrowed?: true;
}

export interface TaggedWord extends Token {
  roles: readonly WordRole[];
  status?: StatusWord;
  verb?: ForeignVerb;
  /**
   * `own`: a phrase of this language only. `shared`: one that English has too. `borrowed`: an English word from
   * `BORROWED`. Undefined for a reference, a number or punctuation.
   */
  origin?: 'own' | 'shared' | 'borrowed' | 'unknown';
  inner?: TaggedWord[];
}

/** English words that writers mix into other languages. Translated labels of relations use these words too. */
const BORROWED: [string, Meaning][] = [
  [`${SUPERSEDE_STEM_AS_PHRASE}e(s|), replaces`, { verb: { relation: 'supersede', voice: 'active' } }],
  [`${SUPERSEDE_STEM_AS_PHRASE}ed, replaced`, { verb: { relation: 'supersede', voice: 'passive' } }],
  ['amends', { verb: { relation: 'amend', voice: 'active' } }],
  ['amended', { verb: { relation: 'amend', voice: 'passive' } }],
  ['by', { role: 'by' }],
  ['in part, partial(ly|), partly', { role: 'partly' }],
  ['none, tbd', { role: 'none' }],
  ['accepted, approved, implemented, proposed, deprecated, adr(s|)', { role: 'filler' }],
];

const dictionaryOf = memoize(({ verbs, statuses, words, months }: Lexicon) => {
  const dictionary = new Dictionary<Meaning>();
  const add = (phrases: string | undefined, meaning: Meaning): void => {
    for (const [phrase = '', closer] of spellingsOf(phrases).map((spelling) => spelling.split(' … ')))
      dictionary.add(phrase, closer ? { ...meaning, closer } : meaning);
  };
  for (const [relation, voices] of Object.entries(verbs))
    for (const [voice, phrases] of Object.entries(voices)) add(phrases, { verb: { relation, voice } as ForeignVerb });
  for (const [status, phrases] of Object.entries(statuses)) add(phrases, { status: status as StatusWord });
  add(statuses.superseded, { verb: { relation: 'supersede', voice: 'passive' } });
  for (const [role, phrases] of Object.entries(words)) add(phrases, { role: role as WordRole });
  add(months, { role: 'month' });
  for (const [phrases, meaning] of BORROWED) add(phrases, { ...meaning, isBorrowed: true });
  return dictionary;
});

interface Unit extends Span {
  /** The normalised word or character to look up. Empty for a token that is not a word. */
  key: string;
  token: Token;
}

function unitsIn(token: Token): Unit[] {
  const isWord = /^[^A-Z]/.test(token.symbol) && token.symbol !== 'n/a';
  const units = Array.from(isWord ? token.text.matchAll(UNIT.for(token.text)) : [], ({ 0: unit, index }) => {
    // A token that was made from a label has zero length, so keep the offsets within the token.
    const start = Math.min(token.start + index, token.end);
    return { key: normalUnit(unit), token, start, end: Math.min(start + unit.length, token.end) };
  });
  return units.length ? units : [{ key: '', token, start: token.start, end: token.end }];
}

/** The maximum distance between the two parts of a verb such as "löst … ab", in units (words or characters). */
const LONGEST_SPLIT = 40;

function closerAfter(units: readonly Unit[], from: number, closer: string): number {
  const reach = units.slice(from, from + LONGEST_SPLIT);
  const at = reach.findIndex(({ key, token }) => key === closer || /^[.;!?]$/.test(token.symbol));
  return reach[at]?.key === closer ? from + at : -1;
}

function wordOf(units: readonly Unit[], text: string): TaggedWord {
  const [first, last] = [units[0], units.at(-1)] as [Unit, Unit];
  return { symbol: units.map(({ key }) => key).join(' '), text, start: first.start, end: last.end, roles: [] };
}

const textOf = (units: readonly Unit[], { script }: Lexicon): string =>
  units.map(({ key }) => key).join(script ? '' : ' ');

/** Merges the words of a date, such as "4. Mai 2021" or "4 de mayo de 2021", into one DATE token. */
function withDates(words: TaggedWord[]): TaggedWord[] {
  const dated: TaggedWord[] = [];
  const isJoint = (word: TaggedWord | undefined): boolean =>
    word?.symbol === '.' || Boolean(word?.roles.includes('of'));
  for (const word of words) {
    const month = dated.length - (isJoint(dated.at(-1)) ? 2 : 1);
    if (word.symbol !== 'NUMBER' || !dated[month]?.roles.includes('month')) dated.push(word);
    else {
      const day = month - (isJoint(dated[month - 1]) ? 2 : 1);
      const [first = word] = dated.splice(/^\d/.test(dated[day]?.text ?? '') ? day : month);
      dated.push({ ...word, symbol: 'DATE', start: first.start });
    }
  }
  return dated;
}

export function tagWords(tokens: readonly Token[], lexicon: Lexicon): TaggedWord[] {
  const units = tokens.flatMap(unitsIn);
  const keys = units.map(({ key }) => key);
  const closers = new Set<number>();
  const words: TaggedWord[] = [];
  for (let at = 0; at < units.length; ) {
    const { key, token } = units[at] as Unit;
    const isComplete = ({ closer }: Meaning): boolean => !closer || closerAfter(units, at + 1, closer) >= 0;
    const match = dictionaryOf(lexicon)
      .matchesAt(keys, at)
      .find(({ meanings }) => meanings.some(isComplete));
    const taken = units.slice(at, match?.end ?? at + 1);
    const word = wordOf(taken, textOf(taken, lexicon));
    const last = words.at(-1);
    if (!key) words.push({ ...token, roles: [], inner: token.inner && tagWords(token.inner, lexicon) });
    else if (closers.has(at)) words.push({ ...word, roles: ['filler'], origin: 'shared' });
    else if (match) {
      const meanings = match.meanings.filter(isComplete);
      for (const { closer } of meanings) if (closer) closers.add(closerAfter(units, at + 1, closer));
      const isShared = isAlsoEnglish(lexicon, keys.slice(at, match.end));
      words.push({
        ...word,
        roles: meanings.flatMap(({ role }) => role ?? []),
        status: meanings.find(({ status }) => status)?.status,
        verb: meanings.find(({ verb }) => verb)?.verb,
        origin: meanings.some(({ isBorrowed }) => isBorrowed) ? 'borrowed' : isShared ? 'shared' : 'own',
      });
    } else if (last?.origin === 'unknown' && last.end === word.start && last.start < last.end) {
      Object.assign(last, { end: word.end, symbol: last.symbol + key, text: last.text + key });
    } else words.push({ ...word, origin: 'unknown' });
    at += taken.length;
  }
  return lexicon.months ? withDates(words) : words;
}

export const hasRole = (word: TaggedWord | undefined, ...roles: WordRole[]): boolean =>
  word?.roles.some((role) => roles.includes(role)) ?? false;

/** Returns every word, including those inside brackets, quotes and code. */
export function withInner(words: readonly TaggedWord[]): TaggedWord[] {
  return words.flatMap((word) => [word, ...withInner(word.inner ?? [])]);
}

interface TaggedPassage {
  lexicon: Lexicon;
  words: TaggedWord[];
}

/**
 * Tags the tokens with each candidate lexicon. Among the results with a word that passes `isWanted`, returns the one
 * with the least unknown text.
 */
export function bestTagging(
  tokens: readonly Token[],
  candidates: readonly Lexicon[],
  isWanted: (word: TaggedWord, lexicon: Lexicon) => boolean,
): TaggedPassage | undefined {
  const readings = candidates.flatMap((lexicon) => {
    const words = tagWords(tokens, lexicon);
    const all = withInner(words);
    const unknown = all.reduce((sum, { origin, text }) => sum + (origin === 'unknown' ? text.length : 0), 0);
    return all.some((word) => isWanted(word, lexicon)) ? { lexicon, words, unknown } : [];
  });
  return readings.sort((a, b) => a.unknown - b.unknown)[0];
}
