import { Command, CommanderError } from 'commander';
import { printable } from '../base/escape.js';
import { packageVersion } from '../package-root.js';
import { type CommandSpec, commandName } from './command-spec.js';
import { allCommands, COMMANDS } from './commands.js';
import type { ExitCode, Terminal } from './terminal.js';

const EXAMPLES = ['init', 'verify', 'new "Use queues for mail"', 'supersede 6 --by 11', 'init --uninstall'];
const EXIT_CODES = 'Exit codes: 0 passed, 1 a check failed, 2 could not run.';
const NAME_OTHER_THAN_HELP = /^(?!help$)\w/;
const OPTIONS_IN_USAGE = /\[options\] ?/;

const commandNamed = (name: string | undefined): CommandSpec | undefined =>
  allCommands().find((spec) => commandName(spec) === name);

/** `done` receives the exit code of the command that ran. With `only`, no other command is defined, which saves time. */
function defineProgram(terminal: Terminal, done: (code: ExitCode) => void, only?: CommandSpec): Command {
  const runner = printable(terminal.program ?? 'adr-guard');
  const examples = (lines: readonly string[]): string =>
    `\nExamples:\n${lines.map((line) => `  ${runner} ${line}`).join('\n')}`;
  const program = new Command('adr-guard')
    .description('Git hooks that keep Architecture Decision Records true.')
    .version(packageVersion())
    .exitOverride()
    // Suggest `help`, because npx treats a `--help` in front of any command as its own flag.
    .showHelpAfterError(`Run \`${runner} help\` for usage.`)
    .addHelpText('after', `${examples(EXAMPLES)}\n\n${EXIT_CODES}`)
    .configureHelp({
      subcommandTerm: (command) => `${command.name()} ${command.usage().replace(OPTIONS_IN_USAGE, '')}`,
    })
    .configureOutput({
      // Commander writes to stdout only for `--help` and `--version`, and both count as success.
      writeOut: (text) => {
        terminal.print(text);
        done(0);
      },
      outputError: (text, write) => write(text.replace(/[^\n]+/g, printable)),
    });
  for (const [heading, specs] of Object.entries(COMMANDS)) {
    for (const spec of specs.filter((one) => !only || one === only)) {
      const command = program
        .command(spec.usage, { hidden: spec.isHidden })
        .description(spec.summary)
        .helpGroup(heading)
        .showHelpAfterError(`Run \`${runner} help ${commandName(spec)}\` for usage.`)
        .addHelpText('after', examples(spec.examples ?? [commandName(spec)]))
        .action(async () => done(await spec.handler(terminal, command.args, command.opts() as never)));
      for (const option of spec.options) command.addOption(option);
    }
  }
  return program.commandsGroup('Help:').helpCommand('help [command]', "show a command's flags and examples");
}

export async function runProgram(typed: readonly string[], terminal: Terminal): Promise<ExitCode> {
  // For `help verfy`, parse `verfy` alone, so that Commander suggests the nearest command.
  const isMistyped = typed[0] === 'help' && NAME_OTHER_THAN_HELP.test(typed[1] ?? '') && !commandNamed(typed[1]);
  const args = isMistyped ? typed.slice(1, 2) : typed;
  let code: ExitCode = 2;
  const done = (result: ExitCode): void => {
    code = result;
  };
  try {
    await defineProgram(terminal, done, commandNamed(args[0])).parseAsync(args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
  }
  return code;
}
