import { InvalidArgumentError, Option } from 'commander';
import { nearest } from '../base/nearest.js';
import { STATUSES } from '../languages/status.js';
import { RULE_NAMES } from '../rules/registry.js';
import * as answers from './answers/commands.js';
import { hookCommand } from './hook.js';
import { mcpCommand } from './mcp.js';
import * as occasional from './occasional.js';
import { siteCommand } from './site.js';
import type { Handler } from './terminal.js';
import { verifyCommand } from './verify.js';

// Every command and flag.

export interface CommandSpec {
  /** Its name and arguments. */
  usage: string;
  summary: string;
  handler: Handler<never>;
  options: readonly Option[];
  /** Default: its bare name. */
  examples?: readonly string[];
}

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

const USUAL = formats('text', 'json');
const STRICT = flag('--strict', 'fail on warnings too');
const NO_CACHE = flag('--no-cache', 'neither read nor write the cache');
const DRY_RUN = flag('--dry-run', 'show the changes as a diff, and write nothing');
const CATEGORY = flag('--category <category>', "the record's category");
const DIR = repeated('--dir <folder>', 'read only the records in this folder');
const TAG = repeated('--tag <tag>', 'only the records with this tag');
const EDITING = [USUAL, DRY_RUN];
const REPORTING = [
  formats('text', 'json', 'sarif', 'github', 'gitlab'),
  flag('--hooks', "run the config's operator commands this once"),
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
      flag('--staged', 'check the index instead of the work tree'),
      flag('--rev <rev>', 'check a commit instead of the work tree'),
      flag('--base <ref>', 'report only what is new since the merge base with this ref'),
      flag('--drift', 'also hold the records against the code and pages of the whole tree'),
      flag('--fix', 'mend each finding that has one safe answer'),
      flag('--rule <name>', 'with --fix, mend only the findings of this rule; may be repeated').argParser(ruleNames),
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
    summary: 'check what a commit will record (git hook)',
    handler: hookCommand('pre-commit'),
    options: REPORTING,
  },
  {
    usage: 'pre-merge-commit [file...]',
    summary: 'check what a merge will record (git hook)',
    handler: hookCommand('pre-merge-commit'),
    options: REPORTING,
  },
  {
    usage: 'pre-push [remote] [url]',
    summary: 'check the tip of every pushed ref (git hook)',
    handler: hookCommand('pre-push'),
    options: REPORTING,
  },
  {
    usage: 'pre-receive',
    summary: 'check every ref that a server receives (git hook)',
    handler: occasional.receiveCommand,
    options: [USUAL, STRICT, NO_CACHE],
  },
  {
    usage: 'explain [rule]',
    summary: "show a rule's reason and examples, or list the rules",
    handler: occasional.explainCommand,
    options: [USUAL],
    examples: ['explain stale-status'],
  },
];

const SETTING_UP: CommandSpec[] = [
  {
    usage: 'init',
    summary: 'install the git hooks, or take them out again',
    handler: occasional.initCommand,
    options: [
      ...EDITING,
      flag(
        '--manager <name>',
        'the hook manager (default: the one in use, or husky in a Node project, or git)',
      ).choices(['husky', 'lefthook', 'pre-commit', 'git']),
      flag('--hooks', 'run operator commands for every contributor, without asking each'),
      flag('--no-hooks', 'take that flag out of the hooks again'),
      flag('--uninstall', 'take back what init added'),
    ],
    examples: ['init', 'init --dry-run', 'init --manager git', 'init --uninstall'],
  },
  {
    usage: 'policy [dir...]',
    summary: 'show the policy that the log follows, or add it to the config',
    handler: occasional.policyCommand,
    options: [...EDITING, flag('--write', 'add it to the config, and leave what is there')],
    examples: ['policy', 'policy --write'],
  },
  {
    usage: 'fetch [name...]',
    summary: 'bring the external logs up to date',
    handler: occasional.fetchCommand,
    options: [USUAL],
    examples: ['fetch', 'fetch org'],
  },
  {
    usage: 'doctor',
    summary: 'say whether the hooks will really run here',
    handler: occasional.doctorCommand,
    options: [USUAL],
  },
  {
    usage: 'trust',
    summary: 'review the operator commands, and allow or deny them for this clone',
    handler: occasional.trustCommand,
    options: [USUAL, flag('--yes', 'allow them without asking').conflicts('deny'), flag('--deny', 'do not run them')],
    examples: ['trust', 'trust --deny'],
  },
  {
    usage: 'install-husky',
    summary: 'point git at the husky hooks (the `prepare` script)',
    handler: occasional.installHuskyCommand,
    options: [formats('text')],
  },
  {
    usage: 'install-launcher',
    summary: 'note where Node is, for GUI clients (`prepare`)',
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
      repeated('--amends <id>', 'a record that it changes, and leaves in force'),
      flag('--dir <folder>', 'the log to add it to, where there are several'),
      flag('--edit', 'open it in $VISUAL or $EDITOR'),
    ],
    examples: ['new "Use queues for mail" --supersedes 6'],
  },
  {
    usage: 'pre-create <topic...>',
    summary: 'check a topic before writing its record',
    handler: answers.preCreateCommand,
    options: [USUAL, CATEGORY],
    examples: ['pre-create "How do we queue mail?" --category backend'],
  },
  {
    usage: 'supersede <old>',
    summary: 'mark a record as superseded, in both records',
    handler: occasional.supersedeCommand,
    options: [
      ...EDITING,
      flag('--by <new>', 'the record that replaces it').makeOptionMandatory(),
      flag('--partial', 'only a part is replaced, and the old record stays in force'),
    ],
    examples: ['supersede 6 --by 11', 'supersede ADR-2 --by ADR-5 --partial'],
  },
  {
    usage: 'amend <old>',
    summary: 'mark a record as amended, in both records',
    handler: occasional.amendCommand,
    options: [...EDITING, flag('--by <new>', 'the record that amends it').makeOptionMandatory()],
    examples: ['amend 6 --by 11'],
  },
  {
    usage: 'status <id> <status>',
    summary: "set a record's status",
    handler: occasional.statusCommand,
    options: [...EDITING, flag('--reason <text>', 'why; it is kept in the record, with the day')],
    examples: ['status 11 accepted', 'status 12 rejected --reason "The vendor ended the product"'],
  },
  {
    usage: 'renumber <record> [number]',
    summary: 'move a record to a free number, with its citations',
    handler: occasional.renumberCommand,
    options: EDITING,
    examples: ['renumber docs/adr/0011-use-queues.md', 'renumber 11 14'],
  },
  {
    usage: 'index [dir...]',
    summary: 'print the index page, or keep it up to date',
    handler: occasional.indexCommand,
    options: [...EDITING, flag('--write', "keep it as a marked block in the log's README or index page")],
    examples: ['index --write'],
  },
];

