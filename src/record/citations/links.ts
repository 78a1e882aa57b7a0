import { uniqueBy } from '../../base/collections.js';
import { shorten, squeeze } from '../../base/prose.js';
import type { Document } from '../../formats/document.js';
import { fragmentOf, isExternalUrl, mayBeRecordUrl } from '../../languages/references.js';
import type { FileFacts, Link } from '../facts.js';
import { readLabels } from './labels.js';

function isWorthKeeping(url: string, anchors: ReadonlySet<string> | undefined): boolean {
  if (url[0] === '#') return anchors !== undefined && !anchors.has(fragmentOf(url));
  return url !== '' && url.length < 2000 && (!isExternalUrl(url) || mayBeRecordUrl(url));
}

/** Links to files and records. A reference-style link is placed at its definition, where it would be mended. */
function readLinks({ source, passages, definitions }: Document, anchors: ReadonlySet<string> | undefined): Link[] {
  const links: Link[] = [];
  const used = new Set<string>();
  const labels = new Set(definitions.filter(({ label, url }) => label !== url.toLowerCase()).map(({ label }) => label));
  for (const { whole } of passages) {
    for (const { url, start, defined } of whole.links) {
      if (defined) used.add(url);
      else if (isWorthKeeping(url, anchors))
        links.push({ url, ...source.locate(start), ...(labels.has(url.toLowerCase()) && { isLabel: true }) });
    }
  }
  for (const { url, label, start } of definitions) {
    if (used.has(url) && !label.startsWith('^') && isWorthKeeping(url, anchors))
      links.push({ url, ...source.locate(start) });
  }
  return links;
}

/** What leads out of a record or a page, and what can lead into it. */
export function linkFacts(document: Document, mayHoldId = true): FileFacts {
  const { format, source } = document;
  const anchors = format.anchorsIn(document);
  const images = format.imagesIn(document).filter(({ url }) => !isExternalUrl(url));
  return {
    links: readLinks(document, anchors && new Set(anchors)),
    images: images.map(({ url, start }) => ({ url, ...source.locate(start) })),
    undefinedLinks: uniqueBy(format.undefinedLinksIn(document), ({ label }) => label).map(({ label, start }) => ({
      text: shorten(squeeze(label), 100),
      ...source.locate(start),
    })),
    labels: readLabels(document, mayHoldId),
    ...(document.namesPages && { namesPages: true }),
    ...(anchors && { anchors: `|${anchors.join('|')}|` }),
  };
}
