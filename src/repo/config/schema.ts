import * as z from 'zod/mini';
import { addressFault } from '../../base/addresses.js';
import { UserError } from '../../base/errors.js';
import { patternFault } from '../../base/linear.js';
import { nearest } from '../../base/nearest.js';
import { cleanPath, leavesRoot } from '../../base/paths.js';
import { shorten } from '../../base/prose.js';
import { hasLetter } from '../../base/words.js';
import { isLogName } from '../../languages/owners.js';
import { STATUSES } from '../../languages/status.js';
import { RULE_NAMES } from '../../rules/registry.js';
import { DEFAULT_COMMAND, DEFAULT_SETTINGS, OCCASIONS, type OperatorCommand, type Settings } from './settings.js';
import { VERSION_NUMBER } from './version.js';

function optional<Schema extends z.ZodMiniType>(schema: Schema, description: string): z.ZodMiniOptional<Schema> {
  const described = z.optional(schema);
  z.globalRegistry.add(described, { description });
  return described;
}

const text = z.string().check(
  z.regex(/\S/, 'must not be empty'),
  z.maxLength(10_000, 'is too long'),
  z.refine((value) => !value.includes('\0'), 'must not contain a NUL character'),
);
const texts = z.array(text);
const length = z.int().check(z.gte(0, 'must not be negative'));
const folder = text.check(
  z.refine((dir) => !leavesRoot(cleanPath(dir)), 'must be a folder inside the repository, relative to its root'),
);

/**
 * Glob syntax that only other tools support, with advice on what to write instead. It is rejected because our matcher
 * would treat it as literal text, and match nothing.
 */
const UNSUPPORTED_GLOB_SYNTAX: [syntax: RegExp, advice: string][] = [
  [/\[:\w+:\]|\\\w/, 'write a set such as [0-9] for a class, and / between folders'],
  [/\{(?!\w\.\.\w\})[\w-]+\.\.[\w.-]+\}/, 'write a range one character at a time, as in {{1..9},10}'],
  [/!\(/, 'ignore them all, and add a glob that starts with ! for those to keep'],
  [
    /[?*+@]\(|\||\)[?+]|\]\+/,
    'write choices as {a,b}, a repeat as *, and \\ before a special character that is part of a name',
  ],
  [/\{[^}]*\{[^}]*\{/, 'write several globs, with at most two levels of braces'],
];
const glob = text.check((context) => {
  const input = context.value;
  const advice = UNSUPPORTED_GLOB_SYNTAX.find(([syntax]) => syntax.test(input.replace(/\\\W/g, '_')))?.[1];
  const message = `is \`${shorten(input, 100)}\`, whose syntax is not supported: ${advice}`;
  if (advice) context.issues.push({ code: 'custom', input, message });
});

const commandObject = z.strictObject({
  run: text,
  on: optional(z.array(z.enum(OCCASIONS)), 'When it runs. Default: in all three hooks and in `verify --hooks`.'),
  timeoutSeconds: optional(
    z.number().check(z.positive('must be above 0'), z.lte(86_400, 'must be at most 86400')),
    `The time limit for the command, in seconds. Default: ${DEFAULT_COMMAND.timeoutSeconds}.`,
  ),
  gitEnv: optional(z.boolean(), "Keep git's environment variables, such as GIT_INDEX_FILE. lint-staged needs them."),
});
const commands = z.array(z.union([text, commandObject]));
const preCreate = z.strictObject({
  enabled: optional(z.boolean(), 'Whether the topic (title) of a new record is validated.'),
  minLength: optional(length, 'The shortest topic, in characters.'),
  maxLength: optional(length, 'The longest topic, in characters.'),
  similarityThreshold: optional(
    z.number().check(z.gte(0, 'must be from 0 to 1'), z.lte(1, 'must be from 0 to 1')),
    'Titles more similar than this are reported.',
  ),
  requireQuestionFormat: optional(z.boolean(), 'Refuse a topic that is not a question.'),
  blockOnDuplicate: optional(z.boolean(), 'Refuse a topic that is similar to an existing title.'),
  categories: optional(texts, 'The allowed categories, in place of the default ones.'),
});
const hooks = z.strictObject({
  enabled: optional(z.boolean(), 'Allow these commands in this repository. Each person must also consent to them.'),
  before: optional(commands, 'Commands to run before the records are checked.'),
  after: optional(commands, 'Commands to run after the records are checked.'),
});
const rules = z.strictObject(
  Object.fromEntries(RULE_NAMES.map((name) => [name, z.optional(z.enum(['error', 'warning', 'off']))])),
);

