import { describe, expect, it } from 'vitest';
import { deadLinks, elementsOf, hostileLog, pageOf, select, siteOf, textsOf } from '../support/site.js';

const OPENINGS = {
  mdx: '# 1. Queue the mail\n\nStatus: Accepted\n\n',
  md: '# 1. Queue the mail\n\nStatus: Accepted\n\n',
  rst: '1. Queue the mail\n=================\n\nStatus: Accepted\n\n',
  adoc: '= 1. Queue the mail\n\nStatus: Accepted\n\n',
};

/** The HTML that this text becomes, below a record's status. */
async function shown(extension, text, others = {}) {
  const path = `docs/adr/0001-queue-the-mail.${extension}`;
  const site = await siteOf({ [path]: `${OPENINGS[extension]}${text}\n`, ...others });
  const [, html] = /<p>Status: Accepted<\/p>(.*)<\/div><p class="source">/s.exec(site[pageOf(path)]);
  return html.replace(/ tabindex="0"/g, '').replace(/(?<=>)\n+|\n+(?=<)/g, '');
}

const NEXT = { 'docs/adr/0002-retry-twice.md': '# 2. Retry twice\n\nStatus: Accepted\n\n## Why not more?\n' };

describe('Markdown', () => {
  it.each([
    ['| a | b |\n|---|--:|\n| 1 | 2 |', '<tr><td>1</td><td align="right">2</td></tr>'],
    [
      '```js\nconst a = "<b>";\n```',
      '<span class="hljs-keyword">const</span> a = <span class="hljs-string">"&lt;b>"</span>',
    ],
    [
      '```plantuml\na --> b\n```',
      'Plantuml diagram, shown as its source</figcaption><pre><code class="language-plantuml">a --> b',
    ],
    ['- [x] sent', 'checked disabled><label'],
    ['~~old~~ :warning: 10:30 :)', '<s>old</s> ⚠️ 10:30 :)'],
    [
      'See https://example.org/a and README.md',
      '<a href="https://example.org/a">https://example.org/a</a> and README.md',
    ],
    ['> [!WARNING]\n> Hot.', '<div class="callout warning"><p class="title">Warning</p><p>Hot.</p></div>'],
    [':::tip[Good *news*]\nIn.\n:::\nOut.', '<p class="title">Good <em>news</em></p><p>In.</p></div><p>Out.</p>'],
    [
      '!!! note "Mind"\n    In.\n\n    More.\n\nOut.',
      '<p class="title">Mind</p><p>In.</p><p>More.</p></div><p>Out.</p>',
    ],
    ['An <input>, a <table> and <b>one</b>\n\n| a |\n|---|', '<p>An &lt;input>, a &lt;table> and <b>one</b></p>'],
    [
      'Skip {/*.js,*/} at 10:100:20, for $\\{a\\}_1$ and $5 or $6',
      'Skip {/<em>.js,</em>/} at 10:100:20, for <code>$\\{a\\}_1$</code> and $5 or $6',
    ],
    ['```sh title="run.sh"\nls\n```', '<p class="title">run.sh</p><pre>'],
    ['Set <Nullable>on</Nullable> and <Card />', 'Set &lt;Nullable>on&lt;/Nullable> and &lt;Card />'],
    ['##\u00a0Plan', '<h2 id="plan">Plan</h2>'],
    ['## Plan {#the-plan}', '<h2 id="the-plan">Plan</h2>'],
    ['#### A\n\n###### B\n\n## A', '<h2 id="a">A</h2><h3 id="b">B</h3><h2 id="a-1">A</h2>'],
    ['**Owner:** Mail\n**Review:** yearly\nor sooner', 'Mail<br><strong>Review:</strong> yearly\nor sooner'],
    ['Use Optional<User>, Map<S, B> and <env>.', 'Use Optional&lt;User>, Map&lt;S, B> and &lt;env>.'],
    [
      '<details><summary>More</summary>\n\nH<sub>2</sub>O\n\n</details>',
      '<details><summary>More</summary><p>H<sub>2</sub>O</p></details>',
    ],
    ['<a name="Here"></a>[up](#here)', '<a id="here"></a><a href="#here">up</a>'],
    ['![Flow](https://example.org/f.png)', '<a class="absent" href="https://example.org/f.png">Image: Flow</a>'],
    ['[it](0002-retry-twice.md#why-not-more)', 'href="0002-retry-twice.html#why-not-more">it</a>'],
    ['[it]({{< ref "0002-retry-twice.md" >}})', 'href="0002-retry-twice.html">it</a>'],
    ['As ADR-2 says', '<a href="0002-retry-twice.html" title="ADR-0002: Retry twice">ADR-2</a> says'],
    ['In `docs/adr/0002-retry-twice.md`', 'href="0002-retry-twice.html"><code>docs/adr/0002-retry-twice.md</code></a>'],
    [
      'ADR-1, ADR-9, `ADR-2`, and ADR-2 of the billing repository',
      '<p>ADR-1, ADR-9, <code>ADR-2</code>, and ADR-2 of the billing repository</p>',
    ],
  ])('shows %j', async (text, html) => expect(await shown('md', text, NEXT)).toContain(html));

  it('leaves out what only a generator reads', async () => {
    const text =
      "import Tabs from '@theme/Tabs';\n\n<!-- one -->\n\n{/* two */}\n\n{: .wide}\n\n<Tabs>\n\nKept.\n\n</Tabs>";
    expect(await shown('md', text, { 'web/docusaurus.config.js': '' })).toBe('<p>Kept.</p>');
  });
});

