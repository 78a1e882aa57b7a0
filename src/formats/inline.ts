import { countWhile } from '../base/collections.js';
import { LazyPattern } from '../base/lazy-pattern.js';
import { hasAnyOf, matchesIn } from '../base/patterns.js';
import { squeeze } from '../base/prose.js';
import type { Span } from '../base/spans.js';
import { hasLetter } from '../base/words.js';
import { decodeEntity } from './entities.js';

// Inline text in the form that all formats share: emphasis is `*` or `_`, and a backslash escapes the next character.

export interface InlineLink extends Span {
  url: string;
  label: Span;
  /** True for a reference-style link, whose URL comes from a definition elsewhere in the file. */
  defined: boolean;
}

/** A run of inline text in a file. `text` and `visible` have the same length, and `links` use the file's offsets. */
export interface Inline {
  start: number;
  /** The text exactly as it is in the file. */
  text: string;
  /**
   * A masked copy of `text`. Each character of code is replaced by `CODE`, and of a link by `LINK`. Comments, tags,
   * images and struck-through text are replaced by spaces.
   */
  visible: string;
  links: InlineLink[];
}

/** The prefix of a link's `url` when the link targets a label, which any page of the site may define. */
export const LABEL_URL_PREFIX = 'ref:';

export type InlineReader = (start: number, text: string) => Inline;

/** Private-use characters that mask code and links in `Inline.visible`. */
export const CODE = '\ue000';

export const LINK = '\ue001';

/** The index of the first link that starts at or after this offset of the file. */
function firstLinkFrom(links: readonly InlineLink[], offset: number): number {
  return countWhile(links, ({ start }) => start < offset);
}

export function linkAt(inline: Inline, offset: number): InlineLink | undefined {
  const link = inline.links[firstLinkFrom(inline.links, offset)];
  return link?.start === offset ? link : undefined;
}

/** Slices an `Inline`. `from` and `to` are relative to its start, not to the file. */
export function sliceInline(inline: Inline, from: number, to: number = inline.text.length): Inline {
  const start = inline.start + from;
  const links = inline.links.slice(firstLinkFrom(inline.links, start), firstLinkFrom(inline.links, inline.start + to));
  return { start, text: inline.text.slice(from, to), visible: inline.visible.slice(from, to), links };
}

export function labelOf(inline: Inline, link: InlineLink): string {
  return inline.text.slice(link.label.start - inline.start, link.label.end - inline.start);
}

const CODE_OPENING = /^(?:`+|<code>)\s*/;
const CODE_CLOSING = /(?<![`\s])\s*(?:`+|<\/code>)$/;

/** Finds the inline code spans. Each span excludes the delimiters, and is relative to the start of the `Inline`. */
export function codeIn({ text, visible }: Inline): (Span & { code: string })[] {
  return (visible.includes(CODE) ? matchesIn(visible, /\ue000+/g) : []).map(({ 0: run, index }) => {
    const written = text.slice(index, index + run.length);
    const code = written.replace(CODE_OPENING, '').replace(CODE_CLOSING, '');
    const start = index + written.indexOf(code);
    return { code, start, end: start + code.length };
  });
}

const EMPHASIS = new LazyPattern(
  String.raw`(?<![\\\p{L}\p{N}*_])(\*{1,3}|_{1,3})(?=[^\s*_])(.{1,300}?)(?<=[^\s\\])\1(?![\p{L}\p{N}])`,
  'gsu',
);

function withoutEmphasis(text: string): string {
  if (!/[*_\\&]/.test(text)) return text;
  return text
    .replace(EMPHASIS.for(text), '$2')
    .replace(/\\([!-/:-@[-`{-~])|&#?\w{1,32};/g, (entity, char) => char ?? decodeEntity(entity));
}

