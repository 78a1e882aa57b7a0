import { describe, expect, it } from 'vitest';
import { siteOf, textsOf } from '../support/site.js';

const OPENINGS = {
  md: '# 1. Queue the mail\n\nStatus: Accepted\n\n## Decision\n\n',
  rst: '1. Queue the mail\n=================\n\n:Status: Accepted\n\nDecision\n--------\n\n',
  adoc: '= 1. Queue the mail\n:status: accepted\n:level: 2\n\n== Decision\n\n',
};
const FENCE = '```';

const siteWith = (extension, text, others = {}) =>
  siteOf({ ...others, [`docs/adr/0001-a.${extension}`]: `${OPENINGS[extension] ?? OPENINGS.md}${text}\n` });
const holding = (site, word) => Object.keys(site).filter((path) => new RegExp(word, 'i').test(site[path]));
const PAGE = 'records/docs/adr/0001-a.html';

/** In each, "walrus" is hidden and "otter" is shown. */
const CASES = {
  md: [
    'An <!-- walrus --> otter',
    '<!--\nwalrus\n\n```\nwalrus > a\n-->\n\notter',
    'otter <!-- walrus\nwalrus -->',
    'Type <!-- to open.\n\n## Otter\n\n<div hidden>walrus</div>\n\nThen --> closes.',
    'Type <?php to open.\n\notter\n\nThen ?> closes.',
    '<div>a <!-- walrus\n\nwalrus --></div>\n\notter',
    'In R, a %% otter is the modulo, and c %% d too.',
    'Use %%otter%% as the placeholder',
    '<code>{# otter #}</code>',
    'import maps are preferred by the otter to bundles from "webpack"',
    '<div class="d-none d-md-block">otter</div><div class="d-none d-md-none">walrus</div>',
    '<ul><li hidden>walrus<ul><li>walrus</ul>walrus<li>otter</ul>',
    '<ul><li hidden>walrus</ul>otter',
    '<table><tr hidden><td>walrus<tr><td hidden>walrus<td>otter</table>',
    '<p hidden>walrus<p>otter</p>',
    '<p hidden>walrus\n\notter\n\n<div>a</div>',
    'A <span hidden>walrus\n\notter',
    'walrus\n{: .wide .hidden}\n\n{: style="display:none"}\nwalrus\n\notter\n{: .wide}',
    '{% comment why %}walrus{% comment %}walrus{% endcomment %}walrus{% endcomment %} otter',
    'Never write {% if false %} alone.\n\notter',
    '<div class="mermaid">\ngraph TD\n%% walrus\na --> otter\n</div>',
    'otter\n\n<!-- walrus\n\nwalrus',
    '!!! note\n\n    otter\n\n    <!-- walrus -->\n\n    {% comment %}walrus{% endcomment %}',
    '<div hidden>\n\n<div>a</div>\n\n`</div>` <!-- </div> --> walrus\n\n</div>\n\notter',
    'An <span style="color: red; DISPLAY:none">walrus</span> otter',
    '<p style="visibility: hidden">walrus\n\notter',
    '<section title="a > b" hidden="hidden">walrus</section>\n\notter',
    '<template>walrus</template> otter <img hidden alt="walrus" src="a.png">',
    '| a |\n| --- |\n| otter | walrus |',
    '> | a |\n> | --- |\n> | otter | walrus |',
    '<?note walrus ?>\n\notter',
    'otter\n[//]: # (walrus)\n\n[comment]: <> (walrus\nwalrus)',
    'otter[^a]\n\n[^a]: Used.\n[^b]: walrus walrus\n\n    walrus',
    '{% if false %}walrus{% if a %}b{% else %}c{% endif %} walrus{% else %}otter{% endif %}',
    '{{/* walrus */}} {{< comment >}}walrus{{< /comment >}} otter',
    `${FENCE}mermaid\ngraph TD\n  %% walrus\n  a --> otter\n${FENCE}`,
    `${FENCE}{only} internal\nwalrus\n${FENCE}\n\notter`,
    `${FENCE}html\n<!-- otter -->\n${FENCE}`,
    'Run:\n\n    <div hidden>otter</div>',
    'Write `<!--` or \\<!-- or <the hidden part>, otter, then `-->`.',
    '<div title="not hidden" aria-hidden="true" class="hidden-xs">otter</div>',
  ],
  mdx: [
    "import X from './x';\nexport const a = 'walrus';\n\notter",
    "import {\n  A, // walrus\n} from './a';\n// walrus\nimport B from './b';\n\notter",
    'otter <Chart data={[1 /* walrus */]} />',
    '<Chart\n  a={/* walrus */ 1}\n  data={[\n    1, // walrus\n    /* walrus\n    walrus */\n  ]}\n/>\n\notter {/* walrus */}',
    '<div className="hidden md:block">otter</div>',
    'import maps are preferred by the otter to bundles from "webpack"',
    '<Tabs>\n  <Tab label="One">\n\n    otter\n\n    {/* walrus */}\n\n  </Tab>\n</Tabs>',
    "<div style={{ display: 'none' }}>walrus</div>\n\notter",
    'export const note = {\n  a: "walrus",\n\n  b: "walrus",\n};\n\notter',
    '{false && <Note a={1}>walrus</Note>} otter',
  ],
  rst: [
    '.. rst-class:: hidden\n\nwalrus\nwalrus\n\notter\n\n.. class:: wide hidden\n\n   walrus',
    '.. class:: hidden\n\n- walrus\n\n- walrus\n\n  walrus\n\notter',
    '.. rst-class:: hidden\n\nWalrus\n------\n\nwalrus\n\nMore\n~~~~\n\nwalrus\n\nNext\n----\n\notter',
    '.. raw:: html\n\n   <!--\n\nwalrus\n\n.. raw:: html\n\n   walrus -->\n\notter',
    '.. walrus\n   walrus\n\n   walrus\n\notter',
    '..\n   walrus\n\notter',
    '.. only:: internal\n\n   walrus\n\n.. only:: html and not (internal or latex)\n\n   otter',
    '.. only:: not html\n\n   walrus\n\n.. ifconfig:: internal\n\n   walrus\n\n.. todo:: walrus\n\notter',
    '- .. only:: internal\n\n     walrus\n\n  otter',
    '.. tab:: One\n\n   otter\n\n   .. walrus\n\n   .. only:: internal\n\n      walrus',
    '.. raw:: html\n\n   <!-- walrus --><p hidden>walrus</p> otter\n\n.. raw:: latex\n\n   walrus',
    '.. toctree::\n   :hidden:\n\n   walrus\n\n.. container:: hidden\n\n   walrus\n\notter',
    '+-------+-----------+\n| otter | .. walrus |\n|       |    walrus |\n+-------+-----------+',
    '== =====\na  b\n== =====\n.. otter\n== =====',
    '.. list-table::\n\n   * - otter\n     - .. walrus',
    ".. uml::\n\n   ' walrus\n   a -> otter",
    'Write::\n\n   .. otter',
    '.. code-block:: rst\n\n   .. only:: a\n\n      otter',
  ],
  adoc: [
    '[.hidden]\n== Walrus\n\nwalrus\n\n=== More\n\n----\n== walrus\n----\n\n[#next]\n== Next\n\notter\n\n[.hidden]\n== Last\n\nwalrus',
    'An otter(((walrus, tusks))) swims.',
    'Call `+f(((otter)))+`.',
    'An\n// walrus\notter\n\n////\nwalrus\nendif::[]\n////',
    '[comment]\nwalrus\n\n[comment]\n.walrus\n--\nwalrus\n\nwalrus\n--\n\notter',
    'ifdef::internal[]\nifndef::a[]\nwalrus\nendif::[]\nwalrus\nendif::[]\n\nifdef::backend-html5[]\notter\nendif::[]',
    'ifndef::level[]\nwalrus\nendif::[]\nifdef::internal[walrus]\nifndef::internal[otter]',
    'ifeval::[{level} > 2]\nwalrus\nendif::[]\nifeval::["{level}" == "2"]\notter\nendif::[]',
    '----\notter\nifdef::internal[]\nwalrus\nendif::[]\n----',
    '|===\n|otter\n// walrus\nifdef::internal[]\n|walrus\nendif::[]\n|===',
    '////\n:internal:\n////\n\nifdef::internal[]\nwalrus\nendif::[]\n\notter',
    '++++\n<!-- walrus --><div hidden>walrus</div>\n++++\n\notter +++<span hidden>+++walrus+++</span>+++ [.hidden]#walrus#',
    "[plantuml]\n....\n' walrus\na -> otter\n....",
    '[source,js]\n----\n// otter\n----',
    '[source]\nrun()\n// otter',
  ],
};

