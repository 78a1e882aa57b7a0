import { shellWord } from '../base/escape.js';
import { action, remedy, SAVE } from '../base/remedy.js';
import { idOf, padLike, rivalsIn } from '../log/ids.js';
import type { DecisionRecord, FileTree } from '../log/model.js';
import { locatedAt, titlePlace } from './parts.js';
import { type Collision, needing, type Problem } from './rule.js';

function renumbering(record: DecisionRecord): Problem['help'] {
  const renumber = action('renumber', shellWord(record.path));
  return {
    freeNumberIn: record.log,
    word: (number) =>
      remedy`run ${renumber} to move it to ${padLike(record, number)}, the next free number, then ${SAVE} the changes`,
  };
}

function withinTree(holders: readonly DecisionRecord[], settled: readonly FileTree[]): Problem[] {
  // The first earlier tree that has some of them and not all tells which came later.
  const telling = settled.find(({ files }) => new Set(holders.map(({ path }) => files.has(path))).size > 1);
  const newcomer = holders.slice(-20).findLast(({ path }) => telling && !telling.files.has(path)) ?? holders.at(-1);
  if (!newcomer) return [];
  return [
    {
      ...locatedAt(titlePlace(newcomer)),
      message: `${holders.length} records hold the number of ${idOf(newcomer)}`,
      help: renumbering(newcomer),
      related: holders.filter((record) => record !== newcomer).map(titlePlace),
      subjects: holders.map((record) => record.path),
      // Some teams park every draft at 0000 until it is merged.
      doubtful:
        /^(?:0+|9{3,})$/.test(newcomer.name.digits) && holders.filter(({ status }) => status !== 'proposed').length < 2,
    },
  ];
}

function againstUpstream({ record, theirs, ref }: Collision): Problem {
  return {
    ...locatedAt(titlePlace(record)),
    message: `${ref} already has a different ${idOf(record)}`,
    help: renumbering(record),
    related: [{ ...titlePlace(theirs), message: `${theirs.title} (on ${ref})` }],
    detail: `upstream ${record.number}`,
  };
}

export const duplicateNumber = needing({
  summary: 'Two records hold one number, here or against the default branch',
  severity: 'error',
  needs: ['collisions', 'settled'],
  check: ({ logs, collisions, settled }) => [
    ...rivalsIn(logs).flatMap((holders) => withinTree(holders, settled)),
    ...collisions.map(againstUpstream),
  ],
});
