import type MarkdownIt from 'markdown-it';
import type StateBlock from 'markdown-it/lib/rules_block/state_block.mjs';
import { diagramDirective, diagramLanguage } from '../diagrams.js';
import { codeBlock, escapeHtml } from '../html.js';
import { dedented } from '../lines.js';
import { MERMAID_ELEMENT, MERMAID_SHORTCODE } from './diagram-marks.js';
import { htmlBlockEnd } from './html-blocks.js';

/**
 * Parses a fence's info string: `mermaid`, MyST's `{mermaid} argument` or `{code-block} mermaid`, or Pandoc's
 * `{.mermaid}`.
 */
const INFO = /^(?:\{(?:code|code-block|sourcecode)\}\s+(\w+)|\{(\w+)\}(.*)|(?:\{\s*\.?)?(\w+)(?![\w-]))/;
const OPTIONS = /^(?:[ \t]*:[\w-]+:(?: .*)?\n)+/;

const GRAPH_DIRECTIVE = /^(?:di)?graph$/;
const CAPTION_OPTION = /:caption: (.*)/;

/** Renders a code fence that contains a diagram. Undefined for any other fence. */
export function fencedDiagram(info: string, content: string): string | undefined {
  const [, code, directive, argument = '', plain] = INFO.exec(info.trim()) ?? [];
  const name = (code ?? directive ?? plain ?? '').toLowerCase();
  const language = diagramLanguage(name);
  // `graph` and `digraph` mean Graphviz only as MyST directives (`{graph}`), not as a fence's language.
  if (!language || (!directive && GRAPH_DIRECTIVE.test(name))) return undefined;
  if (plain) return codeBlock(content, language);
  const options = OPTIONS.exec(content)?.[0] ?? '';
  const caption = CAPTION_OPTION.exec(options)?.[1];
  const body = dedented(content.slice(options.length).split('\n'));
  return `${caption ? `<p class="title">${escapeHtml(caption)}</p>` : ''}${diagramDirective(name, argument.trim(), body)}`;
}

const COLONS = /^:{3,}[ \t]*(\{?(\w+).*)/;
/** Matches the start of a Mermaid element or shortcode. Other tags, such as `<center>`, may come before it. */
const ELEMENT = new RegExp(
  `^((?:<[^<>]{1,200}> ?){0,3}?)(?:${MERMAID_ELEMENT.opening}|(${MERMAID_SHORTCODE.opening}))`,
);
const CLOSING = new RegExp(`${MERMAID_ELEMENT.closing}|${MERMAID_SHORTCODE.closing}`);
const ENTITY = /&#?\w{1,32};/g;

const lineOf = ({ src, bMarks, tShift, eMarks }: StateBlock, line: number): string =>
  src.slice((bMarks[line] ?? 0) + (tShift[line] ?? 0), eMarks[line]);

/** Returns the first line from `from` on that passes the test, or else the end of the list item or of the file. */
function findLine(state: StateBlock, from: number, limit: number, test: (line: string) => boolean): number {
  const isInside = (line: number): boolean => state.isEmpty(line) || (state.sCount[line] ?? 0) >= state.blkIndent;
  let line = from;
  while (line < limit && isInside(line) && !test(lineOf(state, line))) line++;
  return line;
}

/**
 * Adds HTML that we generated. The tokens have a non-zero `nesting`, which distinguishes them from the author's HTML.
 */
function addOwnHtml(state: StateBlock, html: string): void {
  state.push('html_block', '', 1).content = html;
  state.push('html_block', '', -1);
}

function betweenColons(state: StateBlock, first: number, limit: number, isDryRun: boolean): boolean {
  const [, info = '', name = ''] = COLONS.exec(lineOf(state, first)) ?? [];
  if (!diagramLanguage(name) || fencedDiagram(info, '') === undefined) return false;
  if (isDryRun) return true;
  const isClosing = (line: string): boolean => /^:{3,}\s*$/.test(line);
  const end = findLine(state, first + 1, limit, isClosing);
  addOwnHtml(state, fencedDiagram(info, state.getLines(first + 1, end, state.sCount[first] ?? 0, true)) ?? '');
  state.line = end + Number(end < limit && isClosing(lineOf(state, end)));
  return true;
}

const ENCLOSING_CODE_TAGS = /^\s*<code[^<>]*>|<\/code>\s*$/g;

/**
 * Parses a diagram inside an HTML element or a shortcode. Markdown alone would end the element at a blank line, and
 * read the rest of the diagram as prose.
 */
function inElement(state: StateBlock, first: number, limit: number, isDryRun: boolean): boolean {
  const [opening, lead = '', shortcode] = ELEMENT.exec(lineOf(state, first)) ?? [];
  if (!opening) return false;
  const isLast = (line: string): boolean => CLOSING.test(line) || ELEMENT.test(line) || /^(?:```|~~~)/.test(line);
  const last = CLOSING.test(lineOf(state, first)) ? first : findLine(state, first + 1, limit, isLast);
  const written = state.getLines(first, Math.min(last + 1, limit), state.blkIndent, false).trimStart();
  const closing = CLOSING.exec(written);
  if (!closing || (last > first && ELEMENT.test(lineOf(state, last)))) return false;
  if (isDryRun) return true;
  const inner = written.slice(opening.length, closing.index).replace(ENCLOSING_CODE_TAGS, '');
  const source = shortcode ? inner : inner.replace(ENTITY, (entity) => state.md.utils.unescapeAll(entity));
  state.push('html_block', '', 0).content = lead;
  addOwnHtml(state, codeBlock(dedented(source.split('\n')), 'mermaid'));
  state.push('html_block', '', 0).content = written.slice(closing.index + closing[0].length);
  state.line = last + 1;
  return true;
}

/** Ends an HTML block just before a diagram inside it, so that the diagram can be parsed separately. */
function aboveElement(state: StateBlock, first: number, limit: number): boolean {
  if (htmlBlockEnd(lineOf(state, first), false) !== 'blank-line') return false;
  const end = findLine(state, first + 1, limit, (line) => !line || ELEMENT.test(line));
  if (end === limit || !ELEMENT.test(lineOf(state, end))) return false;
  state.push('html_block', '', 0).content = state.getLines(first, end, state.blkIndent, true);
  state.line = end;
  return true;
}

function diagram(state: StateBlock, first: number, limit: number, isDryRun: boolean): boolean {
  const mark = state.src.charAt((state.bMarks[first] ?? 0) + (state.tShift[first] ?? 0));
  const isIndented = (state.sCount[first] ?? 0) - state.blkIndent > 3;
  if (mark === ':') return !isIndented && betweenColons(state, first, limit, isDryRun);
  // Directly below another HTML line, an indented element is nested HTML and not a code block.
  const above = state.tokens.at(-1);
  const isInHtml = above?.type === 'html_block' && !above.nesting && !state.isEmpty(first - 1);
  if ((mark !== '<' && mark !== '{') || (isIndented && !isInHtml)) return false;
  return inElement(state, first, limit, isDryRun) || (!isDryRun && aboveElement(state, first, limit));
}

export function diagrams(parser: MarkdownIt): void {
  parser.block.ruler.before('table', 'diagram', diagram, { alt: ['paragraph', 'reference', 'blockquote', 'list'] });
}
