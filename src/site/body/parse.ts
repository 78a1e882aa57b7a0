import type { Element, ElementContent } from 'hast';
import { fromParse5 } from 'hast-util-from-parse5';
import { defaultTreeAdapter, parse } from 'parse5';
import { UserError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';

const NEEDS_NO_END = /^(?:br|hr|img|input|wbr|col|source|embed|p|li|d[dt]|t[dhr]|t(?:head|body|foot))$/i;
/** A browser would take what follows one of these for a program, or hide it. */
const HIDES_TEXT =
  /^(?:script|style|textarea|title|xmp|no(?:embed|frames|script)|plaintext|template|frameset|base|link|meta)$/i;

/** `Optional<User>` and `<env>` are words, and a script is shown and not dropped. It is the sanitiser that makes a page safe. */
function withStrayTagsAsText(html: string): string {
  const closed = new Set(Array.from(html.matchAll(/<\/([\w.:-]{1,60})\s*>/g), ([, name]) => name));
  return html.replace(/<(?=\/?([a-z][\w.:-]{0,59})([^<>]{0,1000}))/gi, (opening, name: string, rest: string) => {
    const isElement =
      closed.has(name) || (NEEDS_NO_END.test(name) && name !== 'P') || (/=|\/$/.test(rest) && !/^iframe$/i.test(name));
    return isElement && !HIDES_TEXT.test(name) ? opening : '&lt;';
  });
}

/** As a browser reads it, so that an element left open cannot reach the rest of the page. */
export function parseBody(html: string): Element {
  if (html.length > LIMITS.pageChars * 10) throw new UserError('its links or substitutions make it too long');
  let [depth, elements] = [0, 0];
  const treeAdapter = {
    ...defaultTreeAdapter,
    onItemPush(): void {
      if (++depth > LIMITS.nesting * 2) throw new UserError('its markup is nested too deeply');
      if (++elements > LIMITS.pageElements) throw new UserError(`it has more than ${LIMITS.pageElements} elements`);
    },
    onItemPop(): void {
      depth--;
    },
  };
  const page = parse(`<!doctype html><body>${withStrayTagsAsText(html)}`, { treeAdapter });
  const root = page.childNodes.find((node) => 'childNodes' in node);
  const body = root?.childNodes.find(({ nodeName }) => nodeName === 'body');
  return {
    type: 'element',
    tagName: 'div',
    properties: {},
    children: body ? (fromParse5(body) as Element).children : [],
  };
}

/** Puts what `change` gives in the place of each node, innermost first. `inside` names the elements around it. */
export function rewrite(
  parent: Element,
  change: (node: ElementContent, inside: string) => ElementContent | ElementContent[],
  outer = ' ',
): void {
  const inside = `${outer}${parent.tagName} `;
  parent.children = parent.children.flatMap((node) => {
    if (node.type === 'element') rewrite(node, change, inside);
    return change(node, inside);
  });
}

/** In the order of the page. */
export function elementsIn(parent: Element, name: RegExp, found: Element[] = []): Element[] {
  for (const node of parent.children) {
    if (node.type !== 'element') continue;
    if (name.test(node.tagName)) found.push(node);
    elementsIn(node, name, found);
  }
  return found;
}
