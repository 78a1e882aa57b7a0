import { containing, spanOfMatch } from '../../base/spans.js';
import type { IndexMarker } from '../format.js';
import type { Outline } from '../outline.js';
import { scanBlocks } from './blocks.js';
import { htmlMarks } from './marks.js';
import { simpleMarks } from './simple-marks.js';

// Finds and writes the two comments that enclose the block which `index --write` maintains.

const MARKER = /<!--\s*adr-guard:index:(start|end)\s*-->|\{\/\*\s*adr-guard:index:(start|end)\s*\*\/\}/g;

const MDX_EXTENSION = /\.mdx$/i;

/** Returns the marker comment for this page. MDX has no HTML comments, so it gets a JavaScript one. */
export function markerFor(page: string, side: IndexMarker['side']): string {
  return MDX_EXTENSION.test(page) ? `{/* adr-guard:index:${side} */}` : `<!-- adr-guard:index:${side} -->`;
}

/** Finds the index markers, and ignores those in code samples. */
export function findMarkers({ source: { text }, frontMatter }: Outline): IndexMarker[] {
  // Scan the blocks again, because the document's own blocks leave out MDX comments.
  const blocks = text.includes('adr-guard:index') ? scanBlocks(text, frontMatter.end).blocks : [];
  return blocks.flatMap(({ kind, quotes, start, end }) => {
    const written = text.slice(start, end);
    if (kind === 'code' || !written.includes('adr-guard:index')) return [];
    const marks = kind === 'html' ? htmlMarks(written) : simpleMarks(written, new Map()).marks;
    return [...written.matchAll(MARKER)].flatMap((found): IndexMarker | [] => {
      const { 1: html, 2: mdx, index } = found;
      if (containing(marks, index)?.kind === 'code') return [];
      const isMisplaced =
        quotes > 0 ||
        (kind !== 'html' && index > 0 && !/\n[ \t]*$/.test(written.slice(Math.max(0, index - 80), index)));
      return { side: (html ?? mdx) as IndexMarker['side'], ...spanOfMatch(found, start), isMisplaced };
    });
  });
}
