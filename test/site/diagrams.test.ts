import { describe, expect, it, onTestFinished, vi } from 'vitest';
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
  ['md', '# 1. A\n\n~~~dot\ndigraph { subgraph a { Till } subgraph b { Bank } graph [pad=1] { Till -> Bank } }\n~~~\n'],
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
  ['dot', 'digraph a { b }\ngraph "c d" { e }', 'more than one graph'],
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

it('draws the words of a label without the HTML that styles them', async () => {
  const site = await siteWith('mermaid', 'graph TD\n  A["fa:fa-user Till <small>v2</small> &#8855; List<T>"]');
  expect(textsOf(site[PAGE], 'when-light', 'text')).toEqual(['Till v2 ⊗ List<T>']);
});

it('marks no day as today in a Gantt chart', async () => {
  const chart = 'gantt\n  dateFormat YYYY-MM-DD\n  Move :2020-01-01, 2090-01-01';
  const pageOn = async (day) => {
    vi.setSystemTime(day);
    return (await siteWith('mermaid', chart))[PAGE];
  };
  onTestFinished(() => vi.useRealTimers());
  const first = await pageOn('2030-01-01');
  expect([textsOf(first, 'when-light', 'text').includes('Move'), await pageOn('2060-01-01')]).toEqual([true, first]);
});

const WRITTEN = {
  md: (language, source) => `# 1. A\n\n~~~${language}\n${source}\n~~~\n\nEnd.\n`,
  rst: (language, source) => `1. A\n====\n\n.. code:: ${language}\n\n${source.replace(/^/gm, '   ')}\n\nEnd.\n`,
  adoc: (language, source) => `= 1. A\n\n[${language}]\n....\n${source}\n....\n\nEnd.\n`,
};

describe.each(Object.keys(WRITTEN))('the comments of a diagram in %s', (extension) => {
  it.each([
    ['graphviz', 'digraph { a -> b // walrus\n b [label="http://otter"] }'],
    ['graphviz', 'digraph { a /* walrus\n * walrus */ -> otter # walrus\n}'],
    ['graphviz', 'digraph { a [label=<<b>#1 otter</b><!-- walrus -->>] }'],
    ['mermaid', 'stateDiagram-v2\n  [*] --> otter %% walrus\n  %%{ walrus }%%'],
    ['mermaid', 'sequenceDiagram\n  #walrus\n  A->>B: a 5" otter # walrus\n  %% walrus "'],
    ['mermaid', '---\n# walrus\ntitle: Flow\n---\ngraph TD\n  A[50 %% otter]'],
    ['mermaid', `graph TD\n  A["<!-- walrus --> <span style='display:none'>walrus</span> otter"]`],
    ['mermaid', 'mindmap\n  root\n    # otter\n    %% walrus'],
    ['plantuml', "A -> B /' walrus '/ : otter's"],
    ['d2', 'a -> b: "# otter" # walrus'],
  ])('stay out of %s: %j', async (language, source) => {
    const files = { [`docs/adr/0001-a.${extension}`]: WRITTEN[extension](language, source) };
    const site = await siteOf(files, {}, { dirs: ['docs/adr'] });
    expect(JSON.stringify(site)).not.toMatch(/walrus|could not be drawn/);
    expect(site['records/docs/adr/0001-a.html']).toMatch(/otter.*<p>End\./s);
  });
});
