import { anyOf } from '../../base/patterns.js';
import { WORDS } from '../registry.js';
import { isRetired, type Status } from '../status.js';
import { englishStatusAt, LONGEST_STATUS, looseStatusAt, type StatusPhrase } from '../status-phrases.js';
import { shapeOf, type Token, withAsides } from '../tokens.js';
import * as cues from './claims/cues.js';
import { isReference, leading, skipLeading, splitSentences } from './claims/phrases.js';
import * as words from './claims/vocabulary.js';
import { SUPERSEDED, SUPERSEDES } from './supersede.js';

// Recognises a status word, and the words before and after it that belong to the same entry.

const THIS_RECORD = '(?:this|the) (?:adr|decision|record|proposal|document)';
/** Adverbs that neither limit a status word nor make it uncertain, such as "formally" and "fully". */
const NEUTRAL_ADVERB = `(?:${words.FILLER_ADVERB}|${words.WHOLE_ADVERB})`;
const OPENING = words.startingWith(
  anyOf(`DATE, NUMBER, x, [:—|/.!→&], [\\x2c], ${THIS_RECORD}, this, is, was, has been, has since been,
    is an?, (?:on|as of)(?= DATE), currently, now, still, status, tentatively, provisionally, conditionally, fully, formally, retroactively, effectively, then,
    later, subsequently, hereby, since, and, but, ${NEUTRAL_ADVERB}(?= (?:${SUPERSEDED}|replaced) by),
    (?:update|note|warning|important|caution)(?= (?:[:—]|DATE|this))`),
);
const OF_THIS_RECORD = words.containing(THIS_RECORD);
const FILLER = words.startingWith(
  '(?:(?:on |in |as of |since )?DATE|ASIDE|[.,;:—|/→]|by(?: (?:REF|ISSUE|LINK|and|,))+|(?:never|not(?: yet)?) (?:implemented|built|shipped))',
);
const CONTINUES_ENTRY = words.startingWith(
  '(?:DATE|ASIDE|REF|[.,;:—|/→]|by|on|in|as|since|see|with|at|after|because|due to|following)',
);
const ADVERB_IN_ENTRY = words.startingWith(`${NEUTRAL_ADVERB}(?= (?:by|on|in|DATE|ASIDE|\\.)(?: |$)|$)`);
const TIME = `(?:DATE|NUMBER|ISSUE|LINK|REF|v\\d[\\d.]*|version|release|commit|pr|pull request|[\\da-f]{7,40}|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:${WORDS.dates.months.join('|')})(?:[a-z]*(?:ary|ber)|ch|il|e|y|ust)?)`;
const CLOSES_ENTRY = words.startingWith(
  `(?:[.,;—|/→]|ASIDE|DATE|(?:on|in|as of|since|:) ${TIME}|by(?! NUMBER)|in favou?r of|because|due to|(?:: )?see|after|following|at the|then|and)`,
);
const OPENS_ADJUNCT = words.startingWith('(?:by|in|on|at|after|during|following|via|since|as of)');
const NO_ADJUNCT = words.containing(
  `(?:REF|${words.FINITE_VERB}|${words.NEGATION}|${words.PART_ADVERB}|${words.PIECE}|${words.SUBORDINATOR}|except|for|with|principle|condition)`,
);
const ENDS_ADJUNCT = /^(?:[.,;—|→]|but|ASIDE)$/;
const STEP_SEPARATOR = /^(?:[,—|/→]|ASIDE|and|but|then|later|now)$/;
const LONGEST_ADJUNCT = 10;
const NO_LONGER_IN_FORCE = words.startingWith(
  anyOf(`no longer, no more, not any ?more, not (?:followed|used|in (?:use|force|effect)), removed, undone, undid, stopped, ended, expired,
    scrapped, historical, until ${TIME}, (?:rolled|backed) (?:this|it), moved (?:away|off), ${SUPERSEDED} (?:this|it)`),
);
const MENTIONS_OTHER_RECORD = new RegExp(
  `^(?:REF|${SUPERSEDES}|replaces|obsoletes|deprecates|reverses|reverts|amends)$`,
);
const OPEN_ENDED = /\| (?:…|\.(?: ?\.){2})/;
const CHOICE = words.exactly('[|/,]|or|, or');

const symbolsOf = (tokens: readonly Token[]): string[] => tokens.slice(0, LONGEST_STATUS).map(({ symbol }) => symbol);

export const statusPhraseOf = (tokens: readonly Token[]): StatusPhrase | undefined =>
  englishStatusAt(symbolsOf(tokens));

/**
 * True if these tokens can follow a status word. Any others show that the word starts an ordinary sentence, as in
 * "Rejected options follow".
 */
export function continuesEntry(after: readonly Token[]): boolean {
  return !after.length || leading(after, CONTINUES_ENTRY) > 0 || statusPhraseOf(unwrapStatus(after)) !== undefined;
}

/** Skips the adverb after a status word, as in "Superseded jointly by …" and "Reverted entirely". */
export const skipAdverb = (after: readonly Token[]): readonly Token[] => skipLeading(after, ADVERB_IN_ENTRY);

/**
 * True if a status word is followed by nothing, by punctuation, or by words for when, by whom or why. False for "rolled
 * back on failure", which describes behaviour and is not a status.
 */
export function closesEntry(after: readonly Token[]): boolean {
  return !after.length || leading(after, CLOSES_ENTRY) > 0;
}

