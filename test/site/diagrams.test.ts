import { expect, it } from 'vitest';
import { safeSvg } from '../../src/site/body/svg.js';
import { nygard, pathOf } from '../support/records.js';
import { pageOf, select, siteOf, textsOf } from '../support/site.js';

const siteWith = (language, source) =>
  siteOf({ [pathOf(1)]: nygard(1, { context: `~~~${language}\n${source}\n~~~` }) });
const PAGE = pageOf(pathOf(1));
const classesOf = (site, name) => select(site[PAGE], 'diagram', name).map(({ attributes }) => attributes.class);

it.each([
  ['md', '# 1. A\n\n~~~mermaid\nflowchart LR\n  Till --> Bank\n~~~\n'],
  ['md', '# 1. A\n\n~~~graphviz\ndigraph { Till -> Bank }\n~~~\n'],
  ['rst', '1. A\n====\n\n.. mermaid::\n\n   flowchart LR\n     Till --> Bank\n'],
  ['rst', '1. A\n====\n\n.. graphviz::\n\n   digraph { Till -> Bank }\n'],
  ['adoc', '= 1. A\n\n[mermaid]\n....\nflowchart LR\n  Till --> Bank\n....\n'],
  ['adoc', '= 1. A\n\n[graphviz]\n....\ndigraph { Till -> Bank }\n....\n'],
])('draws a diagram in %s: %j', async (extension, text) => {
  const page = (await siteOf({ [`docs/adr/0001-a.${extension}`]: text }, {}, { dirs: ['docs/adr'] }))[
    'records/docs/adr/0001-a.html'
  ];
  expect(textsOf(page, 'drawing', 'text').slice(0, 2)).toEqual(['Till', 'Bank']);
  expect(textsOf(page, 'details', 'code')).toEqual([expect.stringMatching(/Till --?> Bank/)]);
  expect(page).not.toContain('<script');
});

it.each([
  ['mermaid', 'graph TD\n  A --> > B[', 'line 2'],
  ['mermaid', 'Till --> Bank', 'first line'],
  ['dot', 'digraph { a -> }', 'syntax error'],
  ['mermaid', `graph TD\n${'A --> B\n'.repeat(7000)}`, 'longer than 50000 characters'],
])('shows the source and the error of a %s diagram that fails (%#)', async (language, source, error) => {
  const site = await siteWith(language, source);
  expect(textsOf(site[PAGE], 'failed', 'figcaption')).toEqual([expect.stringContaining(error)]);
  expect(select(site[PAGE], 'failed', 'code')[0].text.trim()).toBe(source.trim());
  expect(site.notes).toContainEqual(expect.stringMatching(new RegExp(`^${pathOf(1)} has a .*${error}`)));
});

it.each([
  ['mermaid', 'graph TD\n  A --> B', 'drawing', ['when-light', 'when-dark', 'strut']],
  ['mermaid', 'graph TD\n  A --> B\n  style A fill:#fdd', 'drawing on-light', [undefined, 'strut']],
  ['mermaid', '%%{init: {"theme": "dark"}}%%\ngraph TD\n  A --> B', 'drawing on-dark', [undefined, 'strut']],
  ['dot', 'digraph { a [color=navy] }', 'drawing on-light', [undefined, 'strut']],
])("keeps the background that an author's colours were meant for: %s %j", async (language, source, frame, pictures) => {
  const site = await siteWith(language, source);
  expect([classesOf(site, 'drawing'), classesOf(site, 'svg')]).toEqual([[frame], pictures]);
});

it('keeps only the shapes and words of a drawing', () => {
  const svg = `<svg viewBox="0 0 9 9" onload="a()"><style>b</style><a href="c"><text fill="url(//d)" style="stroke:red;position:fixed">e</text></a>
    <image href="f"/><linearGradient id="g"/><path id="top" fill="url(#g)"/><foreignObject><text>h</text></foreignObject></svg>`;
  const { properties, children } = safeSvg(svg, 'own-', false);
  expect([properties, ...children.map((child) => [child.tagName, child.properties])]).toEqual([
    { viewBox: '0 0 9 9', width: 9, height: 9 },
    ['text', { stroke: 'red' }],
    ['linearGradient', { id: 'own-g' }],
    ['path', { fill: 'url(#own-g)' }],
  ]);
});
