import { LazyPattern } from '../base/lazy-pattern.js';
import { matchAt, matchesIn } from '../base/patterns.js';
import type { Span } from '../base/spans.js';
import { LABEL_URL_PREFIX, MARKS } from '../formats/inline.js';
import { PARSED_EXTENSION } from '../formats/registry.js';
import type { RecordReference } from './claim.js';
import { IN_DECISIONS_FOLDER } from './en/address-words.js';
import { SUPERSEDE_STEM } from './en/supersede.js';
import { PROPOSAL_ENDING, PROPOSAL_WORD, proposalSeriesOf } from './proposals.js';
import { nameAtPath, seriesOf } from './record-name.js';

const DASH = '\\-\u2010-\u2015\u2212\uff0d';

/**
 * Pattern source for an id: `ADR-0012`, `ADR 12`, `ADR012`, `ADR #12`, `ADRs 12`, `ACME-ADR-Billing-12`. It does not
 * match dates or versions.
 */
export const ADR_ID =
  String.raw`(?<![\p{LC}\p{N}](?<!\\[nt]))(?<lead>(?:[a-z][a-z\d]{0,20}-){0,2})adrs?` +
  String.raw`(?:[${DASH}_](?<series>(?:[a-z]{1,20}-){1,2})|[${DASH}_]|\s{0,12}(?:\\?#|(?:n[or]\.|n\.?[°º])\s?)?)` +
  String.raw`(?<digits>\d{1,7})(?<suffix>[a-z](?![\p{LC}\p{N}])|\.\d{1,2}(?![\d.]*\d))?(?![\p{LC}\p{N}]|-\d\d-\d\d)`;

/**
 * Ordinary words that a hyphen may join to the front of an id, as in "pre-ADR-4". They are not the name of a series.
 */
const JOINED_WORDS = new RegExp(
  String.raw`^(?:(?:pre|post|non|per|see|by|and|or|to|in|of|the|part|${SUPERSEDE_STEM}\w+|since|after|before)-)+`,
  'i',
);

/** An id found in a text. The span excludes ordinary words joined to its front, such as the "pre-" of "pre-ADR-4". */
export interface WrittenId extends Span {
  reference: RecordReference & { number: number };
  digits: Span;
}

/** Converts a match of `ADR_ID` into a reference and its position. */
export function readId(found: RegExpExecArray): WrittenId {
  const { lead = '', series = '', digits = '', suffix = '' } = found.groups ?? {};
  const joined = JOINED_WORDS.exec(lead)?.[0].length ?? 0;
  const reference: WrittenId['reference'] = { number: Number(digits) };
  const name = (lead || series) && seriesOf(lead.slice(joined) + series);
  if (name) reference.series = name;
  if (suffix) reference.suffix = suffix.toLowerCase();
  const end = found.index + found[0].length;
  const digitsEnd = end - suffix.length;
  return { reference, start: found.index + joined, end, digits: { start: digitsEnd - digits.length, end: digitsEnd } };
}

const ID_HERE = new LazyPattern(ADR_ID, 'iuy');
const ADR = /adr/gi;
/**
 * Captures, by looking backwards, the characters before "ADR" that may belong to the id. The class lists U+017F and
 * U+212A because `[a-z]` matches them under the `iu` flags of the id pattern.
 */
const ID_PREFIX = /(?<=([a-z\d\u017f\u212a-]{0,44}))/iy;
/** How many characters after the start of "ADR" the pattern `ADR_ID` may test for being a letter. */
const ID_LOOKAHEAD = 120;

/**
 * Finds all ADR ids in a text. Searching with `ADR_ID` is slow, so it is tried only at each "ADR" and in the words
 * joined to its front.
 */
export function idsIn(text: string): WrittenId[] {
  const ids: WrittenId[] = [];
  let at = 0;
  for (let sign = matchAt(ADR, text, at); sign; sign = matchAt(ADR, text, at)) {
    const { index } = sign;
    const lead = matchAt(ID_PREFIX, text, index)?.[1]?.length ?? 0;
    const pattern = ID_HERE.for(text.slice(Math.max(0, index - lead - 2), index + ID_LOOKAHEAD));
    for (at = Math.max(at, index - lead); at <= index; ) {
      const found = matchAt(pattern, text, at);
      if (found) ids.push(readId(found));
      at += found ? found[0].length : 1;
    }
  }
  return ids;
}

