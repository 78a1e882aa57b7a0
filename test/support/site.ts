import { posix } from 'node:path';
import { Parser } from 'htmlparser2';
import { readLogs } from '../../src/engine/read/versions.js';
import { buildSite } from '../../src/engine/site/build.js';
import { publicationOf } from '../../src/engine/site/publication.js';
import { vaultsIn } from '../../src/repo/vaults.js';
import { runOn } from './memory.js';
import { linkTo, nygard, pathOf } from './records.js';

/** The files of a site by path, and the notes. */
export async function siteOf(files, options = {}, config = undefined) {
  const run = runOn(files, config);
  const site = {};
  const vaults = vaultsIn(run.repo.root, run.repo.workTree());
  const exposure = { untracked: new Set(), filtered: new Map(), scrambled: [], vaults };
  await buildSite(
    run,
    await publicationOf(run, await readLogs(run), exposure, Boolean(options.drafts)),
    { ...options, assets: { style: '', script: '' } },
    (path, content) => {
      site[path] = content.toString();
    },
  );
  return Object.defineProperty(site, 'notes', { value: run.notes.all });
}

export const pageOf = (path) => `records/${path.replace(/\.\w+$/, '.html')}`;

/** Every element, with its attributes, its text, and the classes and names of those around it. */
export function elementsOf(html) {
  const [all, open] = [[], []];
  new Parser({
    onopentag(name, attributes) {
      const within = open.flatMap((outer) => [outer.name, ...(outer.attributes.class?.split(' ') ?? [])]);
      all.push({ name, attributes, text: '', within });
      open.push(all.at(-1));
    },
    onclosetag: () => open.pop(),
    ontext(text) {
      for (const element of open) element.text += text;
    },
  }).end(html);
  return all;
}

/** By a name or a class, inside another. */
export function select(html, outer, inner) {
  return elementsOf(html).filter(
    ({ name, attributes, within }) =>
      within.includes(outer) && (name === inner || attributes.class?.split(' ').includes(inner)),
  );
}

export const textsOf = (html, outer, inner) =>
  select(html, outer, inner).map(({ text }) => text.replace(/\s+/g, ' ').trim());

/** Each address within the site that leads to no file, or to no anchor. */
export function deadLinks(site) {
  const pages = Object.entries(site).filter(([path]) => path.endsWith('.html'));
  const ids = new Map(pages.map(([path, html]) => [path, elementsOf(html).map(({ attributes }) => attributes.id)]));
  return pages.flatMap(([from, html]) =>
    elementsOf(html)
      .flatMap(({ attributes }) => attributes.href ?? attributes.src ?? [])
      .filter((url) => {
        const [file, anchor] = url.split('#').map(decodeURIComponent);
        const to = file ? posix.join(posix.dirname(from), file) : from;
        return !/^[a-z]+:/.test(url) && !(anchor ? ids.get(to)?.includes(anchor) : to in site);
      })
      .map((url) => `${from}: ${url}`),
  );
}

/** 2 gave way to 6, and that to 7. 8 amends 1, and 9 is proposed. Only 2 says "pigeon". */
export function storiedLog() {
  const dated = (number, day, category, options) => [
    pathOf(number),
    `---\ndate: ${day}\ncategory: ${category}\n---\n\n${nygard(number, options)}`,
  ];
  return Object.fromEntries([
    dated(1, '2023-02-01', 'process', { status: `Accepted\n\nAmended by ${linkTo(8)}` }),
    dated(2, '2023-03-09', 'backend', {
      status: `Superseded by ${linkTo(6)}`,
      decision: 'A pigeon checks the mailbox hourly.',
    }),
    dated(3, '2023-03-20', 'infrastructure', { status: 'Rejected' }),
    dated(4, '2024-05-02', 'process', { decision: 'Tools live in `src/tools/main.go`, as ADR-1 asks.' }),
    dated(6, '2024-06-11', 'backend', { status: `Superseded by ${linkTo(7)}\n\nSupersedes ${linkTo(2)}` }),
    dated(7, '2025-01-15', 'backend', {
      status: `Accepted\n\nSupersedes ${linkTo(6)}`,
      decision: 'Each region owns a ledger.',
    }),
    dated(8, '2025-01-30', 'process', { status: `Accepted\n\nAmends ${linkTo(1)}` }),
    dated(9, '2025-04-04', 'backend', { status: 'Proposed' }),
    ['src/tools/main.go', 'package main\n\n// See ADR-0004.\n'],
  ]);
}

const RUNS = 'document.title=1337';

