import { WORDS } from './registry.js';
import type { Status } from './status.js';

const PHRASES = new Map(
  Object.entries(WORDS.statuses).flatMap(([kind, lists]) =>
    lists.flatMap((list) => list.split(/,\s+/)).map((phrase) => [phrase, kind as Status] as const),
  ),
);

export interface StatusPhrase {
  kind: Status;
  /** How many words it takes. */
  length: number;
}

/** The longest known status that these lower-case words begin with. */
export function statusPhraseAt(words: readonly string[], from = 0): StatusPhrase | undefined {
  for (let length = Math.min(3, words.length - from); length > 0; length--) {
    const kind = PHRASES.get(words.slice(from, from + length).join(' '));
    if (kind) return { kind, length };
  }
  return undefined;
}
