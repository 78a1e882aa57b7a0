import { parse, type SyntaxNode } from 'unbash';
import { START } from '../our-lines.js';

// Recognises the usual ways in which a hook's script calls adr-guard. Only statements at the top level are looked at.

export interface Script {
  text: string;
  hook: string;
  /** It is run with `sh -e`. */
  stopsOnError: boolean;
  /** The text of a script that this one calls by its path. */
  read?(path: string): string;
}

/** `starved`: the call gets none of git's input. `ignored`: the script passes when the call fails. */
export type Verdict = 'holds' | 'unreached' | 'starved' | 'ignored' | 'conditional' | 'unknown';

interface Call {
  words: string[];
  verdict: Verdict;
}

const GUARD = /(?:^|[\\/])(?:adr-guard(?:@[^/]*)?|bin\.cjs)$/;
const OWN_NAME = /^\$(?:\(basename "?\$0"?\)|\{0##\*\/\})$/;
/** Programs that just start the one that they are given, and end as that does. */
const PASSES_ON = new RegExp(
  String.raw`^(?:[\w./-]*/)?(?:${START}|exec|env|command|nice|timeout|node|npx|npm|pnpm|yarn|bunx?|mise|asdf|volta)$|^\$\(command -v .*node`,
);

const LEAVES = /^exit\b|^exec +[^\s<>\d]/;
const MAY_LEAVE = /(?<!\|\| *)\b(?:exit(?: +0\b| *(?:$|[;}]))|exec +[^\s<>\d])|\|\| *exit +0\b/m;
const READS_INPUT =
  /^(?:while +(?:IFS=\S* +)?read|read|mapfile|readarray)\b[^<]*$|^cat *>|^git[ -]lfs pre-push[^<]*$|^\w+="?\$\((?:cat|(?:cat |< ?)\/dev\/stdin)\)/;
const MAY_READ_INPUT = /(?<!\| *|[\w./-])(?:read|cat|grep|awk|sed|cut|sort|uniq|head|tail|wc|xargs|tee|tr)\b/;
/** Another script, which shares git's input with this one, or a change of that input. */
const HANDS_INPUT_ON =
  /(?:^|[;&|(] *|\b(?:if|then|do|else) +)(?:(?:ba)?sh |\. |source |[\w."$/{}-]*\/[^=\s]*(?:\s|$)|exec *0?<)/m;
const SETS_OPTION = /^set .*?([-+])(?:[a-z]*e|o errexit)/;
const READS_FILE = /^(?:\.|source) /;
/** husky 8 runs the script again from there, with `sh -e`. */
const OLD_HUSKY = /^\. .*husky\.sh"?$/;

const FAILS = String.raw`(?:(?!\bexit\b)[^{}])*\bexit +[1-9]\d*[;\s]+`;
const EXITS_AFTER = new RegExp(String.raw`^\|\|\s*(?:exit(?: +(?:[1-9]\d*|"?\$\?"?))?|\{${FAILS}\})$`);
const EXITS_NEXT = new RegExp(
  String.raw`^exit(?: +"?\$\?"?)?$|^if \[+ "?\$\?"? (?:-ne|!=|-gt) "?0"? \]+[;\s]+then${FAILS}fi$`,
);
const EXITS_IN_THEN = new RegExp(String.raw`^[;\s]*then${FAILS}fi$`);
const PASSES_AFTER = /^\|\|\s*(?:true|:|exit +0|echo\b[^|&]*)$/;

export const stopsOnError = (text: string): boolean => /^#!.* -[a-z]*e/.test(text);

/** What a shell makes of one word. */
export function unquoted(word: string): string | undefined {
  const command = parse(word).commands[0]?.command;
  return command?.type === 'Command' ? command.name?.value : undefined;
}

/** Which of these words names adr-guard, when they call this hook of it. */
export function guardWord(words: readonly string[], hook: string): number {
  const isHook = (word = ''): boolean => word === hook || OWN_NAME.test(word);
  return words.findIndex((word, at) => GUARD.test(word) && isHook(words.slice(at + 1).find((next) => next !== '--')));
}

/** The command itself, or the script that it hands to a shell. */
function callBy(words: string[], script: Script): Call | undefined {
  const [name = '', ...args] = words[0] === 'exec' ? words.slice(1) : words;
  const at = guardWord(words, script.hook);
  const isPlain = (at === 0 || PASSES_ON.test(words[0] ?? '')) && !words.some((word) => /^(?:-h|--help)$/.test(word));
  if (at >= 0) return { words, verdict: isPlain ? 'holds' : 'unknown' };
  const isShell = /^(?:\.|source|(?:ba)?sh)$/.test(name);
  const given = (isShell ? args.find((arg) => arg[0] !== '-') : name) ?? '';
  const path = given.replace(/^\$\(git rev-parse --show-toplevel\)\//, './');
  const isText = isShell && args.includes('-c');
  const text = isText ? given : isShell || path.includes('/') ? (script.read?.(path) ?? '') : '';
  const stops = stopsOnError(text) || args.includes('-e');
  return text.includes('adr-guard') ? findCall({ text, hook: script.hook, stopsOnError: stops }) : undefined;
}

/** The commands whose failure can be that of the statement: alone, last in a pipe, in a chain, or after `if !`. */
function decidingCommands(node: SyntaxNode): SyntaxNode[] {
  if (node.type === 'Statement') return node.background ? [] : decidingCommands(node.command);
  if (node.type === 'AndOr') return node.commands.flatMap(decidingCommands);
  if (node.type === 'Pipeline') return node.commands.slice(-1);
  return node.type === 'If' ? node.clause.commands.slice(0, 1).flatMap(decidingCommands) : [node];
}

function mayTakeInput(line: string): boolean {
  return MAY_READ_INPUT.test(line) || (HANDS_INPUT_ON.test(line) && !OLD_HUSKY.test(line));
}

function byEarlierLines(earlier: readonly string[], needsInput: boolean): Verdict {
  const has = (shape: RegExp): boolean => earlier.some((line) => shape.test(line));
  if (has(LEAVES)) return 'unreached';
  if (needsInput && has(READS_INPUT)) return 'starved';
  if (has(/^trap /) || (needsInput && earlier.some(mayTakeInput))) return 'unknown';
  return has(MAY_LEAVE) ? 'conditional' : 'holds';
}

/** `before` and `after` are the rest of the call's own statement. `ends` says that a failure of it ends the script. */
function byWhatFollows(before: string, after: string, next: string | undefined, ends?: boolean): Verdict {
  if (/^if +!$/.test(before)) return EXITS_IN_THEN.test(after) ? 'holds' : 'unknown';
  if (/^(?:if|!)(?:\s|$)|\|\|/.test(before)) return 'unknown';
  if (EXITS_AFTER.test(after)) return 'holds';
  if (PASSES_AFTER.test(after)) return 'ignored';
  const isLast = next === undefined || EXITS_NEXT.test(next);
  if (after || before.includes('&&')) return isLast && !after.includes('||') ? 'holds' : 'unknown';
  return isLast || ends ? 'holds' : ends === undefined || /\$\?|PIPESTATUS/.test(next) ? 'unknown' : 'ignored';
}

/** Whether a failure ends the script after these lines. Undefined if a file that it reads in may have set that. */
function stopsAfter(earlier: readonly string[], atFirst: boolean): boolean | undefined {
  const sign = earlier.map((line) => (OLD_HUSKY.test(line) ? '-' : SETS_OPTION.exec(line)?.[1])).findLast(Boolean);
  return (sign ? sign === '-' : atFirst) || (earlier.some((line) => READS_FILE.test(line)) ? undefined : false);
}

function* callsIn(script: Script): Generator<Call> {
  const text = script.text.replace(/\r$/gm, '');
  const { commands } = parse(text);
  const statements = commands.filter(({ command }) => command.type !== 'Function');
  const functions = commands.flatMap(({ command }) => (command.type === 'Function' ? command : []));
  const lines = statements.map(({ command: { pos, end } }) => text.slice(pos, end));
  const takesRefs = /^pre-(?:push|receive)$/.test(script.hook);
  for (const [order, statement] of statements.entries())
    for (const command of decidingCommands(statement)) {
      if (command.type !== 'Command' || !command.name) continue;
      const words = [command.name, ...command.args].map((word) => (word.type === 'Word' ? word.value : word.text));
      const call = callBy(words, script);
      if (!call) continue;
      const above = lines.slice(0, order);
      // Once a line above calls one function, any of them may run.
      const callsOne = functions.some(({ name }) => above.some((line) => line.split(/[^\w:.-]+/).includes(name.value)));
      const earlier = [...(callsOne ? functions.map(({ pos, end }) => text.slice(pos, end)) : []), ...above];
      const before = text.slice(statement.command.pos, command.pos).trim();
      const own = text.slice(command.pos, command.end);
      const after = text.slice(command.end, statement.command.end).trim();
      const verdicts: Verdict[] = [
        takesRefs && /< *\/dev\/(?:null|tty)/.test(own) ? 'starved' : call.verdict,
        byEarlierLines(earlier, takesRefs && !before.endsWith('|') && !own.includes('<')),
        byWhatFollows(before, after, lines[order + 1], words[0] === 'exec' || stopsAfter(earlier, script.stopsOnError)),
      ];
      // What is not understood may undo what is.
      const verdict = verdicts.includes('unknown') ? 'unknown' : verdicts.find((found) => found !== 'holds');
      yield { words: call.words, verdict: verdict ?? 'holds' };
    }
}

/** One call that holds is enough. */
export function findCall(script: Script): Call | undefined {
  const calls = [...callsIn(script)];
  return calls.find(({ verdict }) => verdict === 'holds') ?? calls[0];
}
