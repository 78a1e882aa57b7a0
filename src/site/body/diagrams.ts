import type { Element } from 'hast';
import { toString as textOf } from 'hast-util-to-string';
import { capitalize, shorten } from '../../base/prose.js';
import { DIAGRAM } from '../../formats/html.js';
import { type Child, h, s } from '../element.js';
import { safeSvg } from './svg.js';
import { elementsIn } from './walk.js';

export interface Diagram {
  language: 'Mermaid' | 'Graphviz';
  source: string;
}

/** What a library made of a diagram. The SVG is not safe yet. */
export type Drawing = { svg: string; darkSvg?: string | undefined } | { error: string };

/** The drawings of one page, by `keyOf` their diagrams. */
export type Drawings = ReadonlyMap<string, Drawing>;

export const keyOf = ({ language, source }: Diagram): string => `${language} ${source}`;

const DRAWN: Record<string, Diagram['language']> = { mermaid: 'Mermaid', dot: 'Graphviz', graphviz: 'Graphviz' };
/** A narrow screen shrinks a drawing to this share of its size, and then scrolls. */
const LEAST_SCALE = 0.6;
/** In pixels. A wider drawing is shrunk on a phone, or on any screen. */
const COLUMN = { narrow: 340, wide: 730 };
const ERROR_CHARS = 400;

/** The code in a `pre`, and its language. */
export function codeIn(block: Element): { code: Element; language: string } | undefined {
  const code = block.children.find((child) => child.type === 'element');
  const language = /language-([^\s,{]+)/.exec(String(code?.properties.className))?.[1]?.toLowerCase();
  return code && language ? { code, language } : undefined;
}

function diagramIn(block: Element): Diagram | undefined {
  const found = codeIn(block);
  const language = found && DIAGRAM.test(found.language) ? DRAWN[found.language] : undefined;
  return found && language && { language, source: textOf(found.code) };
}

export const diagramsIn = (body: Element): Diagram[] =>
  elementsIn(body, /^pre$/).flatMap((block) => diagramIn(block) ?? []);

const SETS_COLOUR = /(?:fill|stroke|colou?r\w*|theme\w*|scheme)["']?\s*[:=]|^\s*(?:rect|box)\s|\bfilled\b/im;
const SETS_DARK_THEME = /\btheme["']?\s*:\s*["']?[\w-]*dark/;

/** Colours that an author chose were meant for one background, so such a diagram keeps it in both themes. */
export function backdropOf({ source }: Diagram): 'on-light' | 'on-dark' | undefined {
  return SETS_DARK_THEME.test(source) ? 'on-dark' : SETS_COLOUR.test(source) ? 'on-light' : undefined;
}

/** It works by a style rule, since the page has no script. */
function sizeSwitch(width: number, id: string): Child {
  if (width <= COLUMN.narrow) return undefined;
  const className = width > COLUMN.wide ? ['enlarge'] : ['enlarge', 'if-narrow'];
  return [
    h('input', { className, id, type: 'checkbox' }),
    h('label', { className, htmlFor: [id], lang: 'en' }, 'Full size'),
  ];
}

function pictures(diagram: Diagram, svg: string, darkSvg: string | undefined, idPrefix: string): Child {
  const backdrop = backdropOf(diagram);
  const light = safeSvg(svg, `${idPrefix}-`, diagram.language === 'Graphviz' && !backdrop);
  const dark = darkSvg ? safeSvg(darkSvg, `${idPrefix}-dark-`, false) : undefined;
  if (dark) [light.properties.className, dark.properties.className] = [['when-light'], ['when-dark']];
  const width = Number(light.properties.width);
  // A page allows no style attribute, so an empty picture sets the least width.
  const strut = s('svg.strut', { width: Math.round(width * LEAST_SCALE), height: 0 });
  const about = { tabIndex: 0, role: 'group', ariaLabel: `${diagram.language} diagram` };
  return [
    sizeSwitch(width, `${idPrefix}-full`),
    h('div.scrolls', about, h('div', { className: ['drawing', backdrop ?? []].flat() }, light, dark, strut)),
  ];
}

/** The figure for a block of code that stands for a picture. `idPrefix` keeps its ids apart from those of the page. */
export function figureOf(block: Element, language: string, drawings: Drawings, idPrefix: string): Element {
  const diagram = diagramIn(block);
  const drawing = diagram && drawings.get(keyOf(diagram));
  const caption = (...words: Child[]): Element => h('figcaption', { lang: 'en' }, words);
  if (!drawing) return h('figure.diagram', caption(`${capitalize(language)} diagram, shown as its source`), block);
  if ('error' in drawing) {
    const error = h('samp', shorten(drawing.error, ERROR_CHARS));
    return h('figure.diagram.failed', caption(`This ${diagram.language} diagram could not be drawn: `, error), block);
  }
  const source = h('details', h('summary', { lang: 'en' }, `${diagram.language} source`), block);
  return h('figure.diagram', pictures(diagram, drawing.svg, drawing.darkSvg, idPrefix), source);
}
