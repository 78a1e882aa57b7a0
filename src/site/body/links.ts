import type { Element, ElementContent } from 'hast';
import { toString as textOf } from 'hast-util-to-string';
import { encodePath, nameOf, relativePath } from '../../base/paths.js';
import { BY_LABEL } from '../../formats/inline.js';
import { linksByPage, READ_FORMAT } from '../../formats/registry.js';
import { fragmentOf, mayHoldProposalId, pathOfUrl } from '../../languages/references.js';
import { idOf } from '../../log/ids.js';
import type { DecisionRecord } from '../../log/model.js';
import { citedBy } from '../../log/references/cited.js';
import { citedRecord } from '../../log/references/resolution.js';
import { resolveReference } from '../../log/references/resolve.js';
import { scanWords } from '../../record/references/scan.js';
import { anchorKey, href, PAGES } from '../addresses.js';
import { h } from '../element.js';
import type { Site } from '../site.js';
import { sourceLink } from '../source-url.js';
import type { Target, TargetFinder } from './targets.js';
import { elementsIn, rewrite } from './walk.js';

/** What a file's links are made from. `images` has the site's path of each that was published. */
export interface Surroundings {
  site: Site;
  find: TargetFinder;
  images: ReadonlyMap<string, string | undefined>;
}

const POINTS = /^(?:a|img|iframe|video|audio|source|embed|object)$/;
const NO_PROSE = /^(?:a|pre|code|h\d|summary)$/;

function addressOf({ tagName, properties }: Element): string | undefined {
  const address = tagName === 'a' ? properties.href : (properties.src ?? properties.data);
  return typeof address === 'string' ? address.trim().replace(/^%7B%7D/, '{}') : undefined;
}

