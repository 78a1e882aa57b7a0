import { type Span, shifted, spansOf } from '../base/spans.js';
import { CODE, type Inline, type InlineLink, LINK } from './inline.js';

/** A span of inline markup: code, hidden text or a link. Offsets are relative to the passage. */
export type InlineMark = (Span & { kind: 'code' | 'hidden' }) | (InlineLink & { kind: 'link' });

const ENDS_URL = String.raw`\s<>()[\]|"*${CODE}${LINK}\u3000-\u303f\uff00-\uff65`;
const BARE_URL = new RegExp(String.raw`\bhttps?://[^${ENDS_URL}]*[^${ENDS_URL}.,;:!?'_~]`, 'gi');

export const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

export const unescaped = (text: string): string => text.replace(/\\([!-/:-@[-`{-~])/g, '$1');

export function normalizeLabel(label: string): string {
  return label.replace(/\s+/g, ' ').trim().toLowerCase();
}

function masked(text: string, marks: readonly InlineMark[]): string {
  let visible = '';
  for (const { kind, start, end } of marks) {
    const filler =
      kind === 'hidden' ? blank(text.slice(start, end)) : (kind === 'code' ? CODE : LINK).repeat(end - start);
    visible += text.slice(visible.length, start) + filler;
  }
  return visible + text.slice(visible.length);
}

/** Merges two lists of marks in text order, and drops each mark that starts inside an earlier one. */
export function mergeMarks(first: readonly InlineMark[], second: readonly InlineMark[]): InlineMark[] {
  let covered = 0;
  return [...first, ...second]
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter((mark) => {
      if (mark.start < covered) return false;
      covered = mark.end;
      return true;
    });
}

/** Builds an `Inline` from the text at offset `start` and its sorted marks. Bare URLs become links in every markup. */
export function markedInline(start: number, text: string, written: readonly InlineMark[]): Inline {
  let marks = written;
  let visible = marks.length ? masked(text, marks) : text;
  if (visible.includes('://')) {
    const urls = spansOf(visible, BARE_URL).map((span): InlineMark => {
      return { kind: 'link', ...span, url: visible.slice(span.start, span.end), label: span, defined: false };
    });
    marks = mergeMarks(marks, urls);
    visible = masked(text, marks);
  }
  const links: InlineLink[] = [];
  for (const mark of marks) {
    if (mark.kind !== 'link') continue;
    const label = shifted(mark.label, start);
    links.push({ start: start + mark.start, end: start + mark.end, url: mark.url, label, defined: mark.defined });
  }
  return { start, text, visible, links };
}
