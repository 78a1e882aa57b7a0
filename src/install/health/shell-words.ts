import type { Redirection, Statement, WordPart } from 'unbash';

// What the words of one command tell.

const GUARD = /(?:^|\/)(?:adr-guard(?:@[^/]*)?|bin\.cjs)$/;
const OWN_NAME = /^\$(?:\(basename "?\$0"?\)|\{0##\*\/\})$/;
const PASSES_ON = /^(?:env|command|nice|timeout|node|npx|npm|pnpm|yarn|bunx?|mise|asdf|volta|\$\(command -v .*node.*)$/;

/** A filter reads git's input when it is given no file. */
export function readsInput([name = '', ...args]: readonly string[]): boolean {
  const operands = args.filter((arg) => !/^-|^\d+$/.test(arg)).length;
  if (/^(?:grep|awk|sed)$/.test(name)) return operands < 2;
  if (/^(?:cat|cut|sort|uniq|head|tail|wc)$/.test(name) && !operands) return true;
  return (
    args.includes('/dev/stdin') ||
    /^(?:read|mapfile|readarray|xargs|tee|tr|git[ -]lfs pre-push) /.test(`${name} ${args.join(' ')}`)
  );
}

/** Which of these words names adr-guard, when they call this hook of it. */
export function guardWord(words: readonly string[], hook: string): number {
  if (/^(?:echo|printf|:)$/.test(words[0] ?? '')) return -1;
  const isHook = (word = ''): boolean => word === hook || OWN_NAME.test(word);
  return words.findIndex((word, at) => GUARD.test(word) && isHook(words.slice(at + 1).find((next) => next !== '--')));
}

export function inputOf(redirects: readonly Redirection[]): 'empty' | 'other' | undefined {
  const redirect = redirects.findLast(({ operator, descriptor }) => operator[0] === '<' && !descriptor);
  const file = redirect?.type === 'Redirect' ? redirect.target?.value : undefined;
  if (!redirect || file === '/dev/stdin') return undefined;
  return /^\/dev\/(?:null|tty)$/.test(file ?? '') ? 'empty' : 'other';
}

export function substitutions(parts: readonly WordPart[] = []): Statement[] {
  return parts.flatMap((part) => {
    if (part.type === 'DoubleQuoted') return substitutions(part.parts);
    return part.type === 'CommandExpansion' ? (part.script?.commands ?? []) : [];
  });
}

/** Whether this program just starts the one that it is given, and ends as that does. */
export function passesOn(program: string): boolean {
  return PASSES_ON.test(program.replace(/^[\w./-]*\//, ''));
}

export function stopsOnError(text: string): boolean {
  return /^#!.* -[a-z]*e/.test(text);
}
