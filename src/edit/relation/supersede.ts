import { UserError } from '../../base/errors.js';
import { formatOf } from '../../formats/registry.js';
import { WORDS } from '../../languages/registry.js';
import { idOf } from '../../log/ids.js';
import { lookUp } from '../../log/lookup.js';
import type { DecisionRecord, LogSet, Supersession } from '../../log/model.js';
import { readRecordText } from '../../record/read.js';
import type { RecordEdit } from '../file-change.js';
import { setStatus } from '../status/set-status.js';
import type { HouseStyle } from '../style/house-style.js';
import { referenceTo } from '../style/references.js';
import { awaitsSuccessor, type Relation, withoutPartialLine, withRelation } from './write-relation.js';

/** Whether `text`, as the record's own, names the other record in this relation. */
function namesRelation(
  logs: LogSet,
  record: DecisionRecord,
  text: string,
  direction: Relation['direction'],
  other: DecisionRecord,
  partial?: boolean,
): boolean {
  return (readRecordText(text, formatOf(record.path)).claims ?? []).some((claim) => {
    const [own, named] = direction === 'supersedes' ? [claim.newer, claim.older] : [claim.older, claim.newer];
    const found = own === 'self' && named !== 'self' ? lookUp(logs, record, named) : undefined;
    return found?.kind === 'found' && found.records.includes(other) && claim.partial === (partial ?? claim.partial);
  });
}

function addRelation(
  style: HouseStyle,
  logs: LogSet,
  record: DecisionRecord,
  direction: Relation['direction'],
  other: DecisionRecord,
  partial: boolean,
): RecordEdit {
  const isKnownByNumber = record.log === other.log && other.log.byNumber.get(other.number ?? -1)?.length === 1;
  const change = (text: string): string => {
    const edited = withRelation(text, formatOf(record.path), {
      direction,
      partial,
      reference: (form) =>
        form === 'data' && isKnownByNumber ? idOf(other) : referenceTo(style, record, other, false),
      number: isKnownByNumber && !other.suffix ? (other.number ?? undefined) : undefined,
      keys: style.habits.get(record.log.root)?.keys,
    });
    if (!namesRelation(logs, record, edited, direction, other))
      throw new UserError(
        'it has no place where the relation would be read',
        `add "${direction} ${idOf(other)}" by hand`,
      );
    return edited;
  };
  return { record, change };
}

export function findPair(
  { supersessions }: LogSet,
  older: DecisionRecord,
  newer: DecisionRecord,
): Supersession | undefined {
  return supersessions.find((pair) => pair.older === older && pair.newer === newer);
}

function isStatedBy(pair: Supersession | undefined, author: DecisionRecord, partial: boolean): boolean {
  return (
    pair?.claims.some(
      (stated) =>
        stated.author === author &&
        !stated.claim.inferred &&
        (partial ? stated.partial : !stated.partial && (stated.plain || stated.claim.source !== 'prose')),
    ) ?? false
  );
}

type Parties = Pick<Supersession, 'older' | 'newer' | 'partial'>;

/** The newer record's side only, as a proposal writes it. */
export function claimSupersession(style: HouseStyle, logs: LogSet, { older, newer, partial }: Parties): RecordEdit[] {
  return isStatedBy(findPair(logs, older, newer), newer, partial)
    ? []
    : [addRelation(style, logs, newer, 'supersedes', older, partial)];
}

function retire(style: HouseStyle, logs: LogSet, { older, newer }: Parties, isStated: boolean): RecordEdit {
  const format = formatOf(older.path);
  const change = (text: string): string => {
    const { statuses = [], namesSuccessor } = readRecordText(text, format);
    const isMarked = statuses.some(({ kind }) => kind === 'superseded');
    const namesInStatus = !awaitsSuccessor(text, format) && !(isMarked && (isStated || namesSuccessor));
    const status = { kind: 'superseded', word: WORDS.writes.superseded } as const;
    const retired = setStatus(style, older, status, namesInStatus ? newer : undefined).change(text);
    const isNamed = isStated || namesRelation(logs, older, retired, 'superseded by', newer, false);
    return isNamed ? retired : addRelation(style, logs, older, 'superseded by', newer, false).change(retired);
  };
  return { record: older, change };
}

/** Whichever side does not say so yet. */
export function supersede(style: HouseStyle, logs: LogSet, parties: Parties): RecordEdit[] {
  const { older, newer, partial } = parties;
  const pair = findPair(logs, older, newer);
  const outdated = (partial ? [] : (pair?.claims ?? []))
    .filter((stated) => stated.partial && stated.plain)
    .toReversed();
  const isStated = isStatedBy(pair, older, partial);
  return [
    ...outdated.map(({ author, claim }) => ({
      record: author,
      change: (text: string) => withoutPartialLine(text, formatOf(author.path), claim.line),
    })),
    ...claimSupersession(style, logs, parties),
    ...(!partial
      ? [retire(style, logs, parties, isStated)]
      : isStated
        ? []
        : [addRelation(style, logs, older, 'superseded by', newer, true)]),
  ];
}
