import { remark } from 'remark';
import { markdownFormat } from '../../src/formats/markdown/format.js';
import { remarkMarks } from '../../src/formats/markdown/remark-marks.js';
import { normalizeLabel } from '../../src/formats/marks.js';

const LEAVES = { heading: 'heading', paragraph: 'paragraph', html: 'html', code: 'code' };

/** The reference for the short cuts: remark reads the whole file's blocks, and every passage. */
const fullParser = {
  marks: remarkMarks,
  structure(text, from) {
    const found = { blocks: [], definitions: [] };
    const body = text.slice(from);
    const spanOf = (first, last) => {
      const written = body.slice(first.position.start.offset, last.position.end.offset);
      const start = from + first.position.start.offset;
      return { start: start + written.length - written.trimStart().length, end: start + written.trimEnd().length };
    };
    const visit = (node, quotes, items) => {
      if (node.type === 'definition')
        found.definitions.push({ ...spanOf(node, node), label: normalizeLabel(node.identifier), url: node.url });
      else if (LEAVES[node.type]) {
        const { end } = spanOf(node, node);
        const span =
          node.type !== 'heading'
            ? spanOf(node, node)
            : node.children.length
              ? spanOf(node.children[0], node.children.at(-1))
              : { start: end, end };
        found.blocks.push({ kind: LEAVES[node.type], ...span, level: node.depth ?? 0, quotes, items });
      } else
        for (const child of node.children ?? [])
          visit(child, quotes + Number(node.type === 'blockquote'), items + Number(node.type === 'listItem'));
    };
    visit(remark().parse(body), 0, 0);
    return found;
  },
};

export const FULL_PARSE = markdownFormat(() => fullParser);