export function targetsIn(body: Element, from: string, find: TargetFinder): Target[] {
  return elementsIn(body, POINTS).flatMap((element) => {
    const url = addressOf(element);
    return url && !/^(?:#|data:)/.test(url) ? find(from, url) : [];
  });
}

/** A forge's own anchors, such as a line, are not on our pages. */
function anchorIn(url: string): string {
  const key = anchorKey(fragmentOf(url));
  return /^(?:|top|readme|l\d+(?:-l?\d+)?)$/.test(key) ? '' : `#${encodeURIComponent(key)}`;
}

function addressFor({ site, images }: Surroundings, from: string, url: string, target: Target): string | undefined {
  const local = (to: string | undefined, anchor = ''): string | undefined => to && href(site.pageOf(from), to) + anchor;
  switch (target.kind) {
    case 'record':
      return local(site.pageOf(target.record.path), anchorIn(target.anchor ? `#${target.anchor}` : url));
    case 'page':
      return local(site.pageOf(target.path), anchorIn(url));
    case 'image':
      return local(images.get(target.path)) ?? sourceLink(site.sourceUrl, target.path);
    case 'file':
      return sourceLink(site.sourceUrl, target.path, /#.*/.exec(url)?.[0]);
    case 'web':
      return target.url;
    case 'log':
      return local(PAGES.front);
    case 'withheld':
    case 'nowhere':
      return undefined;
  }
}

const fullName = (record: DecisionRecord): string => `${idOf(record)}: ${record.title}`;

/** An address that leads nowhere may be that of a file which git ignores, so it is not repeated. */
const unlinked = (target: Target): string =>
  'path' in target && target.kind !== 'withheld'
    ? `${target.path} is in the repository, and not on this site`
    : 'Not on this site';

function link(around: Surroundings, from: string, node: Element, url: string): Element {
  const { id, title } = node.properties;
  if (/^(?:#|$)/.test(url)) return h('a', { id, title, href: anchorIn(url) || '#' }, node.children);
  const target = around.find(from, url);
  const address = addressFor(around, from, url, target);
  if (!address) return h('span.unlinked', { id, title: unlinked(target) }, node.children);
  if (target.kind !== 'record') return h('a', { id, title, href: address }, node.children);
  // Sphinx and Antora fill in the title of a page that is named alone.
  const isBare = linksByPage(from) && [url.replace(BY_LABEL, ''), pathOfUrl(url)].includes(textOf(node));
  return h(
    'a',
    { id, title: title ?? fullName(target.record), href: address },
    isBare ? fullName(target.record) : node.children,
  );
}

/** Only an image of the repository is shown. Anything else would be a request to another host, and becomes a link. */
function embed(around: Surroundings, from: string, node: Element, url: string, isInLink: boolean): ElementContent[] {
  const isImage = node.tagName === 'img';
  const alt = String(node.properties.alt ?? '');
  if (isImage && /^data:image\//.test(url)) return [h('img', { ...node.properties, src: url, alt })];
  const target: Target = url && !/^(?:#|data:)/.test(url) ? around.find(from, url) : { kind: 'nowhere' };
  const address = addressFor(around, from, url, target);
  if (isImage && target.kind === 'image' && around.images.get(target.path)) {
    const image = h('img', { ...node.properties, src: address, alt: alt || nameOf(target.path) });
    return [isInLink ? image : h('a', { href: address }, image)];
  }
  const name = target.kind === 'withheld' ? 'not on this site' : pathOfUrl(url).replace(/^\w+:\/\//, '');
  const words = `${isImage ? 'Image' : 'Embedded'}: ${alt || name.slice(0, 80)}`;
  const standIn = address && !isInLink ? h('a.absent', { href: address }, words) : h('span.absent', words);
  // Bare words inside a player only say that it is missing.
  return [standIn, ...node.children.filter(({ type }) => type !== 'text' || !/^(?:audio|video)$/.test(node.tagName))];
}

/** Links the ids in running text. The markup around them is gone, so the record must certainly cite each in its source too. */
function withMentions(
  { site }: Surroundings,
  from: string,
  cited: ReadonlySet<DecisionRecord>,
  text: string,
): ElementContent[] {
  const parts: (string | Element)[] = [];
  let done = 0;
  for (const reference of scanWords(text)) {
    const { start, end, number } = reference;
    const record = number === undefined ? undefined : citedRecord(resolveReference(site.logs, from, reference));
    if (!record || record.path === from || !cited.has(record)) continue;
    const address = href(site.pageOf(from), site.pageOf(record.path));
    parts.push(text.slice(done, start), h('a', { href: address, title: fullName(record) }, text.slice(start, end)));
    done = end;
  }
  return h('span', parts, text.slice(done)).children;
}

/** Points every link and image at its place in the site, and links the records that the text names. */
export function relink(around: Surroundings, from: string, body: Element): void {
  const { logs } = around.site;
  const record = logs.byPath.get(from);
  const cited = record && citedBy(logs, record);
  rewrite(body, (node, above) => {
    const isIn = (name: RegExp): boolean => above.some(({ tagName }) => name.test(tagName));
    if (node.type === 'text')
      return cited?.size && (/adr/i.test(node.value) || mayHoldProposalId(node.value)) && !isIn(NO_PROSE)
        ? withMentions(around, from, cited, node.value)
        : node;
    if (node.type !== 'element') return node;
    const [only] = node.tagName === 'code' && node.children.length === 1 ? node.children : [];
    const path = only?.type === 'text' && !isIn(NO_PROSE) ? only.value : '';
    const named = READ_FORMAT.test(path)
      ? citedRecord(resolveReference(logs, from, { file: path, mayBeMadeUp: true }))
      : undefined;
    if (named) return link(around, from, h('a', node), encodePath(relativePath(from, named.path)));
    const url = POINTS.test(node.tagName) ? addressOf(node) : undefined;
    if (url === undefined) return node;
    return node.tagName === 'a' ? link(around, from, node, url) : embed(around, from, node, url, isIn(/^a$/));
  });
}