it.each([
  [
    '<Tabs>\n  <Tab label="One">\n    Use **this**\n\n    - a\n  </Tab>\n</Tabs>',
    '<p class="title">One</p><p>Use <strong>this</strong></p><ul><li>a</li></ul>',
  ],
  [
    'A <Go on={() => f()}>b</Go> `<Go>` <Badge text="new" />',
    '<p>A b <code>&lt;Go></code> &lt;Badge text="new" /></p>',
  ],
  ['<Card\n  title="Mail"\n>\n  Body\n</Card>', '<p class="title">Mail</p><p>Body</p>'],
  [
    '1. ```\n   <One>a</One>\n   ```\n\n```\n<Two>b</Two>\n```',
    '<ol><li><pre><code>&lt;One>a&lt;/One></code></pre></li></ol><pre><code>&lt;Two>b&lt;/Two></code></pre>',
  ],
])('shows the MDX %j', async (text, html) => expect(await shown('mdx', text)).toBe(html));

describe('reStructuredText', () => {
  it.each([
    [
      '*a* **b** ``c<d>`` `e` :code:`f` 2 * 3 \\*g\\*',
      '<em>a</em> <strong>b</strong> <code>c&lt;d></code> <em>e</em> <code>f</code> 2 * 3 *g*',
    ],
    [
      '- a\n\n  3. b\n  4. c\n\n- d',
      '<ul><li><p>a</p><ol><li value="3"><p>b</p></li><li value="4"><p>c</p></li></ol></li><li><p>d</p></li></ul>',
    ],
    [':Owner: Mail\n:Review: yearly', '<dl class="fields"><dt>Owner</dt><dd><p>Mail</p></dd><dt>Review</dt>'],
    ['Queue\n  A list.', '<dl><dt>Queue</dt><dd><p>A list.</p></dd></dl>'],
    ['Run::\n\n  a\n    b\n\nDone.', '<p>Run:</p><pre><code>a\n  b</code></pre><p>Done.</p>'],
    [
      '.. code-block:: text\n   :caption: Log\n\n   a\n\n   b',
      '<p class="title">Log</p><pre><code class="language-text">a\n\nb</code></pre>',
    ],
    [
      '.. warning:: Hot\n   to touch.',
      '<div class="callout warning"><p class="title">Warning</p><p>Hot\n   to touch.</p></div>',
    ],
    ['.. admonition:: Mind\n\n   In.', '<div class="callout"><p class="title">Mind</p><p>In.</p></div>'],
    ['== ==\na  b\n== ==\n1  2\n== ==', '<tr><th><p>a</p></th><th><p>b</p></th></tr><tr><td><p>1</p></td>'],
    [
      '+---+-----+\n| a | - b |\n|   | - c |\n+---+-----+',
      '<td><p>a</p></td><td><ul><li><p>b</p></li><li><p>c</p></li></ul></td>',
    ],
    [
      '.. list-table:: Costs\n   :header-rows: 1\n\n   * - a\n   * - 1',
      '<caption>Costs</caption><tr><th><p>a</p></th></tr><tr><td><p>1</p></td></tr>',
    ],
    [
      '`a <https://example.org/a>`_ b_\n\n.. _b: https://example.org/b',
      '<a href="https://example.org/a">a</a> <a href="https://example.org/b">b</a>',
    ],
    ['`The plan`_\n\nThe plan\n--------', '<a href="#the-plan">The plan</a></p><h2 id="the-plan">'],
    [':doc:`0002-retry-twice`', 'href="0002-retry-twice.html">ADR-0002: Retry twice</a>'],
    [
      'So [#]_\n\n.. [#] Why.',
      '<a href="#note-1">[1]</a></sup></p><dl class="fields"><dt id="note-1">[1]</dt><dd><p>Why.</p>',
    ],
    ['|name| |none|\n\n.. |name| replace:: *Mail*', '<p><em>Mail</em> |none|</p>'],
    [
      '| one\n| two\n\n----\n\n  Quoted.',
      '<div class="lines"><p>one</p><p>two</p></div><hr><blockquote><p>Quoted.</p></blockquote>',
    ],
    ['.. _a: https://example.org\n\n   Kept.', '<blockquote><p>Kept.</p></blockquote>'],
    [
      '+---+---+---+\n| a | b | c |\n+===+===+===+\n| 幅    | d |\n+---+---+   +\n| e | f |   |\n+---+---+---+',
      '<th><p>c</p></th></tr><tr><td colspan="2"><p>幅</p></td><td rowspan="2"><p>d</p></td></tr><tr><td><p>e</p></td><td><p>f</p></td></tr>',
    ],
    [
      '=== === ===\nInputs  Out\n------- ---\na   b   c\n=== === ===\n1   2   3\n=== === ===',
      '<th colspan="2"><p>Inputs</p></th><th><p>Out</p></th></tr><tr><th><p>a</p>',
    ],
    ['+---+\n| too long |\n+---+', '<pre><code>+---+\n| too long |\n+---+</code></pre>'],
    ['.. csv-table::\n   :delim: ;\n\n   a; "b;\n   c"', '<tr><td><p>a</p></td><td><p>b;\nc</p></td></tr></table>'],
    ['1. one\n\nb. two', '</ol><ol type="a" start="2"><li><p>two</p>'],
    ['An _`own target` and :class:`~a.B`', 'An <span id="own-target">own target</span> and <code>B</code>'],
    ['.. d2::\n\n   a -> b', 'D2 diagram, shown as its source'],
    ['.. unheard-of:: a\n\n   b', '<pre><code>.. unheard-of:: a\n\n   b</code></pre>'],
  ])('shows %j', async (text, html) => expect(await shown('rst', text, NEXT)).toContain(html));
});

