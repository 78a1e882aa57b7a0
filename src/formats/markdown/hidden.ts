import { countWhile } from '../../base/collections.js';
import { matchAt } from '../../base/patterns.js';
import { liesInAny, type Span, spanOfMatch, spansOf } from '../../base/spans.js';
import { diagramComments } from '../diagram-comments.js';
import type { SiteTools } from '../format.js';
import { readFrontMatter } from '../front-matter/read.js';
import { between, type Hider, hiddenBy, type SearchedMarkup, withoutSpans } from '../hidden.js';
import { HTML_HIDERS, isHidingTag } from '../hidden-html.js';
import type { InlineReader } from '../inline.js';
import { blank } from '../marks.js';
import type { LeafBlock } from '../outline.js';
import { scanBlocks } from './blocks.js';
import { colonFence, MERMAID_ELEMENT, MERMAID_SHORTCODE } from './diagram-marks.js';
import { hiddenByErb, isErb } from './erb.js';
import { hiddenByLiquid } from './liquid.js';
import { toInline } from './marks.js';
import { attributeComments, isMdx, MDX_HIDERS, moduleCode } from './mdx.js';
import { simpleMarks } from './simple-marks.js';
import { CODE_SPAN, JEKYLL_COMMENTS } from './site-comments.js';
import { readTable } from './tables.js';

/** Hugo and Jekyll comments. Their syntax has no other meaning, so they are removed whichever tool is in use. */
const TEMPLATE_COMMENTS: readonly Hider[] = [
  between(String.raw`\{\{-?\s?/\*`, /\*\/\s?-?\}\}/g),
  between(String.raw`\{\{[<%]\s{0,4}comment\s{0,4}[>%]\}\}`, /\{\{[<%]\s{0,4}\/\s?comment\s{0,4}[>%]\}\}/g),
  ...JEKYLL_COMMENTS.map(({ opening, closing }) => between(opening, closing)),
];
const OBSIDIAN_COMMENT = between('%%', /%%/g);
/** A link definition used as a comment, such as `[//]: # (text)`. Also matches forms that are not valid definitions. */
const LINK_COMMENT = between(String.raw`^\[(?://|comment)\]:[ \t]{0,4}(?:#|<>)`, /$/gm);

const enclosed = ({ opening, closing }: typeof MERMAID_ELEMENT): Hider => between(opening, new RegExp(closing, 'gm'));
const MERMAID = [MERMAID_ELEMENT, MERMAID_SHORTCODE, colonFence('mermaid')].map(enclosed);
const GRAPHVIZ = [enclosed(colonFence('graphviz|dot|gv|digraph|graph'))];
/** Regions in which template syntax is only an example and hides nothing. Hidden HTML is still removed there. */
const VERBATIM: readonly Hider[] = [
  ...MERMAID,
  between(String.raw`<code[\s>]`, /<\/code>/gi),
  between(String.raw`<pre[\s>]`, /<\/pre>/gi),
  between(String.raw`\{%-?\s{0,4}raw\s{0,4}-?%\}`, /\{%-?\s{0,4}endraw\s{0,4}-?%\}/g),
];

const OPENS_BOX = /^(?:!!!|\?\?\?|=== |:::|<[a-z])/i;
const CODE_OR_ESCAPE = new RegExp(String.raw`\\.|${CODE_SPAN}`, 'g');
const FENCED = /(`{3,}|~{3,})[ \t]*(.*)[\s\S]*?(?:\n[ \t>]{0,99}\1[`~]*|$)/g;
const LANGUAGE = /(?:\{(?:code|code-block|sourcecode)\}\s+)?(\w+)/;
/** Info strings of the MyST and Pandoc fences that are not rendered in HTML, such as `{only} latex` or `{=latex}`. */
const UNSHOWN_FENCE = /^\{(?:only\}(?!\s*html\s*$)|ifconfig\}|todo\}|comment\}|=(?!html))/;

/**
 * Finds code blocks, code spans and escapes. Indented text in an MDX component or an MkDocs callout is not code, so
 * only fences count there.
 */
