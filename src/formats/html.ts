import { applySplices } from '../base/spans.js';
import { strayTags } from './tags.js';

// Helpers for rendering any markup as HTML. The HTML contains whatever a record wrote, and is unsafe until sanitised.

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);
}

export function withStrayTagsAsText(html: string): string {
  const splices = strayTags(html, true).map(({ start, end }) => ({
    start,
    end,
    text: escapeHtml(html.slice(start, end)),
  }));
  return applySplices(html, splices);
}

/** The code block languages that describe diagrams. */
export const DIAGRAMS =
  'mermaid plantuml c4plantuml puml uml graphviz dot ditaa d2 structurizr blockdiag seqdiag'.split(' ');
export const DIAGRAM = new RegExp(`^(?:${DIAGRAMS.join('|')})$`);

const WARNING_KIND = /^(?:warning|caution|danger|error|attention|important|failure|bug)$/i;

/** Returns the opening HTML of a callout box. `title` must already be HTML. */
export function calloutOpening(kind: string, title: string): string {
  return `<div class="callout${WARNING_KIND.test(kind) ? ' warning' : ''}">${title && `<p class="title">${title}</p>`}`;
}

export function codeBlock(code: string, language = ''): string {
  return `<pre><code${language && ` class="language-${escapeHtml(language)}"`}>${escapeHtml(code)}</code></pre>`;
}
