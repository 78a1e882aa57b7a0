import { expect, it } from 'vitest';
import * as api from '../../src/index.js';
import { CLAIMS_2, pathOf } from '../support/records.js';
import { repository } from '../support/sandbox.js';

// What programs are written against. A release may add to these, and may remove nothing.

const CHECKING = '--format --hooks --strict --no-cache';
const FLAGS = {
  init: '--format --dry-run --manager --hooks --no-hooks --uninstall',
  verify: `${CHECKING} --dry-run --staged --rev --base --drift --fix --rule`,
  list: '--format --active --status --tag --category --rev',
  show: '--format --dir --full',
  inspect: '--format --dir',
  search: '--format --dir --tag --active --limit',
  brief: '--format --dir --max-chars --full',
  changes: '--format --base --staged --rev',
  mcp: '--cwd',
  site: '--format --out --drafts --title --source-url',
  for: '--format --staged',
  new: '--format --dry-run --category --status --supersedes --amends --dir --edit',
  supersede: '--format --dry-run --by --partial',
  amend: '--format --dry-run --by',
  status: '--format --dry-run --reason',
  policy: '--format --dry-run --write',
  renumber: '--format --dry-run',
  index: '--format --dry-run --write',
  graph: '--format --all',
  'pre-create': '--format --category',
  explain: '--format',
  doctor: '--format',
  fetch: '--format',
  trust: '--format --yes --deny',
  'pre-commit': CHECKING,
  'pre-merge-commit': CHECKING,
  'pre-push': CHECKING,
  'pre-receive': '--format --strict --no-cache',
  'install-husky': '--format',
  'install-launcher': '--format',
};

const keysOf = (value) => Object.keys(value).join(' ');

it('pins the exports', () => {
  expect(Object.keys(api).sort()).toEqual([
    'SUPERSESSION_VERB',
    'decisionsFor',
    'findTaskLinks',
    'inspect',
    'preCreate',
    'readLog',
    'readRecord',
    'verify',
  ]);
});

it('answers a script as it does the command line', async () => {
  const box = repository().record(2, { status: 'Proposed' }).write({ 'src/a.ts': '// ADR-0003\n' });
  const cwd = box.root;
  expect(await api.readRecord(3, { cwd })).toEqual(box.json('show 3 --full'));
  expect(await api.decisionsFor(['src/a.ts'], { cwd })).toMatchObject([
    { path: 'src/a.ts', decisions: [{ id: 'ADR-0003' }] },
  ]);
  expect(await api.inspect(pathOf(3), { cwd })).toEqual(box.json(`inspect ${pathOf(3)}`));
  const proposals = async (rev) => (await api.readLog({ cwd, rev, status: ['proposed'] })).records.map(({ id }) => id);
  expect([await proposals(), await proposals('HEAD')]).toEqual([['ADR-0002'], []]);
  await expect(api.decisionsFor('src/a.ts', { cwd })).rejects.toThrow('`paths` must be an array');
  await expect(api.readLog({ cwd, status: ['acepted'] })).rejects.toThrow('`status` must be an array of these');
});

it('pins the commands and flags, each with an example', () => {
  const box = repository();
  for (const [command, flags] of Object.entries(FLAGS)) {
    const help = box.ok(`adr-guard ${command} --help`);
    expect(help.match(/(?<=^ {2})--[a-z-]+/gm).join(' ')).toBe(flags);
    expect(help).toContain(`Examples:\n  adr-guard ${command}`);
  }
});

it('pins the rule names', () => {
  const names = `unreadable-record removed-record frozen-record duplicate-number reused-number number-mismatch conflicting-status supersession-cycle
    stale-status unknown-target premature-supersession one-sided-supersession one-sided-amendment missing-successor
    broken-link mislabelled-link unknown-reference unsettled-dependency missing-field disallowed-status date-format
    file-name-pattern missing-decision leftover-placeholder unknown-status invalid-date empty-section missing-status missing-section
    odd-file-name stale-index retired-citation stale-path violated-decision stuck-proposal overdue-review
    rewritten-decision status-regression topic-length topic-question similar-title unknown-category`;
  expect(
    repository()
      .json('explain')
      .rules.map(({ rule }) => rule),
  ).toEqual(names.split(/\s+/));
});

it('pins the JSON shapes, which the library shares', async () => {
  const box = repository()
    .record(6, CLAIMS_2)
    .configure({ hooks: { enabled: true, after: ['true'] } });
  const [report, listing, edit] = ['verify --hooks', 'list', 'renumber 6 --dry-run'].map((args) => box.json(args));
  const shapes = [
    report,
    report.findings[0],
    report.findings[0].related[0],
    report.commands[0],
    listing,
    listing.records[0],
    listing.supersessions[0],
    edit,
    edit.changes[0],
    box.json('doctor').checks[0],
    box.json('trust'),
    box.json('show 2'),
    box.json('search mail').results[0],
    box.json('brief'),
    box.json('changes --base main'),
    box.json(`inspect ${pathOf(6)}`),
    box.json(`inspect ${pathOf(6)}`).claims[0],
  ];
  expect(shapes.map(keysOf)).toEqual([
    'ok records existing commands findings notes',
    'rule severity message help path line column endLine endColumn related excerpt key',
    'path line column endLine endColumn message',
    'phase run ok exitCode timedOut seconds',
    'records supersessions amendments',
    'path id number title status date category tags taskLinks',
    'new old partial pending certain',
    'ok dryRun changes notes',
    'action path from diff',
    'name state message',
    'state enabled commands',
    'record reason statusDate current replacements changes decision lineage amends amendedBy addenda citedBy governs',
    'path id title status replacedBy tags excerpt line section current',
    'markdown decisions related',
    'base changes governing overviews',
    'path kind reason id title log status references claims paths',
    'line text direction new old extent state certain reason',
  ]);
  const cwd = box.root;
  expect(await api.verify({ cwd })).toEqual({ ...report, commands: [] });
  expect(await api.readLog({ cwd })).toEqual(listing);
  expect(await api.preCreate('Mail', { cwd })).toEqual(box.json('pre-create Mail'));
  const refusal = await api.verify({ cwd, dirs: ['nowhere'] }).catch((error) => error);
  expect({ ...refusal }).toEqual({ name: 'UserError', help: expect.any(String) });
});
