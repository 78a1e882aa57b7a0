import type { SearchableRecord } from '../log/search/ranking.js';
import type { Prose, ProseBlock } from '../record/prose.js';
import { GENERATED } from './generated.js';

// The data files for the site's search. They are scripts, because a page opened from `file://` cannot fetch other
// files.

/**
 * How many records each data file covers. All `terms` files load at the first search, but a `text` file loads only when
 * one of its records is found.
 */
export const RECORDS_PER_FILE = { terms: 500, text: 20 };

/** The paths of the `terms` files and the `text` files, in the order of the records. */
export type DataFiles = Record<keyof SearchData, string[]>;

export type ShippedProse = Pick<Prose, 'source'> & { blocks: Omit<ProseBlock, 'terms' | 'line'>[] };

export interface SearchData {
  terms: SearchableRecord[];
  text: ShippedProse[];
}

/** The name of the property in which a data script stores its data, on its own `script` element. */
export const DATA_PROPERTY = 'delivered';

/** Keeps only the parts of a record's text that the browser needs to show a search result. */
export function toShippedProse({ source, blocks }: Prose): ShippedProse {
  return {
    source,
    blocks: blocks.map(({ kind, text, depth, isHead, isQuoted }) => ({ kind, text, depth, isHead, isQuoted })),
  };
}

/** Returns the source of a data script. Each of `items` is already a JSON string. */
export function dataScript(items: readonly string[]): string {
  return `// ${GENERATED}\ndocument.currentScript.${DATA_PROPERTY} = [\n${items.join(',\n').replaceAll('<', '\\u003c')}];\n`;
}
