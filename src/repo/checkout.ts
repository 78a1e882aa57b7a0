import { lstatSync } from 'node:fs';
import { resolve } from 'node:path';
import { decodeAs, encodeAs, encodeLike } from '../base/codecs.js';
import { memoize, once } from '../base/collections.js';
import { decode, encodingOf } from '../base/encoding.js';
import { codeOf, UserError } from '../base/errors.js';
import { leavesRoot } from '../base/paths.js';
import type { Checkout, TextFile } from '../edit/draft.js';
import { isStandIn } from '../git/blobs.js';
import { declaredEncodings, isRecordedAs } from '../git/conversion.js';
import { git, splitOutput } from '../git/run.js';
import { readFromDisk } from '../git/snapshot.js';
import type { Workspace } from '../git/workspace.js';

export function isOnDisk(file: string): boolean {
  try {
    return Boolean(lstatSync(file));
  } catch (error) {
    return codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR';
  }
}

/** Past this many files, one question about every tracked file is quicker than one for each. */
const MOST_SINGLE_QUESTIONS = 8;

const SAVE_AS_UTF_8 = 'save it as UTF-8, and run this again';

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

/** The disk, with what git knows about it. A path may leave the root, as that of a hook does. */
export function openCheckout({ root, repository }: Workspace): Checkout {
  const tracked = once(() => {
    const entries = repository ? splitOutput(git(root, ['ls-files', '-z', '-t']), '\0') : [];
    return new Map(entries.map((entry) => [entry.slice(2), entry[0] === 'S' ? 'sparse' : 'deleted'] as const));
  });
  const ofAllTracked = once(() => declaredEncodings(root, [...tracked().keys()]));
  let questions = 0;
  const declaredFor = memoize((path: string) => {
    if (!repository || leavesRoot(path) || path.startsWith('.git/')) return undefined;
    const isInBulk = ++questions > MOST_SINGLE_QUESTIONS && tracked().has(path);
    return (isInBulk ? ofAllTracked() : declaredEncodings(root, [path])).get(path);
  });
  const converted = (label: string): string => `git converts it from ${label} (\`working-tree-encoding\`)`;

  return {
    presenceOf: (path) => (isOnDisk(resolve(root, path)) ? 'on disk' : (tracked().get(path) ?? 'absent')),

    open(path) {
      const bytes = readFromDisk(root, path);
      if (!Buffer.isBuffer(bytes))
        throw new UserError(typeof bytes === 'string' ? 'it is too large' : bytes.unreadable);
      if (isStandIn(bytes)) throw new UserError('its text is not in this checkout (git-crypt or Git LFS)');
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
        if (bytes && isRecordedAs(root, path, bytes, text)) return bytes;
        throw new UserError(`${converted(label)}, and would not read the new text back`, 'make the change by hand');
      }
      const bytes = opened ? encodeLike(text, opened.bytes) : Buffer.from(text);
      if (!bytes) throw new UserError('it is not Unicode, and Windows-1252 cannot hold the new text', SAVE_AS_UTF_8);
      return bytes;
    },
  };
}
