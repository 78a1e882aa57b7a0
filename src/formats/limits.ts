import { LIMITS } from '../base/limits.js';

/** Makes a format's `exceededLimit`. It counts matches of `opensBlock` (possible blocks) and `mark` (inline markup). */
export function limitCounter(opensBlock: RegExp, mark: RegExp): (text: string) => string | undefined {
  const { recordBlocks, recordMarks } = LIMITS;
  return (text) => {
    const exceeds = (separator: RegExp, limit: number): boolean =>
      text.length > limit && text.split(separator, limit + 2).length > limit + 1;
    if (exceeds(opensBlock, recordBlocks)) return `${recordBlocks} paragraphs`;
    return exceeds(mark, recordMarks) ? `${recordMarks} markup characters` : undefined;
  };
}
