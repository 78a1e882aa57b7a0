import { describe, expect, it } from 'vitest';
import { cleanLog, LOG_ABOUT_CODE, nameOf, nygard, pathOf, upTo } from '../support/records.js';
import { BIN, COMMIT, guardedRepository, PROJECT, repository } from '../support/sandbox.js';

const LARGE = `sleep(1)\n${'x = 1\n'.repeat(200_000)}`;

describe('what a limit makes a check skip is named', () => {
  it('a large file, in the hook and under --drift, unless it is generated', () => {
    const box = guardedRepository({ ...LOG_ABOUT_CODE, '.gitattributes': 'src/made.py linguist-generated\n' });
    box.write({ 'lib/a.py': '' }).ok(COMMIT);
    const note = 'note: not read for citations, symbols or patterns (larger than 1 MB): src/large.py\n';
    expect(box.write({ 'src/large.py': LARGE, 'src/made.py': LARGE }).ok(COMMIT)).toBe(note);
    expect(box.ok('adr-guard verify --drift')).toContain(note);
    expect(box.ok(`git rm -q src/large.py && ${COMMIT}`)).toBe('');
  });

  it('the paths of a record past the limit', () => {
    const decision = upTo(2001).map((number) => `- \`src/${number}.py\``);
    const box = guardedRepository().record(6, { decision: decision.join('\n') });
    const note = `read only in part (it names more than 2000 paths): ${pathOf(6)}`;
    for (const command of [COMMIT, 'adr-guard verify']) expect(box.ok(command)).toContain(note);
  });

  it('a claim at the end of an endless sentence in another language', () => {
    const sentence = `Esta decisión ${'de la cola y '.repeat(50)}reemplaza a ADR-2.`;
    const box = repository().write({
      [pathOf(6)]: `# 6. Usar colas\n\n## Estado\n\nAceptada\n\n## Contexto\n\n${sentence}\n`,
    });
    expect(box.ok('adr-guard verify')).toContain(
      `a sentence is too long to check for supersessions and amendments): ${pathOf(6)}`,
    );
  });

  it('the texts of a change with too many deletions and new documents', () => {
    const many = (name) => Object.fromEntries(upTo(41).map((number) => name(number + 10)));
    const box = guardedRepository({
      ...cleanLog(),
      ...many((number) => [pathOf(number, `Old ${number}`), nygard(number, { title: `Old topic ${number}` })]),
    });
    box.write(many((number) => [`guide/page-${number}.md`, `# Page ${number}\n`]));
    expect(box.ok(`git rm -q docs/adr/*-old-* && ${COMMIT}`)).toContain('too many documents to compare their texts');
  });

  it('an index page that is not text', () => {
    const box = repository({ ...cleanLog(), 'docs/adr/README.md': 'a\0b' });
    expect(box.ok('adr-guard verify')).toMatch(/not checked \(it is not text.*\): docs\/adr\/README\.md/);
  });
});

it('finds an index page under any name among many pages', () => {
  const pages = Object.fromEntries(upTo(301).map((number) => [`docs/guide/${number}.md`, `# Page ${number}\n`]));
  const list = upTo(5).map((number) => `- [ADR-${number}](../../../adr/${nameOf(number)})\n`);
  const box = guardedRepository({ ...cleanLog(), ...pages, 'docs/team/core/why/list.md': list.join('') });
  expect(box.record(6).ok(COMMIT)).toContain('warning[stale-index]');
});

it('names the files and folders that it may not open', () => {
  const box = repository(LOG_ABOUT_CODE).write({ 'docs/adr/closed/0007-a.md': nygard(7), 'src/a.py': 'sleep(1)\n' });
  // Root may open anything, so the check then runs as another user, from a copy that this user can reach.
  const asUser = `require('child_process').spawnSync('sh', ['-c', process.argv[1]], { stdio: 'inherit', ...(process.getuid() || { uid: 65534, gid: 65534 }) })`;
  box.ok(
    `mkdir ../tool && cp -R ${PROJECT}/dist ${PROJECT}/package.json ../tool && cp '${process.execPath}' ../tool/node`,
  );
  box.ok('git config --global safe.directory "*" && chmod -R a+rX .. && chmod 0 docs/adr/closed src/a.py');
  // A Node that has libraries beside it runs only from its own place.
  const node = `"$(command -v "${process.execPath}" || echo ../tool/node)"`;
  const said = box.ok(
    `node -e "${asUser}" '${node} ../tool${BIN.slice(PROJECT.length)} verify --drift'; chmod 700 docs/adr/closed`,
  );
  expect(said).toContain('not searched for untracked files (permission denied): docs/adr/closed/');
  expect(said).toContain('not read for citations, symbols or patterns (permission denied): src/a.py');
});

it.each([
  'log.diffMerges remerge',
  'log.diffMerges off',
  'diff.orderFile ../no-such-file',
  'i18n.logOutputEncoding UTF-16',
  'core.excludesFile ../ignored',
  'core.attributesFile ../attributes',
])('hides no finding under the git setting %s', (setting) => {
  const box = repository({
    ...LOG_ABOUT_CODE,
    [pathOf(3)]: nygard(3, { decision: 'It is in `lib/seal.py`, and in `lib/vault.py:Vault`.' }),
    'lib/seal.py': 'seal()\n',
    'lib/vault.py': 'class Vault: ...\n',
    '../ignored': 'seal.py\n',
    '../attributes': '*.py linguist-generated\n',
  });
  box.write({ 'lib/vault.py': '# As ADR-0002 asks.\n' }).ok('git checkout -qb topic && git rm -q lib/seal.py');
  box.save().ok('git checkout -q main && git merge -q --no-ff -m merge topic');
  const { findings } = box.json('verify --drift');
  expect(findings.map(({ message }) => message)).toEqual([
    'ADR-0003 names code that has moved or gone, in 2 places',
    expect.stringContaining('ADR-0002'),
  ]);
  box.ok(`git config ${setting}`);
  expect(box.json('verify --drift').findings).toEqual(findings);
});
