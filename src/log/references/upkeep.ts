import { saysGenerated } from '../../base/generated.js';
import { foldersAbove, isWithin } from '../../base/paths.js';
import { anyOf } from '../../base/patterns.js';
import { isDocument, READ_FORMAT } from '../../formats/registry.js';
import { isHandWritten, tellsHistory } from '../file-kinds.js';
import type { Catalogue } from '../model.js';

// The files that nobody keeps up to date by hand. A citation in one is listed, is not edited, and blocks nothing.

/** By the folders and names that migration tools use. They refuse a file whose checksum has changed. */
const MIGRATION = new RegExp(
  [
    `(?:^|/)${anyOf('(?:\\w+[-_.])?migrations?, (?:db|database|sql)/(?:\\w*migrate|change[-_]?logs?), alembic/versions, evolutions, flyway, liquibase')}/`,
    String.raw`(?:^|/)(?:[VU]\d[\d._]*__[^/]*|R__[^/]*|\d+[-_.][^/]*\.sql|[^/]*\.(?:up|down)\.sql)$`,
  ].join('|'),
  'i',
);
/** Liquibase, goose, sql-migrate and dbmate know a migration by such a comment, wherever it lies. */
const MIGRATION_MARK = /^--\s*(?:liquibase formatted|\+(?:goose|migrate) up|migrate:up)\b/im;
const PATCH = /\.(?:patch|diff|rej)$|(?:^|\/)patches\//i;

/** What MkDocs, Sphinx, mdBook, Antora and others put at the top of the site that they build. */
const MARKS_OF_BUILD = ['search/search_index.json', 'searchindex.js', 'search-index.js', '.buildinfo', 'sitemap.xml'];
const MADE_BY_GENERATOR = /<meta\s+name=["']?generator\b/i;

function isOfBuiltSite({ tree, logs }: Catalogue, path: string, text: string): boolean {
  if (/\.html?$/i.test(path) && MADE_BY_GENERATOR.test(text.slice(0, 4000))) return true;
  const isBuild = (folder: string): boolean =>
    MARKS_OF_BUILD.some((mark) => tree.files.has(`${folder}/${mark}`)) &&
    !logs.some(({ root }) => isWithin(root, folder));
  return foldersAbove(path).some(isBuild);
}

/** Nobody writes a string of many paragraphs on one line by hand, so such a file is an export. */
function holdsDocuments(json: string): boolean {
  return json.split('\n').some((line) => line.split(String.raw`\n\n`, 6).length > 5);
}

export type LeftAlone = 'generated' | 'data' | 'a patch' | 'a migration' | 'history';

/** Why a file outside the logs is left alone, going by its path and its first lines. */
export function reasonToLeave(catalogue: Catalogue, path: string, text: string): LeftAlone | undefined {
  if (!isDocument(path) && PATCH.test(path)) return 'a patch';
  if (/\.(?:csv|tsv|jsonl|ndjson|ipynb|svg|log)$/i.test(path)) return 'data';
  if (/\.json$/i.test(path) && holdsDocuments(text)) return 'data';
  // A team's own page may lie in a folder named like one of fixtures.
  const isByPath = !isHandWritten(path) && (!READ_FORMAT.test(path) || /generated/i.test(path));
  if (catalogue.copies.has(path)) return 'generated';
  if (isByPath || saysGenerated(text) || isOfBuiltSite(catalogue, path, text)) return 'generated';
  if (!isDocument(path) && (MIGRATION.test(path) || MIGRATION_MARK.test(text.slice(0, 4000)))) return 'a migration';
  return tellsHistory(path) ? 'history' : undefined;
}
