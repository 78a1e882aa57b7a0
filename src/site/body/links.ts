import type { Element, ElementContent } from 'hast';
import { toString as textOf } from 'hast-util-to-string';
import { encodePath, nameOf, relativePath } from '../../base/paths.js';
import { LABEL_URL_PREFIX } from '../../formats/inline.js';
import { linksByPage, PARSED_EXTENSION } from '../../formats/registry.js';
import { CONTAINS_ADR } from '../../languages/en/folder-words.js';
import { fragmentOf, mayContainProposalId, pathOfUrl } from '../../languages/references.js';
import { idOf } from '../../log/ids.js';
import type { DecisionRecord } from '../../log/model.js';
import { citedBy } from '../../log/references/cited.js';
import { citedRecord } from '../../log/references/resolution.js';
import { resolveReference } from '../../log/references/resolve.js';
import { scanWords } from '../../record/references/scan.js';
import { anchorKey, href, PAGES } from '../addresses.js';
import { h } from '../element.js';
import type { SitePlan } from '../site.js';
import { sourceLink } from '../source-url.js';
import type { SiteLinkTarget, TargetFinder } from './targets.js';
import { elementsIn, rewrite } from './walk.js';

/**
 * What is needed to rewrite a file's links. `images` maps the repository path of each published image to its site path.
 */
export interface SiteLinkContext {
  site: SitePlan;
  find: TargetFinder;
  images: ReadonlyMap<string, string | undefined>;
}

const LINKING_TAG = /^(?:a|img|iframe|video|audio|source|embed|object)$/;
const NON_PROSE_TAG = /^(?:a|pre|code|h\d|summary)$/;

function addressOf({ tagName, properties }: Element): string | undefined {
  const address = tagName === 'a' ? properties.href : (properties.src ?? properties.data);
  return typeof address === 'string' ? address.trim().replace(/^%7B%7D/, '{}') : undefined;
}

const FRAGMENT_OR_DATA_URL = /^(?:#|data:)/;

export function targetsIn(body: Element, from: string, find: TargetFinder): SiteLinkTarget[] {
  return elementsIn(body, LINKING_TAG).flatMap((element) => {
    const url = addressOf(element);
    return url && !FRAGMENT_OR_DATA_URL.test(url) ? find(from, url) : [];
  });
}

const EMPTY_OR_HOST_ANCHOR = /^(?:|top|readme|l\d+(?:-l?\d+)?)$/;

/**
 * Returns the URL's `#fragment` in the site's form. Anchors that only a host like GitHub has, such as `#L12`, give ''.
 */
function anchorIn(url: string): string {
  const key = anchorKey(fragmentOf(url));
  return EMPTY_OR_HOST_ANCHOR.test(key) ? '' : `#${encodeURIComponent(key)}`;
}

function addressFor(
  { site, images }: SiteLinkContext,
  from: string,
  url: string,
  target: SiteLinkTarget,
): string | undefined {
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

/**
 * Returns the tooltip for a link whose target is not on the site. A withheld or missing path is not shown, because it
 * may be that of a file which git ignores.
 */
const unlinkedTooltip = (target: SiteLinkTarget): string =>
  'path' in target && target.kind !== 'withheld'
    ? `${target.path} is in the repository, and not on this site`
    : 'Not on this site';

function link(context: SiteLinkContext, from: string, node: Element, url: string): Element {
  const { id, title } = node.properties;
  if (/^(?:#|$)/.test(url)) return h('a', { id, title, href: anchorIn(url) || '#' }, node.children);
  const target = context.find(from, url);
  const address = addressFor(context, from, url, target);
  if (!address) return h('span.unlinked', { id, title: unlinkedTooltip(target) }, node.children);
  if (target.kind !== 'record') return h('a', { id, title, href: address }, node.children);
  // If a link's text is only the page name, Sphinx and Antora show the page's title instead. Do the same.
  const isBare = linksByPage(from) && [url.replace(LABEL_URL_PREFIX, ''), pathOfUrl(url)].includes(textOf(node));
  return h(
    'a',
    { id, title: title ?? fullName(target.record), href: address },
    isBare ? fullName(target.record) : node.children,
  );
}

const IMAGE_DATA_URL = /^data:image\//;

const PLAYER_TAG = /^(?:audio|video)$/;

/**
 * Rewrites an image or other embedded content. Only images from the repository and `data:` images are shown. Anything
 * else becomes a link, so that the page makes no request to another host.
 */
function embed(
  context: SiteLinkContext,
  from: string,
  node: Element,
  url: string,
  isInLink: boolean,
): ElementContent[] {
  const isImage = node.tagName === 'img';
  const alt = String(node.properties.alt ?? '');
  if (isImage && IMAGE_DATA_URL.test(url)) return [h('img', { ...node.properties, src: url, alt })];
  const target: SiteLinkTarget = url && !FRAGMENT_OR_DATA_URL.test(url) ? context.find(from, url) : { kind: 'nowhere' };
  const address = addressFor(context, from, url, target);
  if (isImage && target.kind === 'image' && context.images.get(target.path)) {
    const image = h('img', { ...node.properties, src: address, alt: alt || nameOf(target.path) });
    return [isInLink ? image : h('a', { href: address }, image)];
  }
  const name = target.kind === 'withheld' ? 'not on this site' : pathOfUrl(url).replace(/^\w+:\/\//, '');
  const words = `${isImage ? 'Image' : 'Embedded'}: ${alt || name.slice(0, 80)}`;
  const standIn = address && !isInLink ? h('a.absent', { href: address }, words) : h('span.absent', words);
  // Drop the text inside an audio or video element. It is only a fallback, such as "Your browser cannot play this".
  return [standIn, ...node.children.filter(({ type }) => type !== 'text' || !PLAYER_TAG.test(node.tagName))];
}

/**
 * Turns the record ids in a text node into links. The markup around the text is not known here, so only records in
 * `cited`, which the source file certainly cites, are linked.
 */
function withMentions(
  { site }: SiteLinkContext,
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

/** Rewrites every link and image to its address in the site, and adds links for the records that the text names. */
export function relink(context: SiteLinkContext, from: string, body: Element): void {
  const { logs } = context.site;
  const record = logs.byPath.get(from);
  const cited = record && citedBy(logs, record);
  rewrite(body, (node, above) => {
    const isIn = (name: RegExp): boolean => above.some(({ tagName }) => name.test(tagName));
    if (node.type === 'text')
      return cited?.size && (CONTAINS_ADR.test(node.value) || mayContainProposalId(node.value)) && !isIn(NON_PROSE_TAG)
        ? withMentions(context, from, cited, node.value)
        : node;
    if (node.type !== 'element') return node;
    const [only] = node.tagName === 'code' && node.children.length === 1 ? node.children : [];
    const path = only?.type === 'text' && !isIn(NON_PROSE_TAG) ? only.value : '';
    const named = PARSED_EXTENSION.test(path)
      ? citedRecord(resolveReference(logs, from, { file: path, mayBeMadeUp: true }))
      : undefined;
    if (named) return link(context, from, h('a', node), encodePath(relativePath(from, named.path)));
    const url = LINKING_TAG.test(node.tagName) ? addressOf(node) : undefined;
    if (url === undefined) return node;
    return node.tagName === 'a' ? link(context, from, node, url) : embed(context, from, node, url, isIn(/^a$/));
  });
}
