import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { inspect } from '../../src/engine/ask/inspect.js';
import { show } from '../../src/engine/ask/show.js';
import { mayCiteIn } from '../../src/log/references/may-cite.js';
import { navigationKindOf } from '../../src/log/site-configs.js';
import { FILES, WORDS } from '../support/citations.js';
import { afterEdit, EDITS } from '../support/editing.js';
import { blame, blameWriting, findingsOf, listingOf, runOn } from '../support/memory.js';
import { cleanLog, nameOf, nygard, pathOf, without } from '../support/records.js';
import { repository } from '../support/sandbox.js';

const PLACES = {
  record: (words) => [pathOf(4), nygard(4, { context: words })],
  page: (words) => ['docs/guide.md', `# Guide\n\n${words}\n`],
  'list item': (words) => ['README.md', `# Shop\n\n- One\n- ${words}\n`],
  'plain text': (words) => ['notes.txt', `${words}\n`],
  comment: (words) => ['src/a.ts', `run();\n// ${words}\n`],
  'hash comment': (words) => ['bin/a.sh', `run # ${words}\n`],
};
const LEFT_ALONE = {
  changelog: (words) => ['CHANGELOG.md', `# Changes\n\n- ${words}\n`],
  'dated note': (words) => ['docs/2024-01-05-mail.md', `${words}\n`],
  migration: (words) => ['db/migrate/001_mail.rb', `# ${words}\n`],
  'generated code': (words) => ['src/api.ts', `// @generated\n// ${words}\n`],
  'built site': (words) => ['public/adr/index.html', `<p>${words}</p>\n`],
};

/** Whether each command takes the file to cite record 2. */
async function readings(path, text) {
  const log = { ...cleanLog(), 'public/search/search_index.json': '{}' };
  const files = { ...log, [path]: text };
  const { citedBy } = await show(runOn(files), '2', 100);
  const { references } = await inspect(runOn(files), path);
  const [deletion] = await blame([files], without(files, pathOf(2)));
  const retired = { ...files, [pathOf(2)]: nygard(2, { status: 'Deprecated' }) };
  return {
    shown: [...citedBy.files, ...citedBy.records].some((one) => one.path === path),
    inspected: references.some(({ target, certain }) => certain && target === pathOf(2)),
    rewritten: (await afterEdit(files, EDITS.renumber(2, 9))).files[path] !== text,
    blocks: deletion.includes('error removed-record'),
    // A record may cite a retired one, so there the rule to ask is the one about a missing record.
    warns:
      path === pathOf(4)
        ? (await findingsOf(without(files, pathOf(2)))).includes('warning unknown-reference')
        : (await blame([files], retired))[0].includes('warning retired-citation'),
  };
}

const all = (value) => ({ shown: value, inspected: value, rewritten: value, blocks: value, warns: value });
const tagged = ({ certain, notCertain }) => [
  ...certain.map((one) => [one, true]),
  ...notCertain.map((one) => [one, false]),
];

describe('show, inspect, renumber, a deletion and the rules agree', () => {
  it.each(tagged(FILES))('on %j', async ([path, text], cites) => {
    expect(await readings(path, text)).toEqual({ ...all(cites), warns: cites && !navigationKindOf(path) });
    if (cites) expect(mayCiteIn([])('', text)).toBe(true);
  });

  it.each(tagged(WORDS))('on %j in a comment', async (words, cites) => {
    expect(await readings(...PLACES.comment(words))).toEqual(all(cites));
  });

  it('on any words, in any place', async () => {
    const filler = fc.constantFrom('', 'Mail goes out at night.', 'It costs 20 cents!', 'Größe zählt.');
    const text = fc.tuple(filler, fc.constantFrom(...tagged(WORDS)), filler);
    const places = fc.constantFrom(...Object.keys(PLACES), ...Object.keys(LEFT_ALONE));
    const property = fc.asyncProperty(
      text,
      places,
      fc.constantFrom('\n', '\r\n'),
      async ([before, [words, cites], after], place, newline) => {
        const [path, content] = (PLACES[place] ?? LEFT_ALONE[place])([before, words, after].join(' ').trim());
        const expected = place in PLACES ? all(cites) : { ...all(false), shown: cites, inspected: cites };
        // No rule speaks of a path that a record gives as text, until the deletion.
        if (place === 'record' && words.includes('.md')) expected.warns = false;
        expect(await readings(path, content.replaceAll('\n', newline))).toEqual(expected);
      },
    );
    await fc.assert(property);
  });
});

