import { LazyPattern } from '../../base/lazy-pattern.js';
import { matchAt, matchesIn } from '../../base/patterns.js';
import type { Span } from '../../base/spans.js';
import type { Doubt } from '../../languages/claim.js';
import { PLURAL_ID_PREFIX } from '../../languages/en/record-words.js';
import { COUNTED, QUALIFIES_ID } from '../../languages/en/reference-words.js';
import { PROPOSAL_WORD } from '../../languages/proposals.js';
import { idsIn, proposalIdsIn, type WrittenId } from '../../languages/references.js';
import type { WrittenReference } from './reference.js';

// Finds ids in any text, source code included.

/** Text that looks like a reference, before its position and the words around it are considered. */
export type ReferenceCandidate = Omit<WrittenReference, 'context'>;

/** Matches "ADR" with a year or an amount, such as the dangerous goods treaty "ADR 2023" or a hotel's "ADR 120 USD". */
const QUANTITY = new LazyPattern(String.raw`^ADRs? (?:20\d\d\b|[1-9]\d*(?: ?(?:[€$£%]|USD|EUR|GBP)|${COUNTED}))`);

const INSIDE_URL = /(?<=:\/\/[^\s"'<>()[\]|,]{0,200})/y;

const NAME_CONTINUES = new LazyPattern(String.raw`^(?:[-_](?!adr)\p{LC}|\.[a-z]{1,4}\b|-\d|\$?\{|%[sd])`, 'iu');
const NAME_PRECEDES = new LazyPattern(String.raw`(?:[\p{L}\d]_|[.$]|(?<![a-z\d/])/)$`, 'iu');

/** Matches lower-case "adr 3", which is more likely a shell command than an id. */
const ADR_COMMAND = /^adr\s+[1-9]/;

/** Matches `adr-2`, which in source code may be a variable minus a number. */
const MAY_BE_SUBTRACTION = /^adr-[1-9]/;

/** Matches source code that an expression follows, such as `x = ` or `return `. */
const BEFORE_EXPRESSION = /(?:[=[+]|return) ?$/;

/** Returns a reason to think that an id is not a citation, judging by its spelling and the characters next to it. */
function doubtByShape(text: string, { start, end }: Span, isProse: boolean): Doubt | undefined {
  const [before, written, after] = [
    text.slice(Math.max(0, start - 8), start),
    text.slice(start, end),
    text.slice(end, end + 16),
  ];
  // A match across a line break may be a line that ends in "ADR", followed by the list item "3.".
  const isCut = written.includes('\n') && (!isProse || (/\n\s*[1-9]\d*$/.test(written) && /^[.)] /.test(after)));
  const isInAddress = /\S$/.test(before) && matchAt(INSIDE_URL, text, start);
  if (isCut || isInAddress || QUANTITY.test(written + after)) return 'lookalike';
  // For example `adr-0005-flow.png`, `MAX_ADR_5`, `ADR-1-2`, `$adr5`, `ADR-00${n}` and the command "adr 3".
  const isPartOfName =
    (NAME_CONTINUES.test(after) && !before.endsWith('#') && !QUALIFIES_ID.test(after)) ||
    NAME_PRECEDES.test(before) ||
    ADR_COMMAND.test(written);
  // For example `adr5`, `ADR_0005`, `ADR-5(x)` and `x = adr-2`.
  const isIdentifier =
    /^(?:[A-Z]?[a-z]+\d|[A-Z]+[1-9]|[A-Za-z]+_)/.test(written) ||
    /^(?:\(|\s?=)/.test(after) ||
    (MAY_BE_SUBTRACTION.test(written) && BEFORE_EXPRESSION.test(before));
  return isPartOfName || (!isProse && isIdentifier) ? 'name in code' : undefined;
}

/**
 * A number in a list of ids, but not part of a time, a percentage or a file name. `LIST` also rejects a count after a
 * comma, as in "ADR-2, 3 weeks ago".
 */
const ITEM = String.raw`\d{1,7}\b(?![-.:]\w|%)`;
const LIST = new LazyPattern(String.raw`^(?:, ?${ITEM}(?!${COUNTED}| (?:of|more)\b)|(?:,? and| ?[/&+]) ?${ITEM})+`);

export function numberAt(start: number, digits: string): ReferenceCandidate {
  const end = start + digits.length;
  return { number: Number(digits), start, end, digits: { start, end } };
}

/**
 * Returns the numbers listed after an id without a prefix, as in "ADRs 2, 3 and 4" and "ADR-02/03". After the singular
 * "ADR", they must be zero-padded like the first.
 */
function listedAfter(
  text: string,
  { start, end, digits: first, reference: { series } }: WrittenId,
): ReferenceCandidate[] {
  const list = LIST.exec(text.slice(end, end + 100))?.[0];
  if (!list || (/\/(?:19|20)\d\d$|^,\d{3}$/.test(list) && text[first.start] !== '0')) return [];
  const isPlural = PLURAL_ID_PREFIX.test(text.slice(start, end));
  return [...list.matchAll(/\d+/g)]
    .filter(([digits]) => isPlural || (digits[0] === '0' && digits.length === first.end - first.start))
    .map(({ 0: digits, index }) => ({ ...numberAt(end + index, digits), series }));
}

/** Matches an id directly before a closing bracket, as in "[ADR-12]". This common form needs no further checks. */
const BEFORE_CLOSING_BRACKET = /(?<=[ [(])ADR-\d+[\])]/y;

export function idCandidates(text: string, isProse: boolean): ReferenceCandidate[] {
  const candidates: ReferenceCandidate[] = [];
  for (const id of idsIn(text).concat(proposalIdsIn(text))) {
    const { reference, start, end, digits } = id;
    const { number, series, suffix } = reference;
    const isBeforeBracket = matchAt(BEFORE_CLOSING_BRACKET, text, start) !== null;
    const doubt = isBeforeBracket ? undefined : doubtByShape(text, id, isProse);
    candidates.push({ number, series, suffix, start, end, digits, doubt });
    if (!doubt && !isBeforeBracket) candidates.push(...listedAfter(text, id));
  }
  return candidates;
}

/**
 * Matches a zero-padded number such as `0011`, unless it is part of something else, as in `REQ-011`, `1,011` or
 * `011-4`.
 */
const PADDED_NUMBER = /0(?<![\w#][-_.:]?0|\d,0)\d{2,4}(?![\w%]|[-_.:,]\d|[-_]\p{L}|\.[a-z])/gu;

/** Matches right after "ADR", also if emphasis marks or `&nbsp;` come between that word and the number. */
const AFTER_ADR = /(?<=\badrs?(?:&nbsp;|[\s*_]){1,6})/iy;

/** Finds zero-padded numbers, because records often cite each other as just `0011`. */
export function paddedNumbers(text: string): ReferenceCandidate[] {
  return matchesIn(text, PADDED_NUMBER).map(({ 0: digits, index }) =>
    Object.assign(numberAt(index, digits), { bare: matchAt(AFTER_ADR, text, index) ? undefined : digits }),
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
