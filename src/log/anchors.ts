import { linkedPath } from '../base/paths.js';
import { READ_FORMAT } from '../formats/registry.js';
import { fragmentOf, pathOfUrl } from '../languages/references.js';
import type { Catalogue, FileTree, ReadFile } from './model.js';

/** The other pages whose anchors the links of these files name. */
export function pagesLinkedInto({ files, opaque }: FileTree, read: ReadonlyMap<string, ReadFile>): { path: string }[] {
  const pages = new Set<string>();
  for (const [from, { facts }] of read) {
    for (const { url } of facts.links ?? []) {
      if (url.indexOf('#') < 1) continue;
      const path = linkedPath(from, pathOfUrl(url));
      if (READ_FORMAT.test(path) && files.has(path) && !opaque.has(path) && !read.has(path)) pages.add(path);
    }
  }
  return [...pages].sort().map((path) => ({ path }));
}

/** The top, lines, footnotes, what MkDocs numbers, text to highlight, routes, and what a template fills in. */
const NEEDS_NO_ANCHOR =
  /^(?:$|top$|readme$|l\d+(?:c\d+)?(?:-l?\d+(?:c\d+)?)?$|fn(?:ref)?[-:\d]|footnote|_\d+$|__|:~:|[/!]|.*[{}=])/;

/** Other renderers differ in accents, in runs of hyphens, in a leading number, and in how they count twins. */
const loosely = (anchor: string): string =>
  anchor
    .normalize('NFKD')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .replace(/^\d+(?=\D)/, '');

/** The anchors of the file at `path`, where the link names none of them. */
export function anchorsMissed({ read, sites }: Catalogue, path: string, url: string): string[] | undefined {
  const anchors = read.get(path)?.facts.anchors;
  const fragment = fragmentOf(url).replace(/^user-content-/, '');
  if (anchors === undefined || anchors.includes(`|${fragment}|`) || NEEDS_NO_ANCHOR.test(fragment)) return undefined;
  const known = anchors.split('|').filter(Boolean);
  const isLoose = [...sites()].some((kind) => kind !== 'docusaurus') || fragment.startsWith('markdown-header-');
  const wanted = loosely(fragment.replace(/^markdown-header-/, ''));
  return isLoose && known.some((anchor) => loosely(anchor) === wanted) ? undefined : known;
}
