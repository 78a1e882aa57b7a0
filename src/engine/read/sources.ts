import { decode } from '../../base/encoding.js';
import type { Tree } from '../../repo/tree.js';
import type { Run } from '../run.js';
import { skippedNotes } from './file-notes.js';

/**
 * Yields the text of these files outside the logs. Adds a note for each that is too large,
 * unreadable or not in this clone.
 */
export function* sourceTexts(
  { repo, notes }: Run,
  tree: Tree,
  paths: readonly string[],
  mostBytes: number,
): Generator<[path: string, text: string]> {
  const skipped: { path: string; cause: string }[] = [];
  for (const { path, content } of tree.read(paths, mostBytes)) {
    if (content === 'oversized' || (Buffer.isBuffer(content) && content.length > mostBytes))
      skipped.push({ path, cause: `larger than ${mostBytes / 2 ** 20} MB` });
    else if (content === 'absent') skipped.push({ path, cause: 'the text is not in this clone' });
    else if (!Buffer.isBuffer(content)) skipped.push({ path, cause: content.unreadable });
    else {
      const text = decode(content)?.text;
      if (text !== undefined) yield [path, text];
    }
  }
  // A generated or vendored file needs no note, since it would not have been checked anyway.
  const copies = repo.checkout?.markedAsGenerated(skipped.map(({ path }) => path));
  notes.add(...notReadNotes(skipped.filter(({ path }) => !copies?.has(path))));
}

export const notReadNotes = (files: Parameters<typeof skippedNotes>[0]): string[] =>
  skippedNotes(files, 'not read for citations, symbols or patterns');
