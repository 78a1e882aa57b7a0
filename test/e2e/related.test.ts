import { expect, it } from 'vitest';
import { cleanLog, linkTo, nygard, pathOf, upTo } from '../support/records.js';
import { repository } from '../support/sandbox.js';

const commit = (box, files, message) => {
  box.write(files).ok(`git add -A && git commit -qm "${message}"`);
  return box.ok('git rev-parse HEAD').slice(0, 10);
};
const reasonsFor = (box, path) =>
  box.json(`for ${path}`).files[0].related.map(({ id, reasons }) => `${id}: ${reasons.join('; ')}`);

it('suggests the record that a commit names or adds, also after a move and a supersession', () => {
  const box = repository();
  const named = commit(box, { 'a/one.c': '1\n' }, 'Carry out ADR-2');
  const added = commit(box, { 'b/two.c': '2\n', [pathOf(6)]: nygard(6) }, 'Do it');
  expect(reasonsFor(box, 'a/one.c')).toEqual([`ADR-0002: commit ${named} adds the file and names the record`]);
  expect(reasonsFor(box, 'b/two.c')).toEqual([`ADR-0006: commit ${added} adds the file and adds the record`]);

  box.ok('git mv a c && git commit -qm move');
  commit(box, { [pathOf(2)]: nygard(2, { status: `Superseded by ${linkTo(4)}` }) }, 'Retire it');
  expect(reasonsFor(box, 'c/one.c')).toEqual([
    `ADR-0004: commit ${named} adds the file (then a/one.c) and names ADR-0002, which this record replaces`,
  ]);
});

it("takes nothing from a sweep, another repository's id, or a commit that HEAD no longer leads to", () => {
  const box = repository();
  commit(box, Object.fromEntries(upTo(60).map((n) => [`s${n}/x.c`, ''])), 'Reformat for ADR-4');
  commit(box, { 'a/one.c': '' }, 'Follow harbour:ADR-2');
  commit(box, { 'b/two.c': '' }, 'Carry out ADR-3');
  expect(['s1/x.c', 'a/one.c', 'b/two.c'].map((path) => reasonsFor(box, path).length)).toEqual([0, 0, 1]);
  box.ok('git commit -q --amend -m "Add a file"');
  expect(reasonsFor(box, 'b/two.c')).toEqual([]);
});

it('asks git only about new commits, and answers as it does with no cache', () => {
  const box = repository();
  commit(box, { 'a/one.c': '' }, 'Carry out ADR-2');
  const readsCommits = () =>
    box.ok('GIT_TRACE=$PWD/../trace adr-guard for a/one.c; cat ../trace; rm ../trace').includes('--always');
  expect([readsCommits(), readsCommits()]).toEqual([true, false]);
  commit(box, { 'a/one.c': '1' }, 'Follow ADR-3');
  const warm = reasonsFor(box, 'a/one.c');
  box.ok('rm -r .git/adr-guard');
  expect([warm.length, reasonsFor(box, 'a/one.c')]).toEqual([2, warm]);
});

it('answers in a shallow clone and before the first commit', () => {
  const box = repository();
  commit(box, { 'poll_mail.c': '', 'a/one.c': '' }, 'Carry out ADR-3');
  box.ok('git clone -q --depth 1 --no-local . ../shallow && git checkout -q --orphan fresh');
  for (const folder of ['../shallow', '.']) {
    const { files } = JSON.parse(box.ok(`cd ${folder} && adr-guard for poll_mail.c a/one.c --format json 2>/dev/null`));
    expect(files.map(({ related }) => related.map(({ id }) => id))).toEqual([['ADR-0002'], []]);
  }
});

it('lists for an overview page only the decisions that a changed line cites', () => {
  const lines = upTo(9)
    .map((n) => `- Part ${n} follows ADR-${n}.\n`)
    .join('');
  const box = repository({ ...cleanLog(9), 'guide/overview.md': lines });
  box.ok('git checkout -qb topic');
  box.write({ 'guide/overview.md': lines.replace('Part 4', 'Piece 4') });
  expect(box.json('changes --base main')).toMatchObject({
    governing: [{ id: 'ADR-0004' }],
    overviews: [{ path: 'guide/overview.md', decisions: 9 }],
  });
});

it("takes an id for the package's record inside it, and asks elsewhere", () => {
  const own = 'apps/till/docs/adr/0002-round-to-cents.md';
  const box = repository({ ...cleanLog(), [own]: nygard(2, { title: 'Round to cents' }), 'apps/till/src/a.c': '' });
  const inside = (args) => JSON.parse(box.ok(`cd apps/till/src && adr-guard ${args} --format json`));
  expect([inside('show 2').record.path, inside('show 3').record.path]).toEqual([own, pathOf(3)]);
  expect(inside('search ADR-2').results.map(({ path }) => path)).toEqual([own]);
  expect(box.fails('adr-guard show 2', 2)).toContain('could mean');
  expect(box.ok('adr-guard graph --all')).toContain('ADR-0002 (apps/till/docs/adr) Round to cents');
});

it('gives a brief a budget unless --full is given', () => {
  const scoped = (n) =>
    `---\nscope: src/**\n---\n${nygard(n, { title: `Rule ${n}`, decision: 'It is so. '.repeat(85) })}`;
  const box = repository(Object.fromEntries(upTo(20).map((n) => [pathOf(n, `Rule ${n}`), scoped(n)])));
  const [fitted, whole] = ['', '--full'].map((flag) => box.json(`brief src/a.c ${flag}`).markdown);
  expect([fitted.length <= 12_000, whole.length > 17_000, fitted.includes('To fit the size limit:')]).toEqual([
    true,
    true,
    true,
  ]);
});

it('takes an id in a message for the record that had it then', () => {
  const box = repository();
  commit(box, { 'a/one.c': '' }, 'Carry out ADR-5');
  box.ok('adr-guard renumber 5 20');
  commit(box, {}, 'Renumber');
  commit(box, { [pathOf(5, 'Pay by card')]: nygard(5, { title: 'Pay by card' }) }, 'Decide');
  commit(box, { 'b/two.c': '' }, 'Carry out ADR-5');
  expect(['a/one.c', 'b/two.c'].map((path) => reasonsFor(box, path).map((one) => one.slice(0, 8)))).toEqual([
    ['ADR-0020'],
    ['ADR-0005'],
  ]);
});

it('takes nothing from an id that two logs have, in a commit that spans both', () => {
  const box = repository({ ...cleanLog(), 'apps/till/docs/adr/0002-round.md': nygard(2, { title: 'Round to cents' }) });
  commit(box, { 'apps/till/a.c': '', 'b/two.c': '' }, 'Carry out ADR-2');
  expect(reasonsFor(box, 'b/two.c')).toEqual([]);
});
