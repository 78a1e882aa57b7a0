import { createMermaid } from 'mermaid';

// The build bundles this file separately, so it must not import other files of this project.

/**
 * HTML elements that only style a label. Mermaid in a browser renders them, but this renderer would draw the tags as
 * text.
 */
const STYLING =
  /<(small|big|code|tt|kbd|mark|span|font|center|div|p|h[1-6]|[uo]l|li)(?:\s[^<>]{0,300})?>(.{0,500}?)<\/\1>/gi;
const BLOCK_ELEMENT = /^(?:center|div|p|h\d|li)$/i;

function withoutStyling(text: string): string {
  return text.replace(STYLING, (_, name: string, inner: string) =>
    withoutStyling(inner).concat(BLOCK_ELEMENT.test(name) ? '<br>' : ''),
  );
}

/** The `&` of a character reference such as `&#35;`, or a Font Awesome icon such as `fa:fa-user` before a word. */
const ENTITY_AMPERSAND_OR_ICON = /&(?=#\d+;)|\bfa[bklrs]?:fa-[\w-]+ (?=[\p{L}\p{N}])/gu;

/**
 * Removes label syntax that this renderer does not support: styling tags, icons, and the `&` of a character reference.
 */
const withPlainLabels = (source: string): string => withoutStyling(source).replace(ENTITY_AMPERSAND_OR_ICON, '');

/** Loads the code for this kind of diagram, and returns a function that draws it as SVG without CSS variables. */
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
  // Fix the current time, or a Gantt chart would mark the day of the build as today.
  return () => mermaid.renderSync(source, { now: 0 }).svg;
}
