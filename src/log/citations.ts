import { MARKDOWN_EXTENSION, nameOf } from '../base/paths.js';
import type { Span } from '../record/adr.js';
import { ADR_ID, mayBeAnotherProjects, readId } from '../record/references.js';
import type { DecisionRecord } from './model.js';

// Finds a record in any text, source code included. Claims and links within records have their own, finer reader.

const ID = new RegExp(ADR_ID, 'giu');
const NAME_CHARACTER = /[\p{L}\p{N}_-]/u;

/** Words of which any text that cites the record holds one. */
export function searchWords({ name, number }: DecisionRecord): string[] {
  return [name.stem, encodeURI(name.stem), ...(number === null ? [] : ['adr'])];
}

/** Where the record's file name stands, with or without its extension. The span is the name's stem. */
export function findFileName(text: string, { name, path }: Pick<DecisionRecord, 'name' | 'path'>): Span[] {
  // A name such as `0011` or `caching` is only a file's when it has its extension.
  const needsExtension = name.kind === 'bare' || !name.slug;
  const ending = nameOf(path).startsWith(name.stem) ? nameOf(path).slice(name.stem.length) : '/';
  return [...new Set([name.stem, encodeURI(name.stem), name.stem.replaceAll(' ', '%20')])].flatMap((stem) => {
    const spans: Span[] = [];
    for (let start = text.indexOf(stem); start >= 0; start = text.indexOf(stem, start + 1)) {
      const end = start + stem.length;
      const standsAlone = !NAME_CHARACTER.test(text.charAt(start - 1) + text.charAt(end));
      if (standsAlone && (!needsExtension || text.startsWith(ending, end))) spans.push({ start, end });
    }
    return spans;
  });
}

export interface FoundId extends Span {
  /** It may be an identifier, part of a path, or another project's id. */
  doubtful?: boolean;
}

/** `adr-011-other-title.md` is a file's name, a URL may be any project's, and "ADR" may end the line above item 3. */
function isNoCitation(written: string, before: string, after: string): boolean {
  return (
    /^[-_][\w-]*\.(?:mdx?|markdown|html)\b/.test(after) ||
    /:\/\/\S*$/.test(before) ||
    (/\n\s*[1-9]\d*$/.test(written) && /^[.)] /.test(after))
  );
}

/** `adr-0005-flow.png` and `MAX_ADR_5` anywhere, and `adr5` or `ADR_0005` in a program. */
function looksLikeCode(written: string, before: string, after: string, isProse: boolean): boolean {
  const continues = /^(?:[-_](?!adr)\p{L}|\.[a-z]{1,4}\b)/iu.test(after) && !before.endsWith('#');
  const isIdentifier = /^(?:[aA]dr\d|ADR[1-9]|(?:adr|Adr|ADR)_)/.test(written);
  return continues || /[\p{L}\d]_$/u.test(before) || (!isProse && isIdentifier);
}

/** "ADRs 2, 3 and 4" names the others without their prefix. */
function listedAfter(text: string, end: number, number: number | null): Span[] {
  const list = /^(?:(?:,|,? and|\/) ?\d{1,7}\b)+/.exec(text.slice(end, end + 200))?.[0] ?? '';
  return [...list.matchAll(/\d+/g)]
    .filter(([digits]) => Number(digits) === number)
    .map(({ 0: digits, index }) => ({ start: end + index, end: end + index + digits.length }));
}

/** Where the record's id stands in the file at `path`. The span is its digits. */
export function findId(path: string, text: string, { number, name, log }: DecisionRecord): FoundId[] {
  return [...text.matchAll(ID)].flatMap((found): FoundId[] => {
    const { reference, digitsOffset, digits } = readId(found);
    const { 0: written, index } = found;
    if (reference.series !== undefined && !log.series.endsWith(reference.series)) return [];
    const [start, end] = [index + digitsOffset, index + written.length];
    const listed = /adrs/i.test(written) && !name.suffix ? listedAfter(text, end, number) : [];
    if (reference.number !== number || (reference.suffix ?? '') !== name.suffix) return listed;
    const [before, after] = [text.slice(Math.max(0, index - 200), index), text.slice(end, end + 200)];
    if (isNoCitation(written, before, after)) return listed;
    const doubtful =
      looksLikeCode(written, before, after, MARKDOWN_EXTENSION.test(path)) ||
      mayBeAnotherProjects(text, index, end) ||
      /^[^[\]\n]*\]\(<?https?:/.test(after);
    return [{ start, end: start + digits.length, doubtful }, ...listed];
  });
}
