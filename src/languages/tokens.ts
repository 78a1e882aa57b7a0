import { LazyPattern } from '../base/lazy-pattern.js';
import { matchAt } from '../base/patterns.js';
import {
  CODE,
  type Inline,
  type InlineLink,
  LINK,
  labelOf,
  linkAt,
  MARKS,
  replaceCodeMarks,
  sliceInline,
  withoutStrong,
} from '../formats/inline.js';
import { EXTENSIONS } from '../formats/registry.js';
import type { RecordReference } from './claim.js';
import { ADR_WORD, FRAGMENT_OF_PART } from './en/address-words.js';
import { VERB_IN_LINK } from './en/reference-words.js';
import { addressBehind, logNamesAround, ownerOf } from './owners.js';
import { withIetfDoubt, withProposalIds } from './proposal-tokens.js';
import { seriesOf } from './record-name.js';
import { ADR_ID, isExternalUrl, mayBeRecordUrl, readId } from './references.js';
import type { Token } from './token.js';

export type { Token };

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?';
const DATE =
  String.raw`\d{4}[-/.]\d\d?[-/.]\d\d?(?:T[\d:.]{1,15}Z?)?(?![-\d])|(?:19|20)\d\d-\d\d(?![-\d])|\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d|` +
  String.raw`\d{4} ?[年년] ?\d\d? ?[月월](?: ?\d\d? ?[日일])?|` +
  String.raw`(?:\d\d?(?:st|nd|rd|th)?[\s-])?${MONTH}[\s-](?:\d\d?(?:st|nd|rd|th)?,?\s)?\d{4}`;
const FILE = String.raw`(?:[\w.-]{1,60}/){0,8}(?:(?:adr[-_]?)?\d{3,8}(?:-\d\d-\d\d)?[-_][\w.-]{1,200}\.(?:${EXTENSIONS})\b|(?:0\d{2,4}|20\d\d-?\d\d-?\d\d)-[a-z]{2,40}(?:-[a-z\d]{1,40}){0,30})`;
/**
 * A word in a script without letter case, such as Chinese. It is matched separately because such scripts put no spaces
 * around an id.
 */
const CASELESS_WORD = String.raw`[\p{Lo}\p{Lm}][\p{Lo}\p{Lm}\p{M}]*`;
const TOKEN = new LazyPattern(
  [
    `(?<filled>[${CODE}${LINK}])`,
    `(?<footnote>${MARKS.footnote})|(?<shortcode>${MARKS.shortcode})`,
    `(?<file>${FILE})`,
    `(?<id>${ADR_ID})`,
    `(?<date>${DATE})`,
    String.raw`(?:(?:issue|pr|pull request|ticket|task)s?\s{1,12})?\\?#(?<issue>\d{1,9})(?![\p{LC}\p{N}])`,
    String.raw`(?<number>\d{1,12}(?:\.\d{1,3}){0,3}[a-z]?)(?![\p{LC}\p{N}])`,
    String.raw`(?<quote>"[^"]{1,600}"|“[^“”]{1,600}”|‘[^‘’]{1,600}’|«[^«»]{1,600}»|„[^„“]{1,600}“|(?<![^\s(*_])'(?=\S)[^']{1,300}'(?![\p{L}\p{N}]))`,
    String.raw`(?<word>e\.g\.|i\.e\.|cf\.|vs\.|n/a\b|no-(?!longer|adr)[a-z]{2,30}\b|['’]s\b|${CASELESS_WORD}|[\p{LC}\p{N}][\p{LC}\p{M}\p{N}]*(?:['’](?!s\b|adr)\p{LC}+|\.(?=[a-z]{2})[a-z]+|(?<=\d)(?:\.\d{1,4}){1,3})?)`,
    String.raw`(?<dash>[-=]>|→|--+|(?<!\S)[-\u2010-\u2012]|[-\u2010-\u2012](?!\S)|[–—―])`,
    '[.,;:!?()[\\]/&|§+·•]',
  ].join('|'),
  'giu',
);
/**
 * A fast path for a simple word that cannot start a longer token. Most words match, which avoids running the large
 * `TOKEN` pattern.
 */
