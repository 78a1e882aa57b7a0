import { capitalize } from '../base/text.js';
import { idOf } from '../log/ids.js';
import { findIndexes, isMisstated, type LogIndex } from '../log/indexes.js';
import type { DecisionRecord } from '../log/model.js';
import { placeIn, statusPlace, statusWord, titlePlace } from './parts.js';
import type { LogRule, Problem } from './rule.js';

function checkIndex({ page, marked, entries, omitted }: LogIndex): Problem[] {
  const remedy = (record: DecisionRecord): Pick<Problem, 'help' | 'fix'> => ({
    help: `${record.conflict ? 'settle its status, then ' : ''}run \`adr-guard ${marked ? 'index --write' : 'verify --fix'}\``,
    fix: { kind: 'index', record },
  });
  return [
    ...omitted.map((record) => ({
      ...remedy(record),
      message: `the index does not list ${idOf(record)}`,
      at: placeIn(page, entries.at(-1)?.entry),
      related: [titlePlace(record)],
      subjects: [record.path],
      detail: 'omitted',
    })),
    ...entries.filter(isMisstated).map(({ entry, record }) => ({
      ...remedy(record),
      message: `the index lists ${idOf(record)} as ${capitalize(entry.status ?? '')}, but it is ${statusWord(record)}`,
      at: placeIn(page, entry),
      related: [statusPlace(record)],
      subjects: [record.path],
      detail: 'status',
    })),
  ];
}

export const staleIndex: LogRule = {
  scope: 'log',
  summary: 'An index page omits a record, or gives it another status',
  severity: 'warning',
  check: ({ logs }) => findIndexes(logs).flatMap(checkIndex),
};
