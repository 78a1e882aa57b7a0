import { chmodSync, mkdirSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { applyChanges } from '../../src/edit/apply.js';
import { Draft } from '../../src/edit/draft.js';
import { nygard, pathOf } from '../support/records.js';
import { repository, Sandbox } from '../support/sandbox.js';

function drafted() {
  const box = new Sandbox().write({ 'a.md': 'A', 'b.md': 'B' });
  const draft = new Draft(box.root);
  draft.edit('a.md', () => 'edited');
  draft.move('b.md', 'moved.md');
  draft.create('new/c.md', 'C');
  return { box, apply: () => applyChanges(box.root, draft.changes()) };
}

const contents = (box) =>
  Object.fromEntries(
    readdirSync(box.root, { recursive: true })
      .filter((path) => statSync(join(box.root, path)).isFile())
      .map((path) => [path, box.read(path)]),
  );

it('edits, moves and creates, and keeps the mode', () => {
  const { box, apply } = drafted();
  chmodSync(join(box.root, 'a.md'), 0o750);
  apply();
  expect(contents(box)).toEqual({ 'a.md': 'edited', 'moved.md': 'B', 'new/c.md': 'C' });
  expect(statSync(join(box.root, 'a.md')).mode & 0o777).toBe(0o750);
});

it('takes back the first files when the last one cannot be put in place', () => {
  const { box, apply } = drafted();
  box.write({ 'new/c.md': 'theirs' });
  expect(apply).toThrow('new/c.md already exists');
  expect(contents(box)).toEqual({ 'a.md': 'A', 'b.md': 'B', 'new/c.md': 'theirs' });
});

it('refuses a file that changed in the meantime', () => {
  const { box, apply } = drafted();
  box.write({ 'b.md': 'newer' });
  expect(apply).toThrow('b.md changed');
  expect(contents(box)).toEqual({ 'a.md': 'A', 'b.md': 'newer' });
});

it('never follows a link out of the repository', () => {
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
