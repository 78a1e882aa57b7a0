import { describe, expect, it } from 'vitest';
import { afterEdit, EDITS } from '../support/editing.js';
import { blameWriting, findingsOf, listingOf, verdictsOf } from '../support/memory.js';
import { cleanLog, linkTo, nameOf, nygard, pathOf, upTo } from '../support/records.js';

const HEADINGS = [
  '### Retries & back-off',
  '### 🚀 `ship_it` now',
  '### Twice',
  '### Twice',
  '### :tada: Launch',
  '### 4. Steps',
  '!!! tip\n\n    ### Boxed',
  '### Café [menu](../../guide/menu.md)',
  '### Named {#given}',
  '<a name="Old_Place"></a>',
].join('\n\n');
const LOG = {
  ...cleanLog(),
  [pathOf(2)]: nygard(2, { decision: HEADINGS }),
  [pathOf(3)]: `---\nslug: /adr/metal\n---\n${nygard(3)}`,
  'guide/menu.md': '# Menu\n\n## Soup\n',
  'guide/made.md': '# Made\n\n{% include parts.md %}\n',
  'docs/howto/start.md': '# Start\n',
  'docs/adr/img/flow (1).png': '',
  'docs/adr/img/a.png': '',
};
const TWO = nameOf(2);
const STEM = TWO.replace('.md', '');
const DEAD = ['warning broken-link'];

const adding = (context, site) =>
  blameWriting({ ...LOG, ...(site && { [site]: '' }) }, { [pathOf(6)]: nygard(6, { context }) });

describe('an address', () => {
  const [DOCUSAURUS, MKDOCS, HUGO] = ['site/docusaurus.config.ts', 'mkdocs.yml', 'hugo.toml'];

  it.each([
    ...[
      'retries--back-off',
      '-ship_it-now',
      'twice-1',
      'caf%C3%A9-menu',
      'given',
      'Old_Place',
      'Context',
      'L4-L9',
      '',
    ].map((anchor) => [`${TWO}#${anchor}`]),
    ['#decision'],
    ['../../guide/menu.md#soup'],
    ['../../guide/made.md#anything'],
    [`../${STEM}/`],
    [`${TWO}#retries-back-off`, MKDOCS],
    [`${TWO}#twice_1`, MKDOCS],
    [`${TWO}#launch`, MKDOCS],
    [`${TWO}#boxed`, MKDOCS],
    [`../${STEM}/#twice`, MKDOCS],
    ['../../howto/start/', MKDOCS],
    ['./poll-for-new-mail', DOCUSAURUS],
    ['metal', DOCUSAURUS],
    ['/docs/adr/poll-for-new-mail', DOCUSAURUS],
    ['howto/start.md', DOCUSAURUS],
    [`/adr/${TWO}`, DOCUSAURUS],
    ['../howto/own-slug', DOCUSAURUS],
    [STEM, HUGO],
    [`{{< relref "${TWO}" >}}`, HUGO],
  ])('%s works under %s', async (url, site) => {
    expect(await adding(`See [it](${url}).`, site)).toEqual([]);
  });

  it.each([
    [`${TWO}#retries-back-off`],
    [`${TWO}#twice-2`],
    ['#nowhere'],
    ['../../guide/menu.md#salad'],
    [STEM],
    ['./poll-for-new-mail'],
    ['howto/start.md'],
    [STEM, MKDOCS],
    [`${TWO}#thrice`, MKDOCS],
    ['./no-such-page', DOCUSAURUS],
    ['/docs/adr/no-such-page', DOCUSAURUS],
    ['./howto/start.md', DOCUSAURUS],
    ['./poll-for-new-mail#thrice', DOCUSAURUS],
    ['2024-05-05-a-note.md'],
  ])('%s is dead under %s', async (url, site) => {
    expect(await adding(`See [it](${url}).`, site)).toEqual(DEAD);
  });

  it('with no extension is left alone where that is the habit', async () => {
    const habit = Object.fromEntries(
      [3, 4, 5].map((number) => [pathOf(number), nygard(number, { context: `[a](${STEM})` })]),
    );
    expect(await blameWriting({ ...LOG, ...habit }, { [pathOf(6)]: nygard(6, { context: `[a](${STEM})` }) })).toEqual(
      [],
    );
  });

  it('is stranded by the change that renames its heading, and is offered the new one', async () => {
    const base = { ...LOG, [pathOf(4)]: nygard(4, { context: '[a](../../guide/menu.md#soup)' }) };
    const renamed = { 'guide/menu.md': '# Menu\n\n## Soup of the day\n' };
    expect(await blameWriting(base, renamed)).toEqual(DEAD);
    expect(await verdictsOf({ ...base, ...renamed })).toMatchObject([{ help: 'the nearest one is #soup-of-the-day' }]);
  });
});

