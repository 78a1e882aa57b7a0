export interface Position {
  line: number;
  column: number;
}

/** Offsets into the decoded text. */
export interface Span {
  start: number;
  end: number;
}
