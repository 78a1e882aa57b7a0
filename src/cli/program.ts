import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { printable } from '../base/escape.js';
import { STATUSES } from '../languages/status.js';
import { packageVersion } from '../package-root.js';
import { HOOK_NAMES } from '../repo/config/settings.js';
import * as answers from './answers/commands.js';
import { hookCommand } from './hook.js';
import { mcpCommand } from './mcp.js';
import * as occasional from './occasional.js';
import { siteCommand } from './site.js';
import type { ExitCode, Handler, Terminal } from './terminal.js';
import { verifyCommand } from './verify.js';

const STRICT = new Option('--strict', 'fail on warnings too');
const NO_CACHE = new Option('--no-cache', 'neither read nor write the cache');
const CHECKING = [new Option('--hooks', "run the config's operator commands this once"), STRICT, NO_CACHE];
const DRY_RUN = new Option('--dry-run', 'show the changes as a diff, and write nothing');
const CATEGORY = new Option('--category <category>', "the record's category");
const MANAGER = new Option('--manager <name>', 'the hook manager (default: the one in use, or husky)');

const formats = (...choices: string[]): Option =>
  new Option('--format <format>', 'how to print the result').choices(choices).default('text');
const USUAL = [formats('text', 'json')];
const EDITING = [...USUAL, DRY_RUN];
const REPORTING = [formats('text', 'json', 'sarif', 'github', 'gitlab'), ...CHECKING];

const HOOK_SUMMARIES = {
  'pre-commit': 'check what a commit will record (git hook)',
  'pre-merge-commit': 'check what a merge will record (git hook)',
  'pre-push': 'check the tip of every pushed ref (git hook)',
};
const EXIT_CODES = 'Exit codes: 0 passed, 1 findings or a failed operator command, 2 could not run.';

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const DIR = new Option('--dir <folder>', 'read only the records in this folder; may be repeated').argParser(collect);

