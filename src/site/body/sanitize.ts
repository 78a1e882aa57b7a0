import type { Element } from 'hast';
import { defaultSchema, type Schema, sanitize } from 'hast-util-sanitize';

const CLASSES = [
  'callout',
  'warning',
  'title',
  'fields',
  'lines',
  'plain',
  'unlinked',
  'absent',
  'footnotes',
  'task-list-item',
];
/** The classes to keep for formatting that Asciidoctor expresses only through a class. */
const ASCIIDOC_CLASSES = [
  'sidebarblock',
  'exampleblock',
  'attribution',
  'line-through',
  'underline',
  'halign-center',
  'halign-right',
];
const CELL = ['align', 'colSpan', 'rowSpan'];

/**
 * The allow-list: GitHub's elements, without those that fetch other files and with a few added. It allows no styles, no
 * event handlers and no attributes that take keyboard focus.
 */
const SCHEMA: Schema = {
  tagNames: [
    ...(defaultSchema.tagNames ?? []).filter((name) => name !== 'picture' && name !== 'source'),
    ...['abbr', 'caption', 'cite', 'figcaption', 'figure', 'label', 'mark', 'small', 'u', 'wbr'],
  ],
  attributes: {
    '*': ['id', 'title', 'lang', 'dir', ['className', ...CLASSES, ...ASCIIDOC_CLASSES, /^language-./]],
    a: ['href'],
    img: ['src', 'alt', 'width', 'height'],
    input: ['checked', ['disabled', true], ['type', 'checkbox']],
    label: ['htmlFor'],
    ol: ['start', 'type', 'reversed'],
    li: ['value'],
    details: ['open'],
    div: ['align'],
    p: ['align'],
    td: CELL,
    th: CELL,
  },
  protocols: { href: ['http', 'https', 'mailto', 'tel'], src: ['data'] },
  ancestors: defaultSchema.ancestors,
  required: defaultSchema.required,
  // Ids need no prefix against DOM clobbering, because a page that shows a record's markup runs no script.
  clobber: [],
};

export function sanitized(body: Element): Element {
  return sanitize(body, SCHEMA) as Element;
}
