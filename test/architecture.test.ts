import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, posix } from 'node:path';
import { expect, it } from 'vitest';
import { parseAst } from 'vitest/node';
import { runOn } from './support/memory.js';
import { needsBuild } from './support/needs.js';
import { cleanLog } from './support/records.js';
import { PROJECT } from './support/sandbox.js';

const read = (path) => readFileSync(join(PROJECT, path), 'utf8');
const MANUAL = read('docs/architecture.md');

// The table in the manual is the one statement of the order.
const LAYERS = [...MANUAL.matchAll(/^\| `([a-z]+)\/` \|/gm)].map(([, name]) => name);
const PURE = LAYERS.slice(LAYERS.indexOf('repo') + 1);

const IMPORT = /^(?:import|export) (type )?(?:[^;]*?from )?'([^']+)'/gm;
const withPrefix = (name) => (isBuiltin(name) ? name.replace(/^(?:node:)?/, 'node:') : name);

const SOURCES = readdirSync(join(PROJECT, 'src'), { recursive: true })
  .map((name) => name.replaceAll('\\', '/'))
  .filter((path) => path.endsWith('.ts'))
  .map((path) => {
    const text = read(`src/${path}`);
    const imports = [...text.matchAll(IMPORT)].map(([, type, from]) => ({
      isType: Boolean(type),
      target: from.startsWith('.') ? posix.join(posix.dirname(path), from) : withPrefix(from),
    }));
    const code = text.replace(/^import [^;]*;|\/\*\*[\s\S]*?\*\/|^\s*\/\/.*/gm, '');
    return { path, layer: path.split('/')[0], imports, text, code };
  });

const sourceAt = (target) => SOURCES.find(({ path }) => path === target.replace(/\.js$/, '.ts'));
const within = (...layers) => SOURCES.filter(({ layer }) => layers.includes(layer));
const outside = (folder) => SOURCES.filter(({ path }) => !path.startsWith(folder));

const importing = (sources, isForbidden) =>
  sources.flatMap(({ path, imports }) => imports.filter(isForbidden).map(({ target }) => `${path}: ${target}`));
const holding = (sources, pattern) =>
  sources.flatMap(({ path, code }) => (code.match(pattern) ?? []).slice(0, 1).map((found) => `${path}: ${found}`));

it('lists every folder of src in the manual', () => {
  expect(LAYERS.toSorted()).toEqual(readdirSync(join(PROJECT, 'src')).filter((name) => !name.endsWith('.ts')));
});

