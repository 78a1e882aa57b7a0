import { capitalize } from '../../base/prose.js';

// The part of Jinja that templates of records use: values, a few filters, `if` and `for`. Nothing in them is run.
// A tag that is not understood may be a site's, and stays as it is.

export interface TagValues {
  values: ReadonlyMap<string, string>;
  /** Whether this tag, as written, is to stay. */
  isKept(tag: string): boolean;
  /** What is written in the place of a value. The template's own words are not put through it. */
  write(value: string, name: string): string;
  /** It is known to be Jinja, so `{# … #}` is a comment. */
  isJinja: boolean;
}

interface Value {
  text: string;
  /** Absent for the template's own words. */
  name?: string;
}

const STRING = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const TAG = new RegExp(String.raw`(\{\{(?:${STRING}|[^{}"']){0,200}\}\}|\{%[^%]{0,200}%\}|\{#[^#]{0,2000}#\})`, 's');
const WORD = new RegExp(String.raw`${STRING}|\w+(?:\([^()]*\))?|[=!]=|\S`, 'gs');

function filtered(text: string, filter: string): string | undefined {
  const [, name = '', argument = ''] = /^(\w+)(?:\((.*)\))?$/s.exec(filter) ?? [];
  if (name === 'pad') return text.padStart(Number(/\d\d?/.exec(argument)?.[0] ?? 4), '0');
  if (name === 'lower') return text.toLowerCase();
  if (name === 'upper') return text.toUpperCase();
  if (name === 'capitalize') return capitalize(text.toLowerCase());
  if (name === 'title') return text.split(' ').map(capitalize).join(' ');
  if (name === 'default') return text || argument.replace(/^["']|["'].*$/gs, '');
  return name === 'trim' || name === 'join' ? text.trim() : undefined;
}

const truth = (isTrue: boolean): Value => ({ text: isTrue ? 'true' : '' });

/** Undefined where a name or a word is not known. What is empty is false. */
function evaluate(words: readonly string[], values: TagValues['values']): Value | undefined {
  const part = (from: number, to?: number): Value | undefined => evaluate(words.slice(from, to), values);
  const [when, otherwise] = [words.indexOf('if'), words.indexOf('else')];
  if (when > 0) {
    const condition = part(when + 1, otherwise > when ? otherwise : undefined);
    return condition && (condition.text ? part(0, when) : otherwise > when ? part(otherwise + 1) : truth(false));
  }
  for (const operator of ['or', 'and', 'not', '==', '!=']) {
    const at = words.indexOf(operator);
    if (at < 0) continue;
    const right = part(at + 1);
    if (operator === 'not') return at === 0 ? right && truth(!right.text) : undefined;
    const left = part(0, at);
    if (!left || !right) return undefined;
    if (operator === 'or' || operator === 'and') return Boolean(left.text) === (operator === 'or') ? left : right;
    return truth((left.text === right.text) === (operator === '=='));
  }
  const [first = '', ...rest] = words;
  if (rest.at(-2) === '|') {
    const value = part(0, -2);
    const text = value && filtered(value.text, rest.at(-1) ?? '');
    return text === undefined ? undefined : { ...value, text };
  }
  if (rest.length) return undefined;
  if (/^["']./s.test(first))
    return { text: first.slice(1, -1).replace(/\\(.)/gs, (_, char) => (char === 'n' ? '\n' : char)) };
  const text = values.get(first.toLowerCase());
  return text === undefined ? undefined : { text, name: first.toLowerCase() };
}

/** An open `if` or `for`. One that is not `isKnown` keeps its tags and all of its branches. */
interface Block {
  isKnown: boolean;
  isShown: boolean;
  wasTaken: boolean;
}

export function fillTags(template: string, { values, isKept, write, isJinja }: TagValues): string {
  const blocks: Block[] = [];
  const isShown = (): boolean => blocks.every((block) => block.isShown);

  /** What takes the place of a tag. Undefined leaves it. */
  const follow = (tag: string): string | undefined => {
    if (tag.startsWith('{#')) return isJinja ? '' : undefined;
    const words: string[] = tag.replace(/^..[-+]?|[-+]?..$/gs, '').match(WORD) ?? [];
    const read = (from: number): Value | undefined => (isKept(tag) ? undefined : evaluate(words.slice(from), values));
    if (tag.startsWith('{{')) {
      const value = read(0);
      return value?.name && value.text ? write(value.text, value.name) : value?.text;
    }
    const [keyword] = words;
    if (keyword === 'if' || keyword === 'for') {
      const value = read(keyword === 'if' ? 1 : words.indexOf('in') + 1);
      // Every list of a new record is empty.
      const isKnown = value !== undefined && (keyword === 'if' || !value.text);
      blocks.push({ isKnown, isShown: !isKnown || Boolean(value?.text), wasTaken: Boolean(value?.text) });
      return isKnown ? '' : undefined;
    }
    const isBranch = keyword === 'else' || keyword === 'elif';
    const block = isBranch ? blocks.at(-1) : keyword === 'endif' || keyword === 'endfor' ? blocks.pop() : undefined;
    if (!block?.isKnown) return undefined;
    block.isShown = !block.wasTaken && (keyword === 'else' || Boolean(read(1)?.text));
    block.wasTaken ||= block.isShown;
    return '';
  };

  let filled = '';
  let trimsNext = false;
  for (const [order, piece] of template.split(TAG).entries()) {
    const wasShown = isShown();
    const replaced = order % 2 ? follow(piece) : undefined;
    if (wasShown && replaced !== undefined && piece[2] === '-') filled = filled.trimEnd();
    if (wasShown) filled += replaced ?? (trimsNext ? piece.trimStart() : piece);
    trimsNext = replaced !== undefined && piece.at(-3) === '-';
  }
  return filled;
}
