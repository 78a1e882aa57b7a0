import { capitalize } from '../base/prose.js';
import { action, remedy } from '../base/remedy.js';
import { idOf } from '../log/ids.js';
import { findIndexes, isMisstated, type LogIndex } from '../log/indexes.js';
import type { DecisionRecord } from '../log/model.js';
import { placeIn, statusPlace, statusWord, titlePlace } from './parts.js';
import type { Problem, Rule } from './rule.js';

function checkIndex({ page, marked, entries, omitted }: LogIndex): Problem[] {
  const mending = (record: DecisionRecord): Pick<Problem, 'help' | 'fix'> => ({
    help: remedy`${record.conflict ? 'settle its status, then ' : ''}run ${marked ? action('index', '--write') : action('verify', '--fix')}`,
    fix: { kind: 'index', record },
  });
  return [
    ...omitted.map((record) => ({
      ...mending(record),
      message: `the index does not list ${idOf(record)}`,
      at: placeIn(page, entries.at(-1)?.entry),
      related: [titlePlace(record)],
      subjects: [record.path],
      detail: 'omitted',
    })),
    ...entries.filter(isMisstated).map(({ entry, record }) => ({
      ...mending(record),
      message: `the index lists ${idOf(record)} as ${capitalize(entry.status ?? '')}, but it is ${statusWord(record)}`,
      at: placeIn(page, entry),
      related: [statusPlace(record)],
      subjects: [record.path],
      detail: 'status',
    })),
  ];
}

export const staleIndex: Rule = {
  summary: 'An index page omits a record, or gives it another status',
  severity: 'warning',
  check: ({ logs }) => findIndexes(logs).flatMap(checkIndex),
};
