import { countWhile, once } from '../base/collections.js';
import { hasAnyOf } from '../base/patterns.js';
import type { Position, Range, Span } from '../base/spans.js';

const ODD_NARROW = '\r\u00a0';
/** V8 would look for each of these by one of its bytes, which may be that of a space. A pattern is faster. */
const ODD_WIDE = /[\u2007\u2009\u202f\u200b\ufeff\ue000\ue001]/;
const ODD_ONE = new RegExp(String.raw`\r(?!\n)|\u00a0|${ODD_WIDE.source}`, 'g');

/** A file's text with odd spaces and line ends evened out. Offsets match the original's. */
export class Source {
  readonly text: string;
  readonly #starts = once((): number[] => {
    const starts = [0];
    for (let at = this.text.indexOf('\n'); at >= 0; at = this.text.indexOf('\n', at + 1)) starts.push(at + 1);
    return starts;
  });

  constructor(original: string) {
    const isOdd = hasAnyOf(original, ODD_NARROW) || ODD_WIDE.test(original);
    this.text = isOdd ? original.replace(ODD_ONE, (char) => (char === '\r' ? '\n' : ' ')) : original;
  }

  locate(offset: number): Position {
    const starts = this.#starts();
    const line = countWhile(starts, (start) => start <= offset) || 1;
    return { line, column: offset - (starts[line - 1] ?? 0) + 1 };
  }

  rangeOf({ start, end }: Span): Range {
    const from = this.locate(start);
    const to = this.locate(end);
    return { line: from.line, column: from.column, endLine: to.line, endColumn: to.column };
  }

  offsetOf({ line, column }: Position): number {
    return (this.#starts()[line - 1] ?? this.text.length) + column - 1;
  }
}
