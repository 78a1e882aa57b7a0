import { isDocument } from '../formats/registry.js';
import { siteConfiguredBy } from './site-configs.js';

// The small list of what records name, which a commit of code reads in place of the log.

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

/** Whether a change to this file can change what the logs say, or where their links lead. */
export function shapesLogs(path: string): boolean {
  return (
    isDocument(path) ||
    /(?:^|\/)\.(?:adr-dir|gitattributes)$|^adr-guard\.config\./i.test(path) ||
    siteConfiguredBy(path) !== undefined
  );
}

/** The content ids that these changes give to the files that shape the logs, as one text to compare. */
export function versionsOf(changes: readonly { path: string; after: string }[]): string {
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
