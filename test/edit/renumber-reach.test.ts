import { describe, expect, it } from 'vitest';
import { afterEdit, EDITS } from '../support/editing.js';
import { cleanLog, nygard, pathOf } from '../support/records.js';
import { repository } from '../support/sandbox.js';

describe.each(['NFC', 'NFD'])('renumbering a file whose name is in %s', (form) => {
  it('follows links in every spelling, and takes its attachments along', async () => {
    const links = (stem) =>
      ['NFC', 'NFD']
        .map((other) => stem.normalize(other))
        .flatMap((name) => [name, encodeURI(name), encodeURI(name).toLowerCase()])
        .map((url) => `[ADR-${stem.slice(0, 4)}](docs/adr/${url}.md)\n`)
        .join('');
    const pathsOf = (stem) => [`docs/adr/${stem}.md`.normalize(form), `docs/adr/${stem}-flow.png`];
    const [record, image] = pathsOf('0006-café');
    const log = { ...cleanLog(), [record]: nygard(6), [image]: 'x', 'guide.md': links('0006-café') };
    const { files } = await afterEdit(log, EDITS.renumber(6, 9));
    expect(files['guide.md']).toBe(links('0009-café'));
    expect(Object.keys(files)).toEqual(expect.arrayContaining(pathsOf('0009-café')));
  });
});

describe('renumber', () => {
  const CITES = '-- See ADR-0003.\n';

  it.each([
    ['app/migrations/0001_initial.py', CITES, 'a migration'],
    ['db/migrate/20240101120000_add_users.rb', CITES, 'a migration'],
    ['alembic/versions/ab12_users.py', CITES, 'a migration'],
    ['sql/V2_1__users.sql', CITES, 'a migration'],
    ['schema/003_users.up.sql', CITES, 'a migration'],
    ['fix.patch', CITES, 'a patch'],
    ['debian/patches/no-sleep', CITES, 'a patch'],
    ['CHANGELOG.md', CITES, 'history'],
    ['scripts/archive/run.sql', CITES, 'history'],
    ['trace.csv', CITES, 'data'],
    ['docs/migrations/guide.md', CITES, 'history'],
    ['notes.md', `---\ncreated_at: 2024-01-05\n---\n${CITES}`, 'history'],
    ['web/a.html', '<meta name="generator" content="Hugo"> See ADR-0003.', 'generated'],
    ['docs/generated/api.md', CITES, 'generated'],
    ['api/user.pb.go', CITES, 'generated'],
    ['src/client.ts', '// @generated, as in ADR-0003\n', 'generated'],
  ])('lists %s and leaves it', async (path, text, reason) => {
    const { files, notes } = await afterEdit({ ...cleanLog(), [path]: text }, EDITS.renumber(3));
    expect(files[path]).toBe(text);
    expect(notes).toEqual([
      expect.stringContaining(`${path}:${text.trim().split('\n').length} still cites ADR-0003: the file is ${reason}`),
    ]);
  });

  it.each([
    ['queries/users.sql', CITES],
    [pathOf(4), nygard(4, { context: CITES }).replace('4. Write tooling', 'Generated code')],
  ])('edits %s', async (path, text) => {
    const { files } = await afterEdit({ ...cleanLog(), [path]: text }, EDITS.renumber(3));
    expect(files[path]).toContain('ADR-0006');
  });

  it.each(['public', 'docs/adr/web'])('leaves what git marks as generated, and a site in %s', (folder) => {
    const box = repository({ ...cleanLog(), '.gitattributes': 'api.ts linguist-generated\n', 'api.ts': CITES });
    box.ok(`adr-guard site --out ${folder}`);
    const output = box.save().ok('adr-guard renumber 3');
    expect(output).toContain('api.ts:1 still cites ADR-0003');
    expect(output).toMatch(new RegExp(`${folder}/.* still cite ADR-0003: .* build it again`));
    expect(box.ok(`git status --porcelain api.ts ${folder}`)).toBe('');
  });
});
