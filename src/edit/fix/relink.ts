import { relativePath } from '../../base/paths.js';
import { applySplices, type Splice } from '../../base/spans.js';
import { formatOf } from '../../formats/registry.js';
import { pathOfUrl } from '../../languages/references.js';
import { parseDocument } from '../../record/document.js';
import type { Fix } from '../../rules/rule.js';

/** Changes the destination of every link to `url`, and keeps its fragment. */
export function relinked(text: string, { path, url, to }: Extract<Fix, { kind: 'relink' }>): string {
  const format = formatOf(path);
  const { passages, definitions } = parseDocument(text, format);
  const written = url.replace(/[#?].*/s, '');
  const target = written.startsWith('/') ? `/${to.path}` : relativePath(path, to.path);
  const replacement = (written.startsWith('./') && !target.startsWith('../') ? './' : '') + format.write.url(target);
  const inline = passages.flatMap(({ whole }) => whole.links.filter((link) => !link.defined));
  const splices = [...inline, ...definitions].flatMap((link): Splice[] => {
    const source = link.url === url ? text.slice(link.start, link.end) : '';
    const spelling = [written, pathOfUrl(url)].find((candidate) => source.includes(candidate));
    if (!spelling) return [];
    const start = link.start + source.lastIndexOf(spelling);
    return [{ start, end: start + spelling.length, text: replacement }];
  });
  return applySplices(text, splices);
}
