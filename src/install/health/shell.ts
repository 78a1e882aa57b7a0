import type { Command, CompoundCommand, PipelineNode, SyntaxNode } from 'unbash';
import { parse } from 'unbash';
import { uniqueBy } from '../../base/collections.js';
import { guardWord, inputOf, passesOn, readsInput, stopsOnError, substitutions } from './shell-words.js';

// Follows a hook's script without running it, since the team's own lines may do anything. It takes it that adr-guard
// fails, that each condition may go either way, and that every other command passes.

/** Where one way through the script stands. */
export interface Way {
  /** The words of the call to adr-guard, once it has been made. */
  call?: string[];
  /** The call was given none of git's input. */
  isStarved?: boolean;
  /** A trap, a `wait` or a command around the call has a say in how the script ends. */
  isUnsure?: boolean;
  hasFailed: boolean;
  /** The variable that the script exits with holds a failure. */
  kept?: boolean;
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

const ending = (way: Way, ...failures: boolean[]): Way[] => failures.map((hasFailed) => ({ ...way, hasFailed }));

/** What a subshell leaves behind. */
const outside = (outer: Way, inner: readonly Way[]): Way[] =>
  inner.map((way) => ({ ...way, left: undefined, stopsOnError: outer.stopsOnError }));

class Walk {
  readonly #script: Script;
  readonly #functions = new Map<string, SyntaxNode>();
  readonly #exitVariable: string;
  #depth = 0;

  constructor(script: Script) {
    this.#script = script;
    this.#exitVariable = /\bexit "?\$\{?(\w+)/.exec(script.text)?.[1] ?? '';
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
          const met = tested.filter(({ hasFailed }) => !hasFailed);
          ends.push(...this.all([then], met, isTested));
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
    if (!node.name && written.length) return ways;
    if (!node.name) {
      const line = node.prefix.map((part) => (part.type === 'Assignment' ? part.text : part.operator)).join(' ');
      const value = new RegExp(`^${this.#exitVariable}="?(\\$\\?|\\d+)"?$`).exec(line)?.[1];
      const kept = value === undefined ? way.kept : value === '$?' ? way.hasFailed : value !== '0';
      // `$(</dev/stdin)`
      const isDrained = way.isDrained || (line === '<' && !inputOf(node.redirects));
      return [{ ...way, hasFailed: false, kept, isDrained }];
    }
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
      const known = /^\d+$/.test(first ?? '') ? first !== '0' : !first || first === '$?' ? way.hasFailed : way.kept;
      return ending({ ...way, left: name }, ...(known === undefined ? [true, false] : [known]));
    }
    const at = guardWord(words, this.#script.hook);
    if (at >= 0) {
      const isUnsure = way.isUnsure || (at > 0 && !passesOn(name));
      return [{ ...way, call: words, isUnsure, isStarved: input ? input === 'empty' : way.isDrained, hasFailed: true }];
    }
    if (name === 'wait' && way.call) return [{ ...way, hasFailed: false, isUnsure: true }];
    if (name === 'trap' && / (?:ERR|EXIT|0)\b/.test(line)) {
      const canExit = this.#deeper(parse(first ?? '').commands, way, true).some(({ left }) => left === 'exit');
      return [{ ...way, hasFailed: false, isUnsure: way.isUnsure || canExit }];
    }
    if (name === 'set') {
      const sign = / ([-+])(?:[a-z]*e|o errexit)/.exec(line)?.[1];
      const pipeFails = way.pipeFails || line.includes('o pipefail');
      return [{ ...way, hasFailed: false, pipeFails, stopsOnError: sign ? sign === '-' : way.stopsOnError }];
    }
    // husky 8 runs the script again from here, with `sh -e`.
    if (/^\. .*husky\.sh$/.test(line)) return [{ ...way, hasFailed: false, stopsOnError: true }];
    if (/^(?:true|:|false|echo|printf)$/.test(name)) return ending(way, name === 'false');
    const isDrained = way.isDrained || (!input && readsInput(words));
    return this.#inner(words, way, isTested) ?? this.#test(line, { ...way, isDrained }, isTested);
  }

  #deeper(nodes: readonly SyntaxNode[], way: Way, isTested: boolean): Way[] {
    this.#depth++;
    const ends = this.#depth > MOST_DEPTH ? ending(way, false) : this.all(nodes, [way], isTested);
    this.#depth--;
    return ends;
  }

  /** The script that these words hand to a shell, and whether that stops on an error. */
  #started([name = '', ...args]: string[]): [text: string, stops: boolean] {
    const read = (path = ''): string =>
      this.#script.read?.(path.replace(/^\$\(git rev-parse --show-toplevel\)\//, './')) ?? '';
    if (!/^(?:\.|source|(?:ba)?sh)$/.test(name)) {
      const text = name.includes('/') ? read(name) : '';
      return [text, stopsOnError(text)];
    }
    const at = args.findIndex((arg) => arg[0] !== '-');
    const flags = args.slice(0, at).join('');
    return [flags.includes('c') ? (args[at] ?? '') : at < 0 ? '' : read(args[at]), flags.includes('e')];
  }

  /** A function, a file that is sourced, or another script that calls adr-guard. */
  #inner(words: string[], way: Way, isTested: boolean): Way[] | undefined {
    const [name = ''] = words;
    const body = this.#functions.get(name);
    const [text, stops] = body ? ['', false] : this.#started(words);
    const isSameShell = Boolean(body) || (text !== '' && (name === '.' || name === 'source'));
    if (!isSameShell && !text.includes('adr-guard')) return undefined;
    const start = isSameShell ? way : { ...way, stopsOnError: stops };
    const ends = this.#deeper(body ? [body] : parse(text).commands, start, isSameShell && isTested);
    return isSameShell
      ? ends.map((end) => (end.left === 'return' ? { ...end, left: undefined } : end))
      : outside(way, ends);
  }
}

/** How each way through the script ends. */
export function waysThrough(script: Script): Way[] {
  const text = script.text.replace(/\r$/gm, '');
  const start = { hasFailed: false, stopsOnError: script.stopsOnError };
  return new Walk({ ...script, text }).all(parse(text).commands, [start], false);
}
