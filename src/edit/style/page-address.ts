import { folderOf, nameOf } from '../../base/paths.js';
import { formatOf, PAGE_ENDING, PARSED_EXTENSION } from '../../formats/registry.js';
import { isExternalUrl, pagePath } from '../../languages/references.js';

/** Splits a page's URL into its folders, its name and its ending ("/", ".html" or "/index.html"). */
const PAGE_URL_PARTS = /^(.*\/)?([^/]+?)(\/|(?:\/index)?\.html)?$/;

/**
 * Returns the site URL of the page `to`, in the style of `model`. `model` must be a URL in the file `from` to another
 * page in the folder of `to`. Otherwise the result is undefined.
 */
export function addressLike(model: string, from: string, to: string): string | undefined {
  const written = model.replace(/[#?].*/s, '');
  if (!PAGE_ENDING.test(to) || PARSED_EXTENSION.test(written) || isExternalUrl(model)) return undefined;
  const [, lead = '', name, ending] = PAGE_URL_PARTS.exec(written) ?? [];
  const folders = lead.replace(/^(?:\.{0,2}\/)+/, '');
  const isInFolder = folders ? `/${folderOf(to)}/`.endsWith(`/${folders}`) : folderOf(from) === folderOf(to);
  if (!isInFolder || name !== nameOf(pagePath(written))) return undefined;
  return lead + formatOf(from).write.url(nameOf(to).replace(PAGE_ENDING, '')) + (ending ?? '');
}
