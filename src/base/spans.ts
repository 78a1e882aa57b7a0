import { countWhile } from './collections.js';

export interface Position {
  line: number;
  column: number;
}

/** The end is the position after the last character, as in SARIF and ESLint. */
export interface Range extends Position {
  endLine: number;
  endColumn: number;
}

/**
 * Fills in the missing parts of a range. A line alone becomes that whole line, up to the start of the next. A line and
 * a column become an empty range there. With no line, the range is empty and at the start of the file.
 */
export function asRange({ line, column, endLine, endColumn }: Partial<Range>): Range {
  if (line === undefined) return { line: 1, column: 1, endLine: 1, endColumn: 1 };
  if (column === undefined) return { line, column: 1, endLine: line + 1, endColumn: 1 };
  return { line, column, endLine: endLine ?? line, endColumn: endColumn ?? column };
}

/** Offsets into the decoded text. */
export interface Span {
  start: number;
  end: number;
}

/** An edit: replace this span with `text`. */
export interface Splice extends Span {
  text: string;
}

/** Moves a span by `offset`, for example to convert offsets in a substring to offsets in the whole text. */
export function shifted({ start, end }: Span, offset: number): Span {
  return { start: start + offset, end: end + offset };
}

/** Returns the span of a match. If a substring was searched, pass its start as `offset`. */
export function spanOfMatch({ 0: text, index }: RegExpExecArray, offset = 0): Span {
  return { start: offset + index, end: offset + index + text.length };
}

export function spansOf(text: string, pattern: RegExp, offset = 0): Span[] {
  return Array.from(text.matchAll(pattern), (found) => spanOfMatch(found, offset));
}

export function insertAt(offset: number, text: string): Splice {
  return { start: offset, end: offset, text };
}

/** Applies edits whose offsets all refer to `text`. Of two that overlap, the first is kept. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  let result = '';
  let at = 0;
  for (const splice of splices.toSorted((a, b) => a.start - b.start)) {
    if (splice.start < at) continue;
    result += text.slice(at, splice.start) + splice.text;
    at = splice.end;
  }
  return result + text.slice(at);
}

export function newlineOf(text: string): string {
  return /\r\n|\n|\r/.exec(text)?.[0] ?? '\n';
}

/** Returns the span of the line that contains this offset, without its line break. */
export function lineAt(text: string, offset: number): Span {
  let start = offset;
  let end = offset;
  while (start > 0 && !'\r\n'.includes(text.charAt(start - 1))) start--;
  while (end < text.length && !'\r\n'.includes(text.charAt(end))) end++;
  return { start, end };
}

/** Returns an edit that inserts lines below the line that contains this offset. */
export function linesAfter(text: string, offset: number, lines: readonly string[]): Splice {
  return insertAt(lineAt(text, offset).end, lines.map((line) => newlineOf(text) + line).join(''));
}

/** Returns an edit that inserts a paragraph below the line at this offset, with a blank line on each side. */
export function paragraphAfter(text: string, offset: number, paragraph: string): Splice {
  const isFollowedAtOnce = /^(?:\r\n|\n|\r)[ \t]*\S/.test(text.slice(lineAt(text, offset).end).slice(0, 200));
  return linesAfter(text, offset, ['', paragraph, ...(isFollowedAtOnce ? [''] : [])]);
}

/** Returns the text's span without surrounding white space. For blank text, an empty span after its first space. */
export function trimmed({ start, text }: { start: number; text: string }): Span {
  const lead = text.trim() ? text.length - text.trimStart().length : Number(text.startsWith(' '));
  return { start: start + lead, end: start + Math.max(lead, text.trimEnd().length) };
}

/** Returns a function that tests whether a span lies entirely inside one of `spans`. */
export function liesInAny(spans: readonly Span[]): (inner: Span) => boolean {
  const sorted = spans.toSorted((a, b) => a.start - b.start);
  let furthest = 0;
  const reach = sorted.map(({ end }) => {
    furthest = Math.max(furthest, end);
    return furthest;
  });
  return ({ start, end }) => (reach[countWhile(sorted, (one) => one.start <= start) - 1] ?? -1) >= end;
}

/** Finds the span that contains the offset. The spans must be sorted and must not overlap. */
export function containing<Item extends Span>(sorted: readonly Item[], offset: number): Item | undefined {
  const item = sorted[countWhile(sorted, ({ start }) => start <= offset) - 1];
  return item && offset < item.end ? item : undefined;
}
