import type { Element } from 'hast';
import { Parser } from 'htmlparser2';
import { anyOf } from '../../base/patterns.js';
import { s } from '../element.js';

// Sanitises the SVG of a diagram. It is generated from a record's untrusted text, so only shapes and text are kept, and
// no links, images, styles or scripts.

const SHAPES = new Set(
  `svg g path rect circle ellipse line polyline polygon text tspan title desc defs marker clipPath
  linearGradient radialGradient stop`.split(/\s+/),
);
/** Elements that are dropped with their content. Any other element that is not allowed is replaced by its content. */
const DROPPED = /^(?:style|script|foreignObject|filter|mask|pattern|symbol)$/;
const ATTRIBUTE = new RegExp(
  `^${anyOf(`id, d, points, transform, viewBox, width, height, [cdfr]?[xy][12]?, r, offset, opacity, xml:space, orient,
    (?:fill|stroke|font|stop|marker|clip|text|letter|paint)(?:-[a-z]+)?, (?:dominant|alignment)-baseline, baseline-shift,
    marker(?:Width|Height|Units), ref[XY], gradient(?:Units|Transform)`)}$`,
);
const OWN_ADDRESS = /^url\(#([\w-]+)\)$/;
const PIXELS_PER_POINT = 4 / 3;

/**
 * Splits a `style` attribute into names and values. The page's security policy forbids `style`, so each property is set
 * as the SVG attribute of the same name.
 */
const declarationsIn = (style = ''): [string, string][] =>
  Array.from(style.matchAll(/(?:^|;)\s*([a-z-]+)\s*:([^;]*)/g), ([, name = '', value = '']) => [name, value.trim()]);

/** Matches a value that may load another file: it has `url`, or a CSS escape that could hide that word. */
const URL_OR_ESCAPE = /url|\\/i;

const TEXT_TAG = /^(?:text|tspan|title|desc)$/;

/** Parses and sanitises SVG. With `followsTheme`, black is replaced by the page's text colour. */
export function safeSvg(svg: string, idPrefix: string, followsTheme: boolean): Element {
  const safeValue = (name: string, value: string): string | undefined => {
    const id = OWN_ADDRESS.exec(value)?.[1];
    if (name === 'id') return svg.includes(`url(#${value})`) ? idPrefix + value : undefined;
    if (id) return `url(#${idPrefix}${id})`;
    if (URL_OR_ESCAPE.test(value)) return undefined;
    return followsTheme && value === 'black' ? 'currentColor' : value;
  };
  const top = s('g');
  const open: Element[] = [top];
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        const parent = open.at(-1) ?? top;
        const kept = [...Object.entries(attributes), ...declarationsIn(attributes.style)].flatMap(([key, value]) =>
          ATTRIBUTE.test(key) ? [[key, safeValue(key, value)]] : [],
        );
        const element = SHAPES.has(name) ? s(name, Object.fromEntries(kept)) : undefined;
        if (element) parent.children.push(element);
        open.push(element ?? (DROPPED.test(name) ? s('g') : parent));
      },
      onclosetag: () => open.pop(),
      ontext(value) {
        const parent = open.at(-1) ?? top;
        if (TEXT_TAG.test(parent.tagName)) parent.children.push({ type: 'text', value });
      },
    },
    { xmlMode: true },
  );
  parser.end(svg);

  const root = top.children.find((child) => child.type === 'element') ?? s('svg');
  const { properties } = root;
  const scale = String(properties.width).endsWith('pt') ? PIXELS_PER_POINT : 1;
  const [, , width = 0, height = 0] = String(properties.viewBox).split(' ').map(Number);
  Object.assign(properties, { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
  if (followsTheme) properties.fill = 'currentColor';
  return root;
}
