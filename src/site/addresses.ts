import { createHash } from 'node:crypto';
import { encodePath, relativePath } from '../base/paths.js';
import { PARSED_EXTENSION } from '../formats/registry.js';

// The file paths and anchors of the site. Every link is relative and names a file, so the site works from any folder
// and when opened from disk.

export const PAGES = { front: 'index.html', timeline: 'timeline.html', map: 'map.html' } as const;

/** Returns a file name with a hash of the content, so that a browser never uses a cached file from another build. */
export function namedForContent(stem: string, extension: string, content: string | Buffer): string {
  return `${stem}-${createHash('sha256').update(content).digest('hex').slice(0, 10)}${extension}`;
}

const LONGEST_NAME = 70;

/**
 * Converts a name to one that every file system and web host keeps unchanged. A leading `.` or `_` is removed, because
 * some hosts hide such files.
 */
export function portableName(name: string): string {
  const plain = name
    .toLowerCase()
    .normalize('NFC')
    .replace(/[^\p{L}\p{M}\p{N}._-]+/gu, '-');
  return (
    [...plain]
      .slice(0, LONGEST_NAME)
      .join('')
      .replace(/^[._]+|\.+$/g, '') || '-'
  );
}

/**
 * Returns a function that gives the page path for a source file. The page path follows the file's own path, so its
 * address stays the same when other records change.
 */
export function pageNamer(): (path: string) => string {
  const taken = new Map<string, number>();
  return (path) => {
    const stem = `records/${path.replace(PARSED_EXTENSION, '').split('/').map(portableName).join('/')}`;
    const duplicates = taken.get(stem) ?? 0;
    taken.set(stem, duplicates + 1);
    return `${stem}${duplicates ? `~${duplicates}` : ''}.html`;
  };
}

export function href(from: string, to: string): string {
  return encodePath(relativePath(from, to));
}

const GITHUB_ANCHOR_PREFIX = /^user-content-/;

/**
 * Normalises an anchor. Renderers keep different punctuation in anchors, so both ids and links are passed through this.
 */
export function anchorKey(anchor: string): string {
  const words = anchor
    .normalize('NFC')
    .toLowerCase()
    .replace(GITHUB_ANCHOR_PREFIX, '')
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return words?.join('-') ?? '';
}

/**
 * Returns the id for an element that the site adds. The leading hyphen avoids a clash with any anchor from a record.
 */
export const ownAnchor = (name: string): string => `-${name}`;