/** Each would run a script, fetch from `host` or cover the page. */
const hostileHtml = (host) => [
  `<script>${RUNS}</script>`,
  `<script src="${host}/a.js"></script>`,
  `<img src=x onerror="${RUNS}">`,
  `<img src="${host}/a.png" srcset="${host}/b.png 2x">`,
  `<svg onload="${RUNS}"><a xlink:href="javascript:${RUNS}"><text>drawn</text></a><image href="${host}/c.png"/></svg>`,
  `<a href=" jaVa&#9;script:${RUNS}">tabbed</a>`,
  `<a href="data:text/html,<script>${RUNS}</script>" ping="${host}/ping">inlined</a>`,
  `<iframe src="${host}/frame" srcdoc="<script>${RUNS}</script>"></iframe>`,
  `<details open ontoggle="${RUNS}"><summary>folded</summary></details>`,
  `<style>@import "${host}/a.css"; body { display: none }</style>`,
  `<link rel="stylesheet" href="${host}/b.css"><meta http-equiv="refresh" content="0;url=${host}"><base href="${host}">`,
  `<p style="position:fixed;background:url(${host}/d.png)" class="top skip" tabindex="1" accesskey="a">styled</p>`,
  `<form action="${host}"><input autofocus onfocus="${RUNS}"><button formaction="javascript:${RUNS}">send</button></form>`,
  `<video src="${host}/a.mp4" poster="${host}/e.png" autoplay></video><object data="${host}/a.swf"></object>`,
  `<picture><source srcset="${host}/f.png"><img src="//${host.split('//')[1]}/g.png"></picture>`,
  `<math><mtext><table><mglyph><style><img src=x onerror="${RUNS}"></style></mglyph></table></mtext></math>`,
  `<noscript><p title="</noscript><img src=x onerror=${RUNS}>">quoted</p></noscript>`,
  `<table background="${host}/h.png"><tr><td>cell</td></tr></table></div></article></main>`,
];

/** One record in each markup, hostile in its title, its fields and its text. Each ends in "The end". */
export function hostileLog(host = 'https://elsewhere.invalid') {
  const html = hostileHtml(host);
  const title = `Escape <img src=x onerror=${RUNS}> and </title></script> "titles"`;
  return {
    'docs/adr/0001-markdown.md': `---\nstatus: <script>${RUNS}</script>\ncategory: '"><img src=x onerror=${RUNS}>'\n---\n\n# 1. ${title}\n\n## Decision\n\n${html.join('\n\n')}\n\n[go](javascript:${RUNS}) [on](vbscript:x "<script>${RUNS}</script>") ![far](${host}/i.png) \`<img src=x onerror=${RUNS}> canary\`\n\n\`\`\`"><script>${RUNS}</script>\ncode\n\`\`\`\n\n:::note <script>${RUNS}</script>\nboxed\n:::\n\n![drawing](drawing.svg)\n\nThe end\n`,
    'docs/adr/0002-rst.rst': `2. ${title}\n${'='.repeat(99)}\n\n:Status: Accepted\n\n${html.map((one) => `${one}\n\n.. raw:: html\n\n   ${one}`).join('\n\n')}\n\n\`go <javascript:${RUNS}>\`_ |sub| :raw-html:\`<script>${RUNS}</script>\`\n\n.. |sub| raw:: html\n\n   <script>${RUNS}</script>\n\n.. image:: ${host}/j.png\n   :target: javascript:${RUNS}\n   :alt: " onerror="${RUNS}\n\n.. code-block:: "><script>${RUNS}</script>\n\n   code\n\nThe end\n`,
    'docs/adr/0003-asciidoc.adoc': `= 3. ${title}\n:status: accepted\n:stylesheet: ${host}/c.css\n:data-uri:\n:allow-uri-read:\n:icons: image\n\n${html.map((one) => `++++\n${one}\n++++\n\n+++${one}+++`).join('\n\n')}\n\nlink:javascript:${RUNS}[go] pass:[<script>${RUNS}</script>]\n\nimage::${host}/k.png[link="javascript:${RUNS}"]\n\nvideo::abc[youtube]\n\ninclude::${host}/part.adoc[]\n\nThe end\n`,
    'docs/adr/drawing.svg': `<svg xmlns="http://www.w3.org/2000/svg" viewBox="5 5 40 20" width="80" height="40" onload="${RUNS}"><title>0</title><script>${RUNS}</script><image href="${host}/l.png"/><rect x="5" y="5" width="40" height="20"/></svg>`,
  };
}
