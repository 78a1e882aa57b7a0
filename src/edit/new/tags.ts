import { capitalize } from '../../base/prose.js';

// Evaluates the subset of Jinja that record templates use: variables, a few filters, `if` and `for`. No code is run. An
// unknown tag is left unchanged, since it may be meant for a site generator.

interface TagValues {
  values: ReadonlyMap<string, string>;
  /** True if this tag, given as source text, must be left unchanged. */
  isKept(tag: string): boolean;
  /** Returns the text to write for a variable's value. It is not called for the template's literal text. */
  write(value: string, name: string): string;
  /** True if the template is known to be Jinja, so `{# … #}` is a comment. */
  isJinja: boolean;
}

interface Value {
  text: string;
  /** The variable that the value came from. Absent for literal text. */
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

/** Ordered from the lowest precedence to the highest. */
const OPERATORS = ['or', 'and', 'not', '==', '!='];

/** Evaluates an expression. Returns undefined if it has an unknown variable or syntax. Empty text counts as false. */
function evaluate(words: readonly string[], values: TagValues['values']): Value | undefined {
  const part = (from: number, to?: number): Value | undefined => evaluate(words.slice(from, to), values);
  const [when, otherwise] = [words.indexOf('if'), words.indexOf('else')];
  if (when > 0) {
    const condition = part(when + 1, otherwise > when ? otherwise : undefined);
    return condition && (condition.text ? part(0, when) : otherwise > when ? part(otherwise + 1) : truth(false));
  }
  for (const operator of OPERATORS) {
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

/** An `if` or `for` block that is not closed yet. If `isKnown` is false, its tags and all its branches are kept. */
interface OpenTagBlock {
  isKnown: boolean;
  isShown: boolean;
  wasTaken: boolean;
}

export function fillTags(template: string, { values, isKept, write, isJinja }: TagValues): string {
  const blocks: OpenTagBlock[] = [];
  const isShown = (): boolean => blocks.every((block) => block.isShown);

  /** Returns the replacement for a tag, or undefined to keep the tag. */
  const replacementFor = (tag: string): string | undefined => {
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
      // In a new record every list is empty, so a `for` loop is handled only if its value is empty.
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
    const replaced = order % 2 ? replacementFor(piece) : undefined;
    if (wasShown && replaced !== undefined && piece[2] === '-') filled = filled.trimEnd();
    if (wasShown) filled += replaced ?? (trimsNext ? piece.trimStart() : piece);
    trimsNext = replaced !== undefined && piece.at(-3) === '-';
  }
  return filled;
}
