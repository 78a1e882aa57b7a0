import { matchAt } from '../../base/patterns.js';
import { applySplices, insertAt, type Splice } from '../../base/spans.js';
import { PARSED_EXTENSION } from '../../formats/registry.js';
import type { LogSet } from '../../log/model.js';
import { ENDINGS, type Withheld } from './withheld.js';

// A withheld record's file name reveals its title, so hide the name wherever it appears.

/** Matches the page name in a wiki link (group 1), or a file path or URL. */
const WIKI_PAGE_OR_PATH =
  /(?<=\[\[)([^[\]|#\n]{1,300})|(?:https?:)?(?!_)[\p{L}\p{M}\p{N}_%./-]*[\p{L}\p{M}\p{N}]|[_%./-]+/gu;
const REST_OF_WORD = /\S{0,20}(?= )/y;

const keyOf = (name: string): string => name.replaceAll('%20', ' ').normalize().toLowerCase();

/**
 * Returns a function that replaces each path which names a withheld record. `replacementFor` gets the record's path and
 * the path as written, and returns the new text, or undefined to keep the old.
 */
export function nameReplacer(
  sets: readonly LogSet[],
  withheld: Withheld,
): (text: string, replacementFor: (path: string, written: string) => string | undefined) => string {
  const records = sets.flatMap(({ records }) => records).filter(({ name }) => name.slug);
  const byStem = new Map(records.map((record) => [keyOf(record.name.stem), record]));
  // Do not hide a name that a published record has too.
  for (const { path, name } of records) if (!withheld.has(path)) byStem.delete(keyOf(name.stem));
  const recordIn = (written: string, isWikiLink: boolean): string | undefined => {
    for (const part of keyOf(written).split('/')) {
      const record = [part, part.replace(PARSED_EXTENSION, ''), part.replace(ENDINGS, '')]
        .map((stem) => byStem.get(stem))
        .find(Boolean);
      // A name without a number may be an ordinary word, so it counts only in a wiki link or with an extension.
      if (record && (record.name.kind !== 'bare' || isWikiLink || PARSED_EXTENSION.test(part))) return record.path;
    }
    return undefined;
  };
  return (text, replacementFor) => {
    const splices: Splice[] = [];
    for (const { 0: written, 1: page, index: start } of byStem.size ? text.matchAll(WIKI_PAGE_OR_PATH) : []) {
      const path = recordIn(written, Boolean(page));
      const words = path && replacementFor(path, written);
      if (!words) continue;
      const end = start + written.length;
      splices.push({ start, end, text: words });
      // Pad to the original length, so that a table with aligned columns stays valid.
      const rest = matchAt(REST_OF_WORD, text, end)?.[0];
      const padding = ' '.repeat(Math.max(0, written.length - words.length));
      if (rest !== undefined) splices.push(insertAt(end + rest.length, padding));
    }
    return applySplices(text, splices);
  };
}
