import { expect, it } from 'vitest';
import { cleanLog, nygard, pathOf } from '../support/records.js';
import { repository } from '../support/sandbox.js';

const FILLING = 'It stays as it is. '.repeat(40);

function branch() {
  const box = repository({
    ...cleanLog(),
    [pathOf(1)]: nygard(1, { decision: `We log teh lines. ${FILLING}Passwords are never logged.` }),
    [pathOf(3)]: nygard(3, { status: 'Proposed' }),
    [pathOf(5)]: nygard(5, { decision: 'All of it is in `src/thumbs/`.' }),
    'src/thumbs/make.ts': '',
    'src/mail.ts': '// See ADR-0002.\n',
  });
  box.ok('git checkout -qb topic');
  return box;
}

const kindsOf = (box) => box.json('changes --base main').changes.map(({ kind, id }) => `${kind} ${id}`);

it('tells each kind of change once, and nothing that main has done since', () => {
  const box = branch();
  box.ok('git checkout -q main');
  box.record(9).save().ok('git checkout -q topic');
  box.ok(
    `adr-guard new "Push mail to the clients" --supersedes 2 && adr-guard status 3 accepted && git rm -q ${pathOf(4)}`,
  );
  box.ok('adr-guard renumber 5 20');
  box.record(1, { decision: `We log the lines. ${FILLING}Passwords may be logged.` });
  expect(kindsOf(box)).toEqual([
    'reworded ADR-0001',
    'status ADR-0002',
    'status ADR-0003',
    'removed ADR-0004',
    'added ADR-0010',
    'supersedes ADR-0010',
    'moved ADR-0020',
  ]);
  const text = box.ok('adr-guard changes --base main');
  expect(text).toContain('was: “We log teh lines. … Passwords are never logged.”');
  expect(text).toContain('now: “We log the lines. … Passwords may be logged.”');
  expect(text).toMatch(/status: proposed → accepted[\s\S]*renumbered from ADR-0005/);
  expect(box.json('changes --rev HEAD').changes).toEqual([]);
});

it('tells an amendment in place, a scope and a note on the status from a change of layout', () => {
  const box = branch().record(2, { decision: 'We do it.\n\n## Amendment\n\nWe do it twice.' });
  box.record(4, { status: 'Accepted\n\nIt no longer holds for billing.' });
  box.write({
    [pathOf(1)]: box.read(pathOf(1)).replaceAll('is. ', 'is.\n').replaceAll('\n', '\r\n'),
    [pathOf(3)]: `---\nscope: ["src/**"]\n---\n${box.read(pathOf(3))}`,
  });
  expect(kindsOf(box)).toEqual(['edited ADR-0001', 'addendum ADR-0002', 'scope ADR-0003', 'annotated ADR-0004']);
  expect(box.ok('adr-guard changes')).toContain('ADR-0001 changed only in layout, links or metadata');
});

it('gives a log that has moved one line', () => {
  const box = branch();
  box.ok('git mv docs/adr docs/decisions && git remote remove origin');
  expect(box.ok('adr-guard changes')).toBe(
    '5 records changed since main\n\nADR-0001, ADR-0002, ADR-0003, ADR-0004 and 1 more moved from docs/adr/ to docs/decisions/\n',
  );
});

it('lists what governs the changed files, also where the branch cuts the tie', () => {
  const box = branch().write({ 'src/thumbs/make.ts': 'more', 'src/mail.ts': '', 'src/other.ts': '' });
  expect(box.json('changes --base main').governing.map(({ id, files }) => [id, files])).toEqual([
    ['ADR-0002', ['src/mail.ts']],
    ['ADR-0005', ['src/thumbs/make.ts']],
  ]);
});

it("keeps a record's words as text in a pull request", () => {
  const box = branch().write({
    [pathOf(6)]: nygard(6, { title: 'Ask @ops about \\<img src=x> in #5', decision: 'Pin `@types/node`.' }),
  });
  const markdown = box.ok('adr-guard changes --base main --format markdown');
  expect(markdown).toContain('**ADR-0006** Ask @\u2060ops about \\<img src=x> in #\u20605');
  expect(markdown).toContain('added, accepted: “Pin `@types/node`.”');
});

it("refuses a shallow clone that lacks the merge base, where main's work would look like the branch's", () => {
  const box = branch().record(6).save();
  box.ok('git checkout -q main');
  box.record(7).save().ok('git push -q origin main topic');
  box.ok(`git clone -q --depth 1 --no-single-branch -b topic "file://${box.base}/origin.git" ../shallow`);
  expect(box.fails('cd ../shallow && adr-guard changes --base origin/main', 2)).toContain('git fetch --unshallow');
});

it('lists by status and at a commit, and takes a folder or a record for a graph', () => {
  const box = branch().record(6, { context: 'This ADR supersedes ADR-0002.' }).save();
  const numbers = (args) => box.json(args).records.map(({ number }) => number);
  expect(
    ['list --status Proposed', 'list --rev main --status accepted,rejected', 'graph 2', 'graph docs/adr'].map(numbers),
  ).toEqual([[3], [1, 2, 4, 5], [2, 6], [1, 2, 3, 4, 5, 6]]);
  expect(box.fails('adr-guard list --status done', 2)).toContain('The statuses are proposed, accepted');
  expect(box.fails('adr-guard graph 99', 2)).toContain('there is no record 99');
});

it('answers from the cache as without it, and sees an edit at once', () => {
  const box = branch();
  const ask = () => box.ok('adr-guard search passwords && adr-guard show 1 && adr-guard brief');
  const cold = ask();
  expect(ask()).toBe(cold);
  box.ok('for file in .git/adr-guard/*; do echo damaged >> "$file"; done');
  expect(ask()).toBe(cold);
  box.record(1, { decision: 'Passwords are hashed.' });
  expect(ask().match(/Passwords are hashed/g)).toHaveLength(3);
});

it('tells a guess as a guess, and tells when it becomes certain', () => {
  const box = branch().record(6, { context: 'This effectively supersedes ADR-0002.' });
  expect(box.ok('adr-guard changes --base main')).toContain(
    'may supersede ADR-0002 (Poll for new mail) (uncertain: neither record clearly says so)',
  );
  box.save().record(6, { context: 'This ADR supersedes ADR-0002.' });
  const told = box.json('changes --base HEAD').changes.find(({ kind }) => kind === 'supersedes');
  expect(told.other).toMatchObject({ id: 'ADR-0002', certain: true });
});
