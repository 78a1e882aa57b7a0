import { capitalize } from '../base/prose.js';
import { action, remedy } from '../base/remedy.js';
import { idOf } from '../log/ids.js';
import { findIndexes, indexesOn, isMisstated, type LogIndex } from '../log/indexes.js';
import type { DecisionRecord } from '../log/model.js';
import { placeIn, statusPlace, statusWord, titlePlace } from './parts.js';
import type { Problem, Rule } from './rule.js';

function checkIndex({ page, marked, entries, omitted }: LogIndex): Problem[] {
  const mending = (record: DecisionRecord): Pick<Problem, 'help' | 'fix'> => ({
    help: remedy`${record.conflict ? 'settle its status, then ' : ''}run ${marked ? action('index', '--write') : action('verify', '--fix')}`,
    fix: { kind: 'index', record },
  });
  if (page.facts.index?.conflict) return [];
  // A missing entry has no text, so it gets an empty range, at the last entry.
  const { line, column } = entries.at(-1)?.entry ?? {};
  return [
    ...entries
      .filter(({ entry }) => entry.repeats)
      .map(({ entry, record }) => ({
        message: `the index lists ${idOf(record)} twice`,
        help: 'delete one of the two',
        at: placeIn(page, entry),
        related: [{ ...placeIn(page, entry.repeats), message: 'the first' }],
        subjects: [record.path],
        detail: 'repeated',
      })),
    ...omitted.map((record) => ({
      ...mending(record),
      message: `the index does not list ${idOf(record)}`,
      at: { path: page.path, line, column },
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

function checkOutside(index: LogIndex): Problem[] {
  const { path } = index.page;
  return checkIndex(index).map((problem) => ({
    ...problem,
    ...(problem.fix && { fix: { kind: 'rows', index }, help: remedy`run ${action('verify', '--drift', '--fix')}` }),
    group: { key: path, message: (count) => `the index is out of date for ${count} records` },
  }));
}

export const staleIndex: Rule = {
  summary: 'An index page omits or repeats a record, or gives it another status',
  severity: 'warning',
  check: ({ logs }) => findIndexes(logs).flatMap(checkIndex),
  drift: ({ logs, files }) =>
    files.flatMap(({ path, page, leftAlone }) =>
      page && !leftAlone ? indexesOn(logs, path, page).flatMap(checkOutside) : [],
    ),
};
