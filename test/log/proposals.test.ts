import { describe, expect, test } from 'vitest';
import { show } from '../../src/engine/ask/show.js';
import { pickRecord } from '../../src/log/pick.js';
import { citedBy } from '../../src/log/references/cited.js';
import { afterEdit, EDITS } from '../support/editing.js';
import { findingsOf, listingOf, logsOf, runOn, verdictsOf } from '../support/memory.js';
import { cleanLog, linkTo, nygard, padded, pathOf } from '../support/records.js';

type Files = Record<string, string>;

const TITLES = ['Batch the invoices', 'Sign every webhook', 'Stream the invoices', 'Retire the fax gateway'];
const slugOf = (number: number): string => (TITLES[number - 1] ?? 'other').toLowerCase().replaceAll(' ', '-');
const body = (prose: string): string => `## Decision\n\nWe do it. ${prose}\n`;
const inDirs = (...dirs: string[]): Files => ({ 'adr-guard.config.json': JSON.stringify({ dirs }) });

/** Each way in which a record may say what it is: its path, its top, and the id of record 1. */
const STYLES = {
  heading: (n: number) => [
    `notes/${padded(n)}-${slugOf(n)}.md`,
    `# RFC ${padded(n)}: ${TITLES[n - 1]}\n\nStatus: Accepted`,
  ],
  'heading with no colon': (n: number) => [
    `notes/${padded(n)}/README.md`,
    `# RFD ${n} ${TITLES[n - 1]}\n\nStatus: Accepted`,
  ],
  'heading alone': (n: number) => [`notes/${slugOf(n)}.md`, `# KEP-${n}: ${TITLES[n - 1]}\n\nStatus: Accepted`],
  name: (n: number) => [`notes/cip-${n}-${slugOf(n)}.md`, `# ${TITLES[n - 1]}\n\nStatus: Accepted`],
  key: (n: number) => [
    `notes/eip-${n}.md`,
    `---\neip: ${n}\ntitle: ${TITLES[n - 1]}\nstatus: Final\n---\n\n# Abstract\n\nShort.`,
  ],
  'field alone': (n: number) => [
    `notes/${slugOf(n)}.md`,
    `NEP: ${n}\nTitle: ${TITLES[n - 1]}\nStatus: Final\n\n# Abstract\n\nShort.`,
  ],
  prose: (n: number) => [`notes/${padded(n)}-${slugOf(n)}.md`, 'Status: Accepted\n\n## Summary\n\nThis RFC is short.'],
};
const FIRST_IDS: [keyof typeof STYLES, string][] = [
  ['heading', 'RFC 0001'],
  ['heading with no colon', 'RFD 1'],
  ['heading alone', 'KEP-1'],
  ['name', 'CIP-1'],
  ['key', 'EIP-1'],
  ['field alone', 'NEP 1'],
  ['prose', 'RFC 0001'],
];

/** Records 1 to 3. The last one has the prose. */
function logOf(style: keyof typeof STYLES, prose = ''): Files {
  const records = [1, 2, 3].map((number) => {
    const [path, top] = STYLES[style](number);
    return [path, `${top}\n\n${body(number === 3 ? prose : '')}`];
  });
  return { ...Object.fromEntries(records), ...inDirs('notes') };
}

const messagesOf = async (files: Files): Promise<string[]> =>
  (await verdictsOf(files)).map(({ severity, message }) => `${severity} ${message}`);

describe.each(FIRST_IDS)('a log whose ids are in its %s', (style, id) => {
  const [first] = STYLES[style](1);
  const word = id.slice(0, 3);

  test(`lists and picks ${id}`, async () => {
    const { records } = await listingOf(logOf(style));
    expect(records.find(({ path }) => path === first)).toMatchObject({ id, number: 1, title: TITLES[0] });
    const logs = await logsOf(logOf(style));
    for (const typed of [id, '1', `${word.toLowerCase()}1`, `${word} #01`])
      expect(pickRecord(logs, typed, typed).path).toBe(first);
    expect(() => pickRecord(logs, 'BIP 1', 'BIP 1')).toThrow('there is no record');
    expect(await findingsOf(logOf(style))).toEqual([]);
  });

  test('takes a claim by that id as plain', async () => {
    const messages = await messagesOf(logOf(style, `This ${word} supersedes ${id}.`));
    expect(messages).toEqual([
      expect.stringMatching(`^error ${id} is still .*, but ${id.replace(/1$/, '3')} supersedes it`),
    ]);
  });
});

