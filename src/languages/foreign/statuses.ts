import { unique } from '../../base/collections.js';
import type { Inline } from '../../formats/inline.js';
import { splitSentences } from '../en/claims/phrases.js';
import { statusPhraseOf, unwrapStatus } from '../en/status-words.js';
import type { Lexicon } from '../lexicon.js';
import { type Token, tokenize } from '../tokens.js';
import { clausesOf, type ForeignClause } from './clauses.js';
import type { Languages } from './languages.js';
import { partiesIn } from './parties.js';
import { isAscii, lexiconsFor } from './phrases.js';
import { retirementIn } from './qualifiers.js';
import { mayContainForeignStatus, mayContainForeignVerb } from './quick-tests.js';
import { bestTagging, hasRole, type TaggedWord } from './tagging.js';
import { isHarmless, isNeutral, skipNeutral } from './word-kinds.js';

// Translates a status into English word by word, so that the English grammar can parse a status history in any
// language.

/** A status word is stronger evidence of a record's language than a heading, so it counts as this many headings. */
const STATUS_WEIGHT = 4;

const TAKES_AGENT = /^(?:deprecated|reverted|absorbed)$/;

const touches = (word: TaggedWord | undefined, next: TaggedWord | undefined): boolean =>
  word?.origin !== undefined && next?.origin !== undefined && word.end === next.start;

/**
 * True if the next word changes the meaning of a status word. In Chinese, Japanese and Korean a status is a noun, and
 * what follows can turn it into a plan or a denial.
 */
function isChangedByNext(word: TaggedWord, next: TaggedWord | undefined): boolean {
  if (!next?.origin || isAscii(next.text) || !/^\p{Lo}/u.test(word.text)) return false;
  const opensRemark = hasRole(next, 'filler', 'and', 'but', 'because', 'see', 'by', 'partly', 'self') || next.verb;
  return next.status ? next.status === 'on hold' : !opensRemark;
}

/** Roles whose name is also the English translation of their words. */
const ROLE_IS_ENGLISH_WORD = /^(?:by|and|but|because|see|none)$/;

function symbolOf(word: TaggedWord, last: TaggedWord | undefined, next: TaggedWord | undefined): string | undefined {
  if (word.origin === 'borrowed' || word.origin === 'unknown' || !word.origin) return word.symbol;
  if (word.status && !isChangedByNext(word, next)) return word.status;
  if (word.verb?.relation === 'amend' && word.verb.voice === 'passive') return 'amended';
  if (hasRole(word, 'of') && next?.symbol === 'DATE') return 'on';
  if (hasRole(word, 'byAfter') && last?.symbol === 'DATE') return undefined;
  if (isNeutral(word) || hasRole(word, 'self', 'topic')) return undefined;
  return hasRole(word, 'partly')
    ? 'partially'
    : (word.roles.find((role) => ROLE_IS_ENGLISH_WORD.test(role)) ?? word.symbol);
}

/**
 * Translates a verb into one English token. The token also covers the words before the verb, from index `from`, if they
 * name the successor or the affected part.
 */
function verbToken(sentence: readonly TaggedWord[], clause: ForeignClause): { from: number; token: Token } {
  const { at, verb, newer, isPassive, isUnreal } = clause;
  const word = sentence[at] as TaggedWord;
  const retires = word.status && word.status !== 'superseded' && !newer ? undefined : retirementIn(clause);
  if (!retires || clause.older !== clause.subject) {
    // A condition after the successor makes the claim uncertain, but does not change the status.
    const isAsserted = (!isUnreal || (at === 0 && Boolean(newer?.hasPreposition))) && !clause.isOfOtherObject;
    const passive = verb.relation === 'amend' ? 'amended' : word.status;
    return {
      from: at,
      token: { ...word, symbol: (isPassive && isAsserted && passive) || `${verb.relation}s` },
    };
  }
  const isSaid = (one: TaggedWord, index: number): boolean =>
    index >= clause.from && (index === at || hasRole(one, 'by') || (!isHarmless(one) && !hasRole(one, 'self')));
  let from = sentence.findIndex(isSaid);
  while (touches(sentence[from - 1], sentence[from]) && isNeutral(sentence[from - 1] as TaggedWord)) from--;
  const saysMore = sentence.slice(from, at).some((one) => !isHarmless(one) && one.symbol !== 'REF');
  return { from, token: { ...word, symbol: 'superseded', start: sentence[from]?.start ?? 0, retires, saysMore } };
}

