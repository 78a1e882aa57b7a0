import { expect, it } from 'vitest';
import { nygard, pathOf } from '../support/records.js';
import { BIN, COMMIT, guardedRepository, repository } from '../support/sandbox.js';

const MANY_BROKEN_LINKS = {
  context: Array.from({ length: 1500 }, (_, index) => `- [a](${index + 1000}-x.md)`).join('\n'),
};

it.each(['verify', 'pre-commit'])('%s does not pass without git', (command) => {
  expect(repository().fails(`PATH=/nowhere "${process.execPath}" "${BIN}" ${command}`, 2)).toContain(
    'git was not found',
  );
});

it('names the file whose object is corrupt', () => {
  const box = repository();
  box.ok(
    `object=.git/objects/$(git rev-parse HEAD:${pathOf(2)} | sed 's,..,&/,'); chmod u+w $object; echo junk > $object`,
  );
  expect(box.fails('adr-guard verify --staged', 2)).toMatch(/poll-for-new-mail\.md[\s\S]*git fsck/);
});

it('refuses an oversized record by name, and still checks the others', () => {
  const box = guardedRepository()
    .write({ [pathOf(6)]: nygard(6) + 'x'.repeat(11 * 2 ** 20) })
    .record(7, { context: 'This supersedes ADR-2.' });
  expect(box.fails(COMMIT)).toMatch(/ADR-0006 cannot be read: it is larger than the limit of 10 MB[\s\S]*stale-status/);
});

it('delivers a long report through a slow pipe, and fails when the pipe is closed', () => {
  const box = repository()
    .record(6, MANY_BROKEN_LINKS)
    .configure({ rules: { 'broken-link': 'warning' } });
  expect(JSON.parse(box.ok('adr-guard verify --format json | (sleep 0.5; cat)')).findings).toHaveLength(1500);
  expect(box.ok('(adr-guard verify; echo "exit $?" >&2) | true')).toMatch(/closed the pipe\nexit 2/);
});

it('does not pass when the report cannot be written', () => {
  expect(repository().fails('adr-guard verify > /dev/full', 2)).toContain('the disk is full');
});

it('takes no ref or path for a git option', () => {
  const box = repository({ '--all/0001-a.md': nygard(1), '--all/0002-b.md': nygard(2) });
  expect(box.fails('adr-guard verify --base=--output=leak -- --all', 2)).toContain('names no commit');
  box.configure({ dirs: ['--all'], defaultBranch: '--output=leak' }).ok('adr-guard verify && adr-guard renumber 1');
  expect([box.has('leak'), box.has('--all/0003-a.md')]).toEqual([false, true]);
});

it.each([
  '',
  'verfy',
  'help verfy',
  'verify --format xml',
  'verify --staged --rev HEAD',
  'verify --fix --staged',
  'supersede 2',
  'explain stale',
  `verify ${pathOf(1)}`,
])('exits 2 on the usage `%s`', (args) => {
  const { status, stdout, stderr } = repository().run(`adr-guard ${args}`);
  expect([status, stdout, stderr.length > 0]).toEqual([2, '', true]);
});

it.each(['help', 'help new', '--help'])('passes on `%s`', (args) => {
  expect(repository().ok(`adr-guard ${args}`)).toContain('Examples:');
});

it.each([
  ['itself', 'adr-guard.config.json', 'cannot read adr-guard.config.json'],
  ['nothing', 'gone.json', 'adr-guard.config.json is a broken symbolic link'],
])('does not take a config that links to %s for no config', (_, target, message) => {
  expect(repository().fails(`ln -s ${target} adr-guard.config.json && adr-guard verify`, 2)).toContain(message);
});

it('blocks the commit that breaks the config', () => {
  expect(guardedRepository().write({ 'package.json': '{ "adr-guard": { "dir": [] } }' }).fails(COMMIT)).toContain(
    'unknown key `dir`',
  );
});
