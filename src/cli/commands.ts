import { InvalidArgumentError, Option } from 'commander';
import { nearest } from '../base/nearest.js';
import { STATUSES } from '../languages/status.js';
import { RULE_NAMES } from '../rules/registry.js';
import * as answers from './answers/commands.js';
import type { CommandSpec } from './command-spec.js';
import { completionCommand, printCompletions } from './completion.js';
import { hookCommand } from './hook.js';
import { mcpCommand } from './mcp.js';
import * as occasional from './occasional.js';
import { siteCommand } from './site.js';
import { verifyCommand } from './verify.js';

// The command table: every command and flag, with its help text.

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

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

function ruleNames(typed: string, earlier: string[] = []): string[] {
  if (!RULE_NAMES.some((name) => name === typed))
    throw new InvalidArgumentError(`No rule has that name; the nearest is ${nearest(typed, RULE_NAMES)}.`);
  return [...earlier, typed];
}

const flag = (flags: string, description: string): Option => new Option(flags, description);
const repeated = (flags: string, description: string): Option =>
  flag(flags, `${description}; may be repeated`).argParser(collect);
const formats = (...choices: string[]): Option =>
  flag('--format <format>', 'how to print the result').choices(choices).default(choices[0]);

const TEXT_OR_JSON = formats('text', 'json');
const STRICT = flag('--strict', 'fail on warnings too');
const NO_CACHE = flag('--no-cache', 'neither read nor write the cache');
const DRY_RUN = flag('--dry-run', 'show the changes as a diff, and write nothing');
const CATEGORY = flag('--category <category>', "the record's category");
const DIR = repeated('--dir <folder>', 'read only the records in this folder');
const TAG = repeated('--tag <tag>', 'only the records with this tag');
const EDITING = [TEXT_OR_JSON, DRY_RUN];
const REPORTING = [
  formats('text', 'json', 'sarif', 'github', 'gitlab'),
  flag('--hooks', "also run the config's before and after commands, this once"),
  STRICT,
  NO_CACHE,
];

const CHECKING: CommandSpec[] = [
  {
    usage: 'verify [dir...]',
    summary: 'check the records, by hand or in CI',
    handler: verifyCommand,
    options: [
      ...REPORTING,
      DRY_RUN,
      flag('--staged', 'check the staged files instead of the work tree'),
      flag('--rev <rev>', 'check a commit instead of the work tree'),
      flag('--base <ref>', 'report only the findings that this branch adds, compared with this ref'),
      flag('--drift', 'also check that the code and the other pages agree with the records'),
      flag('--fix', 'fix each finding that has exactly one safe fix'),
      flag('--rule <rule>', 'with --fix, fix only the findings of this rule; may be repeated').argParser(ruleNames),
    ],
    examples: [
      'verify',
      'verify --base origin/main --format github',
      'verify --drift --fix',
      'verify --fix --rule stale-index',
    ],
  },
  {
    usage: 'pre-commit [file...]',
    summary: 'check the staged files before a commit (git hook)',
    handler: hookCommand('pre-commit'),
    options: REPORTING,
  },
  {
    usage: 'pre-merge-commit [file...]',
    summary: 'check the result of a merge before its commit (git hook)',
    handler: hookCommand('pre-merge-commit'),
    options: REPORTING,
  },
  {
    usage: 'pre-push [remote] [url]',
    summary: 'check each branch and tag before a push (git hook)',
    handler: hookCommand('pre-push'),
    options: REPORTING,
  },
  {
    usage: 'pre-receive',
    summary: 'check each branch and tag that a server receives (git hook)',
    handler: occasional.receiveCommand,
    options: [TEXT_OR_JSON, STRICT, NO_CACHE],
  },
  {
    usage: 'explain [rule]',
    summary: "show a rule's reason and examples, or list the rules",
    handler: occasional.explainCommand,
    options: [TEXT_OR_JSON],
    examples: ['explain stale-status'],
  },
];

