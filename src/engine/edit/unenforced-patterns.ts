import { listed, plural, shorten } from '../../base/prose.js';
import { formatOf } from '../../formats/registry.js';
import { type StatusWords, statusOfStatement } from '../../log/catalogue.js';
import { idOf } from '../../log/ids.js';
import type { DecisionRecord } from '../../log/model.js';
import { readRecordText } from '../../record/read.js';

/** A note about the patterns that stop being enforced because the `edited` text of the record is no longer accepted. */
export function unenforcedPatternsNote(record: DecisionRecord, edited: string, words: StatusWords): string[] {
  const patterns = record.facts.enforces?.filter(({ fault }) => !fault) ?? [];
  if (record.status !== 'accepted' || !patterns.length) return [];
  const { statuses = [] } = readRecordText(edited, formatOf(record.path));
  if (!statuses.length || statuses.some((statement) => statusOfStatement(statement, words) === 'accepted')) return [];
  const shown = listed(patterns.map(({ pattern }) => `\`${shorten(pattern, 60)}\``));
  const [stop, them] = patterns.length > 1 ? ['stop', 'them'] : ['stops', 'it'];
  return [
    `${plural(patterns.length, 'enforced pattern')} of ${idOf(record)} ${stop} applying: ${shown}; to keep ${them}, copy the Enforcement block into an accepted record`,
  ];
}
