import type { Element, ElementContent } from 'hast';
import { groupBy } from '../../base/collections.js';
import { capitalize } from '../../base/prose.js';
import type { Document, Passage } from '../../formats/document.js';
import { readableBlocks } from '../../formats/readable.js';
import { readableText } from '../../formats/readable-text.js';
import { FIELD_WORDS } from '../../languages/en/field-words.js';
import { WORDS } from '../../languages/registry.js';
import { readTitle } from '../../record/title.js';
import { h } from '../element.js';
import { decorateBlocks } from './blocks.js';
import type { Drawings } from './diagrams.js';
import { relink, type SiteLinkContext } from './links.js';
import { assignAnchorIds, type Heading, outlineOf, takeTitle } from './outline.js';
import { parseBody } from './parse.js';
import { sanitized } from './sanitize.js';

/** A file's content as HTML elements that are not sanitised yet. */
export interface BodyDraft {
  path: string;
  content: Element;
  /** True if the first heading in `content` is the file's title. */
  isTitled: boolean;
  drawings?: Drawings;
}

export interface Body {
  content: Element;
  title?: { id: string; words: ElementContent[] };
  outline: Heading[];
}

/** Builds a list of the front matter fields and the known document attributes, which a renderer does not show. */
function fieldsOf({ passages }: Document): Element[] {
  const isShown = ({ kind, markedAs, label = '', value }: Passage): boolean =>
    value.text.trim() !== '' &&
    (kind === 'front-matter'
      ? !FIELD_WORDS.forGenerator.test(label)
      : markedAs === 'hidden' && WORDS.labels.known.test(label));
  const shownValue = ({ kind, decoded, value }: Passage): string | Element => {
    const [link, ...others] = value.links;
    // Front matter is data and not markup, so keep `*` and `_` as they are.
    const text = decoded ?? (kind === 'front-matter' && !link ? value.text : readableText(value));
    return link && !others.length ? h('a', { href: link.url }, text) : text;
  };
  const rows = [...groupBy(passages.filter(isShown), ({ label = '' }) => label)].map(([label, own]) => {
    const values = own.map((passage, order) => [order ? ', ' : '', shownValue(passage)]);
    return [h('dt', capitalize(label)), h('dd', values)];
  });
  return rows.length ? [h('dl.fields', rows)] : [];
}

export function draftOf(path: string, document: Document, html: string): BodyDraft {
  const content = parseBody(html);
  content.children.unshift(...fieldsOf(document));
  return { path, content, isTitled: readTitle(document)?.passage.kind === 'title' };
}

/**
 * Returns the visible text of a document. Front matter that is never closed is assumed to end at the first blank line.
 */
function wordsIn(document: Document): string {
  const { frontMatter, source } = document;
  const from = frontMatter.fault && !frontMatter.end ? source.text.search(/\n\s*\n|$/) : 0;
  return readableBlocks(document)
    .filter(({ start }) => start >= from)
    .map(({ bullet, text }) => (bullet ? `${bullet} ${text}` : text))
    .join('\n\n');
}

/**
 * Makes a plain text draft for a file that cannot be rendered. The raw source is not used, because it includes hidden
 * text such as comments.
 */
export function plainDraft(path: string, why: string, document: Document | undefined): BodyDraft {
  const text = document && wordsIn(document);
  const notice = h(
    'div.callout.warning',
    { lang: 'en' },
    h('p', `This file ${text ? 'is shown as plain text' : 'cannot be shown'}: ${why}.`),
  );
  return { path, content: h('div', notice, text ? h('pre.plain', text) : []), isTitled: false };
}

export function finishBody(
  context: SiteLinkContext,
  { path, content: raw, isTitled, drawings = new Map() }: BodyDraft,
): Body {
  assignAnchorIds(raw);
  relink(context, path, raw);
  // Sanitise here. The only untrusted content added later is diagrams, which have their own allow-list in `svg.ts`.
  const content = sanitized(raw);
  const title = isTitled ? takeTitle(content, context.site.logs.byPath.has(path)) : undefined;
  decorateBlocks(content, drawings);
  return { content, title, outline: outlineOf(content) };
}