const SETTING_UP: CommandSpec[] = [
  {
    usage: 'init',
    summary: 'install the git hooks, or remove them with --uninstall',
    handler: occasional.initCommand,
    options: [
      ...EDITING,
      flag(
        '--manager <name>',
        'the hook manager (default: the one in use, or husky in a Node project, or git)',
      ).choices(['husky', 'lefthook', 'pre-commit', 'git']),
      flag('--hooks', "run the config's before and after commands for every contributor, without asking"),
      flag('--no-hooks', 'undo --hooks'),
      flag('--uninstall', 'remove everything that init added'),
    ],
    examples: ['init', 'init --dry-run', 'init --manager git', 'init --uninstall'],
  },
  {
    usage: 'policy [dir...]',
    summary: "suggest config settings that match the log's habits",
    handler: occasional.policyCommand,
    options: [...EDITING, flag('--write', 'add the settings to the config; settings that it already has are kept')],
    examples: ['policy', 'policy --write'],
  },
  {
    usage: 'fetch [name...]',
    summary: 'download the records of the other repositories that the config lists',
    handler: occasional.fetchCommand,
    options: [TEXT_OR_JSON],
    examples: ['fetch', 'fetch org'],
  },
  {
    usage: 'doctor',
    summary: 'check that the hooks will run in this clone',
    handler: occasional.doctorCommand,
    options: [TEXT_OR_JSON],
  },
  {
    usage: 'trust',
    summary: "review the config's before and after commands, and allow or deny them",
    handler: occasional.trustCommand,
    options: [
      TEXT_OR_JSON,
      flag('--yes', 'allow them without asking').conflicts('deny'),
      flag('--deny', 'do not run them'),
    ],
    examples: ['trust', 'trust --deny'],
  },
  {
    usage: 'completion <shell>',
    summary: 'print the Tab completion script for bash, zsh, fish or powershell',
    handler: completionCommand,
    options: [],
    examples: ['completion bash', 'completion powershell'],
  },
  {
    usage: 'complete [word...]',
    summary: 'print what may follow these words; the completion script calls this',
    handler: async (_, words) => printCompletions(allCommands(), words),
    options: [],
    isHidden: true,
  },
  {
    usage: 'install-husky',
    summary: 'switch on the husky hooks (for the `prepare` script)',
    handler: occasional.installHuskyCommand,
    options: [formats('text')],
  },
  {
    usage: 'install-launcher',
    summary: "save Node's path for GUI git clients (for `prepare`)",
    handler: occasional.installLauncherCommand,
    options: [formats('text')],
  },
];

const WRITING: CommandSpec[] = [
  {
    usage: 'new <topic...>',
    summary: "write a new record in the log's own style",
    handler: occasional.newCommand,
    options: [
      ...EDITING,
      CATEGORY,
      flag('--status <status>', 'its status (default: proposed, or accepted with --supersedes or --amends)'),
      repeated('--supersedes <id>', 'a record that it replaces'),
      repeated('--amends <id>', 'a record that it changes but does not replace'),
      flag('--dir <folder>', 'the log to add it to, where there are several'),
      flag('--edit', 'open it in $VISUAL or $EDITOR'),
    ],
    examples: ['new "Use queues for mail" --supersedes 6'],
  },
  {
    usage: 'pre-create <topic...>',
    summary: 'check a topic before writing its record',
    handler: answers.preCreateCommand,
    options: [TEXT_OR_JSON, CATEGORY],
    examples: ['pre-create "How do we queue mail?" --category backend'],
  },
  {
    usage: 'supersede <old>',
    summary: 'record that a newer decision replaces an older one',
    handler: occasional.supersedeCommand,
    options: [
      ...EDITING,
      flag('--by <new>', 'the record that replaces it').makeOptionMandatory(),
      flag('--partial', 'replace only a part; the rest of the old record still applies'),
    ],
    examples: ['supersede 6 --by 11', 'supersede ADR-2 --by ADR-5 --partial'],
  },
  {
    usage: 'amend <old>',
    summary: 'record that a newer decision changes an older one',
    handler: occasional.amendCommand,
    options: [...EDITING, flag('--by <new>', 'the record that amends it').makeOptionMandatory()],
    examples: ['amend 6 --by 11'],
  },
  {
    usage: 'status <id> <status>',
    summary: "set a record's status",
    handler: occasional.statusCommand,
    options: [...EDITING, flag('--reason <text>', 'why the status changes; written into the record with the date')],
    examples: ['status 11 accepted', 'status 12 rejected --reason "The vendor ended the product"'],
  },
  {
    usage: 'renumber <record> [number]',
    summary: 'give a record a free number, and update references to it',
    handler: occasional.renumberCommand,
    options: EDITING,
    examples: ['renumber docs/adr/0011-use-queues.md', 'renumber 11 14'],
  },
  {
    usage: 'index [dir...]',
    summary: 'print a table of contents for the log, or write it with --write',
    handler: occasional.indexCommand,
    options: [...EDITING, flag('--write', "write it between two marker comments in the log's README or index page")],
    examples: ['index --write'],
  },
];

