import { expect, it } from 'vitest';
import { CLAIMS_2, cleanLog, nygard, pathOf } from '../support/records.js';
import { COMMIT, guardedRepository, repository, Sandbox } from '../support/sandbox.js';

it('groups the help by job, with the checks first', () => {
  const help = new Sandbox().ok('adr-guard help');
  expect(help.match(/^\S.*:$/gm).slice(0, 5)).toEqual(['Options:', 'Checking:', 'Setting up:', 'Editing:', 'Reading:']);
  expect(help).toMatch(/Checking:\n {2}verify .*\n {2}pre-commit /);
});

it('answers a mistyped name after `help` with the nearest command', () => {
  expect(new Sandbox().fails('adr-guard help verfy', 2)).toContain('Did you mean verify?');
});

it('takes a topic without quotes, and says how to go on when it refuses one', () => {
  const box = repository();
  expect(box.ok('adr-guard new Use Redis for caching')).toContain('docs/adr/0006-use-redis-for-caching.md');
  expect(box.fails('adr-guard new Use Kafka')).toMatch(
    /^error: The topic is too short.*\n {2}help: nothing was written.*\n$/,
  );
});

it("takes no package's log for the team's", () => {
  const box = repository({}).write({ 'node_modules/kit/adrs/0001-use-zod.md': nygard(1) });
  expect(box.ok('adr-guard init')).not.toContain('node_modules');
});

it('says why a first commit is judged whole', () => {
  const box = new Sandbox().write(cleanLog()).record(6, CLAIMS_2);
  expect(box.fails('git init -q && git add -A && adr-guard pre-commit')).toContain('commit once with --no-verify');
});

it('knows a template that is named for a blank number', () => {
  const template = '# NNNN. Title\n\n## Status\n\nProposed\n\n## Decision\n\nTODO\n\n## Way back\n\nTODO\n';
  const box = repository({ ...cleanLog(), 'docs/adr/NNNN-our-own-decision-record-template.md': template });
  expect(box.ok('adr-guard new "Use queues for mail" --dry-run')).toContain('+## Way back');
});

it('settles an id that two logs have by --dir, or by a prefix that only one uses', () => {
  const box = repository({
    ...cleanLog(),
    'decisions/DR002-charge-by-seat.md': nygard(2, { title: 'Charge by seat' }),
  });
  expect(box.json('show DR2').record.path).toBe('decisions/DR002-charge-by-seat.md');
  box.fails('adr-guard show ADR-2', 2);
  expect(box.ok('adr-guard new "Push new mail" --supersedes 2 --dir docs/adr')).toContain(`edited ${pathOf(2)}`);
});

it('points from a folder to what governs its files', () => {
  const box = repository({ ...cleanLog(), 'src/mail/poll.py': '# ADR-0002\n' });
  expect(box.ok('adr-guard for src')).toContain('`adr-guard brief src` adds what governs its files');
});

it('renumbers the later ids of a list, and leaves built and vendored files', () => {
  const others = { 'dist/shop.js': '// ADR-0003\n', 'thirdparty/zip.c': '// ADR-0003\n' };
  const box = repository({ ...cleanLog(), ...others, 'src/a.ts': '// see ADR-0002/0003\n// see ADRs 2 & 3\n' });
  box.ok('adr-guard renumber 3 9');
  expect(box.read('src/a.ts')).toBe('// see ADR-0002/0009\n// see ADRs 2 & 9\n');
  expect(Object.keys(others).map((path) => box.read(path))).toEqual(Object.values(others));
});

it('lets a record go that only built files, or a list of another project, cite', () => {
  const citing = { 'dist/shop.js': '// ADR-0003\n', 'src/a.ts': '// see upstream ADRs 2 and 3\n' };
  expect(guardedRepository({ ...cleanLog(), ...citing }).ok(`git rm -q ${pathOf(3)} && ${COMMIT}`)).not.toContain(
    'error',
  );
});

it('leaves numbers that only follow an id, and the ids of another repository', () => {
  const text = [
    'See acme-billing ADRs 2 & 4, and acme-billing ADR-0004.',
    'See ADR-0001/0004-notes.txt.',
    'We wrote ADRs 1 and 2, 4 weeks after launch.',
    'ADRs 1 and 2, 4:30 pm. ADRs 1/4/2024. ADRs 1,004 in all. ADRs 1, 4% of them.\n',
  ].join('\n\n');
  const box = guardedRepository({ ...cleanLog(), 'notes.md': text });
  box.ok('adr-guard renumber 4 9');
  expect(box.read('notes.md')).toBe(text);
  box.ok(`git reset -q --hard && git clean -qf && git rm -q ${pathOf(4)} && ${COMMIT}`);
});

it('renumbers within a log that lies under `vendor`, and in a page under `golden`', () => {
  const [log, link] = ['vendor/adr', (number) => `See [it](../vendor/adr/000${number}-b.md).\n`];
  const box = repository({
    [`${log}/0002-b.md`]: nygard(2),
    [`${log}/README.md`]: '- [B](0002-b.md)\n',
    'golden/path.md': link(2),
  });
  box.configure({ dirs: [log] }).ok('adr-guard renumber 2 9');
  expect([box.read(`${log}/README.md`), box.read('golden/path.md')]).toEqual(['- [B](0009-b.md)\n', link(9)]);
});

it.each(['"Use Redis for caching" docs/adr', 'Use Redis for caching --supersedes 3 4'])(
  'takes no stray word into a topic: %s',
  (args) => {
    expect(repository().fails(`adr-guard new ${args}`, 2)).toContain('is part of the topic');
  },
);
