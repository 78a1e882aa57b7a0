import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { cleanLog, nameOf, pathOf } from '../support/records.js';
import { repository } from '../support/sandbox.js';

const CITES = 'run();\n// See ADR-2.\n';
const UTF_16 = Buffer.from(`\ufeff${CITES}`, 'utf16le');

/** What `show` finds, which must be what it finds with no cache, and the git commands that it runs. */
function shown(box, id = 2) {
  const command = `adr-guard show ${id} --format json`;
  const warm = box.ok(`rm -f ../trace; GIT_TRACE="${box.base}/trace" ${command} 2>../notes`);
  const cold = box.ok(`mv .git/adr-guard ../kept && ${command} && rm -r .git/adr-guard && mv ../kept .git/adr-guard`);
  expect(warm + box.read('../notes')).toBe(cold);
  const { files } = JSON.parse(warm).citedBy;
  return {
    files: files.map(({ path, lines, leftAlone }) => [`${path}:${lines}`, leftAlone].filter(Boolean).join(' ')),
    searches: box.read('../trace').includes('git grep'),
    said: warm + box.read('../notes'),
  };
}

const cacheFiles = (box) => readdirSync(join(box.root, '.git/adr-guard')).map((name) => `.git/adr-guard/${name}`);

it('searches the tree once for all records', () => {
  const box = repository({ ...cleanLog(), 'a.ts': CITES, 'b.ts': `// ${nameOf(3)}\n`, 'c.txt': UTF_16, 'd.ts': '' });
  expect(shown(box)).toMatchObject({ files: ['a.ts:2', 'c.txt:2'], searches: true });
  expect(shown(box, 3)).toMatchObject({ files: ['b.ts:1'], searches: false });
});

it('takes a number without "ADR" only where it is a link', () => {
  const box = repository({ ...cleanLog(), 'a.md': `See 0002 and ADR-1.\n\n[Record\n2](${pathOf(2)})\n` });
  expect(shown(box).files).toEqual(['a.md:3,4']);
});

it('reads no file twice', () => {
  const box = repository({ ...cleanLog(), 'a.ts': CITES });
  const { files } = shown(box);
  // Outside a sparse checkout, a file can be read only from git.
  box.ok('git update-index --skip-worktree a.ts && rm a.ts');
  expect(shown(box).files).toEqual(files);
  expect(box.read('../trace')).not.toContain('cat-file');
});

it('follows edits, new files, renames and deletions without another search', () => {
  const box = repository({ ...cleanLog(), 'a.ts': CITES, 'b.ts': 'run();\n', 'c.ts': CITES });
  shown(box);
  box.write({ 'a.ts': `\n${CITES}`, 'b.ts': CITES, 'new.txt': UTF_16 }).ok('rm c.ts');
  const edited = { files: ['a.ts:3', 'b.ts:2', 'new.txt:2'], searches: false };
  expect(shown(box)).toMatchObject(edited);
  expect(shown(box.save())).toMatchObject(edited);
  box.ok('git reset -q --hard HEAD~');
  expect(shown(box)).toMatchObject({ files: ['a.ts:2', 'c.ts:2'], searches: false });
  box.ok('git mv a.ts a.patch');
  expect(shown(box)).toMatchObject({ files: ['c.ts:2', 'a.patch:2 a patch'], searches: false });
});

it('reads one blob by each of its paths', () => {
  const text = 'fail("see ADR-2 for the reason");\n';
  const box = repository({ ...cleanLog(), 'a.test.ts': text, 'vendor/a.ts': text, 'vendor/b.ts': CITES });
  expect(shown(box).files).toEqual([]);
  box.write({ 'a.ts': text }).save().ok('git mv vendor/b.ts b.ts');
  expect(shown(box)).toMatchObject({ files: ['a.ts:1', 'b.ts:2'], searches: false });
});

it('judges a cached file by the logs and the files around it as they are now', () => {
  const files = {
    'site/a.html': '<p>See ADR-9.</p>\n',
    'site/sitemap.xml': '',
    'b.ts': '// 0009-use-a-new-queue.md\n',
  };
  const box = repository({ ...cleanLog(), ...files });
  shown(box);
  box.record(9, { title: 'Use a new queue' }).save();
  expect(shown(box, 9).files).toEqual(['b.ts:1', 'site/a.html:1 generated']);
  box.ok('git rm -q site/sitemap.xml');
  expect(shown(box, 9)).toMatchObject({ files: ['b.ts:1', 'site/a.html:1'], searches: false });
});

it('keeps nothing of a file under a filter', () => {
  const box = repository({ ...cleanLog(), '.gitattributes': '*.env filter=strip\n' });
  box.ok('git config filter.strip.clean "grep -v secret"');
  shown(box);
  box.write({ 'a.env': '# ADR-1\n# secret, see ADR-2\n', 'b.env': '# secret, see ADR-2\nx=1\n' }).save();
  expect(shown(box).files).toEqual(['a.env:2']);
  // Git's id stays the same.
  box.write({ 'a.env': '# secret, see ADR-2\n# ADR-1\n' }).save();
  expect(shown(box)).toMatchObject({ files: ['a.env:1'], searches: false });
  for (const file of cacheFiles(box)) expect(box.read(file)).not.toContain('secret');
});

it('names a skipped file each time, unless it can cite nothing', () => {
  const box = repository();
  shown(box);
  const large = 'x'.repeat(11 * 2 ** 20);
  box.write({ 'a.txt': `${CITES}${large}`, 'b.txt': large, 'c.md': `${CITES}${'|'.repeat(300_001)}` }).save();
  for (const searches of [true, false]) {
    const found = shown(box);
    expect(found.searches).toBe(searches);
    expect(found.said).toMatch(/\(larger than 10 MB\): a\.txt(?!,)/);
    expect(found.said).toMatch(/\(more than .*\): c\.md/);
  }
});

it('does not take a blob that a partial clone lacks to cite nothing', () => {
  const box = repository({ ...cleanLog(), 'src/a.ts': CITES });
  box.ok('git -C ../origin.git config uploadpack.allowFilter true');
  box.ok(`git clone -q --sparse --filter=blob:none "file://${box.base}/origin.git" ../thin`);
  box.root = join(box.base, 'thin');
  box.ok(`git sparse-checkout set ${pathOf(2).split('/')[0]}`);
  for (const _ of [1, 2]) expect(shown(box).said).toContain('whose content this clone lacks');
  box.ok('git sparse-checkout disable');
  expect(shown(box).files).toEqual(['src/a.ts:2']);
});

it('does not take a lost blob to cite nothing', () => {
  const box = repository({ ...cleanLog(), 'a.ts': CITES });
  box.ok('rm -f .git/objects/$(git rev-parse :a.ts | sed "s|..|&/|")');
  for (const _ of [1, 2]) expect(shown(box).said).toContain('whose content this clone lacks');
});

it('does without a cache that is damaged, or cannot be written', () => {
  const box = repository({ ...cleanLog(), 'a.ts': CITES });
  shown(box);
  for (const file of cacheFiles(box).map((name) => join(box.root, name)))
    writeFileSync(file, readFileSync(file, 'utf8').replace('|2|', '|3|').replace('"line":2', '"line":3'));
  expect(shown(box)).toMatchObject({ files: ['a.ts:2'], searches: true });
  box.ok('rm -r .git/adr-guard && touch .git/adr-guard');
  expect(shown(box).files).toEqual(['a.ts:2']);
});
