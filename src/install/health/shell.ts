import type { Command, CompoundCommand, PipelineNode, Redirection, Statement, SyntaxNode, WordPart } from 'unbash';
import { parse } from 'unbash';
import { uniqueBy } from '../../base/collections.js';

// Follows a hook's script without running it, since the team's own lines may do anything. It takes it that adr-guard
// fails, that each condition may go either way, and that every other command passes.

/** Where one way through the script stands. */
export interface Way {
  /** The words of the call to adr-guard, once it has been made. */
  call?: string[];
  /** The call was given none of git's input. */
  isStarved?: boolean;
  hasFailed: boolean;
  isDrained?: boolean;
  stopsOnError?: boolean;
  pipeFails?: boolean;
  left?: 'exit' | 'return';
}

export interface Script {
  text: string;
  hook: string;
  /** It is run with `sh -e`. */
  stopsOnError: boolean;
  /** The text of a script that this one calls by its path. */
  read?(path: string): string;
}

const MOST_DEPTH = 4;
const GUARD = /(?:^|\/)(?:adr-guard(?:@[^/]*)?|bin\.cjs)$/;
const READS_INPUT = /^(?:read\b|xargs\b|tee\b|cat(?: -)?$|git[ -]lfs pre-push\b)/;

/** Which of these words names adr-guard, when they call this hook of it. */
export function guardWord(words: readonly string[], hook: string): number {
  if (/^(?:echo|printf|:)$/.test(words[0] ?? '')) return -1;
  return words.findIndex((word, at) => GUARD.test(word) && words.slice(at + 1).find((next) => next !== '--') === hook);
}

function inputOf(redirects: readonly Redirection[]): 'empty' | 'other' | undefined {
  const redirect = redirects.findLast(({ operator, descriptor }) => operator[0] === '<' && !descriptor);
  if (!redirect) return undefined;
  return redirect.type === 'Redirect' && /^\/dev\/(?:null|tty)$/.test(redirect.target?.value ?? '') ? 'empty' : 'other';
}

function substitutions(parts: readonly WordPart[] = []): Statement[] {
  return parts.flatMap((part) => {
    if (part.type === 'DoubleQuoted') return substitutions(part.parts);
    return part.type === 'CommandExpansion' ? (part.script?.commands ?? []) : [];
  });
}

const ending = (way: Way, ...failures: boolean[]): Way[] => failures.map((hasFailed) => ({ ...way, hasFailed }));

/** What a subshell leaves behind. */
const outside = (outer: Way, inner: readonly Way[]): Way[] =>
  inner.map((way) => ({ ...way, left: undefined, stopsOnError: outer.stopsOnError }));

class Walk {
  readonly #script: Script;
  readonly #functions = new Map<string, SyntaxNode>();
  #depth = 0;

  constructor(script: Script) {
    this.#script = script;
  }

  /** A command `isTested` where its status is a condition, so that `set -e` lets it fail. */
  all(nodes: readonly SyntaxNode[], start: readonly Way[], isTested: boolean): Way[] {
    let ways = [...start];
    for (const node of nodes) {
      const next = ways.flatMap((way) => (way.left ? way : this.#one(node, way, isTested)));
      ways = uniqueBy(next, (way) => JSON.stringify(way, Object.keys(way).sort()));
    }
    return ways;
  }

  #one(node: SyntaxNode, way: Way, isTested: boolean): Way[] {
    const run = (inner: SyntaxNode, from = way, tested = isTested): Way[] => this.all([inner], [from], tested);
    const checked = (ways: Way[]): Way[] =>
      ways.map((end) => (end.hasFailed && end.stopsOnError && !isTested ? { ...end, left: 'exit' } : end));
    const passed = { ...way, hasFailed: false };
    switch (node.type) {
      case 'Statement':
        return node.background
          ? outside(way, run(node.command)).flatMap((end) => ending(end, false))
          : run(node.command);
      case 'CompoundList':
        return this.all(node.commands, [way], isTested);
      case 'AndOr':
        return node.commands.reduce<Way[]>(
          (ways, command, at) => {
            const isDue = ({ hasFailed }: Way): boolean => !at || hasFailed === (node.operators[at - 1] === '||');
            const due = this.all([command], ways.filter(isDue), isTested || at < node.operators.length);
            return [...ways.filter((from) => !isDue(from)), ...due];
          },
          [way],
        );
      case 'Pipeline': {
        const isNegated = node.prefixes.some(({ type }) => type === 'Negation');
        const ends = this.#pipeline(node.commands, way, isTested || isNegated);
        return isNegated ? ends.flatMap((end) => ending(end, !end.hasFailed)) : checked(ends);
      }
      case 'If': {
        const ends: Way[] = [];
        let open = [way];
        for (const { clause, then } of [node, ...node.elif]) {
          const tested = this.all([clause], open, true);
          ends.push(
            ...this.all(
              [then],
              tested.filter(({ hasFailed }) => !hasFailed),
              isTested,
            ),
          );
          open = tested.filter(({ hasFailed }) => hasFailed);
        }
        const rest = node.else ? this.all([node.else], open, isTested) : open.flatMap((end) => ending(end, !!end.left));
        return [...ends, ...rest];
      }
      case 'While':
        return run(node.clause, way, true).flatMap((end) => [...ending(end, false), ...run(node.body, end)]);
      case 'For':
        return [passed, ...run(node.body)];
      case 'Case':
        return [passed, ...node.items.flatMap(({ body }) => run(body, passed))];
      case 'BraceGroup':
        return run(node.body);
      case 'Subshell':
        return checked(outside(way, run(node.body)));
      case 'Redirected':
        return this.#redirected(node.command, inputOf(node.redirects), way, isTested);
      case 'Function':
        this.#functions.set(node.name.value, node.body);
        return [passed];
      case 'Command':
        return checked(this.#command(node, way, isTested));
      case 'TestCommand':
        return this.#test(this.#script.text.slice(node.pos, node.end), way, isTested);
      default:
        return this.#test('', way, isTested);
    }
  }

  #pipeline([first, ...later]: readonly PipelineNode[], way: Way, isTested: boolean): Way[] {
    const ends = this.all(first ? [first] : [], [way], isTested);
    return later.reduce(
      (ways, command) =>
        outside(way, ways).flatMap((from) =>
          outside(way, this.#redirected(command, 'other', from, isTested)).flatMap((end) =>
            ending(end, end.hasFailed || Boolean(way.pipeFails && from.hasFailed)),
          ),
        ),
      ends,
    );
  }

  #redirected(node: CompoundCommand | PipelineNode, input: string | undefined, way: Way, isTested: boolean): Way[] {
    if (!input) return this.all([node], [way], isTested);
    const ends = this.all([node], [{ ...way, isDrained: input === 'empty' }], isTested);
    return ends.map((end) => ({ ...end, isDrained: way.isDrained }));
  }

