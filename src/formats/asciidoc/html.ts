import { type Block, Html5Converter, load } from '@asciidoctor/core';
import { UserError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { calloutOpening, DIAGRAM, escapeHtml } from '../html.js';
import type { Outline } from '../outline.js';
import { scanAsciiDoc } from './blocks.js';
import { withAttributes } from './marks.js';

/** Asciidoctor lays a note out as a table, and forgets what kind of diagram a block is. */
class Converter extends Html5Converter {
  override convert_admonition(node: Block): Promise<string> {
    const [kind, label] = [node.getAttribute('name'), node.getTitle() ?? node.getAttribute('textlabel')];
    const anchor = node.id ? `<span id="${escapeHtml(node.id)}"></span>` : '';
    return node.getContent().then((content) => `${anchor}${calloutOpening(kind, label)}<div>${content}</div></div>`);
  }

  override convert_listing(node: Block): Promise<string> {
    const kind = node.getAttributes()['1'];
    if (DIAGRAM.test(kind)) {
      node.setStyle('source');
      node.setAttribute('language', kind);
    }
    return super.convert_listing(node);
  }

  override convert_literal(node: Block): Promise<string> {
    return DIAGRAM.test(node.getAttributes()['1']) ? this.convert_listing(node) : super.convert_literal(node);
  }
}

/** The clock stays out of the page. */
const OF_THE_BUILD = ['local', 'doc'].flatMap((of) => ['date', 'time', 'datetime', 'year'].map((part) => of + part));

/** A record cannot change these. Links keep the extension that they were written with. */
const ATTRIBUTES = {
  ...Object.fromEntries(OF_THE_BUILD.map((name) => [name, `{${name}}`])),
  showtitle: '',
  experimental: '',
  relfilesuffix: '.adoc',
  ...Object.fromEntries(
    ['toc', 'icons', 'sectanchors', 'sectlinks', 'source-highlighter', 'relfileprefix'].map((name) => [`${name}!`, '']),
  ),
};

/** A number that repeats a cell, a column or a space. Asciidoctor would make millions. */
const MULTIPLIER =
  /(?<!\d)(\d+)(?=(?:\.\d+)?[*+][<^>.a-z]{0,5}[|!])|\b(?:cols|indent|tabsize)(?:=|: )([^\]\n]{1,500})/g;

function repetitionsIn(text: string): number {
  const filled = withAttributes(text, scanAsciiDoc(text, 0).attributes);
  const counts = [...filled.matchAll(MULTIPLIER)].flatMap(
    ([, cells, setting]) => cells ?? setting?.match(/\d+(?=\*)|^["']?\d+(?=["']|\s*$|,\s*[a-z]+=)/g) ?? [],
  );
  return counts.reduce((sum, count) => sum + Number(count.replace(/\D/, '')), 0);
}

const BYLINE = ['authors', 'revnumber', 'revdate', 'revremark'];

/** In `secure` mode it reads no file, and an include becomes a link. */
export function asciiDocToHtml({ frontMatter, source: { text } }: Outline): Promise<string> {
  if (repetitionsIn(text) > LIMITS.repeatedCells)
    throw new UserError(`it repeats cells or columns more than ${LIMITS.repeatedCells} times`);
  const options = { safe: 'secure', logger: null, converter: new Converter('html5'), attributes: ATTRIBUTES };
  return load(text.slice(frontMatter.end).replace(/\r\n?/g, '\n').trimStart(), options as never).then((document) => {
    const byline = BYLINE.flatMap((name) => document.getAttribute(name) ?? []).join(' · ');
    return document.convert().then((html) => `${byline && `<p class="attribution">${byline}</p>`}${html}`);
  });
}
