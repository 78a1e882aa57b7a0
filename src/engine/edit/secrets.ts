import { memoize } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import { nameOf } from '../../base/paths.js';
import type { FileChange } from '../../edit/file-change.js';
import type { LogSet } from '../../log/model.js';
import type { Repo } from '../../repo/repo.js';

// An edit must not copy text from a file that git encrypts into a file that is committed unencrypted.

/** Marks the encrypted records, so that their titles are not written into unencrypted files. */
export function withSecretsMarked({ checkout }: Repo, logs: LogSet): LogSet {
  const encrypted = checkout?.encrypted([...logs.byPath.keys()]) ?? new Set();
  const isClear = memoize((path: string) => !checkout?.encrypted([path]).size);
  for (const record of logs.records) if (encrypted.has(record.path)) record.isSecretFrom = isClear;
  return logs;
}

/** Throws if an encrypted file would move to a name that the encryption filter does not cover. */
export function requireStillEncrypted({ checkout }: Repo, changes: readonly FileChange[]): void {
  const moves = changes.flatMap(({ from, to }) =>
    from !== undefined && to !== undefined && from !== to ? { from, to } : [],
  );
  const encrypted = checkout?.encrypted(moves.flatMap(({ from, to }) => [from, to]));
  // A `.gitattributes` line with the exact file name is updated by the same edit, so the new name stays encrypted.
  const attributes = changes.filter(({ to = '' }) => nameOf(to) === '.gitattributes');
  const isFollowed = (to: string): boolean =>
    attributes.some(({ after }) =>
      after?.text.split('\n').some((line) => line.includes(nameOf(to)) && line.includes('filter=')),
    );
  const exposed = moves.find(({ from, to }) => encrypted?.has(from) && !encrypted.has(to) && !isFollowed(to));
  if (exposed)
    throw new UserError(
      `git encrypts ${exposed.from}, and would commit ${exposed.to} unencrypted`,
      'make the pattern in .gitattributes cover the new name too, and run this again',
    );
}
