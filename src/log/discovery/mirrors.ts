import { groupBy } from '../../base/collections.js';
import { titleKey } from '../identity.js';
import type { ReadCandidate } from './evidence.js';
import { mayHoldLog } from './folders.js';

// Detects a copy of a log, such as a site or a tool may keep. Two pages are called twins if they have the same number
// and title.

type MirrorPage = Pick<ReadCandidate, 'name' | 'facts'>;

function twinKey({ name, facts: { title } }: MirrorPage): string | undefined {
  return title && `${name.number ?? name.digits} ${titleKey({ title })}`;
}

/**
 * Maps each of `pages` to its twins among `others`. The map is empty unless most pages have a twin, because unrelated
 * logs often share their first record.
 */
export function twinsAmong<Own extends MirrorPage, Other extends MirrorPage>(
  pages: readonly Own[],
  others: readonly Other[],
): Map<Own, Other[]> {
  const byKey = groupBy(others, twinKey);
  const twins = new Map<Own, Other[]>();
  for (const page of others.length ? pages : []) {
    const key = twinKey(page);
    const alike = key && byKey.get(key);
    if (alike) twins.set(page, alike);
  }
  return twins.size * 2 > pages.length ? twins : new Map();
}

/**
 * Returns the root of the log that these files are copies of, if any. Only the folder names show which is the original,
 * so if both folders are named like logs, neither counts as a copy.
 */
export function mirroredRoot(files: readonly ReadCandidate[], all: readonly ReadCandidate[]): string | undefined {
  if (files.some(({ vouched, root }) => vouched || mayHoldLog(root))) return undefined;
  const named = all.filter(({ vouched }) => vouched);
  const [twins] = twinsAmong(files, named).values();
  return twins?.[0]?.root;
}
