import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { familiesIn } from '../../src/log/family.js';
import { joinsNeighbours, layOut } from '../../src/site/layout.js';
import { sourceUrlOf } from '../../src/site/source-url.js';
import { logsOf } from '../support/memory.js';
import { cleanLog, linkTo, nygard, pathOf } from '../support/records.js';
import { deadLinks, elementsOf, pageOf, select, siteOf, storiedLog, textsOf } from '../support/site.js';

const page = (site, number) => site[pageOf(pathOf(number))];
const idsIn = (html, outer) => textsOf(html, outer, 'id').map((id) => Number(id.slice(4)));
const hrefsIn = (html, outer) => select(html, outer, 'a').map(({ attributes }) => attributes.href);

describe('a log with a history', async () => {
  const site = await siteOf(storiedLog(), { sourceUrl: 'https://git.example.org/shop/main/' });

  it('has no dead link', () => expect(deadLinks(site)).toEqual([]));

  it('lists what is in force first, and folds the rest', () => {
    expect(idsIn(site['index.html'], 'section')).toEqual([1, 4, 7, 8]);
    expect(idsIn(site['index.html'], 'details')).toEqual([9, 2, 3, 6]);
    expect(textsOf(site['index.html'], 'main', 'lede')).toEqual(['4 decisions in force · 1 open proposal · 3 retired']);
    expect(textsOf(site['index.html'], 'row', 'pointer')).toEqual([
      'Amended by ADR-0008',
      'In force instead: ADR-0007',
      'In force instead: ADR-0007',
    ]);
  });

  it('offers only the filters that can narrow it', () => {
    expect(select(site['index.html'], 'tools', 'select').map(({ attributes }) => attributes.name)).toEqual([
      'status',
      'category',
    ]);
  });

  it('puts the newest first in the timeline', () => {
    expect(idsIn(site['timeline.html'], 'lists')).toEqual([9, 8, 7, 6, 4, 3, 2, 1]);
    expect(textsOf(site['timeline.html'], 'group', 'h2').slice(0, 2)).toEqual(['April 2025', 'January 2025']);
  });

  it.each([
    [1, /^Amended\. .*Read it together with:ADR-0008 /],
    [2, /^Superseded\. .*followed by ADR-0006\.In force instead:ADR-0007 Shard the ledger by region$/],
    [3, /^Rejected\. .*no record in force is known to replace it\.$/],
    [7, /^$/],
    [9, /^Proposed\. /],
  ])('says on top how record %i stands', (number, words) => {
    expect(textsOf(page(site, number), 'article', 'notice').join('')).toMatch(words);
  });

  it('shows the lineage, the citations and the governed paths beside a record', () => {
    expect(idsIn(page(site, 6), 'picture')).toEqual([2, 6, 7]);
    expect(textsOf(page(site, 1), 'beside', 'section')[1]).toMatch(/^Cited by recordsADR-0004 .*ADR-0008 /);
    expect(hrefsIn(page(site, 4), 'beside').slice(0, 2)).toEqual([
      'https://git.example.org/shop/main/src/tools/main.go#L3',
      'https://git.example.org/shop/main/src/tools/main.go',
    ]);
  });

  it('maps each family, the largest first', () => {
    expect(idsIn(site['map.html'], 'picture')).toEqual([2, 6, 7, 1, 8]);
    expect(textsOf(site['map.html'], 'picture', 'tie')).toEqual(['superseded by', 'superseded by', 'amended by']);
  });
});

it('takes a record for retired when another replaces it, whatever it says itself', async () => {
  const site = await siteOf({
    ...cleanLog(),
    [pathOf(6)]: nygard(6, { status: `Accepted\n\nSupersedes ${linkTo(2)}` }),
  });
  expect(idsIn(site['index.html'], 'details')).toEqual([2]);
  expect(textsOf(page(site, 2), 'article', 'notice')[0]).toMatch(/^Replaced\. .*ADR-0006/);
});

it('points to the sections that amend a record in place', async () => {
  const site = await siteOf({ [pathOf(1)]: `${nygard(1)}\n## Amendment 2025-03-01\n\nWe now do it twice.\n` });
  expect(hrefsIn(page(site, 1), 'notice')).toEqual(['#amendment-2025-03-01']);
});

