import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { FactCache } from '../../src/repo/fact-cache.js';
import { CLAIMS_2 } from '../support/records.js';
import { repository, Sandbox } from '../support/sandbox.js';

function fill(folder, prefix, count) {
  const cache = new FactCache(folder);
  const used = new Set();
  for (let index = 0; index < count; index++) {
    const facts = { title: `Größe ${index}` };
    cache.set(prefix + index, facts);
    used.add(facts);
  }
  cache.save(() => used);
}

it('keeps facts between runs, without rewriting the large file for one miss', () => {
  const { root } = new Sandbox();
  fill(root, 'a', 500);
  const { ino } = statSync(join(root, 'facts'));
  fill(root, 'b', 1);
  expect(statSync(join(root, 'facts')).ino).toBe(ino);
  expect(['a499', 'b0'].map((key) => new FactCache(root).get(key))).toEqual([
    { title: 'Größe 499' },
    { title: 'Größe 0' },
  ]);
});

it('stores a shared value once per line, and gives it back to each entry that had it', () => {
  const { root } = new Sandbox();
  const entries = [
    { title: 'a', statuses: [{ kind: 'rejected' }] },
    { title: 'b' },
    { statuses: [{ kind: 'rejected' }], sections: 0 },
  ];
  const open = () => new FactCache(root, { shared: ['statuses', 'sections'] });
  const [cache, given] = [open(), structuredClone(entries)];
  for (const [index, facts] of given.entries()) cache.set(`k${index}`, facts);
  cache.save(() => new Set());
  expect(readFileSync(join(root, 'facts'), 'utf8').match(/rejected/g)).toHaveLength(1);
  expect([given, ['k0', 'k1', 'k2'].map((key) => open().get(key))]).toEqual([entries, entries]);
});

it('forgets the oldest facts that are no longer in use', () => {
  const { root } = new Sandbox();
  for (const prefix of ['a', 'b', 'c']) fill(root, prefix, 2000);
  expect(['a0', 'b0', 'c0'].map((key) => new FactCache(root).get(key) !== undefined)).toEqual([false, true, true]);
});

it.each([
  ['one changed letter', (text) => text.replace('title', 'tytle')],
  ['another reader version', (text) => `x${text.slice(1)}`],
  ['a cut', (text) => text.slice(0, -4)],
])('ignores a file with %s', (_, damage) => {
  const { root } = new Sandbox();
  fill(root, 'a', 1);
  writeFileSync(join(root, 'facts'), damage(readFileSync(join(root, 'facts'), 'utf8')));
  expect(new FactCache(root).get('a0')).toBeUndefined();
});

it('gives one verdict with no cache, a cold one, parallel runs, and one that cannot be written', () => {
  const box = repository().record(6, CLAIMS_2);
  const expected = box.fails('adr-guard verify --no-cache');
  expect(box.has('.git/adr-guard')).toBe(false);
  box.ok('for run in 1 2 3 4; do adr-guard verify > ../out$run & done; wait');
  expect([1, 2, 3, 4].map((run) => box.read(`../out${run}`))).toEqual(Array(4).fill(expected));
  expect(readdirSync(join(box.root, '.git/adr-guard'))).toEqual(['facts']);
  expect(box.fails('adr-guard verify')).toBe(expected);
  expect(box.fails('rm -r .git/adr-guard && touch .git/adr-guard && adr-guard verify')).toBe(expected);
});

it('forgets the versions that a long-lived process no longer sees', () => {
  const cache = new FactCache();
  for (const key of ['old', 'old rst record', 'new', 'new rst record']) cache.set(key, {});
  cache.keepOnly(new Set(['new']));
  expect(
    ['old', 'old rst record', 'new', 'new rst record'].map((key) => key.startsWith('new') === Boolean(cache.get(key))),
  ).toEqual([true, true, true, true]);
});
