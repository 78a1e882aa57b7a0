import { UserError } from '../base/errors.js';
import { ID_AFTER_TOPIC } from '../languages/en/command-line-words.js';

/**
 * Joins the arguments into a topic, so that the user need not quote it. Throws if an argument is probably a mistake: an
 * extra word beside a quoted topic, or a last word that looks like an id, as in `--supersedes 6 7` (`takesIds`).
 */
export function topicOf(words: readonly string[], takesIds = false): string {
  const hasStray = words.some((word) => /\s/.test(word)) || (takesIds && ID_AFTER_TOPIC.test(words.at(-1) ?? ''));
  if (words.length > 1 && hasStray)
    throw new UserError(
      `it is not clear whether "${words.at(-1)}" is part of the topic`,
      'put the whole topic in quotes, and give each id or folder a flag of its own',
    );
  return words.join(' ');
}
