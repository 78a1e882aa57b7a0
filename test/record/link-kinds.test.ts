import { expect, test } from 'vitest';
import { findingsOf, logsOf } from '../support/memory.js';
import { cleanLog, nygard, pathOf } from '../support/records.js';

// The tool adrs keeps a record's relations as a list in its front matter.

const linked = (number: number, status: string, kind: string, target: number): Record<string, string> => ({
  [pathOf(number)]:
    `---\nnumber: ${number}\nstatus: ${status}\nlinks:\n- target: ${target}\n  kind: ${kind}\n---\n\n${nygard(number).replace(/## Status\n\nAccepted\n\n/, '')}`,
});

test.each(['supersededby', 'SupersededBy', 'superseded by', 'superceded-by'])(
  '%s names the successor',
  async (kind) => {
    const files = { ...cleanLog(), ...linked(2, 'superseded', kind, 4), ...linked(4, 'accepted', 'supersedes', 2) };
    expect(await findingsOf(files)).toEqual([]);
    const [pair] = (await logsOf(files)).supersessions;
    expect(pair?.claims.map(({ author, plain }) => [author.number, plain])).toEqual([
      [2, true],
      [4, true],
    ]);
  },
);

test('amendedby answers amends', async () => {
  const files = { ...cleanLog(), ...linked(2, 'accepted', 'amendedby', 4), ...linked(4, 'accepted', 'amends', 2) };
  expect(await findingsOf(files)).toEqual([]);
  const { amendments } = await logsOf(files);
  expect(amendments.map(({ newer, older, claims }) => [newer.number, older.number, claims.length])).toEqual([
    [4, 2, 2],
  ]);
});

test('relatesto cites a record, and claims nothing', async () => {
  const { supersessions, amendments, byPath } = await logsOf({
    ...cleanLog(),
    ...linked(2, 'accepted', 'relatesto', 4),
  });
  expect([supersessions, amendments]).toEqual([[], []]);
  expect(byPath.get(pathOf(2))?.facts.mentions).toMatchObject([{ number: 4 }]);
});
