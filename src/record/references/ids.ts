import { LazyPattern } from '../../base/lazy-pattern.js';
import { matchAt, matchesIn } from '../../base/patterns.js';
import type { Span } from '../../base/spans.js';
import type { Doubt } from '../../languages/claim.js';
import { COUNTED, QUALIFIES_ID } from '../../languages/en/reference-words.js';
import { PROPOSAL_WORD } from '../../languages/proposals.js';
import { idsIn, proposalIdsIn, type WrittenId } from '../../languages/references.js';
import type { WrittenReference } from './reference.js';

// Finds ids in any text, source code included.

export type Candidate = Omit<WrittenReference, 'context'>;

/** A year or an amount: "ADR 2023" on dangerous goods, and a hotel's "ADR 120 USD". */
const QUANTITY = new LazyPattern(String.raw`^ADRs? (?:20\d\d\b|[1-9]\d*(?: ?(?:[€$£%]|USD|EUR|GBP)|${COUNTED}))`);

const BEHIND_SCHEME = /(?<=:\/\/[^\s"'<>()[\]|,]{0,200})/y;

const NAME_GOES_ON = new LazyPattern(String.raw`^(?:[-_](?!adr)\p{LC}|\.[a-z]{1,4}\b|-\d|\$?\{|%[sd])`, 'iu');
const NAME_HAS_BEGUN = new LazyPattern(String.raw`(?:[\p{L}\d]_|[.$]|(?<![a-z\d/])/)$`, 'iu');

/** What the shape of an id says against it, with the characters that touch it. */
function doubtByShape(text: string, { start, end }: Span, isProse: boolean): Doubt | undefined {
  const [before, written, after] = [
    text.slice(Math.max(0, start - 8), start),
    text.slice(start, end),
    text.slice(end, end + 16),
  ];
  // "ADR" may end the line above item 3.
  const isCut = written.includes('\n') && (!isProse || (/\n\s*[1-9]\d*$/.test(written) && /^[.)] /.test(after)));
  const isInAddress = /\S$/.test(before) && matchAt(BEHIND_SCHEME, text, start);
  if (isCut || isInAddress || QUANTITY.test(written + after)) return 'lookalike';
  // `adr-0005-flow.png`, `MAX_ADR_5`, `ADR-1-2`, `$adr5`, `ADR-00${n}` and the command "adr 3".
  const isPartOfName =
    (NAME_GOES_ON.test(after) && !before.endsWith('#') && !QUALIFIES_ID.test(after)) ||
    NAME_HAS_BEGUN.test(before) ||
    /^adr\s+[1-9]/.test(written);
  // `adr5`, `ADR_0005`, `ADR-5(x)` and `x = adr-2`.
  const isIdentifier =
    /^(?:[A-Z]?[a-z]+\d|[A-Z]+[1-9]|[A-Za-z]+_)/.test(written) ||
    /^(?:\(|\s?=)/.test(after) ||
    (/^adr-[1-9]/.test(written) && /(?:[=[+]|return) ?$/.test(before));
  return isPartOfName || (!isProse && isIdentifier) ? 'name in code' : undefined;
}

/** No number of a time, a share or a file's name. Behind a comma, one may be a count. */
const ITEM = String.raw`\d{1,7}\b(?![-.:]\w|%)`;
const LIST = new LazyPattern(String.raw`^(?:, ?${ITEM}(?!${COUNTED}| (?:of|more)\b)|(?:,? and| ?[/&+]) ?${ITEM})+`);

export function numberAt(start: number, digits: string): Candidate {
  const end = start + digits.length;
  return { number: Number(digits), start, end, digits: { start, end } };
}

/** "ADRs 2, 3 and 4" and "ADR-02/03" name the others without a prefix. After "ADR", they must be padded like the first. */
function listedAfter(text: string, { start, end, digits: first, reference: { series } }: WrittenId): Candidate[] {
  const list = LIST.exec(text.slice(end, end + 100))?.[0];
  if (!list || (/\/(?:19|20)\d\d$|^,\d{3}$/.test(list) && text[first.start] !== '0')) return [];
  const isPlural = /adrs|^[a-z]{3,5}s(?![a-z]|-adr)/i.test(text.slice(start, end));
  return [...list.matchAll(/\d+/g)]
    .filter(([digits]) => isPlural || (digits[0] === '0' && digits.length === first.end - first.start))
    .map(({ 0: digits, index }) => ({ ...numberAt(end + index, digits), series }));
}

/** The usual id of a link or an aside. Nothing touches it, and no list follows. */
const SET_OFF = /(?<=[ [(])ADR-\d+[\])]/y;

export function idCandidates(text: string, isProse: boolean): Candidate[] {
  const candidates: Candidate[] = [];
  for (const id of idsIn(text).concat(proposalIdsIn(text))) {
    const { reference, start, end, digits } = id;
    const { number, series, suffix } = reference;
    const isSetOff = matchAt(SET_OFF, text, start) !== null;
    const doubt = isSetOff ? undefined : doubtByShape(text, id, isProse);
    candidates.push({ number, series, suffix, start, end, digits, doubt });
    if (!doubt && !isSetOff) candidates.push(...listedAfter(text, id));
  }
  return candidates;
}

/** `REQ-011`, `1,011` and `011-4` are other things' numbers. */
const PADDED_NUMBER = /0(?<![\w#][-_.:]?0|\d,0)\d{2,4}(?![\w%]|[-_.:,]\d|[-_]\p{L}|\.[a-z])/gu;

/** Markup or an entity may stand between "ADR" and its number. */
const BEHIND_ADR = /(?<=\badrs?(?:&nbsp;|[\s*_]){1,6})/iy;

/** Records often cite each other as `0011`. */
export function paddedNumbers(text: string): Candidate[] {
  return matchesIn(text, PADDED_NUMBER).map(({ 0: digits, index }) =>
    Object.assign(numberAt(index, digits), { bare: matchAt(BEHIND_ADR, text, index) ? undefined : digits }),
  );
}

const RANGE_JOINT = String.raw`(?:\s+(?:through|thru|to)\s+|\s?(?:\.\.|–)\s?)(?:(?:adr|${PROPOSAL_WORD})\W?)?`;
const [RANGE_UP_TO, RANGE_FROM] = [
  new LazyPattern(`\\d${RANGE_JOINT}$`, 'i'),
  new LazyPattern(`^${RANGE_JOINT}\\d`, 'i'),
];

export function endsRange(before: string, after: string): boolean {
  return RANGE_UP_TO.test(before.slice(-24)) || RANGE_FROM.test(after);
}
