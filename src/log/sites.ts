import { only } from '../base/collections.js';
import { cleanPath, folderOf, foldersAbove, isWithin, joinPath, nameOf } from '../base/paths.js';
import { PAGE_ENDING, READ_FORMAT, withEachExtension } from '../formats/registry.js';
import { isFolderPage, nameAtPath } from '../languages/record-name.js';
import { pagePath } from '../languages/references.js';
import { isInCopiedFolder, setupPaths } from './file-kinds.js';
import type { Catalogue, FileTree } from './model.js';
import { type SiteKind, type Sites, siteConfiguredBy } from './site-configs.js';

// A link that leads nowhere on GitHub may work on a site that is built from the repository.

export function findSites(tree: FileTree): Sites {
  const kinds = new Set<SiteKind>();
  for (const path of setupPaths(tree)) {
    const kind = siteConfiguredBy(path);
    if (kind && !isInCopiedFolder(path) && !path.includes('.cargo/')) kinds.add(kind);
  }
  return kinds;
}

/** A link whose end cannot be told from here. */
export const UNKNOWN_PAGE = '?';

/** Where the page is served as a folder, a link that the generator does not rewrite starts from there. */
function ownFolder(from: string): string {
  return isFolderPage(nameOf(from)) ? folderOf(from) : from.replace(READ_FORMAT, '');
}

function fileOrPage({ tree }: Catalogue, path: string): string | undefined {
  const page = pagePath(path);
  const pages = [page, `${page}/index`, `${page}/README`];
  return [path, ...pages.flatMap(withEachExtension), `${page}.html.erb`].find((candidate) => tree.files.has(candidate));
}

/** A path with no `./` may start from the top of the docs or of the site. A page's address lacks its leading number. */
function onDocusaurus(catalogue: Catalogue, from: string, written: string): string | undefined {
  if (READ_FORMAT.test(written)) {
    if (written.startsWith('.')) return undefined;
    return [...foldersAbove(from), '']
      .map((top) => cleanPath(`./${top}/${written}`))
      .find((path) => catalogue.tree.files.has(path));
  }
  if (/\.(?!html$)[a-z\d]{1,8}$/i.test(written)) return undefined;
  const pages = (written.startsWith('/') ? ['.'] : [folderOf(from), ownFolder(from)]).map((base) =>
    pagePath(cleanPath(joinPath(base, written))),
  );
  const [page = ''] = pages;
  const name = nameOf(page).toLowerCase();
  const namesakes = [...(catalogue.bySlug().get(name) ?? []), ...(catalogue.byStem().get(name) ?? [])];
  const record =
    namesakes.find(({ path }) => pages.some((one) => isWithin(path, folderOf(one)))) ??
    only(catalogue.byPageName().get(name));
  // Any other page may have set its own address.
  const isInLog = catalogue.logs.some(({ folder }) => isWithin(folderOf(page), folder));
  return record?.path ?? (isInLog ? fileOrPage(catalogue, page) : UNKNOWN_PAGE);
}

/** The file that a site would show for the path of this link, which leads to no file as it stands. */
export function onSite(catalogue: Catalogue, from: string, written: string): string | undefined {
  const sites = catalogue.sites();
  const startingAt = (base: string): string | undefined => fileOrPage(catalogue, cleanPath(joinPath(base, written)));
  const servesFolders = (sites.has('mkdocs') || sites.has('other')) && !READ_FORMAT.test(written);
  const servesFiles = sites.has('other') || (sites.has('mkdocs') && /\.html$/i.test(written));
  return (
    (servesFolders ? startingAt(ownFolder(from)) : undefined) ??
    (servesFiles && !READ_FORMAT.test(written) ? startingAt(folderOf(from)) : undefined) ??
    (sites.has('docusaurus') ? onDocusaurus(catalogue, from, written) : undefined)
  );
}

/** The file that an address in a log of `x.html.md` pages asks for, if it has the name of a record. */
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

/** Whether a generator whose addresses are not known may serve it. One that is out of sight shows in the link's ending. */
export function isForUnknownSite(catalogue: Catalogue, written: string): boolean {
  const sites = catalogue.sites();
  return sites.has('other') || (/\/$|\.html?$/i.test(written) && !sites.has('mkdocs') && !sites.has('docusaurus'));
}