const CODE_DELIMITERS = /^`+|(?<!`)`+$|<\/?code>/g;

function withoutMarkup(inline: Inline, length: number, showCode: (code: string) => string): string {
  if (!hasAnyOf(inline.visible, CODE + LINK)) return squeeze(withoutEmphasis(inline.visible.slice(0, length)));
  const literals: string[] = [];
  const seen = inline.visible.slice(0, length).replace(/\ue000+|\ue001+/g, (run, at: number) => {
    const from = inline.start + at;
    const shown =
      run[0] === CODE
        ? showCode(inline.text.slice(at, at + run.length).replace(CODE_DELIMITERS, ''))
        : inline.links
            .slice(firstLinkFrom(inline.links, from), firstLinkFrom(inline.links, from + run.length))
            .map((link) => withoutEmphasis(labelOf(inline, link).slice(0, 500)).replaceAll('`', ''))
            .join(' ');
    literals.push(shown);
    return CODE;
  });
  const plain = withoutEmphasis(seen);
  let next = 0;
  return squeeze(literals.length ? plain.replace(/\ue000/g, () => literals[next++] ?? '') : plain);
}

/** Returns the text without markup, on one line. Long text is truncated, since this is for titles and excerpts. */
export function plainText(inline: Inline): string {
  return withoutMarkup(inline, 3000, (code) => code);
}

/** Like `plainText`, but never truncates, and keeps backticks around code. */
export function fullPlainText(inline: Inline): string {
  return withoutMarkup(inline, Infinity, (code) => (code.includes('`') ? code : `\`${code.trim()}\``));
}

/** Regular expression sources for markup that can appear between the words of a sentence. */
export const MARKS = {
  footnote: String.raw`\[\^[\w-]{1,30}\]`,
  shortcode: String.raw`(?<!\S):[a-z]{1,20}(?:_[a-z]{1,20}){0,5}:`,
  /** The text between "pep" and the number in reStructuredText's `:pep:` role. */
  inPepRole: String.raw`(?<=:pep):\x60(?:[^\x60<]{1,200}<)?`,
  strong: String.raw`\*\*`,
  leading: String.raw`[\s*_\x60]*`,
};

export function showsWords({ visible }: Inline): boolean {
  return hasAnyOf(visible, CODE + LINK) || hasLetter(visible);
}

export function withoutStrong(text: string): string {
  return text.replace(/\*\*|__/g, '');
}

export function withoutEmphasisMarks(text: string): string {
  return text.replace(/[*_]/g, '');
}

/** Removes bold marks and trailing delimiters. For an excerpt of a passage, which may have only one mark of a pair. */
export function withoutStrayMarks(text: string): string {
  return text.replace(/\*\*|__|[\s*_`}\]"]+$/g, '');
}

export function replaceCodeMarks(text: string, standIn: string): string {
  return text.replaceAll('`', standIn);
}

/** Removes an explicit id (`{#id}`) and emoji shortcodes (`:smile:`) from a heading. */
export function withoutDecoration(heading: string): string {
  return heading.replace(/\{#[\w-]+\}|:[a-z_]+:/g, '');
}

/** Returns the explicit id at the end of a heading, with the space before it (" {#id}"), or '' if there is none. */
export function anchorOf({ text }: Inline): string {
  return /\s\{#[\w-]+\}$/.exec(text.slice(-300).trimEnd())?.[0] ?? '';
}

export function hasEmptyBox(text: string): boolean {
  return /^\[\s+\]/.test(text);
}

/** In a list of check boxes, returns the text between the first `[x]` and the next box. */
export function tickedPart(inline: Inline): Inline | undefined {
  const ticked = /\[x\][^[]*/i.exec(inline.visible);
  return ticked ? sliceInline(inline, ticked.index + 3, ticked.index + ticked[0].length) : undefined;
}

/** Returns the bold text if there is exactly one bold part, and it is not the whole text. */
export function onlyStrongPart(inline: Inline): Inline | undefined {
  const [strong, another] = inline.visible.matchAll(/\*\*[^*]+\*\*/g);
  if (!strong || another || strong[0] === inline.visible.trim()) return undefined;
  return sliceInline(inline, strong.index + 2, strong.index + strong[0].length - 2);
}
