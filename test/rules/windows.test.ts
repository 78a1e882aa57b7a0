import { describe, expect, it } from 'vitest';
import { remedyText } from '../../src/base/remedy.js';
import { grouped } from '../../src/engine/check/grouping.js';
import { afterEdit, EDITS } from '../support/editing.js';
import { auditChange, blameWriting, findingsOf, verdictsOf } from '../support/memory.js';
import { cleanLog, nameOf, nygard, pathOf } from '../support/records.js';

const LOG = { ...cleanLog(), 'README.md': '# Shop\n', 'src/README.md': '# Code\n', 'docs/adr/img/a_b.png': '' };
const unnumbered = (title) => nygard(1, { title }).replace('1. ', '');
const BARE_LOG = { 'docs/adr/Keep-A-Log.md': unnumbered('Keep a log') };
const said = async (base, files) =>
  grouped((await auditChange([base], { ...base, ...files })).verdicts).map(({ severity, rule, message, help }) => [
    `${severity} ${rule}`,
    message,
    remedyText(help),
  ]);

describe('a name that Windows cannot check out', () => {
  it.each([
    ['0006-keys:-why?.md', 'has `:`', '0006-keys-why.md'],
    ['0006-"keys".md', 'has `"`', '0006-keys.md'],
    ['0006-keys|locks.md', 'has `|`', '0006-keys-locks.md'],
    ['0006-keys\tlocks.md', 'has a control character', '0006-keys-locks.md'],
    ['keys./0006-keys.md', 'ends in a dot', 'keys;'],
    ['keys /0006-keys.md', 'ends in a space', 'keys;'],
    ['Aux/0006-keys.md', 'is reserved for the device AUX', 'Aux-decision;'],
  ])('%s', async (name, fault, better) => {
    expect(await said(LOG, { [`docs/adr/${name}`]: nygard(6) })).toEqual([
      ['warning odd-file-name', expect.stringContaining(fault), expect.stringContaining(`rename it to ${better}`)],
    ]);
  });

  it.each(['0006-con.md', 'console/0006-keys.md', "0006-it's (a) #1 clé.md"])('is not %s', async (name) => {
    expect(await blameWriting(LOG, { [`docs/adr/${name}`]: nygard(6) })).toEqual([]);
  });

  it('is reported where the whole log has such names, and only of the new one', async () => {
    const base = { 'docs/adr/0001-why?.md': nygard(1), 'docs/adr/0002-how?.md': nygard(2) };
    const change = { 'docs/adr/0003-who?.md': nygard(3), 'docs/adr/0002-how?.md': nygard(2, { context: 'More.' }) };
    expect((await said(base, change)).map(([, message]) => message)).toEqual([expect.stringContaining('0003-who?.md')]);
  });

  it.each(['KEEP-A-LOG', 'keep-a-log'])('is one finding for two that differ only in case: %s', async (stem) => {
    const files = { [`docs/adr/${stem}.md`]: unnumbered('Write tooling in Go') };
    expect(await said(BARE_LOG, files)).toEqual([
      ['warning odd-file-name', expect.stringContaining('are one file'), expect.any(String)],
    ]);
    expect(grouped(await verdictsOf({ ...BARE_LOG, ...files }))).toHaveLength(1);
  });

  it('is not made by new', async () => {
    expect(Object.keys((await afterEdit(BARE_LOG, EDITS.new('NUL?'))).files)).toContain('docs/adr/NUL-decision.md');
    await expect(afterEdit(BARE_LOG, EDITS.new('Keep a LOG'))).rejects.toThrow('would be one file');
  });

  it('is not made by renumber', async () => {
    const files = { ...LOG, 'docs/adr/0006-why?.md': nygard(6) };
    await expect(afterEdit(files, EDITS.renumber(6, 7))).rejects.toThrow('Windows could not check out 0006-why?.md');
  });
});

describe('a link with a backslash', () => {
  const citing = (context) => ({ [pathOf(6)]: nygard(6, { context }) });

  it.each([
    [String.raw`.\0002-poll-for-new-mail.md`, `./${nameOf(2)}`],
    [String.raw`..\adr\0002-poll-for-new-mail.md#status`, `../adr/${nameOf(2)}#status`],
    [String.raw`..\\adr\\0002-poll-for-new-mail.md`, `../adr/${nameOf(2)}`],
    [String.raw`..\..\README.md`, '../../README.md'],
    [String.raw`.\..\..\src\README.md`, './../../src/README.md'],
    ['..%5C..%5CREADME.md', '../../README.md'],
  ])('%s is told the right link, and mended', async (written, right) => {
    const files = citing(`See [this](${written}).`);
    expect(await said(LOG, files)).toEqual([
      ['warning broken-link', expect.stringContaining('has a backslash'), `write ${right}`],
    ]);
    const mended = (await afterEdit({ ...LOG, ...files }, EDITS.fix())).files;
    expect(mended[pathOf(6)]).not.toMatch(/\\|%5C/);
    expect(await findingsOf(mended)).toEqual([]);
  });

  it('may be an image, or stand outside the log', async () => {
    expect((await said(LOG, citing(String.raw`![flow](img\a\_b.png)`)))[0][2]).toBe('write img/a_b.png');
    const page = { 'README.md': String.raw`See [why](docs\adr\0002-poll-for-new-mail.md).` };
    expect((await said(LOG, page))[0][2]).toContain(pathOf(2));
  });

  it.each([String.raw`[a](0002\-poll\-for-new-mail.md)`, String.raw`![a](img/a\_b.png)`, '`[a](..\\x.md)`'])(
    'is not %s',
    async (text) => expect(await said(LOG, citing(text))).toEqual([]),
  );

  it('to a record that is not there is an error like any other', async () => {
    expect(await blameWriting(LOG, citing(String.raw`[a](.\0009-gone.md)`))).toEqual(['error broken-link']);
  });
});
