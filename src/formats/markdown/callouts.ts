import type MarkdownIt from 'markdown-it';
import type StateBlock from 'markdown-it/lib/rules_block/state_block.mjs';
import { capitalize } from '../../base/prose.js';
import { calloutOpening } from '../html.js';

// A markdown-it plugin for callout boxes: `:::note` in Docusaurus and MyST, and the indented `!!! note` in MkDocs.

const FENCED = /^(:{3,})[ \t]*\{?([a-z]+)\}?(?:\[(.*)\]|[ \t]+(.*))?$/i;
const INDENTED = /^(?:(?:!!!|\?\?\?\+?)[ \t]+([a-z][\w -]*?)|===(?= "))(?:[ \t]+"(.*)")?$/i;
const MAX_OPENING_LENGTH = 500;

function lineOf({ src, bMarks, tShift, eMarks }: StateBlock, line: number): string {
  const start = (bMarks[line] ?? 0) + (tShift[line] ?? 0);
  return src.slice(start, Math.min(eMarks[line] ?? 0, start + MAX_OPENING_LENGTH)).trimEnd();
}

function callout(state: StateBlock, first: number, limit: number, isDryRun: boolean): boolean {
  const indentOf = (line: number): number => (state.sCount[line] ?? 0) - state.blkIndent;
  if (!':!?='.includes(state.src.charAt((state.bMarks[first] ?? 0) + (state.tShift[first] ?? 0)))) return false;
  const opening = lineOf(state, first);
  const [, fence, fencedKind, ...fencedTitle] = FENCED.exec(opening) ?? [];
  const indented = INDENTED.exec(opening);
  if ((!fence && !indented) || indentOf(first) > 3) return false;
  if (isDryRun) return true;

  const margin = fence ? 0 : 4;
  const isInside = (line: number): boolean =>
    state.isEmpty(line) || (indentOf(line) >= margin && lineOf(state, line) !== fence);
  let end = first + 1;
  while (end < limit && isInside(end)) end++;
  const kind = fencedKind ?? indented?.[1] ?? '';
  const title = fencedTitle.join('') || (indented?.[2] ?? capitalize(kind));
  const { blkIndent, lineMax } = state;
  state.push('html_block', '', 1).content = calloutOpening(kind, state.md.renderInline(title));
  Object.assign(state, { blkIndent: blkIndent + margin, lineMax: end });
  state.md.block.tokenize(state, first + 1, end);
  Object.assign(state, { blkIndent, lineMax, line: end + Number(end < limit && lineOf(state, end) === fence) });
  state.push('html_block', '', -1).content = '</div>';
  return true;
}

export function callouts(parser: MarkdownIt): void {
  parser.block.ruler.before('fence', 'callout', callout, { alt: ['paragraph', 'reference', 'blockquote', 'list'] });
}
