import type { Format } from './format.js';
import type { Outline } from './outline.js';

export type * from './outline.js';

/** A parsed file, with the format that reads and writes it. */
export interface Document extends Outline {
  format: Format;
}
