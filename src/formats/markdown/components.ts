import { escapeHtml } from '../html.js';

// MDX reads Markdown inside a component, however far in it stands. To Markdown it is HTML, or code.

const ATTRIBUTES = String.raw`(?:\s+[\w-]{1,60}(?:=(?:"[^"]{0,999}"|'[^']{0,999}'|\{(?:[^{}]|\{[^{}]{0,999}\}){0,999}\}))?){0,30}`;
const TAG = new RegExp(String.raw`(\x60+)[^\x60]{1,999}\1|<(\/?)([A-Z][a-z][\w.]{0,60})(${ATTRIBUTES})\s*(\/?)>`, 'g');
const CAPTION = /\s(?:label|title|summary)=(?:"([^"]*)"|'([^']*)')/;
const FENCE = /^\s*(`{3,}|~{3,})/;

/** Components give way to their captions, and what they hold moves out to their own margin. */
export function withoutComponents(text: string): string {
  const closed = new Set(Array.from(text.matchAll(/<\/([A-Z][\w.]{1,60})>/g), ([, name]) => name));
  if (!closed.size && !text.includes('/>')) return text;
  const margins: number[] = [];
  let [fence, shift] = ['', 0 as number | undefined];
  const lines = text.split('\n').map((written) => {
    const indent = written.search(/\S/);
    if (indent < 0) return written;
    shift ??= Math.max(0, indent - (margins[0] ?? indent));
    const line = written.slice(Math.min(indent, shift));
    const marks = FENCE.exec(line)?.[1];
    if (fence || marks) fence = !fence ? (marks ?? '') : marks?.startsWith(fence) ? '' : fence;
    if (fence || marks || (indent > 3 && !margins.length)) return line;
    return line
      .replace(/src=\{require\((['"][^'"]{1,500}['"])\)(?:\.default)?\}/g, 'src=$1')
      .replace(TAG, (tag: string, code?: string, closes = '', name = '', attributes = '', isEmpty = '') => {
        if (code || (!isEmpty && !closed.has(name))) return tag;
        const caption = escapeHtml(CAPTION.exec(attributes)?.slice(1).join('') ?? '');
        if (tag !== line.trim()) return caption && `<b>${caption}</b> `;
        if (closes) margins.pop();
        else if (!isEmpty) margins.push(indent);
        shift = margins.length ? undefined : 0;
        return caption && `\n${' '.repeat(margins[0] ?? 0)}<p class="title">${caption}</p>\n`;
      });
  });
  return lines.join('\n');
}
