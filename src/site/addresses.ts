import { createHash } from 'node:crypto';
import { encodePath, relativePath } from '../base/paths.js';
import { READ_FORMAT } from '../formats/registry.js';

// Where things are in the site. Every link is relative and names a file, so that it works from any folder and from disk.

export const PAGES = { front: 'index.html', timeline: 'timeline.html', map: 'map.html' } as const;

/** A file whose name has a hash of its content, so that a browser's cache never gives one from another version of the site. */
export function namedForContent(stem: string, extension: string, content: string | Buffer): string {
  return `${stem}-${createHash('sha256').update(content).digest('hex').slice(0, 10)}${extension}`;
}

const LONGEST_NAME = 70;

/** Any file system and any host keeps it as it is. Some hosts hide a name that begins with `.` or `_`. */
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

/** Gives each file a page, at its own path, so that an address outlasts changes to other records. */
export function pageNamer(): (path: string) => string {
  const taken = new Map<string, number>();
  return (path) => {
    const stem = `records/${path.replace(READ_FORMAT, '').split('/').map(portableName).join('/')}`;
    const twins = taken.get(stem) ?? 0;
    taken.set(stem, twins + 1);
    return `${stem}${twins ? `~${twins}` : ''}.html`;
  };
}

export function href(from: string, to: string): string {
  return encodePath(relativePath(from, to));
}

/** Renderers differ in the marks that they leave in an anchor, so both ends of a link go through this. */
export function anchorKey(anchor: string): string {
  const words = anchor
    .normalize('NFC')
    .toLowerCase()
    .replace(/^user-content-/, '')
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return words?.join('-') ?? '';
}

/** No record's anchor begins with a hyphen. */
export const ownAnchor = (name: string): string => `-${name}`;
