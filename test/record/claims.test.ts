import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findTaskLinks, SUPERSESSION_VERB } from '../../src/index.js';
import { findingsOf, listingOf, logsOf } from '../support/memory.js';
import { cleanLog, nygard, pathOf } from '../support/records.js';
import { WORDINGS } from '../support/wordings.js';

function logWith(author, place, text) {
  const record =
    place === 'header'
      ? nygard(author).replace('## Status', () => `${text}\n\n## Status`)
      : nygard(author, { [place]: text });
  return { ...cleanLog(6), [pathOf(author)]: record };
}

async function answerFor(files) {
  const { supersessions } = await logsOf(files);
  const pairs = supersessions.map(
    ({ newer, older, partial }) => `${newer.number}>${older.number}${partial ? 'p' : ''}`,
  );
  const blocks = (await findingsOf(files)).some((finding) => finding.startsWith('error'));
  return pairs.sort().join(' ') + (blocks ? '!' : '');
}

it.each(WORDINGS)('record %i, in its %s: %j gives %j', async (author, place, text, answer) => {
  expect(await answerFor(logWith(author, place, text))).toBe(answer);
});

it.each([
  ['supersedes: [2, 3]', '6>2 6>3!'],
  ['supersedes:\n  - "ADR-0002"', '6>2!'],
  ['links:\n  - target: 2\n    kind: supersedes', '6>2!'],
  ['supersedes: 2 # interval only', '6>2p'],
  ['supersedes: []\nsuperseded_by: null', ''],
  ['supersedes: ["ADR-2 (section 3)"]', '6>2p'],
  ['supersedes: 0', ''],
])('front matter %j gives %j', async (fields, answer) => {
  expect(await answerFor({ ...cleanLog(), [pathOf(6)]: `---\n${fields}\n---\n${nygard(6)}` })).toBe(answer);
});

it('follows a chain in a status one link at a time', async () => {
  const status = 'Superseded by ADR-4, itself later superseded by ADR-6';
  expect(await answerFor({ ...cleanLog(6), [pathOf(2)]: nygard(2, { status }) })).toBe('4>2 6>4');
});

it("keeps a proposal's claim pending, and voids a rejected record's", async () => {
  const withStatus = (status) => ({
    ...cleanLog(),
    [pathOf(6)]: nygard(6, { status, decision: 'This supersedes ADR-2.' }),
  });
  expect((await listingOf(withStatus('Proposed'))).supersessions).toEqual([
    { new: pathOf(6), old: pathOf(2), partial: false, pending: true, certain: true },
  ]);
  expect((await listingOf(withStatus('Rejected'))).supersessions).toEqual([]);
  expect([...(await findingsOf(withStatus('Proposed'))), ...(await findingsOf(withStatus('Rejected')))]).toEqual([]);
});

describe('the verb pattern and task links', () => {
  it.each(['supersede', 'Supersedes', 'SUPERSEDED', 'superseding', 'supercedes'])(
    'matches %s, and reads the issue after it',
    (verb) => {
      expect(SUPERSESSION_VERB.test(`it ${verb} that`)).toBe(true);
      const lead = verb.endsWith('ing') ? 'We go on,' : verb.endsWith('e') ? 'This will' : 'This';
      expect(findTaskLinks(`${lead} ${verb} #5 and #12.`)).toEqual(
        [5, 12].map((number) => ({ relation: 'supersedes', number })),
      );
    },
  );

  it('tells the directions apart, and leaves denials and records out', () => {
    expect(findTaskLinks('Superseded by #7')).toEqual([{ relation: 'superseded-by', number: 7 }]);
    expect(findTaskLinks('This does not supersede #7. It supersedes ADR #8.')).toEqual([]);
    expect(SUPERSESSION_VERB.test('supersession')).toBe(false);
  });
});

describe('how a file is saved changes no answer', () => {
  const prose = WORDINGS.filter(([, , text]) => !/^[\s>|<]|\n|`/.test(text));

  it('under re-wrapping', () =>
    fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...prose),
        fc.infiniteStream(fc.boolean()),
        async ([author, place, text, answer], breaks) => {
          // A line that begins with a marker would open a new block, which no formatter lets happen.
          const wrapped = text.replace(/(?<!^-) (?![-#>]|\d+\.)/g, () => (breaks.next().value ? '\n' : ' '));
          expect(await answerFor(logWith(author, place, wrapped))).toBe(answer);
        },
      ),
    ));

  it('under line ends, encodings, odd spaces and file order', () => {
    const spellings = [
      (text) => text,
      (text) => text.replace(/ADR-(?=\d)/g, 'ADR\u2011').replace(/(?<=[a-z]) (?=ADR)/g, '\u00a0'),
    ];
    const encodings = [
      (text) => text,
      (text) => `\uFEFF${text}`,
      (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
      (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
    ];
    const choices = [WORDINGS, ['\n', '\r\n', '\r'], spellings, encodings].map((values) => fc.constantFrom(...values));
    return fc.assert(
      fc.asyncProperty(
        ...choices,
        fc.shuffledSubarray([0, 1, 2, 3, 4, 5], { minLength: 6 }),
        async ([author, place, text, answer], newline, spell, encode, order) => {
          const files = Object.entries(logWith(author, place, text));
          const saved = order.map((index) => [
            files[index][0],
            encode(spell(files[index][1]).replaceAll('\n', newline)),
          ]);
          expect(await answerFor(Object.fromEntries(saved))).toBe(answer);
        },
      ),
    );
  });
});