const pattern = text.check((context) => {
  const input = context.value;
  const fault = patternFault(input) ?? (/^\/.+\/$/.test(input) && 'it is written between slashes; leave them out');
  if (fault) context.issues.push({ code: 'custom', input, message: `cannot be used: ${fault}` });
});
const fieldName = text.check(z.refine(hasLetter, 'must be the name of a field'));
const policy = {
  requiredFields: optional(z.array(fieldName), 'Fields that every record must fill in.'),
  requiredSections: optional(texts, 'Sections that every record must have.'),
  allowedStatuses: optional(texts, 'The only words that a status may start with. Default: any.'),
  fileNamePattern: optional(pattern, "A regular expression that every record's file name must match."),
  isoDates: optional(z.boolean(), 'Whether date fields must be written as YYYY-MM-DD.'),
  requireDecisionFor: optional(
    z.array(glob),
    'Globs of files that a branch may change only if it also has or cites a decision record.',
  ),
  stuckProposalDays: optional(
    length,
    `The age in days after which \`verify --drift\` reports a proposal. Default: ${DEFAULT_SETTINGS.stuckProposalDays}.`,
  ),
  rules: optional(rules, 'The severity of each rule.'),
};
const override = z.strictObject({ dirs: z.array(folder).check(z.minLength(1, 'must name a folder')), ...policy });

