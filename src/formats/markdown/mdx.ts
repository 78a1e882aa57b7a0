import { matchAt } from '../../base/patterns.js';
import type { Span } from '../../base/spans.js';
import type { SiteTools } from '../format.js';
import { between, closingFinder, type Hider, type SearchedMarkup } from '../hidden.js';
import type { LeafBlock } from '../outline.js';
import { MDX_COMMENT } from './site-comments.js';

// Finds the JavaScript in an MDX file, which the rendered page does not show.

const MDX_EXTENSION = /\.mdx$/i;

/** Docusaurus reads every Markdown file as MDX. */
export const isMdx = (path: string, { hasDocusaurus }: SiteTools): boolean => hasDocusaurus || MDX_EXTENSION.test(path);

const BRACE = /[{}]/g;

function expressionEnd({ text, isCode }: SearchedMarkup, opening: Span): number {
  let depth = 1;
  for (let brace = matchAt(BRACE, text, opening.end); brace; brace = BRACE.exec(text)) {
    if (!isCode(brace.index)) depth += brace[0] === '{' ? 1 : -1;
    if (!depth) return BRACE.lastIndex;
  }
  return text.length;
}

export const MDX_HIDERS: readonly Hider[] = [
  between(`(?<!=)(?:${MDX_COMMENT.opening})`, MDX_COMMENT.closing),
  { opening: String.raw`(?<!=)\{\s{0,9}(?:false\s{0,4}&&|//)`, end: expressionEnd },
];

const MODULE_CODE =
  /import\s{1,9}(?:['"{*]|[\w$]{1,99}(?:\s{0,9},\s{0,9}[{*]|\s{1,9}from\s{0,9}['"]))|export\s(?:(?:const|let|var|function|default|async|class)\b|[{*])/y;
/**
 * Finds the end of an `import` or `export`. It continues past a blank line if the next line is indented or closes a
 * bracket.
 */
const moduleCodeEnd = closingFinder(/(?=\n[ \t\r]*\n[^\s})\]])|$/g);

/** Finds the top-level paragraphs that are `import` or `export` statements. */
export function moduleCode(searched: SearchedMarkup, blocks: readonly LeafBlock[]): Span[] {
  return blocks.flatMap(({ kind, start, end, quotes, items }) =>
    kind === 'paragraph' && !quotes && !items && matchAt(MODULE_CODE, searched.text, start)
      ? { start, end: moduleCodeEnd(searched, start) ?? end }
      : [],
  );
}

const COMPONENT = /<[A-Z][\w.]{0,60}\s/g;
const TOKEN = /"[^"\n]*"|'[^'\n]*'|`[^`]*`|(\/\*[\s\S]*?(?:\*\/|$)|(?<!:)\/\/.*)|[{}>]|\n[ \t]*\n/g;

/**
 * Finds JavaScript comments in components' attributes. They would leak, since a self-closing component is shown as
 * source.
 */
export function attributeComments({ text, isCode }: SearchedMarkup): Span[] {
  const found: Span[][] = [];
  let at = 0;
  for (let tag = matchAt(COMPONENT, text, at); tag; tag = matchAt(COMPONENT, text, at)) {
    at = COMPONENT.lastIndex;
    if (isCode(tag.index)) continue;
    const comments: Span[] = [];
    let depth = 0;
    let token = matchAt(TOKEN, text, at);
    for (; token && (depth > 0 || !/^[>\n]/.test(token[0])); token = TOKEN.exec(text)) {
      if (token[1]) comments.push({ start: token.index, end: TOKEN.lastIndex });
      depth += Number(token[0] === '{') - Number(token[0] === '}');
    }
    if (!token) break;
    if (token[0] === '>') found.push(comments);
    at = TOKEN.lastIndex;
  }
  return found.flat();
}
