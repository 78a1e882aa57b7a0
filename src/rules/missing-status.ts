import { action, remedy } from '../base/remedy.js';
import { isConvention, readableRecords } from '../log/conventions.js';
import { argumentFor, idOf } from '../log/ids.js';
import { causes, locatedAt, titlePlace } from './problem-parts.js';
import type { Problem, Rule } from './rule.js';

export const missingStatus: Rule = {
  summary: 'A record states no status, in a log where nearly all do',
  severity: 'warning',
  learnsFromLog: true,
  check: ({ logs }) =>
    logs.logs.flatMap((log) => {
      const records = readableRecords(log);
      const silent = records.filter(({ status }) => status === 'none');
      const stating = records.length - silent.length;
      return (isConvention(stating, records.length) ? silent : []).map(
        (record): Problem => ({
          ...locatedAt(titlePlace(record)),
          message: `${idOf(record)} states no status${record.facts.mayStateStatus ? ' that could be read' : ''}, though ${stating} of its log's ${records.length} records state one`,
          help: remedy`run ${action('status', argumentFor(record, logs), '<status>')}`,
          only: Boolean(record.facts.isSignpost ?? record.facts.mayStateStatus) && 'on request',
          causes: [causes.section(record, 'status')],
        }),
      );
    }),
};
