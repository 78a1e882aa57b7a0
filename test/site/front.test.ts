import { expect, it } from 'vitest';
import { cleanLog, linkTo, nygard, pathOf } from '../support/records.js';
import { deadLinks, pageOf, select, siteOf, textsOf } from '../support/site.js';

const LOG4BRAINS = { '.log4brains.yml': 'project:\n  name: Harbour\n  adrFolder: ./docs/adr\n' };
const WELCOME = '# Our log\n\nWhy the **harbour** runs as it does.\n\n<!-- walrus -->\n\nThe records:\n\n- One\n';

it("takes the site's name and introduction from the log", async () => {
  const files = { ...cleanLog(), ...LOG4BRAINS, 'docs/adr/index.md': WELCOME };
  const site = await siteOf(files);
  expect(textsOf(site['index.html'], 'top', 'name')).toEqual(['Harbour']);
  expect(textsOf(site['index.html'], 'introduction', 'p')).toEqual([
    'Why the harbour runs as it does.',
    'More: Our log',
  ]);
  expect([deadLinks(site), Object.values(site).join().includes('walrus')]).toEqual([[], false]);
  expect(textsOf((await siteOf(files, { title: 'Quay' }))['index.html'], 'top', 'name')).toEqual(['Quay']);
});

it.each([
  ['a draft', `---\ndraft: true\n---\n${WELCOME}`, undefined],
  ['ignored', WELCOME, { ignore: ['**/index.md'] }],
])('takes nothing from an index page that is %s', async (_, text, config) => {
  const site = await siteOf({ ...cleanLog(), 'docs/adr/index.md': text }, {}, config);
  expect(Object.values(site).join()).not.toContain('harbour');
});

it('has each category once in its menu, however it is spelled and however long', async () => {
  const long = 'operations of the night shift at the northern container terminal';
  const under = (number, category) => [pathOf(number), `---\ncategory:${category}\n---\n${nygard(number)}`];
  const files = [under(1, ' Cloud Platform'), under(2, `\n  - cloud-platform\n  - ${long}`), under(3, ' 設計、運用')];
  const options = select((await siteOf(Object.fromEntries(files)))['index.html'], 'tools', 'option');
  expect(options.map(({ text }) => text)).toEqual([
    'Any category',
    'Cloud Platform (2)',
    `${long} (1)`,
    '設計 (1)',
    '運用 (1)',
  ]);
});

it('links the notice to a paragraph that amends the record', async () => {
  const decision = 'We poll.\n\nUpdate June 12, 2020: we poll twice as often.';
  const site = await siteOf({ [pathOf(1)]: nygard(1, { decision }) });
  const [link] = select(site[pageOf(pathOf(1))], 'notice', 'a');
  expect([link.text, link.attributes.href, deadLinks(site)]).toEqual([
    'Update June 12, 2020: we poll twice as often.',
    '#-update-1',
    [],
  ]);
});

it('draws no line on the map for more than the pages say', async () => {
  const site = await siteOf({
    ...cleanLog(4),
    [pathOf(2)]: nygard(2, { status: `Rejected\n\nAmends ${linkTo(1)}` }),
    [pathOf(4)]: nygard(4, { status: '<span hidden>Proposed</span>', context: 'This ADR supersedes ADR-0003.' }),
  });
  expect([1, 3].map((number) => textsOf(site[pageOf(pathOf(number))], 'facts', 'badge'))).toEqual([
    ['Accepted'],
    ['Accepted'],
  ]);
  expect(textsOf(site['map.html'], 'picture', 'tie').filter((words) => /^(?:amended|superseded)/.test(words))).toEqual(
    [],
  );
});
