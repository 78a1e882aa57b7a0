// Bundles src/ into dist/, with the type declarations, the config's JSON Schema and the bundled packages' licences.
// It fails on a type error, and on a wrong export of a lazy module. Installs pass `--unchecked`, which skips both checks.
import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  chmodSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { init, parse } from 'es-module-lexer';
import { build } from 'esbuild';
import { assertOnlyFunctions } from './lazy-exports.mjs';
import { licences } from './licences.mjs';
import { readerVersion } from './reader-version.mjs';

const require = createRequire(import.meta.url);
const isChecked = !process.argv.includes('--unchecked');

// Each of these is loaded when one of its functions is first called, so it may export only functions. The source keeps
// plain imports. What several of them need becomes a shared chunk, so every module exists once.
const LAZY = {
  main: 'src/cli/main.ts',
  occasional: 'src/cli/occasional.ts',
  answers: 'src/cli/answers/commands.ts',
  wrap: 'src/cli/answers/wrap.ts',
  mcp: 'src/cli/mcp.ts',
  completion: 'src/cli/completion.ts',
  memory: 'src/cli/memory.ts',
  threads: 'src/cli/threads.ts',
  site: 'src/cli/site.ts',
  questions: 'src/engine/ask/questions.ts',
  edits: 'src/engine/edit/edits.ts',
  publish: 'src/engine/site/publish.ts',
  receive: 'src/engine/check/receive.ts',
  exposure: 'src/repo/git/exposure.ts',
  draw: 'src/repo/diagrams/draw.ts',
  mermaid: 'src/repo/diagrams/mermaid.ts',
  graphviz: 'src/repo/diagrams/graphviz.ts',
  'markdown-hidden': 'src/formats/markdown/hidden.ts',
  'markdown-html': 'src/formats/markdown/html.ts',
  'rst-hidden': 'src/formats/rst/hidden.ts',
  'rst-html': 'src/formats/rst/html.ts',
  'asciidoc-hidden': 'src/formats/asciidoc/hidden.ts',
  'asciidoc-html': 'src/formats/asciidoc/html.ts',
  reader: 'src/record/read.ts',
  prose: 'src/record/read-prose.ts',
  markdown: 'src/formats/markdown/format.ts',
  rst: 'src/formats/rst/format.ts',
  asciidoc: 'src/formats/asciidoc/format.ts',
  lexicons: 'src/languages/lexicons/all.ts',
  remark: 'src/formats/markdown/remark-marks.ts',
  yaml: 'src/formats/front-matter/yaml.ts',
  toml: 'src/formats/front-matter/toml.ts',
  entities: 'src/formats/entities.ts',
  encoding: 'src/base/encoding.ts',
  codecs: 'src/base/codecs.ts',
  drift: 'src/engine/drift/audit-drift.ts',
  'is-candidate': 'src/log/discovery/is-candidate.ts',
  scan: 'src/record/references/scan.ts',
  enforcement: 'src/record/code/enforcement.ts',
  linear: 'src/base/linear.ts',
  'deleted-record': 'src/engine/check/deleted-record.ts',
  removals: 'src/engine/check/removals.ts',
  alterations: 'src/engine/check/alterations.ts',
  undecided: 'src/engine/check/undecided.ts',
  fields: 'src/engine/read/fields.ts',
  'open-external': 'src/repo/external/open.ts',
  'fetch-external': 'src/repo/external/fetch.ts',
  fetch: 'src/engine/fetch.ts',
  crossings: 'src/engine/read/crossings.ts',
  'add-settings': 'src/repo/config/add-settings.ts',
  'editable-files': 'src/repo/editable-files.ts',
  turn: 'src/repo/apply/turn.ts',
  'yaml-config': 'src/repo/config/yaml-config.ts',
  'yaml-blocks': 'src/install/yaml-blocks.ts',
  schema: 'src/repo/config/schema.ts',
  'json-config': 'src/repo/config/json-config.ts',
  'before-hooks': 'src/repo/git/before-hooks.ts',
};

// A plugin's filter runs inside esbuild, so a narrow one saves a call into Node for every other file.
const LAZY_NAMES = `(${Object.values(LAZY)
  .map((file) => basename(file, '.ts'))
  .join('|')})`;

// These are bundled on their own, as one file each. Mermaid uses dynamic imports, which the split bundles do not support.
const APART = ['mermaid', 'graphviz'];
const lazyEntries = (isApart) =>
  Object.fromEntries(Object.entries(LAZY).filter(([name]) => APART.includes(name) === isApart));

const API = 'src/index.ts';
// The hook's early exit loads this module, so it must not share a chunk with the engine.
const OF_EARLY_EXIT = LAZY['is-candidate'];
// All that a check needs.
const ENGINE = ['src/engine/session.ts', 'src/cli/gate.ts', 'src/repo/git/pushed-refs.ts'];