const address = text.check((context) => {
  const message = addressFault(context.value);
  if (message) context.issues.push({ code: 'custom', input: context.value, message });
});
const externalLog = z
  .strictObject({
    url: optional(address, 'The git URL that `adr-guard fetch` downloads the log from.'),
    ref: optional(
      text.check(z.regex(/^(?![-+/])(?!.*\.\.)[^\s:*?[\\^~]+$/, 'must name a branch, a tag or a commit')),
      "A branch, a tag or a full commit id. Default: that repository's default branch.",
    ),
    path: optional(
      folder.check(z.refine((dir) => cleanPath(dir) !== '', 'must not be the root')),
      'A submodule or a folder of this repository, in place of `url`.',
    ),
    dirs: optional(
      z.array(folder).check(z.minLength(1, 'must name a folder')),
      'The folders of records in that repository. Default: as its own config says, or found by name.',
    ),
    enforce: optional(z.boolean(), "Check this repository against the Enforcement patterns in that log's records."),
  })
  .check(
    z.refine(({ url, path }) => (url === undefined) !== (path === undefined), 'must have either `url` or `path`'),
    z.refine(({ ref, path }) => ref === undefined || path === undefined, 'takes `ref` only with `url`'),
  );
const externalLogs = z.record(z.string(), externalLog).check((context) => {
  const input = Object.keys(context.value).find((name) => !isLogName(name));
  const message = `has the name \`${shorten(input ?? '', 60)}\`, but a name is one word of letters, digits and hyphens, and not a word such as "adr" or "the"`;
  if (input !== undefined) context.issues.push({ code: 'custom', input, message });
});

const config = z.strictObject({
  $schema: z.optional(z.string()),
  minVersion: optional(
    z.string().check(z.regex(VERSION_NUMBER, 'must be a version such as "2.0.0"')),
    'The oldest version of adr-guard that may read this config.',
  ),
  extends: optional(text, 'An external log, or a JSON or YAML file, whose rules and policy this config inherits.'),
  externalLogs: optional(externalLogs, 'The logs of other repositories, each under the name used to cite it.'),
  dirs: optional(
    z.array(folder).check(z.minLength(1, 'must name a folder; leave it out to have logs found by name')),
    'The folders that contain records. Default: found by name.',
  ),
  ignore: optional(z.array(glob), 'Globs of files that are not checked.'),
  defaultBranch: optional(
    text,
    'The branch that changes are compared with. Default: origin/HEAD, origin/main or origin/master.',
  ),
  statuses: optional(z.record(z.string(), z.enum(STATUSES)), 'Your own status words, and what each means.'),
  ...policy,
  overrides: optional(z.array(override), 'Different policy settings for specific folders. A later entry wins.'),
  preCreate: optional(preCreate, 'Checks on the topic (title) of a new record.'),
  hooks: optional(hooks, 'Your own commands, to run before and after the records are checked.'),
});

export function configJsonSchema(): unknown {
  return { title: 'adr-guard config', ...z.toJSONSchema(config, { target: 'draft-7' }) };
}

const KINDS: Record<string, string> = {
  array: 'a list',
  object: 'an object',
  record: 'an object',
  string: 'text',
  boolean: 'true or false',
  int: 'a whole number',
  number: 'a number',
};

function keyPath(path: readonly PropertyKey[]): string {
  return path
    .map((key, index) => (typeof key === 'number' ? `[${key}]` : `${index ? '.' : ''}${shorten(String(key), 60)}`))
    .join('');
}

function describe(issue: z.core.$ZodIssue, base: readonly PropertyKey[] = []): string[] {
  const path = [...base, ...issue.path];
  const where = path.length ? `\`${keyPath(path)}\`` : 'the config';
  if (issue.code === 'unrecognized_keys') {
    const name = String(path.findLast((key) => typeof key === 'string'));
    const shape =
      path[0] === 'externalLogs'
        ? externalLog
        : ({ rules, preCreate, hooks, overrides: override, before: commandObject, after: commandObject }[name] ??
          config);
    const hint = (key: string): string => `the nearest valid one is \`${nearest(key, Object.keys(shape.shape))}\``;
    return issue.keys.slice(0, 5).map((key) => `unknown key \`${keyPath([...path, key])}\`; ${hint(key)}`);
  }
  if (issue.code === 'invalid_union') {
    const fitting = issue.errors.find(
      (branch) => !branch.some((inner) => inner.code === 'invalid_type' && !inner.path.length),
    );
    return (
      fitting?.flatMap((inner) => describe(inner, path)) ?? [`${where} must be a command, or an object with \`run\``]
    );
  }
  if (issue.code === 'invalid_type') return [`${where} must be ${KINDS[issue.expected] ?? issue.expected}`];
  if (issue.code === 'invalid_value') return [`${where} must be one of ${issue.values.join(', ')}`];
  return [`${where} ${issue.message}`];
}

function toCommand(command: z.infer<typeof commands>[number]): OperatorCommand {
  const given = typeof command === 'string' ? { run: command } : command;
  return { ...DEFAULT_COMMAND, ...given };
}

/** Validates a config and fills in the defaults. `file` is the name to show in error messages. */
export function toSettings(value: unknown, file: string): Settings {
  const parsed = config.safeParse(value);
  const faults = parsed.error?.issues.slice(0, 5).flatMap((issue) => describe(issue)) ?? [];
  if (!parsed.success) throw new UserError(`${file}: ${faults.join('; ')}`);
  const { $schema: _, minVersion: __, ...given } = parsed.data;
  const settings: Settings = {
    ...DEFAULT_SETTINGS,
    ...given,
    file,
    stated: Object.keys(given),
    dirs: given.dirs?.map(cleanPath),
    externalLogs: Object.fromEntries(
      Object.entries(given.externalLogs ?? {}).map(([name, log]) => [
        name,
        { ...log, path: log.path && cleanPath(log.path), dirs: log.dirs?.map(cleanPath) },
      ]),
    ),
    overrides: given.overrides?.map((one) => ({ ...one, dirs: one.dirs.map(cleanPath) })) ?? [],
    preCreate: { ...DEFAULT_SETTINGS.preCreate, ...given.preCreate, stated: Object.keys(given.preCreate ?? {}) },
    hooks: {
      enabled: given.hooks?.enabled ?? false,
      before: given.hooks?.before?.map(toCommand) ?? [],
      after: given.hooks?.after?.map(toCommand) ?? [],
    },
  };
  if (settings.preCreate.minLength > settings.preCreate.maxLength) {
    throw new UserError(`${file}: \`preCreate.minLength\` must not be above \`preCreate.maxLength\``);
  }
  return settings;
}
