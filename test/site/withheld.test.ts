import { describe, expect, it } from 'vitest';
import { cleanLog, nygard, pathOf } from '../support/records.js';
import { deadLinks, pageOf, siteOf, textsOf } from '../support/site.js';

const holding = (site, word) => Object.keys(site).filter((path) => new RegExp(word, 'i').test(path + site[path]));
const DRAFT = 'docs/adr/0009-sell-the-walrus.md';
const LINK = '[9. Sell the walrus](0009-sell-the-walrus.md)';
const draft = (options = {}) => `---\ndraft: true\n---\n${nygard(9, { title: 'Sell the walrus', ...options })}`;
const noticeOf = (site, number) => textsOf(site[pageOf(pathOf(number))], 'article', 'notice')[0];

const BODIES = {
  md: '# 9. Walrus\n\nStatus: Accepted\n',
  rst: '9. Walrus\n=========\n\n:Status: Accepted\n',
  adoc: '= 9. Walrus\n:status: accepted\n',
};
const marked = (extension, text) => ({
  ...cleanLog(),
  [`docs/adr/0009-a.${extension}`]: text.replace('BODY', BODIES[extension]),
});

it.each([
  ['md', '---\ndraft: true # for now\n---\nBODY'],
  ['md', '---\nPublished: "false"\n---\nBODY'],
  ['md', '---\n{ draft: yes, a: b }\n---\nBODY'],
  ['md', '+++\ndraft = true\n+++\nBODY'],
  ['md', '+++\ndraft = true\nbroken = \n+++\nBODY'],
  ['md', '---\ndraft: true\n\nBODY'],
  ['md', '{\n  "draft": true\n}\n\nBODY'],
  ['md', 'BODYDraft: true\n'],
  ['rst', 'BODY:Draft: true\n'],
  ['rst', '.. meta::\n   :published: false\n\nBODY'],
  ['adoc', 'BODY:draft:\n'],
  ['adoc', 'BODY:page-published: false\n'],
])('needs --drafts for the %s record %j', async (extension, text) => {
  const site = await siteOf(marked(extension, text));
  expect(holding(site, 'walru|0009')).toEqual([]);
  expect(site.notes).toEqual([expect.stringMatching(/^left out 1 record, .*--drafts/)]);
  expect(holding(await siteOf(marked(extension, text), { drafts: true }), 'walru')).not.toEqual([]);
});

it.each([
  '---\ndraft: false\npublished: 2024-01-02\n---\nBODY',
  '---\nplugin:\n  draft: true\n---\nBODY',
  'BODY\n## Decision\n\ndraft: true\n\n```yaml\ndraft: true\n```\n',
])('publishes %j', async (text) => expect(holding(await siteOf(marked('md', text)), 'walru')).toContain('index.html'));

