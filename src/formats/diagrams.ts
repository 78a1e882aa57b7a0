import { codeBlock, DIAGRAM, escapeHtml } from './html.js';

// Every form of diagram markup is rendered as a code block that has the diagram's language and only its source.

/** Sphinx's `graph` and `digraph` directives. Their content is only the part between Graphviz's braces. */
const GRAPH = /^(?:di)?graph$/;

/** Maps the name of a directive, fence or block to a diagram language. Undefined if the name is not a diagram's. */
export function diagramLanguage(name: string): string | undefined {
  const language = name.toLowerCase();
  return GRAPH.test(language) || language === 'gv' ? 'graphviz' : DIAGRAM.test(language) ? language : undefined;
}

export const fileLink = (path: string): string => `<p><a href="${escapeHtml(path)}">${escapeHtml(path)}</a></p>`;

/**
 * Renders a Sphinx or MyST diagram directive as HTML. With no body, the argument is the diagram's file, which is
 * linked.
 */
export function diagramDirective(name: string, argument: string, body: string): string {
  if (!body && /^[^{}>;]+\.\w+$|^\S+$/.test(argument)) return fileLink(argument);
  const source = GRAPH.test(name)
    ? `${name} ${argument && `${argument} `}{\n${body}\n}`
    : `${argument}\n${body}`.trim();
  return codeBlock(source, diagramLanguage(name));
}
