import { saysGenerated } from '../../base/generated.js';
import { foldersAbove, isWithin } from '../../base/paths.js';
import { anyOf } from '../../base/patterns.js';
import { isDocument, PARSED_EXTENSION } from '../../formats/registry.js';
import { CONTAINS_GENERATED } from '../../languages/en/log-words.js';
import { isHandWritten, isHistoryFile } from '../file-kinds.js';
import type { Catalogue } from '../model.js';

// Detects the files that nobody keeps up to date by hand. A citation in such a file is listed, but is never edited and
// never blocks a change.

/**
 * Matches the folders and file names of database migrations. Migration tools reject a file whose checksum has changed,
 * so these must not be edited.
 */
const MIGRATION = new RegExp(
  [
    `(?:^|/)${anyOf('(?:\\w+[-_.])?migrations?, (?:db|database|sql)/(?:\\w*migrate|change[-_]?logs?), alembic/versions, evolutions, flyway, liquibase')}/`,
    String.raw`(?:^|/)(?:[VU]\d[\d._]*__[^/]*|R__[^/]*|\d+[-_.][^/]*\.sql|[^/]*\.(?:up|down)\.sql)$`,
  ].join('|'),
  'i',
);
/** Matches the comment that marks a migration for Liquibase, goose, sql-migrate and dbmate, in any folder. */
const MIGRATION_MARK = /^--\s*(?:liquibase formatted|\+(?:goose|migrate) up|migrate:up)\b/im;
const PATCH = /\.(?:patch|diff|rej)$|(?:^|\/)patches\//i;

/** Files that MkDocs, Sphinx, mdBook, Antora and others put in the root folder of a built site. */
const MARKS_OF_BUILD = ['search/search_index.json', 'searchindex.js', 'search-index.js', '.buildinfo', 'sitemap.xml'];
const MADE_BY_GENERATOR = /<meta\s+name=["']?generator\b/i;

const HTML_FILE = /\.html?$/i;

function isOfBuiltSite({ tree, logs }: Catalogue, path: string, text: string): boolean {
  if (HTML_FILE.test(path) && MADE_BY_GENERATOR.test(text.slice(0, 4000))) return true;
  const isBuild = (folder: string): boolean =>
    MARKS_OF_BUILD.some((mark) => tree.files.has(`${folder}/${mark}`)) &&
    !logs.some(({ root }) => isWithin(root, folder));
  return foldersAbove(path).some(isBuild);
}

/** True if one line of the JSON contains many paragraphs. Nobody writes that by hand, so the file is an export. */
function holdsDocuments(json: string): boolean {
  return json.split('\n').some((line) => line.split(String.raw`\n\n`, 6).length > 5);
}

export type LeftAlone = 'generated' | 'data' | 'a patch' | 'a migration' | 'history';

const DATA_FILE = /\.(?:csv|tsv|jsonl|ndjson|ipynb|svg|log)$/i;

const JSON_FILE = /\.json$/i;

/**
 * Returns the reason to leave a file outside the logs alone, judging by its path and content. Undefined for an ordinary
 * file.
 */
export function reasonToLeave(catalogue: Catalogue, path: string, text: string): LeftAlone | undefined {
  if (!isDocument(path) && PATCH.test(path)) return 'a patch';
  if (DATA_FILE.test(path)) return 'data';
  if (JSON_FILE.test(path) && holdsDocuments(text)) return 'data';
  // A hand-written document may be in a folder named like `fixtures`, so a document's path counts only if it says
  // "generated".
  const isByPath = !isHandWritten(path) && (!PARSED_EXTENSION.test(path) || CONTAINS_GENERATED.test(path));
  if (catalogue.copies.has(path)) return 'generated';
  if (isByPath || saysGenerated(text) || isOfBuiltSite(catalogue, path, text)) return 'generated';
  if (!isDocument(path) && (MIGRATION.test(path) || MIGRATION_MARK.test(text.slice(0, 4000)))) return 'a migration';
  return isHistoryFile(path) ? 'history' : undefined;
}