const common = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  // Use Asciidoctor's CommonJS build. Its ES modules use top-level await, and our lazy modules load synchronously.
  alias: { '@asciidoctor/core': require.resolve('@asciidoctor/core') },
  minifySyntax: true,
  minifyWhitespace: true,
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
  define: { READER_VERSION: JSON.stringify(readerVersion()), 'import.meta': '__meta' },
};

const { metafile: entries } = await build({
  entryPoints: [...Object.values(LAZY), API],
  format: 'esm',
  write: false,
  metafile: true,
  outdir: 'dist',
});
const exportsOf = (file) => Object.values(entries.outputs).find(({ entryPoint }) => entryPoint === file).exports;

/** Replaces each import of a lazy module with functions that load the module on their first call. */
const lazyModules = {
  name: 'lazy-modules',
  setup(bundler) {
    bundler.onResolve({ filter: new RegExp(`^\\..*/${LAZY_NAMES}\\.js$`) }, ({ path, resolveDir }) => {
      const file = resolve(resolveDir, path.replace(/\.js$/, '.ts'));
      const name = Object.keys(LAZY).find((key) => resolve(LAZY[key]) === file);
      return name && { path: name, namespace: 'lazy', sideEffects: false };
    });
    bundler.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => {
      const forward = (key) =>
        `export const ${key} = (...args) => (loaded ??= __load('./${path}.cjs')).${key}(...args);`;
      return { contents: ['let loaded;', ...exportsOf(LAZY[path]).map(forward)].join('\n') };
    });
  },
};

