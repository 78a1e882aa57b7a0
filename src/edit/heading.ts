import { parseDocument } from '../record/document.js';
import { readTitle } from '../record/title.js';
import { applySplices, type Splice } from './splice.js';

/** `digits` with another number, padded as they were. */
export function digitsLike(digits: string, number: number): string {
  return String(number).padStart(digits.startsWith('0') ? digits.length : 1, '0');
}

/** Gives the record's heading this number. Fields such as `id:` that hold one of `stale` follow it. */
export function withOwnNumber(text: string, number: number, stale: readonly number[]): string {
  const document = parseDocument(text);
  const title = readTitle(document);
  const splices = document.passages.flatMap((passage): Splice[] => {
    const { label, section, value } = passage;
    const isTitle = passage === title?.passage && title.id !== undefined;
    const isOwnField =
      passage.kind === 'title' ||
      (!section.name && /^(?:id|number|adr|adr id|adr number|nav order|sidebar position|title)$/.test(label ?? ''));
    const wanted = isTitle ? [Number(title.id?.digits)] : stale;
    const found =
      isTitle || isOwnField
        ? [...value.text.slice(0, 60).matchAll(/\d+/g)].find(([digits]) => wanted.includes(Number(digits)))
        : undefined;
    if (
      !found ||
      (!isTitle &&
        (label ?? 'title') === 'title' &&
        !/^\W*(?:[a-z-]*adr[a-z -]*)?$/i.test(value.text.slice(0, found.index)))
    )
      return [];
    const start = value.start + found.index;
    return [{ start, end: start + found[0].length, text: digitsLike(found[0], number) }];
  });
  return applySplices(text, splices);
}
