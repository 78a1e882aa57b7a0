import { formatOf } from '../../formats/registry.js';
import type { LogSet, Supersession } from '../../log/model.js';
import { readRecordText } from '../../record/read.js';
import type { RecordEdit } from '../file-change.js';
import { setStatus } from '../status/set-status.js';
import type { HouseStyle } from '../style/house-style.js';
import { linkForAdrs } from './adrs-links.js';
import { hasProposalHeader } from './proposal-header.js';
import { addRelation, claimsOn, type Parties, type RelationSide, sideOf } from './side.js';
import { awaitsSuccessor, withoutPartialLine } from './write-relation.js';

export function findPair({ supersessions }: LogSet, { older, newer }: Parties): Supersession | undefined {
  return supersessions.find((pair) => pair.older === older && pair.newer === newer);
}

function isStatedOn(side: RelationSide, pair: Supersession | undefined): boolean {
  const own = pair?.claims.filter(({ author, claim }) => author === side.record && !claim.inferred) ?? [];
  return own.some(
    ({ partial, plain, claim }) => partial === side.partial && (partial || plain || claim.source !== 'prose'),
  );
}

/** Writes the supersession into the newer record without retiring the older one, as is right for a proposed record. */
export function claimSupersession(style: HouseStyle, logs: LogSet, parties: Parties): RecordEdit[] {
  const side = sideOf(parties, 'supersedes');
  const pair = findPair(logs, parties);
  // For a full supersession, remove the lines that call it partial, or it would still be read as partial.
  const outdated = (parties.partial ? [] : (pair?.claims ?? [])).filter(({ partial, plain }) => partial && plain);
  return [
    ...outdated.toReversed().map(({ author, claim }) => ({
      record: author,
      change: (text: string) => withoutPartialLine(text, formatOf(author.path), claim.line),
    })),
    ...(isStatedOn(side, pair) ? [] : [addRelation(style, logs, side), ...linkForAdrs(style, side)]),
  ];
}

function retire(style: HouseStyle, logs: LogSet, side: RelationSide, isStated: boolean): RecordEdit {
  const { record: older, other: newer } = side;
  const format = formatOf(older.path);
  const change = (text: string): string => {
    const { statuses = [], namesSuccessor } = readRecordText(text, format);
    const isMarked = statuses.some(({ kind }) => kind === 'superseded');
    const namesInStatus =
      !hasProposalHeader(older) && !awaitsSuccessor(text, format) && !(isMarked && (isStated || namesSuccessor));
    const successor = namesInStatus ? newer : undefined;
    const retired = setStatus(style, older, { kind: 'superseded', word: 'superseded', successor }).change(text);
    const isNamed = isStated || claimsOn(logs, side, retired).some(({ partial }) => !partial);
    return isNamed ? retired : addRelation(style, logs, side).change(retired);
  };
  return { record: older, change };
}

/** Writes the supersession into each record that does not state it yet. A full one also retires the older record. */
export function supersede(style: HouseStyle, logs: LogSet, parties: Parties): RecordEdit[] {
  const { partial } = parties;
  const side = sideOf(parties, 'superseded by');
  const isStated = isStatedOn(side, findPair(logs, parties));
  return [
    ...claimSupersession(style, logs, parties),
    ...(!partial
      ? [retire(style, logs, side, isStated), ...linkForAdrs(style, side)]
      : isStated
        ? []
        : [addRelation(style, logs, side)]),
  ];
}
