import { applySplices } from '../base/spans.js';
import { strayTags } from './tags.js';

// The HTML that every markup is rendered to. It holds whatever a record wrote, so it is not safe until it is sanitised.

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

/** The languages of code that stands for a picture. */
export const DIAGRAMS =
  'mermaid plantuml c4plantuml puml uml graphviz dot ditaa d2 structurizr blockdiag seqdiag'.split(' ');
export const DIAGRAM = new RegExp(`^(?:${DIAGRAMS.join('|')})$`);

const WARNS = /^(?:warning|caution|danger|error|attention|important|failure|bug)$/i;

/** `title` is HTML. */
export function calloutOpening(kind: string, title: string): string {
  return `<div class="callout${WARNS.test(kind) ? ' warning' : ''}">${title && `<p class="title">${title}</p>`}`;
}

export function codeBlock(code: string, language = ''): string {
  return `<pre><code${language && ` class="language-${escapeHtml(language)}"`}>${escapeHtml(code)}</code></pre>`;
}
