import type { Format, WrittenLink } from '../format.js';
import { limitCounter } from '../limits.js';
import { badgeIn } from './badges.js';
import { embedsIn } from './embeds.js';
import { markdownWithoutHidden } from './hidden.js';
import { markdownToHtml } from './html.js';
import { findMarkers } from './index-markers.js';
import { parseMarkdown } from './parse.js';
import { type MarkdownParser, quickParser } from './quick-parser.js';
import { anchorsIn, imagesIn, undefinedLinksIn } from './targets.js';
import { MARKDOWN_WRITER } from './write.js';

const LINK_TARGET_OR_COMMENT = /\]\([^()\s]*\)|<!--[^<>]*-->/g;
const INLINE_LINK = /\[((?:[^[\]\n]|\n(?!\s*\n)){0,400})\]\(<?([^()\s>]{1,1000})/g;
const WHOLE_LINK = /\[[^[\]]{0,300}\](?:\([^()]{0,500}\)|\[[^[\]]{0,100}\])/g;

function linksIn(text: string): WrittenLink[] {
  return Array.from(text.matchAll(INLINE_LINK), ({ 0: link, 1: label = '', 2: url = '', index: start }) => {
    return { start, end: start + link.length, label: { start: start + 1, end: start + 1 + label.length }, url };
  });
}

/** Returns the Markdown format. Tests pass `newParser` to compare our fast paths with a full parse. */
export function markdownFormat(newParser: () => MarkdownParser = quickParser): Format {
  return {
    parse: (text, terms) => parseMarkdown(text, terms, newParser()),
    exceededLimit: limitCounter(/[\r\n][ \t]{0,9}(?:[-+*#>=~\r]|\d{1,9}[.)]|(?<!\r)\n)/, /[[|`<:]/),
    comment: { opening: String.raw`<!--|\{/\*`, closing: String.raw`-->|\*/` },
    wordsOnly: (text) => text.replace(LINK_TARGET_OR_COMMENT, ''),
    badgeIn,
    embedsIn,
    indexMarkers: findMarkers,
    anchorsIn,
    imagesIn,
    undefinedLinksIn,
    linksIn,
    replaceLinks: (text, standIn) => text.replace(/\\./g, '').replace(WHOLE_LINK, standIn),
    withoutHidden: markdownWithoutHidden,
    toHtml: markdownToHtml,
    write: MARKDOWN_WRITER,
  };
}
