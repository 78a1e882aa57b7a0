import { once } from '../../base/collections.js';
import { squeeze } from '../../base/prose.js';
import type { Span } from '../../base/spans.js';
import { wordsOf } from '../../base/words.js';
import type { Format } from '../format.js';
import { readFrontMatter } from '../front-matter/read.js';
import { plainText } from '../inline.js';
import { limitCounter } from '../limits.js';
import { type InlineMark, markedInline } from '../marks.js';
import type { LeafBlock, Outline, ParserTerms } from '../outline.js';
import { buildOutline, embedFinder, lineMarkers, linkReplacer } from '../pieces.js';
import { NormalizedSource } from '../source.js';
import { scanAsciiDoc } from './blocks.js';
import { asciiDocWithoutHidden } from './hidden.js';
import { asciiDocToHtml } from './html.js';
import { asciiDocMarks, linksIn, withAttributes } from './marks.js';
import { ASCIIDOC_WRITER } from './write.js';

const EXPLICIT_ID =
  /\[\[\[?([\w:.-]{1,200})|\[\w{0,20}#([\w:-]{1,200})|\banchor:([\w:.-]{1,200})|\bid=["']?([\w:.-]{1,200})/g;

/**
 * Lists the explicit ids and every form of each heading's id: `_a_b` (the default), `a-b` (GitHub and Antora), and the
 * heading's own words, which a cross reference may use.
 */
function anchorsOf(text: string, blocks: readonly LeafBlock[]): string[] {
  const headings = blocks
    .filter(({ kind }) => kind === 'heading')
    .map(({ start, end }) => text.slice(start, Math.min(end, start + 500)));
  const generated = headings.flatMap((heading) => {
    const words = wordsOf(heading.replace(/[^\p{L}\p{M}\p{N}_ .-]/gu, ''));
    return [words.join('-'), `_${words.join('_')}`, `_${words.join('-')}`, heading.toLowerCase().replaceAll('|', '')];
  });
  return [
    ...new Set([...generated, ...Array.from(text.matchAll(EXPLICIT_ID), ([, ...ids]) => ids.join('').toLowerCase())]),
  ];
}

function parse(original: string, terms: ParserTerms): Outline {
  const source = new NormalizedSource(original);
  const frontMatter = readFrontMatter(source.text);
  const { pieces, attributes, label } = scanAsciiDoc(source.text, frontMatter.end);
  const anchors = once(() => new Set(anchorsOf(source.text, pieces)));
  const marksOf = (text: string): InlineMark[] => asciiDocMarks(text, attributes, (id) => anchors().has(id));
  const document = buildOutline({ source, frontMatter, pieces, definitions: [], marksOf }, terms);
  const title = document.passages.find(({ kind }) => kind === 'title');
  const written = title?.whole.text.slice(0, 3000) ?? '';
  const filled = withAttributes(written, attributes);
  if (title && filled !== written) title.decoded = squeeze(plainText(markedInline(0, filled, marksOf(filled))));
  return { ...document, label };
}

/** Finds images, and the includes and attribute references that are filled in when the page is built. */
const embedsIn = embedFinder(
  /^include::.*|(image)::?[^\s[]{1,400}\[[^[\]]*\]|\{(?!(?:nb|zw)?sp\}|empty|plus)[\w-]{1,60}\}/g,
);

const RELATIVE_IMAGE = /(?<!^\/\/.{0,200})image::?(\.\.?\/[^\s[{]{1,400})\[/gm;

/** Finds only images whose path starts with `./` or `../`, since a build may set `imagesdir` for the others. */
function imagesIn({ source, inlines }: Outline): (Span & { url: string })[] {
  if (source.text.includes('imagesdir')) return [];
  return inlines.flatMap(({ start, text, visible }) =>
    [...text.matchAll(RELATIVE_IMAGE)].flatMap(({ 0: image, 1: url = '', index }) =>
      visible[index] === ' ' ? { start: start + index, end: start + index + image.length - 1, url } : [],
    ),
  );
}

const COMMENT_OR_LINK_TARGET = /^\/\/.*|(?:xref:|link:|https?:\/\/)[^\s[]{1,500}(?=\[)/gm;
const INCLUDE_LINE = /^include::/m;

export function asciiDocFormat(): Format {
  return {
    parse,
    exceededLimit: limitCounter(/[\r\n][ \t]{0,9}(?:[-+*#>=~./[_'\r]|\w{1,9}\. |(?<!\r)\n)/, /[[|`<:{,!]|;;| \+/),
    comment: { opening: '//', closing: '$' },
    wordsOnly: (text) => text.replace(COMMENT_OR_LINK_TARGET, ''),
    badgeIn: () => undefined,
    embedsIn,
    indexMarkers: (document) => lineMarkers(document, '//'),
    anchorsIn: ({ source: { text }, blocks }) => (INCLUDE_LINE.test(text) ? undefined : anchorsOf(text, blocks)),
    imagesIn,
    undefinedLinksIn: () => [],
    linksIn,
    replaceLinks: linkReplacer(linksIn),
    withoutHidden: asciiDocWithoutHidden,
    toHtml: asciiDocToHtml,
    write: ASCIIDOC_WRITER,
  };
}
