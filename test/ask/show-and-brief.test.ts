import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fitBrief } from '../../src/cli/answers/brief.js';
import { TextPage } from '../../src/cli/answers/page.js';
import { showText } from '../../src/cli/answers/show.js';
import { brief } from '../../src/engine/ask/brief.js';
import { toListing } from '../../src/engine/ask/listing.js';
import { show } from '../../src/engine/ask/show.js';
import { familyOf } from '../../src/log/family.js';
import { painter } from '../../src/report/colour.js';
import { logsOf, runOn } from '../support/memory.js';
import { linkTo, nygard, pathOf } from '../support/records.js';

const logOf = (...parts) => Object.fromEntries(parts.map((own, index) => [pathOf(index + 1), nygard(index + 1, own)]));
const by = (number) => ({ status: `Superseded by ${linkTo(number)}` });
const shownText = async (files, id, columns = undefined) =>
  showText(await show(runOn(files), id, 2500), new TextPage({ paint: painter(false), columns }), false);

it.each([
  ['a chain', [by(2), by(3), {}], [3], 'In force now, in place of ADR-0001:'],
  [
    'a fork',
    [{ status: `Superseded by ${linkTo(2)} and ${linkTo(3)}` }, {}, {}],
    [2, 3],
    'In force now, in place of ADR-0001:',
  ],
  [
    'a status left behind',
    [{}, { context: 'This ADR supersedes ADR-0001.' }],
    [2],
    'In force now, in place of ADR-0001:',
  ],
  [
    'a pending claim',
    [{}, { status: 'Proposed', context: 'This ADR supersedes ADR-0001.' }],
    [1],
    'In force now: ADR-0001 itself',
  ],
  [
    'a partial claim',
    [{}, { context: 'This ADR partially supersedes ADR-0001.' }],
    [1],
    'In force now: ADR-0001 itself, and changed in part by:',
  ],
  [
    'a proposed successor',
    [by(2), { status: 'Proposed' }],
    [],
    'Not in force: ADR-0001 will be replaced by ADR-0002, not yet accepted',
  ],
  ['a loop', [by(2), by(1)], [], 'Not in force: ADR-0001 is superseded, and no successor in force was found'],
  [
    'a proposal that is replaced in part',
    [{ status: 'Proposed' }, { context: 'This ADR partially supersedes ADR-0001.' }],
    [],
    'Not in force: ADR-0001 is still a proposal',
  ],
])('says first what is in force after %s', async (_, parts, current, line) => {
  const log = logOf(...parts);
  expect((await show(runOn(log), '1', 99)).current).toEqual(current.map((number) => pathOf(number)));
  expect((await shownText(log, '1')).split('\n')[0]).toBe(line);
});

const RETRIES = {
  ...logOf(
    { decision: 'Retry three times in `src/mail/send.ts`.' },
    { ...by(3), context: 'This ADR amends ADR-0001.', decision: 'Retry five times.' },
    { decision: 'Retry seven times.' },
    { status: 'Proposed', decision: 'Never retry.' },
    { decision: 'Thumbnails are small.' },
  ),
  'src/mail/send.ts': '// Nothing here.\n',
  'src/mail/queue.ts': 'const one = 1;\n// See ADR-0001, and not ADR-0005.\n',
};

it('shows the ties of a record, and follows an amendment to what replaced it', async () => {
  expect(await show(runOn(RETRIES), 'ADR-1', 99)).toMatchObject({
    record: { path: pathOf(1), changedBy: ['ADR-0003'] },
    decision: { source: 'decision', text: 'Retry three times in `src/mail/send.ts`.', line: 13, cut: false },
    changes: [{ id: 'ADR-0003', decision: { text: 'Retry seven times.' } }],
    amendedBy: [{ id: 'ADR-0002', status: 'superseded' }],
    citedBy: { records: [{ id: 'ADR-0002' }], files: [{ path: 'src/mail/queue.ts', lines: [2] }] },
    governs: [{ path: 'src/mail/send.ts', how: 'named' }],
  });
  expect((await show(runOn(RETRIES), '3', 99)).lineage.map(({ id }) => id)).toEqual(['ADR-0002', 'ADR-0003']);
});

it('wraps to a terminal, and lets no control character reach it', async () => {
  const log = logOf({ decision: `- ${'Many words \u001b[2J 配信する '.repeat(20)}` });
  const text = await shownText(log, '1', 50);
  expect(text).not.toContain('\u001b');
  expect(text).toMatch(/\n {2}- Many words.*\n {4}\S/);
  expect(Math.max(...text.split('\n').map((line) => line.replace(/[^ -~]/g, 'xx').length))).toBeLessThanOrEqual(50);
});

