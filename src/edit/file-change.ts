import type { DecisionRecord } from '../log/model.js';

export interface TextFile {
  text: string;
  bytes: Buffer;
  /** True if the bytes are not Unicode and no encoding is declared, so `text` was decoded by guessing. */
  isGuessed?: boolean;
}

/**
 * A change to one file. `from` is absent for a new file, and `to` for a deleted one. For a move the two paths differ,
 * and `before` and `after` may be left out.
 */
export interface FileChange {
  from?: string;
  to?: string;
  before?: TextFile;
  after?: TextFile;
  executable?: boolean;
}

/** An edit to one record. `change` returns the new text, or throws a `UserError` if it cannot make the edit. */
export interface RecordEdit {
  record: DecisionRecord;
  change(text: string): string;
}
