import { describe, expect, it } from 'vitest';
import { elementsOf, pageOf, select, siteOf, textsOf } from '../support/site.js';

const OPENINGS = {
  md: '# 1. Queue the mail\n\nStatus: Accepted\n\n## Decision\n\n',
  rst: '1. Queue the mail\n=================\n\nStatus: Accepted\n\nDecision\n--------\n\n',
  adoc: '= 1. Queue the mail\n:store: Depot\n\nStatus: Accepted\n\n== Decision\n\n',
};
const FENCE = '```';

async function built(extension, text) {
  const path = `docs/adr/0001-a.${extension}`;
  const files = { [path]: `${OPENINGS[extension]}${text}\n`, 'docs/adr/flow.dot': 'digraph {}\n' };
  const site = await siteOf(files, { sourceUrl: 'https://git.example.org/shop' });
  const page = site[pageOf(path)];
  const [, html] = /Decision<\/h2>(.*)<p class="source">/s.exec(page);
  return { site, page, html: html.replace(/ tabindex="0"/g, '').replace(/(?<=>)\n+|\n+(?=<)/g, '') };
}

const wordsOn = (page) => textsOf(page, 'article', 'text')[0].replace(/^.*?Decision ?/, '');

const STRAY = [
  'Use <app-button variant="primary"> here.',
  'Put <groupId>x</groupId> and <version>2</version> in the file.',
  'Declare <T extends Base = Foo> on it.',
  'Wrap it in a <p> tag.',
  'It goes between <p> and </p> in a <div class="row"> or an <li>.',
  'Add a <br> tag, an <img> or an <input type="text">.',
  'Show <button type="submit">Send</button> and <my-icon name="x" />.',
  'Return Tensor<B>, vector<std::string> or Map<K, V>.',
  'Write <summary>Sends it.</summary> above <source>17</source>.',
  'Begin with <!DOCTYPE html> and read db.<table>.id there.',
  '<table> is too slow.',
  '<app-root> starts first.',
];

describe('text in angle brackets', () => {
  it.each(Object.keys(OPENINGS).flatMap((extension) => STRAY.map((text) => [extension, text])))(
    'stays in the page and the search data of %s: %s',
    async (extension, text) => {
      const { site, page } = await built(extension, text);
      expect(wordsOn(page)).toBe(text);
      const [, searched] = Object.entries(site).find(([name]) => name.startsWith('search/text-'));
      expect(searched.replaceAll('\\u003c', '<').replaceAll('\\', '')).toContain(text);
    },
  );

  it.each([
    ['md', '<div>Use <app-button size="s"> in a <p> tag.</div>', 'Use <app-button size="s"> in a <p> tag.'],
    ['md', '| a |\n|---|\n| <table> |', 'a<table>'],
    ['adoc', 'Use +++<groupId>x</groupId>+++ in a pass:[<p>] tag.', 'Use <groupId>x</groupId> in a <p> tag.'],
  ])('stays inside other markup in %s: %j', async (extension, text, words) => {
    expect(wordsOn((await built(extension, text)).page).replace(/^a /, 'a')).toBe(words);
  });

  it.each(['Use <app-button variant="primary"> in forms', 'Return Result<T> in a <p> tag', 'Pin <groupId>x</groupId>'])(
    'stays in the title %s, wherever that is shown',
    async (title) => {
      const site = await siteOf({
        'docs/adr/0001-a.md': `# 1. ${title}\n\nStatus: Accepted\n`,
        'docs/adr/0002-b.md': '# 2. Retry <em>twice</em> <!-- <walrus> -->\n\nStatus: Accepted\n',
      });
      for (const path of ['index.html', 'timeline.html', pageOf('docs/adr/0001-a.md'), pageOf('docs/adr/0002-b.md')]) {
        const { text } = elementsOf(site[path]).find(({ name }) => name === 'body');
        expect(text).toContain(title);
        expect(text).not.toMatch(/<em>|walrus/);
      }
    },
  );

  it.each([
    ['<plugin>\n  <id>x</id>\n</plugin>', '<pre><code>&lt;plugin>  &lt;id>x&lt;/id>&lt;/plugin></code></pre>'],
    ['<details> is **folded**.', '<p>&lt;details> is <strong>folded</strong>.</p>'],
    ['Press <kbd>Esc</kbd> <br> or <b> wait </b>', 'Press <kbd>Esc</kbd> <br> or <b> wait </b>'],
    ['<div align="center">\n\nMid\n\n</div>', '<div align="center"><p>Mid</p></div>'],
    ['<center>Mid</center>', '<div align="center">Mid</div>'],
    ['<details>\n\n<summary>More</summary>\n\nIn.</details>', '<details><summary>More</summary><p>In.</p></details>'],
    ['<table>\n<tr><td> one <td> two\n</table>', '<tr><td> one </td><td> two</td></tr>'],
    ['<table><tr><td>\n\n*a*\n\n</td><td>b</td></tr></table>', '<td><p><em>a</em></p></td><td>b</td>'],
    ['| a |\n|---|\n| x <ul><li> y <li> z</ul> |', '<td>x <ul><li> y </li><li> z</li></ul></td>'],
    ['| a |\n|---|\n| One.<p>Two.</br>Three. |', '<td>One.<p>Two.<br>Three.</p></td>'],
    ['<a name="top-of">Here', '<a id="top-of">Here</a>'],
    ['<svg width="9"><g><text>Label</text></g></svg>', '<p>Label</p>'],
  ])('is told from the HTML in %j', async (text, html) => expect((await built('md', text)).html).toContain(html));
});