function count(typed: string): number {
  if (!/^[1-9]\d*$/.test(typed)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(typed);
}

function statuses(typed: string, earlier: string[] = []): string[] {
  const named = typed.toLowerCase().split(/\s*,\s*/);
  if (!named.every((word) => STATUSES.some((status) => status === word)))
    throw new InvalidArgumentError(`The statuses are ${STATUSES.join(', ')}.`);
  return [...earlier, ...named];
}

/** Every command and flag. `done` receives the exit code of the one that ran. */
function defineProgram(terminal: Terminal, done: (code: ExitCode) => void): Command {
  const { program: runner = 'adr-guard' } = terminal;
  const examples = (...lines: string[]): string =>
    `\nExamples:\n${lines.map((line) => `  ${printable(runner)} ${line}`).join('\n')}`;
  const shown = examples('init', 'verify', 'new "Use queues for mail"', 'supersede 6 --by 11');
  const program = new Command('adr-guard')
    .description('Git hooks that keep Architecture Decision Records true.')
    .version(packageVersion())
    .exitOverride()
    // npx would take a `--help` that comes before any command for its own.
    .showHelpAfterError(`Run \`${printable(runner)} help\` for usage.`)
    .addHelpText('after', `${shown}\n\n${EXIT_CODES}`)
    .configureOutput({
      // Only help and the version that were asked for come this way.
      writeOut: (text) => {
        terminal.print(text);
        done(0);
      },
      outputError: (text, write) => write(text.replace(/[^\n]+/g, printable)),
    });
  const define = (usage: string, summary: string, handler: Handler<never>, options = USUAL): Command => {
    const command = program.command(usage).description(summary);
    command.showHelpAfterError(`Run \`${printable(runner)} help ${command.name()}\` for usage.`);
    for (const option of options) command.addOption(option);
    return command.action(async () => done(await handler(terminal, command.args, command.opts() as never)));
  };

  define('init', 'install the git hooks, in a clone or on a server', occasional.initCommand, EDITING)
    .addOption(MANAGER.choices(['husky', 'lefthook', 'pre-commit', 'git']))
    .option('--hooks', 'run operator commands for every contributor, without asking each')
    .option('--no-hooks', 'take that flag out of the hooks again')
    .option('--uninstall', 'take back what init added')
    .addHelpText('after', examples('init', 'init --dry-run', 'init --manager git'));
  define('verify [dir...]', 'check the records, by hand or in CI', verifyCommand, [...REPORTING, DRY_RUN])
    .option('--staged', 'check the index instead of the work tree')
    .option('--rev <rev>', 'check a commit instead of the work tree')
    .option('--base <ref>', 'report only what is new since the merge base with this ref')
    .option('--drift', 'also hold the records against the code and pages of the whole tree')
    .option('--fix', 'mend each finding that has one safe answer')
    .addHelpText('after', examples('verify', 'verify --base origin/main --format github', 'verify --drift --fix'));
  define('list [dir...]', 'show the log as a table', answers.listCommand)
    .option('--active', 'leave out superseded, deprecated and rejected records')
    .option('--status <status>', 'only those with this status; may be repeated, or a list with commas', statuses)
    .option('--rev <rev>', 'as it was at a commit')
    .addHelpText('after', examples('list --active', 'list --status proposed', 'list --rev v1.0.0'));
  define('show <id>', 'show a record, and what is in force in its place', answers.showCommand, [...USUAL, DIR])
    .option('--full', 'all of its decision, and every item of each list')
    .addHelpText('after', examples('show 6'));
  define('search <words...>', 'find the records that deal with something', answers.searchCommand, [...USUAL, DIR])
    .option('--limit <n>', 'how many to show', count, 10)
    .addHelpText('after', examples('search how do we retry failed payments'));
  const briefing = [formats('markdown', 'text', 'json').default('markdown'), DIR];
  define(
    'brief [path...]',
    'quote the decisions in force, or those that govern some paths',
    answers.briefCommand,
    briefing,
  )
    .option('--max-chars <n>', 'shorten the least relevant until the Markdown fits', count)
    .addHelpText('after', examples('brief', 'brief src/billing --max-chars 8000'));
  define('changes [dir...]', 'show what a branch does to the log', answers.changesCommand, [
    formats('text', 'markdown', 'json'),
  ])
    .option('--base <ref>', 'compare with the merge base with this ref (default: the default branch)')
    .option('--staged', 'of the index instead of the work tree')
    .option('--rev <rev>', 'of a commit instead of the work tree')
    .addHelpText('after', examples('changes --base origin/main --format markdown'));
  define('mcp [dir...]', 'serve the log to a coding agent, read-only, over stdio', mcpCommand, [])
    .option('--cwd <folder>', 'a folder of the repository, if the agent starts it elsewhere')
    .addHelpText('after', examples('mcp'));
  define('site [dir...]', 'publish the log as a static site', siteCommand)
    .requiredOption('--out <folder>', 'where to write it: a new or empty folder, or an earlier site')
    .option('--title <title>', "the site's name (default: from the repository's)")
    .option('--source-url <url>', 'the address in front of the path of a file (default: from the `origin` remote)')
    .addHelpText('after', examples('site --out _site'));
  define('for [path...]', 'show the decisions in force that govern each file', answers.forCommand)
    .option('--staged', 'the files that the next commit changes')
    .addHelpText('after', examples('for src/billing/invoice.ts', 'for --staged'));
  define('new <topic>', "write a new record in the log's own style", occasional.newCommand, [...EDITING, CATEGORY])
    .option('--status <status>', 'its status (default: proposed, or accepted with --supersedes or --amends)')
    .option('--supersedes <id>', 'a record that it replaces; may be repeated', collect)
    .option('--amends <id>', 'a record that it changes, and leaves in force; may be repeated', collect)
    .option('--dir <folder>', 'the log to add it to, where there are several')
    .addHelpText('after', examples('new "Use queues for mail" --supersedes 6'));
  define('supersede <old>', 'mark a record as superseded, in both records', occasional.supersedeCommand, EDITING)
    .requiredOption('--by <new>', 'the record that replaces it')
    .option('--partial', 'only a part is replaced, and the old record stays in force')
    .addHelpText('after', examples('supersede 6 --by 11', 'supersede ADR-2 --by ADR-5 --partial'));
  define('amend <old>', 'mark a record as amended, in both records', occasional.amendCommand, EDITING)
    .requiredOption('--by <new>', 'the record that amends it')
    .addHelpText('after', examples('amend 6 --by 11'));
  define('status <id> <status>', "set a record's status", occasional.statusCommand, EDITING).addHelpText(
    'after',
    examples('status 11 accepted'),
  );
  const renumbering = 'move a record to a free number, with its citations';
  define('renumber <record> [number]', renumbering, occasional.renumberCommand, EDITING).addHelpText(
    'after',
    examples('renumber docs/adr/0011-use-queues.md', 'renumber 11 14'),
  );
  define('index [dir...]', 'print the index page', occasional.indexCommand, EDITING)
    .option('--write', "keep it as a marked block in the log's README or index page")
    .addHelpText('after', examples('index --write'));
  define('graph [id|dir...]', "show what supersedes and amends what, or one record's family", answers.graphCommand, [
    formats('text', 'mermaid', 'dot', 'json'),
  ])
    .option('--all', 'also show records with no supersession or amendment')
    .addHelpText('after', examples('graph', 'graph 6', 'graph --format dot | dot -Tsvg > decisions.svg'));
  define('pre-create <topic>', 'check a topic before writing its record', answers.preCreateCommand)
    .addOption(CATEGORY)
    .addHelpText('after', examples('pre-create "How do we queue mail?" --category backend'));
  define(
    'explain [rule]',
    "show a rule's reason and examples, or list the rules",
    occasional.explainCommand,
  ).addHelpText('after', examples('explain stale-status'));
  define('doctor', 'say whether the hooks will really run here', occasional.doctorCommand).addHelpText(
    'after',
    examples('doctor'),
  );
  define('trust', 'review the operator commands, and allow or deny them for this clone', occasional.trustCommand)
    .addOption(new Option('--yes', 'allow them without asking').conflicts('deny'))
    .option('--deny', 'do not run them')
    .addHelpText('after', examples('trust', 'trust --deny'));
  for (const hook of HOOK_NAMES) {
    const usage = hook === 'pre-push' ? `${hook} [remote] [url]` : `${hook} [file...]`;
    define(usage, HOOK_SUMMARIES[hook], hookCommand(hook), REPORTING).addHelpText('after', examples(hook));
  }
  const receiving = [formats('text', 'json'), STRICT, NO_CACHE];
  define(
    'pre-receive',
    'check every ref that a server receives (git hook)',
    occasional.receiveCommand,
    receiving,
  ).addHelpText('after', examples('pre-receive'));
  const installing = 'point git at the husky hooks (the `prepare` script)';
  define('install-husky', installing, occasional.installHuskyCommand, [formats('text')]).addHelpText(
    'after',
    examples('install-husky'),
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
