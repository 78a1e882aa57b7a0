import { type Complete, RootCommand, ShellCompDirective, script } from '@bomb.sh/tab';
import { UserError } from '../base/errors.js';
import { NAMED_STATUSES } from '../languages/status.js';
import { RULE_NAMES } from '../rules/registry.js';
import { type CommandSpec, commandName } from './command-spec.js';
import type { ExitCode, Handler } from './terminal.js';

const SHELLS = ['bash', 'zsh', 'fish', 'powershell'];
/** An argument in a usage line or a flag, such as `<id>` or `[dir...]`. */
const PLACEHOLDER = /[<[]([^.>\]]+)(\.{3})?[>\]]/g;
const PATH_PLACEHOLDERS = ['dir', 'file', 'folder', 'path', 'record', 'id|dir'];
/** The library's bash script does not let bash complete file names. This line does. */
const BASH_FILE_NAMES = 'complete -o default -F __adr_guard_complete adr-guard\n';

/** Prints the script that a shell loads once. On each Tab, that script calls `adr-guard complete`. */
export const completionCommand: Handler = async (terminal, [shell = '']) => {
  if (!SHELLS.includes(shell))
    throw new UserError(`there is no completion for "${shell}"; the shells are ${SHELLS.join(', ')}`);
  script(shell, 'adr-guard', 'adr-guard');
  if (shell === 'bash') terminal.print(BASH_FILE_NAMES);
  return 0;
};

/**
 * Prints what may follow the words typed so far. Only words from the command table are offered, because bash expands
 * what it is given. File names are left to the shell.
 */
export function printCompletions(specs: readonly CommandSpec[], typed: readonly string[]): ExitCode {
  const visible = specs.filter(({ isHidden }) => !isHidden);
  const wordsFor: Record<string, readonly string[] | undefined> = {
    command: visible.map(commandName),
    rule: RULE_NAMES,
    shell: SHELLS,
    status: NAMED_STATUSES,
  };
  let wantsPath = false;
  const offering =
    (placeholder: string, words = wordsFor[placeholder] ?? []) =>
    (offer: Complete): void => {
      wantsPath = PATH_PLACEHOLDERS.includes(placeholder);
      for (const word of words) offer(word, '');
    };

  const root = new RootCommand();
  root.optionLookupMode = 'local';
  root.option('help', 'list the commands').option('version', 'show the version');
  root.command('help', "show a command's flags and examples").argument('command', offering('command'));
  for (const spec of visible) {
    const command = root.command(commandName(spec), spec.summary).option('help', 'show the flags and examples');
    for (const [, name = '', dots] of spec.usage.matchAll(PLACEHOLDER)) command.argument(name, offering(name), !!dots);
    for (const option of spec.options) {
      const [[, value] = []] = option.flags.matchAll(PLACEHOLDER);
      command.option(option.name(), option.description, value && offering(value, option.argChoices));
    }
  }
  // The library would always tell the shell not to complete file names.
  Object.defineProperty(root, 'directive', {
    get: () => ShellCompDirective[wantsPath ? 'ShellCompDirectiveDefault' : 'ShellCompDirectiveNoFileComp'],
    set: () => {},
  });
  root.parse([...typed]);
  return 0;
}
