import type { DecisionLog, DecisionRecord } from '../model.js';
import type { BrokenLink } from './links.js';

/** What a reference means, and whether that is certain. Only a certain resolution can cause an error or an edit. */
export interface Resolution {
  /** `foreign` means a record of another repository. `none` means that the text does not refer to a record. */
  kind: 'record' | 'ambiguous' | 'missing' | 'foreign' | 'none';
  /**
   * The record, or all records that the reference may mean. For `foreign` and `none`, the records of this repository
   * that have the same number or name.
   */
  records: readonly DecisionRecord[];
  certain: boolean;
  reason: string;
  /** True if the reference is ambiguous only because several records of one log have the same number. */
  isShared?: boolean;
  /** For a missing record: the log in which it should be, and its number. */
  misses?: { log: DecisionLog; number: number | undefined };
  /** Set if the link is broken, even when it is clear which record it means. */
  broken?: BrokenLink;
  /** The file that the reference leads to, if that file is not a record. */
  path?: string | undefined;
  /** True for a link to a fixed, past version. Such a link stays valid whatever happens to the record later. */
  isPinned?: boolean;
  /**
   * For `foreign`: resolves the reference in its external log. Callers must ask for this explicitly, so no error or
   * edit depends on it by accident.
   */
  external?(): Resolution | undefined;
}

/** Returns the resolution in an external log if there is one, and otherwise `found` itself. */
export function includingExternal<Found extends Resolution>(found: Found): Found {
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

/** Returns the record that the reference certainly cites, if any. */
export function citedRecord({ kind, certain, records }: Resolution): DecisionRecord | undefined {
  return kind === 'record' && certain ? records[0] : undefined;
}

/** Returns the records that the reference means or may mean. */
export function possibleRecords({ kind, records }: Resolution): readonly DecisionRecord[] {
  return kind === 'record' || kind === 'ambiguous' ? records : [];
}
