import { unique } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import { shellWord } from '../../base/escape.js';
import { LIMITS } from '../../base/limits.js';
import { isWithin } from '../../base/paths.js';
import { escapeRegExp } from '../../base/patterns.js';
import { plural } from '../../base/prose.js';
import { action, remedy } from '../../base/remedy.js';
import { buildCatalogue } from '../../log/catalogue.js';
import { likelyFolder } from '../../log/folders.js';
import type { LogSet } from '../../log/model.js';
import { withSupersessions } from '../../log/supersessions.js';
import { type Tree, textsIn } from '../../repo/tree.js';
import type { Run } from '../run.js';
import { oddFileNotes } from './file-notes.js';

/** A tree with its logs. */
export interface Version {
  tree: Tree;
  logs: LogSet;
}

/** `other` is another version of the tree. Its logs are logs here too, even if they were too small to be recognised. */
export async function readVersion(run: Run, tree: Tree, other?: LogSet): Promise<Version> {
  const known = run.logsByTree.get(tree);
  if (known) return { tree, logs: known };
  const found = run.scope.discover(tree, other);
  if (found.candidates.length > LIMITS.records) {
    throw new UserError(
      `${found.candidates[0]?.root || '.'} holds more than the limit of ${LIMITS.records} records`,
      'narrow `dirs` or `ignore` in the config',
    );
  }
  const read = await run.facts.read(tree, found);
  const absent = found.candidates.filter(({ path }) => !read.has(path)).length;
  if (absent)
    run.notes.add(
      `${plural(absent, 'record')} of ${tree.commit ? `commit ${tree.commit.slice(0, 7)}` : 'this tree'} could not be read or compared: the text is not in this clone (a partial clone, git-crypt or Git LFS)`,
    );
  const logs = withSupersessions(buildCatalogue(tree.list(), found, read, run.settings.statuses, other?.byPath));
  run.logsByTree.set(tree, logs);
  return { tree, logs };
}

export async function readWorkTree(run: Run, tree: Tree = run.repo.workTree()): Promise<Version> {
  const version = await readVersion(run, tree);
  run.facts.save();
  run.notes.add(...oddFileNotes(version, run.settings));
  return version;
}

/** Never passes on having read nothing. */
export function requireRecords({ scope: { dirs }, notes }: Run, { records, tree }: LogSet): void {
  const empty = dirs?.filter((dir) => !records.some(({ path }) => isWithin(path, dir))).map((dir) => dir || '.') ?? [];
  if (records.length) {
    if (empty.length) notes.add(`there are no records in ${empty.join(', ')}`);
    return;
  }
  const likely = likelyFolder(tree);
  const help =
    likely === undefined || empty.includes(likely || '.')
      ? (notes.all[0] ?? remedy`run ${action('init')} to start a log, or name its folder: ${action('verify', '<dir>')}`)
      : remedy`${likely || '.'} looks like a log: run ${action('verify', shellWord(likely || '.'))}, or put it under \`dirs\` in the config`;
  throw new UserError(dirs ? `found no records in ${empty.join(', ')}` : 'found no decision records', help);
}

/** The logs of the work tree, which must hold records. */
export async function readLogs(run: Run): Promise<LogSet> {
  const { logs } = await readWorkTree(run);
  requireRecords(run, logs);
  return logs;
}

/** The text files that hold any of these words, in any case, and that may cite a record. */
export function* filesHolding({ scope, notes }: Run, tree: Tree, words: string[]): Generator<[string, string]> {
  const { files, opaque } = tree.list();
  const { paths, isComplete } = tree.search(words);
  if (!isComplete) notes.add('citations in files that this partial clone has not fetched were not searched');
  // What differs from the index has no id, and git has not searched it.
  const wanted = unique([...paths, ...[...files].filter(([, id]) => !id).map(([path]) => path)]);
  const holdsWord = new RegExp(words.map(escapeRegExp).join('|'), 'i');
  const citing = wanted.filter((path) => files.has(path) && !opaque.has(path) && scope.isCitingFile(path));
  for (const file of textsIn(tree, citing)) if (holdsWord.test(file[1])) yield file;
}