describe('the files that a record links to', () => {
  const linking = (context) => ({
    [pathOf(1)]: nygard(1, { context }),
    'docs/adr/notes/method.md': '# Method\n\n![](../../img/flow%201.png) [back](../0001-keep-a-decision-log.md)\n',
    'docs/adr/notes/unlinked.md': '# Private',
    'docs/adr/notes/draft.md': '# Private',
    'docs/img/flow 1.png': 'pixels',
    'docs/guide.md': '# Private',
    '.env': 'Private',
  });

  it('publishes the pages of the log and their images, and no other file', async () => {
    const files = linking(
      '[a](notes/method.md) [b](notes/draft.md) [c](../guide.md) ![d](../../.env) [e](gone.md) [f](./)',
    );
    const site = await siteOf(files, {}, { ignore: ['**/draft.md'] });
    expect(hrefsIn(page(site, 1), 'text')).toEqual(['notes/method.html', '../../../index.html']);
    expect(textsOf(page(site, 1), 'text', 'unlinked')).toEqual(['b', 'c', 'e']);
    expect(Object.values(site)).toContain('pixels');
    expect(Object.values(site).join()).not.toContain('Private');
    expect(deadLinks(site)).toEqual([]);
  });

  it('links the others at their source, where that is known', async () => {
    const site = await siteOf(linking('[c](../guide.md#top) [d](/docs/img)'), {
      sourceUrl: 'https://example.org/main',
    });
    expect(hrefsIn(page(site, 1), 'text')).toEqual([
      'https://example.org/main/docs/guide.md#top',
      'https://example.org/main/docs/img',
    ]);
  });

  it("leaves a link to another project's record of the same name alone", async () => {
    const url = `https://example.org/other/blob/main/${pathOf(2)}`;
    const site = await siteOf({ ...cleanLog(), [pathOf(1)]: nygard(1, { context: `[theirs](${url})` }) });
    expect(hrefsIn(page(site, 1), 'text')).toEqual([url]);
  });
});

it.each([
  ['github.com/Acme/Shop', 'https://github.com/Acme/Shop/blob/HEAD'],
  ['gitlab.example.org/a/b/c', 'https://gitlab.example.org/a/b/c/-/blob/HEAD'],
  ['github-work/acme/shop', undefined],
  ['git.example.org/shop', undefined],
])('knows where the files of %s are', (home, url) => expect(sourceUrlOf(home)).toBe(url));

it('gives each file a page of its own, whatever its name', async () => {
  const names = [
    '0001-a b#c?.md',
    '0001-a-b-c-.md',
    '0002-Mail.md',
    '0002-mail.md',
    '0003-日本語.md',
    `0004-${'長'.repeat(80)}.md`,
  ];
  const site = await siteOf(
    Object.fromEntries(names.map((name, order) => [`.team/_adr/${name}`, nygard(order + 1)])),
    {},
    { dirs: ['.team/_adr'] },
  );
  const pages = Object.keys(site).filter((path) => path.startsWith('records/team/adr/'));
  expect(new Set(pages.map((path) => path.toLowerCase())).size).toBe(names.length);
  expect(Math.max(...pages.map((path) => Buffer.byteLength(path)))).toBeLessThan(255);
  expect(deadLinks(site)).toEqual([]);
});

it.each([
  [
    'en',
    'Redis cache, TTL 300s. Postgres replica per region. Kafka topics partitioned by tenant. Grafana dashboards plus PagerDuty alerts.',
  ],
  ['ja', 'メールの送信はキューを使って非同期に行う。失敗した場合は三回まで再試行する。'],
  [
    'de',
    'Wir versenden die Post über eine Warteschlange, weil der Server sonst bei jeder Bestellung auf die Antwort warten muss und das zu lange dauert.',
  ],
  [
    'it',
    'Abbiamo deciso di inviare la posta con una coda, perché altrimenti il server dovrebbe aspettare la risposta per ogni ordine e questo richiede troppo tempo.',
  ],
  [
    'ru',
    'Мы решили отправлять письма через очередь, потому что иначе сервер должен ждать ответа при каждом заказе, а это занимает слишком много времени.',
  ],
])('tags a record in %s, and its own words as English', async (lang, decision) => {
  const site = await siteOf({ [pathOf(1)]: nygard(1, { context: decision, decision }) });
  const tags = (html) =>
    elementsOf(html).flatMap(({ name, attributes }) =>
      /^(?:html|body)$/.test(name) || /^(?:text|summary)$/.test(attributes.class) ? attributes.lang : [],
    );
  expect([page(site, 1), site['index.html']].map(tags)).toEqual([
    [lang, 'en', lang],
    [lang, 'en', lang],
  ]);
});

