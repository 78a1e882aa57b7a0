import {
  type Block,
  type Document,
  Extensions,
  Html5Converter,
  type Inline,
  LoggerManager,
  load,
  NullLogger,
} from '@asciidoctor/core';
import { UserError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { diagramLanguage, fileLink } from '../diagrams.js';
import { calloutOpening, codeBlock, DIAGRAMS, escapeHtml } from '../html.js';
import type { Outline } from '../outline.js';
import { scanAsciiDoc } from './blocks.js';
import { withAttributes } from './marks.js';

/**
 * Matches the link that Asciidoctor puts in place of an include. In prose it is rendered, but in code it stays as text.
 */
const INCLUDE = /\blink:(?:pass:c\[([^\]\n]{1,500})\]|([^\s[]{1,500}))\[role=include,?([^\]\n]{0,500})\]/g;

/**
 * Matches a "role" that is really a character class. In text such as `[a-z]+@[a-z]+`, Asciidoctor mistakes the first
 * brackets for a role and drops them.
 */
const CHARACTER_CLASS = /^\^|^a-z|A-Z|0-9/;

/** Every block has `subAttributes`, but Asciidoctor's type declarations leave it out. */
type BlockWithSubAttributes = Block & { subAttributes(text: string): string };

/** Wraps our own HTML in a `div` that has the id and the title of `node`. */
function withIdAndTitle(node: Block, html: string): string {
  const title = node.hasTitle() ? `<div class="title">${node.getTitle()}</div>` : '';
  return `<div${node.id ? ` id="${escapeHtml(node.id)}"` : ''}>${title}${html}</div>`;
}

/** Returns HTML links to the included files. Undefined unless the block contains only includes. */
function includedFiles(node: Block): string | undefined {
  const source = node.getSource();
  const files = Array.from(source.matchAll(INCLUDE), ([, spaced, plain]) => spaced ?? plain ?? '');
  return files.length && !source.replace(INCLUDE, '').trim() ? files.map(fileLink).join('') : undefined;
}

/**
 * Overrides some of Asciidoctor's HTML. By default it lays out notes as tables, and marks up formulas for MathJax,
 * which our pages do not load.
 */
class Converter extends Html5Converter {
  override convert_admonition(node: Block): Promise<string> {
    const [kind, label] = [node.getAttribute('name'), node.getTitle() ?? node.getAttribute('textlabel')];
    const anchor = node.id ? `<span id="${escapeHtml(node.id)}"></span>` : '';
    return node.getContent().then((content) => `${anchor}${calloutOpening(kind, label)}<div>${content}</div></div>`);
  }

  override convert_listing(node: Block): Promise<string> {
    const language = diagramLanguage(node.getAttribute('language') ?? '');
    const source = node.hasSub('attributes')
      ? (node as BlockWithSubAttributes).subAttributes(node.getSource())
      : node.getSource();
    const own = includedFiles(node) ?? (language && codeBlock(source, language));
    return super.convert_listing(node).then((html) => (own ? withIdAndTitle(node, own) : html));
  }

  override convert_literal(node: Block): Promise<string> {
    const files = includedFiles(node);
    return super.convert_literal(node).then((html) => (files ? withIdAndTitle(node, files) : html));
  }

  override convert_stem(node: Block): Promise<string> {
    return super.convert_stem(node).then(() => withIdAndTitle(node, codeBlock(node.getSource(), 'math')));
  }

  override convert_inline_quoted(node: Inline): Promise<string> {
    if (node.type?.endsWith('math')) node.type = 'monospaced';
    const role = node.getRole() ?? '';
    const mark = node.type === 'strong' ? '*' : '+';
    return super
      .convert_inline_quoted(node)
      .then((html) => (CHARACTER_CLASS.test(role) ? `[${escapeHtml(role)}]${mark}${node.text}${mark}` : html));
  }
}

/**
 * Turns the blocks and macros of Asciidoctor Diagram into code listings. A macro's listing links to the file it names.
 */
function diagramExtensions(): ReturnType<typeof Extensions.create> {
  const registry = Extensions.create();
  for (const language of DIAGRAMS) {
    const listing = (attributes: object): object => ({ ...attributes, style: 'source', language });
    registry.block(language, function () {
      this.onContexts('listing', 'literal', 'open', 'paragraph');
      this.parseContentAs('raw');
      this.process((parent, reader, attributes) =>
        this.createBlock(parent, 'listing', reader.getLines(), listing(attributes)),
      );
    });
    registry.blockMacro(language, function () {
      this.process((parent, target, attributes) =>
        this.createBlock(parent, 'listing', `link:pass:c[${target}][role=include]`, listing(attributes)),
      );
    });
  }
  return registry;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: they mark Asciidoctor's placeholder
const PENDING_NUMBER = /\x01\x01fn:\d+\x01\x01/g;
const UNRESOLVED_FOOTNOTE = /<sup class="footnoteref red"[^<>]*>\[([^<>\]]+)\]<\/sup>/g;

