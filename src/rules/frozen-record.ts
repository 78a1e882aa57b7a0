import { pastedPath } from '../base/pasted-path.js';
import { action, remedy } from '../base/remedy.js';
import type { ChangedWords } from '../log/frozen-words.js';
import { argumentFor, idOf } from '../log/ids.js';
import type { DecisionRecord, LogSet } from '../log/model.js';
import type { Premises } from './certainty.js';
import { causes, locatedAt, placeIn, statusPlace } from './problem-parts.js';
import { type Alteration, type Problem, ruleWithNeeds } from './rule.js';

function premisesOf(earlier: DecisionRecord): Premises {
  const isRetired = earlier.status !== 'accepted';
  return {
    records: [earlier],
    statuses: [earlier],
    guess: isRetired && `${idOf(earlier)} was ${earlier.status} already`,
  };
}

function removalProblem({ earlier, movedTo, revision }: Alteration): Problem {
  const path = pastedPath(earlier.path);
  const restore = `git checkout ${pastedPath(revision)} -- ${path}`;
  const retire =
    earlier.status === 'accepted' ? remedy` and retire it with ${action('status', path, 'deprecated')}` : '';
  return {
    at: { path: earlier.path },
    message: `${idOf(earlier)} ${movedTo ? `is moved out of the log to ${movedTo}` : 'is deleted'}, though it was ${earlier.status}`,
    help: movedTo
      ? 'move it back, or list its new folder under `dirs` in the config'
      : remedy`run \`${restore}\`${retire}`,
    restsOn: premisesOf(earlier),
  };
}

function reopeningProblem(record: DecisionRecord, logs: LogSet): Problem {
  return {
    ...locatedAt(statusPlace(record)),
    message: `${idOf(record)} goes back to proposed, which would allow its text to be changed`,
    help: remedy`run ${action('status', argumentFor(record, logs), 'accepted')}, and propose the change in a new record`,
    isMinor: true,
    causes: [causes.line(statusPlace(record))],
  };
}

function describeChange({ from, to }: ChangedWords): string {
  return from && to ? `"${from}" becomes "${to}"` : from ? `"${from}" is removed` : `"${to}" is added`;
}

/** Returns one problem for each changed place, so that a waiver covers only the place that it is next to. */
function rewordings({ earlier, rewordings }: Alteration, record: DecisionRecord, logs: LogSet): Problem[] {
  const subject = `the words of ${idOf(record)} change`;
  return rewordings.map((words) => ({
    at: placeIn(record, words.range),
    excerpt: describeChange(words),
    message: `${subject} after it was ${earlier.status}`,
    help: remedy`restore the text; then append a section "Amendment", or run ${action('new', '"<topic>"', '--supersedes', argumentFor(record, logs))}; for a typing error, put \`adr-guard-disable-next-line frozen-record\` in a comment above`,
    restsOn: premisesOf(earlier),
    group: { key: record.path, message: (count) => `${subject} in ${count} places after it was ${earlier.status}` },
    causes: [causes.wording(record)],
  }));
}

export const frozenRecord = ruleWithNeeds({
  summary: 'The change deletes an accepted record, or changes its words',
  severity: 'off',
  needs: ['altered'],
  check: ({ altered, logs }) =>
    altered.flatMap((change) => {
      if (!change.record) return removalProblem(change);
      return change.rewordings.length ? rewordings(change, change.record, logs) : reopeningProblem(change.record, logs);
    }),
});
