import { printable } from '../../base/escape.js';
import { shorten } from '../../base/prose.js';
import { isRetired } from '../../languages/status.js';
import type { Headline } from '../../report/answers.js';
import type { Paint } from '../../report/colour.js';
import { shownId, statusSummary, statusWord } from '../../report/record-labels.js';
import type { Terminal } from '../terminal.js';
import { wrap } from './wrap.js';

const MAX_COLUMNS = 100;
const MIN_TEXT_COLUMNS = 20;
const TITLE_CHARS = 160;

/** Builds text output line by line. Lines are wrapped on a terminal. In a pipe, each paragraph stays on one line. */
export class TextPage {
  readonly paint: Paint;
  readonly #columns: number | undefined;
  readonly #lines: string[] = [];

  constructor({ paint, columns }: Pick<Terminal, 'paint' | 'columns'>) {
    this.paint = paint;
    this.#columns = columns && Math.min(columns, MAX_COLUMNS);
  }

  /**
   * Adds a line, and wraps it if needed. Continuation lines are indented by `hanging` more columns. The caller must
   * already have passed `text` through `printable`.
   */
  line(indent: number, text: string, hanging = 0): void {
    const lines = this.#columns ? wrap(text, Math.max(MIN_TEXT_COLUMNS, this.#columns - indent - hanging)) : [text];
    for (const [index, line] of lines.entries())
      this.#lines.push(line && ' '.repeat(indent + (index && hanging)) + line);
  }

  /** Adds a line with a path. The line is never wrapped, so that the path can be clicked or copied. */
  path(indent: number, path: string, note = ''): void {
    this.#lines.push(
      `${' '.repeat(indent)}${this.paint('cyan', printable(path))}${note && `  ${this.paint('dim', note)}`}`,
    );
  }

  /** Adds text that is quoted from a record, and keeps its paragraphs and list indentation. */
  quote(indent: number, text: string): void {
    for (const line of text.split('\n')) {
      const [, space = '', bullet = ''] = /^( *)((?:-|\d+[.)]) )?/.exec(line) ?? [];
      this.line(indent + Math.min(space.length, 40), printable(line.slice(space.length)), bullet.length);
    }
  }

  /** Adds an empty line, unless the page is empty or already ends with one. */
  gap(): void {
    if (this.#lines.at(-1)) this.#lines.push('');
  }

  heading(text: string): void {
    this.gap();
    this.line(0, this.paint('bold', text));
  }

  status(record: Headline): string {
    const { status } = record;
    return this.paint(
      isRetired(status) ? 'red' : status === 'accepted' ? 'green' : 'yellow',
      printable(statusWord(record)),
    );
  }

  /** Formats a record's id and title, followed by its status in parentheses unless it is simply in force. */
  name(record: Headline): string {
    const standing = statusSummary(record);
    const note = standing ? ` (${this.paint(isRetired(record.status) ? 'red' : 'yellow', printable(standing))})` : '';
    return `${this.paint('bold', printable(shownId(record)))}  ${printable(shorten(record.title, TITLE_CHARS))}${note}`;
  }

  toString(): string {
    return `${this.#lines.join('\n').trimEnd()}\n`;
  }
}
