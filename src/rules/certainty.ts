import { isYear } from '../languages/record-name.js';
import { MOST_RIVALS, mayBelongTo } from '../log/discovery/companions.js';
import { evidence } from '../log/discovery/evidence.js';
import { idOf } from '../log/ids.js';
import type { DecisionRecord, LogSet, Relation } from '../log/model.js';

// An error rests on no guess. Every rule's problems pass through here, and one in doubt is never more than a warning.

/** What must hold for a problem to be proven. */
export interface Premises {
  /** They are records. Default: the files among the problem's subjects. */
  records?: readonly DecisionRecord[];
  /** Their statuses were read and understood. */
  statuses?: readonly DecisionRecord[];
  /** It is certain, and a supersession is plainly stated. */
  relation?: Relation;
  /** Its title was read. */
  title?: DecisionRecord;
  /** It depends on what the rest of the log does, so all of that was read. */
  habit?: boolean;
  /** What else the rule could not establish, in words. */
  guess?: string | false | undefined;
}

export function doubtAboutRecord(record: DecisionRecord): string | undefined {
  const { log, path, number } = record;
  if (!log.isSure) return `${log.root || 'the root'} may not be a decision log`;
  if (isYear(record.name) && !record.facts.headingId && !evidence(record.facts)) return `${path} may be no record`;
  const rivals = log.byNumber.get(number ?? -1)?.slice(0, MOST_RIVALS);
  const owner = rivals?.find((other) => other !== record && mayBelongTo(record, other));
  return owner && `${path} may be a page of ${idOf(owner)}, and no record`;
}

function doubtAboutStatus(record: DecisionRecord): string | undefined {
  const { status, statement } = record;
  if (status === 'none') return `no status of ${idOf(record)} was found`;
  if (status === 'other' && !statement?.understood) return `the status of ${idOf(record)} was not understood`;
  return statement?.mayNotHold && `by some words of its status, ${idOf(record)} may be out of force`;
}

function doubtAboutRelation({ kind, certain, reason, claims }: Relation): string | undefined {
  if (!certain) return reason;
  return kind === 'amends' || claims.some(({ plain }) => plain) ? undefined : 'only plain wording can block';
}

function doubtAboutTitle(record: DecisionRecord): string | undefined {
  const { title, looseTitle } = record.facts;
  return title && !looseTitle ? undefined : `no title of ${idOf(record)} was found`;
}

/** An index page stands or falls with its log. */
function recordsAmong(subjects: readonly string[], { byPath, indexPages, logs }: LogSet): DecisionRecord[] {
  return subjects.flatMap((path) => {
    const root = byPath.has(path) ? undefined : indexPages.find((page) => page.path === path)?.root;
    return byPath.get(path) ?? logs.find((log) => log.root === root && !log.isSure)?.records[0] ?? [];
  });
}

/** Why the problem is not proven, if it is not. */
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
