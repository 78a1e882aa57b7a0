import { describe, expect, it } from 'vitest';
import { cleanLog, nygard, pathOf } from '../support/records.js';
import { COMMIT, guardedRepository, repository } from '../support/sandbox.js';

const NEW = 'adr-guard new "Queue all outgoing mail"';
const PATH = 'docs/adr/0006-queue-all-outgoing-mail.md';

describe('new --edit', () => {
  const withEditor = (files = cleanLog()) => {
    const box = repository(files);
    box.script('../bin/my editor', 'for last; do :; done; echo "opened with $# as $1" >> "$last"; echo shown');
    return box;
  };

  it('prefers $VISUAL, which may have arguments and quotes', () => {
    const box = withEditor();
    box.ok(`VISUAL="'my editor' --wait" EDITOR=false ${NEW} --edit`);
    expect(box.read(PATH)).toContain('opened with 2 as --wait');
  });

  it('hands over a name that a shell would read as syntax', () => {
    const box = withEditor({});
    box.ok(`EDITOR="'my editor'" ${NEW} --edit --dir 'a $(touch ran); b/adr'`);
    expect(box.read('a $(touch ran); b/adr/0001-queue-all-outgoing-mail.md')).toContain('opened with 1');
    expect(box.has('ran')).toBe(false);
  });

  it('keeps stdout for the JSON', () => {
    expect(JSON.parse(withEditor().run(`EDITOR="'my editor'" ${NEW} --edit --format json`).stdout).ok).toBe(true);
  });

  it('lets another edit run while the editor is open', () => {
    const box = repository();
    box.ok(`EDITOR='adr-guard status 6 accepted; true' ${NEW} --edit`);
    expect(box.read(PATH)).toContain('Accepted');
  });

  it.each([
    ['', 'neither $VISUAL nor $EDITOR is set'],
    ['EDITOR=false', 'the editor `false` ended with exit 1'],
  ])('keeps the record with %j', (variables, message) => {
    const box = repository();
    expect(box.fails(`${variables} ${NEW} --edit`, 2)).toContain(`${PATH} is written, but ${message}`);
    expect(box.has(PATH)).toBe(true);
  });

  it('opens nothing in a dry run', () => {
    expect(withEditor().ok(`EDITOR="'my editor'" ${NEW} --edit --dry-run`)).not.toContain('shown');
  });
});

it('gives the command that accepts a new proposal, and none for a record that is settled', () => {
  const box = repository({ [pathOf(1)]: nygard(1) });
  const [, accept] = /run `(.*)`/.exec(box.ok(NEW));
  box.ok(accept);
  expect(box.json('list').records.map(({ status }) => status)).toEqual(['accepted', 'accepted']);
  expect(box.ok('adr-guard new "Pin the versions of all tools" --status accepted')).not.toContain('note:');
});

describe('the advice to ask a question', () => {
  const titles = ['How do we send mail?', 'Where is the ledger kept?', 'Write tooling in Go'];
  const questions = Object.fromEntries(titles.map((title, at) => [pathOf(at + 1), nygard(at + 1, { title })]));

  it('is given by `new` only where the titles are questions, or the config asks', () => {
    const box = repository();
    expect(box.ok(`${NEW} --dry-run`)).not.toContain('question');
    expect(box.ok('adr-guard pre-create "Queue all outgoing mail"')).toContain('question');
    expect(box.configure({ rules: { 'topic-question': 'warning' } }).ok(NEW)).toContain('question');
    expect(repository(questions).ok(NEW)).toContain('question');
  });
});

describe('templates of other tools', () => {
  it('takes $ADR_TEMPLATE, also from outside the repository', () => {
    const box = repository().write({ '../mine.md': '# NUMBER. TITLE\n\n## Status\n\nSTATUS\n\n## Cost\n' });
    expect(box.fails(`ADR_TEMPLATE=gone.md ${NEW}`, 2)).toContain(
      'gone.md, which $ADR_TEMPLATE names: it does not exist',
    );
    box.ok(`cd docs && ADR_TEMPLATE=../../mine.md ${NEW}`);
    expect(box.read(PATH)).toBe('# 6. Queue all outgoing mail\n\n## Status\n\nProposed\n\n## Cost\n');
  });

  it('follows no link from adrs.toml out of the repository', () => {
    const box = repository().write({ '../private/t.md': '# {{ title }}\n\nPrivate.\n' });
    box.ok('ln -s ../private/t.md file.md && ln -s ../private folder');
    for (const path of ['file.md', 'folder/t.md']) {
      box.write({ 'adrs.toml': `adr_dir = "docs/adr"\n[templates]\ncustom = "${path}"\n` });
      expect(box.fails(NEW, 2)).toContain('not a regular file of the repository');
    }
  });
});

it.each([
  ['adrs.toml', (folder) => `adr_dir = "${folder}"\n`],
  ['.log4brains.yml', (folder) => `project:\n  adrFolder: ${folder}\n`],
])('checks a commit that only makes %s name another folder', (config, naming) => {
  const broken = nygard(1, { context: 'See [this](0044-gone.md).' });
  const box = guardedRepository({ ...cleanLog(), [config]: naming('docs/adr'), 'why/one.md': broken });
  box.write({ 'a.txt': '' }).ok(COMMIT);
  const hook = box.write({ [config]: naming('why') }).run('git add -A && adr-guard pre-commit');
  expect(hook.output).toContain('broken-link');
});