describe('a number without "ADR"', () => {
  it.each([
    [{ status: 'Accepted\n\nSupersedes 0002' }, true],
    [{ context: 'See 0002 and 0003.' }, true],
    [{ context: 'This record amends `ADR-0002`.' }, true],
    [{ context: 'It is in ADR-0002. Nothing in 0002 forbids it.' }, true],
    [{ context: 'It runs after migration 0002.' }, false],
    [{ context: 'See 002.' }, false],
  ])('in %j is renumbered: %s', async (options, isCited) => {
    const text = nygard(4, options);
    const { files } = await afterEdit({ ...cleanLog(), [pathOf(4)]: text }, EDITS.renumber(2, 9));
    expect(files[pathOf(4)]).toBe(isCited ? text.replaceAll('0002', '0009') : text);
  });

  it('needs no padding in a field that lists records', async () => {
    const text = `---\nrelated: [1, 2]\n---\n${nygard(4)}`;
    const { files } = await afterEdit({ ...cleanLog(), [pathOf(4)]: text }, EDITS.renumber(2, 9));
    expect(files[pathOf(4)]).toBe(text.replace('2]', '9]'));
  });
});

describe('a decision that a page keeps as a section', () => {
  const page = { 'docs/DECISIONS.md': '# Decisions\n\n## ADR-0041: Round to cents\n\nWe round.\n' };
  const citing = (id) => ({
    [pathOf(6)]: nygard(6, { context: `This ADR supersedes ${id}.` }),
    'a.ts': `// As ${id} asks.`,
  });

  it('exists, and its neighbour does not', async () => {
    expect(await blameWriting({ ...cleanLog(), ...page }, citing('ADR-0041'))).toEqual([]);
    expect(await blameWriting({ ...cleanLog(), ...page }, citing('ADR-0042'))).toEqual([
      'error unknown-target',
      'warning unknown-reference',
    ]);
  });
});

describe('a link to a record on a forge', () => {
  const claim = (place) => nygard(6, { status: `Accepted\n\nSupersedes [ADR-0002](https://${place}/${pathOf(2)})` });

  it('goes by the remotes', () => {
    const box = repository();
    box.ok('git remote set-url origin git@forge.invalid:Acme/shop.git');
    const pairs = (place) =>
      JSON.parse(box.write({ [pathOf(6)]: claim(place) }).ok('adr-guard list --format json')).supersessions.map(
        ({ certain }) => certain,
      );
    expect(pairs('forge.invalid/acme/shop/blob/main')).toEqual([true]);
    expect(pairs('forge.invalid/other/shop/-/blob/main')).toEqual([false]);
    expect(pairs('forge.invalid/acme/billing/blob/main')).toEqual([]);
    expect(box.ok(`adr-guard verify --fix && git status --short ${pathOf(2)}`)).not.toContain(nameOf(2));
  });

  it('is uncertain where there is no remote to go by', async () => {
    const files = { ...cleanLog(), [pathOf(6)]: claim('forge.invalid/acme/shop/blob/main') };
    expect((await listingOf(files)).supersessions).toMatchObject([{ old: pathOf(2), certain: false }]);
  });

  it('takes the name of a remote for our own', () => {
    const box = repository({
      ...cleanLog(),
      'a.ts': '// acme-shop ADR-0002\n// acme-shop:ADR-0002\n// acme-till ADR-0002\n',
    });
    box.ok('git remote set-url origin https://forge.invalid/acme/acme-shop.git && adr-guard renumber 2 9');
    expect(box.read('a.ts')).toBe('// acme-shop ADR-0009\n// acme-shop:ADR-0009\n// acme-till ADR-0002\n');
  });
});