/**
 * What may separate a proposal's prefix from its number. In visible text, the title inside a reStructuredText `:pep:`
 * role appears as a long run of spaces.
 */
const PROPOSAL_SEPARATOR = String.raw`(?:[${DASH}_]|\s{0,12}(?:\\?#)?|(?<=pep) {13,210}|${MARKS.inPepRole})`;
/** Searches for a digit first and then looks behind it, because digits are much rarer than these letters. */
const MAY_BE_PROPOSAL_ID = new RegExp(String.raw`\d(?<=${PROPOSAL_ENDING}s?${PROPOSAL_SEPARATOR}\d)`, 'gi');
const PROPOSAL_ID = new LazyPattern(
  String.raw`(?<![a-z\d])(${PROPOSAL_WORD}s?)${PROPOSAL_SEPARATOR}(\d{1,7})(?![a-z\d]|-\d\d-\d\d|\.\d)`,
  'gi',
);

/** A cheap first test. False means that the text certainly contains no id such as "RFC 12". */
export function mayContainProposalId(text: string): boolean {
  return matchAt(MAY_BE_PROPOSAL_ID, text, 0) !== null;
}

/** Finds all proposal ids in a text, such as `RFC 0001`, `PEP 8`, `EIP-20` and `RFC #12`. */
export function proposalIdsIn(text: string): WrittenId[] {
  if (!mayContainProposalId(text)) return [];
  return matchesIn(text, PROPOSAL_ID.for(text)).flatMap(({ 0: written, 1: word = '', 2: digits = '', index }) => {
    const [series, end] = [proposalSeriesOf(word), index + written.length];
    const reference = { number: Number(digits), series };
    // Skip lower-case forms such as `pep8` and `rfc3339`, which are names of tools and functions.
    const isName = /^[a-z]+\d/.test(written);
    return series && !isName ? { reference, start: index, end, digits: { start: end - digits.length, end } } : [];
  });
}

export function isExternalUrl(url: string): boolean {
  return /^(?:[a-z][a-z\d+.-]*:|\/\/)/i.test(url);
}

function unescaped(part: string): string {
  try {
    return part.includes('%') ? decodeURIComponent(part) : part;
  } catch {
    return part;
  }
}

/** Returns the part of the URL after `#`, decoded and in lower case. */
export function fragmentOf(url: string): string {
  return url.includes('#') ? unescaped(url.slice(url.indexOf('#') + 1)).toLowerCase() : '';
}

/** Returns a link's path without its fragment and query, with percent escapes decoded. */
export function pathOfUrl(url: string): string {
  const cut = url.search(/[#?]/);
  return unescaped(cut < 0 ? url : url.slice(0, cut));
}

const PAGE_ENDING = /(?:\/index)?\.html?$|\/$/i;

/**
 * Returns a link's path without a final `/`, `.html` or `/index.html`, since site generators link to a page in any of
 * these forms.
 */
export function pagePath(url: string): string {
  return pathOfUrl(url).replace(PAGE_ENDING, '');
}

/**
 * True if the URL may be a record's page on a generated site: it has no extension other than `.html`. An external URL
 * must also be inside a folder such as `adr/` or `decisions/`.
 */
export function isSiteAddress(url: string): boolean {
  const page = pagePath(url);
  return !/\.[a-z]{1,8}$/i.test(page) && (!isExternalUrl(url) || IN_DECISIONS_FOLDER.test(page));
}

/** Matches the URL of an issue, pull request, commit or discussion. */
const TRACKER_PATH = /\/(?:issues|pulls?|merge_requests|commit|discussions)\//;

/** True if the link could lead to a record. Whether it does is checked later, against the log. */
export function mayBeRecordUrl(url: string): boolean {
  if (url.startsWith(LABEL_URL_PREFIX)) return true;
  const path = pagePath(url);
  if (!path || TRACKER_PATH.test(path)) return false;
  if (!isExternalUrl(url)) return PARSED_EXTENSION.test(path) || !/\.[a-z]{1,5}$/i.test(path);
  const name = nameAtPath(path);
  return (name.kind !== 'bare' && Boolean(name.slug || name.prefix)) || isSiteAddress(url);
}
