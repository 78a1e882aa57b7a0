import { anyOf } from '../base/patterns.js';

// Logs of proposals have ids such as RFC 0001, PEP 8 and EIP-20. Any text may also cite other projects' proposals, so
// such an id refers to a record only if some log uses that prefix (its "series").

/** Words that end in "ep" or "ip" like a proposal prefix, but are not one. */
const ORDINARY_WORDS = anyOf(
  'step, keep, deep, prep, grep, sleep, sweep, skip, ship, chip, clip, trip, strip, gzip, wip, vip',
);

/**
 * Pattern source for the prefix of a proposal id, for use with the `i` flag. Most prefixes abbreviate some project's
 * "Enhancement Proposal" or "Improvement Proposal".
 */
export const PROPOSAL_WORD = `(?:rf[cd]|erc|(?!${ORDINARY_WORDS}s?(?![a-z]))[a-z]{1,3}[ei]p)`;

/** The last letters of every `PROPOSAL_WORD`, for a cheap first search. */
export const PROPOSAL_ENDING = '(?:rf[cd]|erc|[ei]p)';

const WHOLE_WORD = new RegExp(`^(${PROPOSAL_WORD})s?$`, 'i');
const KNOWN_IN_ANY_CASE = /^(?:rf[cd]|[pk]ep|eip)$/;

/** True if the word, taken from a file name, a label or a reference, is a proposal prefix such as `rfc` or `pep`. */
export function isProposalSeries(series: string | undefined): boolean {
  return series !== undefined && WHOLE_WORD.exec(series)?.[1] === series;
}

/**
 * Returns the series that a word in a sentence names: `rfc` for "RFCs". Except for the best-known prefixes, the word
 * must be in capitals, so "tip" and "zip" do not count.
 */
export function proposalSeriesOf(word: string): string | undefined {
  const written = WHOLE_WORD.exec(word)?.[1];
  const series = written?.toLowerCase() ?? '';
  return written === series.toUpperCase() || KNOWN_IN_ANY_CASE.test(series) ? series : undefined;
}

const WRITTEN_WITH_SPACE = /^(?:rf[cd]|[djnp]ep)$/;

/** The usual separator between the prefix and the number: a space in "PEP 8", a hyphen in "EIP-20". */
export function usualIdSeparator(series: string): string {
  return WRITTEN_WITH_SPACE.test(series) ? ' ' : '-';
}

/** IETF RFCs with a number below about this one are rarely cited today. */
export const FIRST_IETF_IN_USE = 700;

/**
 * True if "RFC" with these digits may be an internet standard. A team's own RFC numbers are usually small or
 * zero-padded.
 */
export function mayBeIetf(series: string | undefined, digits: string): boolean {
  return series === 'rfc' && Number(digits) >= (digits[0] === '0' ? FIRST_IETF_IN_USE : 100);
}
