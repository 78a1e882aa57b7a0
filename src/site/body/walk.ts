import type { Element, ElementContent } from 'hast';

/** Replaces each node with the result of `change`, children before their parent. `above` lists the node's ancestors. */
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

/** Returns the descendant elements whose tag matches `name`, or all of them, in document order. */
export function elementsIn(parent: Element, name?: RegExp, found: Element[] = []): Element[] {
  for (const node of parent.children) {
    if (node.type !== 'element') continue;
    if (name?.test(node.tagName) ?? true) found.push(node);
    elementsIn(node, name, found);
  }
  return found;
}
