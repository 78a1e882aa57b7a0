import { LazyPattern } from '../../base/lazy-pattern.js';
import type { Span } from '../../base/spans.js';
import { wordsOf } from '../../base/words.js';
import type { Document, Passage } from '../../formats/document.js';
import { tablesUnder } from '../../formats/front-matter/read.js';
import { codeIn, type Inline } from '../../formats/inline.js';
import { JOINS_LIST } from '../../languages/en/code-words.js';
import { WORDS } from '../../languages/registry.js';

export interface GlobInRecord extends Span {
  text: string;
  /** True if the field that contains the glob has only paths, and no prose. */
  isValue: boolean;
}

/** Returns the passages with the values of the fields that match `label`: each field, and the list items below it. */
export function valuesOf({ passages, named }: Document, label: RegExp): Passage[] {
  const isField = (passage: Passage | undefined): boolean => passage?.label !== undefined && label.test(passage.label);
  if (!named.some(isField)) return [];
  return passages.filter(
    (one) => one.section.zone !== 'options' && (isField(one) || isField(one.lead)) && !(one.row && !isField(one)),
  );
}

/** True if the text has words other than inline code, "and" and "or". */
export const hasOwnWords = (visible: string): boolean => wordsOf(visible).some((word) => !JOINS_LIST.test(word));

const THREE_WORDS = new LazyPattern(String.raw`\p{L}{3}\s+\p{L}+\s+\p{L}`, 'u');

/** Matches one item in a list of globs. An item in quotation marks may contain spaces. */
const ITEM = /(?<=(?:^|,)\s{0,80}["'])[^"',\n{]+(?=["'])|(?:[^\s,;{}"']|\{[^{}\s]{0,200}\})+/g;
const looksLikePath = (word: string): boolean =>
  /^!?[^:]*(?:[/*]|\.[a-z]\w{0,9}$)[^:]*$/i.test(word) && /\w|\*\//.test(word);

/** Returns the value part of a passage from `valuesOf`. For a list item below the label, that is the whole item. */
export const valueIn = ({ kind, label, value, whole, lead }: Passage, name: RegExp): Inline =>
  lead && kind !== 'cell' && !name.test(label ?? '') ? whole : value;

/**
 * Returns the globs in one value of a scope field. The value may also be prose or a word such as "org", with no globs.
 */
function globsIn(passage: Passage): GlobInRecord[] {
  const { kind, label } = passage;
  const inline = valueIn(passage, WORDS.code.scope);
  const at = (text: string, offset: number, isValue = true): GlobInRecord => {
    const start = inline.start + offset;
    return { text, start, end: start + text.length, isValue };
  };
  const isList = !hasOwnWords(inline.visible);
  const spans = codeIn(inline).map(({ code, start }) => at(code, start, isList));
  const isData = kind === 'front-matter';
  // Remove the brackets of a list such as `[a, b]`. A space replaces the first, so that offsets stay the same.
  const written = inline.text.slice(0, 20_000).replace(/^\[(.*)\]$/s, ' $1');
  const words = Array.from(written.matchAll(ITEM), (found) => at(found[0], found.index));
  if (isData && (words.length === 1 || written[0] === ' ') && label !== 'scope' && label !== 'affects') return words;
  if (!spans.length) return words.every(({ text }) => looksLikePath(text)) ? words : [];
  const isProse =
    THREE_WORDS.test(inline.visible) && !/^\W*$/.test(inline.visible.slice(0, (spans[0]?.start ?? 0) - inline.start));
  return isProse ? [] : spans.filter(({ text }) => looksLikePath(text) && !/\s/.test(text));
}

/** Returns the globs and paths that the record says it governs. */
export function readScope(document: Document): GlobInRecord[] {
  const { source, frontMatter } = document;
  const affected = tablesUnder('affects', source.text, frontMatter).flatMap((item): GlobInRecord[] => {
    const pattern = item.get('pattern');
    if (!pattern || (item.get('type')?.value ?? 'path') !== 'path') return [];
    const isNegated = item.get('negate')?.value === 'true';
    return [{ text: (isNegated ? '!' : '') + pattern.value, ...pattern.inner, isValue: true }];
  });
  const fields = valuesOf(document, WORDS.code.scope).filter(
    ({ section }) => section.zone !== 'body' || !WORDS.code.passing.test(section.name),
  );
  return [...fields.flatMap(globsIn), ...affected];
}
