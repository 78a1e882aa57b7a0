import { anyOf } from '../../base/patterns.js';
import { isDocument, READ_FORMAT } from '../../formats/registry.js';
import { isHandWritten, saysGenerated } from '../../log/file-kinds.js';

// The files in which a changed citation would do harm, or would not last.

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

/** Why the citations in this file are only listed. `isMarked` says that a git attribute calls it generated or vendored. */
export function reasonToLeave(path: string, text: string, isMarked: boolean): string | undefined {
  if (!isDocument(path) && PATCH.test(path)) return 'a patch, which may no longer apply if it changes';
  if (!isDocument(path) && (MIGRATION.test(path) || MIGRATION_MARK.test(text.slice(0, 4000))))
    return 'a migration, which may have run already';
  // A team's own page may lie in a folder named like one of fixtures.
  const isByPath = !isHandWritten(path) && (!READ_FORMAT.test(path) || /generated/i.test(path));
  if (isMarked || isByPath || saysGenerated(text)) return 'generated or copied; change its source instead';
  return undefined;
}
