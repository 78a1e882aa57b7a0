import { UserError } from '../../base/errors.js';
import { formatOf } from '../../formats/registry.js';
import type { Claim } from '../../languages/claim.js';
import { idOf } from '../../log/ids.js';
import type { DecisionRecord, LogSet, Supersession } from '../../log/model.js';
import { possibleRecords } from '../../log/references/resolution.js';
import { resolveReference } from '../../log/references/resolve.js';
import { readRecordText } from '../../record/read.js';
import type { RecordEdit } from '../file-change.js';
import type { HouseStyle } from '../style/house-style.js';
import { recordLanguage } from '../style/language.js';
import { referenceTo } from '../style/references.js';
import { hasProposalHeader, withHeaderRelation } from './proposal-header.js';
import { type RelationToWrite, withRelation } from './write-relation.js';

export type Parties = Pick<Supersession, 'older' | 'newer' | 'partial'>;

/**
 * A relation as seen from one of its two records: `record` supersedes, amends or is superseded or amended by `other`.
 */
export type RelationSide = Pick<RelationToWrite, 'direction' | 'partial'> & {
  record: DecisionRecord;
  other: DecisionRecord;
};

const isOfNewer = (direction: RelationToWrite['direction']): boolean =>
  direction === 'supersedes' || direction === 'amends';

export function sideOf({ older, newer, partial }: Parties, direction: RelationToWrite['direction']): RelationSide {
  const [record, other] = isOfNewer(direction) ? [newer, older] : [older, newer];
  return { record, other, direction, partial };
}

/** Parses `text` as the content of `record`, and returns its claims that state this relation to `other`. */
export function claimsOn(logs: LogSet, { record, direction, other }: RelationSide, text: string): Claim[] {
  const { claims = [], amendments = [] } = readRecordText(text, formatOf(record.path));
  return (direction.startsWith('amend') ? amendments : claims).filter((claim) => {
    const [own, named] = isOfNewer(direction) ? [claim.newer, claim.older] : [claim.older, claim.newer];
    return (
      own === 'self' && named !== 'self' && possibleRecords(resolveReference(logs, record.path, named)).includes(other)
    );
  });
}

export function addRelation(style: HouseStyle, logs: LogSet, side: RelationSide): RecordEdit {
  const { record, other, direction, partial } = side;
  const isKnownByNumber = record.log === other.log && other.log.byNumber.get(other.number ?? -1)?.length === 1;
  const change = (text: string): string => {
    const isForHeader =
      hasProposalHeader(record) &&
      isKnownByNumber &&
      !partial &&
      (direction === 'supersedes' || direction === 'superseded by');
    const inHeader = isForHeader
      ? withHeaderRelation(text, formatOf(record.path), direction, other.number ?? 0)
      : undefined;
    const edited =
      inHeader ??
      withRelation(text, formatOf(record.path), {
        direction,
        partial,
        language: recordLanguage(record),
        reference: (form) =>
          form === 'data' && isKnownByNumber ? idOf(other) : referenceTo(style, record, other, false),
        number: isKnownByNumber && !other.suffix ? (other.number ?? undefined) : undefined,
        keys: style.habits.get(record.log.root)?.keys,
      });
    if (!claimsOn(logs, side, edited).length)
      throw new UserError(
        'it has no place where adr-guard would recognise the relation',
        `add "${direction} ${idOf(other)}" by hand`,
      );
    return edited;
  };
  return { record, change };
}
