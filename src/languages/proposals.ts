import { anyOf } from '../base/patterns.js';

// Logs of proposals have ids such as RFC 0001, PEP 8 and EIP-20. Any text may cite other people's too, so such an id is read
// as one of a series, and means a record only where a log goes by that word.

const ENGLISH = anyOf(
  'step, keep, deep, prep, grep, sleep, sweep, skip, ship, chip, clip, trip, strip, gzip, wip, vip',
);

/** Most stand for some project's Enhancement or Improvement Proposal. It is for patterns that ignore case. */
export const PROPOSAL_WORD = `(?:rf[cd]|erc|(?!${ENGLISH}s?(?![a-z]))[a-z]{1,3}[ei]p)`;

/** How each such word ends, for a quick search. */
export const PROPOSAL_ENDING = '(?:rf[cd]|erc|[ei]p)';

const WHOLE_WORD = new RegExp(`^(${PROPOSAL_WORD})s?$`, 'i');
const KNOWN_IN_ANY_CASE = /^(?:rf[cd]|[pk]ep|eip)$/;

/** True for `rfc` and `pep`, as a file name, a label or a reference has them. */
export function isProposalSeries(series: string | undefined): boolean {
  return series !== undefined && WHOLE_WORD.exec(series)?.[1] === series;
}

/** The series that a word of a sentence names: `rfc` for "RFCs". "Tip" and "zip" need capitals. */
export function proposalSeriesOf(word: string): string | undefined {
  const written = WHOLE_WORD.exec(word)?.[1];
  const series = written?.toLowerCase() ?? '';
  return written === series.toUpperCase() || KNOWN_IN_ANY_CASE.test(series) ? series : undefined;
}

const SPACED = /^(?:rf[cd]|[djnp]ep)$/;

/** What such ids mostly have between the word and the number: "PEP 8", but "EIP-20". */
export function usualJoint(series: string): string {
  return SPACED.test(series) ? ' ' : '-';
}

/** The IETF's RFCs that are still cited begin about here. */
export const FIRST_IETF_IN_USE = 700;

/** Whether "RFC" with these digits may be an internet standard. A team pads its numbers, or has few. */
export function mayBeIetf(series: string | undefined, digits: string): boolean {
  return series === 'rfc' && Number(digits) >= (digits[0] === '0' ? FIRST_IETF_IN_USE : 100);
}
