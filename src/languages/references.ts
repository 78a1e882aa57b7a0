import { LazyPattern } from '../base/lazy-pattern.js';
import { matchAt, matchesIn } from '../base/patterns.js';
import type { Span } from '../base/spans.js';
import { BY_LABEL, MARKS } from '../formats/inline.js';
import { READ_FORMAT } from '../formats/registry.js';
import type { Reference } from './claim.js';
import { PROPOSAL_ENDING, PROPOSAL_WORD, proposalSeriesOf } from './proposals.js';
import { nameAtPath, seriesOf } from './record-name.js';

const DASH = '\\-\u2010-\u2015\u2212\uff0d';

/** `ADR-0012`, `ADR 12`, `ADR012`, `ADR #12`, `ADRs 12`, `ACME-ADR-Billing-12`. Dates and versions are left out. */
export const ADR_ID =
  String.raw`(?<![\p{LC}\p{N}](?<!\\[nt]))(?<lead>(?:[a-z][a-z\d]{0,20}-){0,2})adrs?` +
  String.raw`(?:[${DASH}_](?<series>(?:[a-z]{1,20}-){1,2})|[${DASH}_]|\s{0,12}(?:\\?#|(?:n[or]\.|n\.?[°º])\s?)?)` +
  String.raw`(?<digits>\d{1,7})(?<suffix>[a-z](?![\p{LC}\p{N}])|\.\d{1,2}(?![\d.]*\d))?(?![\p{LC}\p{N}]|-\d\d-\d\d)`;

/** Words that join to an id with a hyphen, and name no series. */
const JOINED_WORDS = /^(?:(?:pre|post|non|per|see|by|and|or|to|in|of|the|part|super[sc]ee?d\w+|since|after|before)-)+/i;

/** An id as it is written. The span leaves out any word that is joined to its front. */
export interface WrittenId extends Span {
  reference: Reference & { number: number };
  digits: Span;
}

/** Of a match of `ADR_ID`. */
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
/** What may stand in front of "ADR" in an id. It reads backwards. Under the `u` flag, `[a-z]` takes the last two letters too. */
const LEAD = /(?<=([a-z\d\u017f\u212a-]{0,44}))/iy;
/** `ADR_ID` looks no further than this for a letter. */
const REACH = 120;

/** The pattern is slow to search with, so it is tried only at each "ADR" and in the words that are joined to its front. */
export function idsIn(text: string): WrittenId[] {
  const ids: WrittenId[] = [];
  let at = 0;
  for (let sign = matchAt(ADR, text, at); sign; sign = matchAt(ADR, text, at)) {
    const { index } = sign;
    const lead = matchAt(LEAD, text, index)?.[1]?.length ?? 0;
    const pattern = ID_HERE.for(text.slice(Math.max(0, index - lead - 2), index + REACH));
    for (at = Math.max(at, index - lead); at <= index; ) {
      const found = matchAt(pattern, text, at);
      if (found) ids.push(readId(found));
      at += found ? found[0].length : 1;
    }
  }
  return ids;
}

/** The text of a `:pep:` role shows as a long gap. */
const PROPOSAL_JOINT = String.raw`(?:[${DASH}_]|\s{0,12}(?:\\?#)?|(?<=pep) {13,210}|${MARKS.inPepRole})`;
const PROPOSAL_SIGN = new RegExp(String.raw`${PROPOSAL_ENDING}s?${PROPOSAL_JOINT}\d`, 'gi');
const PROPOSAL_ID = new LazyPattern(
  String.raw`(?<![a-z\d])(${PROPOSAL_WORD}s?)${PROPOSAL_JOINT}(\d{1,7})(?![a-z\d]|-\d\d-\d\d|\.\d)`,
  'gi',
);

/** A quick test, which is true of every text that holds an id such as "RFC 12". */
export function mayHoldProposalId(text: string): boolean {
  return matchAt(PROPOSAL_SIGN, text, 0) !== null;
}

/** `RFC 0001`, `PEP 8`, `EIP-20` and `RFC #12`. */
export function proposalIdsIn(text: string): WrittenId[] {
  if (!mayHoldProposalId(text)) return [];
  return matchesIn(text, PROPOSAL_ID.for(text)).flatMap(({ 0: written, 1: word = '', 2: digits = '', index }) => {
    const [series, end] = [proposalSeriesOf(word), index + written.length];
    const reference = { number: Number(digits), series };
    // `pep8` and `rfc3339` are names of tools and functions.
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

/** What follows the `#`, in lower case. */
export function fragmentOf(url: string): string {
  return url.includes('#') ? unescaped(url.slice(url.indexOf('#') + 1)).toLowerCase() : '';
}

/** A link's path without its fragment and query, with percent escapes undone. */
export function pathOfUrl(url: string): string {
  const cut = url.search(/[#?]/);
  return unescaped(cut < 0 ? url : url.slice(0, cut));
}

/** Site generators link a page as `name`, `name/` or `name.html`. */
export function pagePath(url: string): string {
  return pathOfUrl(url).replace(/(?:\/index)?\.html?$|\/$/i, '');
}

/** An address with no extension, which on another host has to lie in a folder of decisions. */
export function isSiteAddress(url: string): boolean {
  const page = pagePath(url);
  return (
    !/\.[a-z]{1,8}$/i.test(page) &&
    (!isExternalUrl(url) || /\/[\w-]*(?:adrs?|decisions?|decision-records?)\/./i.test(page))
  );
}

/** Whether a link could lead to a record. Only the log can tell whether it does. */
export function mayBeRecordUrl(url: string): boolean {
  if (url.startsWith(BY_LABEL)) return true;
  const path = pagePath(url);
  if (!path || /\/(?:issues|pulls?|merge_requests|commit|discussions)\//.test(path)) return false;
  if (!isExternalUrl(url)) return READ_FORMAT.test(path) || !/\.[a-z]{1,5}$/i.test(path);
  const name = nameAtPath(path);
  return (name.kind !== 'bare' && Boolean(name.slug || name.prefix)) || isSiteAddress(url);
}
