import { parse, type SyntaxNode } from 'unbash';
import { START_FUNCTION } from '../our-lines.js';

// Analyses a hook's shell script without running it, and recognises the usual ways to call adr-guard. Only top-level
// statements are examined.

export interface Script {
  text: string;
  hook: string;
  /** True if the script is run with `sh -e`, so any failing command ends it. */
  stopsOnError: boolean;
  /** Reads another script that this one calls by its path. */
  read?(path: string): string;
}

/**
 * What happens to a script's call to adr-guard:
 * - `holds`: the call runs, and its failure fails the hook.
 * - `unreached`: the script exits before the call.
 * - `starved`: the call does not get the refs that git passes on stdin.
 * - `ignored`: the script passes even if the call fails.
 * - `conditional`: the script may exit before the call.
 * - `unknown`: the script is not understood.
 */
export type CallVerdict = 'holds' | 'unreached' | 'starved' | 'ignored' | 'conditional' | 'unknown';

interface GuardCall {
  words: string[];
  verdict: CallVerdict;
}

const GUARD_PROGRAM = /(?:^|[\\/])(?:adr-guard(?:@[^/]*)?|bin\.cjs)$/;
/**
 * A shell expression for the script's own file name, such as `$(basename "$0")`. In a hook, that is the hook's name.
 */
