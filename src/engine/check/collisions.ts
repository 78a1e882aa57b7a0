import { once, unique } from '../../base/collections.js';
import { catchUserError, UserError } from '../../base/errors.js';
import { PARSED_EXTENSION } from '../../formats/registry.js';
import { nameAtPath, serialName } from '../../languages/record-name.js';
import { difference } from '../../log/difference.js';
import { counterpartLog, hasSameContent, titleKey } from '../../log/identity.js';
import { recordsWithNumber } from '../../log/ids.js';
import type { DecisionRecord, FileTree } from '../../log/model.js';
import type { Collision } from '../../rules/rule.js';
import { textComparer } from '../moves/lineage.js';
import { readVersion, type Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { baseAt, loadBaseline } from './baseline.js';
import type { CheckTarget } from './targets.js';

function looksTheSame(a: DecisionRecord, b: DecisionRecord): boolean {
  const sameSlug = a.name.slug !== '' && a.name.slug.toLowerCase() === b.name.slug.toLowerCase();
  return hasSameContent(a, b) || sameSlug || (titleKey(a) !== '' && titleKey(a) === titleKey(b));
}

/** The record numbers of the files that `tree` added since the merge base, judged by file name alone. */
function numbersGained(tree: FileTree, base: FileTree): Set<number | null> {
  const gained = difference(tree, base).written.filter((path) => !base.files.has(path) && PARSED_EXTENSION.test(path));
  return new Set(gained.map(nameAtPath).map((name) => (serialName(name) ?? name).number));
}

/** Records that this branch added under a number that the default branch has since given to a different record. */
export async function findCollisions(run: Run, now: Version, { tips, upstream }: CheckTarget): Promise<Collision[]> {
  const { history } = run.repo;
  if (!history || !upstream || !now.logs.records.length || !tips.length) return [];
  const base = history.mergeBase(upstream.commit, tips);
  if (base === upstream.commit) return [];
  if (!base) {
    const cause = history.isShallow() ? ' in this shallow clone (run `git fetch --unshallow`)' : '';
    run.notes.add(`numbers were not compared with ${upstream.name}: there is no history in common with it${cause}`);
    return [];
  }
  const tree = history.tree(upstream.commit);
  const fork = baseAt(history, base);
  const unlisted = catchUserError(() => [tree, fork.tree].map((one) => one.list()));
  if (unlisted instanceof UserError) {
    if (!history.isPartial()) throw unlisted;
    run.notes.add(`numbers were not compared with ${upstream.name}: this partial clone has not fetched its files`);
    return [];
  }
  const atBase = fork.tree.list().files;
  const theirNumbers = numbersGained(tree.list(), fork.tree.list());
  const suspects = now.logs.records.filter(
    ({ path, name, number }) => number !== null && !atBase.has(path) && theirNumbers.has(name.number),
  );
  if (!suspects.length) return [];

  const theirs = await readVersion(run, tree, now.logs);
  const [ourPast, theirPast] = [await loadBaseline(run, fork, now), await loadBaseline(run, fork, theirs)];
  const roots = unique([...now.logs.roots, ...theirs.logs.roots]);
  const everOurs = once(() => history.pathsTouchedSince(base, tips, roots));
  const everTheirs = once(() => history.pathsTouchedSince(base, [upstream.commit], roots));
  const sameText = textComparer(theirs, now);

  return suspects.flatMap((record) => {
    if (ourPast.former.get(record)?.number === record.number) return [];
    const holders = recordsWithNumber(counterpartLog(record.log, theirs.logs), record.number, record.suffix);
    // A squash-merged or cherry-picked record may have been renamed on either side, so check past file names too.
    const isSameRecord = (other: DecisionRecord): boolean =>
      looksTheSame(record, other) ||
      (other.path !== record.path && (everOurs().has(other.path) || everTheirs().has(record.path))) ||
      sameText(other, record.path);
    const neighbours = record.log.records.filter((ours) => ours !== record);
    const isHereToo = (other: DecisionRecord): boolean =>
      neighbours.some((ours) => ours.path === other.path || (!atBase.has(ours.path) && looksTheSame(ours, other)));
    const rival = holders.find((other) => theirPast.former.get(other)?.number !== other.number && !isHereToo(other));
    if (!rival || holders.some(isSameRecord)) return [];
    const landedAs = rival.log.records.find(
      (other) => !theirPast.former.has(other) && !isHereToo(other) && looksTheSame(record, other),
    );
    return { record, theirs: rival, ref: upstream.name, landedAs };
  });
}
