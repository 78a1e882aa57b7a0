import type { Element, ElementContent } from 'hast';
import { toString as textOf } from 'hast-util-to-string';
import { groupBy } from '../../base/collections.js';
import { shorten, squeeze } from '../../base/prose.js';
import { wordsOf } from '../../base/words.js';
import { replaceCodeMarks } from '../../formats/inline.js';
import type { ReadableBlock } from '../../formats/readable.js';
import { splitTitle } from '../../record/title.js';
import { anchorKey, ownAnchor } from '../addresses.js';
import { elementsIn, rewrite } from './walk.js';

const HEADING = /^h[1-6]$/;

export interface Heading {
  id: string;
  text: string;
  level: number;
}

/** Gives every heading an id, and makes all ids unique and normalised by `anchorKey`, as links are. */
export function assignAnchorIds(body: Element): void {
  const duplicates = new Map<string, number>();
  for (const element of elementsIn(body)) {
    const { properties, tagName } = element;
    const isHeading = HEADING.test(tagName);
    if (!isHeading && !properties.id && !properties.name) continue;
    const key =
      anchorKey(String(properties.id ?? (tagName === 'a' ? properties.name : '') ?? '')) ||
      (isHeading ? anchorKey(textOf(element)) || 'section' : '');
    let id = key;
    while (id && duplicates.has(id)) {
      const count = (duplicates.get(key) ?? 0) + 1;
      duplicates.set(key, count);
      id = `${key}-${count}`;
    }
    duplicates.set(id, 0);
    properties.id = id || undefined;
  }
}

/** Removes the first heading from the body and returns it. For a record, the id before the title is dropped. */
export function takeTitle(body: Element, isRecord: boolean): { id: string; words: ElementContent[] } | undefined {
  const taken: Element[] = [];
  rewrite(body, (node, above) => {
    const isTitle =
      !taken.length &&
      node.type === 'element' &&
      HEADING.test(node.tagName) &&
      above.every(({ tagName }) => tagName !== 'blockquote');
    if (isTitle) taken.push(node);
    return isTitle ? [] : node;
  });
  const [heading] = taken;
  if (!heading) return undefined;
  const [first] = heading.children;
  if (isRecord && first?.type === 'text') {
    const { prefix } = splitTitle(textOf(heading).trimStart());
    const written = first.value.trimStart();
    if (written.startsWith(prefix)) first.value = written.slice(prefix.length);
  }
  return { id: String(heading.properties.id), words: textOf(heading).trim() ? heading.children : [] };
}

/** Renumbers the headings to start at `h2` with no level skipped, and returns the list of them. */
export function outlineOf(body: Element): Heading[] {
  const above: string[] = [];
  return elementsIn(body, HEADING).map((heading) => {
    while ((above.at(-1) ?? '') >= heading.tagName) above.pop();
    const level = Math.min(6, above.push(heading.tagName) + 1);
    heading.tagName = `h${level}`;
    return { id: String(heading.properties.id), text: squeeze(textOf(heading)), level };
  });
}

const OPENING_WORDS = 6;

const TEXT_BLOCK_TAG = /^(?:h\d|p|li|dd)$/;

/**
 * Finds the element for each block by its first words, and returns its id and text. An element without an id is given
 * one. The id is '' if the block is not found.
 */
export function anchorsOf(
  blocks: readonly ReadableBlock[],
  { content }: { content: Element },
): Omit<Heading, 'level'>[] {
  const keyOf = (text: string): string => wordsOf(text.trimStart().slice(0, 200)).slice(0, OPENING_WORDS).join(' ');
  const elements = blocks.length ? elementsIn(content, TEXT_BLOCK_TAG) : [];
  const byKey = groupBy(elements, (element) => `${HEADING.test(element.tagName)} ${keyOf(textOf(element))}`);
  return blocks.map(({ kind, text }, order) => {
    const element = byKey.get(`${kind === 'heading'} ${keyOf(text)}`)?.shift();
    if (element) element.properties.id ??= ownAnchor(`update-${order + 1}`);
    return { id: String(element?.properties.id ?? ''), text: shorten(replaceCodeMarks(text, ''), 80) };
  });
}
