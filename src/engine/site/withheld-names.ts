import { matchAt } from '../../base/patterns.js';
import { applySplices, insertAt, type Splice } from '../../base/spans.js';
import { READ_FORMAT } from '../../formats/registry.js';
import type { LogSet } from '../../log/model.js';
import { ENDINGS, type Withheld } from './withheld.js';

// A record's file name gives its title away, wherever it stands.

/** The page that a wiki link names, or a path or an address. */
const PATH = /(?<=\[\[)([^[\]|#\n]{1,300})|(?:https?:)?(?!_)[\p{L}\p{M}\p{N}_%./-]*[\p{L}\p{M}\p{N}]|[_%./-]+/gu;
const REST_OF_WORD = /\S{0,20}(?= )/y;

const keyOf = (name: string): string => name.replaceAll('%20', ' ').normalize().toLowerCase();

/**
 * Gives a function that puts `standIn` in the place of each path that names a withheld record.
 * It gets that record's path and the path as written, and gives nothing to keep the text.
 */
export function nameReplacer(
  sets: readonly LogSet[],
  withheld: Withheld,
): (text: string, standIn: (path: string, written: string) => string | undefined) => string {
  const records = sets.flatMap(({ records }) => records).filter(({ name }) => name.slug);
  const byStem = new Map(records.map((record) => [keyOf(record.name.stem), record]));
  // A name that a published record has too is no secret.
  for (const { path, name } of records) if (!withheld.has(path)) byStem.delete(keyOf(name.stem));
  const recordIn = (written: string, isWikiLink: boolean): string | undefined => {
    for (const part of keyOf(written).split('/')) {
      const record = [part, part.replace(READ_FORMAT, ''), part.replace(ENDINGS, '')]
        .map((stem) => byStem.get(stem))
        .find(Boolean);
      // With no number, a name alone may be an ordinary word.
      if (record && (record.name.kind !== 'bare' || isWikiLink || READ_FORMAT.test(part))) return record.path;
    }
    return undefined;
  };
  return (text, standIn) => {
    const splices: Splice[] = [];
    for (const { 0: written, 1: page, index: start } of byStem.size ? text.matchAll(PATH) : []) {
      const path = recordIn(written, Boolean(page));
      const words = path && standIn(path, written);
      if (!words) continue;
      const end = start + written.length;
      splices.push({ start, end, text: words });
      // A drawn table must keep its columns.
      const rest = matchAt(REST_OF_WORD, text, end)?.[0];
      const padding = ' '.repeat(Math.max(0, written.length - words.length));
      if (rest !== undefined) splices.push(insertAt(end + rest.length, padding));
    }
    return applySplices(text, splices);
  };
}
