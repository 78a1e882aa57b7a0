import { escapeHtml } from '../html.js';

// MDX parses the content of a component as Markdown, however far it is indented. A normal Markdown parser would see
// HTML or code there, so this module removes the components first.

const ATTRIBUTES = String.raw`(?:\s+[\w-]{1,60}(?:=(?:"[^"]{0,999}"|'[^']{0,999}'|\{(?:[^{}]|\{[^{}]{0,999}\}){0,999}\}))?){0,30}`;
const TAG = new RegExp(String.raw`(\x60+)[^\x60]{1,999}\1|<(\/?)([A-Z][a-z][\w.]{0,60})(${ATTRIBUTES})\s*(\/?)>`, 'g');
const CAPTION = /\s(?:label|title|summary)=(?:"([^"]*)"|'([^']*)')/;
const FENCE = /^(?:[\s>]|[-+*] |\d{1,9}[.)] ){0,60}(`{3,}(?!.*`)|~{3,})/;
const OPENS_MULTILINE_TAG = /^\s*<[A-Z][a-z][\w.]*(?:\s[^<>]*)?$/;
const MAX_TAG_LINES = 30;

/** Matches `src={require('./a.png')}`, and captures the quoted path. */
const REQUIRED_SOURCE = /src=\{require\((['"][^'"]{1,500}['"])\)(?:\.default)?\}/g;

/**
 * Replaces each component's tags with its caption, and unindents its content to the level of the outermost component.
 */
export function withoutComponents(text: string): string {
  const closed = new Set(Array.from(text.matchAll(/<\/([A-Z][\w.]{1,60})>/g), ([, name]) => name));
  const margins: number[] = [];
  let [fence, shift] = ['', 0 as number | undefined];
  const lines = text.split(/\r?\n/).map((first, order, all) => {
    const rest = !fence && OPENS_MULTILINE_TAG.test(first) ? all.slice(order + 1, order + MAX_TAG_LINES) : [];
    const taken = rest.slice(0, rest.findIndex((line) => /[^=]>\s*$|^>\s*$/.test(line)) + 1);
    const written = [first, ...taken.map((line) => line.trim())].join(' ');
    all.fill('', order + 1, order + 1 + taken.length);
    const indent = written.search(/\S/);
    if (indent < 0) return written;
    shift ??= Math.max(0, indent - (margins[0] ?? indent));
    const line = written.slice(Math.min(indent, shift));
    const marks = FENCE.exec(line)?.[1];
    if (fence || marks) fence = !fence ? (marks ?? '') : marks?.startsWith(fence) ? '' : fence;
    if (fence || marks || (indent > 3 && !margins.length)) return line;
    return line
      .replace(REQUIRED_SOURCE, 'src=$1')
      .replace(TAG, (tag: string, code?: string, closes = '', name = '', attributes = '', isSelfClosing = '') => {
        if (code || (!isSelfClosing && !closed.has(name))) return tag;
        const caption = escapeHtml(CAPTION.exec(attributes)?.slice(1).join('') ?? '');
        // Show a self-closing component as source text, since all of its content is in its attributes.
        if (isSelfClosing) return escapeHtml(tag);
        if (tag !== line.trim()) return caption && `<b>${caption}</b> `;
        if (closes) margins.pop();
        else margins.push(indent);
        shift = margins.length ? undefined : 0;
        return caption && `\n${' '.repeat(margins[0] ?? 0)}<p class="title">${caption}</p>\n`;
      });
  });
  return lines.join('\n');
}
