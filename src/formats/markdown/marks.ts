import { spanOfMatch } from '../../base/spans.js';
import type { Inline } from '../inline.js';
import { blank, type InlineMark, markedInline, mergeMarks } from '../marks.js';

const STRUCK = /~~[^~]{1,2000}~~/g;
const HTML_ELEMENT = /<!--|<(\/?)([a-z][a-z\d]*)\b([^<>]{0,2000})>/gi;

const HREF_ATTRIBUTE = /\bhref\s*=\s*["']([^"']*)/i;
/** Elements whose content is code, is hidden or is struck through. */
const NON_PROSE_ELEMENT = /^(?:code|pre|script|style|del|s|strike)$/;

/** Returns marks for raw HTML: comments, tags, and whole elements such as `a`, `code`, `pre` and `del`. */
export function htmlMarks(text: string, isMarkup: (offset: number) => boolean = () => true): InlineMark[] {
  const marks: InlineMark[] = [];
  const lowerCase = text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  const unclosed = new Set<string>();
  HTML_ELEMENT.lastIndex = 0;
  for (let found = HTML_ELEMENT.exec(text); found; found = HTML_ELEMENT.exec(text)) {
    const { index: start } = found;
    if (!isMarkup(start)) continue;
    const tag = found[2]?.toLowerCase();
    const opened = start + found[0].length;
    const url = tag === 'a' ? HREF_ATTRIBUTE.exec(found[3] ?? '')?.[1] : undefined;
    const encloses = !tag || (!found[1] && (url !== undefined || NON_PROSE_ELEMENT.test(tag)));
    const closer = tag ? `</${tag}>` : '-->';
    const close = encloses && !unclosed.has(closer) ? lowerCase.indexOf(closer, opened) : -1;
    if (encloses && close < 0) unclosed.add(closer);
    const end = close >= 0 ? close + closer.length : tag ? opened : text.length;
    if (close >= 0 && url !== undefined) {
      marks.push({ kind: 'link', start, end, url, label: { start: opened, end: close }, defined: false });
    } else marks.push({ kind: close >= 0 && (tag === 'code' || tag === 'pre') ? 'code' : 'hidden', start, end });
    HTML_ELEMENT.lastIndex = end;
  }
  return marks;
}

const TEMPLATE_TAG = String.raw`\{(?:\{[<%]\s?(?:rel)?ref|%\s?(?:link|post_url)|\{)\s?([^{}()\n]{1,300}?)\s?(?:[>%]\}\}|[%}]\})`;
const TEMPLATED_LINK = new RegExp(String.raw`(?<![!\\])\[([^[\]]{1,300})\]\(${TEMPLATE_TAG}([^\s(){}]{0,300})\)`, 'g');

/**
 * Finds links whose URL is a Hugo or Jekyll template tag. The `url` starts with `{}` so it is not mistaken for a path.
 */
function templatedLinks(text: string): InlineMark[] {
  return Array.from(text.matchAll(TEMPLATED_LINK), (found) => {
    const { 1: words = '', 2: inTag = '', 3: behind, index } = found;
    const url = `{}/${behind || (/[^\s"']+/.exec(inTag)?.[0] ?? '')}`;
    const label = { start: index + 1, end: index + 1 + words.length };
    return { kind: 'link', ...spanOfMatch(found), url, label, defined: false };
  });
}

const LINK_WITH_SPACE =
  /(?<![!\\])\[([^[\]]{1,300})\]\(((?:[^\s()<>"[\]]{1,200} ){1,40}[^\s()<>"[\]]{1,200}\.md(?:#[^\s()]{0,200})?)\)/g;

/** Finds links such as `[a](My page.md)`. MkDocs and several wikis allow the spaces, though CommonMark does not. */
function linksWithSpaces(text: string): InlineMark[] {
  return Array.from(text.matchAll(LINK_WITH_SPACE), (found) => {
    const { 1: words = '', 2: url = '', index } = found;
    const label = { start: index + 1, end: index + 1 + words.length };
    return { kind: 'link', ...spanOfMatch(found), url, label, defined: false };
  });
}

export function toInline(start: number, text: string, markdownMarks: readonly InlineMark[]): Inline {
  let marks = markdownMarks;
  if (marks.length && text.includes('</')) {
    const tags = new Set(marks.filter((mark) => mark.kind === 'hidden').map((mark) => mark.start));
    marks = mergeMarks(marks, htmlMarks(text, tags.has.bind(tags)));
  }
  if (text.includes(']({')) marks = mergeMarks(marks, templatedLinks(text));
  let inline = markedInline(start, text, marks);
  if (inline.visible.includes('](')) inline = markedInline(start, text, mergeMarks(marks, linksWithSpaces(text)));
  if (inline.visible.includes('~~')) inline.visible = inline.visible.replace(STRUCK, blank);
  return inline;
}
