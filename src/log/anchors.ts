import { linkedPath } from '../base/paths.js';
import { PARSED_EXTENSION } from '../formats/registry.js';
import { fragmentOf, pathOfUrl } from '../languages/references.js';
import type { Catalogue, FileTree, ReadFile } from './model.js';

/** Returns the pages, not yet read, that the files in `read` link to with a `#fragment`. */
export function pagesLinkedInto({ files, opaque }: FileTree, read: ReadonlyMap<string, ReadFile>): { path: string }[] {
  const pages = new Set<string>();
  // In a short run, `forEach` is several times faster than `for … of` with destructuring.
  read.forEach(({ facts }, from) => {
    facts.links?.forEach(({ url }) => {
      if (url.indexOf('#') < 1) return;
      const path = linkedPath(from, pathOfUrl(url));
      if (PARSED_EXTENSION.test(path) && files.has(path) && !opaque.has(path) && !read.has(path)) pages.add(path);
    });
  });
  return [...pages].sort().map((path) => ({ path }));
}

/**
 * Fragments that work without an anchor in the page: the top, line numbers, footnotes, ids that MkDocs generates, text
 * to highlight, client-side routes and template expressions.
 */
const NEEDS_NO_ANCHOR =
  /^(?:$|top$|readme$|l\d+(?:c\d+)?(?:-l?\d+(?:c\d+)?)?$|fn(?:ref)?[-:\d]|footnote|_\d+$|__|:~:|[/!]|.*[{}=])/;

/**
 * Normalizes an anchor for a loose comparison. Renderers other than GitHub differ in accents, repeated hyphens, a
 * leading number, and how they number duplicate headings.
 */
const looseAnchor = (anchor: string): string =>
  anchor
    .normalize('NFKD')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .replace(/^\d+(?=\D)/, '');

/** GitHub puts this in front of the ids in a rendered page. */
const GITHUB_PREFIX = /^user-content-/;

/** Bitbucket puts this in front of the anchor of a heading. */
const BITBUCKET_PREFIX = /^markdown-header-/;

/**
 * If the link's fragment matches no anchor of the file at `path`, returns the anchors that the file does have. Returns
 * undefined if the fragment is valid or cannot be checked.
 */
export function anchorsIfFragmentMissing({ read, sites }: Catalogue, path: string, url: string): string[] | undefined {
  const anchors = read.get(path)?.facts.anchors;
  const fragment = fragmentOf(url).replace(GITHUB_PREFIX, '');
  if (anchors === undefined || anchors.includes(`|${fragment}|`) || NEEDS_NO_ANCHOR.test(fragment)) return undefined;
  const known = anchors.split('|').filter(Boolean);
  const isLoose = [...sites()].some((kind) => kind !== 'docusaurus') || fragment.startsWith('markdown-header-');
  const wanted = looseAnchor(fragment.replace(BITBUCKET_PREFIX, ''));
  return isLoose && known.some((anchor) => looseAnchor(anchor) === wanted) ? undefined : known;
}
