import type { Element, ElementContent } from 'hast';

/** Puts what `change` gives in the place of each node, innermost first. `above` are the elements around it. */
export function rewrite(
  parent: Element,
  change: (node: ElementContent, above: readonly Element[]) => ElementContent | ElementContent[],
  above: Element[] = [],
): void {
  const children: ElementContent[] = [];
  above.push(parent);
  for (const node of parent.children) {
    if (node.type === 'element') rewrite(node, change, above);
    const changed = change(node, above);
    if (Array.isArray(changed)) for (const part of changed) children.push(part);
    else children.push(changed);
  }
  above.pop();
  parent.children = children;
}

/** In the order of the page. */
export function elementsIn(parent: Element, name?: RegExp, found: Element[] = []): Element[] {
  for (const node of parent.children) {
    if (node.type !== 'element') continue;
    if (name?.test(node.tagName) ?? true) found.push(node);
    elementsIn(node, name, found);
  }
  return found;
}
