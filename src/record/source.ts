import type { Position } from './adr.js';

/** A file's text with odd spaces and line ends evened out. Offsets match the original's. */
export class Source {
  readonly text: string;
  #lineStarts: number[] | undefined;

  constructor(original: string) {
    this.text = original.replace(/\r(?!\n)|[\u00a0\u2007\u2009\u202f\u200b\ufeff\ue000-\ue001]/g, (char) =>
      char === '\r' ? '\n' : ' ',
    );
  }

  locate(offset: number): Position {
    const starts = this.#starts();
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
  }

  offsetOf({ line, column }: Position): number {
    return (this.#starts()[line - 1] ?? this.text.length) + column - 1;
  }

  #starts(): number[] {
    if (!this.#lineStarts) {
      this.#lineStarts = [0];
      for (let at = this.text.indexOf('\n'); at >= 0; at = this.text.indexOf('\n', at + 1)) {
        this.#lineStarts.push(at + 1);
      }
    }
    return this.#lineStarts;
  }
}
