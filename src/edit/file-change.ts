import type { DecisionRecord } from '../log/model.js';

export interface TextFile {
  text: string;
  bytes: Buffer;
  /** The bytes are not Unicode, and nothing says what they are. */
  isGuessed?: boolean;
}

/** `from` is absent for a new file, and `to` for a deleted one. They differ for a move, which needs no content. */
export interface FileChange {
  from?: string;
  to?: string;
  before?: TextFile;
  after?: TextFile;
  executable?: boolean;
}

/** What is to become of a record's text. `change` may refuse. */
export interface RecordEdit {
  record: DecisionRecord;
  change(text: string): string;
}