export function looseStatusPhraseOf(tokens: readonly Token[]): StatusPhrase | undefined {
  const phrase = looseStatusAt(symbolsOf(tokens));
  const after = tokens.slice(phrase?.length);
  const fits = phrase?.kind === 'superseded' ? isReference(after[0]) : continuesEntry(after) && !statusPhraseOf(after);
  return fits ? phrase : undefined;
}

/**
 * Skips opening words such as "This decision is", and unwraps a status that is written as a link, code or a quotation.
 */
export function unwrapStatus(tokens: readonly Token[]): readonly Token[] {
  const rest = skipLeading(tokens, OPENING);
  const [first] = rest;
  const inner = first?.inner ?? [];
  const opened = skipLeading(inner, OPENING);
  return statusPhraseOf(opened) ? [...opened, ...rest.slice(1)] : rest;
}

/** True if the sentence starts with a phrase for this record, as in "This decision was …". */
export function opensWithThisRecord(tokens: readonly Token[]): boolean {
  return OF_THIS_RECORD.test(shapeOf(tokens.slice(0, tokens.length - skipLeading(tokens, OPENING).length)));
}

/** Skips what may follow a status word: its date, a note in brackets, punctuation and its successor. */
export const skipFiller = (after: readonly Token[]): readonly Token[] => skipLeading(after, FILLER);

/** Like `skipFiller`, but also skips a few words on who, when and where, such as "by the board in March". */
export function skipAdjunct(after: readonly Token[]): readonly Token[] {
  const rest = skipFiller(after);
  const isAttached = after.slice(0, after.length - rest.length).every(({ symbol }) => /^[a-zA-Z]/.test(symbol));
  if (!isAttached || !leading(rest, OPENS_ADJUNCT)) return rest;
  const stop = rest.findIndex(({ symbol }) => ENDS_ADJUNCT.test(symbol));
  const adjunct = stop < 0 ? rest : rest.slice(0, stop);
  const isKnown = adjunct.length <= LONGEST_ADJUNCT && !NO_ADJUNCT.test(shapeOf(adjunct));
  return isKnown ? skipFiller(rest.slice(adjunct.length)) : rest;
}

/**
 * True if the tokens are only steps of a status history, as in "Accepted by the board, updated in May,". With
 * `needsJoint`, they must end in a separator such as a comma or "and".
 */
export function isHistory(tokens: readonly Token[], needsJoint: boolean): boolean {
  if ((needsJoint && !STEP_SEPARATOR.test(tokens.at(-1)?.symbol ?? '')) || tokens.some(isReference)) return false;
  const stepLength = (rest: readonly Token[]): number =>
    (statusPhraseOf(rest) ?? looseStatusAt(symbolsOf(rest)))?.length ?? leading(rest, WORDS.statusText.ordinary);
  let rest = unwrapStatus(tokens);
  for (let length = stepLength(rest); length; length = stepLength(rest))
    rest = unwrapStatus(skipAdjunct(rest.slice(length)));
  return !rest.length;
}

/**
 * True if the text is a template's list of choices, such as "Proposed | Accepted | Rejected". With different dates, the
 * same words are a history.
 */
export function listsChoices(tokens: readonly Token[]): boolean {
  if (new Set(tokens.filter(({ symbol }) => symbol === 'DATE').map(({ text }) => text)).size > 1) return false;
  if (statusPhraseOf(unwrapStatus(tokens)) && OPEN_ENDED.test(shapeOf(withAsides(tokens.slice(0, 40))))) return true;
  const kinds = new Set<Status>();
  let strongSeparator = false;
  for (
    let rest = unwrapStatus(tokens.slice(0, 40)), phrase = statusPhraseOf(rest);
    phrase;
    phrase = statusPhraseOf(rest)
  ) {
    const namesSuccessor = phrase.kind === 'superseded' && rest.some((token) => token.symbol === 'REF');
    if (!namesSuccessor) kinds.add(phrase.kind);
    rest = rest.slice(phrase.length);
    const length = CHOICE.test(shapeOf(rest.slice(0, 2))) ? 2 : 1;
    if (!CHOICE.test(shapeOf(rest.slice(0, length)))) break;
    strongSeparator ||= cues.STRONG_CHOICE_SHAPE.test(shapeOf(rest.slice(0, length)));
    rest = unwrapStatus(rest.slice(length));
  }
  return kinds.size >= (strongSeparator ? 2 : 3);
}

/**
 * True if some word suggests that the record is no longer in force, even in a sentence that the grammar cannot parse.
 * Words after a mention of another record are ignored, as they may be about that one. "Superseded" is ignored because
 * the claim grammar handles it.
 */
export function hintsAtRetirement(tokens: readonly Token[]): boolean {
  return splitSentences(tokens).some((sentence) => {
    const all = withAsides(sentence);
    const other = all.findIndex(({ symbol }) => MENTIONS_OTHER_RECORD.test(symbol));
    return all.slice(0, other < 0 ? undefined : other).some(({ symbol }, at) => {
      const rest = all.slice(at, at + LONGEST_STATUS + 1);
      const phrase = symbol.startsWith('super') ? undefined : statusPhraseOf(rest);
      const length = phrase && isRetired(phrase.kind) ? phrase.length : leading(rest, NO_LONGER_IN_FORCE);
      return length > 0 && !isReference(rest[length]);
    });
  });
}
