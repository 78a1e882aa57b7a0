import { Command, CommanderError } from 'commander';
import { printable } from '../base/escape.js';
import { packageVersion } from '../package-root.js';
import { COMMANDS, type CommandSpec } from './commands.js';
import type { ExitCode, Terminal } from './terminal.js';

const EXAMPLES = ['init', 'verify', 'new "Use queues for mail"', 'supersede 6 --by 11', 'init --uninstall'];
const EXIT_CODES = 'Exit codes: 0 passed, 1 findings or a failed operator command, 2 could not run.';

const nameOf = ({ usage }: CommandSpec): string => usage.replace(/ .*/, '');
const commandNamed = (name: string | undefined): CommandSpec | undefined =>
  Object.values(COMMANDS)
    .flat()
    .find((spec) => nameOf(spec) === name);

/** `done` receives the exit code of the command that ran. A hook is spared defining any but the `only` one. */
function defineProgram(terminal: Terminal, done: (code: ExitCode) => void, only?: CommandSpec): Command {
  const runner = printable(terminal.program ?? 'adr-guard');
  const examples = (lines: readonly string[]): string =>
    `\nExamples:\n${lines.map((line) => `  ${runner} ${line}`).join('\n')}`;
  const program = new Command('adr-guard')
    .description('Git hooks that keep Architecture Decision Records true.')
    .version(packageVersion())
    .exitOverride()
    // npx would take a `--help` that comes before any command for its own.
    .showHelpAfterError(`Run \`${runner} help\` for usage.`)
    .addHelpText('after', `${examples(EXAMPLES)}\n\n${EXIT_CODES}`)
    .configureHelp({ subcommandTerm: (command) => `${command.name()} ${command.usage().replace(/\[options\] ?/, '')}` })
    .configureOutput({
      // Only help and the version that were asked for come this way.
      writeOut: (text) => {
        terminal.print(text);
        done(0);
      },
      outputError: (text, write) => write(text.replace(/[^\n]+/g, printable)),
    });
  for (const [heading, specs] of Object.entries(COMMANDS)) {
    for (const spec of specs.filter((one) => !only || one === only)) {
      const command = program
        .command(spec.usage)
        .description(spec.summary)
        .helpGroup(heading)
        .showHelpAfterError(`Run \`${runner} help ${nameOf(spec)}\` for usage.`)
        .addHelpText('after', examples(spec.examples ?? [nameOf(spec)]))
        .action(async () => done(await spec.handler(terminal, command.args, command.opts() as never)));
      for (const option of spec.options) command.addOption(option);
    }
  }
  return program.commandsGroup('Help:').helpCommand('help [command]', "show a command's flags and examples");
}

export async function runProgram(typed: readonly string[], terminal: Terminal): Promise<ExitCode> {
  // On its own, a mistyped name is answered with the nearest one.
  const isMistyped = typed[0] === 'help' && /^(?!help$)\w/.test(typed[1] ?? '') && !commandNamed(typed[1]);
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