describe('AsciiDoc', () => {
  it.each([
    [
      'WARNING: Hot *now*.',
      '<div class="callout warning"><p class="title">Warning</p><div>Hot <strong>now</strong>.</div></div>',
    ],
    ['|===\n|a |b\n\n|1 |2\n|===', '>b</th></tr></thead>'],
    ['[d2]\n....\na -> b\n....', 'D2 diagram, shown as its source'],
    ['<<_the_plan>>\n\n== The plan', '<a href="#the-plan">The plan</a>'],
    ['xref:0002-b.adoc[]', 'href="0002-b.html">ADR-0002: Retry twice</a>'],
    ['Built on {localdate}.', 'Built on {localdate}.'],
  ])('shows %j', async (text, html) => {
    expect(await shown('adoc', text, { 'docs/adr/0002-b.adoc': '= 2. Retry twice\n\nStatus: Accepted\n' })).toContain(
      html,
    );
  });

  it("finds Antora's images", async () => {
    const path = 'modules/team/pages/adr/0001-a.adoc';
    const images = { 'modules/team/images/flow.png': 'ours', 'modules/other/images/flow.png': 'theirs' };
    const site = await siteOf({ [path]: `${OPENINGS.adoc}image::flow.png[]\n`, ...images });
    expect(Object.entries(site).flatMap(([file, content]) => (file.startsWith('images/') ? content : []))).toEqual([
      'ours',
    ]);
    expect(deadLinks(site)).toEqual([]);
  });
});

