import type { Element, ElementContent } from 'hast';
import { toString as textOf } from 'hast-util-to-string';
import { common, createLowlight } from 'lowlight';
import { once } from '../../base/collections.js';
import { LIMITS } from '../../base/limits.js';
import { capitalize } from '../../base/prose.js';
import { DIAGRAM } from '../../formats/html.js';
import { h } from '../element.js';
import { rewrite } from './walk.js';

const highlighter = once(() => createLowlight(common));

/** Sets code and tables, which scroll sideways on their own and so must take the keyboard. */
export function dressBlocks(body: Element): void {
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
    const code = node.children.find((child) => child.type === 'element');
    const language = /language-([^\s,{]+)/.exec(String(code?.properties.className))?.[1]?.toLowerCase();
    if (!code || !language) return node;
    if (DIAGRAM.test(language))
      return h(
        'figure.diagram',
        h('figcaption', { lang: 'en' }, `${capitalize(language)} diagram, shown as its source`),
        node,
      );
    code.children = coloured(code, language);
    return node;
  });
}
