import type { Document, Passage } from '../../formats/document.js';
import { tablesUnder } from '../../formats/front-matter/read.js';
import { codeIn } from '../../formats/inline.js';
import { WORDS } from '../../languages/registry.js';

export interface Word {
  text: string;
  /** Its offset in the file. */
  start: number;
}

/** The passages that hold a field's values: its own, and the items of a list below it. */
export function valuesOf({ passages, named }: Document, label: RegExp): Passage[] {
  const isField = (passage: Passage | undefined): boolean => passage?.label !== undefined && label.test(passage.label);
  if (!named.some(isField)) return [];
  return passages.filter(
    (one) => one.section.zone !== 'options' && (isField(one) || isField(one.lead)) && !(one.row && !isField(one)),
  );
}

/** Quotes keep a name with spaces together. */
const ITEM = /(?<=(?:^|,)\s{0,80}["'])[^"',\n{]+(?=["'])|(?:[^\s,;{}"']|\{[^{}\s]{0,200}\})+/g;
const looksLikePath = (word: string): boolean =>
  /^!?[^:]*(?:[/*]|\.[a-z]\w{0,9}$)[^:]*$/i.test(word) && /\w|\*\//.test(word);

/** A field may as well hold a word such as "org", or prose. */
function globsIn({ kind, label, value, whole, lead }: Passage): Word[] {
  const inline = lead && kind !== 'cell' && !WORDS.code.scope.test(label ?? '') ? whole : value;
  const at = (text: string, offset: number): Word => ({ text, start: inline.start + offset });
  const spans = codeIn(inline).map(({ code, start }) => at(code, start));
  const isData = kind === 'front-matter';
  // A list on one line comes with its brackets.
  const written = inline.text.slice(0, 20_000).replace(/^\[(.*)\]$/s, ' $1');
  const words = Array.from(written.matchAll(ITEM), (found) => at(found[0], found.index));
  if (isData && (words.length === 1 || written[0] === ' ') && label !== 'scope' && label !== 'affects') return words;
  if (!spans.length) return words.every(({ text }) => looksLikePath(text)) ? words : [];
  const isProse =
    /\p{L}{3}\s+\p{L}+\s+\p{L}/u.test(inline.visible) &&
    !/^\W*$/.test(inline.visible.slice(0, (spans[0]?.start ?? 0) - inline.start));
  return isProse ? [] : spans.filter(({ text }) => looksLikePath(text) && !/\s/.test(text));
}

/** The globs and paths that the record says it governs. */
export function readScope(document: Document): Word[] {
  const { source, frontMatter } = document;
  const affected = tablesUnder('affects', source.text, frontMatter).flatMap((item): Word[] => {
    const pattern = item.get('pattern');
    if (!pattern || (item.get('type')?.value ?? 'path') !== 'path') return [];
    const isNegated = item.get('negate')?.value === 'true';
    return [{ text: (isNegated ? '!' : '') + pattern.value, start: pattern.inner.start }];
  });
  const fields = valuesOf(document, WORDS.code.scope).filter(
    ({ section }) => section.zone !== 'body' || !WORDS.code.passing.test(section.name),
  );
  return [...fields.flatMap(globsIn), ...affected];
}
