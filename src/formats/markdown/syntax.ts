import type { Mark } from '../marks.js';
import type { Structure } from '../outline.js';

/** Link destinations by normalised label. */
export type Destinations = ReadonlyMap<string, string>;

export interface MarkdownParser {
  /** The blocks of `text`, from the offset `from` on. */
  structure(text: string, from: number): Structure;
  marks(text: string, destinations: Destinations): Mark[];
}

export const unescaped = (text: string): string => text.replace(/\\([!-/:-@[-`{-~])/g, '$1');