/** Runs `foreign/clues.ts` at build time, and bundles its results instead of its code. */
const cluesWorkedOut = {
  name: 'clues-worked-out',
  setup(bundler) {
    bundler.onLoad({ filter: /foreign.clues\.ts$/ }, async ({ path }) => {
      const { outputFiles } = await build({ entryPoints: [path], bundle: true, format: 'esm', write: false });
      const data = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
      const lines = Object.entries(data).map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`);
      return { contents: lines.join('\n') };
    });
  },
};

/** esbuild splits chunks by which entries import a module. If all import the engine, it stays one file, which loads faster. */
const engineInOneChunk = {
  name: 'engine-in-one-chunk',
  setup(bundler) {
    bundler.onLoad({ filter: new RegExp(`[/\\\\]${LAZY_NAMES}\\.ts$`) }, ({ path }) => {
      if (!Object.values(LAZY).some((file) => file !== OF_EARLY_EXIT && resolve(file) === path)) return undefined;
      const imports = ENGINE.map((file) => `import ${JSON.stringify(resolve(file))};`).join('');
      return { contents: imports + readFileSync(path, 'utf8'), loader: 'ts' };
    });
  },
};

/** The MCP SDK uses all of zod. In a shared chunk, every hook that reads a config would load it. */
const zodApartForMcp = {
  name: 'zod-apart-for-mcp',
  setup(bundler) {
    const namespace = 'for-mcp';
    bundler.onResolve({ filter: /^zod/, namespace: 'file' }, async ({ path, importer, resolveDir, kind }) => {
      if (!/modelcontextprotocol|src.mcp/.test(importer)) return undefined;
      const found = await bundler.resolve(path, { resolveDir, kind });
      return { path: found.path, namespace, sideEffects: false };
    });
    bundler.onResolve({ filter: /^\./, namespace }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path),
      namespace,
      sideEffects: false,
    }));
    bundler.onLoad({ filter: /./, namespace }, ({ path }) => ({
      contents: readFileSync(path),
      resolveDir: dirname(path),
    }));
  },
};

const META = `const __meta={get url(){return require('node:url').pathToFileURL(__filename).href}};`;
const BANNER = `'use strict';const __load=require;${META}`;

/** `{a as b}`, of an import or an export, as the properties of an object. */
const properties = (names, template) => names.replace(/([\w$]+) as ([\w$]+)/g, template);

function asRequire(statement, id) {
  const [, whole, names] = /^import\s*(?:\*\s*as )?([\w$]+(?=[,\s]))?,?(\{.*\})?/.exec(statement);
  const required = `require("${id}")`;
  // Node's own modules are their default exports.
  const pattern = names && properties(names, '$1:$2').replace(/\bdefault:[\w$]+/, `$&=${required}`);
  const bindings = [whole, pattern].filter(Boolean);
  return bindings.length ? `const ${bindings.map((to) => `${to}=${required}`)}` : required;
}

/**
 * esbuild splits only ES modules, which cannot be loaded in the middle of a call. Its own conversion puts two getters
 * behind every name, which costs a tenth of a hook's time. Here an import is a constant.
 */
function asCommonJs(text) {
  const [imports] = parse(text);
  let code = text.replace(/export(\{[^{}]*\});\s*$/, (_, names) => `module.exports=${properties(names, '$2:$1')};`);
  for (const { ss: start, se: end, n: id } of imports.filter(({ d }) => d === -1).reverse())
    code = code.slice(0, start) + asRequire(text.slice(start, end), id) + code.slice(end);
  return code;
}

async function bundleInPieces() {
  const result = await build({
    ...common,
    entryPoints: { ...lazyEntries(false), api: API },
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    format: 'esm',
    splitting: true,
    write: false,
    plugins: [lazyModules, cluesWorkedOut, engineInOneChunk, zodApartForMcp],
  });
  await init;
  for (const { path, text } of result.outputFiles) writeFileSync(path, BANNER + asCommonJs(text));
  const names = exportsOf(API).join(', ');
  writeFileSync('dist/index.js', `import api from './api.cjs';\nexport const { ${names} } = api;\n`);
  return result;
}

/** The entry files of the process and of its helper threads. They are separate, so the early exit loads one small file. */
function bundleEntries() {
  return build({
    ...common,
    entryPoints: ['src/bin.ts', 'src/thread.ts'],
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    format: 'cjs',
    banner: {
      js: `'use strict';${META}\n${readFileSync('scripts/load.cjs', 'utf8').replace(/^module.exports.*/m, '')}`,
    },
    plugins: [lazyModules],
  });
}

function bundleApart() {
  return build({
    ...common,
    entryPoints: lazyEntries(true),
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    format: 'cjs',
    minifyIdentifiers: true,
    banner: { js: `'use strict';${META}` },
  });
}

/** What a site's pages load. A published site passes these files on, so each carries its own notices. */
async function bundleForBrowsers() {
  const result = await build({
    entryPoints: { site: 'src/browser/main.ts', style: 'src/browser/style.css' },
    outdir: 'dist/assets',
    target: ['chrome111', 'firefox115', 'safari16.4'],
    bundle: true,
    minify: true,
    metafile: true,
    logLevel: 'warning',
  });
  for (const [file, { inputs }] of Object.entries(result.metafile.outputs)) {
    const notices = [`adr-guard (MIT)\n\n${readFileSync('LICENSE', 'utf8')}`, licences(Object.keys(inputs))];
    appendFileSync(file, `/*!\n${notices.join('\n').replaceAll('*/', '* /')}*/\n`);
  }
  return result;
}

/** Keeps only the declarations that the public API reaches. */
function writeTypes() {
  const tsc = join(dirname(require.resolve('typescript/package.json')), 'bin', 'tsc');
  const flags = ['--declaration', '--emitDeclarationOnly', '--outDir', 'dist/all-types'];
  if (!isChecked) flags.push('--noCheck', '--singleThreaded');
  execFileSync(process.execPath, [tsc, ...flags], { stdio: ['ignore', 2, 2] });
  const reached = new Set([resolve('dist/all-types/index.d.ts')]);
  for (const file of reached) {
    const text = readFileSync(file, 'utf8');
    for (const [, path] of text.matchAll(/from '(\.[^']+)\.js'/g)) reached.add(resolve(dirname(file), `${path}.d.ts`));
    cpSync(file, join('dist/types', relative('dist/all-types', file)));
  }
  rmSync('dist/all-types', { recursive: true });
}

/** The pieces that a check may load. */
const OF_A_CHECK = [
  'main',
  'reader',
  'markdown',
  'rst',
  'asciidoc',
  'lexicons',
  'encoding',
  'drift',
  'scan',
  'is-candidate',
  'schema',
  'removals',
  'threads',
];

/** Bytecode for every function of those pieces and of their chunks. */
function writeBytecode() {
  const { __bytecode, __wrap } = require('./load.cjs');
  mkdirSync(`dist/${__bytecode}`);
  const pieces = readdirSync('dist');
  const names = new Set(OF_A_CHECK.map((name) => `${name}.cjs`));
  for (const name of names) {
    const text = readFileSync(`dist/${name}`, 'utf8');
    // Take names from the folder listing: a substring of `text` would pull all of `text` into the chunk's bytecode.
    for (const chunk of pieces) if (text.includes(`require("./${chunk}")`)) names.add(chunk);
    setFlagsFromString('--no-lazy');
    const script = new Script(__wrap(text), { filename: `adr-guard/dist/${name}` });
    // V8 accepts bytecode only under the flags that it was written with.
    setFlagsFromString('--lazy');
    writeFileSync(`dist/${__bytecode}/${name}.v8`, script.createCachedData());
  }
}

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
const results = await Promise.all([bundleEntries(), bundleInPieces(), bundleApart(), bundleForBrowsers()]);
chmodSync('dist/bin.cjs', 0o755);
writeFileSync('dist/schema.json', `${JSON.stringify(require('../dist/schema.cjs').configJsonSchema(), null, 2)}\n`);
writeFileSync(
  'dist/THIRD-PARTY-LICENSES.txt',
  licences(results.flatMap(({ metafile }) => Object.keys(metafile.inputs))),
);
writeTypes();
writeBytecode();
if (isChecked)
  for (const [name, file] of Object.entries(LAZY)) assertOnlyFunctions(file, require(`../dist/${name}.cjs`));
