import { describe, expect, it } from 'vitest';
import { afterEdit, EDITS } from '../support/editing.js';
import { blameWriting, findingsOf, listingOf } from '../support/memory.js';
import { CLAIMS_2, nygard, pathOf, upTo } from '../support/records.js';
import { repository } from '../support/sandbox.js';

describe.each(['.html.md.erb', '.html.md', '.md.erb'])('a log of %s pages', (extension) => {
  const page = (number) => pathOf(number).replace('.md', extension);
  const log = Object.fromEntries(upTo(5).map((number) => [page(number), nygard(number)]));

  it('is found and checked', async () => {
    expect((await listingOf(log)).records.map(({ path }) => path)).toEqual(upTo(5).map(page));
    expect(await findingsOf(log)).toEqual([]);
    expect(await blameWriting(log, { [page(6)]: nygard(6, CLAIMS_2) })).toEqual(['error stale-status']);
  });

  it('links a successor so that it is found again', async () => {
    const { files } = await afterEdit(log, EDITS.supersede(2, 5));
    const ending = extension === '.html.md.erb' ? '.html' : extension;
    expect(files[page(2)]).toContain(`(0005-compress-thumbnails-as-avif${ending})`);
    expect((await listingOf(files)).supersessions).toMatchObject([{ new: page(5), old: page(2) }]);
    expect(await findingsOf(files)).toEqual([]);
  });

  it('gives a new record its extension, and is guarded by the hook', () => {
    const box = repository(log);
    expect(box.ok('adr-guard new Use queues for mail')).toContain(`docs/adr/0006-use-queues-for-mail${extension}\n`);
    box.ok(`git clean -fq && sed s/3/9/ ${page(3)} > changed && mv changed ${page(3)} && git add -A`);
    expect(box.rules('pre-commit')).toEqual(['number-mismatch']);
  });
});