const READING: CommandSpec[] = [
  {
    usage: 'list [dir...]',
    summary: 'show the log as a table',
    handler: answers.listCommand,
    options: [
      TEXT_OR_JSON,
      flag('--active', 'leave out superseded, deprecated and rejected records'),
      flag('--status <status>', 'only the records with this status; may be repeated, or a list with commas').argParser(
        statuses,
      ),
      TAG,
      repeated('--category <category>', 'only the records of this category'),
      flag('--rev <rev>', 'show the log as it was at this commit'),
    ],
    examples: ['list --active', 'list --status proposed', 'list --tag security', 'list --rev v1.0.0'],
  },
  {
    usage: 'show <id>',
    summary: 'show a record, and what has replaced or changed it',
    handler: answers.showCommand,
    options: [TEXT_OR_JSON, DIR, flag('--full', 'show the whole decision and every item of each list')],
    examples: ['show 6'],
  },
  {
    usage: 'search <words...>',
    summary: 'search the records by words or a question',
    handler: answers.searchCommand,
    options: [
      TEXT_OR_JSON,
      DIR,
      TAG,
      flag('--active', 'leave out superseded, deprecated and rejected records'),
      flag('--limit <n>', 'how many records to show').argParser(count).default(10),
    ],
    examples: ['search how do we retry failed payments'],
  },
  {
    usage: 'for [path...]',
    summary: 'show the decisions that apply to each file',
    handler: answers.forCommand,
    options: [TEXT_OR_JSON, flag('--staged', 'use the staged files as the paths')],
    examples: ['for src/billing/invoice.ts', 'for --staged'],
  },
  {
    usage: 'graph [id|dir...]',
    summary: 'show which records supersede and amend which',
    handler: answers.graphCommand,
    options: [
      formats('text', 'mermaid', 'dot', 'json'),
      flag('--all', 'also show records with no supersession or amendment'),
    ],
    examples: ['graph', 'graph 6', 'graph --format dot | dot -Tsvg -o decisions.svg'],
  },
  {
    usage: 'inspect <file>',
    summary: 'show how adr-guard reads a file, to explain a surprising result',
    handler: answers.inspectCommand,
    options: [TEXT_OR_JSON, DIR],
    examples: ['inspect docs/adr/0011-use-queues.md', 'inspect src/mail.ts --format json'],
  },
];

const SHARING: CommandSpec[] = [
  {
    usage: 'changes [dir...]',
    summary: 'summarise how a branch changes the records',
    handler: answers.changesCommand,
    options: [
      formats('text', 'markdown', 'json'),
      flag('--base <ref>', 'the branch to compare with (default: the default branch)'),
      flag('--staged', 'use the staged files instead of the work tree'),
      flag('--rev <rev>', 'use a commit instead of the work tree'),
    ],
    examples: ['changes --base origin/main --format markdown'],
  },
  {
    usage: 'brief [path...]',
    summary: 'print the current decisions as Markdown, all or for some paths',
    handler: answers.briefCommand,
    options: [
      formats('markdown', 'text', 'json'),
      DIR,
      flag(
        '--max-chars <n>',
        'shorten the least relevant decisions until the Markdown fits (default: 12000 with paths, else 60000)',
      ).argParser(count),
      flag('--full', 'quote every decision, however long the Markdown gets').conflicts('maxChars'),
    ],
    examples: ['brief', 'brief src/billing --max-chars 8000'],
  },
  {
    usage: 'mcp [dir...]',
    summary: 'run a read-only MCP server for coding agents',
    handler: mcpCommand,
    options: [flag('--cwd <folder>', 'a folder of the repository, if the agent starts it elsewhere')],
  },
  {
    usage: 'site [dir...]',
    summary: 'publish the log as a static site',
    handler: siteCommand,
    options: [
      TEXT_OR_JSON,
      flag('--out <folder>', 'where to write it: a new or empty folder, or an earlier site').makeOptionMandatory(),
      flag('--drafts', 'also publish records that git does not track, or that are marked as drafts'),
      flag('--title <title>', "the site's name (default: from the repository's)"),
      flag(
        '--source-url <url>',
        "the base URL for links to the repository's files (default: from the `origin` remote)",
      ),
    ],
    examples: ['site --out _site'],
  },
];

/** The commands, grouped under their headings in the help. */
export const COMMANDS: Readonly<Record<string, readonly CommandSpec[]>> = {
  'Checking:': CHECKING,
  'Setting up:': SETTING_UP,
  'Editing:': WRITING,
  'Reading:': READING,
  'For reviewers, agents and readers:': SHARING,
};

export const allCommands = (): CommandSpec[] => Object.values(COMMANDS).flat();
