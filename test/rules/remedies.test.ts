import { describe, expect, it } from 'vitest';
import { remedyText } from '../../src/base/remedy.js';
import { auditChange } from '../support/memory.js';
import { cleanLog, nameOf, nygard, pathOf, without } from '../support/records.js';

const LOG = cleanLog();
const helpOf = async (rule, files, base = LOG) =>
  (await auditChange([base], files)).verdicts.filter((one) => one.rule === rule).map(({ help }) => remedyText(help));

describe('the help of broken-link', () => {
  const linking = (url) => ({ ...LOG, [pathOf(2)]: nygard(2, { context: `See [this](${url}).` }) });

  it("goes by the number where the slug is the linking record's own", async () => {
    expect(await helpOf('broken-link', linking('0005-poll-for-new-mail.md'))).toEqual([
      `it probably means ${nameOf(5)}`,
    ]);
  });

  it('asks for the address of an issue', async () => {
    expect(await helpOf('broken-link', linking('../../issues/31'))).toEqual([
      'if it means an issue or a pull request, write its full web address',
    ]);
  });
});

describe('the help of number-mismatch', () => {
  it.each([
    [6, ' 6'],
    [3, ''],
  ])('moves a file whose number is taken, and whose heading says %i', async (heading, argument) => {
    const path = 'docs/adr/0005-take-cash.md';
    expect(await helpOf('number-mismatch', { ...LOG, [path]: nygard(heading, { title: 'Take cash' }) })).toEqual([
      `another record has the file's number: run \`adr-guard renumber ${path}${argument}\`, which sets the name and the heading`,
    ]);
  });

  it('names the record whose whole heading was copied', async () => {
    expect(await helpOf('number-mismatch', { ...LOG, [pathOf(6)]: nygard(5) })).toEqual([
      "ADR-0005 has the same title: write this record's own heading, with the number 6",
    ]);
  });
});

describe('the help of removed-record', () => {
  it('does not retire a retired record', async () => {
    const base = { ...LOG, [pathOf(3)]: nygard(3, { status: 'Rejected' }), 'src/host.js': '// See ADR-0003.\n' };
    expect(await helpOf('removed-record', without(base, pathOf(3)), base)).toEqual([
      `run \`git checkout base0 -- ${pathOf(3)}\`, since a rejected record stays in the log, or remove the citations`,
    ]);
  });
});
