import axe from 'axe-core';
import { describe, expect, it } from 'vitest';
import { eventually, heading, listed, listen, open, PLACES } from '../support/browser.js';
import { nygard, pathOf, upTo } from '../support/records.js';
import { hostileLog, pageOf, storiedLog } from '../support/site.js';

const WIDE_DIAGRAM = `~~~mermaid\ngraph LR\n${upTo(12)
  .map((n) => `Step${n}`)
  .join(' --> ')}\n~~~`;

describe.each(Object.keys(PLACES))('%s', (place) => {
  it('searches the text, and leads from a retired hit to what is in force', async () => {
    const { page } = await open(storiedLog(), { place });
    await page.getByRole('searchbox').pressSequentially('pigeons');
    await listed(page).toEqual([2]);
    await eventually(() => page.locator('.results mark').allTextContents()).toEqual(['pigeon']);
    await page.locator('.results .pointer a').click();
    await heading(page).toBe('Shard the ledger by region');
    await page.goBack();
    await listed(page).toEqual([2]);
    await page.getByRole('searchbox').fill('zeppelin');
    await eventually(() => page.getByRole('status').textContent()).toBe('No record found. No record has "zeppelin".');
  });

  it.each([true, false])('follows a chain to the decision in force, with JavaScript %s', async (javaScriptEnabled) => {
    const { page } = await open(storiedLog(), { place, javaScriptEnabled });
    await listed(page).toEqual([1, 4, 7, 8]);
    expect(await page.getByRole('searchbox').isVisible()).toBe(javaScriptEnabled);
    // With no scripts, Firefox cannot tell Playwright that a link has come to rest.
    const follow = async (link) => {
      await eventually(() => link.isVisible()).toBe(true);
      await link.click({ force: !javaScriptEnabled });
    };
    await follow(page.getByRole('link', { name: '3 retired' }));
    await follow(page.getByRole('link', { name: 'ADR-0002 Poll for new mail' }));
    await heading(page).toBe('Poll for new mail');
    await follow(page.locator('.picture').getByRole('link', { name: /^ADR-0006/ }));
    await heading(page).toBe('Rotate signing certificates yearly');
    await follow(page.locator('.notice li a'));
    await heading(page).toBe('Shard the ledger by region');
    expect(await page.locator('.notice').count()).toBe(0);
  });

  it.each([true, false])(
    'runs and fetches nothing that a record says, with the policy bypassed: %s',
    async (bypassCSP) => {
      const asked = [];
      const host = await listen(({ url }, response) => response.end(`${asked.push(url)}`));
      const { page, top, files } = await open(hostileLog(host), { place, bypassCSP });
      await page.getByRole('searchbox').fill('canary');
      await eventually(() => page.locator('.results .summary').textContent()).toContain(
        '<img src=x onerror=document.title=1337> canary',
      );
      const titles = [await page.title()];
      for (const file of files.filter((name) => /\.(?:html|svg)$/.test(name))) {
        await page.goto(top + file, { waitUntil: 'networkidle' });
        for (const words of await page.locator('.text :text-matches("^(go|tabbed|inlined|drawn|send|folded)$")').all())
          await words.click();
        expect(page.url()).toBe(top + file);
        titles.push(await page.evaluate(() => document.title));
      }
      expect([titles.length, titles.includes('1337'), asked]).toEqual([8, false, []]);
      await page.goto(`${top}records/docs/adr/0001-markdown.html`);
      expect(await page.getByAltText('drawing').evaluate((image) => [image.naturalWidth, image.naturalHeight])).toEqual(
        [80, 40],
      );
    },
  );
});

it('filters by status, category and log, alone and with a search', async () => {
  const { page, top } = await open({
    ...storiedLog(),
    'pay/adr/0001-charge-once.md': nygard(1, { title: 'Charge once per ledger' }),
  });
  const choose = (name, value) => page.getByRole('combobox', { name }).selectOption(value);
  await choose('Category', 'backend');
  await listed(page).toEqual([7, 9, 2, 6]);
  await choose('Status', 'Superseded');
  await listed(page).toEqual([2, 6]);
  await page.reload();
  await listed(page).toEqual([2, 6]);
  await page.goto(`${top}timeline.html?q=ledger`);
  await listed(page).toEqual([7, 1]);
  await choose('Log', 'pay/adr');
  await listed(page).toEqual([1]);
});

