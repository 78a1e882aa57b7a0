import { resolve } from 'node:path';
import { decodeAs, differOnlyInAscii, encodeAs, encodeLike } from '../base/codecs.js';
import { memoize, once } from '../base/collections.js';
import { decode, encodingOf } from '../base/encoding.js';
import { SAVE_AS_UTF_8, UserError } from '../base/errors.js';
import { leavesRoot } from '../base/paths.js';
import type { TextFile } from '../edit/file-change.js';
import { isGitCryptOrLfsBlob } from './git/blobs.js';
import { declaredEncodings, isRecordedAs } from './git/conversion.js';
import { gitLines } from './git/run.js';
import { isOnDisk } from './on-disk.js';
import type { Content, WorkTree } from './tree.js';
import type { Workspace } from './workspace.js';

/** After this many files, asking git for the encodings of all tracked files at once is faster than asking for each. */
const MOST_SINGLE_LOOKUPS = 8;

function openUndeclared(bytes: Buffer): TextFile {
  const decoded = decode(bytes);
  if (!decoded) throw new UserError('it is not text');
  if (!encodeLike(decoded.text, bytes)?.equals(bytes))
    throw new UserError(
      `some of its bytes are not ${encodingOf(bytes).toUpperCase()}, and would be lost`,
      SAVE_AS_UTF_8,
    );
  return { bytes, text: decoded.text, isGuessed: !decoded.isUnicode };
}

type EditableFiles = Pick<WorkTree, 'presenceOf' | 'encode'> & { open(path: string, content: Content): TextFile };

/**
 * Decodes and encodes files for editing, using what git knows about them. A path may lie outside the root, as a hook's
 * may.
 */
export function editableFiles(at: Workspace): EditableFiles {
  const { root, repository } = at;
  const tracked = once(() => {
    const entries = repository ? gitLines(at, ['ls-files', '-z', '-t']) : [];
    return new Map(entries.map((entry) => [entry.slice(2), entry[0] === 'S' ? 'sparse' : 'deleted'] as const));
  });
  const ofAllTracked = once(() => declaredEncodings(at, [...tracked().keys()]));
  let lookups = 0;
  const declaredFor = memoize((path: string) => {
    if (!repository || leavesRoot(path) || path.startsWith('.git/')) return undefined;
    const isInBulk = ++lookups > MOST_SINGLE_LOOKUPS && tracked().has(path);
    return (isInBulk ? ofAllTracked() : declaredEncodings(at, [path])).get(path);
  });
  const converted = (label: string): string => `git converts it from ${label} (\`working-tree-encoding\`)`;

  return {
    presenceOf: (path) => (isOnDisk(resolve(root, path)) ? 'on disk' : (tracked().get(path) ?? 'absent')),

    open(path, bytes) {
      if (!Buffer.isBuffer(bytes))
        throw new UserError(typeof bytes === 'string' ? 'it is too large' : bytes.unreadable);
      if (isGitCryptOrLfsBlob(bytes)) throw new UserError('its text is not in this checkout (git-crypt or Git LFS)');
      const label = declaredFor(path);
      if (!label) return openUndeclared(bytes);
      const text = decodeAs(bytes, label);
      if (text === undefined)
        throw new UserError(`${converted(label)}, and it cannot be read as that`, 'make the change by hand');
      return { bytes, text };
    },

    encode(path, text, opened) {
      const label = declaredFor(path);
      if (label) {
        const bytes = encodeAs(text, label, opened?.bytes);
        if (bytes && isRecordedAs(at, path, bytes, text)) return bytes;
        throw new UserError(`${converted(label)}, and would not read the new text back`, 'make the change by hand');
      }
      const bytes = opened ? encodeLike(text, opened.bytes) : Buffer.from(text);
      if (!bytes || (opened?.isGuessed && !differOnlyInAscii(opened.bytes, bytes)))
        throw new UserError('it is not Unicode, and the edit would touch characters other than ASCII', SAVE_AS_UTF_8);
      return bytes;
    },
  };
}
