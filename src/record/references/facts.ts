import { once, uniqueBy } from '../../base/collections.js';
import { shorten, squeeze } from '../../base/prose.js';
import { hasLetter } from '../../base/words.js';
import type { Document } from '../../formats/document.js';
import { fragmentOf, isExternalUrl, mayBeRecordUrl } from '../../languages/references.js';
import type { FileFacts, LinkFact, MentionFact } from '../facts.js';
import { passageAt } from './in-document.js';
import { readLabels } from './labels.js';
import type { WrittenReference } from './reference.js';
import { isFormerId } from './sentence.js';

// Converts the references found in a document to the facts that are cached.

function linksAmong(
  { source, definitions }: Document,
  references: readonly WrittenReference[],
  anchors?: string[],
): LinkFact[] {
  const known = once(() => new Set(anchors));
  const isWorthKeeping = (url: string): boolean =>
    url[0] === '#'
      ? anchors !== undefined && !known().has(fragmentOf(url))
      : url !== '' && url.length < 2000 && (!isExternalUrl(url) || mayBeRecordUrl(url));
  const labels = new Set(definitions.filter(({ label, url }) => label !== url.toLowerCase()).map(({ label }) => label));
  const links: LinkFact[] = [];
  for (const reference of references) {
    const { url, doubt } = reference;
    if (url === undefined || doubt || !isWorthKeeping(url)) continue;
    const isLabel = (labels.size > 0 && labels.has(url.toLowerCase())) || undefined;
    links.push(Object.assign({ url }, source.rangeOf(reference), { isLabel }));
  }
  return links;
}

function opensTitle(document: Document, offset: number): boolean {
  const passage = passageAt(document, offset);
  return passage?.kind === 'title' && !hasLetter(passage.whole.text.slice(0, offset - passage.whole.start));
}

/**
 * Returns the ids and paths that are not part of a link, without the id in the title. Of several equal mentions, only
 * the first is kept.
 */
export function mentionsAmong(document: Document, references: readonly WrittenReference[]): MentionFact[] {
  const mentions = new Map<string, MentionFact>();
  for (const reference of references) {
    const { url, linkedTo, doubt, number, series, suffix, file, repository, bare, mayBeMadeUp, start, digits } =
      reference;
    if (url !== undefined || linkedTo !== undefined || doubt === 'example' || opensTitle(document, start)) continue;
    const isFormer = (number !== undefined && isFormerId(document.source, reference)) || undefined;
    const key = [number, series, suffix, file, doubt, repository, reference.logNames, bare, mayBeMadeUp, isFormer].join(
      '|',
    );
    if (mentions.has(key)) continue;
    mentions.set(key, {
      number,
      series,
      suffix,
      file,
      doubt,
      repository,
      logNames: reference.logNames,
      bare,
      mayBeMadeUp,
      isFormer,
      width: digits && document.source.text[digits.start] === '0' ? digits.end - digits.start : undefined,
      ...document.source.rangeOf(reference),
    });
  }
  return [...mentions.values()];
}

/** Returns the facts about a file's outgoing links and images, and the anchors that other files can link to. */
export function linkFacts(document: Document, references: readonly WrittenReference[]): FileFacts {
  const { format, source } = document;
  const anchors = format.anchorsIn(document);
  const images = format.imagesIn(document).filter(({ url }) => !isExternalUrl(url));
  return {
    links: linksAmong(document, references, anchors),
    images: images.map((image) => ({ url: image.url, ...source.rangeOf(image) })),
    undefinedLinks: uniqueBy(format.undefinedLinksIn(document), ({ label }) => label).map((link) => ({
      text: shorten(squeeze(link.label), 100),
      ...source.rangeOf(link),
    })),
    labels: readLabels(document, references),
    namesPages: document.namesPages || undefined,
    anchors: anchors && `|${anchors.join('|')}|`,
  };
}