it.each(['docs/architecture.md', 'CONTRIBUTING.md'])('names only files that exist in %s', (page) => {
  const named = [...read(page).matchAll(/`([a-z][\w/-]*\/[\w.-]+\.(?:ts|mjs|md))`/g)].map(([, path]) => path);
  expect(named.length).toBeGreaterThan(20);
  for (const path of named.filter((name) => !name.includes('shouting-title')))
    expect(read(/^(?:test|docs|scripts|action|src|adrs)\//.test(path) ? path : `src/${path}`)).not.toBe('');
});

it.each(LAYERS)('%s imports only from the layers below it', (layer) => {
  const above = ['bin.js', 'index.js', ...LAYERS.slice(0, LAYERS.indexOf(layer))];
  expect(importing(within(layer), ({ target }) => above.includes(target.split('/')[0]))).toEqual([]);
});

it('has no circle of imports, even of types', () => {
  const cleared = new Set();
  const circlesFrom = (source, way) => {
    if (!source || cleared.has(source)) return [];
    if (way.includes(source.path)) return [[...way.slice(way.indexOf(source.path)), source.path].join(' -> ')];
    const circles = source.imports.flatMap(({ target }) => circlesFrom(sourceAt(target), [...way, source.path]));
    cleared.add(source);
    return circles;
  };
  expect(SOURCES.flatMap((source) => circlesFrom(source, []))).toEqual([]);
});

const REACHES_OUT = /\b(?:process\.|console\.|globalThis|fetch\(|require\(|import\(|import\.meta)/;
// `resolve` of `node:path` reads the working directory. Only something that waits has a use for a promise.
const DEPENDS_ON_THE_MOMENT =
  /\b(?:set(?:Timeout|Immediate|Interval)|Date\.now|Date\(\)|random|performance\.|resolve\(|async |await |Promise\b(?!<string>))/;
const DOES_IO = /^node:(?!(?:crypto|path|buffer)$)|^package-root|^husky$/;
const HANDS_ON_A_PROMISE = ['formats/asciidoc/html.ts', 'formats/format.ts'];

it.each(PURE)('%s does no I/O, by an import or by a global', (layer) => {
  expect(importing(within(layer), ({ target }) => DOES_IO.test(target))).toEqual([]);
  expect([REACHES_OUT, DEPENDS_ON_THE_MOMENT].flatMap((pattern) => holding(within(layer), pattern))).toEqual([]);
});

it('names a promise in the pure layers only for what Asciidoctor answers', () => {
  expect(
    holding(within(...PURE), /Promise/)
      .map((found) => found.split(':')[0])
      .sort(),
  ).toEqual(HANDS_ON_A_PROMISE);
});

it('hands the pure layers no function with the settings', () => {
  expect(() => structuredClone(runOn(cleanLog(), { ignore: ['old'] }).settings)).not.toThrow();
});

// What the engine may run of `repo/`: these work on a `Tree` or on plain values. The rest it gets from a `Repo`.
const OF_REPO = [
  'tree',
  'draft',
  'blob-id',
  'config/add-settings',
  'config/places',
  'config/load',
  'config/settings',
  'config/loosening',
  'config/ignore',
  'config/version',
];

it('lets the engine reach the outside only through a Repo, which `session.ts` opens', () => {
  const isAllowed = (target) =>
    ['engine', ...PURE].includes(target.split('/')[0]) || OF_REPO.some((name) => target === `repo/${name}.js`);
  const useCases = within('engine').filter(({ path }) => path !== 'engine/session.ts');
  expect(importing(useCases, ({ target, isType }) => !isType && !isAllowed(target))).toEqual([]);
  expect(holding(useCases, REACHES_OUT)).toEqual([]);
});

it('allows the engine nothing of `repo/` that leads to I/O', () => {
  const reached = new Set(OF_REPO.map((name) => `repo/${name}.js`));
  for (const file of reached)
    for (const { target, isType } of sourceAt(file)?.imports ?? []) if (!isType) reached.add(target);
  expect([...reached].filter((target) => DOES_IO.test(target))).toEqual([]);
});

it('lets a front end into the engine only through a Session', () => {
  const goesRound = ({ target, isType }) => !isType && target.startsWith('engine/') && target !== 'engine/session.js';
  expect(importing(outside('engine/'), goesRound)).toEqual([]);
});

it("reads the process's arguments and variables at the two entries only", () => {
  expect(holding(SOURCES, /process\.(?:env|argv)|= process;/).map((found) => found.split(':')[0])).toEqual([
    'bin.ts',
    'index.ts',
  ]);
  expect(importing(SOURCES, ({ target }) => target === 'node:process')).toEqual([]);
});

it('lets only the registry import a markup, and only a markup its parser', () => {
  const markups = new Set(SOURCES.flatMap(({ path }) => /^formats\/(?!front-matter)[\w-]+\//.exec(path) ?? []));
  expect([...markups]).toContain('formats/markdown/');
  for (const folder of markups)
    expect(importing(outside(folder), ({ target }) => target.startsWith(folder))).toEqual([
      `formats/registry.ts: ${folder}format.js`,
    ]);
  expect(
    importing(outside('formats/markdown/'), ({ target }) =>
      /^(?:remark|mdast|markdown-it|@mdit|micromark(?!-util-decode))/.test(target),
    ),
  ).toEqual([]);
});

// The layers above hold shell comments, diffs and help text, which look like markup, and read no record.
const READERS = within(...LAYERS.slice(LAYERS.indexOf('engine')).filter((layer) => layer !== 'formats'));

it.each([
  ['an extension', /\b(?:mdx|markdown)\||\.(?:mdx?|markdown|rst|adoc)\b|'(?:mdx?|rst|adoc)'/],
  ['a sentinel character', /\\ue00[01]|[\ue000\ue001]/],
  ['a heading', /(?:['`^]|\\n)#+ |\^#\+|'#'\.repeat|#\{1,6\}/],
  ['a link', /\]\(\$\{|\\\]\\\(/],
  ['a table', /['`]\| |'---'/],
  ['a check box', /\[[ x]\\?\]/],
  ['a comment', /<!--/],
  ['emphasis or a fence', /\\\*\\\*|['`]\*\*(?!\/)|(?<!\/)\*\*['`]|~~|```/],
])('keeps %s inside formats', (_, markup) => {
  expect(holding(within('formats'), markup)).not.toEqual([]);
  expect(holding(READERS, markup)).toEqual([]);
});

it('gives every type a name of its own', () => {
  const names = SOURCES.flatMap(({ code }) => code.match(/(?<=^(?:export )?(?:interface|type|class) )\w+/gm) ?? []);
  expect(names).toContain('Session');
  expect(names.filter((name, order) => names.indexOf(name) !== order)).toEqual([]);
});

it('spells the variants of "supersede" in one file', () => {
  expect(holding(SOURCES, /super(?:\[[sc]|\(\??:?[sc]\|)|superced(?!id)/)).toEqual([
    'languages/en/supersede.ts: super[s',
  ]);
});

/** The regular expressions inside the functions of a syntax tree. */
function patternsInFunctions(node, isInFunction = false) {
  if (!node || typeof node !== 'object') return [];
  if (node.regex) return isInFunction ? [node.regex.pattern] : [];
  const isInside = isInFunction || /Function(?:Declaration|Expression)$/.test(node.type);
  return Object.values(node).flatMap((child) => patternsInFunctions(child, isInside));
}

it('names every pattern that tests for a word', () => {
  const SYNTAX = /\\[pu]\{[^}]*\}|\\u[\da-f]{4}|\\x[\da-f]{2}|\\k<\w+>|\(\?<\w+>|\\.|\[(?:\\.|[^\]])*\]/gi;
  const wordTestsIn = (text) =>
    patternsInFunctions(parseAst(text, { lang: 'ts' })).filter((source) =>
      /\p{L}{2}/u.test(source.replace(SYNTAX, ' ')),
    );
  expect(wordTestsIn('const NAMED = /draft/; const f = (a: string) => /^[a-z]\\d|final/.test(a);')).toEqual([
    '^[a-z]\\d|final',
  ]);
  expect(SOURCES.flatMap(({ path, text }) => wordTestsIn(text).map((source) => `${path}: ${source}`))).toEqual([]);
});

it('ships the large libraries and our error class once', () => {
  needsBuild();
  const bundles = readdirSync(join(PROJECT, 'dist')).filter((name) => name.endsWith('.cjs') && name !== 'bin.cjs');
  const copies = (words) => bundles.filter((name) => read(`dist/${name}`).includes(words)).length;
  expect(
    ['Map keys must be unique', 'commander.unknownCommand', 'missing closing ]', '"UserError"'].map(copies),
  ).toEqual([1, 1, 1, 1]);
});
