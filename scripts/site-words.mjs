// Builds the site of each repository, and checks that every visible word of each record is on its page, as often as
// the source has it. What is visible is decided here, with none of the code that renders a page: Markdown is read by
// remark, and the other markups by the patterns below. Exits with 1 if a word is lost.
// usage: npm run build && node scripts/site-words.mjs <repository>...
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Parser } from 'htmlparser2';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { decodeString } from 'micromark-util-decode-string';

const BIN = fileURLToPath(new URL('../dist/bin.cjs', import.meta.url));
const DIAGRAM = /^\W*(?:mermaid|graphviz|dot|digraph|graph|\w*uml|d2)\b/i;

const without = (text, ...patterns) => patterns.reduce((rest, pattern) => rest.replace(pattern, ' '), text);
const decoded = (text) => text.replace(/&#?\w+;/g, decodeString);
/** In the scripts that have no spaces, each character counts as a word. */
const wordsOf = (text) =>
  text
    .toLowerCase()
    .replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]/gu, ' $& ')
    .match(/[\p{L}\p{N}]+/gu) ?? [];
const withoutDiagramComments = (source) => without(source, /^\s*(?:%%(?!\{)|\/\/|#|').*/gm);

const ELEMENTS =
  'a|abbr|b|blockquote|center|code|dd|del|details|div|dl|dt|em|figcaption|figure|font|h[1-6]|i|ins|kbd|li|mark|ol|p|' +
  'picture|pre|s|small|span|strike|strong|sub|summary|sup|table|tbody|td|th|thead|tr|tt|u|ul|video|iframe';

/** A tag is markup if it is a break, an image or an anchor, or a common element that the file also closes. */
function withoutHtml(html, source) {
  const tags = new RegExp(`</?(${ELEMENTS})(?:\\s[^<>]*)?>`, 'gi');
  const bare = without(
    html,
    /<!--[\s\S]*?(?:-->|$)|<\/?(?:br|hr|wbr)\s*\/?>|<(?:img|source|a (?=name|id))[^<>]*=[^<>]*>/gi,
  );
  return decoded(bare.replace(tags, (tag, name) => (source.includes(`</${name}>`) ? ' ' : tag)));
}

/** As on GitHub, a row of a table shows no more cells than its header has. */
function withoutSurplusCells(source) {
  const cellsOf = (row) => row.replace(/^ *\||\| *$/g, '').split(/(?<!\\)\|/);
  return source.replace(/^( *\|[ :|-]*-[ :|-]*\n)((?: *\|.*\n?)+)/gm, (_, rule, rows) => {
    const count = cellsOf(rule.trim()).length;
    return (
      rule +
      rows.replace(/.+/g, (row) => (cellsOf(row).length > count ? `|${cellsOf(row).slice(0, count).join('|')}|` : row))
    );
  });
}

function markdownText(source, diagrams, isMdx) {
  const prose = (text) =>
    without(
      text,
      /\[\^[^\]\s]+\]:?|^\[[ x]\]|^\[![a-z]+\]|\{:?\s?[#.][^{}]*\}|\[\[?_?TOC_?\]\]?/gim,
      /(?<![\w:]):[a-z][\w+-]*:|^\s*(?::{3,}|!!!|\?\?\?\+?) *\w*/gm,
      /\]\(\{[{%][^)]*\)|\{%.*?%\}/g,
    );
  const read = (node) => {
    if (node.type === 'code' && DIAGRAM.test(node.lang ?? '')) diagrams.push(withoutDiagramComments(node.value));
    else if (node.type === 'code' || node.type === 'inlineCode') return node.value;
    else if (node.type === 'html')
      return withoutHtml(isMdx ? without(node.value, /<\/?[A-Z][^<>]*>/g) : node.value, source);
    else if (node.type === 'text') return prose(node.value);
    return (node.children ?? []).map(read).join(' ');
  };
  // Without GitHub's extensions, remark would take a short footnote for the definition of a link.
  const text = withoutSurplusCells(source).replace(/^(\[\^[^\]\s]+\]):/gm, '\n$1');
  return read(fromMarkdown(isMdx ? without(text, /^(?:import|export) .*|\{\/\*[\s\S]*?\*\/\}/gm) : text));
}

/** The line that matches, with the lines that are indented below it. */
const indented = (opening) => new RegExp(String.raw`^( *)${opening}.*(?:\n+\1 +.*)*`, 'gm');

function rstText(source, diagrams) {
  const code = [];
  const keep = (list, text) => list.push(text) && '';
  const body = (block) => without(block, /^.*/, /^ *:(?!caption)[\w-]+:.*|:caption:/gm);
  const text = source
    .replace(
      indented(String.raw`\.\. (?:(?:code(?:-block)?:: )?(?:mermaid|graphviz|dot)|digraph|graph|uml)\b`),
      (block) => keep(diagrams, withoutDiagramComments(body(block))),
    )
    .replace(indented(String.raw`\.\. (?:code|code-block|sourcecode)::`), (block) => keep(code, body(block)))
    .replace(/``[\s\S]+?``/g, (literal) => `${keep(code, literal)} `);
  const prose = without(
    text,
    indented(String.raw`\.\.(?! +(?:[\w:-]+ ?::|\[|_))(?= |$)`),
    indented(String.raw`\.\. +(?:contents|meta|index|todo|raw|image|highlight|role|sectnum|toctree)::`),
    /^ *(?:\.\. +_|__ ).*(?:\n +\S+$)?/gm,
    /^ *\.\. +(?:figure|container|only|class|rst-class)::.*|^ *\.\. +[\w:-]+ ?::/gm,
    /^ +:(?:widths?|header-rows|stub-columns|class|name|align|alt|height|scale|target):.*|^ +:header:/gm,
    /:(?:doc|ref):`[^`<]*`|<[^<>`]+>(?=`)|:[\w:-]+:(?=`)|\[[\w#*-]+\]_?|\|[\w-]+\|/g,
    /(?:^|\|) *\(?(?:\d+|[a-z]|[ivx]+)[.)] /gim,
  );
  return [prose, ...code].join('\n');
}

function asciiDocText(source, diagrams) {
  const code = [];
  const text = without(source, /^(\/{4,})\n[\s\S]*?^\1$/gm).replace(
    /^(?:\[(?:source, *)?(.*)\]\n(\.\S.*\n)?)?(?:(-{4,}|\.{4,})|(```)(.*))\n([\s\S]*?)^\3\4$/gm,
    (_, style, title = '', _delimiter, _fence, language, content) => {
      if (DIAGRAM.test(style ?? language ?? '')) diagrams.push(withoutDiagramComments(content));
      else code.push(without(content, /^include::.*/gm));
      return title;
    },
  );
  const prose = without(
    text,
    /^\/\/.*|^:!?[\w-]+!?:.*|^\[.*\] *$|^(?:ifn?def|ifeval|endif|include|toc)::.*/gm,
    /\b(?:image|icon):[^\s[]+\[[^\]]*\]|\[\[[^\]]*\]\]|\{[\w-]+\}|\[[.\w -]+\](?=[#*_])/g,
    /(?:\b(?:xref|link|footnote|stem|latexmath|kbd|btn|pass|mailto):|https?:\/\/)[^\s[]*(?=\[)|<<[^,>]*(?:,|>>)/g,
    /, *window=\w+|^ *(?:\d+\.|[a-z]\.|[*-]+ \[x\]) |(?<!\S)(?:[\d.]+[+*])?[<^>.]*[adehlms]?\|/gm,
    // Asciidoctor has a sign for each of these.
    /\((?:C|R|TM)\)/g,
  );
  return [decoded(prose), ...code].join('\n');
}

/** The values of the front matter, less those that only a site generator reads. */
function frontMatterText(data) {
  const forGenerator =
    /^(?:title|id|slug|layout|parent|nav_\w+|sidebar_\w+|weight|permalink|draft|published)\s*[:=].*/gm;
  return without(
    data,
    forGenerator,
    /(?:^|\s)#.*/gm,
    /^[ -]*["']?[\w -]+["']?\s*(?::(?!\S)|=)/gm,
    /\]\([^)]*\)|\\[nt]|<!--.*?-->/g,
  );
}

function visibleIn(path, written) {
  const source = written.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  const [front = '', , data = ''] = /^(---|\+\+\+)\n([\s\S]*?)\n\1 *(?:\n|$)/.exec(source) ?? [];
  const read = /\.rst$/.test(path) ? rstText : /\.a(?:scii)?doc$/.test(path) ? asciiDocText : markdownText;
  const diagrams = [];
  const text = read(source.slice(front.length), diagrams, path.endsWith('.mdx'));
  return { words: wordsOf(`${frontMatterText(data)}\n${text}`), diagramWords: wordsOf(diagrams.join('\n')) };
}

function counted(words) {
  const counts = new Map();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

/** The pieces of text in the page's article, and all the text and attributes of the page. */
function readPage(html) {
  const [shown, all] = [[], []];
  let depth = 0;
  new Parser({
    onopentag(name, attributes) {
      if (name === 'article') depth++;
      shown.push('\0');
      all.push(' ', Object.values(attributes).join(' '), ' ');
    },
    onclosetag(name) {
      if (name === 'article') depth--;
      shown.push('\0');
    },
    ontext(text) {
      if (depth) shown.push(text);
      all.push(text);
    },
  }).end(html);
  return { shown: shown.join(''), all: all.join('') };
}

function lostFrom(html, { words, diagramWords }) {
  const { shown, all } = readPage(html);
  // A tag may part two words, or stand inside one, as in coloured code.
  const readings = [shown, shown.replaceAll('\0', '')].map((text) => counted(wordsOf(text)));
  const anywhere = new Set(wordsOf(all));
  const lost = [...counted(words)].flatMap(([word, count]) =>
    Array(Math.max(0, count - Math.max(...readings.map((counts) => counts.get(word) ?? 0)))).fill(word),
  );
  return [...lost, ...diagramWords.filter((word) => !anywhere.has(word))];
}

/** The page has the record's id in a form of its own, in place of the one in the title. */
function withoutId(words, title) {
  const at = words.indexOf(wordsOf(title)[0]);
  const isId = (word, order) =>
    order < at && order >= at - 3 && /^(?:(?:m?adr)?\d*[a-z]?|architecture|decision|record)$/.test(word);
  return words.filter((word, order) => !isId(word, order));
}

/** A page has its record's path in lower case, with hyphens for other signs, and with names cut to 70 characters. */
const pageOf = (path) =>
  `${path
    .replace(/(?:\.html)?\.\w+(?:\.erb)?$/, '')
    .toLowerCase()
    .split('/')
    .map((name) =>
      name
        .replace(/[^\p{L}\p{M}\p{N}._-]+/gu, '-')
        .slice(0, 70)
        .replace(/^[._]+|\.+$/g, ''),
    )
    .join('/')}.html`;

function check(repository) {
  const out = mkdtempSync(join(tmpdir(), 'site-words-'));
  const run = (...args) =>
    execFileSync(process.execPath, [BIN, ...args], {
      cwd: repository,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
      stdio: 'pipe',
    });
  try {
    run('site', '--drafts', '--out', out);
    const total = { records: 0, words: 0, lost: 0 };
    for (const record of JSON.parse(run('list', '--format', 'json')).records) {
      const page = join(out, 'records', pageOf(record.path));
      const { words, diagramWords } = visibleIn(record.path, readFileSync(join(repository, record.path), 'utf8'));
      const html = existsSync(page) ? readFileSync(page, 'utf8') : '';
      const lost = lostFrom(html, { words: withoutId(words, record.title), diagramWords });
      if (lost.length)
        console.log(`  ${record.path}: ${html ? lost.slice(0, 20).join(' ') : 'no page'} (${lost.length})`);
      total.records++;
      total.words += words.length + diagramWords.length;
      total.lost += lost.length;
    }
    console.log(`${basename(repository)}: ${total.records} records, ${total.words} words, ${total.lost} lost`);
    return total.lost ? 1 : 0;
  } catch (error) {
    console.error(`${repository}: ${String(error.stderr || error.message).trim()}`);
    return 2;
  } finally {
    rmSync(out, { recursive: true, force: true });
  }
}

const repositories = process.argv.slice(2).map((path) => resolve(path));
if (!repositories.length) console.error('usage: node scripts/site-words.mjs <repository>...');
process.exitCode = repositories.length ? Math.max(...repositories.map(check)) : 2;
