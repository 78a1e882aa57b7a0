import type { Searched } from '../log/search/ranking.js';
import type { Prose, ProseBlock } from '../record/prose.js';
import { GENERATED } from './generated.js';

// What the search loads, as scripts: from `file://`, a page can fetch nothing else.

/** The terms of every record load with the first search, and a record's text when it is found. */
export const RECORDS_PER_FILE = { terms: 500, text: 20 };

/** The files of each part, in the order of the records. */
export type DataFiles = Record<keyof SearchData, string[]>;

export type ShippedProse = Pick<Prose, 'source'> & { blocks: Omit<ProseBlock, 'terms' | 'line'>[] };

export interface SearchData {
  terms: Searched[];
  text: ShippedProse[];
}

/** The property of its own element on which a script leaves its data. */
export const DELIVERY = 'delivered';

export function shipped({ source, blocks }: Prose): ShippedProse {
  return {
    source,
    blocks: blocks.map(({ kind, text, depth, isHead, isQuoted }) => ({ kind, text, depth, isHead, isQuoted })),
  };
}

/** `items` are JSON. */
export function dataScript(items: readonly string[]): string {
  return `// ${GENERATED}\ndocument.currentScript.${DELIVERY} = [\n${items.join(',\n').replaceAll('<', '\\u003c')}];\n`;
}
