import { action, remedy, STAGE_OR_COMMIT } from '../base/remedy.js';
import { idOf } from '../log/ids.js';
import type { DecisionRecord, IndexPage } from '../log/model.js';
import { placeIn } from './problem-parts.js';
import type { Problem, Rule } from './rule.js';

function unreadable(record: DecisionRecord): Problem {
  return {
    message: `${idOf(record)} cannot be read: ${record.facts.unreadable?.text}`,
    help: 'repair the file, or list it under `ignore` in the config if it is not a record',
    at: placeIn(record, record.facts.unreadable),
  };
}

function conflictIn(page: IndexPage): Problem | [] {
  const { conflict, hasMarkers } = page.facts.index ?? {};
  if (!conflict) return [];
  return {
    message: 'the index page contains merge conflict markers',
    help: hasMarkers
      ? remedy`resolve the conflict; if it is in the generated index, run ${action('verify', '--fix')}, then ${STAGE_OR_COMMIT} the page`
      : 'resolve the conflict',
    at: placeIn(page, conflict),
    fix: hasMarkers ? { kind: 'block', page } : undefined,
  };
}

export const unreadableRecord: Rule = {
  summary: 'A record cannot be read, or an index page contains conflict markers',
  severity: 'error',
  check: ({ logs }) => [
    ...logs.records.filter(({ facts }) => facts.unreadable).map(unreadable),
    ...logs.indexPages.flatMap(conflictIn),
  ],
};
