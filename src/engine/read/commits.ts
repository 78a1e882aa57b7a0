import { uniqueBy } from '../../base/collections.js';
import { LIMITS } from '../../base/limits.js';
import { type CommitWithFacts, commitFacts } from '../../log/related/commit-facts.js';
import type { ReferenceClues } from '../../record/references/reference.js';
import { scanWords } from '../../record/references/scan.js';
import type { Run } from '../run.js';

const BATCH = 1000;

/** The distinct references in a commit message, without their positions. */
function referencesIn(message: string): ReferenceClues[] {
  const found = scanWords(message.slice(0, LIMITS.messageChars));
  const clues = found.map(({ start, end, digits, context, around, ...kept }) => JSON.stringify(kept));
  // Copy the result, since a substring would keep git's whole output in memory.
  return uniqueBy(clues, String).map((json) => JSON.parse(json));
}

/**
 * Starts listing the ancestors of HEAD in the background. Returns a function that gets the commits, through the cache.
 */
export function openCommits({ repo: { history, caches }, notes, host }: Run): () => Promise<CommitWithFacts[]> {
  const listing = history?.commitsBehindHead(LIMITS.commits + 1);
  // Avoid an unhandled rejection. The error is still thrown when the returned function is called.
  listing?.catch(() => {});
  return async () => {
    const listed = (await listing) ?? [];
    if (listed.length > LIMITS.commits) notes.add(`suggestions are based on the latest ${LIMITS.commits} commits only`);
    if (history?.isShallow())
      notes.add('this clone is shallow, so suggestions are based on a part of the history only');
    const ids = listed.slice(0, LIMITS.commits);
    const cache = caches.commits();
    const misses = ids.filter((id) => !cache.get(id));
    for (let done = 0; done < misses.length; done += BATCH) {
      await host?.progress(done, misses.length, 'read', 'commits');
      const read = history?.readCommits(misses.slice(done, done + BATCH));
      if (!read) {
        notes.add('suggestions do not use the commit history, since this clone cannot show which files they changed');
        return [];
      }
      for (const commit of read) cache.set(commit.id, commitFacts(commit, referencesIn(commit.message)));
    }
    cache.save(() => new Set(ids.map((id) => cache.get(id))));
    return ids.flatMap((id) => {
      const facts = cache.get(id);
      return facts ? { id, ...facts } : [];
    });
  };
}
