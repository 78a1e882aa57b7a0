import { describe, expect, it } from 'vitest';
import { cleanLog, nygard, pathOf } from '../support/records.js';
import { repository, Sandbox } from '../support/sandbox.js';
import { pageOf, storiedLog } from '../support/site.js';

const SITE = 'adr-guard site --out ../site';
const contentsOf = (box, folder) =>
  box.ok(`cd ${folder} && find . -type d | sort && find . -type f | sort | xargs cksum`);

it('gives the same bytes again, in another clone, time zone and locale, and with its own output in the tree', () => {
  const box = repository({
    ...storiedLog(),
    'docs/adr/0010-a.adoc': '= 10. Stamp each build\n\nStatus: Accepted\n\nOn {localdatetime}, as ADR-7 says.\n',
  });
  expect(box.json('site --out ../site')).toEqual({ index: '../site/index.html', records: 9 });
  const before = box.json('verify --drift');
  box.ok(
    'git clone -q ../origin.git ../other && cd ../other/docs && TZ=Asia/Tokyo LC_ALL=tr_TR.UTF-8 adr-guard site --out ../../again',
  );
  box.ok('adr-guard site --out public && adr-guard site --out public');
  expect(['../again', 'public'].map((folder) => contentsOf(box, folder))).toEqual(
    Array(2).fill(contentsOf(box, '../site')),
  );
  expect(box.json('verify --drift')).toEqual(before);
});

describe('the folder', () => {
  it('loses what a second run no longer writes, and keeps what a file manager left', () => {
    const box = repository({ ...cleanLog(), 'pay/adr/0001-charge-once.md': nygard(1) });
    box.ok(`${SITE} && touch ../site/.DS_Store && rm -r pay ${pathOf(5)} && ${SITE} && adr-guard site --out ../fresh`);
    box.ok('rm ../site/.DS_Store');
    expect(contentsOf(box, '../site')).toBe(contentsOf(box, '../fresh'));
  });

  it.each([
    ['index.html', 'mkdir ../site && echo mine > ../site/index.html'],
    ['CNAME', `${SITE} && echo mine > ../site/CNAME`],
    ['records/docs/mine.html', `${SITE} && echo mine > ../site/records/docs/mine.html`],
    ['empty', `${SITE} && mkdir ../site/empty`],
    ['map.html', `${SITE} && echo mine > ../mine && ln -sf ../mine ../site/map.html`],
    ['search', `${SITE} && mv ../site/search ../moved && ln -s ../moved ../site/search`],
    ['.adr-guard-site and mine', 'mkdir ../site && echo mine > ../site/mine && echo mine > ../site/.adr-guard-site'],
  ])('is refused and left as it is when it holds %s', (stranger, prepare) => {
    const box = repository();
    box.ok(prepare);
    const before = contentsOf(box, '../site');
    expect(box.record(6).fails(SITE, 2)).toContain(`../site contains files that \`site\` did not write: ${stranger}\n`);
    expect(contentsOf(box, '../site')).toBe(before);
  });

  it('leaves a snapshot that shares its files as it was', () => {
    const box = repository();
    box.ok(`${SITE} && ln ../site/index.html ../kept.html`);
    const before = box.read('../kept.html');
    box.record(6).save().ok(SITE);
    expect(box.read('../kept.html')).toBe(before);
  });

  it('cannot be led to remove a file outside it', () => {
    const box = repository().write({ '../mine': 'mine' });
    box.ok(`${SITE} && echo ../mine >> ../site/.adr-guard-site && ${SITE}`);
    expect(box.read('../mine')).toBe('mine');
  });

  it('is taken again after a run that was killed', async () => {
    const box = new Sandbox();
    for (let number = 1; number <= 400; number++) box.record(number, { title: `Take step ${number}` });
    const child = box.start(['site', '--out', '../site']);
    const ended = new Promise((resolve) => child.on('exit', resolve));
    await expect.poll(() => box.has('../site/records'), { interval: 5, timeout: 60_000 }).toBe(true);
    child.kill('SIGKILL');
    await ended;
    box.ok(`${SITE} && adr-guard site --out ../fresh`);
    expect(contentsOf(box, '../site')).toBe(contentsOf(box, '../fresh'));
  });

  it.each([
    ['its first list', 'mkdir ../site && echo Gener > ../site/.adr-guard-site.4711.tmp'],
    ['a later list', `${SITE} && cp ../site/.adr-guard-site ../site/.adr-guard-site.4711.tmp`],
    ['a file in a new folder', `${SITE} && echo images/a.png >> ../site/.adr-guard-site && mkdir ../site/images`],
  ])('is taken again, and cleared, after a kill while it wrote %s', (_, prepare) => {
    const box = repository();
    box.ok(`${prepare} && ${SITE} && ${SITE} && adr-guard site --out ../fresh`);
    expect(contentsOf(box, '../site')).toBe(contentsOf(box, '../fresh'));
  });

  it('is not made when there is nothing to publish, and cannot be a file', () => {
    const box = repository({ 'a.txt': 'mine' });
    expect(box.fails(SITE, 2)).toContain('found no decision records');
    expect(box.has('../site')).toBe(false);
    expect(box.record(1).save().fails('adr-guard site --out a.txt', 2)).toContain(
      'cannot read a.txt: part of the path is a file, not a folder',
    );
  });
});

