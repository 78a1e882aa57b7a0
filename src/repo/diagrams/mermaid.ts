import { createMermaid } from 'mermaid';

// The build bundles this file alone, so it imports nothing of ours.

/** Loads what this kind of diagram needs, and gives a function that draws it as SVG with plain colours. */
export async function prepareMermaid(source: string, isDark: boolean): Promise<() => string> {
  const mermaid = createMermaid();
  mermaid.initialize({
    theme: isDark ? 'dark' : 'default',
    securityLevel: 'strict',
    deterministic: true,
    output: { cssVariables: false, dataAst: false },
  });
  await mermaid.prepare(source);
  return () => mermaid.renderSync(source).svg;
}
