import type { Span } from '../../base/spans.js';
import type { Structure } from '../document.js';

/** Inline markup that hides its text or leads somewhere. Offsets are into the passage. */
export type Mark =
  (Span & { kind: 'code' | 'hidden' }) | (Span & { kind: 'link'; url: string; label: Span; defined: boolean });

/** Link destinations by normalised label. */
export type Destinations = ReadonlyMap<string, string>;

export interface MarkdownParser {
  /** The blocks of `text`, from the offset `from` on. */
  structure(text: string, from: number): Structure;
  marks(text: string, destinations: Destinations): Mark[];
}

export function normalizeLabel(label: string): string {
  return label.replace(/\s+/g, ' ').trim().toLowerCase();
}
