import { LIMITS } from '../base/limits.js';
import type { Adr } from './adr.js';
import { verbOffsets } from './claims/verbs.js';

export function unreadable(reason: string): Adr {
  return { unreadable: { text: reason, line: 1, column: 1 } };
}

export function oversized(): Adr {
  return unreadable(`it is larger than the limit of ${LIMITS.recordBytes / 1024 / 1024} MB`);
}

/** The limit that this text is past, in words. Size alone does not bound the time and memory that reading takes. */
export function exceededLimit(text: string): string | undefined {
  const { recordBlocks, recordMarks, recordVerbs } = LIMITS;
  const exceeds = (separator: RegExp, limit: number): boolean =>
    text.length > limit && text.split(separator, limit + 2).length > limit + 1;
  if (exceeds(/[\r\n][ \t]{0,9}(?:[-+*#>=~\r]|\d{1,9}[.)]|(?<!\r)\n)/, recordBlocks))
    return `${recordBlocks} paragraphs`;
  if (exceeds(/[[|`<:]/, recordMarks)) return `${recordMarks} markup characters`;
  return text.length > recordVerbs && verbOffsets(text).length > recordVerbs
    ? `${recordVerbs} supersession verbs`
    : undefined;
}
