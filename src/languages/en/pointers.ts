import type { Span } from '../../base/spans.js';
import { wordsOf } from '../../base/words.js';
import { type Inline, plainText, sliceInline } from '../../formats/inline.js';
import type { Claim, RecordReference } from '../claim.js';
import { asReference, shapeOf, type Token, withAsides } from '../tokens.js';
import { isReference, leading, skipLeading, splitSentences, trailing } from './claims/phrases.js';
import * as words from './claims/vocabulary.js';
import { hasReservation, limitsRetirement } from './remarks.js';
import { looseStatusPhraseOf, statusPhraseOf } from './status-words.js';
import { SUPERSEDED, SUPERSEDES } from './supersede.js';

// Finds the records that a retired record's status or notes point to without a verb such as "superseded", as in
// "Deprecated, see ADR-9".

export interface Pointer {
  token: Token;
  /** True if the words say that the referenced record replaced this one, as "in favour of" does. */
  isAgent: boolean;
  /** True if the words send the reader to that record: the reference follows "see" or the status word itself. */
  isDirection: boolean;
}

const AGENT = words.endingWith('(?:by|in favou?r of|into)(?: the| :)?');
const DIRECTION = words.endingWith('(?:see|use|refer to|read|→)(?: the| :| instead| now)?');
const INSTEAD = words.startingWith('(?:ASIDE )?instead');
const BY_ISSUE_OR_LINK = words.containing('by (?:the )?(?:ISSUE|LINK)');
const ENDS_NUMBER = /^(?:[.,;—]|ASIDE)$/;
const NO_TITLE = /^(?:REF|ISSUE|LINK|ASIDE|none|n\/a|nothing|tbd)$/;
const LIST_SEPARATOR = /^(?:,|and|&|\/|ASIDE)$/;
/**
 * Words after which a sentence is about another relation ("amends") or about the past ("previously"), so later
 * references are ignored.
 */
const OTHER_RELATION = words.startingWith(
  `(?:amend(?:s|ed)|extend(?:s|ed)|refine[sd]|clarifie[sd]|builds|relate[sd]|depends|complements|implements|${SUPERSEDES}|replaces|see also|previously|formerly|originally|was :)`,
);
const DENIAL = words.containing(
  `(?:no|without a) (?:direct )?(?:successor|replacement)|not (?:${SUPERSEDED}|replaced)`,
);

const inWords = (tokens: readonly Token[]): string => tokens.map(({ text }) => text).join(' ');

const DATE_OR_SEPARATOR = /^(?:DATE|on|[,:—])$/;

function pointersOf(sentence: readonly Token[]): Pointer[] {
  const all = withAsides(sentence).filter(({ symbol }) => symbol !== 'ASIDE');
  const end = all.findIndex((_, at) => leading(all.slice(at), OTHER_RELATION) > 0);
  const tokens = end < 0 ? all : all.slice(0, end);
  const pointers: Pointer[] = [];
  for (const [at, token] of tokens.entries()) {
    if (!isReference(token)) continue;
    const [before, last] = [tokens.slice(0, at), pointers.at(-1)];
    const isListed =
      last && before.slice(before.indexOf(last.token) + 1).every(({ symbol }) => LIST_SEPARATOR.test(symbol));
    const said = before
      .slice(0, before.length - trailing(before, AGENT))
      .filter(({ symbol }) => !DATE_OR_SEPARATOR.test(symbol));
    const followsStatus = said.some((_, from) => statusPhraseOf(said.slice(from))?.length === said.length - from);
    const isAgent =
      (trailing(before, AGENT) > 0 && (followsStatus || looseStatusPhraseOf(tokens)?.length === at)) ||
      leading(tokens.slice(at + 1), INSTEAD) > 0;
    const isDirection = followsStatus || trailing(before, DIRECTION) > 0;
    pointers.push(isListed ? { ...last, token } : { token, isAgent, isDirection });
  }
  const remark = sentence.slice(sentence.findLastIndex(isReference) + 1);
  const isOfPart = pointers.some(({ isAgent }) => isAgent) && limitsRetirement(inWords(remark));
  return isOfPart || (pointers.length && hasReservation(shapeOf(all))) ? [] : pointers;
}

