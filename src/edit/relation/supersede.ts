import { UserError } from '../../base/errors.js';
import { formatOf } from '../../formats/registry.js';
import type { Claim } from '../../languages/claim.js';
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

type Parties = Pick<Supersession, 'older' | 'newer' | 'partial'>;

/** One record's side of a supersession. */
type Side = Pick<Relation, 'direction' | 'partial'> & { record: DecisionRecord; other: DecisionRecord };

function sideOf({ older, newer, partial }: Parties, direction: Relation['direction']): Side {
  const [record, other] = direction === 'supersedes' ? [newer, older] : [older, newer];
  return { record, other, direction, partial };
}

/** The claims by which `text`, as the record's own, names the other record in this relation. */
function claimsOn(logs: LogSet, { record, direction, other }: Side, text: string): Claim[] {
  return (readRecordText(text, formatOf(record.path)).claims ?? []).filter((claim) => {
    const [own, named] = direction === 'supersedes' ? [claim.newer, claim.older] : [claim.older, claim.newer];
    const found = own === 'self' && named !== 'self' ? lookUp(logs, record, named) : undefined;
    return found?.kind === 'found' && found.records.includes(other);
  });
}

function addRelation(style: HouseStyle, logs: LogSet, side: Side): RecordEdit {
  const { record, other, direction, partial } = side;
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
    if (!claimsOn(logs, side, edited).length)
      throw new UserError(
        'it has no place where the relation would be read',
        `add "${direction} ${idOf(other)}" by hand`,
      );
    return edited;
  };
  return { record, change };
}

export function findPair({ supersessions }: LogSet, { older, newer }: Parties): Supersession | undefined {
  return supersessions.find((pair) => pair.older === older && pair.newer === newer);
}

function isStatedOn(side: Side, pair: Supersession | undefined): boolean {
  const own = pair?.claims.filter(({ author, claim }) => author === side.record && !claim.inferred) ?? [];
  return own.some(
    ({ partial, plain, claim }) => partial === side.partial && (partial || plain || claim.source !== 'prose'),
  );
}

/** The newer record's side only, as a proposal writes it. */
export function claimSupersession(style: HouseStyle, logs: LogSet, parties: Parties): RecordEdit[] {
  const side = sideOf(parties, 'supersedes');
  return isStatedOn(side, findPair(logs, parties)) ? [] : [addRelation(style, logs, side)];
}

function retire(style: HouseStyle, logs: LogSet, side: Side, isStated: boolean): RecordEdit {
  const { record: older, other: newer } = side;
  const format = formatOf(older.path);
  const change = (text: string): string => {
    const { statuses = [], namesSuccessor } = readRecordText(text, format);
    const isMarked = statuses.some(({ kind }) => kind === 'superseded');
    const namesInStatus = !awaitsSuccessor(text, format) && !(isMarked && (isStated || namesSuccessor));
    const successor = namesInStatus ? newer : undefined;
    const retired = setStatus(style, older, { kind: 'superseded', word: WORDS.writes.superseded, successor }).change(
      text,
    );
    const isNamed = isStated || claimsOn(logs, side, retired).some(({ partial }) => !partial);
    return isNamed ? retired : addRelation(style, logs, side).change(retired);
  };
  return { record: older, change };
}

/** Whichever side does not say so yet. */
export function supersede(style: HouseStyle, logs: LogSet, parties: Parties): RecordEdit[] {
  const { partial } = parties;
  const pair = findPair(logs, parties);
  const side = sideOf(parties, 'superseded by');
  const outdated = (partial ? [] : (pair?.claims ?? []))
    .filter((stated) => stated.partial && stated.plain)
    .toReversed();
  const isStated = isStatedOn(side, pair);
  return [
    ...outdated.map(({ author, claim }) => ({
      record: author,
      change: (text: string) => withoutPartialLine(text, formatOf(author.path), claim.line),
    })),
    ...claimSupersession(style, logs, parties),
    ...(!partial ? [retire(style, logs, side, isStated)] : isStated ? [] : [addRelation(style, logs, side)]),
  ];
}
