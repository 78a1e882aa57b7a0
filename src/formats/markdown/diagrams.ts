import type MarkdownIt from 'markdown-it';
import type StateBlock from 'markdown-it/lib/rules_block/state_block.mjs';
import { diagramDirective, diagramLanguage } from '../diagrams.js';
import { codeBlock, escapeHtml } from '../html.js';
import { dedented } from '../lines.js';
import { MERMAID_ELEMENT, MERMAID_SHORTCODE } from './diagram-marks.js';
import { htmlBlockEnd } from './html-blocks.js';

/** `mermaid`, MyST's `{mermaid} argument` and `{code-block} mermaid`, and Pandoc's `{.mermaid}`. */
const INFO = /^(?:\{(?:code|code-block|sourcecode)\}\s+(\w+)|\{(\w+)\}(.*)|(?:\{\s*\.?)?(\w+)(?![\w-]))/;
const OPTIONS = /^(?:[ \t]*:[\w-]+:(?: .*)?\n)+/;

/** The HTML of a fence, if it holds a diagram. */
export function fencedDiagram(info: string, content: string): string | undefined {
  const [, code, directive, argument = '', plain] = INFO.exec(info.trim()) ?? [];
  const name = (code ?? directive ?? plain ?? '').toLowerCase();
  const language = diagramLanguage(name);
  // Only as a directive do `graph` and `digraph` say which language this is.
  if (!language || (!directive && /^(?:di)?graph$/.test(name))) return undefined;
  if (plain) return codeBlock(content, language);
  const options = OPTIONS.exec(content)?.[0] ?? '';
  const caption = /:caption: (.*)/.exec(options)?.[1];
  const body = dedented(content.slice(options.length).split('\n'));
  return `${caption ? `<p class="title">${escapeHtml(caption)}</p>` : ''}${diagramDirective(name, argument.trim(), body)}`;
}

const COLONS = /^:{3,}[ \t]*(\{?(\w+).*)/;
/** Other tags may stand in front, such as `<center>`. */
const ELEMENT = new RegExp(
  `^((?:<[^<>]{1,200}> ?){0,3}?)(?:${MERMAID_ELEMENT.opening}|(${MERMAID_SHORTCODE.opening}))`,
);
const CLOSING = new RegExp(`${MERMAID_ELEMENT.closing}|${MERMAID_SHORTCODE.closing}`);
const ENTITY = /&#?\w{1,32};/g;

const lineOf = ({ src, bMarks, tShift, eMarks }: StateBlock, line: number): string =>
  src.slice((bMarks[line] ?? 0) + (tShift[line] ?? 0), eMarks[line]);

/** The first line from `from` on that passes the test, or else the end of the list item or the file. */
function findLine(state: StateBlock, from: number, limit: number, test: (line: string) => boolean): number {
  const isInside = (line: number): boolean => state.isEmpty(line) || (state.sCount[line] ?? 0) >= state.blkIndent;
  let line = from;
  while (line < limit && isInside(line) && !test(lineOf(state, line))) line++;
  return line;
}

/** Its nesting tells it from HTML that the author wrote. */
function addOwnHtml(state: StateBlock, html: string): void {
  state.push('html_block', '', 1).content = html;
  state.push('html_block', '', -1);
}

function betweenColons(state: StateBlock, first: number, limit: number, isOnlyAsked: boolean): boolean {
  const [, info = '', name = ''] = COLONS.exec(lineOf(state, first)) ?? [];
  if (!diagramLanguage(name) || fencedDiagram(info, '') === undefined) return false;
  if (isOnlyAsked) return true;
  const isClosing = (line: string): boolean => /^:{3,}\s*$/.test(line);
  const end = findLine(state, first + 1, limit, isClosing);
  addOwnHtml(state, fencedDiagram(info, state.getLines(first + 1, end, state.sCount[first] ?? 0, true)) ?? '');
  state.line = end + Number(end < limit && isClosing(lineOf(state, end)));
  return true;
}

/** Markdown would end the element at a blank line, and read the rest of the diagram as prose. */
function inElement(state: StateBlock, first: number, limit: number, isOnlyAsked: boolean): boolean {
  const [opening, lead = '', shortcode] = ELEMENT.exec(lineOf(state, first)) ?? [];
  if (!opening) return false;
  const isLast = (line: string): boolean => CLOSING.test(line) || ELEMENT.test(line) || /^(?:```|~~~)/.test(line);
  const last = CLOSING.test(lineOf(state, first)) ? first : findLine(state, first + 1, limit, isLast);
  const written = state.getLines(first, Math.min(last + 1, limit), state.blkIndent, false).trimStart();
  const closing = CLOSING.exec(written);
  if (!closing || (last > first && ELEMENT.test(lineOf(state, last)))) return false;
  if (isOnlyAsked) return true;
  const inner = written.slice(opening.length, closing.index).replace(/^\s*<code[^<>]*>|<\/code>\s*$/g, '');
  const source = shortcode ? inner : inner.replace(ENTITY, (entity) => state.md.utils.unescapeAll(entity));
  state.push('html_block', '', 0).content = lead;
  addOwnHtml(state, codeBlock(dedented(source.split('\n')), 'mermaid'));
  state.push('html_block', '', 0).content = written.slice(closing.index + closing[0].length);
  state.line = last + 1;
  return true;
}

/** Ends a block of HTML above a diagram that stands in it. */
function aboveElement(state: StateBlock, first: number, limit: number): boolean {
  if (htmlBlockEnd(lineOf(state, first), false) !== 'blank-line') return false;
  const end = findLine(state, first + 1, limit, (line) => !line || ELEMENT.test(line));
  if (end === limit || !ELEMENT.test(lineOf(state, end))) return false;
  state.push('html_block', '', 0).content = state.getLines(first, end, state.blkIndent, true);
  state.line = end;
  return true;
}

function diagram(state: StateBlock, first: number, limit: number, isOnlyAsked: boolean): boolean {
  const mark = state.src.charAt((state.bMarks[first] ?? 0) + (state.tShift[first] ?? 0));
  const isIndented = (state.sCount[first] ?? 0) - state.blkIndent > 3;
  if (mark === ':') return !isIndented && betweenColons(state, first, limit, isOnlyAsked);
  // An element may be indented below the tag that holds it.
  const above = state.tokens.at(-1);
  const isInHtml = above?.type === 'html_block' && !above.nesting && !state.isEmpty(first - 1);
  if ((mark !== '<' && mark !== '{') || (isIndented && !isInHtml)) return false;
  return inElement(state, first, limit, isOnlyAsked) || (!isOnlyAsked && aboveElement(state, first, limit));
}

export function diagrams(parser: MarkdownIt): void {
  parser.block.ruler.before('table', 'diagram', diagram, { alt: ['paragraph', 'reference', 'blockquote', 'list'] });
}