describe('in a log of RFCs', () => {
  test.each([
    'The words are those of RFC 2119, RFC-8174 and RFC7231.',
    'This RFC supersedes RFC 7231.',
    'This RFC obsoletes RFCs 2616 and 7230.',
    'RFC 7231 supersedes RFC 2616.',
    'It is sent as RFC 0822 says, over RFC 793.',
    'See [RFC 3339](https://www.rfc-editor.org/rfc/rfc3339).',
    'This RFC supersedes PEP 1.',
    'This RFC supersedes ADR-0001. See ADR-0040.',
    'This RFC does not supersede RFC 0001.',
    'A future RFC may supersede RFC 0001.',
  ])('nothing is said of: %s', async (prose) => expect(await findingsOf(logOf('heading', prose))).toEqual([]));

  test.each([
    ['See RFC 0042.', ['warning RFC 0042 matches no record']],
    ['This RFC supersedes RFC 0042.', ['error RFC 0003 supersedes RFC 0042, which does not exist']],
  ])('%s is reported by its id', async (prose, messages) =>
    expect(await messagesOf(logOf('heading', prose))).toEqual(messages),
  );

  test.each([
    ['This RFC supersedes RFCs 1 and 2.', 2],
    ['RFC #1 is superseded by this RFC.', 1],
    ['This proposal replaces RFC-1.', 1],
  ])('%s blocks', async (prose, count) =>
    expect(await findingsOf(logOf('heading', prose))).toEqual(Array(count).fill('error stale-status')),
  );

  test('a wrong number in a heading is an error, unless it is the subject', async () => {
    const titled = (title: string): Files => ({
      ...logOf('heading'),
      'notes/0004-x.md': `# ${title}\n\nStatus: Accepted\n\n${body('')}`,
    });
    expect(await findingsOf(titled('RFC 0005: Use problem details'))).toEqual(['error number-mismatch']);
    expect(await findingsOf(titled('RFC 7807: Use problem details'))).toEqual([]);
    expect((await listingOf(titled('RFC 7807: Use it'))).records[3]).toMatchObject({
      id: 'RFC 0004',
      title: 'RFC 7807: Use it',
    });
  });

  test("a number that the IETF has too is the log's only with more evidence", async () => {
    const withProse = (prose: string): Files => ({
      ...logOf('heading'),
      'notes/3339-dates.md': `# RFC 3339: Parse dates\n\nStatus: Accepted\n\n${body('')}`,
      'notes/3400-times.md': `# RFC 3400: Parse times\n\nStatus: Accepted\n\n${body(prose)}`,
      'src/time.ts': '// As RFC 3339 has it.\n',
    });
    const { files } = await afterEdit(withProse('Times are in RFC 3339.'), EDITS.renumber('RFC 3339', 3500));
    expect(files['notes/3500-dates.md']).toMatch(/^# RFC 3500: /);
    expect(files['notes/3400-times.md'] + files['src/time.ts']).not.toContain('3500');
    expect(await findingsOf(withProse('This RFC supersedes RFC 3339.'))).toEqual(['error stale-status']);
  });

  test('where numbers come from pull requests, a missing one does not block', async () => {
    const records = [10, 25, 40, 70].map((n) => [
      `notes/${padded(n)}-x.md`,
      `# RFC ${n}: Choice ${n}\n\nStatus: Accepted\n\n${body(n === 70 ? 'This RFC supersedes RFC 31. See RFC 32.' : '')}`,
    ]);
    expect(await findingsOf({ ...Object.fromEntries(records), ...inDirs('notes') })).toEqual([
      'warning unknown-target',
    ]);
  });

  test('one padded heading does not pad the ids of all', async () => {
    const records = ['0007', '12', '13', '1400', '1500', '1600'].map((digits) => [
      `notes/${digits}-x.md`,
      `# RFC ${digits}: Choice\n\n${body('')}`,
    ]);
    const listing = await listingOf({ ...Object.fromEntries(records), ...inDirs('notes') });
    expect(listing.records[1]?.id).toBe('RFC 12');
  });

  test('renumber follows its ids, in code too', async () => {
    const before = { ...logOf('heading', 'See RFC 0001, not PEP 1.'), 'src/a.ts': '// See RFC 1, not ADR-1.\n' };
    const { files } = await afterEdit(before, EDITS.renumber('RFC 1'));
    expect(files['notes/0004-batch-the-invoices.md']).toMatch(/^# RFC 0004: /);
    expect(files['notes/0003-stream-the-invoices.md']).toContain('See RFC 0004, not PEP 1.');
    expect(files['src/a.ts']).toBe('// See RFC 4, not ADR-1.\n');
  });

  test('new and supersede write its ids', async () => {
    const { files } = await afterEdit(logOf('heading'), EDITS.new(TITLES[3]));
    expect(files['notes/0004-retire-the-fax-gateway.md']).toMatch(/^# RFC 0004: Retire the fax gateway\n/);
    const retired = (await afterEdit(files, EDITS.supersede('RFC 1', 'RFC 3'))).files;
    expect(retired['notes/0001-batch-the-invoices.md']).toContain(
      'Superseded by [RFC 0003](0003-stream-the-invoices.md)',
    );
  });

  test('drafts that wait at 0000 do not collide', async () => {
    const draft = (title: string): string => `# RFC 0000: ${title}\n\nStatus: Draft\n\n${body('')}`;
    const before = {
      ...logOf('heading'),
      'notes/0000-tea.md': draft('Brew tea'),
      'notes/0000-toast.md': draft('Make toast'),
    };
    expect(await findingsOf(before)).toEqual([]);
    const { files } = await afterEdit(before, EDITS.renumber('notes/0000-tea.md'));
    expect(files['notes/0004-tea.md']).toMatch(/^# RFC 0004: Brew tea/);
  });
});

describe('a log of PEPs', () => {
  const pep = (number: number, more = '', prose = ''): Files => ({
    [`peps/pep-${padded(number)}.rst`]: `PEP: ${number}\nTitle: Choice ${number}\nAuthor: Ann,\n        Bo\n${more || 'Status: Final'}\n\nAbstract\n========\n\nShort. ${prose}\n`,
  });
  const log = (...more: Files[]): Files => Object.assign(inDirs('peps'), pep(5), pep(8), pep(3001), ...more);

  test('is read from its headers', async () => {
    const { records, supersessions } = await listingOf(
      log(pep(5, 'Status: Superseded\nSuperseded-By: 9'), pep(9, 'Status: Final\nReplaces: 5')),
    );
    expect(records.map(({ id, title, status }) => `${id} ${title} ${status}`)).toEqual([
      'PEP 5 Choice 5 superseded',
      'PEP 8 Choice 8 accepted',
      'PEP 9 Choice 9 accepted',
      'PEP 3001 Choice 3001 accepted',
    ]);
    expect(supersessions).toMatchObject([{ new: 'peps/pep-0009.rst', old: 'peps/pep-0005.rst' }]);
  });

  test.each(['This PEP supersedes :pep:`5`.', 'This PEP supersedes :pep:`the first choice <5>`.'])(
    '%s blocks',
    async (prose) => expect(await findingsOf(log(pep(9, '', prose)))).toEqual(['error stale-status']),
  );

  test('renumber follows the header, the roles and Requires', async () => {
    const before = log(pep(9, 'Status: Final\nRequires: 5, 8', 'See :pep:`5`, :pep:`this <5>` and :rfc:`5`.'));
    const { files } = await afterEdit(before, EDITS.renumber('PEP 5', 12));
    expect(files['peps/pep-0012.rst']).toMatch(/^PEP: 12\nTitle: Choice 5\n/);
    expect(files['peps/pep-0009.rst']).toMatch(/Requires: 12, 8\n.*:pep:`12`, :pep:`this <12>` and :rfc:`5`/s);
  });

  test('shows the abstract, and not the address of the resolution', async () => {
    const shown = await show(
      runOn(log(pep(9, 'Status: Final\nResolution: https://example.org/thread'))),
      'PEP 9',
      1000,
    );
    expect(JSON.stringify(shown)).toContain('Short.');
    expect(JSON.stringify(shown)).not.toContain('example.org');
  });

  test('new and supersede write the header as PEPs have it', async () => {
    const { files } = await afterEdit(log(), EDITS.new('Freeze the sets'));
    expect(files['peps/pep-3002.rst']).toMatch(/^PEP: 3002\nTitle: Freeze the sets\n[^=]*\n\nAbstract\n=/);
    const once = (await afterEdit(files, EDITS.supersede('PEP 5', 'PEP 3001'))).files;
    const twice = (await afterEdit(once, EDITS.supersede('PEP 8', 'PEP 3001'))).files;
    expect(twice).toMatchObject({
      ...pep(5, 'Status: Superseded\nSuperseded-By: 3001'),
      ...pep(3001, 'Status: Final\nReplaces: 5, 8'),
    });
  });

  test('its generated index may be cited and linked', async () => {
    const findings = await findingsOf(log(pep(9, '', 'See PEP 0 and :doc:`the index <pep-0000>`.')));
    expect(findings).toEqual(['warning broken-link']);
  });

  test('a draft gets its number in its header', async () => {
    const draft = Object.values(pep(1, 'Status: Draft'))[0]?.replace('PEP: 1', 'PEP: XXXX') ?? '';
    const before = log({ 'peps/pep-XXXX.rst': draft });
    expect(await findingsOf(before)).toEqual([]);
    expect((await afterEdit(before, EDITS.renumber('peps/pep-XXXX.rst', 12))).files['peps/pep-0012.rst']).toMatch(
      /^PEP: 12\n/,
    );
  });
});

test('new and supersede write the keys of an EIP', async () => {
  const { files } = await afterEdit(logOf('key'), EDITS.new(TITLES[3]));
  expect(files['notes/eip-4.md']).toMatch(/^---\neip: 4\ntitle: Retire the fax gateway\n[^#]*# Abstract/);
  const retired = (await afterEdit(files, EDITS.supersede('EIP-1', 'EIP-3'))).files;
  expect(retired['notes/eip-1.md']).toContain('status: Superseded\nsuperseded-by: 3\n---');
});

describe('in a log of ADRs', () => {
  test('a new title does not begin as "PEP 8: adopt it" does', async () => {
    const { files } = await afterEdit(
      { [pathOf(1)]: nygard(1).replace(/.*/, '# PEP 8: adopt it') },
      EDITS.new('Brew tea'),
    );
    expect(files[pathOf(2, 'Brew tea')]).toMatch(/^# Brew tea/);
  });

  test.each([
    'We follow PEP 8, RFC 2119 and EIP-20.',
    'This ADR supersedes RFC 2.',
    'This ADR supersedes PEP 0002.',
    'RFC 7231 supersedes RFC 2616.',
    `We follow RFC 7807. This RFC supersedes ${linkTo(2)}.`,
  ])('nothing is said of: %s', async (context) =>
    expect(await findingsOf({ ...cleanLog(), [pathOf(6)]: nygard(6, { context }) })).toEqual([]),
  );

  test.each(['PEP 8: adopt it', 'RFC 7807: problem details', 'PEP 6: adopt it'])(
    '"%s" is a whole title',
    async (title) => {
      const files = { ...cleanLog(), [pathOf(6)]: nygard(6).replace(/.*/, `# ${title}`) };
      expect(await findingsOf(files)).toEqual([]);
      expect((await listingOf(files)).records[5]).toMatchObject({ id: 'ADR-0006', title });
      expect(
        (await afterEdit(files, EDITS.renumber(6, 9))).files[pathOf(9, 'Rotate signing certificates yearly')],
      ).toContain(`# ${title}`);
    },
  );

  test('a name or a field that has such an id gives no number', async () => {
    const unnumbered = (title: string, top = ''): string => top + nygard(1).replace(/.*/, `# ${title}`);
    const { records } = await listingOf({
      'docs/adr/pep-8-style.md': unnumbered('Style'),
      'docs/adr/queues.md': unnumbered('Queues', '---\nrfc: 12\n---\n'),
      'docs/adr/tiles.md': unnumbered('Tiles', '---\nrfc: 13\n---\n'),
    });
    expect(records.map(({ number }) => number)).toEqual([null, null, null]);
  });

  test('beside a log of RFCs, each id means its own log', async () => {
    const logs = await logsOf({
      ...logOf('heading', 'See ADR-2.'),
      ...cleanLog(),
      [pathOf(4)]: nygard(4, { context: 'See RFC 2.' }),
      ...inDirs('notes', 'docs/adr'),
    });
    const cited = (typed: string): string[] =>
      [...citedBy(logs, pickRecord(logs, typed, typed))].map(({ path }) => path);
    expect(cited('RFC 3')).toEqual([pathOf(2)]);
    expect(cited('ADR-4')).toEqual(['notes/0002-sign-every-webhook.md']);
  });
});
