import type { Span } from '../adr.js';

/** A leaf block. The span of a heading is its text, without the `#` marks or the underline. */
export interface Block extends Span {
  kind: 'heading' | 'paragraph' | 'html' | 'code';
  /** A heading's level, else 0. */
  level: number;
  /** How many block quotes and list items it sits in. */
  quotes: number;
  items: number;
}

/** Inline markup that hides its text or leads somewhere. Offsets are into the passage. */
export type Mark =
  (Span & { kind: 'code' | 'hidden' }) | (Span & { kind: 'link'; url: string; label: Span; defined: boolean });

export interface Definition extends Span {
  label: string;
  url: string;
}

export interface Structure {
  blocks: Block[];
  definitions: Definition[];
}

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
