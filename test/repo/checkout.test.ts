import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { cleanLog, nygard, pathOf } from '../support/records.js';
import { COMMIT, guardedRepository, repository } from '../support/sandbox.js';

const PAGE = 'docs/adr/README.md';
const TOPIC = 'Queue outgoing mail';

describe('what git tracks exists', () => {
  const files = {
    ...cleanLog(),
    'app/a.js': '',
    [PAGE]: '# Our words\n',
    'package.json': '{}\n',
    '.husky/pre-commit': 'make lint\n',
  };

  it.each(['index --write', 'init', 'init --uninstall', 'status 2 deprecated', 'renumber 2'])(
    '`%s` refuses a file outside a sparse checkout',
    (args) => {
      const box = repository(files);
      expect(box.fails(`git sparse-checkout set app && adr-guard ${args}`, 2)).toContain('git sparse-checkout add');
      expect(box.ok('git sparse-checkout disable && git status --porcelain')).toBe('');
    },
  );

  it('new says that it left the index outside a sparse checkout', () => {
    const box = repository(files);
    box.ok(`adr-guard index --write && ${COMMIT} && git sparse-checkout set app`);
    expect(box.ok(`adr-guard new "${TOPIC}"`)).toContain(`the index was left as it is: ${PAGE} is tracked`);
    expect(box.has(PAGE)).toBe(false);
  });

  it.each([
    [PAGE, 'index --write'],
    ['.husky/pre-commit', 'init'],
  ])('a tracked %s that is missing from the disk is not started anew', (path, args) => {
    expect(repository(files).fails(`rm ${path} && adr-guard ${args}`, 2)).toContain(`git restore ${path}`);
  });

  it('init and renumber can take back their own uncommitted work', () => {
    const box = repository({ ...cleanLog(), 'package.json': '{}\n' });
    box.ok(`adr-guard init && ${COMMIT} && adr-guard init --uninstall && adr-guard init`);
    expect(box.ok('(adr-guard renumber 2 && adr-guard renumber 6 2) > ../log && git status --porcelain')).toBe('');
  });
});

describe('working-tree-encoding', () => {
  const converted = (label, title) => {
    const box = repository({ ...cleanLog(), [pathOf(5)]: nygard(5, { title }), '.gitattributes': '' });
    box.write({ '.gitattributes': `*.md working-tree-encoding=${label}\n` });
    box.ok('git commit -qm convert .gitattributes && rm docs/adr/* && git checkout -q docs');
    return box;
  };

  it.each([
    ['CP1252', 'Price the café in €'],
    ['ISO-8859-1', 'Price the café'],
    ['KOI8-R', 'Очередь писем'],
    ['SHIFT-JIS', 'メールをキューに入れる'],
    ['UTF-16', 'Price the café'],
    ['UTF-16BE', 'Price the café'],
    ['UTF-16LE-BOM', 'Price the café'],
  ])('git reads back what is written under %s', (label, title) => {
    const box = converted(label, title);
    box.ok(`adr-guard supersede 2 --by 5 && adr-guard supersede 3 --by 5 && adr-guard index --write`);
    expect(box.ok('adr-guard verify --strict')).toBe('No findings in 5 records\n');
    for (const path of [pathOf(2), pathOf(3), PAGE]) expect(box.ok(`git add -A && git show :${path}`)).toContain(title);
  });

  it.each([
    ['ISO-8859-1', 'new "Price the menu in €"'],
    ['CP1252', 'new "Очередь исходящих писем"'],
    ['UTF-32', 'status 2 deprecated'],
  ])('under %s, refuses `%s` and names the cause', (label, args) => {
    const box = converted(label, 'Price the menu');
    expect(box.fails(`adr-guard ${args}`, 2)).toContain(`git converts it from ${label} (\`working-tree-encoding\`)`);
    expect(box.ok('git status --porcelain')).toBe('');
  });
});

describe('a file that is not Unicode', () => {
  const latin = Buffer.from(nygard(2, { context: 'Größe.' }), 'latin1');

  it('is named by every command, and by a hook only in the commit that writes it', () => {
    const box = guardedRepository().write({ [pathOf(2)]: latin });
    for (const command of ['adr-guard verify --strict', 'adr-guard list', 'adr-guard status 2 deprecated', COMMIT])
      expect(box.ok(command)).toContain(`${pathOf(2)} is not Unicode`);
    expect(box.record(6).ok(COMMIT)).toBe('');
  });

  it('is named when it is the config, or code that renumber edits', () => {
    const box = repository({
      ...cleanLog(),
      'a.c': Buffer.from('/* \xe9 ADR-2 */', 'latin1'),
      'adr-guard.config.json': Buffer.from('{"ignore":["\xe9"]}', 'latin1'),
    });
    expect(box.ok('adr-guard renumber 2')).toMatch(/config\.json is not Unicode[\s\S]*a\.c is not Unicode/);
    expect(readFileSync(join(box.root, 'a.c'), 'latin1')).toBe('/* \xe9 ADR-6 */');
  });

  it.each([
    ['bytes would be lost', Buffer.concat([Buffer.from('\uFEFF'), latin]), 'are not UTF-8'],
    ['no status was read', Buffer.from('# 2. Größe\n\nWe poll.\n', 'latin1'), 'a status that could not be read'],
  ])('is not edited where %s', (_, bytes, cause) => {
    const box = repository({ ...cleanLog(), [pathOf(2)]: bytes, [pathOf(5)]: nygard(5, { title: 'Очередь писем' }) });
    expect(box.fails('adr-guard supersede 2 --by 5', 2)).toContain(cause);
    expect(box.ok('git status --porcelain')).toBe('');
  });
});

describe('new takes no number', () => {
  const taken = (box, topic = TOPIC) =>
    Number(/created docs\/adr\/(\d+)/.exec(box.ok(`adr-guard new "${topic}" --dir docs/adr`))[1]);

  it('that another worktree holds, uncommitted or on no branch', () => {
    const box = repository();
    box.ok('git worktree add -q --detach ../one && git worktree add -q ../gone && rm -r ../gone');
    box.write({ [`../one/${pathOf(6)}`]: nygard(6) }).ok(`cd ../one && ${COMMIT}`);
    expect(taken(box)).toBe(7);
    expect(taken(box.write({ [`../one/${pathOf(9)}`]: nygard(9) }), 'Rent servers by the hour')).toBe(10);
  });

  it('that a deleted record held, and does not count from one that was mistyped', () => {
    const box = repository().record(6).record(7).record(400, { title: 'A slip' }).save();
    box.ok(`git rm -q docs/adr/0006* docs/adr/0007* docs/adr/0400* && ${COMMIT} && git push -q`);
    expect(taken(box)).toBe(8);
  });
});

it('renumber moves an attachment of any size, and a link, unread', () => {
  const box = repository({ ...cleanLog(), 'docs/adr/0002-poll-for-new-mail/film.mp4': Buffer.alloc(11 * 2 ** 20) });
  box.ok('ln -s nowhere docs/adr/0002-poll-for-new-mail.de.md && adr-guard renumber 2');
  expect(box.ok('cd docs/adr && wc -c < 0006-poll-for-new-mail/film.mp4 && readlink 0006-*.de.md')).toMatch(
    /11534336\nnowhere/,
  );
});

it('keeps a line break in a file name out of the diff', () => {
  const box = repository({ ...cleanLog(), 'docs/adr/0006-a\n::error::b.md': nygard(6) });
  expect(box.ok('adr-guard status 6 deprecated --dry-run')).toContain('--- a/docs/adr/0006-a\\u{a}::error::b.md\n');
});
