import { matchAt } from '../../base/patterns.js';
import { liesInAny, type Span } from '../../base/spans.js';
import type { Block } from '../document.js';
import { readFrontMatter } from '../front-matter/read.js';
import { between, diagramComments, type Hider, HTML_HIDERS, hiddenBy, type Searched, withoutSpans } from '../hidden.js';
import type { InlineReader } from '../inline.js';
import { blank } from '../marks.js';
import { scanBlocks } from './blocks.js';
import { toInline } from './marks.js';
import { plainMarks } from './plain-marks.js';
import { CODE_SPAN, SITE_COMMENTS } from './site-comments.js';
import { readTable } from './tables.js';

/** Where what has just opened ends. Of `marks`, the first group opens another, and the second ends only the outermost. */
function nestedEnd({ text, isCode }: Searched, from: number, marks: RegExp): number {
  let depth = 1;
  for (let mark = matchAt(marks, text, from); mark; mark = matchAt(marks, text, marks.lastIndex)) {
    if (isCode(mark.index) || (mark[2] && depth > 1)) continue;
    depth += mark[1] ? 1 : -1;
    if (!depth) return marks.lastIndex;
  }
  return text.length;
}

const LIQUID_BRANCHES = /(\{%-?\s{0,4}if\b)|(\{%-?\s{0,4}els(?:e|if)\b[^%]{0,200}%\})|\{%-?\s{0,4}endif\s{0,4}-?%\}/g;

const HIDERS: readonly Hider[] = [
  ...HTML_HIDERS,
  // Hugo, Jinja and Obsidian.
  between(String.raw`\{\{-?\s?/\*`, /\*\/\s?-?\}\}/g),
  between(String.raw`\{\{[<%]\s{0,4}comment\s{0,4}[>%]\}\}`, /\{\{[<%]\s{0,4}\/\s?comment\s{0,4}[>%]\}\}/g),
  between(String.raw`\{#-?\s`, /#\}/g),
  between(String.raw`(?<!\S)%%(?=[^%\n]{1,2000}%%|[ \t\r]*$)`, /%%/g),
  ...SITE_COMMENTS.map(({ opening, closing }) => between(opening, closing)),
  // The idiom of a link definition that nothing uses, also where it is not quite valid.
  between(String.raw`^\[(?://|comment)\]:[ \t]{0,4}(?:#|<>)`, /$/gm),
  {
    opening: String.raw`\{%-?\s{0,4}if\s{1,4}false\s{0,4}-?%\}`,
    end: (searched, { end }) => nestedEnd(searched, end, LIQUID_BRANCHES),
  },
];

const MDX_HIDERS: readonly Hider[] = [
  ...HIDERS,
  between(
    String.raw`(?<![^\n]\n)^export\s(?=const|let|var|function|default|async|class|[{*])`,
    /(?=\n[ \t\r]*\n[^\s})\]])|$/g,
  ),
  {
    opening: String.raw`\{\s{0,9}(?:false\s{0,4}&&|//)`,
    end: (searched, { end }) => nestedEnd(searched, end, /(\{)|\}/g),
  },
];

const OPENS_BOX = /^(?:!!!|\?\?\?|=== |:::|<[a-z])/i;
const FENCED = /(`{3,}|~{3,})[ \t]*(.*)[\s\S]*?(?:\n[ \t>]{0,99}\1[`~]*|$)/g;
/** MyST's and Pandoc's blocks that are not for a web page. */
const UNSHOWN_FENCE = /^\{(?:only\}(?!\s*html\s*$)|ifconfig\}|todo\}|comment\}|=(?!html))/;

/** What is indented in a component or in one of MkDocs' boxes only looks like code. */
function codeIn(text: string, blocks: readonly Block[], isMdx: boolean): (Span & { info: string })[] {
  let isInBox = false;
  return blocks.flatMap(({ kind, start, end }) => {
    const written = text.slice(start, end);
    if (kind !== 'code') {
      isInBox = OPENS_BOX.test(written);
      return Array.from(written.matchAll(new RegExp(String.raw`\\.|${CODE_SPAN}`, 'g')), ({ 0: code, index }) => {
        return { start: start + index, end: start + index + code.length, info: '' };
      });
    }
    if (!isInBox && !isMdx) return { start, end, info: /^(?:`{3,}|~{3,})[ \t]*(.*)/.exec(written)?.[1] ?? '' };
    return Array.from(written.matchAll(FENCED), ({ 0: code, 2: info = '', index }) => {
      return { start: start + index, end: start + index + code.length, info };
    });
  });
}

/** A table shows no more cells in a row than its header has. */
function surplusCells(text: string, { kind, start, end }: Block): Span[] {
  const read: InlineReader = (at, line) => toInline(at, line, plainMarks(line, new Map()).marks);
  const written = kind === 'paragraph' ? text.slice(start, end).replace(/\n[ \t>]+/g, blank) : '';
  const [header = [], ...rows] = (written.includes('--') && readTable(start, written, read)?.rows) || [];
  return rows.flatMap((row) =>
    row.slice(header.length).map((cell) => ({ start: cell.start, end: cell.start + cell.text.length })),
  );
}

const NOTE_END = /(?=\n[ \t\r]*\n\S|\n\[\^)|$/g;

/** A footnote is shown only if something refers to it. */
function unusedFootnotes(text: string): Hider {
  const used = new Set(text.toLowerCase().match(/(?<!^)\[\^[^\s\]]{1,200}\]|^\[\^[^\s\]]{1,200}\](?!:)/gm));
  return {
    opening: String.raw`^\[\^[^\s\]]{1,200}\](?=:)`,
    end: (_, { start, end }) =>
      used.has(text.slice(start, end).toLowerCase()) ? undefined : matchAt(NOTE_END, text, end)?.index,
  };
}

function without(hiders: readonly Hider[], text: string, from: number, isMdx: boolean): string {
  const { blocks, definitions } = scanBlocks(text, from);
  const code = codeIn(text, blocks, isMdx);
  const isInCode = liesInAny([...code, ...definitions.filter(({ label }) => !label.startsWith('^'))]);
  const inCode = code.flatMap(({ info, start, end }) =>
    UNSHOWN_FENCE.test(info) ? { start, end } : diagramComments(/\w+/.exec(info)?.[0] ?? '', text, { start, end }),
  );
  const isCode = (start: number): boolean => isInCode({ start, end: start + 1 });
  return withoutSpans(text, [
    ...hiddenBy(hiders, { text, isCode }, from),
    ...inCode,
    ...blocks.flatMap((block) => surplusCells(text, block)),
  ]);
}

const MAY_HIDE = /<[!?a-z]|[{|]|%%|\]:|uml|graphviz|dot\b|d2\b|diag\b|structurizr|^export/im;

/** In front matter with no end, a comment would be a heading. */
const withoutDataComments = (text: string): string =>
  text.replace(/^(?:.+\n)+/, (data) => data.replace(/(?<!\S)#.*\n?/g, (_, at) => (data[at - 1] === '\n' ? '' : '\n')));

export function markdownWithoutHidden(original: string, path: string): string {
  const { end: from, fault } = readFrontMatter(original);
  const text = fault && !from ? withoutDataComments(original) : original;
  if (!MAY_HIDE.test(text)) return text;
  const isMdx = /\.mdx$/i.test(path);
  const shown = without(isMdx ? MDX_HIDERS : HIDERS, text, from, isMdx);
  return shown.includes('\n[^') ? without([unusedFootnotes(shown)], shown, from, isMdx) : shown;
}