describe.each(Object.entries(CASES))('in %s', (extension, texts) => {
  it.each(texts)('only what a page shows is published of %j', async (text) => {
    const site = await siteWith(extension, text);
    expect(holding(site, 'walru')).toEqual([]);
    expect(holding(site, 'otter')).toEqual(expect.arrayContaining([PAGE, expect.stringMatching(/^search\/text-/)]));
  });
});

it.each([
  [
    'md',
    '---\nstatus: accepted # walrus\n---\n# 1. Mail\n\n<<<<<<< a\notter\n=======\nb\n>>>>>>> c\n\n<!-- walrus -->\n\n[a]: # (walrus)',
  ],
  ['md', '---\nstatus: accepted\n# walrus\n\n# 1. Mail\n\notter'],
  ['rst', `${OPENINGS.rst}otter ${'|a| '.repeat(2000)}\n\n.. walrus\n\n.. |a| replace:: ${'a'.repeat(9000)}`],
  ['adoc', '= 1. Mail\n:note: walrus\n:note: walrus too\n\n// walrus\n\n|===\n10000000*|otter\n|==='],
])('hides the same in a record that is shown as plain text: %s', async (extension, text) => {
  const site = await siteOf({ [`docs/adr/0001-a.${extension}`]: text });
  expect(site.notes).toEqual([expect.stringContaining('is shown as plain text')]);
  expect(holding(site, 'walru')).toEqual([]);
  expect(holding(site, 'otter')).toContain(PAGE);
});

