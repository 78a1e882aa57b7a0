import type { Inline } from '../formats/inline.js';
import { mayBeIetf, PROPOSAL_ENDING, proposalSeriesOf } from './proposals.js';
import { proposalIdsIn } from './references.js';
import type { Token } from './token.js';

const MAY_CONTAIN_SERIES = new RegExp(`${PROPOSAL_ENDING}s?(?![a-z])`, 'i');
const MEANS_THIS = /^(?:this|present|current)$/;

/**
 * Merges an id such as "RFC 12" into one reference token, and makes "this RFC" read as "this ADR". Changes nothing if
 * the text also contains an ADR id.
 */
export function withProposalIds(tokens: Token[], { start, visible }: Inline): Token[] {
  if (!MAY_CONTAIN_SERIES.test(visible) || tokens.some(({ isId }) => isId)) return tokens;
  const ids = new Map(proposalIdsIn(visible).map((id) => [start + id.start, id]));
  const read: Token[] = [];
  for (const token of tokens) {
    const last = read.at(-1);
    if (last?.isId && token.start < last.end) continue;
    const id = ids.get(token.start);
    const ownSeries = MEANS_THIS.test(last?.symbol ?? '') ? proposalSeriesOf(token.text) : undefined;
    if (id) {
      const text = visible.slice(id.start, id.end);
      read.push({ symbol: 'REF', text, start: token.start, end: start + id.end, reference: id.reference, isId: true });
    } else read.push(ownSeries ? { ...token, symbol: 'adr', ownSeries } : token);
  }
  return read;
}

/** Marks a reference such as "RFC 2616" as uncertain, because it may mean an internet standard. */
export function withIetfDoubt(token: Token): Token {
  const { reference, text, isId } = token;
  const isDoubted = isId && reference?.series && mayBeIetf(reference.series, /\d+/.exec(text)?.[0] ?? '');
  return isDoubted ? { ...token, reference: { ...reference, doubt: 'internet standard' } } : token;
}