/**
 * Reorders "ADR-9 により廃止" and "被 ADR-9 撤销" into the English order, "deprecated by ADR-9". The status token's span
 * includes the reference, so that an edit keeps it.
 */
function withAgentBehind(sentence: readonly TaggedWord[], tokens: (Token | undefined)[]): (Token | undefined)[] {
  for (const { records, from, to, case: role, hasPreposition } of partiesIn(sentence)) {
    const at = skipNeutral(sentence, hasPreposition ? to : to + 1, 1);
    const status = tokens[at];
    const isMarked = hasPreposition ? role === 'agent' : hasRole(sentence[to], 'byAfter');
    if (!isMarked || !records.length || !status || !TAKES_AGENT.test(status.symbol) || !/^\p{Lo}/u.test(status.text))
      continue;
    let first = hasPreposition ? skipNeutral(sentence, from - 1, -1) : from;
    while (touches(sentence[first - 1], sentence[first]) && isNeutral(sentence[first - 1] as TaggedWord)) first--;
    const entry = { ...status, start: sentence[first]?.start ?? 0, saysMore: true };
    const moved = [entry, { ...status, symbol: 'by' }, ...records];
    return [...tokens.slice(0, first), ...moved, ...tokens.slice(at + 1)];
  }
  return tokens;
}

function translated(words: readonly TaggedWord[]): Token[] {
  return splitSentences(words).flatMap((sentence) => {
    const tokens = sentence.map((word, index): Token | undefined => {
      const symbol = symbolOf(word, sentence[index - 1], sentence[index + 1]);
      return symbol === undefined ? undefined : { ...word, symbol, inner: word.inner && translated(word.inner) };
    });
    for (const clause of clausesOf(sentence)) {
      const word = sentence[clause.at] as TaggedWord;
      if (word.origin === 'borrowed' && !retirementIn(clause)) continue;
      const { from, token } = verbToken(sentence, clause);
      tokens.fill(undefined, from, clause.at);
      tokens[clause.at] = token;
    }
    return withAgentBehind(sentence, tokens).filter((token) => token !== undefined);
  });
}

/**
 * Tokenizes a text that may give a status, and translates it into English if needed. `isStatus` is true if the text is
 * where the record's own status belongs.
 */
export function statusInEnglish(inline: Inline, languages: Languages, isStatus = true): Token[] {
  const tokens = tokenize(inline);
  const isEnglish = statusPhraseOf(unwrapStatus(tokens)) !== undefined;
  const mayBeForeign =
    languages.ofHeadingsAndLabels() ||
    (languages.mayContainAnyVerb() && mayContainForeignVerb(inline.visible)) ||
    (!isEnglish && (mayContainForeignStatus(inline.text) || (isStatus && languages.prose())));
  if (!mayBeForeign) return tokens;
  const isWanted = ({ status, verb, origin }: TaggedWord, lexicon: Lexicon): boolean =>
    Boolean(status ?? verb) && (origin === 'own' || languages.all().includes(lexicon));
  const glossed = bestTagging(
    tokens.slice(0, 150),
    unique([...languages.all(), ...lexiconsFor(inline.visible)]),
    isWanted,
  );
  if (!glossed) return tokens;
  const english = translated(glossed.words);
  const [first] = unwrapStatus(english);
  if (isStatus && !isEnglish && first && statusPhraseOf([first])) languages.note(glossed.lexicon, STATUS_WEIGHT);
  return english;
}
