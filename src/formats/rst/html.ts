import { addTo, groupBy, memoize } from '../../base/collections.js';
import { capitalize } from '../../base/prose.js';
import { lineAt, type Span } from '../../base/spans.js';
import { diagramDirective, diagramLanguage, fileLink } from '../diagrams.js';
import { calloutOpening, codeBlock, escapeHtml } from '../html.js';
import { dedented } from '../lines.js';
import { normalizeLabel } from '../marks.js';
import type { Outline } from '../outline.js';
import { addressFinder } from './addresses.js';
import {
  NOTICE_DIRECTIVE,
  QUOTATION_DIRECTIVE,
  type RstNode,
  SETTING_DIRECTIVE,
  scanRst,
  TITLED_DIRECTIVE,
} from './blocks.js';
import { type Definitions, inlineHtml, link } from './inline-html.js';
import { docutilsId } from './marks.js';
import { csvCells, drawnTable, type RstTableLayout } from './table-cells.js';

const CODE = /^(?:code|code-block|sourcecode)$/;
const DIRECTIVE_OPTION = /^\s*:[\w-]+:(?: |$)/;
const MAX_NESTED_TABLES = 3;

function* everyPart(parts: readonly RstNode[]): Generator<RstNode> {
  for (const part of parts) {
    yield part;
    yield* everyPart(part.parts);
  }
}

/**
 * Returns the HTML list element that should wrap this node, or undefined if none should. `style` distinguishes adjacent
 * lists of different kinds.
 */
