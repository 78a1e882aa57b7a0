import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isDocument } from '../../src/formats/registry.js';
import { difference } from '../../src/log/difference.js';
import { documentPaths, isSetup, setupPaths } from '../../src/log/file-kinds.js';
import { openRepo } from '../../src/repo/open-repo.js';
import { openWorkspace } from '../../src/repo/workspace.js';
import { cleanLog, nygard, pathOf } from '../support/records.js';
import { repository } from '../support/sandbox.js';

// In the order of their bytes, which is not that of JavaScript's strings.
const PATHS = ['.adr-dir', 'a b', 'a-b', 'a.md', 'a/b', 'a/c.rst', 'a0', 'z/é.md', 'z/é.ts', 'z/ｚ', 'z/😀'];

/** Each path with its id, and whether it is a link or a submodule, as git lists them in full. */
function listedBy(box, command) {
  const entries = box.ok(command).split('\0').slice(0, -1);
  return new Map(entries.map((entry) => [entry.split('\t')[1], [/[\da-f]{40}/.exec(entry)[0], entry[1] !== '0']]));
}

function expectSame(tree, listed) {
  const seen = (path) => (tree.files.has(path) ? [tree.files.get(path), tree.opaque.has(path)] : undefined);
  const asked = [...PATHS, '', 'a', 'zz'];
  expect(asked.map(seen)).toEqual(asked.map((path) => listed.get(path)));
  const folders = ['a', 'a b', 'z', 'z/é', 'b'];
  const holdsFile = (folder) => [...listed.keys()].some((path) => path.startsWith(`${folder}/`));
  expect(folders.filter(tree.files.hasFolder)).toEqual(folders.filter(holdsFile));
  expect([...tree.files.keys()].sort()).toEqual([...listed.keys()].sort());
  expect([...documentPaths(tree)].filter(isDocument).sort()).toEqual([...listed.keys()].filter(isDocument).sort());
  expect(setupPaths(tree).sort()).toEqual([...listed.keys()].filter(isSetup).sort());
}

it('knows each commit and the index, and how they differ, as a full listing does', () => {
  const box = repository({});
  const blobs = ['one', 'two'].map((text) => box.ok(`echo ${text} | git hash-object -w --stdin`).trim());
  const entry = fc.tuple(
    fc.constantFrom('100644', '100755', '120000', '160000', '0'),
    fc.constantFrom(...blobs),
    fc.constantFrom(...PATHS),
  );
  const stage = (entries) => {
    box.write({ '../entries': entries.map(([mode, id, path]) => `${mode} ${id}\t${path}\n`).join('') });
    box.ok('git update-index --index-info < ../entries');
  };
  const property = fc.property(fc.array(entry), fc.array(entry), (committed, staged) => {
    const old = box.ok('git rev-parse HEAD').trim();
    stage(committed);
    const head = box.ok('git commit -q --allow-empty -m next && git rev-parse HEAD').trim();
    stage(staged);
    const { history, checkout } = openRepo(openWorkspace(box.root, box.env), box.root);
    const trees = [history.tree(old), checkout.staged(), history.tree(head)].map((tree) => tree.list());
    const listed = [`ls-tree -r -z ${old}`, 'ls-files -s -z', 'ls-tree -r -z HEAD'].map((args) =>
      listedBy(box, `git ${args}`),
    );
    for (const [order, tree] of trees.entries()) expectSame(tree, listed[order]);
    const [, now, before] = listed;
    expect(difference(trees[1], trees[2])).toEqual({
      written: [...now.keys()].filter((path) => now.get(path)[0] !== before.get(path)?.[0]).sort(),
      gone: [...before.keys()].filter((path) => !now.has(path)).sort(),
    });
  });
  fc.assert(property, { numRuns: 25 });
});

it("gives the same verdict from a large repository's cached list, also when that is damaged or its commit is gone", () => {
  const box = repository(cleanLog());
  const blob = box.ok('echo x | git hash-object -w --stdin').trim();
  const many = Array.from(
    { length: 30_000 },
    (_, order) => `100644 ${blob}\tsource/part-${order % 90}/file-${order}.ts\n`,
  );
  box.write({ '../entries': many.join('') }).ok('git update-index --index-info < ../entries && git commit -qm code');
  box.write({
    [pathOf(1)]: nygard(1, { context: '[a](../../source/part-7/file-7.ts) [b](../../source/part-7/file-8.ts)' }),
  });
  box.ok(`git add ${pathOf(1)}`);
  const cold = box.json('pre-commit --no-cache');
  expect(cold.findings.map(({ message }) => message)).toEqual([
    'the link to ../../source/part-7/file-8.ts leads nowhere',
  ]);
  for (const change of [
    'test ! -e .git/adr-guard/listing',
    'test -s .git/adr-guard/listing',
    'git update-ref HEAD $(git commit-tree -m other -p HEAD^ HEAD^{tree}) && git reflog expire --expire=now --all && git prune',
    'LC_ALL=C sed s/file-7.ts/file-8.ts/ .git/adr-guard/listing > ../damaged && mv ../damaged .git/adr-guard/listing',
  ]) {
    box.ok(change);
    expect(box.json('pre-commit'), change).toEqual(cold);
  }
  // A commit after the cached one adds the missing file.
  box
    .write({ 'source/part-7/file-8.ts': '' })
    .ok('git add source/part-7/file-8.ts && git commit -qm later source/part-7/file-8.ts');
  expect(box.json('pre-commit').findings).toEqual([]);
});

it('keeps a file whose name differs from a deleted one only in bytes that are not UTF-8', () => {
  const box = repository();
  box.ok(
    String.raw`for byte in 350 351; do echo x > "$(printf "caf\\$byte")"; done && git add -A && git commit -qm two`,
  );
  box.ok(String.raw`git rm -q "$(printf 'caf\350')"`);
  const { checkout } = openRepo(openWorkspace(box.root, box.env), box.root);
  expect(checkout.staged().list().files.has('caf\ufffd')).toBe(true);
});

it('commits in a clone that has not fetched the trees of the default branch', () => {
  const box = repository();
  box.ok(
    `git -C ../origin.git config uploadpack.allowFilter true && git clone -q --filter=tree:0 file://${box.base}/origin.git ../thin`,
  );
  box.record(6).save().ok('git push -q && git -C ../thin fetch -q');
  box.write({ [`../thin/${pathOf(7)}`]: nygard(7) });
  expect(box.ok('cd ../thin && git add -A && adr-guard pre-commit')).toContain('this partial clone has not fetched');
  box.ok('cd ../thin && adr-guard new "Send mail through a queue" --dry-run');
});
