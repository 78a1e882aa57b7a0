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