it("draws one record's family, joined by supersessions and amendments", async () => {
  const logs = await logsOf(RETRIES);
  const family = (number) =>
    toListing(logs, { family: familyOf(logs, [logs.byPath.get(pathOf(number))]) }).records.map(
      (record) => record.number,
    );
  expect([family(3), family(5)]).toEqual([[1, 2, 3], [5]]);
});

const briefOf = async (files, paths = [], mostChars = Infinity) =>
  fitBrief(await brief(runOn(files), paths), mostChars);

it('quotes what is in force, with amendments beside it', async () => {
  const { markdown } = await briefOf(RETRIES);
  expect(markdown).toContain(
    '> Retry three times in `src/mail/send.ts`.\n\n- Amended by ADR-0003: Host the shop on bare metal — “Retry seven times.”',
  );
  expect(markdown).toContain('3 decisions are in force. 2 other records are not in force.');
  expect(markdown).not.toMatch(/five times|Never retry/);
});

it('puts a decision about the very file before one about its folder', async () => {
  const log = { ...RETRIES, [pathOf(3)]: nygard(3, { decision: 'All of `src/mail/` retries.' }) };
  expect((await briefOf(log, ['src/mail'])).decisions.at(0).id).toBe('ADR-0001');
});

it('keeps to what governs a file, or the files of a folder, and names a path that is not there', async () => {
  const idsFor = async (path) => (await briefOf(RETRIES, [path])).decisions.map(({ id }) => id);
  expect([await idsFor('src/mail/send.ts'), await idsFor('src')]).toEqual([['ADR-0001'], ['ADR-0001', 'ADR-0005']]);
  const run = runOn(RETRIES);
  expect((await brief(run, ['src/mial'])).decisions).toEqual([]);
  expect(run.notes.all).toEqual(['the repository has no file or folder src/mial']);
});

const long = (word) => `${word} comes first. ${`And there is more to say of ${word}. `.repeat(15)}`;
const WORDY = logOf(
  ...'Ash Birch Cedar Elm Fir Oak'
    .split(' ')
    .map((word, index) => ({ decision: long(word), context: index === 2 ? 'None.' : 'See ADR-0003.' })),
);

it('shortens the least relevant first, and says so', async () => {
  const { markdown, decisions } = await briefOf(WORDY, [], 1400);
  expect(decisions.map(({ shown }) => shown)).toEqual(['title', 'title', 'full', 'title', 'title', 'short']);
  expect(markdown).toContain('To fit the size limit: 1 shortened, 4 by title only.');
  expect((await briefOf(WORDY, [], 300)).markdown).toMatch(/\d left out \(ADR-\d/);
  await expect(briefOf(WORDY, [], 5)).rejects.toThrow('nothing fits in 5 characters');
});

it('gives titles the room that the best decision is too long for', async () => {
  expect((await briefOf(WORDY, [], 750)).decisions.map(({ shown }) => shown)).not.toContain('omitted');
});

it('stays within any budget', async () => {
  const whole = await brief(runOn(WORDY), []);
  fc.assert(
    fc.property(fc.integer({ min: 25, max: 5000 }), (mostChars) => {
      expect(fitBrief(whole, mostChars).markdown.length).toBeLessThanOrEqual(mostChars);
    }),
  );
});

const ADVICE = 'New services should take their mail from the gateway.';

it.each([
  ['below its status', nygard(1, { status: `Deprecated\n\nIt was too slow.\n\n${ADVICE}` })],
  ['at its top', nygard(1, { status: 'Deprecated' }).replace('\n\n', `\n\n> This is no longer done. ${ADVICE}\n\n`)],
  ['in a section', `${nygard(1, { status: 'Deprecated' })}\n## What to use instead\n\n${ADVICE}\n`],
])('shows the advice of a deprecated record %s', async (_, text) => {
  expect(await shownText({ [pathOf(1)]: text }, '1')).toMatch(new RegExp(`\nAdvice\n[^]*${ADVICE}[^]*\nDecision\n`));
});

it('gives advice once, and for no other status', async () => {
  const shown = await shownText(logOf({ status: `Deprecated\n\n${ADVICE}` }), '1');
  expect(shown.split(ADVICE)).toHaveLength(2);
  expect(await show(runOn(logOf({ status: `Accepted\n\n${ADVICE}` })), '1', 100)).not.toHaveProperty('advice');
});
