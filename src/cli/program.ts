import { Command, CommanderError, Option } from 'commander';
import { printable } from '../base/text.js';
import { packageVersion } from '../package-root.js';
import { HOOK_NAMES } from '../rules/settings.js';
import { hookCommand } from './hook.js';
import * as occasional from './occasional.js';
import type { ExitCode, Terminal } from './terminal.js';
import { verifyCommand } from './verify.js';

const REPORT_FORMATS = ['text', 'json', 'sarif', 'github', 'gitlab'];

const HOOK_SUMMARIES = {
  'pre-commit': 'check what a commit will record (git hook)',
  'pre-merge-commit': 'check what a merge will record (git hook)',
  'pre-push': 'check the tip of every pushed ref (git hook)',
};

/** Every command and flag. `done` receives the exit code of the one that ran. */
function defineProgram(terminal: Terminal, done: (code: ExitCode) => void): Command {
  const program = new Command('adr-guard')
    .description('Git hooks that keep Architecture Decision Records true.')
    .version(packageVersion())
    .exitOverride()
    .showHelpAfterError('Run with --help for usage.')
    .configureOutput({
      // Only help and the version that were asked for come this way.
      writeOut: (text) => {
        terminal.print(text);
        done(0);
      },
      outputError: (text, write) => write(text.replace(/[^\n]+/g, printable)),
    });
  const examples = (...lines: string[]): string =>
    `\nExamples:\n${lines.map((line) => `  adr-guard ${line}`).join('\n')}`;
  program.addHelpText(
    'after',
    `${examples('init', 'verify', 'new "Use queues for mail"', 'supersede 6 --by 11')}\n\nExit codes: 0 passed, 1 findings or a failed operator command, 2 could not run.`,
  );

  type Handler = (terminal: Terminal, args: string[], options: never) => Promise<ExitCode>;
  const define = (
    usage: string,
    summary: string,
    handler: Handler,
    shown: string[],
    formats: readonly string[] = ['text', 'json'],
  ): Command =>
    program
      .command(usage)
      .description(summary)
      .addOption(new Option('--format <format>', 'how to print the result').choices(formats).default('text'))
      .addHelpText('after', examples(...shown))
      .action(async function () {
        done(await handler(terminal, this.args, this.opts() as never));
      });
  const checking = (command: Command): Command =>
    command
      .option('--hooks', "run the config's operator commands this once")
      .option('--strict', 'fail on warnings too')
      .option('--no-cache', 'neither read nor write the cache');
  const editing = (command: Command): Command =>
    command.option('--dry-run', 'show the changes as a diff, and write nothing');

  editing(
    define('init', 'install the three git hooks', occasional.initCommand, [
      'init',
      'init --dry-run',
      'init --manager git',
    ]),
  )
    .addOption(
      new Option('--manager <name>', 'the hook manager (default: the one in use, or husky)').choices([
        'husky',
        'lefthook',
        'pre-commit',
        'git',
      ]),
    )
    .option('--hooks', 'run operator commands for every contributor, without asking each')
    .option('--no-hooks', 'take that flag out of the hooks again')
    .option('--uninstall', 'take back what init added');
  editing(
    checking(
      define(
        'verify [dir...]',
        'check the records, by hand or in CI',
        verifyCommand,
        ['verify', 'verify --base origin/main --format github', 'verify --fix'],
        REPORT_FORMATS,
      ),
    ),
  )
    .option('--staged', 'check the index instead of the work tree')
    .option('--rev <rev>', 'check a commit instead of the work tree')
    .option('--base <ref>', 'report only what is new since the merge base with this ref')
    .option('--fix', 'mend each finding that has one safe answer');
  define('list [dir...]', 'show the log as a table', occasional.listCommand, ['list --active']).option(
    '--active',
    'leave out superseded, deprecated and rejected records',
  );
  editing(
    define('new <topic>', "write a new record in the log's own style", occasional.newCommand, [
      'new "Use queues for mail" --supersedes 6',
    ]),
  )
    .option('--category <category>', "the record's category")
    .option('--status <status>', 'its status (default: proposed, or accepted with --supersedes)')
    .option('--supersedes <id>', 'a record that it replaces; may be repeated', (id: string, earlier: string[] = []) => [
      ...earlier,
      id,
    ])
    .option('--dir <folder>', 'the log to add it to, where there are several');
  editing(
    define('supersede <old>', 'mark a record as superseded, in both records', occasional.supersedeCommand, [
      'supersede 6 --by 11',
      'supersede ADR-6 --by ADR-11 --partial',
    ]),
  )
    .requiredOption('--by <new>', 'the record that replaces it')
    .option('--partial', 'only a part is replaced, and the old record stays in force');
  editing(define('status <id> <status>', "set a record's status", occasional.statusCommand, ['status 11 accepted']));
  editing(
    define(
      'renumber <record> [number]',
      'move a record to a free number, with its citations',
      occasional.renumberCommand,
      ['renumber docs/adr/0011-use-queues.md', 'renumber 11 14'],
    ),
  );
  editing(define('index [dir...]', 'print the index page', occasional.indexCommand, ['index --write'])).option(
    '--write',
    "keep it as a marked block in the log's README.md or index.md",
  );
  define(
    'graph [dir...]',
    'show what supersedes what',
    occasional.graphCommand,
    ['graph', 'graph --format dot | dot -Tsvg > decisions.svg'],
    ['text', 'mermaid', 'dot', 'json'],
  ).option('--all', 'also show records with no supersession');
  define('pre-create <topic>', 'check a topic before writing its record', occasional.preCreateCommand, [
    'pre-create "How do we queue mail?" --category backend',
  ]).option('--category <category>', "the record's category");
  define('explain [rule]', "show a rule's reason and examples, or list the rules", occasional.explainCommand, [
    'explain stale-status',
  ]);
  define('doctor', 'say whether the hooks will really run here', occasional.doctorCommand, ['doctor']);
  define('trust', 'review the operator commands, and allow or deny them for this clone', occasional.trustCommand, [
    'trust',
    'trust --deny',
  ])
    .addOption(new Option('--yes', 'allow them without asking').conflicts('deny'))
    .option('--deny', 'do not run them');
  for (const hook of HOOK_NAMES) {
    const usage = hook === 'pre-push' ? `${hook} [remote] [url]` : `${hook} [file...]`;
    checking(
      define(
        usage,
        HOOK_SUMMARIES[hook],
        (io, args, options) => hookCommand(io, hook, args, options),
        [hook],
        REPORT_FORMATS,
      ),
    );
  }
  define(
    'install-husky',
    'point git at the husky hooks (the `prepare` script)',
    occasional.installHuskyCommand,
    ['install-husky'],
    ['text'],
  );
  return program;
}

export async function runProgram(args: readonly string[], terminal: Terminal): Promise<ExitCode> {
  let code: ExitCode = 2;
  try {
    await defineProgram(terminal, (result) => {
      code = result;
    }).parseAsync(args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
  }
  return code;
}
