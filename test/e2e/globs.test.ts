import { expect, it } from 'vitest';
import { cleanLog, nygard, pathOf } from '../support/records.js';
import { COMMIT, guardedRepository, repository } from '../support/sandbox.js';

const CODE = { 'src/mail/send.js': 'send();\n', 'src/mail/old/poll.js': 'poll();\n', 'src/pay/bill.js': 'bill();\n' };
const MOVE = 'mkdir packages && git mv src/mail packages/mail';

const enforcing = (glob, options = {}) =>
  `${nygard(3, options)}\n## Enforcement\n\n\`\`\`json\n${JSON.stringify({ forbid_pattern: [{ pattern: 'sleep', path_glob: glob }] }, null, 2)}\n\`\`\`\n`;
const withData = (data) => `---\n${data}\n---\n${nygard(3)}`;
const withField = (field) => nygard(3, { decision: `We do it.\n\n${field}` });
const filesWith = (record) => ({ ...cleanLog(), ...CODE, [pathOf(3)]: record });

it.each([
  enforcing('src/mail/**'),
  enforcing(['src/pay/**', './src/mail/**/*.js', '!src/mail/old/**']),
  enforcing('src/pay/*.js, src/mail/*.{js,ts}'),
  enforcing('src/mail/send.js'),
  withData('scope: ["src/mail/*.js", "!src/mail/old"]'),
  withData('files:\n  - src/mail/**\n  - src/mail/send.js'),
  withData('affects:\n  - { type: path, pattern: "src/mail/old/**", negate: true }'),
  withField('**Files**: `src/mail/**`, `src/pay/` and `src/mail/send.js`'),
  withField('**Enforced by:** jest:src/mail/send.js'),
])('warns at the move of a folder, and --fix follows it in a field %#', (record) => {
  const box = guardedRepository(filesWith(record));
  expect(box.ok(`${MOVE} && ${COMMIT}`)).toContain('warning[stale-path]');
  box.ok('adr-guard verify --drift --fix --strict');
  expect(box.read(pathOf(3))).toBe(record.replaceAll('src/mail', 'packages/mail'));
});

it.each([
  ['is one of several choices', enforcing('src/{mail,pay}/**')],
  ['has a wildcard in front', enforcing('src/*/old/*.js')],
  ['may keep the old place empty', enforcing('src/mail/**', { decision: 'We move `src/mail/` to `packages/mail/`.' })],
  ['has words beside it', withField('**Files**: `src/mail/send.js`, until the split')],
  ['is in a sentence about a check', withField('**Enforced by:** a review, since `src/mail/send.js` has no test')],
])('reports a path that %s, and leaves it', (_, record) => {
  const box = repository(filesWith(record));
  box.ok(MOVE);
  expect(box.save().json('verify --drift --fix').findings).toMatchObject([
    { rule: 'stale-path', help: expect.stringContaining('packages/mail') },
  ]);
  expect(box.read(pathOf(3))).toBe(record);
});

it('reports a pattern whose files move to the root', () => {
  const box = guardedRepository(filesWith(enforcing('src/**/*.js')));
  expect(box.ok(`git mv src/* . && ${COMMIT}`)).toContain('warning[stale-path]');
});

it('leaves a pattern that was written after the move', () => {
  const box = repository({ ...cleanLog(2), ...CODE });
  box.ok(MOVE);
  box
    .save()
    .write({ [pathOf(3)]: enforcing('src/mail/**') })
    .ok('adr-guard verify --drift --fix');
  expect(box.read(pathOf(3))).toBe(enforcing('src/mail/**'));
});

it('does not write a folder whose name means something in a glob', () => {
  const box = repository(filesWith(enforcing('src/mail/**')));
  expect(box.ok("git mv src/mail 'src/a,b' && adr-guard verify --drift --fix")).toContain('stale-path');
  expect(box.read(pathOf(3))).toBe(enforcing('src/mail/**'));
});

it.each([
  ['its folder is deleted', enforcing('src/mail/**'), 'git rm -qr src/mail'],
  ['one file leaves', enforcing('src/mail/**'), 'git mv src/mail/send.js src/pay'],
  ['it covers the new place too', enforcing(['src/mail/**', 'packages/mail/**']), MOVE],
])('says nothing of a pattern when %s', (_, record, change) => {
  expect(guardedRepository(filesWith(record)).ok(`${change} && ${COMMIT}`)).toBe('');
});

it('shows a waiver that switches a pattern off, and claims the pattern no more', () => {
  const record = enforcing('src/mail/**');
  const box = repository(filesWith(record)).write({
    [pathOf(3)]: `${record}\n<!-- adr-guard-disable-file violated-decision -->\n`,
  });
  expect(box.json('changes').changes).toMatchObject([{ kind: 'enforcement', how: 'removed' }]);
  expect(box.json('for src/mail/send.js').files[0].decisions).toEqual([]);
});
