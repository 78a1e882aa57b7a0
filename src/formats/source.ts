import { countWhile, once } from '../base/collections.js';
import { hasAnyOf } from '../base/patterns.js';
import type { Position, Range, Span } from '../base/spans.js';

const UNUSUAL_ONE_BYTE = '\r\u00a0';
/**
 * Unusual characters above U+00FF. They are found with a regular expression because `includes` is slower here: V8
 * searches by one byte of the character, which may equal the byte of a space.
 */
const UNUSUAL_TWO_BYTE = /[\u2007\u2009\u202f\u200b\ufeff\ue000\ue001]/;
const UNUSUAL_CHARACTER = new RegExp(String.raw`\r(?!\n)|\u00a0|${UNUSUAL_TWO_BYTE.source}`, 'g');

/** A file's text in which unusual spaces become normal spaces, and a lone CR becomes LF. Offsets match the original. */
export class NormalizedSource {
  readonly text: string;
  readonly #starts = once((): number[] => {
    const starts = [0];
    for (let at = this.text.indexOf('\n'); at >= 0; at = this.text.indexOf('\n', at + 1)) starts.push(at + 1);
    return starts;
  });

  constructor(original: string) {
    const hasUnusual = hasAnyOf(original, UNUSUAL_ONE_BYTE) || UNUSUAL_TWO_BYTE.test(original);
    this.text = hasUnusual ? original.replace(UNUSUAL_CHARACTER, (char) => (char === '\r' ? '\n' : ' ')) : original;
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