describe('hostile text', async () => {
  const site = await siteOf(hostileLog());
  const records = Object.keys(site).filter((path) => path.startsWith('records/'));

  it.each(Object.keys(site).filter((path) => path.endsWith('.html')))('leaves nothing active in %s', (path) => {
    const body = elementsOf(site[path]).filter(({ within }) => within.includes('main'));
    const isActive = ([name, value]) =>
      /^(?:on|style|srcset|ping|background|accesskey|autofocus|poster|xlink)/.test(name) ||
      (name === 'src' && !value.startsWith('../')) ||
      (name === 'href' && /^\s*(?!https:)[^/#]*:/.test(value));
    expect(body.flatMap(({ attributes }) => Object.entries(attributes).filter(isActive))).toEqual([]);
    expect(
      body.filter(({ name }) => /^(?:script|style|iframe|object|video|link|meta|base|math|image|source)$/.test(name)),
    ).toEqual([]);
    expect(site[path].replace(/<script src="assets\/site-\w+.js" defer>/, '')).not.toMatch(
      /<script|<img[^>]*onerror="?d/,
    );
  });

  it.each(records)('keeps the words, and the rest of the page, in %s', (path) => {
    expect(textsOf(site[path], 'article', 'text')[0]).toMatch(/<script>document.title=1337<\/script>.*The end$/);
    expect(select(site[path], 'text', 'top')).toEqual([]);
  });

  it('publishes a drawing as an image only', () => {
    const [drawing] = Object.keys(site).filter((path) => path.endsWith('.svg'));
    expect(site[drawing]).toMatch(
      /^<svg xmlns="[^"]+" style="color-scheme:light" width="80" height="40" viewBox="0 0 40 20"><image [^<>]+\/><\/svg>\n$/,
    );
  });
});

it.each([
  ['nested too deeply', `${'<div align="left">'.repeat(300)}kept</div>`],
  ['nested too deeply', `${'>'.repeat(200)} kept`],
  ['more than 5000 times', ':n: 100000000\n\n[cols="{n}*"]\n|===\n|a\n|===', 'adoc'],
  ['more than 5000 times', '|===\n10000000*|a\n|===', 'adoc'],
  ['more than 100000 elements', '*kept* '.repeat(100_001)],
  ['longer than 1000000 characters', 'kept '.repeat(200_001)],
  ['too long once', `${'|a| '.repeat(2000)}kept\n\n.. |a| replace:: ${'a'.repeat(9000)}`, 'rst'],
])('shows a record as plain text when it is past a limit: %s', async (cause, text, extension = 'md') => {
  const site = await siteOf({ [`docs/adr/0001-a.${extension}`]: OPENINGS[extension] + text });
  expect(site.notes).toEqual([
    expect.stringMatching(`^docs/adr/0001-a.${extension} is shown as plain text: .*${cause}`),
  ]);
  expect(select(site['records/docs/adr/0001-a.html'], 'text', 'pre')[0].text).toMatch(
    /^Status: Accepted\n\n.*(?:kept|a)$/s,
  );
});
