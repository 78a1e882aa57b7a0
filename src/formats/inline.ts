import { countWhile } from '../base/collections.js';
import { LazyPattern } from '../base/lazy-pattern.js';
import { hasAnyOf, matchesIn } from '../base/patterns.js';
import { squeeze } from '../base/prose.js';
import type { Span } from '../base/spans.js';
import { hasLetter } from '../base/words.js';
import { decodeEntity } from './entities.js';

// A stretch of text as every format hands it over: emphasis is `*` or `_`, and a backslash escapes.

export interface InlineLink extends Span {
  url: string;
  label: Span;
  /** Its destination stands in a definition elsewhere. */
  defined: boolean;
}

/** A stretch of a file. `text` and `visible` have the same length, and `links` use the file's offsets. */
export interface Inline {
  start: number;
  /** As written. */
  text: string;
  /** Code and links are filled with `CODE` and `LINK`. Comments, tags, images and struck text are spaces. */
  visible: string;
  links: InlineLink[];
}

/** Opens the address of a link that goes by a label, which any page of the site may define. */
export const BY_LABEL = 'ref:';

export type InlineReader = (start: number, text: string) => Inline;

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

/** `from` and `to` count from the start of the stretch. */
export function sliceInline(inline: Inline, from: number, to: number = inline.text.length): Inline {
  const start = inline.start + from;
  const links = inline.links.slice(firstLinkFrom(inline.links, start), firstLinkFrom(inline.links, inline.start + to));
  return { start, text: inline.text.slice(from, to), visible: inline.visible.slice(from, to), links };
}

export function labelOf(inline: Inline, link: InlineLink): string {
  return inline.text.slice(link.label.start - inline.start, link.label.end - inline.start);
}

/** Each piece of inline code. The span is that of its words, counted from the start of the stretch. */
export function codeIn({ text, visible }: Inline): (Span & { code: string })[] {
  return (visible.includes(CODE) ? matchesIn(visible, /\ue000+/g) : []).map(({ 0: run, index }) => {
    const written = text.slice(index, index + run.length);
    const code = written.replace(/^(?:`+|<code>)\s*/, '').replace(/(?<![`\s])\s*(?:`+|<\/code>)$/, '');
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

function asSeen(inline: Inline, length: number, showCode: (code: string) => string): string {
  if (!hasAnyOf(inline.visible, CODE + LINK)) return squeeze(withoutEmphasis(inline.visible.slice(0, length)));
  const literals: string[] = [];
  const seen = inline.visible.slice(0, length).replace(/\ue000+|\ue001+/g, (run, at: number) => {
    const from = inline.start + at;
    const shown =
      run[0] === CODE
        ? showCode(inline.text.slice(at, at + run.length).replace(/^`+|(?<!`)`+$|<\/?code>/g, ''))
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

/** What a reader sees, on one line. Long stretches are cut, since this is for titles and excerpts. */
export function plainText(inline: Inline): string {
  return asSeen(inline, 3000, (code) => code);
}

/** All that a reader sees, on one line, with code between backticks. */
export function quotedText(inline: Inline): string {
  return asSeen(inline, Infinity, (code) => (code.includes('`') ? code : `\`${code.trim()}\``));
}

/** Patterns for what is no word of a sentence. */
export const MARKS = {
  footnote: String.raw`\[\^[\w-]{1,30}\]`,
  shortcode: String.raw`(?<!\S):[a-z]{1,20}(?:_[a-z]{1,20}){0,5}:`,
  /** Between "pep" and the number, in the role that cites one. */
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

/** For a piece that was cut out of a passage, and so may hold one half of a pair of marks. */
export function withoutStrayMarks(text: string): string {
  return text.replace(/\*\*|__|[\s*_`}\]"]+$/g, '');
}

export function replaceCodeMarks(text: string, standIn: string): string {
  return text.replaceAll('`', standIn);
}

/** Without a heading's explicit id, and its emoji by name. */
export function withoutDecoration(heading: string): string {
  return heading.replace(/\{#[\w-]+\}|:[a-z_]+:/g, '');
}

/** The explicit id that a heading ends in, with the space before it. */
export function anchorOf({ text }: Inline): string {
  return /\s\{#[\w-]+\}$/.exec(text.slice(-300).trimEnd())?.[0] ?? '';
}

export function hasEmptyBox(text: string): boolean {
  return /^\[\s+\]/.test(text);
}

/** In a list of check boxes, what follows the tick. */
export function tickedPart(inline: Inline): Inline | undefined {
  const ticked = /\[x\][^[]*/i.exec(inline.visible);
  return ticked ? sliceInline(inline, ticked.index + 3, ticked.index + ticked[0].length) : undefined;
}

/** The words in bold, if they are the only such, and not the whole text. */
export function onlyStrongPart(inline: Inline): Inline | undefined {
  const [strong, another] = inline.visible.matchAll(/\*\*[^*]+\*\*/g);
  if (!strong || another || strong[0] === inline.visible.trim()) return undefined;
  return sliceInline(inline, strong.index + 2, strong.index + strong[0].length - 2);
}
