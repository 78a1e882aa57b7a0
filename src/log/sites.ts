import { only } from '../base/collections.js';
import { cleanPath, folderOf, foldersAbove, isWithin, joinPath, nameOf } from '../base/paths.js';
import { PAGE_ENDING, PARSED_EXTENSION, withEachExtension } from '../formats/registry.js';
import { isFolderPage, nameAtPath } from '../languages/record-name.js';
import { pagePath } from '../languages/references.js';
import { isSkippedForLogs, setupPaths } from './file-kinds.js';
import type { Catalogue, FileTree } from './model.js';
import { type SiteKind, type Sites, siteConfiguredBy } from './site-configs.js';

// Resolves links as a site generator would. A link that is broken on GitHub may work on a site built from the
// repository.

export function findSites(tree: FileTree): Sites {
  const kinds = new Set<SiteKind>();
  for (const path of setupPaths(tree)) {
    const kind = siteConfiguredBy(path);
    if (kind && !isSkippedForLogs(path) && !path.includes('.cargo/')) kinds.add(kind);
  }
  return kinds;
}

/** The result for a link whose target cannot be determined from the repository. */
export const UNKNOWN_PAGE = '?';

/**
 * Returns the folder as which a site serves the page: `a/b` for `a/b.md`. A link that the generator does not rewrite is
 * relative to that folder.
 */
function ownFolder(from: string): string {
  return isFolderPage(nameOf(from)) ? folderOf(from) : from.replace(PARSED_EXTENSION, '');
}

function fileOrPage({ tree }: Catalogue, path: string): string | undefined {
  const page = pagePath(path);
  const pages = [page, `${page}/index`, `${page}/README`];
  return [path, ...pages.flatMap(withEachExtension), `${page}.html.erb`].find((candidate) => tree.files.has(candidate));
}

const NON_HTML_EXTENSION = /\.(?!html$)[a-z\d]{1,8}$/i;

/**
 * Resolves a link as Docusaurus does. A path without `./` may be relative to the root of the docs or of the site, and a
 * page's address omits its leading number.
 */
function onDocusaurus(catalogue: Catalogue, from: string, written: string): string | undefined {
  if (PARSED_EXTENSION.test(written)) {
    if (written.startsWith('.')) return undefined;
    return [...foldersAbove(from), '']
      .map((top) => cleanPath(`./${top}/${written}`))
      .find((path) => catalogue.tree.files.has(path));
  }
  if (NON_HTML_EXTENSION.test(written)) return undefined;
  const pages = (written.startsWith('/') ? ['.'] : [folderOf(from), ownFolder(from)]).map((base) =>
    pagePath(cleanPath(joinPath(base, written))),
  );
  const [page = ''] = pages;
  const name = nameOf(page).toLowerCase();
  const namesakes = [...(catalogue.bySlug().get(name) ?? []), ...(catalogue.byStem().get(name) ?? [])];
  const record =
    namesakes.find(({ path }) => pages.some((one) => isWithin(path, folderOf(one)))) ??
    only(catalogue.byPageName().get(name));
  // A page outside the logs may have set its own address, so the target is unknown there.
  const isInLog = catalogue.logs.some(({ folder }) => isWithin(folderOf(page), folder));
  return record?.path ?? (isInLog ? fileOrPage(catalogue, page) : UNKNOWN_PAGE);
}

const HTML_EXTENSION = /\.html$/i;

/** Returns the file that a site would show for a link whose path matches no file as written. */
export function onSite(catalogue: Catalogue, from: string, written: string): string | undefined {
  const sites = catalogue.sites();
  const startingAt = (base: string): string | undefined => fileOrPage(catalogue, cleanPath(joinPath(base, written)));
  const servesFolders = (sites.has('mkdocs') || sites.has('other')) && !PARSED_EXTENSION.test(written);
  const servesFiles = sites.has('other') || (sites.has('mkdocs') && HTML_EXTENSION.test(written));
  return (
    (servesFolders ? startingAt(ownFolder(from)) : undefined) ??
    (servesFiles && !PARSED_EXTENSION.test(written) ? startingAt(folderOf(from)) : undefined) ??
    (sites.has('docusaurus') ? onDocusaurus(catalogue, from, written) : undefined)
  );
}

/**
 * Returns the file that a link with a record's name should lead to, in a log whose files are named like `x.html.md`.
 * The file need not exist.
 */
export function recordFileAt({ logs }: Catalogue, from: string, written: string): string | undefined {
  const page = pagePath(written);
  const { number, slug } = nameAtPath(page);
  if (number === null || !slug) return undefined;
  const asked = [folderOf(from), ownFolder(from)].map((base) => folderOf(cleanPath(joinPath(base, page))));
  const isAsked = (folder: string): boolean =>
    page.startsWith('/') ? folderOf(page).length > 1 && `/${folder}`.endsWith(folderOf(page)) : asked.includes(folder);
  const log = only(logs.filter(({ folder }) => isAsked(folder)));
  const ending = PAGE_ENDING.exec(log?.records[0]?.path ?? '')?.[0];
  return log && ending && joinPath(log.folder, nameOf(page) + ending);
}

const SITE_ADDRESS_ENDING = /\/$|\.html?$/i;

/**
 * True if the link may be meant for a site generator whose address scheme is unknown. A link that ends in `/` or
 * `.html` suggests such a generator even if the repository has no config for one.
 */
export function isForUnknownSite(catalogue: Catalogue, written: string): boolean {
  const sites = catalogue.sites();
  return sites.has('other') || (SITE_ADDRESS_ENDING.test(written) && !sites.has('mkdocs') && !sites.has('docusaurus'));
}
