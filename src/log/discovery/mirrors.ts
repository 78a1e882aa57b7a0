import { groupBy } from '../../base/collections.js';
import { titleKey } from '../identity.js';
import type { ReadCandidate } from './evidence.js';
import { mayHoldLog } from './folders.js';

// A site or a tool may keep a copy of a log. A copy and its original are twins: they have one number and one title.

type Page = Pick<ReadCandidate, 'name' | 'facts'>;

function twinKey({ name, facts: { title } }: Page): string | undefined {
  return title && `${name.number ?? name.digits} ${titleKey({ title })}`;
}

/** The twins of each of `pages` among `others`, if most have one. Unrelated logs often share their first record. */
export function twinsAmong<Own extends Page, Other extends Page>(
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

/** The log that these files copy. Only the folders' names tell which is the original, so two named folders are both logs. */
export function mirroredRoot(files: readonly ReadCandidate[], all: readonly ReadCandidate[]): string | undefined {
  if (files.some(({ vouched, root }) => vouched || mayHoldLog(root))) return undefined;
  const named = all.filter(({ vouched }) => vouched);
  const [twins] = twinsAmong(files, named).values();
  return twins?.[0]?.root;
}
