import { LIMITS } from '../../base/limits.js';
import type { InlineMark } from '../marks.js';
import { scanBlocks } from './blocks.js';
import { remarkMarks } from './remark-marks.js';
import { type Destinations, simpleMarks } from './simple-marks.js';

export interface MarkdownParser {
  structure: typeof scanBlocks;
  marks(text: string, destinations: Destinations): InlineMark[];
}

/**
 * Returns a parser for one file. It uses the slower remark only for passages that the fast path cannot parse reliably.
 */
export function quickParser(): MarkdownParser {
  let remarkBudget: number = LIMITS.remarkFileChars;
  return {
    structure: scanBlocks,
    marks(text, destinations) {
      const { marks, certain } = simpleMarks(text, destinations);
      if (certain || text.length > LIMITS.remarkPassageChars) return marks;
      // Each call to remark has a fixed cost, about equal to parsing 200 more characters.
      remarkBudget -= text.length + 200;
      return remarkBudget < 0 ? marks : remarkMarks(text, destinations);
    },
  };
}
