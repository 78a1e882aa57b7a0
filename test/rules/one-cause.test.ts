import { describe, expect, it } from 'vitest';
import { grouped } from '../../src/engine/check/grouping.js';
import { auditChange, blameWriting } from '../support/memory.js';
import { cleanLog, nameOf, nygard, padded, pathOf, RETIRED_BY_6, upTo, without } from '../support/records.js';

const CODE = {
  'src/mail/send.py': 'def send(): ...\n',
  'src/mail/read.py': 'x\n',
  'src/till.py': 'y\n',
  'src/a.py': 'z\n',
};

/** What the hook says when these files go. The decisions are those of records 1, 2 and so on. */
async function saidOf(decisions, ...paths) {
  const records = decisions.map((decision, order) => [pathOf(order + 1), nygard(order + 1, { decision })]);
  const base = { ...cleanLog(), ...Object.fromEntries(records), ...CODE };
  return grouped((await auditChange([base], without(base, ...paths))).verdicts).map(({ message }) => message);
}

describe('a file that goes', () => {
  it.each([
    'Sales are booked by `src/till.py`.',
    'Changes to prices go through `src/till.py`.',
    '`src/till.py` adds the tax, and updates the stock.',
  ])('is missed after "%s"', async (decision) => {
    expect(await saidOf([decision], 'src/till.py')).toEqual(['ADR-0001 names src/till.py, which is gone']);
  });

  it.each([
    '`src/till.py` must be rewritten.',
    '`src/till.py` needs updating.',
    'We will refactor `src/till.py` to use it.',
    'Add a flag to `src/till.py`.',
    '- `src/till.py`: add a flag',
    '- [x] A flag in `src/till.py`',
    '`src/till.py` is untouched.',
    'The earlier proposal named `src/till.py`.',
    'Files modified:\n\n- `src/till.py`',
    'We do it.\n\n### Implementation plan\n\nA flag in `src/till.py`.',
  ])('is not missed after %j', async (decision) => {
    expect(await saidOf([decision], 'src/till.py')).toEqual([]);
  });
});

describe('a weak mention', () => {
  it.each([
    ['a bare name', 'Sales are booked by `till.py`.'],
    ['a consequence', 'We do it.\n\n### Negative consequences\n\n`src/till.py` grows.'],
  ])('such as %s does not interrupt a commit', async (_, decision) => {
    expect(await saidOf([decision], 'src/till.py')).toEqual([]);
  });

  it('is listed with one that does', async () => {
    expect(
      await saidOf(['Sales are booked by `src/till.py`.\n\nRefunds are in `till.py` too.'], 'src/till.py'),
    ).toEqual(['ADR-0001 names code that has moved or gone, in 2 places']);
  });

  it('is none in a field of checks', async () => {
    expect(await saidOf(['**Enforced by:** `till.py`'], 'src/till.py')).toEqual([
      'ADR-0001 names till.py, which is gone',
    ]);
  });
});

describe('one cause gives one warning', () => {
  const named = ['It is in `src/mail/send.py`.', 'It is in `src/mail/read.py`.', 'It is in `src/till.py`.'];
  const linked = 'It is in [`src/till.py`](../../src/till.py).';

  it('for a folder whose files several records name', async () => {
    expect(await saidOf(named, 'src/mail/send.py', 'src/mail/read.py', 'src/till.py')).toEqual([
      'ADR-0001 and ADR-0002 name code that has moved or gone, in 2 places',
      'ADR-0003 names src/till.py, which is gone',
    ]);
  });

  it('for a file that a record names and links', async () => {
    expect(await saidOf([`${linked} See \`src/till.py\`.`], 'src/till.py')).toEqual([
      'the link to ../../src/till.py leads nowhere',
    ]);
  });

  it('for a file that several records link', async () => {
    expect(await saidOf([linked, linked], 'src/till.py')).toEqual(['2 links to src/till.py lead nowhere']);
  });

  const saidOfWriting = async (base, files) =>
    grouped((await auditChange([base], { ...base, ...files })).verdicts).map(({ message }) => message);

  it('for the citations of all that one record supersedes', async () => {
    const base = { ...cleanLog(), 'src/a.py': '# As ADR-0001 asks.\n', 'src/b.py': '# As ADR-0002 asks.\n' };
    const files = {
      [pathOf(1)]: nygard(1, RETIRED_BY_6),
      [pathOf(2)]: nygard(2, RETIRED_BY_6),
      [pathOf(6)]: nygard(6, { status: 'Accepted\n\nSupersedes ADR-0001 and ADR-0002' }),
    };
    expect(await saidOfWriting(base, files)).toEqual([
      'ADR-0001 and ADR-0002 are superseded (see ADR-0006), but are still cited in 2 places',
    ]);
  });

  it('for a record that two indexes omit', async () => {
    const index = (folder) =>
      upTo(5)
        .map((n) => `- [Record ${n}](${folder}${nameOf(n)})\n`)
        .join('');
    const base = { ...cleanLog(), 'docs/adr/README.md': index(''), 'README.md': index('docs/adr/') };
    expect(await saidOfWriting(base, { [pathOf(6)]: nygard(6) })).toEqual([
      'the index does not list ADR-0006, in 2 places',
    ]);
  });
});

const ASKED = { rules: { 'retired-citation': 'warning' } };

it.each([
  ['Rejected', []],
  ['Deprecated', ['warning retired-citation']],
])('weighs a page that cites a %s record', async (status, expected) => {
  const base = { ...cleanLog(), [pathOf(2)]: nygard(2, { status }) };
  expect(await blameWriting(base, { 'docs/mail.md': '# Mail\n\nThe timings are in ADR-0002.\n' }, ASKED)).toEqual(
    expected,
  );
});

it.each([
  [10, []],
  [4, ['warning retired-citation']],
])('weighs a retired record among %i that a page lists of a long log', async (count, expected) => {
  const record = (n) => nygard(n, { title: `Topic number ${n}`, status: n === 2 ? 'Deprecated' : 'Accepted' });
  const base = Object.fromEntries(upTo(30).map((n) => [`docs/adr/${padded(n)}-topic.md`, record(n)]));
  const rows = upTo(count).map((n) => `- [ADR-${n}](adr/${padded(n)}-topic.md)\n`);
  expect(await blameWriting(base, { 'docs/tour.md': `# Tour\n\n${rows.join('')}` }, ASKED)).toEqual(expected);
});
