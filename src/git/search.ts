import { unique } from '../base/collections.js';
import { decode } from '../base/encoding.js';
import { escapeRegExp } from '../base/text.js';
import { isPartialClone } from './blobs.js';
import { OBJECT_ID } from './refs.js';
import { gitFailure, splitOutput, tryGit } from './run.js';
import type { Snapshot } from './snapshot.js';
import type { Workspace } from './workspace.js';

export interface TextFile {
  path: string;
  text: string;
}

const LIST_MATCHING = ['grep', '-l', '-z', '--no-color', '--full-name', '--no-recurse-submodules'];
/** Git cannot see words in UTF-16, so every such file is read. */
const UTF_16_MARKS = Buffer.from('^\xff\xfe\n^\xfe\xff\n', 'latin1');

/** The text files that hold any of these words, in any case. Git narrows the search, where there is git. */
export function* filesHolding(
  { root, repository }: Workspace,
  snapshot: Snapshot,
  words: readonly string[],
  notes: Set<string>,
): Generator<TextFile> {
  const isCommit = OBJECT_ID.test(snapshot.source);
  const grep = (flags: readonly string[], patterns: string | Buffer): string[] => {
    const args = [...LIST_MATCHING, ...flags, '-f', '-', isCommit ? snapshot.source : '--cached', '--'];
    const result = tryGit(root, args, patterns);
    if (result.status > 1 && !isPartialClone(root)) throw gitFailure(args, result);
    if (result.status > 1) notes.add('citations in files that this partial clone has not fetched were not searched');
    return splitOutput(result.stdout, '\0').map((path) => (isCommit ? path.slice(snapshot.source.length + 1) : path));
  };
  const inGit = repository ? [...grep(['-i', '-F'], `${words.join('\n')}\n`), ...grep(['-G'], UTF_16_MARKS)] : [];
  // What differs from the index has no id, and is read from disk.
  const paths = unique([...inGit, ...[...snapshot.files].filter(([, id]) => !id).map(([path]) => path)]);
  const holdsWord = new RegExp(words.map(escapeRegExp).join('|'), 'i');
  for (const [path, content] of snapshot.read(
    paths.filter((path) => snapshot.files.has(path) && !snapshot.opaque.has(path)),
  )) {
    const text = Buffer.isBuffer(content) ? decode(content)?.text : undefined;
    if (text !== undefined && holdsWord.test(text)) yield { path, text };
  }
}
