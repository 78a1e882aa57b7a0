import { describe, expect, it } from 'vitest';
import { afterEdit, EDITS } from '../support/editing.js';
import { AWKWARD_TITLE, afterEveryEdit, MARKUPS, markupLog, pathIn } from '../support/markups.js';
import { findingsOf, logsOf } from '../support/memory.js';

const withCrLf = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replaceAll('\n', '\r\n')]));

async function expectEveryEdit(log) {
  expect(await findingsOf(log)).toEqual([]);
  const files = await afterEveryEdit(log);
  const { records, supersessions, amendments } = await logsOf(files);
  expect(records.map(({ number, status }) => `${number} ${status}`)).toEqual([
    '1 superseded',
    '2 accepted',
    '3 accepted',
    '12 deprecated',
    '13 proposed',
  ]);
  expect(records.at(-1).title).toBe(AWKWARD_TITLE);
  const authors = ({ claims }) => claims.filter(({ claim }) => claim.plain).map(({ author }) => author.number);
  expect([...supersessions, ...amendments].map(authors)).toEqual([
    [1, 3],
    [2, 3],
  ]);
  expect((await findingsOf(files)).filter((finding) => !finding.endsWith('leftover-placeholder'))).toEqual([]);
  expect(await afterEveryEdit(withCrLf(log))).toEqual(withCrLf(files));
}

describe.each(Object.entries(MARKUPS))('%s', (extension, { statuses, indexes }) => {
  it.each(Object.keys(statuses))('takes every edit with its status as %s', (form) =>
    expectEveryEdit(markupLog(extension, form)),
  );

  it.each(Object.keys(indexes))('keeps an index true that is a %s', async (index) => {
    const log = markupLog(extension, 'section', index);
    await expectEveryEdit(log);
    const { [pathIn(extension, 4)]: last, ...others } = log;
    expect(await findingsOf(others)).toContain('error broken-link');
    expect(
      await findingsOf({
        ...log,
        [`adr/0005-rotate-keys.${extension}`]: last.replace('4. Sign webhooks', '5. Rotate keys'),
      }),
    ).toEqual(['warning stale-index']);
  });

  it('writes an index in its own markup, once', async () => {
    const { files } = await afterEdit(await afterEveryEdit(markupLog(extension)), EDITS.index());
    expect(await findingsOf(files)).not.toContain('warning stale-index');
    expect(files[`adr/README.${extension}`]).toContain('adr-guard:index:end');
    expect((await afterEdit(files, EDITS.index())).files).toEqual(files);
  });
});

const edited = async (files, edit) => (await afterEdit(files, edit)).files;

it.each([
  ['rst', '.. _adr-0002:\n\n', 'See :ref:`adr-0002`.'],
  ['adoc', '[[adr-0002]]\n', 'See <<adr-0002>> and xref:0002-cache-prices.adoc#adr-0002[].'],
])('renumbers a label of %s with the links to it, and gives a new record its own', async (extension, label, links) => {
  const log = markupLog(extension);
  for (const number of [1, 2, 3, 4])
    log[pathIn(extension, number)] = label.replace('2', number) + log[pathIn(extension, number)];
  log[pathIn(extension, 3)] += `\n${links}\n`;
  const files = await edited(await edited(log, EDITS.renumber(2, 10)), EDITS.new('Fly'));
  expect(files[pathIn(extension, 3)]).toContain(links.replaceAll('0002', '0010'));
  expect(files[`adr/0010-cache-prices.${extension}`]).toContain(label.replace('02', '10'));
  expect(files[`adr/0011-fly.${extension}`].slice(0, label.length)).toBe(label.replace('02', '11'));
});

it('keeps an attribute a bare word, and names the successor where it is seen', async () => {
  const files = await edited(markupLog('adoc', 'echoed attribute'), EDITS.supersede(1, 3));
  expect(files[pathIn('adoc', 1)]).toContain(
    ':status: superseded\n:date: 2021-05-04\n\n* Status: {status}\n* Superseded by: xref:0003-queue-mail.adoc[3. Queue mail]\n',
  );
});

it('refuses to put a comma into a table of separated values', async () => {
  const files = {
    'adr/0001-a.rst': '1. Poll\n=======\n\n.. csv-table::\n\n   Status, Accepted\n   Date, 2021-05-04\n',
    'adr/0002-b.rst': '2. Queue, not poll\n==================\n\n:Status: Accepted\n',
  };
  await expect(afterEdit(files, EDITS.supersede(1, 2))).rejects.toThrow('would break its CSV table');
});

it('adds a status below a subtitle', async () => {
  const text = '=======\n1. Poll\n=======\n-----\nDraft plan\n-----\n\nContext\n=======\n\nLate.\n';
  const files = await edited({ 'adr/0001-a.rst': text }, EDITS.status(1, 'rejected'));
  expect(files['adr/0001-a.rst']).toBe(text.replace('Context', 'Status\n======\n\nRejected\n\nContext'));
});

it('fills a drawn table to fit wide characters', async () => {
  const table = (...rows) => `1. 配信\n=======\n\n${rows.join('\n')}\n`;
  const text = table('+------+------+', '| 状態 | 採用 |', '+------+------+');
  const files = await edited({ 'adr/0001-a.rst': text }, EDITS.status(1, 'deprecated'));
  expect(files['adr/0001-a.rst']).toBe(table('+------+--------+', '| 状態 | 非推奨 |', '+------+--------+'));
});
