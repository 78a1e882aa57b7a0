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

/** The text files that hold any of these words, in any case. Git narrows the search, where there is git. */
export function* filesHolding(
  { root, repository }: Workspace,
  snapshot: Snapshot,
  words: readonly string[],
  notes: Set<string>,
): Generator<TextFile> {
  const grep = (where: string): string[] => {
    const args = [
      'grep',
      '-l',
      '-z',
      '-i',
      '-F',
      '--no-color',
      '--full-name',
      '--no-recurse-submodules',
      '-f',
      '-',
      where,
      '--',
    ];
    const result = tryGit(root, args, `${words.join('\n')}\n`);
    if (result.status > 1 && !isPartialClone(root)) throw gitFailure(args, result);
    if (result.status > 1) notes.add('citations in files that this partial clone has not fetched were not searched');
    return splitOutput(result.stdout, '\0');
  };
  const isCommit = OBJECT_ID.test(snapshot.source);
  const inGit = !repository
    ? []
    : isCommit
      ? grep(snapshot.source).map((path) => path.slice(snapshot.source.length + 1))
      : grep('--cached');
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
