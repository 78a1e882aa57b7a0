import { createMermaid } from 'mermaid';

// The build bundles this file alone, so it imports nothing of ours.

/** HTML that only styles a label. Other Mermaids hand it to a browser, and this one would draw the tags. */
const STYLING =
  /<(small|big|code|tt|kbd|mark|span|font|center|div|p|h[1-6]|[uo]l|li)(?:\s[^<>]{0,300})?>(.{0,500}?)<\/\1>/gi;
const STANDS_ALONE = /^(?:center|div|p|h\d|li)$/i;

function withoutStyling(text: string): string {
  return text.replace(STYLING, (_, name: string, inner: string) =>
    withoutStyling(inner).concat(STANDS_ALONE.test(name) ? '<br>' : ''),
  );
}

/** It has no icons, and writes a character's number without the `&`. */
const withPlainLabels = (source: string): string =>
  withoutStyling(source).replace(/&(?=#\d+;)|\bfa[bklrs]?:fa-[\w-]+ (?=[\p{L}\p{N}])/gu, '');

/** Loads what this kind of diagram needs, and gives a function that draws it as SVG with plain colours. */
export async function prepareMermaid(written: string, isDark: boolean): Promise<() => string> {
  const source = withPlainLabels(written);
  const mermaid = createMermaid();
  mermaid.initialize({
    theme: isDark ? 'dark' : 'default',
    securityLevel: 'strict',
    deterministic: true,
    gantt: { useWidth: 720 },
    output: { cssVariables: false, dataAst: false },
  });
  await mermaid.prepare(source);
  // A Gantt chart would mark the day of the build as today.
  return () => mermaid.renderSync(source, { now: 0 }).svg;
}
