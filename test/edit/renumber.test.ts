import { expect, it } from 'vitest';
import { afterEdit, EDITS } from '../support/editing.js';
import { cleanLog, nameOf, pathOf } from '../support/records.js';
import { repository } from '../support/sandbox.js';

it('rewrites only the URLs that surely follow the record, and lists the others', () => {
  const places = ['acme/shop/blob/main', 'acme/shop/blob/1a2b3c4', 'acme/shop/blob/v1.2.0', 'acme/billing/blob/main'];
  const page = (first) =>
    places.map((place, order) => `https://code.invalid/${place}/${order ? pathOf(2) : first}\n`).join('');
  const box = repository({ ...cleanLog(), 'NOTES.md': page(pathOf(2)) });
  const output = box.ok('git remote set-url origin git@code.invalid:Acme/shop.git && adr-guard renumber 2 7');
  expect(box.read('NOTES.md')).toBe(page(pathOf(7, 'Poll for new mail')));
  expect(output.match(/NOTES\.md:\d(?= has)/g)).toEqual(['NOTES.md:2', 'NOTES.md:3', 'NOTES.md:4']);
});

it('names a symbolic link that the move leaves dangling, and no other', () => {
  const box = repository();
  box.ok(`ln -s adr/${nameOf(2)} docs/mail.md && ln -s adr/${nameOf(3)} docs/shop.md`);
  expect(
    box
      .save()
      .ok('adr-guard renumber 2 7')
      .match(/\S+ is a symbolic link/g),
  ).toEqual(['docs/mail.md is a symbolic link']);
});

it.each([
  [`[a](${pathOf(2)}#2-poll)`, `[a](${pathOf(7, 'Poll for new mail')}#7-poll)`],
  [`[a](docs/specs/${nameOf(2)})`, `[a](docs/specs/${nameOf(2)})`],
  [
    '[ADR-0002][b], ADR-0002\n\n[b]: https://b.invalid/0002-x.md',
    '[ADR-0002][b], ADR-0007\n\n[b]: https://b.invalid/0002-x.md',
  ],
  ['[ADR-0002]\n\n[ADR-0002]: https://b.invalid/0002-x.md', '[ADR-0002]\n\n[ADR-0002]: https://b.invalid/0002-x.md'],
  [`[ADR-0002](//b.invalid/x) //b.invalid/${pathOf(2)}`, `[ADR-0002](//b.invalid/x) //b.invalid/${pathOf(2)}`],
])('keeps the link in %j true', async (before, after) => {
  const files = { ...cleanLog(), [`docs/specs/${nameOf(2)}`]: '# A spec\n', 'NOTES.md': before };
  expect((await afterEdit(files, EDITS.renumber(2, 7))).files['NOTES.md']).toBe(after);
});

it('lists an id whose label leads to a site, which may be its own pull request', async () => {
  const page = 'See [ADR-0002][talk].\n\n[talk]: https://code.invalid/acme/shop/pull/8\n';
  const { files, notes } = await afterEdit({ ...cleanLog(), 'NOTES.md': page }, EDITS.renumber(2, 7));
  expect(files['NOTES.md']).toBe(page);
  expect(notes).toContainEqual(expect.stringContaining('NOTES.md:1 may mean ADR-0002'));
});

it.each(['🚀', '👩‍💻', '🇩🇪', '👍🏽'])('renumbers a heading that begins with %s', async (emoji) => {
  const log = cleanLog();
  const { files } = await afterEdit(
    { ...log, [pathOf(2)]: log[pathOf(2)].replace('# ', `# ${emoji} `) },
    EDITS.renumber(2, 7),
  );
  expect(files[pathOf(7, 'Poll for new mail')].split('\n')[0]).toBe(`# ${emoji} 7. Poll for new mail`);
});

it('leaves a number that is part of the title', async () => {
  const text = cleanLog()[pathOf(2)].replace(/^# .*/, '# 404: pages for tenants');
  const { files } = await afterEdit({ ...cleanLog(), [pathOf(2)]: text }, EDITS.renumber(2, 7));
  expect(files[pathOf(7, 'Poll for new mail')]).toBe(text);
});

it('fetches nothing in a partial clone, and lists the citations whose author it cannot tell', () => {
  const box = repository({ ...cleanLog(), 'src/a.ts': '// As ADR-0002 asks.\n' });
  box
    .write({ 'src/a.ts': '// As ADR-0002 asks.\nrun();\n' })
    .save()
    .record(2, { title: 'Pin every base image' })
    .save();
  box.ok('git config uploadpack.allowFilter true && git clone -q --filter=blob:none "file://$PWD" ../partial');
  const objects = 'git count-objects -v';
  const before = box.ok(`cd ../partial && ${objects}`);
  expect(box.ok(`cd ../partial && adr-guard renumber ${pathOf(2, 'Pin every base image')}`)).toContain('src/a.ts:1');
  expect(box.ok(`cd ../partial && ${objects} && git status --short src`)).toBe(before);
});
