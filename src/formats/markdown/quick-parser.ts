import { LIMITS } from '../../base/limits.js';
import type { Mark } from '../marks.js';
import { scanBlocks } from './blocks.js';
import { type Destinations, plainMarks } from './plain-marks.js';
import { remarkMarks } from './remark-marks.js';

export interface MarkdownParser {
  structure: typeof scanBlocks;
  marks(text: string, destinations: Destinations): Mark[];
}

/** A parser for one file, which calls on remark only for the passages that are not plain. */
export function quickParser(): MarkdownParser {
  let remarkBudget: number = LIMITS.remarkFileChars;
  return {
    structure: scanBlocks,
    marks(text, destinations) {
      const { marks, certain } = plainMarks(text, destinations);
      if (certain || text.length > LIMITS.remarkPassageChars) return marks;
      // Starting remark costs as much as a few hundred characters do.
      remarkBudget -= text.length + 200;
      return remarkBudget < 0 ? marks : remarkMarks(text, destinations);
    },
  };
}
