import { action, remedy } from '../base/remedy.js';
import { idInLog } from '../log/ids.js';
import { lookUp } from '../log/lookup.js';
import type { DecisionLog } from '../log/model.js';
import { causes, placeIn } from './parts.js';
import type { Problem, Rule } from './rule.js';

const RECENT = 10;

/** A number close to the latest is most likely taken by a branch that was not fetched. In a log numbered by issue, any may be. */
function isHeldOpen({ byNumber, records }: DecisionLog, number: number): boolean {
  const latest = records.findLast((record) => record.number !== null)?.number ?? 0;
  const isSparse = latest - (records[0]?.number ?? 0) > byNumber.size * 3;
  return byNumber.size > RECENT * 2 && (Math.abs(latest - number) <= RECENT || isSparse);
}

export const unknownReference: Rule = {
  summary: 'An id in the text matches no record',
  severity: 'warning',
  check: ({ logs }) => {
    const problems: Problem[] = [];
    for (const record of logs.records) {
      for (const mention of record.facts.mentions ?? []) {
        // A record's own heading number is `number-mismatch`'s business.
        if (mention.foreign || mention.number === record.facts.headingId?.number) continue;
        if (lookUp(logs, record, mention).kind !== 'missing') continue;
        problems.push({
          message: `${idInLog(record.log, mention.number, record)} matches no record`,
          help: remedy`correct the id (${action('list')} shows them all), or make it a link if it is another project's`,
          at: placeIn(record, mention),
          subjects: [record.path],
          detail: String(mention.number),
          causes: [causes.citation(record.path, mention.number)],
          only: isHeldOpen(record.log, mention.number) && 'on request',
          misses: { log: record.log, number: mention.number },
        });
      }
    }
    return problems;
  },
};