it('takes no title, category, path or citation from hidden text', async () => {
  const site = await siteOf({
    'docs/adr/0001-a.md':
      '# 1. Mail <span hidden>walrus</span>\n\nStatus: Accepted\n\n<div hidden>\n\nCategory: walrus\n\n</div>\n\n## Decision\n\nGo. <span hidden>In `src/walrus.go`, as ADR-2 says.</span>\n',
    'docs/adr/0002-b.md': '# 2. Retry\n\nStatus: Accepted\n',
    'src/walrus.go': 'package main\n',
  });
  expect(holding(site, 'walru|Cited by')).toEqual([]);
});

it.each([
  ['{# otter #} {/* otter */}', '<p>{# otter #} {/* otter */}</p>'],
  ['{% raw %}{% comment %}otter{% endcomment %}{% endraw %}', '{% comment %}otter{% endcomment %}'],
  ['<pre>{{/* otter */}}<!-- walrus --></pre>', '>{{/* otter */}}</pre>'],
  ['{% if false %}walrus{% else %}otter{% endif %}', '<p>otter</p>'],
])('shows %j as its markup does', async (text, html) => expect((await siteWith('md', text))[PAGE]).toContain(html));

it.each([
  ['docs/.obsidian/app.json', 'An%%walrus%% otter %%walrus\nwalrus\n\nwalrus%%'],
  ['web/docusaurus.config.js', "import A from './walrus';\n\notter {/* walrus */}"],
])('reads a dialect where %s shows it', async (config, text) => {
  const site = await siteWith('md', text, { [config]: '' });
  expect(holding(site, 'walru')).toEqual([]);
  expect(holding(site, 'otter')).toContain(PAGE);
  expect(holding(await siteWith('md', text, { 'notes/.obsidian/app.json': '' }), 'walru')).toContain(PAGE);
});

it.each(['Accepted', 'Rejected', 'Deprecated'])(
  'shows the standing of a record whose status %s is hidden',
  async (status) => {
    const site = await siteOf({
      'docs/adr/0001-a.md': `# 1. Mail\n\n<div hidden>\n\nStatus: ${status}\n\n</div>\n\n## Decision\n\nGo.\n`,
    });
    expect(textsOf(site[PAGE], 'article', 'badge')).toEqual([status]);
  },
);

it('shows the values of front matter as they are written', async () => {
  const site = await siteOf({
    'docs/adr/0001-a.md': `---\nscope: [src/**, lib/**]\nmodule: __init__ <!-- walrus -->\n---\n${OPENINGS.md}Go.\n`,
  });
  expect(textsOf(site[PAGE], 'fields', 'dd')).toEqual(['[src/**, lib/**]', '__init__']);
});

it('copies a drawing without its comments', async () => {
  const drawing = '<svg><!-- walrus --><text>é<![CDATA[<!-- otter -->]]></text></svg>';
  const site = await siteWith('md', '![](a.svg)', { 'docs/adr/a.svg': drawing });
  const [, data] = /base64,([^"]+)/.exec(site[Object.keys(site).find((path) => path.endsWith('.svg'))]);
  expect(Buffer.from(data, 'base64').toString()).toBe(drawing.replace('<!-- walrus -->', ''));
});

it('keeps the status that stands between a stray comment mark and a later one', async () => {
  const site = await siteOf({
    'docs/adr/0001-a.md':
      '# 1. Mail\n\nType <!-- to open.\n\n## Status\n\nRejected\n\n## Decision\n\nThen --> closes.\n',
  });
  expect(textsOf(site[PAGE], 'text', 'p')).toEqual(['Type <!-- to open.', 'Rejected', 'Then --> closes.']);
  expect(textsOf(site[PAGE], 'article', 'badge')).toEqual(['Rejected']);
});