it('warns of a dead link in a changelog, and does not mend it', async () => {
  const files = { ...cleanLog(), 'CHANGELOG.md': `- [Polling](docs/old/../adr/0007-poll-for-new-mail.md)\n` };
  expect(await blameWriting(cleanLog(), files)).toEqual(['warning broken-link']);
  expect((await afterEdit(files, EDITS.fix({ drift: true }))).files).toEqual(files);
});

it.each([
  'Supersedes ADR-0002 (https://forge.invalid/acme/billing/blob/main/docs/adr/0002-tax.md).',
  'Supersedes acme-billing ADR-0002.',
  'Supersedes ADR-0002 in acme/billing.',
])('takes %j for no certain claim on our record', async (claim) => {
  const files = { ...cleanLog(), [pathOf(6)]: nygard(6, { status: `Accepted\n\n${claim}` }) };
  expect((await listingOf(files)).supersessions.filter(({ certain }) => certain)).toEqual([]);
  expect((await afterEdit(files, EDITS.fix())).files).toEqual(files);
});

it.each([
  ['README.md', 'See ADR-0002.', 'See ADR-0002.'],
  ['README.md', 'See ADR-0002 (billing/docs/adr/0002-tax.md).', 'See ADR-0002 (billing/docs/adr/0002-tax.md).'],
  ['README.md', `See ADR-0002 (${pathOf(2)}).`, `See ADR-0009 (${pathOf(9, 'Poll for new mail')}).`],
  ['src/a.ts', '// As billing ADR-0002 asks.', '// As billing ADR-0002 asks.'],
  ['src/a.ts', '// As ADR-0002 asks.', '// As ADR-0009 asks.'],
  ['billing/a.ts', '// As ADR-0002 asks.', '// As ADR-0002 asks.'],
])('renumbers %s with %j where a package has a log too', async (path, before, after) => {
  const other = { 'billing/docs/adr/0001-cents.md': nygard(1), 'billing/docs/adr/0002-tax.md': nygard(2) };
  const { files } = await afterEdit({ ...cleanLog(), ...other, [path]: before }, EDITS.renumber(pathOf(2), 9));
  expect(files[path]).toBe(after);
});

it("follows a link to the record's own heading, and reads a record in a folder named like vendored code", async () => {
  const own = nygard(2, { context: 'See [the top](#2-poll-for-new-mail) and [step two](#2-steps).' });
  const inner = 'docs/adr/vendor/0006-pick-a-supplier.md';
  const before = { ...cleanLog(), [pathOf(2)]: own, [inner]: nygard(6, { context: 'See ADR-0002.' }) };
  const { files } = await afterEdit(before, EDITS.renumber(2, 9));
  expect(files[pathOf(9, 'Poll for new mail')]).toContain('(#9-poll-for-new-mail) and [step two](#2-steps)');
  expect(files[inner]).toContain('See ADR-0009.');
});

it('follows an address on our own forge into the folder of a record', () => {
  const page = (stem) =>
    `![](https://raw.githubusercontent.com/acme/shop/main/docs/adr/${stem}/flow.png)\nhttps://github.com/acme/shop/tree/main/docs/adr/${stem}\n`;
  const folder = { 'docs/adr/0006-queues/README.md': nygard(6), 'docs/adr/0006-queues/flow.png': 'x' };
  const box = repository({ ...cleanLog(), ...folder, 'NOTES.md': page('0006-queues') });
  box.ok('git remote set-url origin https://github.com/acme/shop.git && adr-guard renumber 6 9');
  expect(box.read('NOTES.md')).toBe(page('0009-queues'));
});
