import { LazyPattern } from '../base/lazy-pattern.js';
import type { Span } from '../base/spans.js';
import { PROPOSAL_WORD } from '../languages/proposals.js';
import { NUMBER_PLACEHOLDER } from '../languages/record-name.js';

const WORD_OF_ID = String.raw`(?:(?:[a-z][a-z\d]*-){0,2}m?adr(?:-[a-z]+){0,2}?|${PROPOSAL_WORD})[-_:\s]{0,2}#?`;
/**
 * A word such as "draft" or "TBD" in place of a number. It counts only if it is the whole value, or if punctuation
 * separates it from the title.
 */
const WORD = String.raw`(?:draft|tbd|tba|\?{1,5}|<?to be assigned>?|unassigned)(?=\s*(?:$|[.:\]–—]|-\s))`;
const OPENING = new LazyPattern(
  String.raw`^[^a-z\d?<]{0,8}(?:${WORD_OF_ID})?(${NUMBER_PLACEHOLDER}(?![a-z\d])|${WORD})`,
  'di',
);

/**
 * Returns the span of the number placeholder at the start of a draft's title or id: `XXXX` in "ADR-XXXX: Use queues".
 */
export function numberPlaceholderIn(text: string): Span | undefined {
  const [start, end] = OPENING.exec(text.slice(0, 100))?.indices?.[1] ?? [];
  return start === undefined || end === undefined ? undefined : { start, end };
}
