import { codeBlock, DIAGRAM, escapeHtml } from './html.js';

// However a diagram is written, it becomes a block of code in its language that holds only its source.

/** Sphinx has a directive for each kind of graph, whose content is what goes between the braces. */
const GRAPH = /^(?:di)?graph$/;

/** The language of the diagram that a directive, a fence or a block of this name holds. */
export function diagramLanguage(name: string): string | undefined {
  const language = name.toLowerCase();
  return GRAPH.test(language) || language === 'gv' ? 'graphviz' : DIAGRAM.test(language) ? language : undefined;
}

export const fileLink = (path: string): string => `<p><a href="${escapeHtml(path)}">${escapeHtml(path)}</a></p>`;

/** For a directive of Sphinx or MyST. With no content, its argument names the diagram's file. */
export function diagramDirective(name: string, argument: string, body: string): string {
  if (!body && /^[^{}>;]+\.\w+$|^\S+$/.test(argument)) return fileLink(argument);
  const source = GRAPH.test(name)
    ? `${name} ${argument && `${argument} `}{\n${body}\n}`
    : `${argument}\n${body}`.trim();
  return codeBlock(source, diagramLanguage(name));
}
