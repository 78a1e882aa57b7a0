import type { Element, ElementContent } from 'hast';
import { toString as textOf } from 'hast-util-to-string';
import { common, createLowlight } from 'lowlight';
import { once } from '../../base/collections.js';
import { LIMITS } from '../../base/limits.js';
import { DIAGRAM } from '../../formats/html.js';
import { ownAnchor } from '../addresses.js';
import { h } from '../element.js';
import { codeIn, type Drawings, figureOf } from './diagrams.js';
import { rewrite } from './walk.js';

const highlighter = once(() => createLowlight(common));

/**
 * Highlights code, inserts diagrams and wraps tables. These blocks scroll sideways, so they get a `tabIndex` for
 * keyboard users.
 */
export function decorateBlocks(body: Element, drawings: Drawings): void {
  let diagrams = 0;
  let budget: number = LIMITS.colouredPageChars;
  const coloured = (code: Element, language: string): ElementContent[] => {
    const text = textOf(code);
    const isWanted = text.length <= Math.min(budget, LIMITS.colouredBlockChars) && highlighter().registered(language);
    if (!isWanted) return code.children;
    budget -= text.length;
    return highlighter().highlight(language, text).children as ElementContent[];
  };
  rewrite(body, (node) => {
    if (node.type !== 'element') return node;
    if (node.tagName === 'table') return h('div.scrolls', { tabIndex: 0 }, node);
    if (node.tagName !== 'pre') return node;
    node.properties.tabIndex = 0;
    const { code, language } = codeIn(node) ?? {};
    if (!code || !language) return node;
    if (DIAGRAM.test(language)) return figureOf(node, language, drawings, ownAnchor(`diagram-${++diagrams}`));
    code.children = coloured(code, language);
    return node;
  });
}