const SIMPLE_WORD = / ?(?!adrs? |pull |cf\.|vs\.)[a-z]+(?= [a-z]|,|\.(?: [a-z]|$)|$)/iy;
const LEADING_ID = new LazyPattern(
  String.raw`^${MARKS.leading}(?:${ADR_ID}|#?(?<bare>0\d{1,5}|\d{1,4}(?=[.:]\s|$))(?![\d-]))`,
  'iu',
);
/** Matches the text after an id if it names a part of the record, as in "ADR-4 §2" or "ADR-4's limits". */
const PART_AFTER_ID =
  /^(?:['’]s\s|[\s,:(—–-]*(?:§|(?:section|clause|part|item|point|decision|appendix)\s+[#\dA-Z]{1,4}\b))/i;
const NAMES_PIECE =
  /\b(?:of|in|from)\s+adr\W?\d|§|\b(?:parts?|portions?|sections?|clauses?|paragraphs?|rules?|polic(?:y|ies)|limits?|steps?|settings?|requirements?)\b/i;
/** Matches a plural id, such as "ADRs 4" or "RFCs 4", which starts a list of numbers. */
const OPENS_LIST = /^[a-z]{3,5}s(?![a-z]|-adr)/i;
const RANGE_SEPARATOR = /^(?:[–~〜～]|\.\.|\sthrough\s)$/;
const MAX_ASIDE_DEPTH = 4;

function tokenizeText(text: string, start: number): Token[] {
  return tokenize({ start, text, visible: text.slice(0, 1000).replace(/["'“‘]/g, ' '), links: [] }, true);
}

const ISSUE_URL = /\/(?:issues|pull|merge_requests)\/(\d+)/;

function linkTokens(inline: Inline, link: InlineLink): Token[] {
  const text = labelOf(inline, link).slice(0, 500);
  const span = { start: link.start, end: link.end, text };
  const inner =
    link.label.start === link.start && link.label.end === link.end ? [] : tokenizeText(text, link.label.start);
  const issue = ISSUE_URL.exec(link.url)?.[1];
  if (issue) return [{ symbol: 'ISSUE', ...span, number: Number(issue), inner }];
  if (!mayBeRecordUrl(link.url)) return [{ symbol: 'LINK', ...span, inner }];

  const label = replaceCodeMarks(withoutStrong(text.slice(0, 40)), '');
  const token: Token = { symbol: 'REF', ...span, reference: { url: link.url, label } };
  const id = LEADING_ID.exec(text);
  if (id) {
    const number = id.groups?.bare ? { number: Number(id.groups.bare) } : readId(id).reference;
    token.reference = { ...number, url: link.url, label };
    token.narrowed = PART_AFTER_ID.test(text.slice(id[0].length));
  } else if (NAMES_PIECE.test(text)) token.label = text;
  if (FRAGMENT_OF_PART.test(link.url)) token.narrowed = true;
  // In `[Superseded by ADR-12](…)` the verb is inside the link text, so return it as separate tokens.
  const verbs = VERB_IN_LINK.test(inner[0]?.symbol ?? '') && (inner[1]?.symbol === 'by' || inner[1]?.symbol === 'REF');
  return verbs ? [...inner.slice(0, inner[1]?.symbol === 'by' ? 2 : 1), token] : [token];
}

function codeToken(text: string, start: number): Token {
  const inner = tokenizeText(replaceCodeMarks(text, ' '), start);
  const [sole] = inner;
  const span = { start, end: start + text.length };
  if (inner.length === 1 && sole?.symbol === 'REF') return { ...sole, ...span };
  return { symbol: 'CODE', text: replaceCodeMarks(text, ''), ...span, inner };
}

function simpleToken(found: RegExpExecArray, inline: Inline): Token {
  const groups = found.groups ?? {};
  const [text] = found;
  const start = inline.start + found.index;
  const token: Token = { symbol: text, text, start, end: start + text.length };
  if (groups.word) token.symbol = text.toLowerCase().replaceAll('’', "'");
  else if (groups.footnote) token.symbol = 'FOOTNOTE';
  else if (groups.file) Object.assign(token, { symbol: 'REF', reference: { file: text } });
  else if (groups.id) {
    Object.assign(token, { symbol: 'REF', reference: readId(found).reference, isId: true });
  } else if (groups.date) token.symbol = 'DATE';
  else if (groups.issue) Object.assign(token, { symbol: 'ISSUE', number: Number(groups.issue) });
  else if (groups.number) token.symbol = 'NUMBER';
  else if (groups.dash) token.symbol = /[>→]/.test(text) ? '→' : '—';
  // A middle dot without spaces around it joins words like a slash. With spaces, it separates like a semicolon.
  else if (/^[·•]$/.test(text))
    token.symbol = /^\S·\S/.test(inline.visible.slice(Math.max(0, found.index - 1), found.index + 2)) ? '/' : ';';
  else if (groups.quote) token.symbol = 'QUOTE';
  return token;
}

const WIDE = '。、・「」『』《》【】';
const NARROW = '.,/“”“”“”[]';

/** Replaces full-width letters, digits and punctuation with their ordinary forms. Offsets do not change. */
function toHalfWidth(text: string): string {
  return text.replace(
    /[。、・「」『』《》【】\uff01-\uff5e]/g,
    (char) => NARROW[WIDE.indexOf(char)] ?? char.normalize('NFKC'),
  );
}

function flatTokens(inline: Inline): Token[] {
  const tokens: Token[] = [];
  const visible = toHalfWidth(inline.visible);
  let pattern: RegExp | undefined;
  for (let at = 0; ; ) {
    for (SIMPLE_WORD.lastIndex = at; SIMPLE_WORD.test(visible); at = SIMPLE_WORD.lastIndex) {
      const text = visible.slice(at + Number(visible[at] === ' '), SIMPLE_WORD.lastIndex);
      const end = inline.start + SIMPLE_WORD.lastIndex;
      tokens.push({ symbol: text.toLowerCase(), text, start: end - text.length, end });
    }
    if (at >= visible.length) return tokens;
    pattern ??= TOKEN.for(visible);
    const found = matchAt(pattern, visible, at);
    if (!found) return tokens;
    at = found.index + found[0].length;
    const link = found[0] === LINK ? linkAt(inline, inline.start + found.index) : undefined;
    if (link) {
      at = link.end - inline.start;
      tokens.push(...linkTokens(inline, link));
    } else if (found[0] === CODE) {
      while (visible[at] === CODE) at++;
      tokens.push(codeToken(inline.text.slice(found.index, at), inline.start + found.index));
    } else if (found.groups?.lead && readId(found).start > found.index) {
      // Split `superseded-by-ADR-12`: tokenize the joined words here, and the id in the next iteration.
      at = readId(found).start;
      tokens.push(...flatTokens(sliceInline(inline, found.index, at - 1)));
    } else if (found[0] !== LINK && !found.groups?.shortcode) {
      const token = simpleToken(found, inline);
      if (token.symbol === 'QUOTE') token.inner = tokenize(sliceInline(inline, found.index + 1, at - 1), true);
      tokens.push(token);
    }
  }
}

/**
 * Converts a NUMBER token into a reference, for example a zero-padded number or one in a list of ids. The reference
 * takes its series from `like`.
 */
export function asReference(token: Token, like?: RecordReference): Token {
  const [, digits, suffix] = /^(\d+)([a-z]?)$/i.exec(token.text) ?? [];
  if (token.symbol !== 'NUMBER' || !digits) return token;
  const reference: RecordReference = { number: Number(digits) };
  if (suffix) reference.suffix = suffix.toLowerCase();
  if (like?.series) reference.series = like.series;
  else if (!like || like.isBare) reference.isBare = true;
  return { ...token, symbol: 'REF', reference, isId: true };
}

const ENDS_LIST_ITEM = /^(?:[.,;:)/&]|and)$/;
const LIST_SEPARATOR = /^(?:[,/&]|and)$/;

/** Turns zero-padded numbers, and numbers that continue a list of ids ("ADR-4, 5 and 6"), into references. */
function joinReferences(tokens: Token[], inline: Inline): Token[] {
  const joined: Token[] = [];
  let list: Token | undefined;
  tokens.forEach((written, index) => {
    if (!list && written.symbol !== 'NUMBER' && written.symbol !== 'REF') {
      joined.push(written);
      return;
    }
    const last = joined.at(-1);
    const next = tokens[index + 1]?.symbol ?? '.';
    const continuesList =
      list && last !== list && (last?.symbol === '/' || OPENS_LIST.test(list.text) || ENDS_LIST_ITEM.test(next));
    let token = written;
    if (written.symbol === 'NUMBER' && (continuesList || /^0\d{2,4}[a-z]?$/i.test(written.text))) {
      // In `RFC-0004` the capitals name a series, which may or may not be this log's.
      const isPrefixed =
        last?.end === written.start - 1 &&
        /^[A-Z]{2,8}$/.test(last.text) &&
        inline.text[last.end - inline.start] === '-';
      token = asReference(written, isPrefixed ? { series: seriesOf(joined.pop()?.text ?? '') } : list?.reference);
      if (isPrefixed && last) token = { ...token, start: last.start };
    }
    if (token.symbol === 'REF' && ADR_WORD.test(last?.symbol ?? '')) joined.pop();
    if (written.symbol === 'REF' && written.isId) list = written;
    else if (token.symbol !== 'REF' && !LIST_SEPARATOR.test(token.symbol)) list = undefined;
    joined.push(token);
  });
  return joined;
}

const LONGEST_RANGE = 20;

const REF_OR_NUMBER = /^(?:REF|NUMBER)$/;

/**
 * Expands a range such as "ADRs 4–7" into a list. The numbers in between are marked as uncertain, since such records
 * may not exist.
 */
function withRangesListed(tokens: Token[], inline: Inline): Token[] {
  const listed: Token[] = [];
  for (const written of tokens) {
    const from = REF_OR_NUMBER.test(written.symbol) ? listed.slice(-3).findLast(({ isId }) => isId) : undefined;
    const joint = from && inline.visible.slice(from.end - inline.start, written.start - inline.start);
    const last = joint && RANGE_SEPARATOR.test(joint) ? asReference(written, from.reference) : undefined;
    const [low = 0, high = 0] = [from?.reference?.number, last?.reference?.number];
    if (!from || !last || high <= low || high - low > LONGEST_RANGE) {
      listed.push(written);
      continue;
    }
    listed.length = listed.lastIndexOf(from) + 1;
    const comma = { symbol: ',', text: ',', start: from.end, end: from.end };
    for (let number = low + 1; number < high; number++)
      listed.push(comma, { ...comma, symbol: 'REF', reference: { ...from.reference, number, doubt: 'bare number' } });
    listed.push(comma, last);
  }
  return listed;
}

/**
 * Replaces the tokens in round brackets with one ASIDE token. Drops square brackets, which mean nothing once links are
 * parsed.
 */
function foldAsides(tokens: Token[], inline: Inline): Token[] {
  const open: number[] = [];
  const folded: Token[] = [];
  for (const token of tokens) {
    if (token.symbol === '[' || token.symbol === ']') continue;
    const from = token.symbol === ')' ? open.pop() : undefined;
    if (from === undefined) {
      if (token.symbol === '(' && open.length < MAX_ASIDE_DEPTH) open.push(folded.length);
      folded.push(token);
      continue;
    }
    const [opener = token, ...inner] = folded.splice(from);
    const text = inline.text.slice(opener.end - inline.start, token.start - inline.start);
    folded.push({ symbol: 'ASIDE', text, start: opener.start, end: token.end, inner });
  }
  return folded;
}

/**
 * Adds to a reference what the surrounding words say about its repository. A reference that is certainly to another
 * project's record becomes a LINK token.
 */
function withOwner(token: Token, inline: Inline): Token {
  const { reference, text, start, end } = token;
  if (!reference || (reference.url !== undefined && !isExternalUrl(reference.url))) return token;
  const [from, to] = [start - inline.start, end - inline.start];
  const after = inline.text.slice(to, to + 300);
  const before = inline.text.slice(Math.max(0, from - 80), from);
  const owner = ownerOf(before, after);
  if (owner?.isSure) return { symbol: 'LINK', text, start, end };
  const logNames = reference.url === undefined && logNamesAround(before, after);
  if (logNames) reference.logNames = logNames;
  // Ignore a name that is just a capitalised word: German often has a capitalised noun before an id.
  if (owner && !/^\p{Lu}[^/]*$/u.test(owner.name))
    Object.assign(reference, { repository: owner.name, doubt: 'repository' });
  const address = reference.url === undefined ? addressBehind(after, reference.number) : undefined;
  return address ? { ...token, reference: { ...reference, linkedTo: address } } : token;
}

/**
 * Splits text into tokens. With `readsProposals`, an id such as "RFC 12" becomes a reference too, and is checked later
 * against the log.
 */
export function tokenize(inline: Inline, readsProposals = false): Token[] {
  const { start, visible: text } = inline;
  // Fast path: most statuses are one word, and compiling `TOKEN` takes longer than reading ten records.
  if (/^[A-Za-z]+$/.test(text)) return [{ symbol: text.toLowerCase(), text, start, end: start + text.length }];
  const flat = readsProposals ? withProposalIds(flatTokens(inline), inline) : flatTokens(inline);
  const tokens = joinReferences(flat, inline).map((token) => withOwner(withIetfDoubt(token), inline));
  return foldAsides(withRangesListed(tokens, inline), inline);
}

/**
 * Returns the "shape" of the tokens: their symbols joined by spaces, such as `superseded by REF`. The grammar's
 * patterns match this string.
 */
export function shapeOf(tokens: readonly Token[]): string {
  return tokens.length > 1 ? tokens.map((token) => token.symbol).join(' ') : (tokens[0]?.symbol ?? '');
}

/** Returns the tokens with the contents of each ASIDE (text in brackets) inserted after it. */
export function withAsides(tokens: readonly Token[]): Token[] {
  return tokens.flatMap((token) => (token.symbol === 'ASIDE' ? [token, ...withAsides(token.inner ?? [])] : token));
}