describe('a dead link', () => {
  const saying = (context) => ({ [pathOf(6)]: nygard(6, { context }) });

  it('to a heading of the template is left to verify', async () => {
    const base = { ...LOG, 'docs/adr/template.md': '# Name it\n\n[Top](#name-it)\n' };
    expect(await blameWriting(base, saying('[Top](#name-it)'))).toEqual([]);
    expect(await findingsOf({ ...base, ...saying('[Top](#name-it)') })).toEqual(DEAD);
    expect(await blameWriting(base, saying('[Top](#other)'))).toEqual(DEAD);
  });

  it('is not new where it was a full address', async () => {
    const base = { ...LOG, ...saying('[a](https://github.com/acme/shop/blob/main/notes/0009-racks.md)') };
    expect(await blameWriting(base, saying('[a](../../notes/0009-racks.md)'))).toEqual([]);
  });

  it('means the record with its number and the start of its name', async () => {
    const logins = { 'docs/adr/0007-login.md': nygard(7), 'docs/adr/0008-login-by-key.md': nygard(8) };
    const verdicts = await verdictsOf({ ...LOG, ...logins, ...saying('[a](0008-login.md)') });
    expect(verdicts.find(({ rule }) => rule === 'broken-link').help).toBe('it probably means 0008-login-by-key.md');
  });
});

describe('images and labels', () => {
  it.each([
    '![a](img/a.png?raw=true "Title") ![b](<img/flow (1).png>) ![c](img/flow%20(1).png)',
    '`![a](gone.png)` <!-- ![a](gone.png) --> {/* ![a](gone.png) */} ![a](https://img.invalid/gone.png)',
    '[text][one] and [One][]\n\n[one]: https://docs.invalid',
    'grid[row][col], [0-9][a-z], [12][13], [BUG][API], [time][level], `[a b][c]` and \\[a b][c]',
  ])('are sound in %j', async (context) => {
    expect(await adding(context)).toEqual([]);
  });

  it.each([
    '![a](img/gone.png)',
    '[![a](img/gone.png)](https://docs.invalid)',
    '<p><img width="9" src="img/gone.png"></p>',
    '![a][pic]\n\n[pic]: img/gone.png',
    '| a |\n| - |\n| ![a](img/A.png) |',
    'See [the notes][notes].',
    'See [the notes][].',
  ])('are dead in %j', async (context) => {
    expect(await adding(context)).toEqual(DEAD);
  });
});

it.each([
  ['![a](../a.png)', 'it probably means img/a.png'],
  ['[a](menu.md)', 'it probably means ../../guide/menu.md'],
  [
    `[a](two)\n\n[two]: ${TWO}`,
    'that is the label of a link definition, so put it in square brackets instead of parentheses',
  ],
])('helps with %j', async (context, help) => {
  expect(await verdictsOf({ ...LOG, [pathOf(6)]: nygard(6, { context }) })).toMatchObject([{ help }]);
});

describe('a label', () => {
  it.each([
    `[ADR-0004](${TWO})`,
    `[0004](${TWO})`,
    `[4. Write tooling in Go](${TWO})`,
    `[${nameOf(4)}](${TWO})`,
    `[**ADR 4**][x]\n\n[x]: ${TWO}`,
    `[ADR-2: Write tooling in Go](${TWO})`,
    'ADR-0002 (Write tooling in Go) says so.',
    '- ADR-0002: Write tooling in Go',
  ])('is wrong in %j', async (context) => {
    expect(await adding(context)).toEqual(['warning mislabelled-link']);
  });

  it.each([
    `[1](${TWO})`,
    `[the answer to ADR-4](${TWO})`,
    `[ADR-4's forerunner](${TWO})`,
    `[ADR-4 and ADR-2](${TWO})`,
    `[3 reasons](${TWO})`,
    `[4. Steps](${TWO}#4-steps)`,
    '[ADR-4](https://git.invalid/other/adr/0009-x.md)',
    'ADR-0002 (mail polling) and ADR-0002 (which we keep).',
  ])('is sound in %j', async (context) => {
    expect(await adding(context)).toEqual([]);
  });
});

