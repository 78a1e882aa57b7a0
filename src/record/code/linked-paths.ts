import { uniqueBy } from '../../base/collections.js';
import { LIMITS } from '../../base/limits.js';
import type { Span } from '../../base/spans.js';
import type { Passage } from '../../formats/document.js';
import type { InlineLink } from '../../formats/inline.js';
import { isDocument } from '../../formats/registry.js';
import { isExternalUrl, pathOfUrl } from '../../languages/references.js';
import { WORDS } from '../../languages/registry.js';
import type { ParsedDocument } from '../document.js';
import type { LinkedPath } from '../facts.js';
import { pathUsageOf, sentenceAround } from './path-usage.js';
import { valuesOf } from './scope.js';

// Finds the files that a record governs through links. A link is judged like a path in backticks, but needs more
// evidence, because most links are only suggested reading.

/** Matches the paths of files that people read or look at, as opposed to code and configuration. */
const DOCUMENT_OR_IMAGE =
  /\.(?:html?|pdf|png|jpe?g|gif|svg|webp|docx?|pptx?)$|(?:^|\/)(?:readme|licen[cs]e)(?:\.txt)?$/i;

/**
 * Matches a link to a numbered file in the same folder, which is another record. Most links are of this kind, and
 * analysing their sentences would slow down every check.
 */
const NUMBERED_SIBLING = /^(?:\.\/)?(?:adr[-_]?)?\d[^/]*$/i;

export const isDocumentOrImage = (path: string): boolean => isDocument(path) || DOCUMENT_OR_IMAGE.test(path);

/** True if the sentence only suggests reading the link or path at `span`, as in "see `README.md` for details". */
export function isSuggestedReading({ whole }: Passage, span: Span, { languages }: ParsedDocument): boolean {
  const [before, after] = sentenceAround(whole.visible, span);
  return WORDS.code.forReading.test(`${before}\0${after}`) || languages.says('see', before.slice(-30));
}

/**
 * True if the link shows that the record governs its target. `isListed` is true in a field or section that lists files.
 */
function governs(link: InlineLink, passage: Passage, isListed: boolean, document: ParsedDocument): boolean {
  const { whole, section } = passage;
  const isPage = isDocumentOrImage(pathOfUrl(link.url));
  const isDecided = section.zone === 'decision';
  if (isPage && !isListed && !isDecided) return false;
  const span = { start: link.start - whole.start, end: link.end - whole.start };
  if (isPage && !isListed && !WORDS.code.keepsPage.test(sentenceAround(whole.visible, span).join('\0'))) return false;
  if ((isPage || !(isListed || isDecided)) && isSuggestedReading(passage, span, document)) return false;
  const fate = isListed ? undefined : pathUsageOf(passage, span, document.languages);
  return fate !== 'passing' && fate !== 'removed';
}

/** Returns the files and folders that a record links to, except those that it removes or mentions only in passing. */
export function readLinkedPaths(document: ParsedDocument): LinkedPath[] {
  const { scope, checkedBy } = WORDS.code;
  const links: { link: InlineLink; passage: Passage }[] = [];
  for (const passage of document.passages)
    for (const link of passage.whole.links)
      if (!NUMBERED_SIBLING.test(link.url) && !isExternalUrl(link.url) && pathOfUrl(link.url))
        links.push({ link, passage });
  if (!links.length) return [];
  const fields = new Set([...valuesOf(document, scope), ...valuesOf(document, checkedBy)]);
  const found = links.slice(0, LIMITS.recordPaths).flatMap(({ link, passage }): LinkedPath | [] => {
    const isListed = fields.has(passage) || WORDS.code.listOfFiles.test(passage.section.name);
    if (!governs(link, passage, isListed, document)) return [];
    const isCentral = isListed || passage.section.zone === 'decision' || undefined;
    return { path: pathOfUrl(link.url), isCentral };
  });
  return uniqueBy(found, ({ path, isCentral }) => `${path} ${isCentral}`);
}
