import { type Span, shifted } from '../../base/spans.js';
import type { Format } from '../format.js';
import { readFrontMatter } from '../front-matter/read.js';
import { plainText } from '../inline.js';
import { limitCounter } from '../limits.js';
import { normalizeLabel } from '../marks.js';
import type { LinkDefinition, Outline, ParserTerms } from '../outline.js';
import { buildOutline, embedFinder, lineMarkers, linkReplacer } from '../pieces.js';
import { NormalizedSource } from '../source.js';
import { addressFinder } from './addresses.js';
import { type RstStructure, scanRst } from './blocks.js';
import { rstWithoutHidden } from './hidden.js';
import { rstToHtml } from './html.js';
import { addressIn, docutilsId, nameIn, referencesIn, rstMarks } from './marks.js';
import { RST_WRITER } from './write.js';

const INCLUDES = /^[ \t]*\.\. +include ?::/m;
const structures = new WeakMap<NormalizedSource, RstStructure>();

const SPHINX_PAGE_LINK = /:(?:doc|ref):`|\.\. toctree::/;

function parse(original: string, terms: ParserTerms): Outline {
  const source = new NormalizedSource(original);
  const frontMatter = readFrontMatter(source.text);
  const structure = scanRst(source.text, frontMatter.end);
  const { pieces, targets } = structure;
  const addresses = addressFinder(source.text, structure);
  structures.set(source, structure);
  const definitions = targets.filter(({ url }) => url);
  const marksOf = (text: string): ReturnType<typeof rstMarks> => rstMarks(text, addresses);
  const titleStart = pieces.find(({ kind }) => kind === 'heading')?.start ?? 0;
  const isOwnLabel = ({ url, start }: LinkDefinition): boolean => !url && start < titleStart;
  return {
    ...buildOutline({ source, frontMatter, pieces, definitions, marksOf }, terms),
    label: targets.find(isOwnLabel)?.label,
    namesPages: SPHINX_PAGE_LINK.test(source.text),
  };
}

function anchorsIn({ source, passages }: Outline): string[] | undefined {
  if (INCLUDES.test(source.text)) return undefined;
  const headings = passages.filter(({ level }) => level).map(({ whole }) => plainText(whole));
  const names = [
    ...headings,
    ...(structures.get(source)?.targets ?? []).flatMap(({ url, label }) => (url ? [] : label)),
  ];
  // Also add a slug of the heading's own text. docutils derives no id from a heading with no Latin letters, and rules
  // use the anchors to know which headings a file has.
  return [
    ...new Set(
      names.flatMap((name) => [docutilsId(name), normalizeLabel(name).replaceAll(' ', '-').replaceAll('|', '')]),
    ),
  ];
}

function undefinedLinksIn({ source, inlines }: Outline): (Span & { label: string })[] {
  if (INCLUDES.test(source.text)) return [];
  return inlines.flatMap(({ start, visible }) =>
    referencesIn(visible)
      .filter((reference) => visible[reference.start] === '`' && nameIn(reference))
      .map((reference) => ({ ...shifted(reference, start), label: reference.target })),
  );
}

/** Finds images, and the includes and substitutions that are filled in when the page is built. */
const embedsIn = embedFinder(/^\.\. +(?:include|(image)) ?::.*|\|[^|\n]{1,60}\|/g);

export function rstFormat(): Format {
  return {
    parse,
    exceededLimit: limitCounter(
      /[\r\n](?:[ \t]{0,9}[!-/:-@|~\r]|[ \t]|\(?\w{1,9}[.)] |(?<!\r)\n)/,
      /[[|`<:,]|_\b| {2}\b/,
    ),
    comment: { opening: String.raw`\.\.[ \t]`, closing: '$' },
    wordsOnly: (text) => text.replace(/^\.\. (?![\w-]+::).*|<[^<>\n]*>(?=`)/gm, ''),
    badgeIn: () => undefined,
    embedsIn,
    indexMarkers: (document) => lineMarkers(document, String.raw`\.\.`),
    anchorsIn,
    // Skip paths that only Sphinx can resolve: a leading slash means its source root, and `*` means any extension.
    imagesIn: ({ source }) => structures.get(source)?.images.filter(({ url }) => /^[^/*][^*]*$/.test(url)) ?? [],
    undefinedLinksIn,
    linksIn: (text) =>
      referencesIn(text)
        .filter((reference) => nameIn(reference) === undefined)
        .map((reference) => ({ ...reference, url: addressIn(reference) })),
    replaceLinks: linkReplacer(referencesIn),
    withoutHidden: rstWithoutHidden,
    toHtml: rstToHtml,
    write: RST_WRITER,
  };
}
