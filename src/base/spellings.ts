import { foldersAbove } from './paths.js';

// Matches file names across Unicode normal forms. An accented letter is one code point (NFC) or two (NFD), and the
// shell, the file system and git may each use a different form.

export const isAsciiPath = (path: string): boolean => !/[^\0-\x7f]/.test(path);

/** Finds `name` in `known`: the exact name, or else the only one that differs from it just in normal form. */
export function spellingIn(known: Iterable<string>, name: string): string | undefined {
  const composed = name.normalize();
  const alike = new Set([...known].filter((other) => other.normalize() === composed));
  return alike.has(name) ? name : alike.size === 1 ? [...alike][0] : undefined;
}

/** Rewrites the longest known prefix of the path in the normal form that it has in `known`. */
export function respelled(known: ReadonlySet<string>, path: string): string {
  for (const start of [path, ...foldersAbove(path)]) {
    const spelled = spellingIn(known, start);
    if (spelled) return spelled + path.slice(start.length);
  }
  return path;
}
