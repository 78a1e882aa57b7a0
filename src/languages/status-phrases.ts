import { foreignStatusAt } from './foreign/status-words.js';
import { WORDS } from './registry.js';
import type { Status } from './status.js';

const PHRASES = new Map(
  Object.entries(WORDS.statuses).flatMap(([kind, list]) =>
    list.split(/,\s+/).map((phrase) => [phrase, kind as Status] as const),
  ),
);

export interface StatusPhrase {
  kind: Status;
  /** How many words it takes. */
  length: number;
}

/** The longest English status that these lower-case words begin with. */
export function englishStatusAt(words: readonly string[]): StatusPhrase | undefined {
  for (let length = Math.min(3, words.length); length > 0; length--) {
    const kind = PHRASES.get(words.slice(0, length).join(' '));
    if (kind) return { kind, length };
  }
  return undefined;
}

/** The same in any language. */
export function statusPhraseAt(words: readonly string[]): StatusPhrase | undefined {
  const english = englishStatusAt(words);
  const foreign = english ? undefined : foreignStatusAt(words);
  return foreign ? { kind: PHRASES.get(foreign.word) ?? 'other', length: foreign.length } : english;
}
