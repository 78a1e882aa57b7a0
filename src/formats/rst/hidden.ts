import { lineAt, type Span, shifted } from '../../base/spans.js';
import { diagramComments } from '../diagram-comments.js';
import { readFrontMatter } from '../front-matter/read.js';
import { hiddenBy, withoutSpans } from '../hidden.js';
import { HTML_HIDERS } from '../hidden-html.js';
import { Lines } from '../lines.js';
import { blank } from '../marks.js';
import { drawnRows, drawnTableEnd, opensTable } from './tables.js';

// Removes hidden text from reStructuredText. This works line by line and not through the block scanner, which does not
// look inside unknown directives.

/** Matches a line of explicit markup (`.. something`), which may follow list bullets or a field's label. */
const EXPLICIT = /^((?:(?:[-*+•]|\(?(?:\d{1,9}|#|[a-z])[.)]|:[^:]{1,200}:)[ \t]+){0,9})\.\.(?:[ \t]+(.*)|$)/;
const DIRECTIVE = /^(?:\|[^|]{1,200}\| +)?([\w.:+-]{1,80}?) ?::(?:[ \t]+(.*)|$)/;
const TARGET_OR_FOOTNOTE = /^(?:_.*:(?:\s|$)|\[[\w#*.-]{1,80}\](?:\s|$))/;
const CODE = /^(?:code|code-block|sourcecode|parsed-literal|math|doctest|testcode|testoutput)$/;
/** Directives that Sphinx does not show unless its config enables them. */
const UNSHOWN = /^(?:ifconfig|todo|todolist|comment|testsetup|testcleanup)$/;
const HIDING_OPTION = /^:(?:hidden:|hide:|class:.*\shidden(?:\s|$))/;
const HTML_TAG = /^(?:(?:format_|builder_)?html|True)$/;

const OR_OPERATOR = /\bor\b/;
const AND_OPERATOR = /\band\b/;

/** Evaluates the condition of an `only` directive for an HTML build, assuming that no custom tag is set. */
function isTrueForHtml(condition: string): boolean {
  const flat = (part: string): boolean =>
    part.split(OR_OPERATOR).some((all) =>
      all.split(AND_OPERATOR).every((one) => {
        const words = one.trim().split(/\s+/);
        return HTML_TAG.test(words.pop() ?? '') !== (words.length % 2 === 1);
      }),
    );
  const simpler = condition.replace(/\(([^()]*)\)/g, (_, part: string) => (flat(part) ? ' True ' : ' False '));
  return simpler === condition ? flat(condition) : isTrueForHtml(simpler);
}

const HTML_FORMAT = /\bhtml\b/i;
const CLASS_DIRECTIVE = /^(?:container|(?:rst-)?class)$/;

function isUnshown(name: string, argument: string, options: readonly string[]): boolean {
  if (name === 'only') return !isTrueForHtml(argument.slice(0, 200));
  if (name === 'raw') return !HTML_FORMAT.test(argument);
  if (CLASS_DIRECTIVE.test(name) && argument.split(/\s+/).includes('hidden')) return true;
  return UNSHOWN.test(name) || options.some((option) => HIDING_OPTION.test(option));
}

/**
 * Returns the hidden spans of the explicit markup from `line` to `end`. Undefined if the caller should search its
 * content like ordinary text.
 */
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
    return hiddenBy(HTML_HIDERS, html).map((span) => shifted(span, whole.start));
  }
  const comments = diagramComments(CODE.test(name) ? argument : name, text, whole);
  return CODE.test(name) || comments.length ? comments : undefined;
}

/**
 * Returns the lines of a table cell that contain hidden text. The cell is extracted and searched as its own document.
 */
function hiddenInCell(text: string, cell: readonly Span[]): Span[] {
  const written = cell.map(({ start, end }) => text.slice(start, end));
  if (!written.some((line) => line.includes('..'))) return [];
  const columns = cell.map(({ start }) => start - lineAt(text, start).start);
  const margin = columns.reduce((least, column) => Math.min(least, column));
  const placed = written.map((line, order) => ' '.repeat((columns[order] ?? 0) - margin) + line);
  const shown = blanked(placed.join('\n'), 0, true).split('\n');
  return cell.filter((_, order) => shown[order] !== placed[order]);
}

const HIDING_CLASS = /^(?:rst-)?class::(?: +\S+)*? +hidden(?!\S)/;
const ADORNMENT = /^([!-/:-@[-`{-~])\1{2,}$/;
const BULLET = /^(?:[-*+•]|\d{1,9}[.)]|#\.) /;

/**
 * Returns the style of the section title that starts at this line: its underline character, doubled if it also has an
 * overline. Undefined if no title starts here.
 */
function titleStyle(lines: Lines, line: number): string | undefined {
  const mark = (at: number): string | undefined =>
    at < lines.count && !lines.indent(at) ? ADORNMENT.exec(lines.text(at))?.[1] : undefined;
  if (lines.isBlank(line) || (line > 0 && !lines.isBlank(line - 1))) return undefined;
  if (!mark(line)) return mark(line + 1);
  return mark(line) === mark(line + 2) && !lines.isBlank(line + 1) ? mark(line)?.repeat(2) : undefined;
}

/**
 * Returns the line after the section, list or other block that starts at `first`. `styles` lists the title styles seen
 * so far, by level.
 */
function elementEnd(lines: Lines, first: number, styles: readonly string[]): number {
  const style = titleStyle(lines, first);
  if (style) {
    const ending = styles.includes(style) ? styles.slice(0, styles.indexOf(style) + 1) : [...styles, style];
    return lines.find(first + 2, lines.count, (next) => ending.includes(titleStyle(lines, next) ?? ''));
  }
  const [margin, isList] = [lines.indent(first), BULLET.test(lines.text(first))];
  return lines.find(first + 1, lines.count, (next) => {
    if (lines.isBlank(next) || lines.indent(next) > margin) return false;
    return lines.indent(next) < margin || (lines.isBlank(next - 1) && !(isList && BULLET.test(lines.text(next))));
  });
}

const RAW_HTML_DIRECTIVE = /^raw:: +html/;

function hiddenIn(text: string, from: number, isCell: boolean): Span[] {
  const lines = new Lines(text, from);
  const endBelow = (line: number, margin: number): number =>
    lines.find(line + 1, lines.count, (next) => !lines.isBlank(next) && lines.indent(next) <= margin);
  const found: Span[][] = [];
  const styles: string[] = [];
  /** The start of an HTML comment that one `raw` block opened, and that a later `raw` block may close. */
  let comment: number | undefined;
  for (let line = 0, end = 1; line < lines.count; line = end++) {
    const written = lines.text(line).slice(0, 2000);
    const style = titleStyle(lines, line);
    if (style && !styles.includes(style)) styles.push(style);
    const [, lead, rest] = EXPLICIT.exec(written) ?? [];
    if (lead !== undefined && (rest || !lines.isBlank(line + 1))) {
      const last = endBelow(line, lines.indent(line) + (lead.startsWith(':') ? 0 : lead.length));
      const hidden = hiddenByExplicit(text, lines, line, last, lead.length);
      if (hidden) end = last;
      found.push(hidden ?? []);
      const start = lines.start(line);
      if (RAW_HTML_DIRECTIVE.test(rest ?? '')) {
        for (const { 0: mark, index } of text.slice(start, lines.end(last - 1)).matchAll(/<!--|-->/g)) {
          if (mark === '-->' && comment !== undefined) found.push([{ start: comment, end: start + index + 3 }]);
          comment = mark === '-->' ? undefined : (comment ?? start + index);
        }
      }
      // A `class` directive with no content applies to the next element.
      const isBare = lines.find(line + 1, last, (next) => !lines.isBlank(next)) === last;
      if (isBare && last < lines.count && HIDING_CLASS.test(rest ?? '')) {
        end = elementEnd(lines, last, styles);
        found.push([{ start: lines.start(last), end: lines.end(end - 1) }]);
      }
    } else if (written.endsWith('::') && lines.isBlank(line + 1)) {
      end = endBelow(line, lines.indent(line) + (/^(?:[-*+] +|\d+[.)] +)*/.exec(written)?.[0].length ?? 0));
    } else if (!isCell && opensTable(written)) {
      end = drawnTableEnd(lines, line, lines.count) ?? end;
      found.push(drawnRows(lines, line, end).flatMap((row) => row.flatMap((cell) => hiddenInCell(text, cell))));
    }
  }
  return found.flat();
}

/**
 * Replaces hidden text with spaces, so that table columns stay aligned. A comment's `..` is kept, since it ends the
 * block above.
 */
function blanked(text: string, from: number, isCell: boolean): string {
  return withoutSpans(text, hiddenIn(text, from, isCell), blank);
}

export function rstWithoutHidden(text: string): string {
  return blanked(text, readFrontMatter(text).end, false);
}
