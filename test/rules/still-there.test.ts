import { describe, expect, it } from 'vitest';
import { blame, blameWriting, findingsOf, listingOf } from '../support/memory.js';
import { cleanLog, nameOf, nygard, pathOf } from '../support/records.js';
import { repository } from '../support/sandbox.js';

const CITING = { 'src/host.js': '// See ADR-0003.\n' };
const LOG = { ...cleanLog(), ...CITING };
const { [pathOf(3)]: THIRD, ...WITHOUT_THIRD } = LOG;
const renamed = (extension) => pathOf(3).replace(/\.md$/, extension);
const errorsAfter = async (before, after) =>
  (await blame([before], after))[0].filter((finding) => finding.startsWith('error'));

describe('a record under an extension that is not read', () => {
  const essay = nygard(3, { context: Array.from({ length: 40 }, (_, index) => `rack${index}`).join(' ') });

  it.each([
    ['.html.md.njk', THIRD, '{% include "hosting" %}\n'],
    ['.wiki', THIRD, THIRD],
    ['.textile', essay, essay.replaceAll('## ', 'h2. ')],
  ])('lives on as %s', async (extension, was, now) => {
    expect(await errorsAfter({ ...LOG, [pathOf(3)]: was }, { ...WITHOUT_THIRD, [renamed(extension)]: now })).toEqual(
      [],
    );
  });

  it('does not live on in a picture of its name', async () => {
    const after = { ...WITHOUT_THIRD, [renamed('.svg')]: '<svg/>\n' };
    expect(await errorsAfter(LOG, after)).toEqual(['error removed-record']);
  });

  it('is said to be out of sight', () => {
    const box = repository(LOG);
    box.ok(`git mv ${pathOf(3)} ${renamed('.md.njk')}`);
    expect(box.json('pre-commit').notes).toEqual([
      `these records are no longer checked, since their format is not read: ${renamed('.md.njk')}`,
    ]);
  });

  it('is not blamed for an old omission when it comes back unchanged', async () => {
    const [path, text] = [pathOf(6), nygard(6).replace('## Status\n\nAccepted\n', '')];
    const after = { ...LOG, [path]: text };
    expect(await blame([{ ...LOG, [`${path}.njk`]: text }], after)).toEqual([[], 1]);
    expect(await blame([{ ...LOG, [`${path}.njk`]: nygard(6) }], after)).toEqual([['warning missing-status'], 0]);
  });

  it('is not new when it comes back', async () => {
    const twin = nygard(6, { title: 'Host the shop on bare metal' });
    const path = 'docs/adr/0006-host-again.md';
    expect(await blameWriting(LOG, { [path]: twin })).toEqual(['warning similar-title']);
    expect((await blame([{ ...LOG, [`${path}.njk`]: twin }], { ...LOG, [path]: twin }))[0]).toEqual([]);
  });
});

it('passes a deletion though git has lost the content of some other file, and says so', () => {
  const box = repository({ ...cleanLog(), 'data/large.bin': 'rows\n' });
  const id = box.ok('git rev-parse HEAD:data/large.bin').trim();
  box.ok(`git rm -q ${pathOf(5)} && rm -f .git/objects/${id.slice(0, 2)}/${id.slice(2)}`);
  const { ok, notes } = box.json('pre-commit');
  expect([ok, notes]).toEqual([true, ['citations in files whose content this clone lacks were not searched']]);
});

it('takes a file whose date is left blank for a template', async () => {
  const { records } = await listingOf({ ...cleanLog(), 'docs/adr/20xx-xx-xx.TEMPLATE.md': nygard(9) });
  expect(records).toHaveLength(5);
});

describe('a deleted page with the number of a record in another folder', () => {
  const page = 'docs/src/adr/0003.mdx';
  const rest = { ...LOG, 'docs/site.md': `# The site\n\nSee \`${page}\`.\n` };
  const shown = `import text from '../../${pathOf(3)}?raw';\n\n# ADR-0003: Hosting\n\n<Page text={text} />\n`;

  it.each([
    ['only showed that record', shown, []],
    ['does not name it', '# ADR-0003: Hosting\n\nWe rent.\n', ['error removed-record']],
    ['decides for itself', `${shown}\n## Decision\n\nWe rent.\n`, ['error removed-record']],
  ])('that %s', async (_, text, errors) => {
    expect(await errorsAfter({ ...rest, [page]: text }, rest)).toEqual(errors);
  });
});

describe('a second file of a number, which the record links', () => {
  const path = 'docs/adr/0004-trial-runs.md';
  const text = '# ADR-0004: Trial runs\n\nStatus: Accepted\n\n## Timings\n\nFast.\n';
  const link = '[the trials](0004-trial-runs.md)';
  const linking = { ...cleanLog(), [pathOf(4)]: nygard(4, { context: `See ${link}.` }) };

  it('is its appendix', async () => {
    const index = [1, 2, 3, 4, 5].map((number) => `- [ADR-000${number}](${nameOf(number)})\n`).join('');
    expect(await findingsOf({ ...linking, [path]: text, 'docs/adr/README.md': index })).toEqual([]);
  });

  it('is a record if it has a letter of its own', async () => {
    const lettered = 'docs/adr/0004a-trial-runs.md';
    const record = nygard(4, { context: 'See [the trials](0004a-trial-runs.md).' });
    const files = { ...cleanLog(), [pathOf(4)]: record, [lettered]: text.replace('0004', '0004a') };
    expect((await listingOf(files)).records.map((record) => record.path)).toContain(lettered);
  });

  it.each([
    ['has a context', { ...linking, [path]: `${text}\n## Context\n\nSlow.\n` }],
    [
      'is superseded by it',
      { ...linking, [pathOf(4)]: nygard(4, { status: `Accepted\n\nSupersedes ${link}` }), [path]: text },
    ],
  ])('is a record if it %s', async (_, files) => {
    expect((await listingOf(files)).records.map((record) => record.path)).toContain(path);
    expect(await findingsOf(files)).toContain('error duplicate-number');
  });
});

describe('a path that was dead already', () => {
  it('does not cite the record that only has its number', async () => {
    const page = { 'GUIDE.md': 'Name it like `docs/adr/003-pick-a-font.md`.\n' };
    const { [pathOf(3)]: _, ...rest } = cleanLog();
    expect((await blame([{ ...cleanLog(), ...page }], { ...rest, ...page }))[0]).toEqual([]);
  });
});
