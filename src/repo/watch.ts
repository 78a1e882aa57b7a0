import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDocument } from '../formats/registry.js';
import { siteConfiguredBy } from '../log/site-configs.js';
import { CONFIG_FILES, PACKAGE_KEY_WITH_CONFIG } from './config/places.js';
import type { RawChange } from './git/raw-diff.js';
import { readSealed, writeSealed } from './sealed.js';

// The small list of what records name, which a commit of code reads in place of the log.

/** Under the git folder that all worktrees share. */
export const CACHE_FOLDER = 'adr-guard';

export interface WatchList {
  /** The list holds for this commit, once the `pending` changes to its logs are made. */
  commit: string;
  pending: string;
  hasRecords: boolean;
  /** The names of the files and folders that records name or link. */
  names: readonly string[];
  /** The names of the files in which records name a symbol. */
  symbolFiles: readonly string[];
  /** The globs of each enforced pattern. */
  enforced: readonly (readonly string[])[];
  /** Each glob of a scope or a pattern, in a list of its own. */
  globs: readonly (readonly string[])[];
  /** The pattern by which the full check skips a file that cites no record. */
  mayCite: string;
}

export interface Watch extends WatchList {
  /** The config that it was made under, as written. */
  config: string;
}

/** Whether a change to this file can change what the logs say, or where their links lead. */
export function shapesLogs(path: string): boolean {
  return (
    isDocument(path) ||
    /(?:^|\/)\.(?:adr-dir|gitattributes)$|^adr-guard\.config\./i.test(path) ||
    siteConfiguredBy(path) !== undefined
  );
}

/** The content ids that these changes give to the files that shape the logs, as one text to compare. */
export function versionsOf(changes: readonly Pick<RawChange, 'path' | 'after'>[]): string {
  const versions = changes.filter(({ path }) => shapesLogs(path)).map(({ path, after }) => `${path}\0${after}`);
  return versions.sort().join('\0');
}

/** The parts of a path, in one case and one Unicode form, so that any spelling of it matches. */
export function namesIn(path: string): string[] {
  const parts = path
    .normalize('NFC')
    .toLowerCase()
    .split(/[/\\:]/);
  return parts.filter((part) => !/^\.*$/.test(part));
}

function read(file: string): string {
  try {
    return existsSync(file) ? readFileSync(file, 'latin1') : '';
  } catch {
    return 'unreadable';
  }
}

export function configText(root: string): string {
  const manifest = read(join(root, 'package.json'));
  const hasConfig = PACKAGE_KEY_WITH_CONFIG.test(manifest.replaceAll('\0', ''));
  return [...CONFIG_FILES.map((file) => read(join(root, file))), hasConfig ? manifest : ''].join('\0');
}

export function readWatch(folder: string): Watch | undefined {
  const body = readSealed(folder, 'watch');
  return body && JSON.parse(String(body));
}

export function writeWatch(folder: string, watch: Watch): void {
  writeSealed(folder, 'watch', [Buffer.from(JSON.stringify(watch))]);
}
