import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { orElse } from '../base/errors.js';
import type { Footprint } from '../log/footprint.js';
import type { WatchList } from '../log/watch-list.js';
import { blobId } from './blob-id.js';
import { CONFIG_FILES, PACKAGE_KEY_WITH_CONFIG } from './config/places.js';
import type { Settings } from './config/settings.js';
import { readSealed, writeSealed } from './sealed.js';

// Stores the watch list, with the config that it holds for.

/** Under the git folder that all worktrees share. */
export const CACHE_FOLDER = 'adr-guard';

/** Beside it. These are no cache, since only a fetch brings them back. The stamp changes with any of them. */
export const COPIES_FOLDER = 'adr-guard-external';
export const COPIES_STAMP = 'stamp';

export interface Watch {
  /** It holds for this commit, once changes with the `pending` effect on the footprint are made. */
  commit: string;
  pending: string;
  footprint: Footprint;
  list: WatchList;
  extendedFiles: Settings['extendedFiles'];
}

/** With the config that it was made under, as written. */
type Stored = Watch & { config: string };

function read(file: string): string {
  return orElse('unreadable', () => (existsSync(file) ? readFileSync(file, 'latin1') : ''));
}

/** With the stamp of the fetched copies, which the settings and the list depend on too. */
export function configText(root: string, cacheFolder: string): string {
  const manifest = read(join(root, 'package.json'));
  const hasConfig = PACKAGE_KEY_WITH_CONFIG.test(manifest.replaceAll('\0', ''));
  const stamp = read(join(cacheFolder, '..', COPIES_FOLDER, COPIES_STAMP));
  return [...CONFIG_FILES.map((file) => read(join(root, file))), hasConfig ? manifest : '', stamp].join('\0');
}

export function hasSameExtendedFiles(root: string, { extendedFiles = [] }: Watch): boolean {
  return extendedFiles.every(
    ([path, id]) => (existsSync(join(root, path)) ? blobId(readFileSync(join(root, path))) : '') === id,
  );
}

export function readWatch(folder: string): Stored | undefined {
  const body = readSealed(folder, 'watch');
  if (!body) return undefined;
  const end = body.indexOf(10);
  const watch: Stored = JSON.parse(body.toString('utf8', 0, end));
  watch.list.citations.paths = () => body.toString('utf8', end + 1).split('\0');
  return watch;
}

/** The paths of the records follow the JSON. They are most of the file, and few commits need them. */
export function writeWatch(folder: string, watch: Stored): void {
  writeSealed(folder, 'watch', [Buffer.from(`${JSON.stringify(watch)}\n${watch.list.citations.paths().join('\0')}`)]);
}
