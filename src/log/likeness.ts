import { tally } from '../base/collections.js';
import type { DecisionRecord } from './model.js';
import { stemsOf } from './title-words.js';

/** Only this many characters are compared, because the start of a long record is enough to show its topic. */
const MOST_CHARS = 20_000;

const wordsIn = (text: string): string[] => stemsOf(text.slice(0, MOST_CHARS).replace(/\d+/g, ' '));

/** How many records are sampled to find the words that the log uses everywhere. */
const SAMPLE = 12;

function sampleOf(records: readonly DecisionRecord[]): DecisionRecord[] {
  const step = Math.ceil(records.length / SAMPLE);
  return records.filter((_, order) => order % step === 0);
}

/**
 * Returns the share of words that two records have in common, from 0 to 1. A word that several other records also have
 * is ignored, because it comes from the log's template or everyday language.
 */
export function likeness(
  a: DecisionRecord,
  b: DecisionRecord,
  textsOf: (records: readonly DecisionRecord[]) => Map<DecisionRecord, string>,
): number {
  const others = sampleOf(a.log.records).filter((other) => other !== a && other !== b);
  const texts = textsOf([a, b, ...others]);
  const wordsOf = (record: DecisionRecord): string[] => wordsIn(texts.get(record) ?? '');
  const counts = tally(others.flatMap(wordsOf));
  const isRare = (word: string): boolean => (counts.get(word) ?? 0) < 2;
  const [ours, theirs] = [wordsOf(a).filter(isRare), new Set(wordsOf(b).filter(isRare))];
  const shared = ours.filter((word) => theirs.has(word)).length;
  return shared && (2 * shared) / (ours.length + theirs.size);
}
