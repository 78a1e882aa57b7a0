import { once, uniqueBy } from '../../base/collections.js';
import { shorten, squeeze } from '../../base/prose.js';
import type { Document } from '../../formats/document.js';
import { fragmentOf, isExternalUrl, mayBeRecordUrl } from '../../languages/references.js';
import type { FileFacts, Link } from '../facts.js';
import { readLabels } from './labels.js';

function isWorthKeeping(url: string, isMissed: (fragment: string) => boolean): boolean {
  if (url[0] === '#') return isMissed(fragmentOf(url));
  return url !== '' && url.length < 2000 && (!isExternalUrl(url) || mayBeRecordUrl(url));
}

/** Links to files and records. A reference-style link is placed at its definition, where it would be mended. */
function readLinks({ source, passages, definitions }: Document, anchors: readonly string[] | undefined): Link[] {
  const links: Link[] = [];
  const used = new Set<string>();
  const known = once(() => new Set(anchors));
  const isMissed = (fragment: string): boolean => anchors !== undefined && !known().has(fragment);
  const labels = new Set(definitions.filter(({ label, url }) => label !== url.toLowerCase()).map(({ label }) => label));
  const add = (url: string, start: number, isLabel?: true): void => {
    const { line, column } = source.locate(start);
    if (isWorthKeeping(url, isMissed)) links.push({ url, line, column, isLabel });
  };
  for (const { whole } of passages) {
    if (!whole.links.length) continue;
    for (const { url, start, defined } of whole.links) {
      if (defined) used.add(url);
      else add(url, start, (labels.size > 0 && labels.has(url.toLowerCase())) || undefined);
    }
  }
  for (const { url, label, start } of definitions) if (used.has(url) && !label.startsWith('^')) add(url, start);
  return links;
}

/** What leads out of a record or a page, and what can lead into it. */
export function linkFacts(document: Document, mayHoldId = true): FileFacts {
  const { format, source } = document;
  const anchors = format.anchorsIn(document);
  const images = format.imagesIn(document).filter(({ url }) => !isExternalUrl(url));
  return {
    links: readLinks(document, anchors),
    images: images.map(({ url, start }) => ({ url, ...source.locate(start) })),
    undefinedLinks: uniqueBy(format.undefinedLinksIn(document), ({ label }) => label).map(({ label, start }) => ({
      text: shorten(squeeze(label), 100),
      ...source.rangeOf({ start, end: start }),
    })),
    labels: readLabels(document, mayHoldId),
    namesPages: document.namesPages || undefined,
    anchors: anchors && `|${anchors.join('|')}|`,
  };
}
