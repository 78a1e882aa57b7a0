import { expect, it } from 'vitest';
import { cleanLog, nygard, pathOf } from '../support/records.js';
import { repository, Sandbox } from '../support/sandbox.js';
import { pageOf } from '../support/site.js';

const SITE = 'adr-guard site --out ../site';
const holding = (box, word) => box.run(`grep -rila '${word}' ../site; find ../site -iname '*${word}*'`).stdout;
const WALRUS = { 'docs/adr/0009-sell-the-walrus.md': nygard(9, { title: 'Sell the walrus' }) };

/** Whatever is about a walrus is under the filter. */
function filteredLog() {
  return {
    ...cleanLog(),
    ...WALRUS,
    '.gitattributes': '*walrus* filter=vault\n*.jpg filter=lfs\n',
    [pathOf(1)]: nygard(1, { context: '![](walrus.png) ![](otter.jpg) [Notes](walrus-notes.md)' }),
    'docs/adr/walrus.png': 'walrus',
    'docs/adr/otter.jpg': 'otter',
    'docs/adr/walrus-notes.md': '# Walrus\n',
    'src/walrus.go': '// See ADR-0002.\n',
  };
}

it('publishes nothing under a filter that may encrypt, with --drafts or without', () => {
  const box = new Sandbox().write(filteredLog());
  box.ok('git init -q && git config filter.vault.clean base64 && git config filter.vault.smudge "base64 -d"');
  box.save();
  for (const command of [SITE, `${SITE} --drafts`, `echo > .gitattributes && ${SITE}`]) {
    expect(box.ok(command)).toContain('left out 1 record, which the git filter `vault` may encrypt');
    expect(holding(box, 'walrus')).toBe('');
    expect(box.ok('cat ../site/images/*')).toBe('otter');
  }
  box.ok(`echo '* -filter' > .git/info/attributes && git add --renormalize . && ${SITE}`);
  expect(holding(box, 'walrus')).not.toBe('');
});

it('leaves out a record that git still holds encrypted after a move', () => {
  const box = new Sandbox().write({ ...cleanLog(), ...WALRUS, '.gitattributes': '*sell* filter=vault\n' });
  box.ok('git init -q && git config filter.vault.clean base64 && git config filter.vault.smudge "base64 -d"');
  box.save();
  box.ok(`git mv docs/adr/0009-sell-the-walrus.md docs/adr/0009-walrus.md && echo Otter. >> ${pathOf(1)}`);
  expect(box.ok(SITE)).toContain('left out 1 record, whose copy in git may be encrypted');
  expect(holding(box, 'walrus')).toBe('');
  expect(box.ok(`git add --renormalize . && ${SITE}`)).toContain('Wrote a site of 6 records');
});

it.each([
  ['base64', 'base64', 'base64 -d'],
  ['the mark of git-crypt', String.raw`printf '\0GITCRYPT\0'; base64`, 'tail -c +11 | base64 -d'],
])('leaves out an image that git still holds behind %s, and publishes an edited one', (_, clean, smudge) => {
  const box = new Sandbox().write({
    ...cleanLog(),
    '.gitattributes': '*secret* filter=vault\n',
    [pathOf(1)]: nygard(1, { context: '![](plan.gif) ![](otter.gif) ![](seal.svg)' }),
    'docs/adr/secret.gif': 'GIF89a walrus',
    'docs/adr/otter.gif': 'GIF89a old',
    'docs/adr/seal.svg': '<?xml version="1.0"?><svg/>',
  });
  box.ok(`git init -q && git config filter.vault.clean "${clean}" && git config filter.vault.smudge "${smudge}"`);
  box.save().write({ 'docs/adr/otter.gif': 'GIF89a new', 'docs/adr/seal.svg': '<svg><g/></svg>' });
  expect(box.ok(`git mv docs/adr/secret.gif docs/adr/plan.gif && ${SITE}`)).toContain(
    'left out 1 linked file, whose copy in git may be encrypted',
  );
  expect(box.ok('ls ../site/images')).toMatch(/^otter-\w+\.gif\nseal-\w+\.svg\s*$/);
  box.ok(`git add --renormalize . && ${SITE}`);
  expect(holding(box, 'walrus')).toContain('plan-');
});

it('goes by the attributes of a parent folder outside git', () => {
  const box = new Sandbox().write({ ...cleanLog(), ...WALRUS, '.gitattributes': '/docs/adr/0009-* filter=vault\n' });
  expect(box.ok('cd docs && adr-guard site --out ../../site')).toContain('left out 1 record, which the git filter');
  expect(holding(box, 'walrus')).toBe('');
});

