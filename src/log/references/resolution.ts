import type { DecisionLog, DecisionRecord } from '../model.js';
import type { BrokenLink } from './links.js';

/** What a reference means, and how sure that is. An error or an edit takes only a certain one. */
export interface Resolution {
  /** `foreign` is another repository's, and `none` is no reference to a record. */
  kind: 'record' | 'ambiguous' | 'missing' | 'foreign' | 'none';
  /** The record, or each that it may mean. Of `foreign` and `none`, ours that has the same number or name. */
  records: readonly DecisionRecord[];
  certain: boolean;
  reason: string;
  /** It would be certain, if its records did not share a number. */
  isShared?: boolean;
  /** The log that lacks it. */
  misses?: { log: DecisionLog; number: number | undefined };
  /** It would not open, even if it shows which record it means. */
  broken?: BrokenLink;
  /** The file that it leads to, where that is no record. */
  path?: string | undefined;
  /** It is an address of a past version, so it stays true whatever happens to the record. */
  isPinned?: boolean;
  /** Of `foreign`: what it means in an external log. Only those who ask for it get it, so no error or edit rests on it. */
  external?(): Resolution | undefined;
}

/** What it means, here or in an external log. */
export function anywhere<Found extends Resolution>(found: Found): Found {
  const there = found.external?.();
  return there ? { ...found, ...there } : found;
}

export function noRecord(reason: string, path?: string): Resolution {
  return { kind: 'none', records: [], certain: false, reason, path };
}

export function toRecord(record: DecisionRecord, certain: boolean, reason: string): Resolution {
  return { kind: 'record', records: [record], certain, reason };
}

export function toSeveral(records: readonly DecisionRecord[], reason: string): Resolution {
  return { kind: 'ambiguous', records, certain: false, reason };
}

/** The record that it certainly cites. */
export function citedRecord({ kind, certain, records }: Resolution): DecisionRecord | undefined {
  return kind === 'record' && certain ? records[0] : undefined;
}

/** The records that it means or may mean. */
export function possibleRecords({ kind, records }: Resolution): readonly DecisionRecord[] {
  return kind === 'record' || kind === 'ambiguous' ? records : [];
}
