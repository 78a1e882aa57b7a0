import { describe, expect, it } from 'vitest';
import { blame, blameWriting, findingsOf, listingOf } from '../support/memory.js';
import { cleanLog, linkTo, nygard, padded, pathOf, upTo, without } from '../support/records.js';

const LOG = { ...cleanLog(), [pathOf(4)]: nygard(4, { context: `See ${linkTo(2)}.` }) };
const mirrorOf = (log, folder) =>
  Object.fromEntries(upTo(5).map((number) => [`${folder}/adr-${padded(number)}.md`, log[pathOf(number)]]));

describe('a mirror in a folder that is not named for decisions', () => {
  const files = { ...LOG, ...mirrorOf(LOG, 'kb/pages') };

  it('holds no records, and its links are not judged', async () => {
    expect((await listingOf(files)).records.map(({ path }) => path)).toEqual(upTo(5).map((number) => pathOf(number)));
    expect(await blameWriting(LOG, files)).toEqual([]);
  });

  it('is a log if the config names it', async () => {
    expect((await listingOf(files, { dirs: ['docs/adr', 'kb/pages'] })).records).toHaveLength(10);
  });

  it('is not a log that shares only its first record', async () => {
    const own = { 'till/adr-0001-log.md': nygard(1), 'till/adr-0002-cash.md': nygard(2, { title: 'Take cash' }) };
    expect((await listingOf({ ...LOG, ...own })).records).toHaveLength(7);
  });

  it('may be the original, so a link that works in it blocks nothing', async () => {
    const log = { ...LOG, [pathOf(4)]: nygard(4, { context: 'See [mail](adr-0002.md).' }) };
    expect(await findingsOf({ ...log, ...mirrorOf(log, 'kb/pages') })).toEqual(['warning broken-link']);
  });

  it('does not excuse deleting one record', async () => {
    expect((await blame([files], without(files, pathOf(2))))[0]).toEqual(['error removed-record']);
  });

  it('becomes the log when the original goes', async () => {
    const kept = { ...mirrorOf(cleanLog(), 'kb/pages'), 'src/mail.js': `// See ${pathOf(2)}\n` };
    expect((await blame([{ ...cleanLog(), ...kept }], kept))[0]).not.toContain('error removed-record');
  });
});

describe('a mirror in a folder that is named for decisions', () => {
  it('is not blamed for a link that works in the original', async () => {
    const mirror = mirrorOf(LOG, 'handbook/decisions');
    expect(await blameWriting(LOG, mirror)).toEqual([]);
    expect(await findingsOf({ ...LOG, ...mirror })).toEqual(['warning broken-link']);
  });

  it('does not excuse a link that is dead in both', async () => {
    const log = { ...LOG, [pathOf(4)]: nygard(4, { context: 'See [mail](0002-mail.md).' }) };
    expect(await blameWriting(LOG, { ...log, ...mirrorOf(log, 'handbook/decisions') })).toContain('error broken-link');
  });

  it('does not hide a link that a rename breaks in the original', async () => {
    const copies = Object.entries(LOG).map(([path, text]) => [path.replace('docs/', 'handbook/'), text]);
    const base = { ...LOG, ...Object.fromEntries(copies) };
    const renamed = { ...without(base, pathOf(2)), 'docs/adr/0002-mail.md': LOG[pathOf(2)] };
    expect((await blame([base], renamed))[0]).toEqual(['warning broken-link']);
  });
});