function listOf({ kind, name = '' }: RstNode): [tag: string, attributes: string, style?: string] | undefined {
  if (kind === 'field') return ['dl', ' class="fields"', kind];
  if (kind === 'term' || kind === 'option') return ['dl', '', 'term'];
  if (kind === 'line') return ['div', ' class="lines"', kind];
  const style = name
    .replace(/\d+|#/, '1')
    .replace(/[a-z]+/, 'a')
    .replace(/[A-Z]+/, 'A');
  return kind === 'item' ? [/\w/.test(style) ? 'ol' : 'ul', numbering(name), style] : undefined;
}

function numbering(marker: string): string {
  const [letter] = /[a-z]+/i.exec(marker) ?? [];
  if (!letter) return '';
  const [roman, alphabet] = letter < 'a' ? 'IA' : 'ia';
  return /^i$|../i.test(letter) ? ` type="${roman}"` : ` type="${alphabet}" start="${Number.parseInt(letter, 36) - 9}"`;
}

const PIXEL_WIDTH = /^\d+(?=px$|$)/;
const LINE_BREAK_TAG = /^<br ?\/?>$/;
const VERSION_DIRECTIVE = /^version|^deprecated/;
/** The first word of a directive name such as `seealso` or `versionadded`, which needs a space after it in a title. */
const JOINED_FIRST_WORD = /^(see|version)/;

class Renderer {
  readonly #text: string;
  readonly #definitions: Definitions;
  readonly #depth: number;

  constructor(text: string, definitions: Definitions, depth = 0) {
    this.#text = text;
    this.#definitions = definitions;
    this.#depth = depth;
  }

  all(parts: readonly RstNode[]): string {
    const lists = parts.map(listOf);
    return parts
      .map((part, order) => {
        const [tag, attributes, style] = lists[order] ?? [];
        const opening = tag && style !== lists[order - 1]?.[2] ? `<${tag}${attributes}>` : '';
        const closing = tag && style !== lists[order + 1]?.[2] ? `</${tag}>` : '';
        return opening + this.#one(part) + closing;
      })
      .join('\n');
  }

  #inline(text: string): string {
    return inlineHtml(text, this.#definitions);
  }

  /** Returns the span's lines. The first is padded with spaces to its original column. */
  #lines({ start, end }: Span): string[] {
    const indent = this.#text.slice(lineAt(this.#text, start).start, start).replace(/[^\t]/g, ' ');
    return (indent + this.#text.slice(start, end)).replaceAll('\t', ' '.repeat(8)).split(/\r?\n/);
  }

  #one(part: RstNode): string {
    const { kind, name = '', parts, level = 1 } = part;
    const written = (): string => this.#text.slice(part.start, part.end);
    switch (kind) {
      case 'heading':
        return `<h${Math.min(level, 6)} id="${docutilsId(written())}">${this.#inline(written())}</h${Math.min(level, 6)}>`;
      case 'paragraph':
        return `<p>${this.#inline(written().replace(/(?:^|\s)::$|(?<=:):$/, ''))}</p>`;
      case 'code':
        return codeBlock(dedented(this.#lines(part)));
      case 'rule':
        return '<hr>';
      case 'label':
        return `<span id="${docutilsId(name)}"></span>`;
      case 'quote':
        return `<blockquote>${this.all(parts)}</blockquote>`;
      case 'item':
        return `<li${/\d/.test(name) ? ` value="${name.replace(/\D/g, '')}"` : ''}>${this.all(parts)}</li>`;
      case 'line':
        return this.all(parts) || '<br>';
      case 'field':
      case 'term':
        return `<dt>${this.#inline(name)}</dt><dd>${this.all(parts)}</dd>`;
      case 'option':
        return `<dt><code>${escapeHtml(name)}</code></dt><dd>${this.all(parts)}</dd>`;
      case 'footnote': {
        const { id = '', mark = name } = this.#definitions.footnote(`${part.start} `) ?? {};
        return `<dl class="fields"><dt id="${id}">[${escapeHtml(mark)}]</dt><dd>${this.all(parts)}</dd></dl>`;
      }
      case 'table': {
        const drawing = dedented(this.#lines(part));
        const table = drawnTable(drawing.split('\n'));
        return table ? this.#table(table) : codeBlock(drawing);
      }
      case 'directive':
        return this.#directive(part);
      case 'substitution':
        return '';
    }
  }

  #cell(lines: readonly string[]): string {
    const text = dedented(lines);
    // Parse the cell as blocks only if it has words or is an empty comment. A lone dash would become an empty list.
    const isBlocks = this.#depth < MAX_NESTED_TABLES && /[\p{L}\p{N}]|^\.\.$/u.test(text);
    return isBlocks
      ? new Renderer(text, this.#definitions, this.#depth + 1).all(scanRst(text).parts)
      : this.#inline(text);
  }

  #table({ rows, headers }: RstTableLayout, caption = ''): string {
    const span = (name: string, count = 1): string => (count > 1 ? ` ${name}span="${count}"` : '');
    const html = rows.map((row, order) => {
      const tag = order < headers ? 'th' : 'td';
      const cells = row.map(
        (cell) => `<${tag}${span('col', cell.columns)}${span('row', cell.rows)}>${this.#cell(cell.lines)}</${tag}>`,
      );
      return `<tr>${cells.join('')}</tr>`;
    });
    return `<table>${caption && `<caption>${this.#inline(caption)}</caption>`}${html.join('\n')}</table>`;
  }

  #listedTable(part: RstNode): string {
    const { argument, option, body } = this.#directiveParts(part);
    const header = csvCells(option('header'), ',');
    const delimiter = option('delim').replace('tab', '\t').replace('space', ' ') || ',';
    const listed = (part.parts[0]?.rows ?? []).map((row) =>
      row.map(([cell]) => ({ lines: cell ? this.#lines(cell) : [] })),
    );
    const rows = [...header, ...(part.name === 'csv-table' ? csvCells(body, delimiter) : listed)];
    return this.#table({ rows, headers: header.length + Number(option('header-rows')) }, argument);
  }

  #image(part: RstNode): string {
    const { argument, option } = this.#directiveParts(part);
    const width = PIXEL_WIDTH.exec(option('width'))?.[0];
    const image = `<img src="${escapeHtml(argument.replaceAll('\\ ', ' '))}" alt="${escapeHtml(option('alt'))}"${width ? ` width="${width}"` : ''}>`;
    return option('target') ? link(option('target'), image) : image;
  }

  #directiveParts(part: RstNode): { argument: string; option(name: string): string; body: string } {
    const [first = '', ...rest] = this.#lines(part);
    // An option's value continues on the more deeply indented lines below it.
    const margin = rest[0]?.search(/\S/) ?? 0;
    const isOption = (line: string): boolean => DIRECTIVE_OPTION.test(line) || line.search(/\S/) > margin;
    const count = DIRECTIVE_OPTION.test(rest[0] ?? '') ? [...rest, ''].findIndex((line) => !isOption(line)) : 0;
    const options = rest
      .splice(0, count)
      .map((line) => (line.search(/\S/) > margin ? ' ' : '\n') + line.trim())
      .join('')
      .split('\n');
    const option = (name: string): string =>
      options
        .find((line) => line.startsWith(`:${name}:`))
        ?.slice(name.length + 2)
        .trim() ?? '';
    return { argument: first.slice(first.indexOf('::') + 2).trim(), option, body: dedented(rest) };
  }

  substitution(part: RstNode): string {
    const { argument, body } = this.#directiveParts(part);
    const character = (_: string, code: string): string => `&#x${code};`;
    const kind = /([\w-]+) ?::/.exec(this.#text.slice(part.start, part.end))?.[1];
    if (kind === 'unicode')
      return escapeHtml(argument.replace(/ \.\. .*/, '')).replace(/(?:0x|U\+|\\u)([\da-f]+) ?/gi, character);
    if (kind === 'raw') return LINE_BREAK_TAG.test(body) ? '<br>' : escapeHtml(body);
    // Do not expand substitutions inside a substitution, since that could recurse for ever.
    return kind === 'image'
      ? this.#image(part)
      : inlineHtml(`${argument} ${body}`.trim(), { ...this.#definitions, substitution: () => undefined });
  }

  #directive(part: RstNode): string {
    const { name = '', parts } = part;
    const [first] = parts;
    const { argument, option, body } = this.#directiveParts(part);
    const title = (text: string): string => text && `<p class="title">${this.#inline(text)}</p>`;
    if (SETTING_DIRECTIVE.test(name) || name === 'meta') return '';
    if (name === 'list-table' || (name === 'csv-table' && body)) return this.#listedTable(part);
    if (name === 'image') return `<p>${this.#image(part)}</p>`;
    if (name === 'figure') return `<figure>${this.#image(part)}<figcaption>${this.all(parts)}</figcaption></figure>`;
    if (name === 'include' || name === 'literalinclude') return title(option('caption')) + fileLink(argument);
    if (CODE.test(name)) return title(option('caption')) + codeBlock(body, diagramLanguage(argument) ?? argument);
    if (diagramLanguage(name))
      return title(option('caption') || option('title')) + diagramDirective(name, argument, body);
    if (name === 'math') return codeBlock([argument, body].join('\n').trim(), name);
    if (name === 'toctree') {
      const entries = body.split('\n').filter((entry) => entry && entry !== 'self');
      return `<ul>${entries.map((entry) => `<li>${this.#inline(`:doc:\`${entry}\``)}</li>`).join('')}</ul>`;
    }
    if (QUOTATION_DIRECTIVE.test(name)) return `<blockquote>${this.all(parts)}</blockquote>`;
    // The scanner makes a notice's argument its first paragraph, unless options come between the argument and the body.
    const isOpening = first !== undefined && first.start < lineAt(this.#text, part.start).end;
    if (TITLED_DIRECTIVE.test(name))
      return `${calloutOpening(option('class'), isOpening ? '' : this.#inline(argument))}${isOpening ? this.all(parts).replace('<p>', '<p class="title">') : this.all(parts)}</div>`;
    if (name === 'rubric' || name === 'table') return title(argument) + (isOpening ? '' : this.all(parts));
    const content = (isOpening ? '' : title(argument)) + this.all(parts);
    if (NOTICE_DIRECTIVE.test(name) || VERSION_DIRECTIVE.test(name))
      return `${calloutOpening(name, capitalize(name.replace(JOINED_FIRST_WORD, '$1 ')))}${content}</div>`;
    return parts.length && name !== 'csv-table' ? this.all(parts) : codeBlock(dedented(this.#lines(part)));
  }
}

/**
 * Returns a function that finds a footnote by its label, or by its start offset followed by a space. The labels `#` and
 * `*` return the next unused footnote with that label.
 */
function footnoteFinder(notes: readonly RstNode[]): Definitions['footnote'] {
  const byName = new Map<string, { id: string; mark: string }[]>();
  const taken = new Set(notes.map(({ name }) => name));
  let number = 0;
  for (const [order, { name = '', start }] of notes.entries()) {
    if (name.startsWith('#')) while (taken.has(String(++number)));
    const note = { id: `note-${order + 1}`, mark: name.startsWith('#') ? String(number) : name };
    for (const key of [name.toLowerCase(), `${start} `]) addTo(byName, key, note);
  }
  return (label) => (/^[#*]$/.test(label) ? byName.get(label)?.shift() : byName.get(label.toLowerCase())?.[0]);
}

export function rstToHtml({ source: { text }, frontMatter }: Outline): string {
  const structure = scanRst(text, frontMatter.end);
  const byKind = groupBy(everyPart(structure.parts), ({ kind }) => kind);
  const substitutions = new Map(byKind.get('substitution')?.map((part) => [normalizeLabel(part.name ?? ''), part]));
  const substituted = memoize((part: RstNode): string => renderer.substitution(part));
  const renderer: Renderer = new Renderer(text, {
    addresses: addressFinder(text, structure),
    footnote: footnoteFinder(byKind.get('footnote') ?? []),
    substitution(name) {
      const part = substitutions.get(normalizeLabel(name));
      return part && substituted(part);
    },
  });
  return renderer.all(structure.parts);
}
