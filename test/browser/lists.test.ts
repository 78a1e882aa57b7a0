import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { eventually, heading, listed, open } from '../support/browser.js';
import { linkTo, nygard, pathOf, upTo } from '../support/records.js';
import { pageOf, storiedLog } from '../support/site.js';

const PHONE = { viewport: { width: 360, height: 640 } };
const texts = (page, selector) => eventually(() => page.locator(`${selector}:visible`).allInnerTexts());
const topOf = (locator) => locator.evaluate((element) => Math.round(element.getBoundingClientRect().top));

it("shows each record's own text after the site is published again, with the browser's cache on", async () => {
  const { box, page } = await open(storiedLog(), { place: 'under a sub-path' });
  await page.getByRole('searchbox').fill('region owns');
  await texts(page, '.results .summary').toEqual(['Each region owns a ledger.']);
  rmSync(join(box.root, pathOf(3)));
  box.ok('adr-guard site --out "../the site"');
  await page.reload();
  await texts(page, '.results .heading').toEqual(['ADR-0007 Shard the ledger by region']);
  await texts(page, '.results .summary').toEqual(['Each region owns a ledger.']);
});

it('says that the search is loading, and keeps marked words apart', async () => {
  const { page } = await open(storiedLog(), { place: 'under a sub-path' });
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route('**/search/terms-*', (route) => released.then(() => route.continue()));
  await page.getByRole('searchbox').fill('pigeon checks');
  await texts(page, '.count').toEqual(['Loading the search…']);
  release();
  await texts(page, '.results mark').toEqual(['pigeon', 'checks']);
  const [left, right] = await Promise.all(
    (await page.locator('.results mark').all()).map((mark) => mark.boundingBox()),
  );
  expect(right.x - left.x - left.width).toBeGreaterThan(2);
});

it.each(['mail region', 'ledger certificates poll', 'ADR-6', 'login'])(
  'ranks "%s" as the command does',
  async (query) => {
    const { box, page } = await open({
      ...storiedLog(),
      [pathOf(5)]: nygard(5, { decision: 'Authentication by mail.' }),
    });
    await page.getByRole('searchbox').fill(query);
    const { results } = box.json(`search ${query}`);
    expect(results.length).toBeGreaterThan(0);
    await listed(page).toEqual(results.map(({ id }) => Number(id.slice(4))));
  },
);

it('counts what is shown, and filters by tag and for what is retired', async () => {
  const tagged = (tags) => `---\ndate: 2023-03-01\ntags: [${tags}]\ncategory: Backend\n---\n${nygard(5)}`;
  const { page } = await open({ ...storiedLog(), [pathOf(5)]: tagged('Images, cost') });
  const choose = (name, value) => page.getByRole('combobox', { name }).selectOption(value);
  await choose('Category', 'backend');
  await texts(page, '.lede').toEqual(['2 decisions in force · 1 open proposal · 2 retired']);
  await texts(page, 'summary h2').toEqual(['Open proposals (1)', 'Retired (2)']);
  await texts(page, '.chart a > :last-child').toEqual(['1', '1', '1', '2']);
  expect(await page.locator('[name=status] option').allTextContents()).toEqual(
    expect.arrayContaining(['In force (2)', 'Retired (2)', 'Rejected (0)']),
  );
  await choose('Status', 'retired');
  await listed(page).toEqual([2, 6]);
  await choose('Status', '');
  await choose('Tag', 'images');
  await listed(page).toEqual([5]);
});

it('takes a filter from the address in any spelling, and says when no record has it', async () => {
  const { page, top } = await open(storiedLog());
  await page.goto(`${top}index.html?category=Process&status=done`);
  await listed(page).toEqual([1, 4, 8]);
  await texts(page, '.count').toEqual([
    '3 of 8 records. No record has the status "done", so that filter is not applied.',
  ]);
});

it('has the months above the lists on a phone, and keeps the filter on a click there', async () => {
  const { page, top } = await open(storiedLog(), PHONE);
  await page.goto(`${top}index.html?category=backend`);
  expect(await topOf(page.locator('.chart'))).toBeLessThan(await topOf(page.locator('.tools')));
  await page
    .locator('.chart')
    .getByRole('link', { name: /^Mar 2023/ })
    .click();
  await heading(page).toBe('Timeline');
  await listed(page).toEqual([9, 7, 6, 2]);
  await eventually(() => page.evaluate(() => scrollY)).toBeGreaterThan(100);
});

it('keeps the search on a click on a month', async () => {
  const { page, top } = await open(storiedLog());
  await page.goto(`${top}index.html?q=mail`);
  await eventually(() => page.getByRole('status').textContent()).toMatch(/found/);
  const found = await page.getByRole('status').textContent();
  expect(await page.getByRole('link', { name: /retired$/ }).count()).toBe(0);
  await page.locator('.chart a:visible').first().click();
  await heading(page).toBe('Timeline');
  await eventually(() => page.getByRole('status').textContent()).toBe(found);
});

it.each(['', '?status=in-force', '?q=step'])(
  'goes back to the same place in the list at index.html%s',
  async (query) => {
    const step = (n) => nygard(n, { title: `Climb step ${n}`, decision: 'Up we go. '.repeat(n % 9) });
    const { page, top } = await open(Object.fromEntries(upTo(60).map((n) => [pathOf(n, 'Step'), step(n)])), PHONE);
    await page.goto(`${top}index.html${query}`);
    const row = page.locator('.row:visible').nth(22);
    await row.scrollIntoViewIfNeeded();
    await eventually(() => row.locator('.summary').textContent()).not.toBeNull();
    await row.locator('.heading').hover();
    await page.evaluate(() =>
      addEventListener('click', ({ target }) =>
        history.replaceState({ ...history.state, seen: target.closest('.row').getBoundingClientRect().top }, ''),
      ),
    );
    await row.locator('.heading').click();
    await heading(page).toMatch(/^Climb step/);
    await page.goBack();
    const seen = await page.evaluate(() => history.state.seen);
    await eventually(async () => Math.abs((await topOf(row)) - seen)).toBeLessThan(3);
  },
);

it('keeps the standing of a retired record in view below a link to its section', async () => {
  const long = nygard(2, {
    status: `Superseded by ${linkTo(6)}`,
    context: 'Long ago.\n\n'.repeat(60),
    decision: 'So.\n\n'.repeat(60),
  });
  const { page, top } = await open({ ...storiedLog(), [pathOf(2)]: long }, PHONE);
  await page.goto(`${top}${pageOf(pathOf(2))}#decision`);
  const bar = await page.locator('.stays').boundingBox();
  expect(await page.locator('.stays').innerText()).toMatch(/Superseded\s+Not in force\s+In force instead: ADR-0007/);
  expect([Math.round(bar.y), (await topOf(page.locator('#decision'))) >= bar.height]).toEqual([0, true]);
});

it('cuts off no id on a card of the map', async () => {
  const parts = upTo(7).map((n) => [pathOf(n), nygard(n)]);
  const status = `Accepted\n\n${upTo(7)
    .map((n) => `Partially supersedes ${linkTo(n)}`)
    .join('\n\n')}`;
  const { page, top } = await open({ ...Object.fromEntries(parts), [pathOf(8)]: nygard(8, { status }) }, PHONE);
  await page.goto(`${top}map.html`);
  const card = await page.locator('.card:has(.ties)').boundingBox();
  const ids = await Promise.all((await page.locator('.ties span').all()).map((id) => id.boundingBox()));
  expect(
    ids.map(({ x, y, width, height }) => x + width <= card.x + card.width && y + height <= card.y + card.height),
  ).toEqual(Array(6).fill(true));
});
