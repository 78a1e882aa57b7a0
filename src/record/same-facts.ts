import { memoize } from '../base/collections.js';
import { formatOf } from '../formats/registry.js';
import type { RecordFacts } from './facts.js';
import { readRecord } from './read.js';

/** Of a place, a rule can tell only whether it shares its line with another, unless a waiver covers some lines. */
function asRulesSee(facts: RecordFacts, withDecision: boolean): string {
  if (facts.waivers?.some(({ lines }) => lines)) return JSON.stringify(facts);
  let count = 0;
  const rankOf = memoize((_line: number) => count++);
  return JSON.stringify({ ...facts, decision: facts.decision && withDecision && facts.decision[0] }, (key, value) =>
    key === 'column' ? undefined : key === 'line' || key === 'titleLine' ? rankOf(value) : value,
  );
}

/** Whether these versions of a record differ in nothing that a check reports. `withDecision` counts the Decision's words. */
export function haveSameFacts(path: string, versions: readonly Buffer[], withDecision: boolean): boolean {
  const all = versions.map((bytes) => readRecord(bytes, formatOf(path)));
  return (
    !all.some(({ notUnicode }) => notUnicode) && new Set(all.map((facts) => asRulesSee(facts, withDecision))).size === 1
  );
}