it('publishes nothing from outside the repository, or that git ignores', () => {
  const context = '![](link.png) ![](../../../out.png) ![](ignored.png) ![](moved/in.png) [a](link.md) ![](kept.png)';
  const box = repository({
    ...cleanLog(),
    'docs/adr/moved/in.png': 'old',
    'docs/adr/kept.png': 'KEPT',
    '.gitignore': 'ignored.png',
  });
  box
    .record(6, { context })
    .write({ '../out.png': 'PRIVATE', '../far/in.png': 'PRIVATE', 'docs/adr/ignored.png': 'PRIVATE' });
  box.write({
    'docs/adr/0007-a.adoc': `= 7. Include a file\n\ninclude::${box.base}/out.png[]\n`,
    'docs/adr/0008-b.rst': `8. Include it too\n=================\n\n.. include:: ${box.base}/out.png\n`,
  });
  box.ok(
    'cd docs/adr && rm -r moved && ln -s ../../../far moved && for name in link.png link.md 0009-c.md; do ln -s ../../../out.png $name; done',
  );
  box.ok(`${SITE} --drafts`);
  expect(box.ok('cat ../site/images/*')).toBe('KEPT');
  box.fails('grep -r PRIVATE ../site');
});

it('names the site and links the files by the remote, without its password', () => {
  const box = repository();
  box.ok(`git remote set-url origin https://me:hunter2@github.com/Acme/Shop.git && ${SITE}`);
  expect(box.read('../site/index.html')).toContain('<title>Shop decisions</title>');
  expect(box.read(`../site/${pageOf(pathOf(1))}`)).toContain(
    `href="https://github.com/Acme/Shop/blob/HEAD/${pathOf(1)}"`,
  );
  box.fails('grep -r hunter2 ../site');
  expect(box.fails(`${SITE} --source-url javascript:1`, 2)).toContain('--source-url is not an http or https address');
});

it('dates a record that has no date by its commit, unless the clone is shallow', () => {
  const box = repository().record(6);
  box.ok(`git add -A && git commit -qm add --date 2021-03-04T12:00:00 && ${SITE}`);
  expect(box.read(`../site/${pageOf(pathOf(6))}`)).toContain('>added 2021-03-04<');
  box.ok(`git clone -q --depth 1 file://${box.root} ../shallow && cd ../shallow && ${SITE}`);
  expect(box.read('../site/timeline.html')).not.toContain('<time');
});

it('loads none of its code in a hook', () => {
  const box = repository().record(6).write({
    '../loaded.cjs':
      "process.on('exit', () => console.log(Object.keys(require.cache).slice(1).map((file) => require('fs').readFileSync(file, 'utf8')).join('').match(/Skip to the content|markdown-it|Asciidoctor/)?.[0] ?? 'none'))",
  });
  box.write({ 'docs/adr/0007-a.adoc': '= 7. Write in AsciiDoc too\n\nStatus: Accepted\n' });
  const loadedBy = (command) =>
    box.ok(`git add -A && NODE_OPTIONS='--require ../loaded.cjs' ${command} 2>&1 | tail -n 1`);
  expect(['adr-guard pre-commit', SITE].map(loadedBy)).toEqual(['none\n', 'Skip to the content\n']);
});
