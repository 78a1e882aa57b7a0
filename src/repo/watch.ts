import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { orElse } from '../base/errors.js';
import type { Footprint } from '../log/footprint.js';
import type { WatchList } from '../log/watch-list.js';
import { blobId } from './blob-id.js';
import { readCacheFile, writeCacheFile } from './cache-file.js';
import { CONFIG_FILES, PACKAGE_KEY_WITH_CONFIG } from './config/places.js';
import type { Settings } from './config/settings.js';

// Stores the watch list, which lets a commit skip the full check, together with the config that it is valid for.

/** The name of the cache folder, inside the git folder that all worktrees share. */
export const CACHE_FOLDER = 'adr-guard';

/**
 * The folder for fetched external repositories, next to the cache folder. It is kept apart because only a fetch can
 * restore it. Its stamp file changes whenever any fetched copy does.
 */
export const COPIES_FOLDER = 'adr-guard-external';
export const COPIES_STAMP = 'stamp';

export interface Watch {
  /**
   * The data is valid for this commit plus the changes that were staged then. `pending` is the effect of those changes
   * on the footprint (the files that the check looked at).
   */
  commit: string;
  pending: string;
  footprint: Footprint;
  list: WatchList;
  extendedFiles: Settings['extendedFiles'];
}

/** A `Watch` with the raw text of the config that was in use when it was made. */
type StoredWatch = Watch & { config: string };

function read(file: string): string {
  return orElse('unreadable', () => (existsSync(file) ? readFileSync(file, 'latin1') : ''));
}

/**
 * Returns the raw text of all config files, for detecting changes. It includes the stamp of the fetched copies, since
 * the settings and the watch list depend on those too.
 */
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

export function readWatch(folder: string): StoredWatch | undefined {
  const body = readCacheFile(folder, 'watch');
  if (!body) return undefined;
  const end = body.indexOf(10);
  const watch: StoredWatch = JSON.parse(body.toString('utf8', 0, end));
  watch.list.citations.paths = () => body.toString('utf8', end + 1).split('\0');
  return watch;
}

/**
 * Stores the watch list. The record paths go after the JSON, since they are most of the file and few commits need them.
 */
export function writeWatch(folder: string, watch: StoredWatch): void {
  writeCacheFile(folder, 'watch', [
    Buffer.from(`${JSON.stringify(watch)}\n${watch.list.citations.paths().join('\0')}`),
  ]);
}
