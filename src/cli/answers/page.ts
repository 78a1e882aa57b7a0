import { printable } from '../../base/escape.js';
import { shorten } from '../../base/prose.js';
import { isRetired } from '../../languages/status.js';
import type { Headline } from '../../report/answers.js';
import type { Paint } from '../../report/colour.js';
import { shownId, standingWords, statusWord } from '../../report/standing.js';
import type { Terminal } from '../terminal.js';
import { wrap } from './wrap.js';

const WIDEST = 100;
const NARROWEST_TEXT = 20;
const TITLE_CHARS = 160;

/** Lines for someone to read. On a terminal they are wrapped, and in a pipe each paragraph stays one line. */
export class Page {
  readonly paint: Paint;
  readonly #columns: number | undefined;
  readonly #lines: string[] = [];

  constructor({ paint, columns }: Pick<Terminal, 'paint' | 'columns'>) {
    this.paint = paint;
    this.#columns = columns && Math.min(columns, WIDEST);
  }

  /** `text` is printable already. What is wrapped of it stands `hanging` further in. */
  line(indent: number, text: string, hanging = 0): void {
    const lines = this.#columns ? wrap(text, Math.max(NARROWEST_TEXT, this.#columns - indent - hanging)) : [text];
    for (const [index, line] of lines.entries())
      this.#lines.push(line && ' '.repeat(indent + (index && hanging)) + line);
  }

  /** A path is never broken, so that it can be clicked or copied. */
  path(indent: number, path: string, note = ''): void {
    this.#lines.push(
      `${' '.repeat(indent)}${this.paint('cyan', printable(path))}${note && `  ${this.paint('dim', note)}`}`,
    );
  }

  /** A record's own words, which keep their paragraphs and lists. */
  quote(indent: number, text: string): void {
    for (const line of text.split('\n')) {
      const [, space = '', bullet = ''] = /^( *)((?:-|\d+[.)]) )?/.exec(line) ?? [];
      this.line(indent + Math.min(space.length, 40), printable(line.slice(space.length)), bullet.length);
    }
  }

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

  /** Its id and title, and its standing unless it is simply in force. */
  name(record: Headline): string {
    const standing = standingWords(record);
    const note = standing ? ` (${this.paint(isRetired(record.status) ? 'red' : 'yellow', printable(standing))})` : '';
    return `${this.paint('bold', printable(shownId(record)))}  ${printable(shorten(record.title, TITLE_CHARS))}${note}`;
  }

  toString(): string {
    return `${this.#lines.join('\n').trimEnd()}\n`;
  }
}
