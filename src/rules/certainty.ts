import { isYear } from '../languages/record-name.js';
import { MOST_WITH_SAME_NUMBER, mayBelongTo } from '../log/discovery/companions.js';
import { countRecordMarks } from '../log/discovery/evidence.js';
import { idOf } from '../log/ids.js';
import type { DecisionRecord, LogSet, Relation } from '../log/model.js';

// An error must be certain. The engine passes every problem through `doubtAbout`, and reports an uncertain one as a
// warning at most.

/** The assumptions behind a problem. If any of them cannot be confirmed, the problem is uncertain. */
export interface Premises {
  /** These files must really be records. Default: the records among the problem's `subjects`. */
  records?: readonly DecisionRecord[];
  /** The status of each of these records must have been found and understood. */
  statuses?: readonly DecisionRecord[];
  /** This relation must be certain. A supersession must also have a plain claim. */
  relation?: Relation;
  /** This record's title must come from a real title, not from its file name or a section heading. */
  title?: DecisionRecord;
  /** True if the problem depends on what the other records do, so none of them may be missing from this clone. */
  habit?: boolean;
  /** Any other reason why the rule is unsure, worded for the user. */
  guess?: string | false | undefined;
}

/** Returns the reason why the file may not be a record, or undefined if it certainly is one. */
export function doubtAboutRecord(record: DecisionRecord): string | undefined {
  const { log, path, number } = record;
  if (!log.isSure) return `${log.root || 'the root'} may not be a decision log`;
  if (isYear(record.name) && !record.facts.headingId && !countRecordMarks(record.facts))
    return `${path} may not be a record`;
  const rivals = log.byNumber.get(number ?? -1)?.slice(0, MOST_WITH_SAME_NUMBER);
  const owner = rivals?.find((other) => other !== record && mayBelongTo(record, other));
  return owner && `${path} may be a companion page of ${idOf(owner)}, and not a record itself`;
}

function doubtAboutStatus(record: DecisionRecord): string | undefined {
  const { status, statement } = record;
  if (status === 'none') return `no status of ${idOf(record)} was found`;
  if (status === 'other' && !statement?.understood) return `the status of ${idOf(record)} was not understood`;
  return statement?.mayNotHold && `the status of ${idOf(record)} suggests that it may no longer apply`;
}

function doubtAboutRelation({ kind, certain, reason, claims }: Relation): string | undefined {
  if (!certain) return reason;
  return kind === 'amends' || claims.some(({ plain }) => plain)
    ? undefined
    : 'neither record clearly says that one supersedes the other';
}

function doubtAboutTitle(record: DecisionRecord): string | undefined {
  const { title, looseTitle } = record.facts;
  return title && !looseTitle ? undefined : `no title of ${idOf(record)} was found`;
}

/**
 * Returns the records at these paths. For an index page of an uncertain log, returns that log's first record, which
 * makes the problem uncertain too.
 */
function recordsAmong(subjects: readonly string[], { byPath, indexPages, logs }: LogSet): DecisionRecord[] {
  return subjects.flatMap((path) => {
    const root = byPath.has(path) ? undefined : indexPages.find((page) => page.path === path)?.root;
    return byPath.get(path) ?? logs.find((log) => log.root === root && !log.isSure)?.records[0] ?? [];
  });
}

/** Returns the reason why the problem is uncertain, or undefined if it is certain. */
export function doubtAbout(logs: LogSet, subjects: readonly string[], restsOn: Premises = {}): string | undefined {
  const { records = recordsAmong(subjects, logs), statuses = [], relation, title, habit, guess } = restsOn;
  const doubts = [
    ...records.map(doubtAboutRecord),
    relation && doubtAboutRelation(relation),
    ...statuses.map(doubtAboutStatus),
    title && doubtAboutTitle(title),
    habit && logs.absent.length ? 'some records of the log could not be read' : undefined,
    guess || undefined,
  ];
  return doubts.find(Boolean);
}
