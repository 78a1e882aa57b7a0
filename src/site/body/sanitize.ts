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
/** What Asciidoctor marks by a class alone. */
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

/** GitHub's elements, less what fetches and plus a few. No style, no handler, and nothing that takes the keyboard. */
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
  // A page with a record's text runs no script whose names an id could take.
  clobber: [],
};

export function sanitized(body: Element): Element {
  return sanitize(body, SCHEMA) as Element;
}
