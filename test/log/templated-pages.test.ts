import { describe, expect, it } from 'vitest';
import { afterEdit, EDITS } from '../support/editing.js';
import { blameWriting, findingsOf, listingOf } from '../support/memory.js';
import { CLAIMS_2, MARKDOWN, nygard, pathOf, upTo } from '../support/records.js';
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

describe('ERB', () => {
  const page = (number) => pathOf(number).replace('.md', '.html.md.erb');
  const log = Object.fromEntries(upTo(5).map((number) => [page(number), nygard(number)]));

  it.each(['<%# This ADR supersedes ADR-0002. %>', '<%\n\n# This ADR supersedes ADR-0002.\n\n%>'])(
    'claims nothing in %j',
    async (tag) =>
      expect(await blameWriting(log, { [page(6)]: nygard(6, { context: `Mail is late.\n\n${tag}` }) })).toEqual([]),
  );

  it('leaves a computed heading its title from the front matter', async () => {
    const text = `---\ntitle: Queue the mail\n---\n${nygard(6).replace(/^#.*/, '# <%= page.data.title %>')}`;
    expect((await listingOf({ ...log, [page(6)]: text })).records.at(-1).title).toBe('Queue the mail');
  });

  it.each([
    ['a <%# key %> b', 'a b'],
    ['a\n<%\n# key\nkey = 100 % 3\n%>\nb', 'a b'],
    ['a `<%= key %>` b', 'a `` b'],
    ['a <% if false %>key <% list.each do |x| %>key<% end %> key<% else %>b<% end %>', 'a b'],
    ['a <% if draft %>b<% end %> <%% c', 'a b <%% c'],
    ['a <% if false %>key', 'a'],
  ])('publishes %j as %j', (text, shown) => {
    expect(MARKDOWN.withoutHidden(text, page(6), {}).replace(/\s+/g, ' ').trim()).toBe(shown);
  });

  it('is not written by a title', async () => {
    const box = repository(log);
    box.ok("adr-guard new 'Escape <%= 1 %> in mail'");
    expect(box.read('docs/adr/0006-escape-1-in-mail.html.md.erb')).not.toContain('<%');
    expect(box.json('list').records.at(-1).title).toBe('Escape <%= 1 %> in mail');
  });
});

describe.each(['../NAME', '../NAME/', '/adr/NAME/', 'NAME.html'])('pages that are linked as %s', (form) => {
  const page = (number) => pathOf(number).replace('.md', '.html.md');
  const address = (path) => form.replace('NAME', path.replace(/.*\/|\..*/g, ''));
  const log = {
    'config.rb': '',
    ...Object.fromEntries(upTo(5).map((number) => [page(number), nygard(number)])),
    [page(4)]: `${nygard(4)}\nSee [this](${address(page(3))}).\n`,
  };

  it('get a successor by its address', async () => {
    const { files } = await afterEdit(log, EDITS.supersede(2, 5));
    expect(files[page(2)]).toContain(`(${address(page(5))})`);
    expect(await findingsOf(files)).toEqual([]);
  });

  it('have a dead address reported and mended after a rename', () => {
    const [box, renamed] = [repository(log), 'docs/adr/0003-shorter.html.md'];
    box.ok(`git mv ${page(3)} ${renamed}`);
    expect(box.json('pre-commit').findings).toMatchObject([{ rule: 'broken-link', severity: 'warning' }]);
    box.ok('git commit -qnm Rename && adr-guard verify --fix');
    expect(box.ok(`cat ${page(4)}`)).toContain(`[this](${address(renamed)})`);
  });
});