export function pointersIn(tokens: readonly Token[]): Pointer[] {
  return DENIAL.test(shapeOf(withAsides(tokens))) ? [] : splitSentences(tokens).flatMap(pointersOf);
}

const SUCCEEDS = words.startingWith('this(?: adr| record| decision)? is the (?:direct )?successor (?:to|of)');
export const MAY_NAME_PREDECESSOR = /is the (?:direct )?successor/;

/**
 * Returns the references if the tokens are only a list of references. Otherwise returns none, since any other word may
 * limit the claim.
 */
export function listedAlone(tokens: readonly Token[]): Token[] {
  const isList = tokens.every(
    (token) => isReference(token) || token.symbol === '.' || LIST_SEPARATOR.test(token.symbol),
  );
  return isList && !words.SAYS_PART.test(shapeOf(withAsides(tokens)))
    ? tokens.filter((token) => isReference(token) && !token.narrowed)
    : [];
}

/** Finds the older records in sentences such as "This record is the successor to ADR-4." */
export const predecessorsIn = (tokens: readonly Token[]): Token[] =>
  splitSentences(tokens).flatMap((sentence) => {
    const length = leading(sentence, SUCCEEDS);
    return length ? listedAlone(sentence.slice(length)) : [];
  });

/**
 * True if an issue or a link is named as the successor, as in "Superseded by #12". A record mentioned after that may be
 * there for another reason.
 */
export const isByIssueOrLink = (tokens: readonly Token[]): boolean => BY_ISSUE_OR_LINK.test(shapeOf(tokens));

/** Turns a number into a reference if it is the whole value of a field, or all that follows "by". */
export function withBareNumber(tokens: readonly Token[]): Token[] {
  return tokens.map((token, at) => {
    const isAlone = (!at || trailing(tokens.slice(0, at), AGENT)) && ENDS_NUMBER.test(tokens[at + 1]?.symbol ?? '.');
    return token.symbol === 'NUMBER' && isAlone && (at || tokens.length === 1) && token.text !== '0'
      ? asReference(token)
      : token;
  });
}

const LEADS_TO_TITLE = words.startingWith(
  '(?:DATE|on|[.,:—→]|by|see|with|in favou?r of|(?:the )?(?:new |newer )?(?:adr|record|decision)(?= [:—]| QUOTE| CODE))',
);
const POINTS_TO_RECORD = words.containing('(?:by|see|in favou?r of)');
const LONGEST_TITLE = 200;

interface PossibleTitle extends Span, Pick<Claim, 'partial' | 'hedged'> {
  reference: RecordReference;
  /** True if the title follows "by", "see" or "in favour of". */
  isLedTo: boolean;
}

/** Returns the words after a status or a label if they could be a record's title. `tokens` must come from `value`. */
export function titleIn(tokens: readonly Token[], value: Inline): PossibleTitle | undefined {
  const rest = skipLeading(tokens, LEADS_TO_TITLE);
  const [first] = rest;
  if (!first || NO_TITLE.test(first.inner?.[0]?.symbol ?? '') || NO_TITLE.test(first.symbol)) return undefined;
  const written = sliceInline(value, first.start - value.start, first.start - value.start + LONGEST_TITLE);
  const title = plainText(written);
  const remark = /[(,;—](.*)/.exec(title)?.[1]?.trim() ?? '';
  if (wordsOf(title).length < 2 && !/\p{Lo}{4}/u.test(title)) return undefined;
  return {
    start: first.start,
    end: first.start + written.text.trimEnd().length,
    reference: { title },
    partial: limitsRetirement(remark),
    hedged: hasReservation(remark) || undefined,
    isLedTo: POINTS_TO_RECORD.test(shapeOf(tokens.slice(0, tokens.length - rest.length))),
  };
}