it('takes the language that a record declares, unless it is one for programs', async () => {
  const declaring = (number, lang) => ({ [pathOf(number)]: `---\nlang: ${lang}\n---\n${nygard(number)}` });
  const site = await siteOf({ ...declaring(1, 'pt-BR'), ...declaring(2, 'go') });
  expect([1, 2].map((number) => elementsOf(page(site, number))[0].attributes.lang)).toEqual(['pt-BR', 'en']);
});

it('sums a record up without markup, code or tables', async () => {
  const site = await siteOf({
    [pathOf(1)]: nygard(1, { decision: '**_Chosen_**: 登入**不**用 `a/**` and b/**/c.\n\n    code' }),
  });
  expect(textsOf(site['index.html'], 'row', 'summary')).toEqual(['Chosen: 登入不用 a/** and b/**/c.']);
});

describe('the picture of a family', () => {
  /** Each pair is a record and one that it amends. */
  const logOf = (size, pairs) =>
    Object.fromEntries(
      Array.from({ length: size }, (_, order) => {
        const own = pairs.filter(([newer]) => newer === order + 1).map(([, older]) => `Amends ADR-${older}`);
        return [
          pathOf(order + 1, 'Step'),
          nygard(order + 1, { title: `Step ${order}`, status: ['Accepted', ...own].join('\n\n') }),
        ];
      }),
    );
  async function layoutsOf(size, pairs) {
    const logs = await logsOf(logOf(size, pairs));
    return familiesIn(logs).map((family) => layOut({ logs, standingOf: () => 'retired' }, family));
  }
  const upTo300 = Array.from({ length: 299 }, (_, order) => order + 2);

  it.each([
    ['a chain', upTo300.map((number) => [number, number - 1]), 0],
    ['a tree', upTo300.map((number) => [number, number >> 1]), 7],
    ['a record that all amend', upTo300.map((number) => [number, 1]), 1],
    ['a record that amends all', upTo300.map((number) => [300, number - 1]), 1],
  ])('stays narrow for %s of 300', async (_, pairs, lanes) => {
    expect((await layoutsOf(300, pairs)).map((layout) => [layout.rows.length, layout.lanes])).toEqual([[300, lanes]]);
  });

  it('draws every tie downwards, and no two bundles over one another', async () => {
    const pair = fc
      .tuple(fc.integer({ min: 2, max: 12 }), fc.nat())
      .map(([newer, any]) => [newer, 1 + (any % (newer - 1))]);
    const property = fc.asyncProperty(
      fc.uniqueArray(pair, { selector: String, minLength: 1, maxLength: 16 }),
      async (pairs) => {
        const layouts = await layoutsOf(12, pairs);
        const drawn = layouts.flatMap(({ lines, bundles }) => [
          ...lines.filter(joinsNeighbours),
          ...bundles.flatMap((one) => one.lines),
        ]);
        expect(drawn.map(({ tie }) => [tie.newer.number, tie.older.number]).sort()).toEqual(pairs.toSorted());
        expect(drawn.filter(({ from, to }) => from >= to)).toEqual([]);
        for (const { bundles } of layouts) {
          const gaps = bundles.flatMap(({ lines, lane }) => [
            ...new Set(
              lines.flatMap(({ from, to }) => Array.from({ length: to - from }, (_, step) => `${lane} ${from + step}`)),
            ),
          ]);
          expect(new Set(gaps).size).toBe(gaps.length);
        }
      },
    );
    await fc.assert(property);
  });

  it('draws a loop', async () => {
    const [layout] = await layoutsOf(3, [
      [2, 1],
      [3, 2],
      [1, 3],
    ]);
    expect([layout.rows.length, layout.lines.length]).toEqual([3, 3]);
  });

  it('is cut to the nearest relatives beside a record', async () => {
    const site = await siteOf(
      logOf(
        20,
        upTo300.slice(0, 19).map((number) => [number, number - 1]),
      ),
    );
    const html = site[pageOf(pathOf(10, 'Step'))];
    expect(idsIn(html, 'picture')).toEqual([7, 8, 9, 10, 11, 12, 13]);
    expect(textsOf(html, 'beside', 'a')).toContain('All 20 on the map');
  });
});
