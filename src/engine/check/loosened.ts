import { UserError } from '../../base/errors.js';
import { trySettings } from '../../repo/config/load.js';
import { loosenings } from '../../repo/config/loosening.js';
import type { Tree } from '../../repo/tree.js';

/** A change to the config is legitimate, and easy to miss in a review. It is a note, so it fails nothing. */
export function loosenedNote(base: Tree, tree: Tree, subject: string): string[] {
  const [before, now] = [trySettings(base), trySettings(tree)];
  if (before instanceof UserError || now instanceof UserError) return [];
  const changes = loosenings(before, now);
  return changes.length ? [`${subject} loosens ${now.file ?? before.file}: ${changes.join('; ')}`] : [];
}
