import { once } from '../base/collections.js';
import { MARKDOWN_EXTENSION } from '../base/paths.js';
import { mergeBase, type NamedCommit, pathsTouchedSince } from '../git/refs.js';
import { counterpartLog, titleKey } from '../log/identity.js';
import type { DecisionRecord } from '../log/model.js';
import { nameAtPath } from '../record/name.js';
import type { Collision } from '../rules/rule.js';
import { loadBaseline, textComparer, type Version } from './baseline.js';
import type { Session } from './session.js';

function looksTheSame(a: DecisionRecord, b: DecisionRecord): boolean {
  const sameSlug = a.name.slug !== '' && a.name.slug.toLowerCase() === b.name.slug.toLowerCase();
  return a.facts === b.facts || sameSlug || (titleKey(a) !== '' && titleKey(a) === titleKey(b));
}

/** The numbers that `version` gained since the merge base, by file names alone. */
function numbersGained(files: ReadonlyMap<string, string>, atBase: ReadonlyMap<string, string>): Set<number | null> {
  const gained = new Set<number | null>();
  for (const path of files.keys())
    if (!atBase.has(path) && MARKDOWN_EXTENSION.test(path)) gained.add(nameAtPath(path).number);
  return gained;
}

/**
 * Records that this branch added under a number that the default branch has since given to a different record.
 * `tips` are the commits that the tree is, or is about to be a child of.
 */
export async function findCollisions(
  session: Session,
  now: Version,
  tips: readonly string[],
  upstream: NamedCommit,
): Promise<Collision[]> {
  const { root } = session.workspace;
  if (!now.logs.records.length || !tips.length) return [];
  const base = mergeBase(root, upstream.commit, tips);
  if (base === upstream.commit) return [];
  if (!base) {
    session.notes.add(
      `numbers were not compared with ${upstream.name}: this clone has no history in common with it (if it is shallow, run \`git fetch --unshallow\`)`,
    );
    return [];
  }
  const snapshot = session.commit(upstream.commit);
  const atBase = session.commit(base).files;
  const theirNumbers = numbersGained(snapshot.files, atBase);
  const suspects = now.logs.records.filter(
    ({ path, name, number }) => number !== null && !atBase.has(path) && theirNumbers.has(name.number),
  );
  if (!suspects.length) return [];

  const theirs: Version = { snapshot, logs: await session.logsOf(snapshot, now.logs) };
  const [ourPast, theirPast] = [
    await loadBaseline(session, { commit: base, isAncestor: true }, now),
    await loadBaseline(session, { commit: base, isAncestor: true }, theirs),
  ];
  const roots = [...new Set([...now.logs.logs, ...theirs.logs.logs].map((log) => log.root))];
  const everOurs = once(() => pathsTouchedSince(root, base, tips, roots));
  const everTheirs = once(() => pathsTouchedSince(root, base, [upstream.commit], roots));
  const sameText = textComparer(session, theirs, now);

  return suspects.flatMap((record) => {
    if (ourPast.former.get(record)?.number === record.number) return [];
    const holders =
      counterpartLog(record.log, theirs.logs)
        ?.byNumber.get(record.number ?? -1)
        ?.filter(({ suffix }) => suffix === record.suffix) ?? [];
    // A squash-merged or cherry-picked record may since have been renamed on either side, and history remembers the name.
    const isSameRecord = (other: DecisionRecord): boolean =>
      looksTheSame(record, other) ||
      (other.path !== record.path && (everOurs().has(other.path) || everTheirs().has(record.path))) ||
      sameText(other, record);
    const isHereToo = (other: DecisionRecord): boolean =>
      record.log.records.some(
        (ours) =>
          ours !== record &&
          ours.path !== record.path &&
          (ours.path === other.path || (!atBase.has(ours.path) && looksTheSame(ours, other))),
      );
    const rival = holders.find((other) => theirPast.former.get(other)?.number !== other.number && !isHereToo(other));
    return rival && !holders.some(isSameRecord) ? { record, theirs: rival, ref: upstream.name } : [];
  });
}