it.each([
  ['that only this clone ignores', 'mkdir docs/.obsidian && echo .obsidian > .git/info/exclude', ''],
  ['that this clone lacks and .gitignore names', 'echo .obsidian/ > .gitignore', ''],
  ['that a path in .gitignore names', 'echo /docs/.obsidian > .gitignore', ''],
  ['around the repository', 'mkdir ../.obsidian', ''],
  ['elsewhere', 'mkdir -p notes/.obsidian && echo notes/.obsidian > .gitignore', pageOf(pathOf(1))],
])('goes by an Obsidian vault %s', (_, prepare, page) => {
  const box = repository({ ...cleanLog(), [pathOf(1)]: nygard(1, { context: 'An otter. %%A walrus.%%' }) });
  box.ok(`${prepare} && ${SITE}`);
  expect(holding(box, 'otter')).toContain(pageOf(pathOf(1)));
  expect(holding(box, 'walrus')).toEqual(page && expect.stringContaining(page));
});

it.each(['?token=walrus', '#walrus'])('refuses a --source-url that ends in %s', (end) => {
  const said = repository().fails(`${SITE} --source-url 'https://h.example/x${end}'`, 2);
  expect(said).toContain('--source-url has a query or a fragment');
  expect(said).not.toContain('walrus');
});

it.each([
  ['a bare repository', 'cd ../origin.git'],
  ['a folder outside git', 'rm -rf .git'],
])('goes by the same attributes in %s', (_, prepare) => {
  const box = repository(filteredLog());
  expect(box.ok(`${prepare} && ${SITE}`)).toContain('Wrote a site of 5 records');
  expect(holding(box, 'walrus')).toBe('');
});

it('publishes untracked files only with --drafts, and takes them back', () => {
  const box = repository({ ...cleanLog(), [pathOf(1)]: nygard(1, { context: '![](walrus.png)' }) });
  box.write({ ...WALRUS, 'docs/adr/walrus.png': 'walrus', 'walrus.txt': 'See ADR-0002.\n' });
  box
    .record(6)
    .record(7, { context: 'A walrus.' })
    .ok(`git add ${pathOf(6)} && git add -N ${pathOf(7)} walrus.txt`);
  expect(box.ok(`${SITE} --drafts`)).toContain('Wrote a site of 8 records');
  expect(box.read(`../site/${pageOf(pathOf(2))}`)).toContain('walrus.txt');
  expect(box.ok(SITE)).toMatch(/Wrote a site of 6 records.*left out 2 records, .*--drafts.*left out 1 linked file/s);
  expect(holding(box, 'walrus')).toBe('');
});

it('writes nothing where every record is left out', () => {
  const box = new Sandbox().write(cleanLog());
  expect(box.fails(`git init -q && ${SITE}`, 2)).toMatch(/no record may be published.*5 records.*--drafts/s);
  expect(box.has('../site')).toBe(false);
});

it.each([
  ['an argument', {}, 'docs/adr'],
  ['the config', { 'adr-guard.config.json': '{"dirs":["docs/adr"]}' }, ''],
])('names no record of another log where %s chooses one', (_, config, argument) => {
  const box = repository({
    ...cleanLog(),
    ...config,
    [pathOf(1)]: nygard(1, {
      context: 'See [Sell the walrus](../../hr/adr/0001-sell-the-walrus.md) and [all](../../hr/adr/).',
    }),
    'hr/adr/0001-sell-the-walrus.md': nygard(1, {
      title: 'Sell the walrus',
      status: `Accepted\n\nSupersedes [it](../../${pathOf(3)})`,
    }),
    'hr/adr/0002-feed-the-walrus.md': nygard(2, { title: 'Feed the walrus' }),
    'hr/adr/img/plan.png': 'plan',
    'hr/walrus.py': '# See ADR-0002.\n',
  });
  box.ok(`${SITE} ${argument}`);
  expect(holding(box, 'walrus')).toBe('');
  expect(holding(box, 'hr/')).toBe('');
  expect(box.read(`../site/${pageOf(pathOf(3))}`)).toContain('This record is not in force.');
});

it("uses only the host and the path of the remote's address, as git rewrites it", () => {
  const box = repository();
  box.ok(
    'git config url.https://walrus:walrus@github.com/.insteadOf hub: && git remote set-url origin "hub:a/b.git?walrus#walrus"',
  );
  for (const command of [SITE, `${SITE} --source-url https://me:walrus@github.com/a/b/blob/HEAD`]) {
    box.ok(command);
    expect(box.read(`../site/${pageOf(pathOf(1))}`)).toContain(`href="https://github.com/a/b/blob/HEAD/${pathOf(1)}"`);
    expect(holding(box, 'walrus')).toBe('');
  }
});