const READING: CommandSpec[] = [
  {
    usage: 'list [dir...]',
    summary: 'show the log as a table',
    handler: answers.listCommand,
    options: [
      USUAL,
      flag('--active', 'leave out the records that are retired or replaced'),
      flag('--status <status>', 'only those with this status; may be repeated, or a list with commas').argParser(
        statuses,
      ),
      TAG,
      repeated('--category <category>', 'only those of this category'),
      flag('--rev <rev>', 'as it was at a commit'),
    ],
    examples: ['list --active', 'list --status proposed', 'list --tag security', 'list --rev v1.0.0'],
  },
  {
    usage: 'show <id>',
    summary: 'show a record, and what is in force in its place',
    handler: answers.showCommand,
    options: [USUAL, DIR, flag('--full', 'all of its decision, and every item of each list')],
    examples: ['show 6'],
  },
  {
    usage: 'search <words...>',
    summary: 'find the records that deal with something',
    handler: answers.searchCommand,
    options: [
      USUAL,
      DIR,
      TAG,
      flag('--active', 'leave out the records that are retired or replaced'),
      flag('--limit <n>', 'how many to show').argParser(count).default(10),
    ],
    examples: ['search how do we retry failed payments'],
  },
  {
    usage: 'for [path...]',
    summary: 'show the decisions in force that govern each file, and suggest others',
    handler: answers.forCommand,
    options: [USUAL, flag('--staged', 'the files that the next commit changes')],
    examples: ['for src/billing/invoice.ts', 'for --staged'],
  },
  {
    usage: 'graph [id|dir...]',
    summary: "show what supersedes and amends what, or one record's family",
    handler: answers.graphCommand,
    options: [
      formats('text', 'mermaid', 'dot', 'json'),
      flag('--all', 'also show records with no supersession or amendment'),
    ],
    examples: ['graph', 'graph 6', 'graph --format dot | dot -Tsvg -o decisions.svg'],
  },
  {
    usage: 'inspect <file>',
    summary: 'show how a file was read, and why',
    handler: answers.inspectCommand,
    options: [USUAL, DIR],
    examples: ['inspect docs/adr/0011-use-queues.md', 'inspect src/mail.ts --format json'],
  },
];

const SHARING: CommandSpec[] = [
  {
    usage: 'changes [dir...]',
    summary: 'show what a branch does to the log',
    handler: answers.changesCommand,
    options: [
      formats('text', 'markdown', 'json'),
      flag('--base <ref>', 'compare with the merge base with this ref (default: the default branch)'),
      flag('--staged', 'of the index instead of the work tree'),
      flag('--rev <rev>', 'of a commit instead of the work tree'),
    ],
    examples: ['changes --base origin/main --format markdown'],
  },
  {
    usage: 'brief [path...]',
    summary: 'quote the decisions in force, or those that govern some paths',
    handler: answers.briefCommand,
    options: [
      formats('markdown', 'text', 'json'),
      DIR,
      flag(
        '--max-chars <n>',
        'shorten the least relevant until the Markdown fits (default: 12000 with paths, else 60000)',
      ).argParser(count),
      flag('--full', 'quote every decision, however long the Markdown gets').conflicts('maxChars'),
    ],
    examples: ['brief', 'brief src/billing --max-chars 8000'],
  },
  {
    usage: 'mcp [dir...]',
    summary: 'serve the log to a coding agent, read-only, over stdio',
    handler: mcpCommand,
    options: [flag('--cwd <folder>', 'a folder of the repository, if the agent starts it elsewhere')],
  },
  {
    usage: 'site [dir...]',
    summary: 'publish the log as a static site',
    handler: siteCommand,
    options: [
      USUAL,
      flag('--out <folder>', 'where to write it: a new or empty folder, or an earlier site').makeOptionMandatory(),
      flag('--drafts', 'also publish records that git does not track, or that are marked as drafts'),
      flag('--title <title>', "the site's name (default: from the repository's)"),
      flag('--source-url <url>', 'the address in front of the path of a file (default: from the `origin` remote)'),
    ],
    examples: ['site --out _site'],
  },
];

/** By their headings in the help. */
export const COMMANDS: Readonly<Record<string, readonly CommandSpec[]>> = {
  'Checking:': CHECKING,
  'Setting up:': SETTING_UP,
  'Editing:': WRITING,
  'Reading:': READING,
  'For reviewers, agents and readers:': SHARING,
};
