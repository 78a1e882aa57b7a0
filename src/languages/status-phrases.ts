import { foreignStatusAt } from './foreign/status-words.js';
import { WORDS } from './registry.js';
import type { Status } from './status.js';

const byPhrase = (statuses: Partial<Record<Status, string>>): Map<string, Status> =>
  new Map(
    Object.entries(statuses).flatMap(([kind, list]) =>
      list.split(/,\s+/).map((phrase) => [phrase, kind as Status] as const),
    ),
  );

const PHRASES = byPhrase(WORDS.statuses);
const LOOSE_PHRASES = byPhrase(WORDS.looseStatuses);

/** The maximum number of words in a status phrase. */
export const LONGEST_STATUS = 4;

export interface StatusPhrase {
  kind: Status;
  /** The number of words in the phrase. */
  length: number;
}

function phraseAt(phrases: ReadonlyMap<string, Status>, words: readonly string[]): StatusPhrase | undefined {
  for (let length = Math.min(LONGEST_STATUS, words.length); length > 0; length--) {
    const kind = phrases.get(words.slice(0, length).join(' '));
    if (kind) return { kind, length };
  }
  return undefined;
}

/** Returns the longest English status phrase at the start of these lower-case words. */
export const englishStatusAt = (words: readonly string[]): StatusPhrase | undefined => phraseAt(PHRASES, words);

/** Like `englishStatusAt`, for words such as "current" that count as a status only where a status is expected. */
export const looseStatusAt = (words: readonly string[]): StatusPhrase | undefined => phraseAt(LOOSE_PHRASES, words);

/** Returns the status phrase at the start of these lower-case words, in any language. */
export function statusPhraseAt(words: readonly string[]): StatusPhrase | undefined {
  const english = englishStatusAt(words);
  const foreign = english ? undefined : foreignStatusAt(words);
  return foreign ? { kind: PHRASES.get(foreign.word) ?? 'other', length: foreign.length } : english;
}