function codeIn(text: string, blocks: readonly LeafBlock[], hasComponents: boolean): (Span & { info: string })[] {
  let isInBox = false;
  return blocks.flatMap(({ kind, start, end }) => {
    const written = text.slice(start, end);
    if (kind !== 'code') {
      isInBox = OPENS_BOX.test(written);
      return spansOf(written, CODE_OR_ESCAPE, start).map((span) => ({ ...span, info: '' }));
    }
    if (!isInBox && !hasComponents) return { start, end, info: /^(?:`{3,}|~{3,})[ \t]*(.*)/.exec(written)?.[1] ?? '' };
    return Array.from(written.matchAll(FENCED), (found) => ({ ...spanOfMatch(found, start), info: found[2] ?? '' }));
  });
}

/** Finds the cells beyond the number of header cells, which a rendered table does not show. */
function surplusCells(text: string, { kind, start, end }: LeafBlock): Span[] {
  const read: InlineReader = (at, line) => toInline(at, line, simpleMarks(line, new Map()).marks);
  const written = kind === 'paragraph' ? text.slice(start, end).replace(/\n[ \t>]+/g, blank) : '';
  const [header = [], ...rows] = (written.includes('--') && readTable(start, written, read)?.rows) || [];
  return rows.flatMap((row) =>
    row.slice(header.length).map((cell) => ({ start: cell.start, end: cell.start + cell.text.length })),
  );
}

const NOTE_END = /(?=\n[ \t\r]*\n\S|\n\[\^)|$/g;

/** Hides the footnotes that nothing refers to, since a rendered page does not show them. */
function unusedFootnotes(text: string): Hider {
  const used = new Set(text.toLowerCase().match(/(?<!^)\[\^[^\s\]]{1,200}\]|^\[\^[^\s\]]{1,200}\](?!:)/gm));
  return {
    opening: String.raw`^\[\^[^\s\]]{1,200}\](?=:)`,
    end: (_, { start, end }) =>
      used.has(text.slice(start, end).toLowerCase()) ? undefined : matchAt(NOTE_END, text, end)?.index,
  };
}

const KRAMDOWN_ATTRIBUTES = /^\{:([^{}\n]{1,200})\}\n|\n\{:([^{}\n]{1,200})\}$/;

/** True if kramdown attributes such as `{: .hidden}`, on the paragraph's first or last line, hide the paragraph. */
function isHiddenByAttributes(text: string, { kind, start, end }: LeafBlock): boolean {
  const list = kind === 'paragraph' && KRAMDOWN_ATTRIBUTES.exec(text.slice(start, end))?.slice(1).join('');
  if (!list) return false;
  const classes = list.match(/(?<=(?:^|\s)\.)\S+/g);
  return isHidingTag(`<p ${classes ? `class="${classes.join(' ')}"` : ''} ${list}>`);
}

interface ScannedMarkdown extends SearchedMarkup {
  blocks: readonly LeafBlock[];
  code: ReturnType<typeof codeIn>;
}

function scan(text: string, from: number, hasComponents: boolean): ScannedMarkdown {
  const { blocks, definitions } = scanBlocks(text, from);
  const code = codeIn(text, blocks, hasComponents);
  const isInCode = liesInAny([...code, ...definitions.filter(({ label }) => !label.startsWith('^'))]);
  const inlineEnd = (offset: number): number | undefined => {
    const block = blocks[countWhile(blocks, ({ start }) => start <= offset) - 1];
    return block?.kind === 'html' ? undefined : block?.end;
  };
  const isCode = (start: number): boolean => start < from || isInCode({ start, end: start + 1 });
  return { text, blocks, code, isCode, inlineEnd };
}

/** Finds what a site generator or an editor (such as Obsidian) removes before it parses the Markdown. */
function hiddenByTools(scanned: ScannedMarkdown, hasComponents: boolean, { isInVault }: SiteTools): Span[] {
  const { text, blocks } = scanned;
  const isVerbatim = liesInAny(hiddenBy(VERBATIM, scanned));
  const isCode = (start: number): boolean => scanned.isCode(start) || isVerbatim({ start, end: start + 1 });
  const searched = { text, isCode };
  return [
    ...hiddenBy([...TEMPLATE_COMMENTS, ...(isInVault ? [OBSIDIAN_COMMENT] : [])], searched),
    ...hiddenByLiquid(searched),
    ...(hasComponents
      ? [...hiddenBy(MDX_HIDERS, scanned), ...moduleCode(scanned, blocks), ...attributeComments(scanned)]
      : []),
  ];
}

function hiddenByMarkup(scanned: ScannedMarkdown): Span[] {
  const { text, blocks, code } = scanned;
  return [
    ...hiddenBy([...HTML_HIDERS, LINK_COMMENT], scanned),
    ...hiddenBy(MERMAID, scanned).flatMap((diagram) => diagramComments('mermaid', text, diagram)),
    ...hiddenBy(GRAPHVIZ, scanned).flatMap((diagram) => diagramComments('graphviz', text, diagram)),
    ...code.flatMap(({ info, start, end }) =>
      UNSHOWN_FENCE.test(info) ? { start, end } : diagramComments(LANGUAGE.exec(info)?.[1] ?? '', text, { start, end }),
    ),
    ...blocks.flatMap((block) => (isHiddenByAttributes(text, block) ? block : surplusCells(text, block))),
  ];
}

const MAY_HIDE = /<[!?a-z]|[{|]|%%|\]:|uml|graph|gv\b|dot\b|d2\b|diag\b|structurizr|^(?:ex|im)port/im;

const COMMENT_IN_VALUE = /<!--[^<>\n]*-->/g;

/** Removes YAML comments from front matter that has no closing fence. Markdown would show them as headings. */
const withoutYamlComments = (text: string): string =>
  text.replace(/^(?:.+\n)+/, (data) => data.replace(/(?<!\S)#.*\n?/g, (_, at) => (data[at - 1] === '\n' ? '' : '\n')));

export function markdownWithoutHidden(original: string, path: string, tools: SiteTools): string {
  const { end: from, fault } = readFrontMatter(original);
  const data = original.slice(0, from).replace(COMMENT_IN_VALUE, blank);
  const source = fault && !from ? withoutYamlComments(original) : data + original.slice(from);
  const text = isErb(path) ? withoutSpans(source, hiddenByErb(source, from)) : source;
  if (!MAY_HIDE.test(text)) return text;
  const hasComponents = isMdx(path, tools);
  const without = (scanned: ScannedMarkdown, spans: readonly Span[]): ScannedMarkdown =>
    spans.length ? scan(withoutSpans(scanned.text, spans), from, hasComponents) : scanned;
  const written = scan(text, from, hasComponents);
  const markup = without(written, hiddenByTools(written, hasComponents, tools));
  const shown = without(markup, hiddenByMarkup(markup));
  return withoutSpans(shown.text, shown.text.includes('\n[^') ? hiddenBy([unusedFootnotes(shown.text)], shown) : []);
}