  #test(text: string, way: Way, isTested: boolean): Way[] {
    const operator = /^\S+ "?\$\?"? (-eq|==?|-ne|!=|-gt) "?0"?(?: \]+)?$/.exec(text)?.[1];
    if (operator) return ending(way, /-eq|^=/.test(operator) === way.hasFailed);
    return isTested ? ending(way, false, true) : ending(way, false);
  }

  #command(node: Command, way: Way, isTested: boolean): Way[] {
    const written = [...node.prefix, node.name, ...node.args].flatMap((word) => {
      const value = word?.type === 'Assignment' ? word.value : word;
      return value?.type === 'Word' ? substitutions(value.parts) : [];
    });
    const ways = outside(way, this.all(written, [way], isTested));
    if (!node.name) return written.length ? ways : ending(way, false);
    const words = [node.name, ...node.args].map((word) => (word.type === 'Word' ? word.value : word.text));
    return ways.flatMap((from) => this.#words(words, inputOf(node.redirects), from, isTested));
  }

  #words(words: string[], input: string | undefined, way: Way, isTested: boolean): Way[] {
    const [name = '', first] = words;
    const line = words.join(' ');
    if (name === 'exec' && !first)
      return [{ ...way, hasFailed: false, isDrained: input ? input === 'empty' : way.isDrained }];
    if (name === 'exec') return this.#words(words.slice(1), input, way, false).map((end) => ({ ...end, left: 'exit' }));
    if (name === 'exit' || name === 'return') {
      const failures =
        !first || first === '$?' ? [way.hasFailed] : /^\d+$/.test(first) ? [first !== '0'] : [true, false];
      return ending({ ...way, left: name }, ...failures);
    }
    if (guardWord(words, this.#script.hook) >= 0)
      return [{ ...way, call: words, isStarved: input ? input === 'empty' : way.isDrained, hasFailed: true }];
    if (name === 'set') {
      const sign = / ([-+])(?:[a-z]*e|o errexit)/.exec(line)?.[1];
      const pipeFails = way.pipeFails || line.includes('o pipefail');
      return [{ ...way, hasFailed: false, pipeFails, stopsOnError: sign ? sign === '-' : way.stopsOnError }];
    }
    // husky 8 runs the script again from here, with `sh -e`.
    if (/^\. .*husky\.sh$/.test(line)) return [{ ...way, hasFailed: false, stopsOnError: true }];
    if (/^(?:true|:|false|echo|printf)$/.test(name)) return ending(way, name === 'false');
    const isDrained = way.isDrained || (!input && READS_INPUT.test(line));
    return this.#inner(words, way, isTested) ?? this.#test(line, { ...way, isDrained }, isTested);
  }

  /** A function, or another script that calls adr-guard. */
  #inner([name = '', first = '']: string[], way: Way, isTested: boolean): Way[] | undefined {
    const body = this.#functions.get(name);
    const isSourced = name === '.' || name === 'source';
    const path = isSourced || /^(?:ba)?sh$/.test(name) ? first : name.includes('/') ? name : undefined;
    const text = (!body && path && this.#script.read?.(path)) || '';
    if (this.#depth >= MOST_DEPTH || !(body || text.includes('adr-guard'))) return undefined;
    const isSameShell = Boolean(body) || isSourced;
    const start = isSameShell ? way : { ...way, stopsOnError: stopsOnError(text) };
    this.#depth++;
    const ends = this.all(body ? [body] : parse(text).commands, [start], isSameShell && isTested);
    this.#depth--;
    return isSameShell
      ? ends.map((end) => (end.left === 'return' ? { ...end, left: undefined } : end))
      : outside(way, ends);
  }
}

export function stopsOnError(text: string): boolean {
  return /^#!.* -[a-z]*e/.test(text);
}

/** How each way through the script ends. */
export function waysThrough(script: Script): Way[] {
  const text = script.text.replace(/\r$/gm, '');
  const start = { hasFailed: false, stopsOnError: script.stopsOnError };
  return new Walk({ ...script, text }).all(parse(text).commands, [start], false);
}