describe('a record that is left out', () => {
  it('is named nowhere', async () => {
    const site = await siteOf({
      ...cleanLog(),
      [pathOf(2)]: nygard(2, {
        status: `Superseded by ${LINK}`,
        context: 'See [the plan](0009-sell-the-walrus.md), ADR-9, [all](README.md) and [notes](notes.md).',
      }),
      [DRAFT]: draft({ status: 'Accepted\n\nSupersedes ADR-2', context: 'As ADR-1 says. ![](walrus.png)' }),
      'docs/adr/0009-sell-the-walrus/try.py': '# ADR-0001\n',
      'docs/adr/walrus.png': 'walrus',
      'docs/adr/README.md': `# Log\n\n| Id | Title | Why |\n| - | - | - |\n| [9](0009-sell-the-walrus.md) | Walrus | Tusks |\n| 1 | Otter | |\n\n- ${LINK}: tusks\n`,
      'docs/adr/notes.md': '---\npublished: false\n---\n# Walrus\n',
      'blog/walrus.md': '---\ndraft: true\n---\nSee ADR-0001.\n',
    });
    expect(holding(site, 'walru|tusks')).toEqual([]);
    expect(deadLinks(site)).toEqual([]);
    expect(site['records/docs/adr/readme.html']).toContain('Otter');
    expect(site[pageOf(pathOf(2))]).toMatch(/Superseded by ADR-0009.*See the plan, ADR-9/s);
    expect(site.notes.at(-1)).toMatch(/^left out 1 linked file, .*docs\/adr\/notes.md$/);
  });

  it.each([
    ['rst', '8. Keep\n=======\n\n:Status: Accepted\n\nSee :doc:`0009-sell-the-walrus`.\n'],
    ['adoc', '= 8. Keep\n:status: accepted\n\nSee xref:0009-sell-the-walrus.md[].\n'],
    [
      'md',
      `---\nstatus: "superseded by ${LINK}"\n---\n# 8. Keep\n\nSee [Sell the walrus][a].\n\n[a]: 0009-sell-the-walrus.md\n`,
    ],
  ])('is not named by a link in %s', async (extension, text) => {
    const site = await siteOf({ ...cleanLog(), [DRAFT]: draft(), [`docs/adr/0008-keep.${extension}`]: text });
    expect(holding(site, 'walru')).toEqual([]);
    expect(site['records/docs/adr/0008-keep.html']).toContain('See ADR-0009.');
  });

  it.each([
    ['md', '---\nsuperseded-by: ./0009-sell-the-walrus.md\n---\n# 8. Keep\n\nStatus: Superseded\n'],
    ['md', '---\nstatus: superseded by 0009-sell-the-walrus.md\n---\n# 8. Keep\n'],
    ['md', '---\nstatus: accepted\nrelated: [0009-sell-the-walrus]\n---\n# 8. Keep\n'],
    ['md', '# 8. Keep\n\nStatus: Accepted\n\nSee [[0009-sell-the-walrus]] in `docs/adr/0009-sell-the-walrus.md`.\n'],
    ['rst', '8. Keep\n=======\n\n:Status: Accepted\n\n.. include:: 0009-sell-the-walrus.md\n'],
    ['adoc', '= 8. Keep\n:status: accepted\n\ninclude::0009-sell-the-walrus.md[]\n'],
  ])('is not named by its file in the %s text %j', async (extension, text) => {
    const site = await siteOf({ ...cleanLog(), [DRAFT]: draft(), [`docs/adr/0008-keep.${extension}`]: text });
    expect(holding(site, 'walru')).toEqual([]);
    expect(site['records/docs/adr/0008-keep.html']).toContain('ADR-0009');
  });

  it('leaves a drawn table whole where its name stood', async () => {
    const border = `+${'-'.repeat(29)}+---+\n`;
    const site = await siteOf({
      ...cleanLog(),
      [DRAFT]: draft(),
      'docs/adr/0008-keep.rst': `8. Keep\n=======\n\n:Status: Accepted\n\n${border}| \`\`0009-sell-the-walrus.md\`\` | b |\n${border}`,
    });
    expect(textsOf(site['records/docs/adr/0008-keep.html'], 'table', 'td')).toEqual(['ADR-0009', 'b']);
  });

  it('still retires and amends', async () => {
    const site = await siteOf({
      ...cleanLog(),
      [DRAFT]: draft({ status: 'Accepted\n\nSupersedes ADR-2\n\nAmends ADR-3' }),
    });
    expect(noticeOf(site, 2)).toBe(
      'Replaced. This record is not in force. A record that replaces it is not on this site.',
    );
    expect(noticeOf(site, 3)).toMatch(/^Amended\..* A record that changes it is not on this site\.$/);
    expect(holding(site, 'walru')).toEqual([]);
  });

  it('is passed over on the way to what is in force', async () => {
    const site = await siteOf({
      ...cleanLog(),
      [DRAFT]: draft({ status: 'Superseded by ADR-10\n\nSupersedes ADR-2' }),
      'docs/adr/0010-keep.md': nygard(10, { title: 'Keep', status: 'Accepted\n\nSupersedes ADR-9' }),
    });
    expect(noticeOf(site, 2)).toMatch(/In force instead: ?ADR-0010/);
  });

  it('retires nothing while it is a proposal', async () => {
    const site = await siteOf({ ...cleanLog(), [DRAFT]: draft({ status: 'Proposed\n\nSupersedes ADR-2' }) });
    expect(noticeOf(site, 2)).toBeUndefined();
  });
});

it.each([
  ['docs/adr/0001-a.adoc', 'image::org.png[]', ['hr/org.png', 'docs/org.png', 'org.png'], []],
  ['docs/adr/0001-a.adoc', ':imagesdir: ../img\n\nimage::org.png[]', ['docs/adr/org.png'], ['docs/img/org.png']],
  ['modules/a/pages/adr/0001-a.adoc', 'image::b:org.png[]', ['modules/a/images/org.png'], ['modules/b/images/org.png']],
  ['docs/adr/0001-a.rst', '.. image:: org.png', ['docs/org.png'], []],
  ['docs/adr/0001-a.rst', '.. image:: /img/org.png', ['hr/img/org.png'], ['docs/img/org.png']],
  ['docs/adr/0001-a.md', '![](/org.png)', ['hr/org.png', 'docs/org.png'], []],
  [
    'docs/adr/0001-a.md',
    '![](/img/org.png)',
    ['hr/img/org.png', 'web/docusaurus.config.js'],
    ['web/static/img/org.png'],
  ],
])('takes the image of %s, %j, only from where it leads', async (path, text, others, taken) => {
  const files = Object.fromEntries([...others, ...taken].map((file) => [file, file]));
  const site = await siteOf({ ...files, [path]: `${BODIES[path.split('.')[1]]}\n${text}\n` });
  expect(Object.keys(site).flatMap((file) => (file.startsWith('images/') ? site[file] : []))).toEqual(taken);
});
