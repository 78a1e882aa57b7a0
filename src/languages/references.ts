import { anyOf } from '../base/patterns.js';
import { BY_LABEL } from '../formats/inline.js';
import { READ_FORMAT } from '../formats/registry.js';
import type { Reference } from './claim.js';
import { nameAtPath, seriesOf } from './record-name.js';

const DASH = '\\-\u2010-\u2015\u2212\uff0d';

/** `ADR-0012`, `ADR 12`, `ADR012`, `ADR #12`, `ADRs 12`, `ACME-ADR-Billing-12`. Dates and versions are left out. */
export const ADR_ID =
  String.raw`(?<![\p{LC}\p{N}])(?<lead>(?:[a-z][a-z\d]{0,20}-){0,2})adrs?` +
  String.raw`(?:[${DASH}_](?<series>(?:[a-z]{1,20}-){1,2})|[${DASH}_]|\s{0,12}(?:\\?#|(?:n[or]\.|n\.?[°º])\s?)?)` +
  String.raw`(?<digits>\d{1,7})(?<suffix>[a-z](?![\p{LC}\p{N}])|\.\d{1,2}(?![\d.]*\d))?(?![\p{LC}\p{N}]|-\d\d-\d\d)`;

/** Words that join to an id with a hyphen, and name no series. */
const JOINED_WORDS = /^(?:(?:pre|post|non|per|see|by|and|or|to|in|of|the|part|super[sc]ed\w+|since|after|before)-)+/i;

export interface IdMatch {
  reference: Reference & { number: number };
  /** Offsets within the match: where the id begins, and where its digits do. */
  idOffset: number;
  digitsOffset: number;
  digits: string;
}

export function readId(found: RegExpMatchArray): IdMatch {
  const { lead = '', series = '', digits = '', suffix = '' } = found.groups ?? {};
  const idOffset = JOINED_WORDS.exec(lead)?.[0].length ?? 0;
  const reference: IdMatch['reference'] = { number: Number(digits) };
  const name = (lead || series) && seriesOf(lead.slice(idOffset) + series);
  if (name) reference.series = name;
  if (suffix) reference.suffix = suffix.toLowerCase();
  return { reference, idOffset, digitsOffset: found[0].length - suffix.length - digits.length, digits };
}

const REST_OF_LIST = String.raw`(?:(?:,|,?\s+and|/)\s*(?:adr\W?)?\d{1,7}){0,9}(?:\s\([^()]{1,200}\))?`;
const NO_NAME = anyOf(
  'the, this, our, a, an, of, to, for, and, same, current, present, whole, entire, that, adrs?, decisions?',
);
const NAME = String.raw`(?:(?:the|a|an|their)\s+)?(?:(?!${NO_NAME}\s)[^\s,;:()]+\s+){1,3}`;
const HOME = anyOf('repo, repository, project, monorepo, codebase');
const NO_COMPOUND = String.raw`(?!\s+(?:pattern|layer|class|structure|layout|root)|[\w-])`;
const PROJECT_BEHIND = new RegExp(
  String.raw`^${REST_OF_LIST},?\s+(?:(?:of|in|from)\s+${NAME}${HOME}|of\s+${NAME}(?:service|team|log|platform|product)|\((?:(?:of|in|from)\s+${NAME}${HOME}|${NAME}repo)(?=\)))${NO_COMPOUND}`,
  'i',
);
const PROJECT_IN_FRONT = new RegExp(String.raw`\b(?:upstream|their|${NAME}${HOME}['’]s)\s+$`, 'i');

/** "ADR-5 of the billing repository", and "upstream ADR-5". The offsets are the id's. */
export function isAnotherProjects(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - 80), start);
  const isOwned = /(?:['’]s|upstream|their)\s+$/i.test(before) && !/\b(?:this|our|the)\s+\w+['’]s\s+$/i.test(before);
  return PROJECT_BEHIND.test(text.slice(end, end + 300)) || (isOwned && PROJECT_IN_FRONT.test(before));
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