/**
 * Converts to HTML and repairs footnote numbers. Asciidoctor reads tables and lists before the text around them, so a
 * footnote that is reused there is left unresolved or keeps a placeholder for its number.
 */
function convertWithFootnotes(document: Document): Promise<string> {
  const pending = new Map(document.getFootnotes().map((note) => [String(note.index), note]));
  return document.convert().then((html) => {
    const numbers = new Map(document.getFootnotes().map(({ id, index }) => [id, index]));
    return String(html)
      .replace(UNRESOLVED_FOOTNOTE, (written, id: string) =>
        numbers.has(id) ? `<sup>[<a href="#_footnotedef_${numbers.get(id)}">${numbers.get(id)}</a>]</sup>` : written,
      )
      .replace(PENDING_NUMBER, (placeholder) => String(pending.get(placeholder)?.index ?? ''));
  });
}

/**
 * Attributes such as `{localdate}` that depend on the build time. They stay unexpanded, so the page is reproducible.
 */
const BUILD_TIME_ATTRIBUTES = ['local', 'doc'].flatMap((of) =>
  ['date', 'time', 'datetime', 'year'].map((part) => of + part),
);

/**
 * Attributes that a record cannot override. `relfilesuffix` keeps `.adoc` in links instead of changing it to `.html`.
 */
const ATTRIBUTES = {
  ...Object.fromEntries(BUILD_TIME_ATTRIBUTES.map((name) => [name, `{${name}}`])),
  showtitle: '',
  experimental: '',
  relfilesuffix: '.adoc',
  ...Object.fromEntries(
    ['toc', 'icons', 'sectanchors', 'sectlinks', 'source-highlighter', 'relfileprefix'].map((name) => [`${name}!`, '']),
  ),
};

/**
 * Matches a repeat count for cells, columns or spaces, as in `3*|` or `cols=3`. With a huge count, Asciidoctor would
 * create millions of them.
 */
const MULTIPLIER =
  /(?<!\d)(\d+)(?=(?:\.\d+)?[*+][<^>.a-z]{0,5}[|!])|\b(?:cols|indent|tabsize)(?:=|: )([^\]\n]{1,500})/g;

function repetitionsIn(text: string): number {
  const filled = withAttributes(text, scanAsciiDoc(text, 0).attributes);
  const counts = [...filled.matchAll(MULTIPLIER)].flatMap(
    ([, cells, setting]) => cells ?? setting?.match(/\d+(?=\*)|^["']?\d+(?=["']|\s*$|,\s*[a-z]+=)/g) ?? [],
  );
  return counts.reduce((sum, count) => sum + Number(count.replace(/\D/, '')), 0);
}

/** Formats the authors and the revision, which come from the lines below the title. */
function bylineOf(document: Document): string {
  const authors = document.getAuthors().map(({ name, email }) => (email ? `${name} &lt;${email}&gt;` : name));
  const [number, ...rest] = ['revnumber', 'revdate', 'revremark'].map((name) => document.getAttribute(name));
  return [authors.join(', '), number?.replace(/^(?=\d)/, 'v'), ...rest].filter(Boolean).join(' · ');
}

/** Renders with Asciidoctor in `secure` mode, in which it reads no files and turns each include into a link. */
export function asciiDocToHtml({ frontMatter, source: { text } }: Outline): Promise<string> {
  if (repetitionsIn(text) > LIMITS.repeatedCells)
    throw new UserError(`it repeats cells or columns more than ${LIMITS.repeatedCells} times`);
  // Set the global logger, since the `logger` option would silence only the parsing and not the conversion.
  LoggerManager.setLogger(new NullLogger());
  const options = {
    safe: 'secure',
    converter: new Converter('html5'),
    attributes: ATTRIBUTES,
    extension_registry: diagramExtensions(),
  };
  return load(text.slice(frontMatter.end).replace(/\r\n?/g, '\n').trimStart(), options as never).then((document) => {
    const byline = bylineOf(document);
    return convertWithFootnotes(document).then(
      (html) => (byline && `<p class="attribution">${byline}</p>`) + html.replace(INCLUDE, 'include::$1$2[$3]'),
    );
  });
}
