import { folderOf, nameOf } from '../../base/paths.js';
import { formatOf, PAGE_ENDING, READ_FORMAT } from '../../formats/registry.js';
import { isExternalUrl, pagePath } from '../../languages/references.js';

/** The address of the page `to`, spelled as `model` is: a link in the file `from` to a page of the same folder. */
export function addressLike(model: string, from: string, to: string): string | undefined {
  const written = model.replace(/[#?].*/s, '');
  if (!PAGE_ENDING.test(to) || READ_FORMAT.test(written) || isExternalUrl(model)) return undefined;
  const [, lead = '', name, ending] = /^(.*\/)?([^/]+?)(\/|(?:\/index)?\.html)?$/.exec(written) ?? [];
  const folders = lead.replace(/^(?:\.{0,2}\/)+/, '');
  const isInFolder = folders ? `/${folderOf(to)}/`.endsWith(`/${folders}`) : folderOf(from) === folderOf(to);
  if (!isInFolder || name !== nameOf(pagePath(written))) return undefined;
  return lead + formatOf(from).write.url(nameOf(to).replace(PAGE_ENDING, '')) + (ending ?? '');
}