const SCRIPT_OWN_NAME = /^\$(?:\(basename "?\$0"?\)|\{0##\*\/\})$/;
/** Programs that only start the command that they are given, and exit with its exit code. */
const WRAPPER_PROGRAM = new RegExp(
  String.raw`^(?:[\w./-]*/)?(?:${START_FUNCTION}|exec|env|command|nice|timeout|node|npx|npm|pnpm|yarn|bunx?|mise|asdf|volta)$|^\$\(command -v .*node`,
);

/** A statement that always ends the script: `exit`, or `exec` with a command. */
const ALWAYS_EXITS = /^exit\b|^exec +[^\s<>\d]/;
/** A statement that may end the script with success, such as `[ -n "$CI" ] && exit 0`. */
const MAY_EXIT = /(?<!\|\| *)\b(?:exit(?: +0\b| *(?:$|[;}]))|exec +[^\s<>\d])|\|\| *exit +0\b/m;
const READS_INPUT =
  /^(?:while +(?:IFS=\S* +)?read|read|mapfile|readarray)\b[^<]*$|^cat *>|^git[ -]lfs pre-push[^<]*$|^\w+="?\$\((?:cat|(?:cat |< ?)\/dev\/stdin)\)/;
const MAY_READ_INPUT = /(?<!\| *|[\w./-])(?:read|cat|grep|awk|sed|cut|sort|uniq|head|tail|wc|xargs|tee|tr)\b/;
/** A call to another script, which may consume the same stdin, or a redirection of stdin with `exec <`. */
const MAY_SHARE_INPUT =
  /(?:^|[;&|(] *|\b(?:if|then|do|else) +)(?:(?:ba)?sh |\. |source |[\w."$/{}-]*\/[^=\s]*(?:\s|$)|exec *0?<)/m;
/** `set -e` or `set +e` in any spelling. The group is the sign. */
const SETS_ERREXIT = /^set .*?([-+])(?:[a-z]*e|o errexit)/;
const SOURCES_FILE = /^(?:\.|source) /;
/** The line that sources husky 8's runner, which runs the script again with `sh -e`. */
const SOURCES_HUSKY_8 = /^\. .*husky\.sh"?$/;

/** Any commands that end in an `exit` with a non-zero code. */
const FAILING_EXIT = String.raw`(?:(?!\bexit\b)[^{}])*\bexit +[1-9]\d*[;\s]+`;
/** The rest of a statement that exits if the call failed, such as `|| exit 1`. */
const EXITS_AFTER = new RegExp(String.raw`^\|\|\s*(?:exit(?: +(?:[1-9]\d*|"?\$\?"?))?|\{${FAILING_EXIT}\})$`);
/** A next statement that exits if the call failed, such as `exit $?` or `if [ $? -ne 0 ]; then exit 1; fi`. */
const EXITS_NEXT = new RegExp(
  String.raw`^exit(?: +"?\$\?"?)?$|^if \[+ "?\$\?"? (?:-ne|!=|-gt) "?0"? \]+[;\s]+then${FAILING_EXIT}fi$`,
);
const EXITS_IN_THEN = new RegExp(String.raw`^[;\s]*then${FAILING_EXIT}fi$`);
/** The rest of a statement that hides a failure of the call, such as `|| true`. */
const IGNORES_FAILURE = /^\|\|\s*(?:true|:|exit +0|echo\b[^|&]*)$/;

export const stopsOnError = (text: string): boolean => /^#!.* -[a-z]*e/.test(text);

/** Removes the shell's quotes and escapes from one word. */
export function unquoted(word: string): string | undefined {
  const command = parse(word).commands[0]?.command;
  return command?.type === 'Command' ? command.name?.value : undefined;
}

/** Returns the index of the word that names adr-guard, or -1 if the words do not call adr-guard for this hook. */
export function guardWordIndex(words: readonly string[], hook: string): number {
  const isHook = (word = ''): boolean => word === hook || SCRIPT_OWN_NAME.test(word);
  return words.findIndex(
    (word, at) => GUARD_PROGRAM.test(word) && isHook(words.slice(at + 1).find((next) => next !== '--')),
  );
}

const HELP_FLAG = /^(?:-h|--help)$/;
/** A command that runs its argument as a shell script. */
const SHELL_COMMAND = /^(?:\.|source|(?:ba)?sh)$/;
const REPOSITORY_ROOT_PREFIX = /^\$\(git rev-parse --show-toplevel\)\//;

/** Finds the call to adr-guard in one command: the command itself, or a call inside the script that it runs. */
function callInCommand(words: string[], script: Script): GuardCall | undefined {
  const [name = '', ...args] = words[0] === 'exec' ? words.slice(1) : words;
  const at = guardWordIndex(words, script.hook);
  const isDirectCall =
    (at === 0 || WRAPPER_PROGRAM.test(words[0] ?? '')) && !words.some((word) => HELP_FLAG.test(word));
  if (at >= 0) return { words, verdict: isDirectCall ? 'holds' : 'unknown' };
  const isShell = SHELL_COMMAND.test(name);
  const given = (isShell ? args.find((arg) => arg[0] !== '-') : name) ?? '';
  const path = given.replace(REPOSITORY_ROOT_PREFIX, './');
  const isText = isShell && args.includes('-c');
  const text = isText ? given : isShell || path.includes('/') ? (script.read?.(path) ?? '') : '';
  const stops = stopsOnError(text) || args.includes('-e');
  return text.includes('adr-guard') ? findCall({ text, hook: script.hook, stopsOnError: stops }) : undefined;
}

/**
 * Returns the commands whose exit code can decide the statement's result: a single command, the last of a pipeline,
 * each of an `&&` or `||` chain, or the condition of an `if`.
 */
function decidingCommands(node: SyntaxNode): SyntaxNode[] {
  if (node.type === 'Statement') return node.background ? [] : decidingCommands(node.command);
  if (node.type === 'AndOr') return node.commands.flatMap(decidingCommands);
  if (node.type === 'Pipeline') return node.commands.slice(-1);
  return node.type === 'If' ? node.clause.commands.slice(0, 1).flatMap(decidingCommands) : [node];
}

function mayTakeInput(line: string): boolean {
  return MAY_READ_INPUT.test(line) || (MAY_SHARE_INPUT.test(line) && !SOURCES_HUSKY_8.test(line));
}

const SETS_TRAP = /^trap /;

/** Judges a call by the statements above it, which may exit first or consume stdin. */
function verdictByEarlierLines(earlier: readonly string[], needsInput: boolean): CallVerdict {
  const has = (shape: RegExp): boolean => earlier.some((line) => shape.test(line));
  if (has(ALWAYS_EXITS)) return 'unreached';
  if (needsInput && has(READS_INPUT)) return 'starved';
  if (has(SETS_TRAP) || (needsInput && earlier.some(mayTakeInput))) return 'unknown';
  return has(MAY_EXIT) ? 'conditional' : 'holds';
}

const NEGATED_IF = /^if +!$/;
/** Text before a call that makes the call a condition (`if`, `!`) or a fallback (`||`). */
const CONDITION_OR_FALLBACK = /^(?:if|!)(?:\s|$)|\|\|/;
const READS_EXIT_STATUS = /\$\?|PIPESTATUS/;

/**
 * Judges whether a failure of the call fails the script. `before` and `after` are the text around the call in its own
 * statement, and `next` is the next statement. `failureEndsScript` is true under `set -e` or `exec`, and undefined if
 * that is not known.
 */
function verdictByExitHandling(
  before: string,
  after: string,
  next: string | undefined,
  failureEndsScript?: boolean,
): CallVerdict {
  if (NEGATED_IF.test(before)) return EXITS_IN_THEN.test(after) ? 'holds' : 'unknown';
  if (CONDITION_OR_FALLBACK.test(before)) return 'unknown';
  if (EXITS_AFTER.test(after)) return 'holds';
  if (IGNORES_FAILURE.test(after)) return 'ignored';
  const isLast = next === undefined || EXITS_NEXT.test(next);
  if (after || before.includes('&&')) return isLast && !after.includes('||') ? 'holds' : 'unknown';
  return isLast || failureEndsScript
    ? 'holds'
    : failureEndsScript === undefined || READS_EXIT_STATUS.test(next)
      ? 'unknown'
      : 'ignored';
}

/**
 * True if `set -e` is in effect after these lines. Undefined if it is not known, because a sourced file may have set
 * it.
 */
function isErrexitOnAfter(earlier: readonly string[], isOnAtStart: boolean): boolean | undefined {
  const sign = earlier
    .map((line) => (SOURCES_HUSKY_8.test(line) ? '-' : SETS_ERREXIT.exec(line)?.[1]))
    .findLast(Boolean);
  return (sign ? sign === '-' : isOnAtStart) || (earlier.some((line) => SOURCES_FILE.test(line)) ? undefined : false);
}

const HOOK_WITH_REFS_ON_STDIN = /^pre-(?:push|receive)$/;
const REDIRECTS_STDIN_AWAY = /< *\/dev\/(?:null|tty)/;

function* callsIn(script: Script): Generator<GuardCall> {
  const text = script.text.replace(/\r$/gm, '');
  const { commands } = parse(text);
  const statements = commands.filter(({ command }) => command.type !== 'Function');
  const functions = commands.flatMap(({ command }) => (command.type === 'Function' ? command : []));
  const lines = statements.map(({ command: { pos, end } }) => text.slice(pos, end));
  const takesRefs = HOOK_WITH_REFS_ON_STDIN.test(script.hook);
  for (const [index, statement] of statements.entries())
    for (const command of decidingCommands(statement)) {
      if (command.type !== 'Command' || !command.name) continue;
      const words = [command.name, ...command.args].map((word) => (word.type === 'Word' ? word.value : word.text));
      const call = callInCommand(words, script);
      if (!call) continue;
      const above = lines.slice(0, index);
      // If an earlier line calls any shell function, assume that all of the script's functions may have run.
      const callsOne = functions.some(({ name }) => above.some((line) => line.split(/[^\w:.-]+/).includes(name.value)));
      const earlier = [...(callsOne ? functions.map(({ pos, end }) => text.slice(pos, end)) : []), ...above];
      const before = text.slice(statement.command.pos, command.pos).trim();
      const own = text.slice(command.pos, command.end);
      const after = text.slice(command.end, statement.command.end).trim();
      const verdicts: CallVerdict[] = [
        takesRefs && REDIRECTS_STDIN_AWAY.test(own) ? 'starved' : call.verdict,
        verdictByEarlierLines(earlier, takesRefs && !before.endsWith('|') && !own.includes('<')),
        verdictByExitHandling(
          before,
          after,
          lines[index + 1],
          words[0] === 'exec' || isErrexitOnAfter(earlier, script.stopsOnError),
        ),
      ];
      // `unknown` overrides the other verdicts, because code that is not understood may invalidate them.
      const verdict = verdicts.includes('unknown') ? 'unknown' : verdicts.find((found) => found !== 'holds');
      yield { words: call.words, verdict: verdict ?? 'holds' };
    }
}

/** Finds the script's call to adr-guard. If there are several, it prefers one that works, since one is enough. */
export function findCall(script: Script): GuardCall | undefined {
  const calls = [...callsIn(script)];
  return calls.find(({ verdict }) => verdict === 'holds') ?? calls[0];
}
