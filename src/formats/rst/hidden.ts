import { applySplices, lineAt, type Span } from '../../base/spans.js';
import { readFrontMatter } from '../front-matter/read.js';
import { diagramComments, HTML_HIDERS, hiddenBy } from '../hidden.js';
import { Lines } from '../lines.js';
import { blank } from '../marks.js';
import { drawnRows, GRID_BORDER, SIMPLE_BORDER, simpleTableEnd } from './tables.js';

// This goes line by line, since the scanner does not look into a directive that it does not know.

/** Explicit markup, also behind the markers of list items or a field. */
const EXPLICIT = /^((?:(?:[-*+•]|\(?(?:\d{1,9}|#|[a-z])[.)]|:[^:]{1,200}:)[ \t]+){0,9})\.\.(?:[ \t]+(.*)|$)/;
const DIRECTIVE = /^(?:\|[^|]{1,200}\| +)?([\w.:+-]{1,80}?) ?::(?:[ \t]+(.*)|$)/;
const TARGET_OR_FOOTNOTE = /^(?:_.*:(?:\s|$)|\[[\w#*.-]{1,80}\](?:\s|$))/;
const CODE = /^(?:code|code-block|sourcecode|parsed-literal|math|doctest|testcode|testoutput)$/;
/** Sphinx shows none of these unless its config says so. */
const UNSHOWN = /^(?:ifconfig|todo|todolist|comment|testsetup|testcleanup)$/;
const HIDING_OPTION = /^:(?:hidden:|hide:|class:.*\shidden(?:\s|$))/;
const HTML_TAG = /^(?:(?:format_|builder_)?html|True)$/;

/** Whether the condition of an `only` holds for a web page, with no tag of the project's set. */
function holdsForHtml(condition: string): boolean {
  const flat = (part: string): boolean =>
    part.split(/\bor\b/).some((all) =>
      all.split(/\band\b/).every((one) => {
        const words = one.trim().split(/\s+/);
        return HTML_TAG.test(words.pop() ?? '') !== (words.length % 2 === 1);
      }),
    );
  const simpler = condition.replace(/\(([^()]*)\)/g, (_, part: string) => (flat(part) ? ' True ' : ' False '));
  return simpler === condition ? flat(condition) : holdsForHtml(simpler);
}

function isUnshown(name: string, argument: string, options: readonly string[]): boolean {
  if (name === 'only') return !holdsForHtml(argument.slice(0, 200));
  if (name === 'raw') return !/\bhtml\b/i.test(argument);
  if (name === 'container' && argument.split(/\s+/).includes('hidden')) return true;
  return UNSHOWN.test(name) || options.some((option) => HIDING_OPTION.test(option));
}

/** What the explicit markup from `line` to `end` hides. Undefined where its content is to be searched like any text. */
function hiddenByExplicit(text: string, lines: Lines, line: number, end: number, lead: number): Span[] | undefined {
  const whole = { start: lines.start(line) + lead + 2, end: lines.end(end - 1) };
  const written = text.slice(whole.start, lines.end(line)).trim();
  const [, spelled, argument = ''] = DIRECTIVE.exec(written) ?? [];
  if (TARGET_OR_FOOTNOTE.test(written)) return undefined;
  if (!spelled) return [whole];
  const name = spelled.toLowerCase();
  const options: string[] = [];
  for (let next = line + 1; next < end && lines.text(next).startsWith(':'); next++) options.push(lines.text(next));
  if (isUnshown(name, argument, options)) return [whole];
  if (name === 'raw') {
    const html = { text: text.slice(whole.start, whole.end), isCode: (): boolean => false };
    return hiddenBy(HTML_HIDERS, html).map(({ start, end }) => ({
      start: whole.start + start,
      end: whole.start + end,
    }));
  }
  const comments = diagramComments(CODE.test(name) ? argument : name, text, whole);
  return CODE.test(name) || comments.length ? comments : undefined;
}

/** A cell is searched as a text of its own, whose lines then go back to their places. */
function hiddenInCell(text: string, cell: readonly Span[]): Span[] {
  const written = cell.map(({ start, end }) => text.slice(start, end));
  if (!written.some((line) => line.includes('..'))) return [];
  const columns = cell.map(({ start }) => start - lineAt(text, start).start);
  const margin = columns.reduce((least, column) => Math.min(least, column));
  const placed = written.map((line, order) => ' '.repeat((columns[order] ?? 0) - margin) + line);
  const shown = blanked(placed.join('\n'), 0, true).split('\n');
  return cell.filter((_, order) => shown[order] !== placed[order]);
}

function hiddenIn(text: string, from: number, isCell: boolean): Span[] {
  const lines = new Lines(text, from);
  const endBelow = (line: number, margin: number): number =>
    lines.find(line + 1, lines.count, (next) => !lines.isBlank(next) && lines.indent(next) <= margin);
  const found: Span[][] = [];
  for (let line = 0, end = 1; line < lines.count; line = end++) {
    const written = lines.text(line).slice(0, 2000);
    const [, lead, rest] = EXPLICIT.exec(written) ?? [];
    if (lead !== undefined && (rest || !lines.isBlank(line + 1))) {
      const last = endBelow(line, lines.indent(line) + (lead.startsWith(':') ? 0 : lead.length));
      const hidden = hiddenByExplicit(text, lines, line, last, lead.length);
      if (hidden) end = last;
      found.push(hidden ?? []);
    } else if (written.endsWith('::') && lines.isBlank(line + 1)) {
      end = endBelow(line, lines.indent(line) + (/^(?:[-*+] +|\d+[.)] +)*/.exec(written)?.[0].length ?? 0));
    } else if (!isCell && (GRID_BORDER.test(written) || SIMPLE_BORDER.test(written))) {
      end = GRID_BORDER.test(written)
        ? lines.find(line, lines.count, (next) => !/^[+|]/.test(lines.text(next)))
        : (simpleTableEnd(lines, line, lines.count) ?? end);
      found.push(drawnRows(lines, line, end).flatMap((row) => row.flatMap((cell) => hiddenInCell(text, cell))));
    }
  }
  return found.flat();
}

/** Spaces keep a table's columns, and the two dots of a comment stay to end the block above. */
function blanked(text: string, from: number, isCell: boolean): string {
  return applySplices(
    text,
    hiddenIn(text, from, isCell).map((span) => ({ ...span, text: blank(text.slice(span.start, span.end)) })),
  );
}

export function rstWithoutHidden(text: string): string {
  return blanked(text, readFrontMatter(text).end, false);
}
