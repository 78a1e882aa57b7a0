import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { type InlineMark, normalizeLabel } from '../marks.js';
import type { Destinations } from './simple-marks.js';

// Disable block syntax and emphasis ("attention"). Emphasis gives no marks, and is remark's slowest part on hostile
// text.
const DISABLED_SYNTAX = ['attention', 'blockQuote', 'codeFenced', 'codeIndented', 'headingAtx', 'htmlFlow', 'list'];
const INLINE_ONLY = { extensions: [{ disable: { null: [...DISABLED_SYNTAX, 'setextUnderline', 'thematicBreak'] } }] };

function collect(node: Nodes, shift: number, destinations: Destinations, marks: InlineMark[]): void {
  const start = (node.position?.start.offset ?? 0) - shift;
  const end = (node.position?.end.offset ?? 0) - shift;
  if (node.type === 'inlineCode') marks.push({ kind: 'code', start, end });
  else if (node.type === 'html' || node.type === 'image' || node.type === 'imageReference') {
    marks.push({ kind: 'hidden', start, end });
  } else if (node.type === 'link' || node.type === 'linkReference') {
    const defined = node.type === 'linkReference';
    const url = defined ? (destinations.get(normalizeLabel(node.identifier)) ?? '') : node.url;
    const labelEnd = node.children.at(-1)?.position?.end.offset;
    const label = { start: start + 1, end: labelEnd === undefined ? start + 1 : labelEnd - shift };
    marks.push({ kind: 'link', start, end, url, label, defined });
  } else if ('children' in node) for (const child of node.children) collect(child, shift, destinations, marks);
}

/** Finds the marks of one passage with remark's parser. */
export function remarkMarks(text: string, destinations: Destinations): InlineMark[] {
  const labels = [...text.matchAll(/\[((?:[^[\]\\]|\\.)+)\]/g)].map((found) => normalizeLabel(found[1] ?? ''));
  const definitions = labels.filter((label) => destinations.has(label)).map((label) => `[${label}]: x`);
  // Prefix a word, so that a passage that starts like `[a]: b` is not parsed as a link definition.
  const lead = 'x ';
  const marks: InlineMark[] = [];
  collect(fromMarkdown(`${lead}${text}\n\n${definitions.join('\n')}`, INLINE_ONLY), lead.length, destinations, marks);
  return marks;
}
