import type { Span } from '../base/spans.js';

/**
 * The offsets and indents of a text's lines, without the white space around each line. They are stored in arrays of
 * numbers, not as objects, since there may be millions.
 */
export class Lines {
  readonly count: number;
  readonly #text: string;
  readonly #starts: number[] = [];
  readonly #ends: number[] = [];
  readonly #indents: number[] = [];

  constructor(text: string, from = 0) {
    this.#text = text;
    for (let start = from; start < text.length; ) {
      const next = text.indexOf('\n', start) + 1 || text.length;
      let end = next;
      while (end > start && ' \t\r\n'.includes(text.charAt(end - 1))) end--;
      this.#starts.push(start);
      this.#ends.push(end);
      this.#indents.push(0);
      this.advance(this.#starts.length - 1, 0);
      start = next;
    }
    this.count = this.#starts.length;
  }

  /**
   * Skips a marker (such as a bullet) at the start of the line. The line's indent becomes the column of the text after
   * it.
   */
  advance(line: number, characters: number): void {
    let [at, column] = [this.start(line) + characters, this.indent(line) + characters];
    for (; at < this.end(line) && ' \t'.includes(this.#text.charAt(at)); at++)
      column += this.#text[at] === '\t' ? 8 - (column % 8) : 1;
    this.#starts[line] = at;
    this.#indents[line] = column;
  }

  setIndent(line: number, column: number): void {
    this.#indents[line] = column;
  }

  start(line: number): number {
    return this.#starts[line] ?? this.#text.length;
  }

  end(line: number): number {
    return this.#ends[line] ?? this.#text.length;
  }

  indent(line: number): number {
    return this.#indents[line] ?? 0;
  }

  /** True for an empty line, and for any line number past the end of the text. */
  isBlank(line: number): boolean {
    return this.start(line) >= this.end(line);
  }

  text(line: number): string {
    return this.#text.slice(this.start(line), this.end(line));
  }

  /** Returns the span of the lines from `from` (inclusive) to `to` (exclusive). */
  span(from: number, to: number = from + 1): Span {
    return { start: this.start(from), end: Math.max(this.start(from), this.end(to - 1)) };
  }

  /** Returns the first line from `from` up to `to` that passes the test, or `to` if none does. */
  find(from: number, to: number, test: (line: number) => boolean): number {
    let line = from;
    while (line < to && !test(line)) line++;
    return line;
  }
}

/** Joins the lines into one text, and removes their common indent. */
export function dedented(lines: readonly string[]): string {
  const margin = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines
    .map((line) => line.slice(margin).trimEnd())
    .join('\n')
    .replace(/^\n+/, '')
    .trimEnd();
}
