import { nameOf } from '../base/paths.js';
import type { Span } from '../record/adr.js';
import { ADR_ID, readId } from '../record/references.js';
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

/** Where the record's id stands. The span is its digits. */
export function findId(text: string, { number, name, log }: DecisionRecord): Span[] {
  return [...text.matchAll(ID)].flatMap((found) => {
    const { reference, digitsOffset, digits } = readId(found);
    const start = found.index + digitsOffset;
    const end = start + digits.length;
    const sameSeries = reference.series === undefined || (log.series.endsWith(reference.series) && log.series !== '');
    // `adr-011-other-title.md` is a file's name, and a URL may be any project's.
    const inName =
      /^[-_][\w-]*\.(?:mdx?|markdown|html)\b/.test(text.slice(end, end + 200)) ||
      /:\/\/\S*$/.test(text.slice(Math.max(0, start - 200), start));
    const isOurs = reference.number === number && (reference.suffix ?? '') === name.suffix && sameSeries;
    // "ADRs 2, 3 and 4" names the others without their prefix.
    const list =
      /adrs/i.test(found[0]) && !name.suffix
        ? (/^(?:(?:,|,? and|\/) ?\d{1,7}\b)+/.exec(text.slice(end, end + 200))?.[0] ?? '')
        : '';
    const listed = [...list.matchAll(/\d+/g)].filter(([written]) => Number(written) === number && sameSeries);
    // A line that ends in "ADR" may be followed by the third item of a list.
    const isListMarker = /\n/.test(found[0]) && !digits.startsWith('0') && /^[.)] /.test(text.slice(end, end + 2));
    return [
      ...(isOurs && !inName && !isListMarker ? [{ start, end }] : []),
      ...listed.map(({ 0: written, index }) => ({ start: end + index, end: end + index + written.length })),
    ];
  });
}
