import { decode } from '../base/encoding.js';
import { isPartialClone } from './blobs.js';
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
  let paths = [...snapshot.files.keys()];
  if (repository) {
    const isCommit = snapshot.source !== 'staged' && snapshot.source !== 'work tree';
    const where = isCommit ? [snapshot.source] : snapshot.source === 'staged' ? ['--cached'] : [];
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
      ...where,
      '--',
    ];
    const result = tryGit(root, args, `${words.join('\n')}\n`);
    if (result.status > 1) {
      if (!isPartialClone(root)) throw gitFailure(args, result);
      notes.add('citations in files that this partial clone has not fetched were not searched');
    }
    const found = splitOutput(result.stdout, '\0').map((path) =>
      isCommit ? path.slice(snapshot.source.length + 1) : path,
    );
    // Git does not search untracked files or UTF-16, and either may be a record.
    paths = [
      ...new Set([
        ...found,
        ...paths.filter((path) => !snapshot.files.get(path) && /\.(?:mdx?|markdown)$/i.test(path)),
      ]),
    ];
  }
  for (const [path, content] of snapshot.read(
    paths.filter((path) => snapshot.files.has(path) && !snapshot.opaque.has(path)),
  )) {
    const text = Buffer.isBuffer(content) ? decode(content)?.text : undefined;
    if (text !== undefined) yield { path, text };
  }
}