it('finds a number, the start of a word and Japanese, and shows more on request', async () => {
  const steps = Array.from({ length: 30 }, (_, order) => [
    pathOf(order + 11, 'Step'),
    nygard(order + 11, { title: `Climb step ${order}` }),
  ]);
  const japanese = nygard(10, { title: 'メールの送信', decision: '失敗した場合は三回まで再試行する。' });
  const { page } = await open({ ...storiedLog(), ...Object.fromEntries(steps), 'docs/adr/0010-mail.md': japanese });
  for (const [typed, first] of [
    ['ADR-7', 'ADR-0007'],
    ['thr', 'ADR-0009'],
    ['再試行', 'ADR-0010'],
  ]) {
    await page.getByRole('searchbox').fill(typed);
    await eventually(() => page.locator('.results .id').first().textContent()).toBe(first);
  }
  await page.getByRole('searchbox').fill('climbing');
  await listed(page).toHaveLength(25);
  await page.getByRole('button', { name: 'Show more' }).click();
  await listed(page).toHaveLength(30);
  await page.keyboard.press('Enter');
  await heading(page).toMatch(/^Climb step/);
  await page.goBack();
  await listed(page).toHaveLength(30);
});

it('finds a record under each of its categories, and takes a filter back whole', async () => {
  const { page } = await open({ ...storiedLog(), [pathOf(5)]: `---\ncategory: backend, Process\n---\n${nygard(5)}` });
  const choose = (value) => page.getByRole('combobox', { name: 'Category' }).selectOption(value);
  await choose('backend');
  await choose('');
  await listed(page).toEqual([1, 4, 5, 7, 8]);
  await choose('process');
  await listed(page).toEqual([1, 4, 5, 8]);
});

it('keeps a group unfolded behind the Back button', async () => {
  const { page } = await open(storiedLog());
  await page.getByRole('heading', { name: 'Retired (3)' }).click();
  await page.getByRole('link', { name: 'ADR-0002 Poll for new mail' }).click();
  await heading(page).toBe('Poll for new mail');
  await page.goBack();
  await listed(page).toEqual([1, 4, 7, 8, 2, 3, 6]);
});

it('works with the keyboard alone', async () => {
  const { page } = await open(storiedLog());
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press('/');
  await page.keyboard.type('pigeon');
  await press('Enter');
  await eventually(() => page.locator('.results a:focus').count()).toBe(1);
  await press('Enter');
  await heading(page).toBe('Poll for new mail');
  await press('Tab', 'Enter', 'Tab', 'Enter');
  await heading(page).toBe('Shard the ledger by region');
  await page.getByRole('searchbox').fill('mailbox');
  await press('Enter');
  await listed(page).toContain(2);
});

it.each([
  ['light', 1280],
  ['dark', 1280],
  ['light', 320],
  ['dark', 320],
])('is accessible in %s at %i pixels, and never scrolls sideways', async (colorScheme, width) => {
  const wide = `| ${'Column | '.repeat(20)}\n|${'---|'.repeat(20)}\n\n\`\`\`js\n// Why\nconst a = f(1, '${'long '.repeat(60)}');\n\`\`\`\n\n${'unbroken'.repeat(30)}\n\n- [ ] open`;
  const files = {
    ...storiedLog(),
    [pathOf(5)]: nygard(5, { context: `${wide}\n\n${WIDE_DIAGRAM}`, title: `Compress ${'thumbnails'.repeat(9)}` }),
  };
  const { page, top } = await open(files, { colorScheme, viewport: { width, height: 800 }, bypassCSP: true });
  for (const path of [
    'index.html',
    'timeline.html',
    'map.html',
    ...[1, 2, 5].map((number) => pageOf(pathOf(number))),
  ]) {
    await page.goto(top + path);
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
    expect(violations.map(({ id, nodes }) => `${path}: ${id} ${nodes[0].html}`)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBeLessThanOrEqual(width);
  }
  const paper = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  expect(Number(/\d+/.exec(paper)[0]) < 128).toBe(colorScheme === 'dark');
});