describe('a diagram', () => {
  const FLOW = 'graph TD\n  a["x<br>*y*"] --> b(((c)))\n\n  b --> d & e';
  const GRAPH = 'digraph g {\na -> b\n}';
  const inset = (text) => text.replace(/^(?=.)/gm, '   ');

  it.each([
    ['md', `${FENCE}Mermaid\n${FLOW}\n${FENCE}`],
    ['md', `${FENCE}{mermaid}\n:caption: Flow\n:align: center\n\n${FLOW}\n${FENCE}`],
    ['md', `${FENCE}{.mermaid width=9}\n${FLOW}\n${FENCE}`],
    ['md', `${FENCE}{code-block} mermaid\n${FLOW}\n%% walrus\n${FENCE}`],
    ['md', `:::mermaid\n${FLOW}\n%% walrus\n:::`],
    ['md', `- In a list:\n${inset(`::: mermaid\n${FLOW}\n:::`)}`],
    ['md', `<div class="mermaid">\n${inset(FLOW)}\n</div>`],
    ['md', `<pre id="f" class="wide mermaid">\n${FLOW.replace('-->', '--&gt;')}\n%% walrus\n</pre>`],
    ['md', `<center>\n    <div class="mermaid">\n${FLOW}\n    </div>\n</center>`],
    ['md', `{{< mermaid >}}\n${FLOW}\n%% walrus\n{{< /mermaid >}}`],
    ['md', `${FENCE}dot\n${GRAPH}\n${FENCE}`, 'dot', GRAPH],
    ['md', `${FENCE}{digraph} g\na -> b\n// walrus\n${FENCE}`, 'graphviz', GRAPH],
    ['rst', `.. mermaid::\n   :caption: Flow\n      of mail\n   :zoom:\n\n${inset(FLOW)}`],
    ['rst', `.. code-block:: mermaid\n   :linenos:\n\n${inset(FLOW)}`],
    ['rst', `.. graphviz::\n   :layout: neato\n\n${inset(GRAPH)}`, 'graphviz', GRAPH],
    ['rst', '.. digraph:: g\n   :alt: Flow\n\n   a -> b\n   // walrus', 'graphviz', GRAPH],
    ['rst', '.. graph:: g\n\n   a -- b', 'graphviz', 'graph g {\na -- b\n}'],
    ['adoc', `.Flow\n[mermaid, flow, svg]\n....\n${FLOW}\n....`],
    ['adoc', `["mermaid",target=flow]\n--\n${FLOW}\n%% walrus\n--`],
    ['adoc', `[source,mermaid]\n----\n${FLOW}\n----`],
    ['adoc', `|===\na|\n[mermaid#flow]\n----\n${FLOW}\n----\n|===`],
    ['adoc', `[graphviz]\n${GRAPH}`, 'graphviz', GRAPH],
    ['adoc', '[graphviz,subs=attributes+]\n----\ngraph { {store} } <1>\n----', 'graphviz', 'graph { Depot } <1>'],
  ])('in %s is its source alone: %j', async (extension, text, language = 'mermaid', source = FLOW) => {
    const { page } = await built(extension, `${text}\n\nAfter.`);
    expect(select(page, 'pre', `language-${language}`).map((code) => code.text.trimEnd())).toEqual([source]);
    expect(textsOf(page, 'text', 'p').at(-1)).toBe('After.');
    expect(page).not.toContain('walrus');
  });

  it.each([
    ['md', `${FENCE}{graphviz} flow.dot\n:caption: The flow\n${FENCE}`],
    ['rst', '.. graphviz:: flow.dot\n   :caption: The\n      flow'],
    ['adoc', '.The flow\ngraphviz::flow.dot[format=svg]'],
    ['adoc', '.The flow\n[graphviz]\n----\ninclude::flow.dot[]\n----'],
  ])('in a file is a link from %s: %j', async (extension, text) => {
    const { html } = await built(extension, text);
    expect(html).toMatch(/class="title">The flow<\/\w+><p><a href="https:[^"]+\/docs\/adr\/flow.dot">flow.dot<\/a>/);
  });
});

