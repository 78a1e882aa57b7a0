import { action, remedy } from '../base/remedy.js';
import { idInLog } from '../log/ids.js';
import { lookUp } from '../log/lookup.js';
import { causes, placeIn } from './parts.js';
import type { Problem, Rule } from './rule.js';

export const unknownReference: Rule = {
  summary: 'An id in the text matches no record',
  severity: 'warning',
  check: ({ logs }) => {
    const problems: Problem[] = [];
    for (const record of logs.records) {
      for (const mention of record.facts.mentions ?? []) {
        // A record's own heading number is `number-mismatch`'s business.
        if (mention.number === record.facts.headingId?.number || lookUp(logs, record, mention).kind !== 'missing')
          continue;
        problems.push({
          message: `${idInLog(record.log, mention.number, record)} matches no record`,
          help: remedy`correct the id (${action('list')} shows them all), or make it a link if it is another project's`,
          at: placeIn(record, mention),
          subjects: [record.path],
          detail: String(mention.number),
          causes: [causes.citation(record.path, mention.number)],
        });
      }
    }
    return problems;
  },
};
