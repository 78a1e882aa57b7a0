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

/** The result of drawing a diagram: SVG that is not sanitised yet, or an error message. */
export type Drawing = { svg: string; darkSvg?: string | undefined } | { error: string };

/** The drawings of one page, keyed by `keyOf(diagram)`. */
export type Drawings = ReadonlyMap<string, Drawing>;

export const keyOf = ({ language, source }: Diagram): string => `${language} ${source}`;

const LANGUAGE_BY_NAME: Record<string, Diagram['language']> = {
  mermaid: 'Mermaid',
  dot: 'Graphviz',
  graphviz: 'Graphviz',
};
/** On a narrow screen, a drawing shrinks down to this fraction of its size. If it is still too wide, it scrolls. */
const LEAST_SCALE = 0.6;
/** The width of the text column in pixels, on a phone and on a wide screen. A wider drawing is scaled down. */
const COLUMN = { narrow: 340, wide: 730 };
const ERROR_CHARS = 400;

const LANGUAGE_CLASS = /language-([^\s,{]+)/;

/** Returns the `code` element inside a `pre` and its language, or undefined if it has no language. */
export function codeIn(block: Element): { code: Element; language: string } | undefined {
  const code = block.children.find((child) => child.type === 'element');
  const language = LANGUAGE_CLASS.exec(String(code?.properties.className))?.[1]?.toLowerCase();
  return code && language ? { code, language } : undefined;
}

function diagramIn(block: Element): Diagram | undefined {
  const found = codeIn(block);
  const language = found && DIAGRAM.test(found.language) ? LANGUAGE_BY_NAME[found.language] : undefined;
  return found && language && { language, source: textOf(found.code) };
}

const PRE_TAG = /^pre$/;

export const diagramsIn = (body: Element): Diagram[] =>
  elementsIn(body, PRE_TAG).flatMap((block) => diagramIn(block) ?? []);

const SETS_COLOUR = /(?:fill|stroke|colou?r\w*|theme\w*|scheme)["']?\s*[:=]|^\s*(?:rect|box)\s|\bfilled\b/im;
const SETS_DARK_THEME = /\btheme["']?\s*:\s*["']?[\w-]*dark/;

/**
 * Returns the fixed background for a diagram that sets its own colours. The author chose them for one background, so
 * the diagram keeps it in both the light and the dark theme.
 */
export function backdropOf({ source }: Diagram): 'on-light' | 'on-dark' | undefined {
  return SETS_DARK_THEME.test(source) ? 'on-dark' : SETS_COLOUR.test(source) ? 'on-light' : undefined;
}

/** Builds the "Full size" check box for a wide drawing. It works through CSS alone, because the page has no script. */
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
  // The page's security policy forbids `style` attributes, so an empty SVG sets the minimum width instead.
  const spacer = s('svg.strut', { width: Math.round(width * LEAST_SCALE), height: 0 });
  const about = { tabIndex: 0, role: 'group', ariaLabel: `${diagram.language} diagram` };
  return [
    sizeSwitch(width, `${idPrefix}-full`),
    h('div.scrolls', about, h('div', { className: ['drawing', backdrop ?? []].flat() }, light, dark, spacer)),
  ];
}

/** Builds the figure for a code block that contains a diagram. `idPrefix` keeps its ids unique within the page. */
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