it('shows a bare address in Markdown as it was typed', async () => {
  expect(wordsOn((await built('md', 'See https://example.org/?q=a%20b')).page)).toBe(
    'See https://example.org/?q=a%20b',
  );
});

describe('AsciiDoc', () => {
  it("shows the authors' addresses and the version", async () => {
    const site = await siteOf({
      'docs/adr/0001-a.adoc': '= 1. Mail\nAda Post <ada@example.org>; Bo Lind\nv1.2, 2024-03-01\n\nStatus: Accepted\n',
    });
    expect(textsOf(site[pageOf('docs/adr/0001-a.adoc')], 'text', 'attribution')).toEqual([
      'Ada Post <ada@example.org>, Bo Lind · v1.2 · 2024-03-01',
    ]);
  });

  it.each([
    '|===\n|a footnote:n[Why.] |b footnote:n[]\n|c footnote:n[] |d\n|===',
    '* a footnote:n[Why.]\n* b footnote:n[]\n\n|===\na|c footnote:n[]\n|===',
    'a footnote:n[Why.]\n\n|===\n|b footnote:n[] |c footnote:n[]\n|===',
  ])('numbers a footnote that is used again: %j', async (text) => {
    const { page } = await built('adoc', text);
    expect(textsOf(page, 'text', 'sup')).toEqual(['[1]', '[1]', '[1]']);
    expect(page).not.toContain('fn:');
  });

  it.each([
    ['----\nfirst\ninclude::my part.txt[lines=1..2]\n----', '<pre>first\ninclude::my part.txt[lines=1..2]</pre>'],
    ['Match `^[a-z.]+@[0-9]+$` here.', '<code>^[a-z.]+@[0-9]+$</code>'],
    ['So stem:[a < b] and latexmath:[\\pi].', 'So <code>a &lt; b</code> and <code>\\pi</code>.'],
    ['[stem]\n++++\na < b\n++++', '<pre><code class="language-math">a &lt; b</code></pre>'],
  ])('shows %j', async (text, html) => expect((await built('adoc', text)).html).toContain(html));
});

describe('reStructuredText', () => {
  it.each([
    ['See https://example.org/Tree_(data).', '>https://example.org/Tree_(data)</a>.'],
    ['(See https://example.org/run())', '>https://example.org/run()</a>)'],
    ['(See https://example.org/a)', '>https://example.org/a</a>)'],
    [
      '-a  All.\n-o FILE, --out=FILE  Where\n    to write.\n--dry-run\n    Nothing.',
      '<dl><dt><code>-a</code></dt><dd><p>All.</p></dd><dt><code>-o FILE, --out=FILE</code></dt><dd><p>Where\n    to write.</p></dd><dt>--dry-run</dt>',
    ],
  ])('shows %j', async (text, html) => expect((await built('rst', text)).html).toContain(html));
});
