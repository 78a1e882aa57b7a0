import { shellWord } from '../base/escape.js';
import { folderOf, nameOf } from '../base/paths.js';
import { action, remedy, SAVE } from '../base/remedy.js';
import { nameAtPath } from '../languages/record-name.js';
import { mayBelongTo } from '../log/discovery/companions.js';
import { idOf, padLike, rivalsIn } from '../log/ids.js';
import type { DecisionRecord, FileTree, LogSet } from '../log/model.js';
import { doubtAboutRecord } from './certainty.js';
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

function withinTree(holders: readonly DecisionRecord[], settled: readonly FileTree[]): Problem | [] {
  // The first earlier tree that has some of them and not all tells which came later.
  const telling = settled.find(({ files }) => new Set(holders.map(({ path }) => files.has(path))).size > 1);
  const newcomer = holders.slice(-20).findLast(({ path }) => telling && !telling.files.has(path)) ?? holders.at(-1);
  if (!newcomer) return [];
  const surest = holders.filter((record) => !doubtAboutRecord(record));
  const isParked =
    /^(?:0+|9{3,})$/.test(newcomer.name.digits) && holders.filter(({ status }) => status !== 'proposed').length < 2;
  return {
    ...locatedAt(titlePlace(newcomer)),
    message: `${holders.length} records hold the number of ${idOf(newcomer)}`,
    help: renumbering(newcomer),
    related: holders.filter((record) => record !== newcomer).map(titlePlace),
    subjects: holders.map((record) => record.path),
    restsOn: {
      records: surest.length > 1 ? surest : holders,
      guess: isParked && 'drafts may be parked at that number until they are merged',
    },
  };
}

function againstUpstream({ record, theirs, ref }: Collision): Problem {
  return {
    ...locatedAt(titlePlace(record)),
    message: `${ref} already has a different ${idOf(record)}`,
    help: renumbering(record),
    related: [{ ...titlePlace(theirs), message: `${theirs.title} (on ${ref})` }],
    detail: `upstream ${record.number}`,
    restsOn: {
      records: [record, theirs],
      guess: (mayBelongTo(record, theirs) || mayBelongTo(theirs, record)) && 'one may be a page of the other',
    },
  };
}

function againstUnread({ absent, logs }: LogSet): Problem[] {
  return absent.flatMap((path) => {
    const name = nameAtPath(path);
    const log = logs.findLast(({ folder, series }) => folder === folderOf(path) && series === name.series);
    const rivals = log?.byNumber
      .get(name.number ?? -1)
      ?.filter((record) => record.suffix === name.suffix && !name.slug.startsWith(record.name.slug));
    return (rivals ?? []).slice(0, 1).map((record) => ({
      ...locatedAt(titlePlace(record)),
      message: `${nameOf(path)} has the number of ${idOf(record)} too`,
      help: renumbering(record),
      related: [{ path, message: '(not read)' }],
      detail: 'unread',
      restsOn: { guess: 'its text is not in this clone' },
    }));
  });
}

export const duplicateNumber = needing({
  summary: 'Two records hold one number, here or against the default branch',
  severity: 'error',
  needs: ['collisions', 'settled'],
  check: ({ logs, collisions, settled }) => [
    ...rivalsIn(logs).flatMap((holders) => withinTree(holders, settled)),
    ...collisions.map(againstUpstream),
    ...againstUnread(logs),
  ],
});
