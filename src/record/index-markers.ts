import type { Span } from './adr.js';
import type { Document } from './document.js';
import { htmlMarks } from './markdown/inline.js';
import { plainMarks } from './markdown/plain-marks.js';

// The two comments around the block that `index --write` keeps.

export interface Marker extends Span {
  side: 'start' | 'end';
  /** In the middle of running text, or in a quotation, where no table can follow it. */
  isAstray: boolean;
}

const MARKER = /<!--\s*adr-guard:index:(start|end)\s*-->|\{\/\*\s*adr-guard:index:(start|end)\s*\*\/\}/g;

/** MDX has no HTML comments. */
export function markerFor(page: string, side: Marker['side']): string {
  return /\.mdx$/i.test(page) ? `{/* adr-guard:index:${side} */}` : `<!-- adr-guard:index:${side} -->`;
}

/** One in a code sample is no marker. */
export function findMarkers({ source: { text }, blocks }: Document): Marker[] {
  return blocks.flatMap(({ kind, quotes, start, end }) => {
    const written = text.slice(start, end);
    if (kind === 'code' || !written.includes('adr-guard:index')) return [];
    const marks = kind === 'html' ? htmlMarks(written) : plainMarks(written, new Map()).marks;
    let next = 0;
    return [...written.matchAll(MARKER)].flatMap(({ 0: marker, 1: html, 2: mdx, index }): Marker[] => {
      while ((marks[next]?.end ?? Infinity) <= index) next++;
      if (marks[next]?.kind === 'code' && (marks[next]?.start ?? 0) < index) return [];
      const isAstray =
        quotes > 0 ||
        (kind !== 'html' && index > 0 && !/\n[ \t]*$/.test(written.slice(Math.max(0, index - 80), index)));
      return [
        { side: (html ?? mdx) as Marker['side'], start: start + index, end: start + index + marker.length, isAstray },
      ];
    });
  });
}

/** What lies between the markers, when there is exactly one of each, in order. */
export function pairOf(markers: readonly Marker[]): Span | undefined {
  const [first, second] = markers;
  const isPair = markers.length === 2 && first?.side === 'start' && second?.side === 'end';
  return isPair && !first.isAstray && !second.isAstray ? { start: first.end, end: second.start } : undefined;
}
