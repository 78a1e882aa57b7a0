import { mostCommon } from '../../base/collections.js';
import { folderOf } from '../../base/paths.js';
import { inCaseOf } from '../../base/prose.js';
import { COMMON_STATUS_SYNONYM } from '../../languages/en/edit-words.js';
import type { Status } from '../../languages/status.js';
import type { DecisionLog, DecisionRecord } from '../../log/model.js';
import type { StatusStatement } from '../../record/facts.js';
import { type HouseStyle, recentRecords } from './house-style.js';

// Learns how a log writes its statuses.

/** Returns the word that this log uses most for a status, such as "approved" for accepted or "draft" for proposed. */
export function wordFor(log: DecisionLog | undefined, status: Status): string {
  const used = log?.records
    .filter((record) => record.status === status)
    .flatMap(({ statement }) => /^[a-z]+/i.exec(statement?.text ?? '')?.[0].toLowerCase() ?? []);
  const word = mostCommon(used ?? []) ?? '';
  return COMMON_STATUS_SYNONYM.test(word) ? word : status;
}

/**
 * Returns a sample word in the letter case of this log's statuses: those in front matter if `asData`, or else in the
 * text.
 */
export function statusSpelling(log: DecisionLog, asData: boolean): string | undefined {
  const statements = recentRecords(log).flatMap(({ facts }) => facts.statuses ?? []);
  const inPlace = statements.filter(
    ({ form, kind }) => (form === 'front-matter') === asData && form !== 'banner' && kind !== 'other',
  );
  return mostCommon(inPlace.map(({ text }) => inCaseOf(text.split(' ')[0] ?? '', 'word')));
}

export function isKeptByAdrs({ tools }: HouseStyle, { path }: DecisionRecord): boolean {
  return tools.some(({ tool, folder }) => tool === 'adrs' && folder === folderOf(path));
}

/** True if the status in this record's front matter must stay a single word, with no successor after it. */
export function keepsStatusBare(style: HouseStyle, record: DecisionRecord): boolean {
  if (isKeptByAdrs(style, record)) return true;
  const inData = ({ facts }: DecisionRecord): StatusStatement[] =>
    facts.statuses?.filter(({ form }) => form === 'front-matter') ?? [];
  const isBare = ({ text }: StatusStatement): boolean => /^\S+$/.test(text);
  const others = record.log.records.filter((other) => other !== record).flatMap(inData);
  const precedent = mostCommon(others.filter(({ kind }) => kind === 'superseded').map(isBare));
  // If no other record is superseded, keep the single word as long as the successor can be written somewhere else.
  const hasOtherPlace =
    style.habits.get(record.log.root)?.keys.has('superseded by') ||
    (record.facts.statuses?.length ?? 0) > inData(record).length;
  return precedent ?? (hasOtherPlace && inData(record).every(isBare));
}
