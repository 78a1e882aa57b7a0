import { foldersAbove } from './paths.js';

// An accented letter is one character (NFC) or two (NFD). A shell, a disk and git may each have another of them.

export const isAsciiPath = (path: string): boolean => !/[^\0-\x7f]/.test(path);

/** The name itself if it is known, or else the only one that reads the same. */
export function spellingIn(known: Iterable<string>, name: string): string | undefined {
  const composed = name.normalize();
  const alike = new Set([...known].filter((other) => other.normalize() === composed));
  return alike.has(name) ? name : alike.size === 1 ? [...alike][0] : undefined;
}

/** The path, with as much of it as is known spelled as it is there. */
export function respelled(known: ReadonlySet<string>, path: string): string {
  for (const start of [path, ...foldersAbove(path)]) {
    const spelled = spellingIn(known, start);
    if (spelled) return spelled + path.slice(start.length);
  }
  return path;
}
