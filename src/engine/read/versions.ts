import { once, unique } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { pastedPath } from '../../base/pasted-path.js';
import { isWithin } from '../../base/paths.js';
import { action, remedy } from '../../base/remedy.js';
import { buildCatalogue } from '../../log/catalogue.js';
import type { Discovery } from '../../log/discovery/candidates.js';
import { likelyFolder } from '../../log/discovery/folders.js';
import type { FileTree, LogSet, ReadFile } from '../../log/model.js';
import { withSupersessions } from '../../log/supersessions.js';
import type { Tree } from '../../repo/tree.js';
import type { Run } from '../run.js';
import { localDay } from '../today.js';
import { absentNote, oddFileNotes } from './file-notes.js';
import { surroundingsOf } from './surroundings.js';

/** A tree with its logs. */
export interface Version {
  tree: Tree;
  logs: LogSet;
}

/**
 * Fills in the facts of unread files from the files of `other` with the same blob id. An encrypted file is readable
 * only in the work tree, where it may have been renamed.
 */
function borrowFacts({ files }: FileTree, found: Discovery, read: Map<string, ReadFile>, other: LogSet): void {
  const byId = once(() => new Map([...other.read].map(([path, file]) => [other.tree.files.get(path), file])));
  for (const { path } of found.candidates) {
    const twin = read.has(path) || !files.get(path) ? undefined : byId().get(files.get(path));
    if (twin) read.set(path, twin);
  }
}

function discoverIn({ scope }: Run, tree: Tree, other?: LogSet): Discovery {
  const found = scope.discover(tree, other);
  if (found.candidates.length <= LIMITS.records) return found;
  throw new UserError(
    `${found.candidates[0]?.root || '.'} has more than the limit of ${LIMITS.records} records`,
    'narrow `dirs` or `ignore` in the config',
  );
}

function toVersion(run: Run, tree: Tree, found: Discovery, read: Map<string, ReadFile>, other?: LogSet): Version {
  if (other) borrowFacts(tree.list(), found, read, other);
  const logs = withSupersessions(
    buildCatalogue(tree.list(), found, read, run.settings.statuses, surroundingsOf(run, tree, found), other?.byPath),
    localDay(),
  );
  run.notes.add(...absentNote(logs.absent, tree));
  run.logsByTree.set(tree, logs);
  return { tree, logs };
}

/**
 * Reads a tree's logs. The logs of `other`, another version of the tree, count too, even if too small to be discovered.
 */
export async function readVersion(run: Run, tree: Tree, other?: LogSet): Promise<Version> {
  const known = run.logsByTree.get(tree);
  if (known) return { tree, logs: known };
  await Promise.all([tree.listAhead?.(), run.repo.caches.facts.loadAhead()]);
  const found = discoverIn(run, tree, other);
  return toVersion(run, tree, found, await run.facts.read(tree, found), other);
}

/**
 * Like `readVersion`, but synchronous. An external log needs this, since it is read while a
 * reference is being resolved.
 */
export function readVersionSync(run: Run, tree: Tree): Version {
  const found = discoverIn(run, tree);
  return toVersion(run, tree, found, run.facts.readNow(tree, found));
}

/**
 * `dirs` comes from the work tree's config, but a commit may keep its log elsewhere or, like gh-pages, have
 * none. If `dirs` finds nothing in the commit, reads the commit with the work tree's logs as a guide, and
 * returns the work tree's logs.
 */
export async function followMovedLogs(run: Run, commit: Tree): Promise<LogSet | undefined> {
  if (!run.scope.dirs || run.scope.discover(commit).candidates.length) return undefined;
  const { logs } = await readVersion(run, run.repo.workTree());
  await readVersion(run, commit, logs);
  return logs;
}

export async function readWorkTree(run: Run, tree: Tree = run.repo.workTree()): Promise<Version> {
  const version = await readVersion(run, tree);
  run.facts.save();
  run.notes.add(...oddFileNotes(tree, version.logs, run.settings));
  return version;
}

/** Throws if there are no records, so that a command never succeeds after reading nothing. */
export function requireRecords(
  { scope: { dirs }, notes, repo, externals }: Run,
  { records, tree, absent }: LogSet,
): void {
  const isBare = repo.history && !repo.checkout;
  const empty = dirs?.filter((dir) => !records.some(({ path }) => isWithin(path, dir))) ?? [];
  // The root may be a folder that the user named from elsewhere, so "." would mislead.
  const named = empty.map((dir) => dir || (isBare ? '.' : repo.root)).join(', ');
  if (records.length) {
    if (empty.length) notes.add(`there are no records in ${named}`);
    return;
  }
  const external = dirs ? undefined : externals().find((one) => one.isExpected());
  if (external)
    throw new UserError(
      'this repository has no log of its own',
      `to list or publish the external one, name it: ${external.name}`,
    );
  const likely = likelyFolder(tree);
  const start = isBare
    ? 'a bare repository is read at the branch that HEAD names, which `git symbolic-ref HEAD refs/heads/<branch>` sets'
    : remedy`run ${action('init')} to start a log, or name its folder: ${action('verify', '<dir>')}`;
  const help =
    absent.length || likely === undefined || empty.includes(likely)
      ? (notes.all[0] ?? start)
      : remedy`${likely || '.'} looks like a log: run ${action('verify', pastedPath(likely || '.'))}, or put it under \`dirs\` in the config`;
  throw new UserError(dirs ? `found no records in ${named}` : 'found no decision records', help);
}

/** Like `requireRecords`, but external records count too. */
export function requireAnyRecords(run: Run, { logs }: Version): void {
  const { scope, externals, notes } = run;
  if (logs.records.length || scope.dirs || logs.absent.length) requireRecords(run, logs);
  else if (!externals().some((external) => external.logs()?.records.length)) {
    const isNamed = externals().some((external) => external.isExpected());
    if (!isNamed) requireRecords(run, logs);
    throw new UserError(
      'found no decision records, here or in an external log',
      notes.all.at(-1) ?? 'name its folder under `dirs` of its entry in `externalLogs`',
    );
  }
}

/** Reads the logs of `tree`, by default the work tree. Throws if they contain no records. */
export async function readLogs(run: Run, tree?: Tree): Promise<Version> {
  const version = await readWorkTree(run, tree);
  requireRecords(run, version.logs);
  return version;
}

/** Like `tree.search`, but adds a note if some files could not be searched. */
export function searchTree({ notes }: Run, tree: Tree, words: readonly string[]): ReturnType<Tree['search']> {
  const found = tree.search(words);
  if (!found.isComplete) notes.add('citations in files whose content this clone lacks were not searched');
  return found;
}

/** The files that may contain any of these words, ignoring case. */
export function pathsContaining(run: Run, tree: Tree, words: readonly string[]): string[] {
  const { files, opaque, derived } = tree.list();
  const { paths } = searchTree(run, tree, words);
  // Add the files without an id: they differ from the git index, so git has not searched them.
  const wanted = unique([...paths, ...(derived ? [] : [...files.keys()].filter((path) => !files.get(path)))]);
  return wanted.filter((path) => files.has(path) && !opaque.has(path));
}
