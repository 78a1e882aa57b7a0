import { once, tally, unique } from '../../base/collections.js';
import { isUnderGlobs } from '../../base/globs.js';
import { LIMITS } from '../../base/limits.js';
import { changedPaths } from '../../log/difference.js';
import { pathOf } from '../../log/ids.js';
import { isInForce, standingOf } from '../../log/in-force.js';
import type { DecisionRecord } from '../../log/model.js';
import { type Resolved, resolvedIn } from '../../log/references/citing-file.js';
import { includingExternal, possibleRecords } from '../../log/references/resolution.js';
import { blobId } from '../../repo/blob-id.js';
import { type Tree, textsIn } from '../../repo/tree.js';
import { overrideCovers } from '../../rules/policy.js';
import type { UndecidedChange } from '../../rules/rule.js';
import type { Override } from '../../rules/settings.js';
import { citingFile } from '../read/references.js';
import { sourceTexts } from '../read/sources.js';
import type { Version } from '../read/versions.js';
import { type Run, requireHistory } from '../run.js';
import type { BaseCommit } from './baseline.js';
import type { CheckTarget } from './targets.js';

// Checks that a branch writes or cites a decision when it changes paths under `requireDecisionFor`.

/** Matches a `No-Decision:` trailer on any line, since a squash leaves trailers in the middle of the message. */
const NO_DECISION_TRAILER = /^[ \t*-]*No-Decision:[ \t]*(?!<reason>)\S/im;

/**
 * Drops the work tree files that only seem changed: git has not hashed them yet, and their content equals the base's.
 */
function reallyChanged(tree: Tree, base: Tree, paths: readonly string[]): string[] {
  const [now, before] = [tree.list().files, base.list().files];
  const unhashed = paths.filter((path) => now.get(path) === '' && before.has(path));
  const same = new Set<string>();
  for (const { path, content, id } of unhashed.length ? tree.read(unhashed, LIMITS.recordBytes) : [])
    if (Buffer.isBuffer(content) && (id || blobId(content)) === before.get(path)) same.add(path);
  return paths.filter((path) => !same.has(path));
}

/** The citations on the lines that the change adds. A line that only moved, even to another file, does not count. */
function citationsAdded(run: Run, { tree, logs }: Version, base: Tree, changed: readonly string[]): Resolved[] {
  const textFilesOf = (side: Tree): string[] =>
    changed.filter((path) => side.list().files.has(path) && !side.list().opaque.has(path));
  const cited = [...sourceTexts(run, tree, textFilesOf(tree), LIMITS.sourceBytes)].flatMap(([path, text]) => {
    const file = citingFile(run, logs, path, text);
    const lines = file.references.length && file.leftAlone !== 'generated' ? file.source.text.split('\n') : [];
    const found = lines.length
      ? resolvedIn(logs, file)
          .map(includingExternal)
          .filter((one) => possibleRecords(one).length || one.external)
      : [];
    const byLine = new Map(found.map((one) => [one, file.source.locate(one.reference.start).line]));
    return unique(byLine.values()).map((line) => ({
      text: lines[line - 1]?.trim() ?? '',
      found: found.filter((one) => byLine.get(one) === line),
    }));
  });
  const addedCounts = tally(cited.map(({ text }) => text));
  for (const [, text] of cited.length ? textsIn(base, textFilesOf(base), LIMITS.sourceBytes) : [])
    for (const line of text.split('\n')) {
      const count = addedCounts.get(line.trim());
      if (count) addedCounts.set(line.trim(), count - 1);
    }
  return cited.flatMap(({ text, found }) => (addedCounts.get(text) ? found : []));
}

/** The records that the change adds or edits. A record that only moved does not count. */
function recordsWritten({ logs }: Version, base: Tree, changed: readonly string[]): DecisionRecord[] {
  const earlier = new Set(changed.map((path) => base.list().files.get(path)));
  return changed.flatMap((path) => logs.byPath.get(path) ?? []).filter(({ contentId }) => !earlier.has(contentId));
}

export function findUndecided(
  run: Run,
  now: Version,
  { tips, bases = [] }: CheckTarget,
  start: BaseCommit,
): UndecidedChange[] {
  const { tree, logs } = now;
  const { settings } = run;
  const changed = reallyChanged(tree, start.tree, changedPaths(tree.list(), start.tree.list()));
  // Skip files that the remote already has in this version: they were checked when they were pushed.
  const isNew = (path: string): boolean =>
    bases.every((base) => base === start || base.tree.list().files.get(path) !== tree.list().files.get(path));
  const demands: { globs: readonly string[]; override?: Override }[] = [
    { globs: settings.requireDecisionFor },
    ...settings.overrides.map((override) => ({ globs: override.requireDecisionFor ?? [], override })),
  ];
  const isOfLog = (path: string): boolean => logs.read.has(path) || logs.templates.includes(path);
  const due = demands.flatMap(({ globs, override }) => {
    const paths = globs.length
      ? changed.filter((path) => isUnderGlobs(globs, path) && isNew(path) && !isOfLog(path))
      : [];
    return paths.length ? { paths: paths.sort(), override } : [];
  });
  const messages =
    due.length && tips.length ? requireHistory(run.repo, 'a branch').messagesSince(start.commit, tips) : [];
  if (!due.length || messages.some((message) => NO_DECISION_TRAILER.test(message))) return [];

  const written = recordsWritten(now, start.tree, changed);
  const inMessages = messages.flatMap((message) =>
    resolvedIn(logs, citingFile(run, logs, 'commit-message.txt', message)).map(includingExternal),
  );
  const inLines = once(() => citationsAdded(run, now, start.tree, changed));
  return due.flatMap(({ paths, override }): UndecidedChange | [] => {
    const counts = (record: DecisionRecord): boolean => !override || overrideCovers(override, pathOf(record));
    const recordsIn = (found: readonly Resolved[]): DecisionRecord[] =>
      unique(found.flatMap(possibleRecords)).filter(counts);
    const citesDecision = (found: readonly Resolved[]): boolean =>
      recordsIn(found).some((record) => isInForce(logs, record));
    if (written.some(counts) || citesDecision(inMessages) || citesDecision(inLines())) return [];
    const cited = recordsIn([...inMessages, ...inLines()]);
    const isUnread =
      logs.absent.length > 0 ||
      run.externals().some((one) => one.isRead() && one.isExpected() && !one.logs()) ||
      cited.some((record) => standingOf(logs, record) === 'other');
    const mayBeNewer =
      [...inMessages, ...inLines()].some(({ external, kind, broken }) => external && (kind === 'missing' || broken)) ||
      cited.some((record) => record.log.external && standingOf(logs, record) === 'open');
    const doubt = [
      !start.isAncestor && 'this clone does not show where the branch began',
      isUnread && 'the status of a record that it may cite could not be read',
      mayBeNewer && "it cites an external record that may have been accepted since this clone's copy was made",
    ].find((reason) => reason !== false);
    return { paths, dirs: override?.dirs, cited, doubt };
  });
}
