import { once } from 'node:events';
import { chmodSync, mkdirSync, readdirSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { applyChanges } from '../../src/repo/apply/apply.js';
import { Journal } from '../../src/repo/apply/journal.js';
import { EditDraft } from '../../src/repo/draft.js';
import { openWorkTree } from '../../src/repo/work-tree.js';
import { needs } from '../support/needs.js';
import { cleanLog, linkTo, nygard, pathOf } from '../support/records.js';
import { PROJECT, repository, Sandbox } from '../support/sandbox.js';
import { withSlashes } from '../support/windows.js';

function drafted() {
  const box = new Sandbox().write({ 'a.md': 'A', 'b.md': 'B' });
  const draft = new EditDraft(openWorkTree({ root: box.root }));
  draft.edit('a.md', () => 'edited');
  draft.move('b.md', 'moved.md');
  draft.create('new/c.md', 'C');
  return { box, apply: () => applyChanges({ root: box.root, journal: new Journal() }, draft.changes()) };
}

const contents = (box) =>
  Object.fromEntries(
    readdirSync(box.root, { recursive: true })
      .filter((path) => !/^\.git\b/.test(path) && statSync(join(box.root, path)).isFile())
      .map((path) => [withSlashes(path), box.read(path)]),
  );

const KILL = 'kill -9 $GUARD_PID';

/** Runs `meanwhile` just before the command's nth rename, link or removal. */
function interfering(box, args, nth, meanwhile, calls = undefined) {
  box.script('../meanwhile', meanwhile);
  const preload = `NODE_OPTIONS="-r ${PROJECT}/test/support/interfere.cjs"`;
  return box.run(
    `${preload} INTERFERE_AT=${nth} INTERFERE_WITH=../meanwhile ${calls ? `INTERFERE_IN=${calls}` : ''} adr-guard ${args}`,
  );
}

it('edits, moves and creates, and keeps the mode', () => {
  const { box, apply } = drafted();
  chmodSync(join(box.root, 'a.md'), 0o750);
  apply();
  expect(contents(box)).toEqual({ 'a.md': 'edited', 'moved.md': 'B', 'new/c.md': 'C' });
  needs('file modes');
  expect(statSync(join(box.root, 'a.md')).mode & 0o777).toBe(0o750);
});

describe('a refusal that says nothing was changed', () => {
  it('takes back the first files when the last one cannot be put in place', () => {
    const { box, apply } = drafted();
    box.write({ 'new/c.md': 'theirs' });
    expect(apply).toThrow('new/c.md already exists, so nothing was changed');
    expect(contents(box)).toEqual({ 'a.md': 'A', 'b.md': 'B', 'new/c.md': 'theirs' });
  });

  it('leaves a file that changed in the meantime, and no folder of its own', () => {
    const { box, apply } = drafted();
    box.write({ 'moved.md': 'theirs' });
    expect(apply).toThrow('moved.md already exists');
    expect(readdirSync(box.root)).toEqual(['a.md', 'b.md', 'moved.md']);
    box.write({ 'a.md': 'newer' });
    expect(apply).toThrow('a.md changed');
    expect(box.read('a.md')).toBe('newer');
  });

  it('never follows a link out of the repository', () => {
    needs('symbolic links');
    const { box, apply } = drafted();
    mkdirSync(join(box.base, 'outside'));
    symlinkSync('../outside', join(box.root, 'new'));
    expect(apply).toThrow('leads out of the repository');
    expect(readdirSync(join(box.base, 'outside'))).toEqual([]);
    expect(contents(box)).toEqual({ 'a.md': 'A', 'b.md': 'B' });
  });

  it('loses nothing when the system refuses a write half-way', () => {
    const box = repository({ [pathOf(1)]: nygard(1, { context: 'Long. '.repeat(20_000) }), [pathOf(2)]: nygard(2) });
    expect(box.fails('ulimit -f 40; adr-guard supersede 1 --by 2', 2)).toContain(`cannot write ${pathOf(1)}`);
    expect(box.ok('git status --porcelain')).toBe('');
  });

  it('covers both the hooks and the first record of init', () => {
    const box = repository({ 'main.go': '' });
    const { stderr } = interfering(box, 'init', 2, 'echo mine > .git/hooks/pre-push');
    expect(stderr).toContain('pre-push already exists, so nothing was changed');
    expect([box.has('docs'), box.has('.git/hooks/pre-commit'), box.read('.git/hooks/pre-push')]).toEqual([
      false,
      false,
      'mine\n',
    ]);
  });
});

describe('a save from an editor', () => {
  it.each([1, 2, 3, 4])('survives at step %i, also between the last check and the rename', (nth) => {
    const box = repository();
    const { status, stderr } = interfering(box, 'supersede 2 --by 5', nth, `echo Mine. >> ${pathOf(2)}`);
    expect([status, stderr]).toEqual([
      2,
      `error: ${pathOf(2)} changed while adr-guard was working, so nothing was changed\n`,
    ]);
    expect(contents(box)).toEqual({ ...cleanLog(), [pathOf(2)]: `${nygard(2)}Mine.\n` });
  });

  it('is not undone with the edit that it came after, and the error says so', () => {
    const box = repository();
    const { stderr } = interfering(box, 'supersede 2 --by 5', 3, `echo Mine. | tee -a ${pathOf(2)} ${pathOf(5)}`);
    expect(stderr).toContain(`the edit was undone except in ${pathOf(5)}`);
    expect([2, 5].map((number) => box.read(pathOf(number)).endsWith('Mine.\n'))).toEqual([true, true]);
  });
});

describe('after a kill', () => {
  const cited = () => ({
    ...cleanLog(),
    [pathOf(4)]: nygard(4, { context: `See ${linkTo(2)}.` }),
    'docs/adr/0002-poll-for-new-mail/plan.png': 'picture',
  });

  it.each([
    ['supersede 2 --by 5', 4],
    ['renumber 2', 6],
    ['new "Queue outgoing mail" --supersedes 2', 3],
  ])('at any step of `%s`, every record is there, and a second run does what one would have', (args, steps) => {
    const box = repository(cited());
    box.ok(`adr-guard ${args}`);
    const wanted = contents(box);
    for (let nth = 1; nth <= steps; nth++) {
      box.ok('git checkout -q . && git clean -qfd');
      expect(interfering(box, args, nth, KILL).status).toBe(137);
      const records = Object.entries(contents(box)).filter(([path]) => path.endsWith('.md'));
      expect(records.filter(([, text]) => text.endsWith('Life goes on.\n'))).toHaveLength(5);
      box.ok(`adr-guard ${args}`);
      expect(contents(box)).toEqual(wanted);
    }
    expect(box.ok('ls .git')).not.toMatch(/lock|journal/);
  });

  it.each([
    ['new "Queue outgoing mail" --supersedes 2', 0],
    ['new "Queue outgoing mail" --amends 2', 0],
    ['supersede 2 --by 5', 0],
    ['status 2 deprecated', 0],
    ['renumber 2', 2],
  ])('once `%s` has made its changes, a second run makes no more', (args, code) => {
    const box = repository(cited());
    box.ok(`adr-guard ${args}`);
    const wanted = contents(box);
    // A kill just before the exit leaves what a whole run does.
    expect([box.run(`adr-guard ${args}`).status, contents(box)]).toEqual([code, wanted]);
    box.ok('git checkout -q . && git clean -qfd');
    expect(interfering(box, args, 1, KILL, 'unlinkSync').status).toBe(137);
    expect(box.fails(`adr-guard ${args}`, code)).toContain('after it had made all of its changes');
    expect(contents(box)).toEqual(wanted);
  });

  it('`new` finishes a record that was committed half done', () => {
    const box = repository();
    const args = 'new "Queue outgoing mail" --supersedes 2';
    interfering(box, args, 2, KILL);
    expect(box.save().ok(`adr-guard ${args}`)).toContain('no second record');
    expect([box.json('list').records.length, box.rules()]).toEqual([6, ['leftover-placeholder']]);
  });

  it('any other edit takes the half back and says so', () => {
    const box = repository();
    interfering(box, 'supersede 2 --by 5', 4, KILL);
    expect(box.ok('adr-guard status 1 accepted')).toContain(`was undone in ${pathOf(5)}`);
    expect(contents(box)).toEqual(cleanLog());
  });

  it.each([
    ['a later save', `echo Mine. >> ${pathOf(5)}`, 'which changed since'],
    ['a commit', 'git commit -qam half', 'there have been commits since'],
  ])('%s is not undone', (_, later, note) => {
    const box = repository();
    interfering(box, 'supersede 2 --by 5', 4, KILL);
    box.ok(later);
    const kept = box.read(pathOf(5));
    expect(box.ok('adr-guard supersede 2 --by 5')).toContain(note);
    expect([box.read(pathOf(5)), box.ok('git ls-files --others'), box.rules()]).toEqual([kept, '', []]);
  });
});

describe('taking turns', () => {
  const exitOf = async (child) => (await once(child, 'exit'))[0];

  it.each([
    ['in a repository', repository],
    ['outside git', () => new Sandbox().write(cleanLog())],
  ])('lands every one of several edits at once %s', async (_, make) => {
    const box = make();
    const runs = [1, 2, 3].flatMap((number) => [
      ['supersede', String(number), '--by', '5'],
      ['new', `Try option ${number} for now`],
    ]);
    expect(await Promise.all(runs.map((args) => exitOf(box.start(args))))).toEqual([0, 0, 0, 0, 0, 0]);
    const { records, supersessions } = box.json('list');
    expect(records.map(({ number }) => number)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
    expect([supersessions.length, box.read(pathOf(5)).match(/Supersedes/g).length]).toEqual([3, 3]);
  });

  it('makes another worktree wait, which then sees the number that was taken', () => {
    const box = repository();
    box.ok('git worktree add -q ../other');
    const second = '(cd ../other && adr-guard new "Rent servers by the hour"; touch ../ended) > ../log 2>&1 &';
    const untilItWaits = 'until grep -qs waiting ../log || [ -e ../ended ]; do sleep 0.1; done';
    interfering(box, 'new "Queue outgoing mail"', 1, `${second}\n${untilItWaits}`);
    expect(box.ok('until [ -e ../ended ]; do sleep 0.1; done; cat ../log')).toMatch(
      /waiting for another[\s\S]*0007-rent/,
    );
  });

  it('clears the lock of a holder on another machine once it is old', () => {
    const box = repository().write({ '.git/adr-guard-lock.1.elsewhere.1.1': '' });
    utimesSync(join(box.root, '.git/adr-guard-lock.1.elsewhere.1.1'), 1, 1);
    expect(box.ok('adr-guard status 1 deprecated && ls .git')).not.toContain('lock');
  });

  it('stops waiting on Ctrl-C, and a dry run never waits', async () => {
    needs('signals');
    const box = repository().write({ '.git/adr-guard-lock.1.elsewhere.1.1': '' });
    expect(box.ok('adr-guard status 1 deprecated --dry-run')).toContain('+Deprecated');
    const child = box.start(['status', '1', 'deprecated']);
    await once(child.stderr, 'data');
    child.kill('SIGINT');
    expect([await exitOf(child), box.ok('git status --porcelain')]).toEqual([130, '']);
  });
});
