import { groupBy } from '../../base/collections.js';
import { folderOf, nameOf, relativePath } from '../../base/paths.js';
import { escapeRegExp } from '../../base/patterns.js';
import { applySplices, type Range, type Splice } from '../../base/spans.js';
import type { LinkDefinition } from '../../formats/document.js';
import type { InlineLink } from '../../formats/inline.js';
import { formatOf, linkedAs, linksByPage, PARSED_EXTENSION } from '../../formats/registry.js';
import { NormalizedSource } from '../../formats/source.js';
import { pathOfUrl } from '../../languages/references.js';
import { parseDocument } from '../../record/document.js';
import type { Fix } from '../../rules/rule.js';
import { addressLike } from '../style/page-address.js';

type Relink = Extract<Fix, { kind: 'relink' }>;

/** Finds `address` in `source`, allowing a backslash before each punctuation mark, and returns it as written there. */
function escapedIn(source: string, address: string): string | undefined {
  return new RegExp(address.replace(/[^a-z\d]/gi, (char) => `\\\\?${escapeRegExp(char)}`)).exec(source)?.[0];
}

function relinkSplices(
  text: string,
  links: readonly (InlineLink | LinkDefinition)[],
  { path, url, to }: Relink,
): Splice[] {
  const format = formatOf(path);
  const written = url.replace(/[#?].*/s, '');
  const file = written.startsWith('/')
    ? linksByPage(path)
      ? `${folderOf(written)}/${nameOf(to.path)}`
      : `/${to.path}`
    : written.startsWith('./')
      ? relativePath(path, to.path)
      : format.write.pathTo(path, to.path);
  const target = linksByPage(path) && !PARSED_EXTENSION.test(written) ? file.replace(PARSED_EXTENSION, '') : file;
  const asFile =
    (written.startsWith('./') && !target.startsWith('../') ? './' : '') +
    format.write.url(PARSED_EXTENSION.test(written) ? target : linkedAs(path, target)) +
    (written.endsWith('/') && !PARSED_EXTENSION.test(target) ? '/' : '');
  const address = addressLike(written, path, to.path);
  const replacement = address && address !== written ? address : asFile;
  return links.flatMap((link): Splice[] => {
    const source = text.slice(link.start, link.end);
    const spelling =
      [written, pathOfUrl(url)].find((candidate) => source.includes(candidate)) ?? escapedIn(source, written);
    if (!spelling) return [];
    // If the link's label comes after the address, it may repeat the address, so replace the first occurrence.
    const isLabelLast = typeof link.label !== 'string' && link.label.start > link.start + source.indexOf(spelling);
    const start = link.start + (isLabelLast ? source.indexOf(spelling) : source.lastIndexOf(spelling));
    return [{ start, end: start + spelling.length, text: replacement }];
  });
}

/** Points every link that matches a fix's `url` at the fix's target, and keeps the link's `#fragment`. */
export function relinked(path: string, text: string, fixes: readonly Relink[]): string {
  const { passages, definitions } = parseDocument(text, formatOf(path));
  const inline = passages.flatMap(({ whole }) => whole.links.filter((link) => !link.defined));
  const byUrl = groupBy([...inline, ...definitions], ({ url }) => url);
  return applySplices(
    text,
    fixes.flatMap((fix) => relinkSplices(text, byUrl.get(fix.url) ?? [], fix)),
  );
}

/** Replaces the path `from` with `to` at each given position in the text. */
export function withPathsRewritten(
  text: string,
  paths: readonly { at: Partial<Range>; from: string; to: string }[],
): string {
  const source = new NormalizedSource(text);
  const splices = paths.flatMap(({ at: { line = 1, column = 1, endLine = line, endColumn = column }, from, to }) => {
    const [start, end] = [source.offsetOf({ line, column }), source.offsetOf({ line: endLine, column: endColumn })];
    // Skip a path whose source text differs, such as a glob with escapes: the new path would need escapes too.
    return text.slice(start, end) === from ? { start, end, text: to } : [];
  });
  return applySplices(text, splices);
}
