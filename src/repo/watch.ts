import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { READ_FORMAT } from '../formats/registry.js';
import type { EnforcedPattern } from '../record/facts.js';
import { CONFIG_FILES, PACKAGE_KEY_WITH_CONFIG } from './config/places.js';
import type { RawChange } from './git/raw-diff.js';
import { writeWhole } from './on-disk.js';

// The small list of what records name, which most commits read in place of the log.

declare const READER_VERSION: string;

/** Under the git folder that all worktrees share. */
export const CACHE_FOLDER = 'adr-guard';

export interface WatchList {
  /** It holds for this commit, once the `pending` changes are made. */
  commit: string;
  pending: readonly Pick<RawChange, 'path' | 'before' | 'after'>[];
  hasRecords: boolean;
  /** The pages directly in these folders, but for those listed, are records of which only the facts count. */
  records: { folders: readonly string[]; except: readonly string[] };
  /** A rule compares the words of a Decision. */
  holdsDecisions: boolean;
  ignore: readonly string[];
  /** The endings of the files and folders that records name or link. */
  paths: readonly string[];
  symbols: readonly [path: string, word: string][];
  patterns: readonly EnforcedPattern[];
}

export interface Watch extends WatchList {
  /** The config that it was made under, as written. */
  config: string;
}

/** Whether a change to this file can change what the logs say. */
export function shapesLogs(path: string): boolean {
  return READ_FORMAT.test(path) || /(?:^|\/)\.adr-dir$|^adr-guard\.config\./i.test(path);
}

function read(file: string): string {
  try {
    return existsSync(file) ? readFileSync(file, 'latin1') : '';
  } catch {
    return '\0';
  }
}

export function configText(root: string): string {
  const manifest = read(join(root, 'package.json'));
  const key = manifest.search(PACKAGE_KEY_WITH_CONFIG);
  return CONFIG_FILES.map((file) => read(join(root, file))).join('') + (key < 0 ? '' : manifest.slice(key));
}

/** One that is damaged, or from another version, is as good as none. */
export function readWatch(folder: string): Watch | undefined {
  try {
    const [version, watch] = JSON.parse(readFileSync(join(folder, 'watch'), 'utf8'));
    return version === READER_VERSION ? watch : undefined;
  } catch {
    return undefined;
  }
}

export function writeWatch(folder: string, watch: Watch): void {
  try {
    mkdirSync(folder, { recursive: true });
    writeWhole(join(folder, 'watch'), JSON.stringify([READER_VERSION, watch]));
  } catch {
    // The next commit then takes the full check.
  }
}