describe('an index page', () => {
  const list = (numbers) => numbers.map((number) => `- ${linkTo(number)}\n`).join('');
  const messagesFor = async (page) =>
    (await verdictsOf({ ...LOG, 'docs/adr/README.md': page })).map(({ message }) => message);

  it('may not repeat a row, but may list a record under two headings', async () => {
    expect(await messagesFor(list([1, 2, 3, 4, 5, 4]))).toEqual(['the index lists ADR-0004 twice']);
    expect(await messagesFor(`${list([1, 2, 3, 4, 5])}\n## By topic\n\n${list([4])}`)).toEqual([]);
  });

  it('is told of conflict markers, and of nothing that follows from them', async () => {
    const page = `${list([1, 2, 3])}<<<<<<< HEAD\n${list([4])}=======\n${list([4])}>>>>>>> topic\n`;
    for (const text of [page, `<<<<<<< HEAD\n| ${linkTo(1)} |\n=======\n>>>>>>> topic\n`])
      expect(await findingsOf({ ...LOG, 'docs/adr/README.md': text })).toEqual(['error unreadable-record']);
    const { files, notes } = await afterEdit({ ...LOG, 'docs/adr/README.md': page }, EDITS.new('Pin the compiler'));
    expect([files['docs/adr/README.md'], notes.join()]).toEqual([page, expect.stringContaining('conflict markers')]);
  });
});

describe('a number', () => {
  it.each([
    ['id: ADR-0005', ['warning number-mismatch']],
    ['number: 5', ['warning number-mismatch']],
    ['title: "ADR-0005: Old"', ['warning number-mismatch']],
    ['id: 0006-rotate', []],
    ['id: OPS-0005', []],
    ['id: 2-step-login', []],
    ['id: 12345678-aaaa-bbbb-cccc-1234567890ab', []],
    ['sidebar_position: 5', []],
  ])('in the front matter %j gives %j', async (field, findings) => {
    expect(await findingsOf({ ...LOG, [pathOf(6)]: `---\n${field}\n---\n${nygard(6)}` })).toEqual(findings);
  });

  const dated = (...names) =>
    Object.fromEntries(
      names.map((name, order) => [`adr/2025-${name}-c${order}.md`, `# Choice of kind ${order}\n\nStatus: Accepted\n`]),
    );
  const SERIES = ['01-04_001', '02-11_002', '02-11_003'];

  it.each([
    [SERIES, [1, 2, 3]],
    [
      [...SERIES, '05-01_001'],
      [1, 2, 3, 1],
    ],
    [
      ['01-04_001', '01-09_002', '01-20_003', '02-01_001'],
      [null, null, null, null],
    ],
    [
      ['01-04-2', '02-11-3', '03-02-4'],
      [null, null, null],
    ],
    [
      ['01-04-01', '01-04-02', '02-11-01'],
      [null, null, null],
    ],
    [
      ['01-04-0930', '02-11-1145', '03-02-1600'],
      [null, null, null],
    ],
  ])('after the dates of %j is %j', async (names, numbers) => {
    expect((await listingOf(dated(...names))).records.map(({ number }) => number)).toEqual(numbers);
  });

  it('after a date can collide, and is given by `new` and `renumber`', async () => {
    const files = dated(...SERIES, '04-20_003');
    expect(await findingsOf(files)).toEqual(['error duplicate-number']);
    const renumbered = (await afterEdit(files, EDITS.renumber('adr/2025-04-20_003-c3.md'))).files;
    expect(Object.keys(renumbered).at(-1)).toBe('adr/2025-04-20_004-c3.md');
    const added = Object.keys((await afterEdit(renumbered, EDITS.new('Pin the compiler'))).files).at(-1);
    expect(added).toMatch(/^adr\/(?!2025)\d{4}-\d\d-\d\d_005-pin-the-compiler\.md$/);
  });
});

it('does not take a link for whole because a neighbour has a `#` in its name', async () => {
  const files = { ...cleanLog(), [pathOf(6, 'Use C#')]: nygard(6, { title: 'Use C#' }) };
  const linking = (url) => findingsOf({ ...files, [pathOf(7)]: nygard(7, { context: `See [this](${url}).` }) });
  expect(await linking('0006-use-c%23.md')).toEqual([]);
  expect((await linking('0006-use-c#.md')).join()).toContain('broken-link');
});

it('checks the anchors of every page that records link into', async () => {
  const pages = upTo(1001).map((number) => [`guide/${number}.md`, '# Guide\n']);
  const context = pages.map(([path]) => `- [It](../../${path}#part)`).join('\n');
  const files = { ...cleanLog(), ...Object.fromEntries(pages), [pathOf(1)]: nygard(1, { context }) };
  expect(await findingsOf(files)).toHaveLength(1001);
});
