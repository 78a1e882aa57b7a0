import { UserError } from '../base/errors.js';

/** A topic needs no quotes. Beside a quoted one, or behind a flag that takes an id, a further word is a slip. */
export function topicOf(words: readonly string[], takesIds = false): string {
  const hasStray = words.some((word) => /\s/.test(word)) || (takesIds && /^(?:adr-?)?\d+$/i.test(words.at(-1) ?? ''));
  if (words.length > 1 && hasStray)
    throw new UserError(
      `it is not clear whether "${words.at(-1)}" is part of the topic`,
      'put the whole topic in quotes, and give each id or folder a flag of its own',
    );
  return words.join(' ');
}
