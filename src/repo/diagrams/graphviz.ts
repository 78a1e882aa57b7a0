import { instance } from '@viz-js/viz';

// The build bundles this file alone, so it imports nothing of ours.

/** Graphviz knows the widths of this font's letters, and most systems have one like it. */
const FONT = { fontname: 'Helvetica' };

/** Gives a function that draws it as SVG. Each diagram gets a new Graphviz, since one that fails leaves state behind. */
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
