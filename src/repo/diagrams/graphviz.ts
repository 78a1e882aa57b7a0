import { instance } from '@viz-js/viz';

// The build bundles this file separately, so it must not import other files of this project.

/** Graphviz knows the character widths of this font, and most systems have a similar font. */
const FONT = { fontname: 'Helvetica' };

/**
 * Returns a function that draws the diagram as SVG. Each diagram gets a new Graphviz instance, because a failed drawing
 * leaves state behind.
 */
export async function prepareGraphviz(source: string): Promise<() => string> {
  const graphviz = await instance();
  return () =>
    graphviz.renderString(source, {
      format: 'svg',
      graphAttributes: { ...FONT, bgcolor: 'transparent' },
      nodeAttributes: FONT,
      edgeAttributes: FONT,
    });
}
