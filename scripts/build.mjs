// Bundles src/ into dist/, with the type declarations, the config's JSON Schema and the bundled packages' licences.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative, resolve } from 'node:path';
import { build } from 'esbuild';
import { readerVersion } from './reader-version.mjs';

const require = createRequire(import.meta.url);

// Each of these becomes a file of its own, loaded when one of its functions is first called. The source keeps plain
// imports. Such a module may export only functions, and shares no state with its importers.
const LAZY = {
  main: 'src/cli/main.ts',
  occasional: 'src/cli/occasional.ts',
  reader: 'src/record/read.ts',
  remark: 'src/record/markdown/remark-marks.ts',
  yaml: 'src/record/front-matter/yaml.ts',
  toml: 'src/record/front-matter/toml.ts',
  codecs: 'src/base/codecs.ts',
  'yaml-config': 'src/config/yaml-config.ts',
  'yaml-blocks': 'src/install/yaml-blocks.ts',
  schema: 'src/config/schema.ts',
  'json-config': 'src/config/json-config.ts',
  ignore: 'src/config/ignore.ts',
  history: 'src/git/history.ts',
};

const common = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  external: ['husky'],
  mainFields: ['module', 'main'],
  minifySyntax: true,
  minifyWhitespace: true,
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
};

async function exportsOf(file) {
  const { metafile } = await build({
    entryPoints: [file],
    format: 'esm',
    write: false,
    metafile: true,
    outdir: 'dist',
  });
  return Object.values(metafile.outputs)[0].exports;
}

function lazyModules(entry) {
  return {
    name: 'lazy-modules',
    setup(bundler) {
      bundler.onResolve({ filter: /^\.\/[\w-]+\.cjs$/ }, ({ path }) => ({ path, external: true }));
      bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
        const [name, file] = Object.entries(LAZY).find(([, source]) => resolve(source) === path) ?? [];
        if (!name || file === entry) return undefined;
        const forward = (key) => `export const ${key} = (...args) => require('./${name}.cjs').${key}(...args);`;
        return { contents: (await exportsOf(file)).map(forward).join('\n') };
      });
    },
  };
}

function bundle(entry, outfile, format) {
  const define = { READER_VERSION: JSON.stringify(readerVersion()) };
  const banners = {
    cjs: `'use strict';const __moduleUrl=()=>require('node:url').pathToFileURL(__filename).href,__meta={get url(){return __moduleUrl()}};`,
    esm: `import{createRequire}from'node:module';const require=createRequire(import.meta.url);`,
  };
  if (format === 'cjs') define['import.meta'] = '__meta';
  return build({
    ...common,
    entryPoints: [entry],
    outfile,
    format,
    define,
    banner: { js: banners[format] },
    plugins: [lazyModules(entry)],
  });
}

/** Keeps only the declarations that the public API reaches. */
function writeTypes() {
  const tsc = join(dirname(require.resolve('typescript/package.json')), 'bin', 'tsc');
  execFileSync(process.execPath, [tsc, '--declaration', '--emitDeclarationOnly', '--outDir', 'dist/all-types'], {
    stdio: ['ignore', 2, 2],
  });
  const reached = new Set([resolve('dist/all-types/index.d.ts')]);
  for (const file of reached) {
    const text = readFileSync(file, 'utf8');
    for (const [, path] of text.matchAll(/from '(\.[^']+)\.js'/g)) reached.add(resolve(dirname(file), `${path}.d.ts`));
    cpSync(file, join('dist/types', relative('dist/all-types', file)));
  }
  rmSync('dist/all-types', { recursive: true });
}

function writeLicences(results) {
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((candidate) => /^licen[sc]e/i.test(candidate));
    const text = file ? readFileSync(join(folder, file), 'utf8').trim() : 'The package ships no licence file.';
    return `${name} ${version} (${license})\n\n${text}\n`;
  });
  writeFileSync('dist/THIRD-PARTY-LICENSES.txt', notices.join(`\n${'-'.repeat(80)}\n\n`));
}

rmSync('dist', { recursive: true, force: true });
const results = await Promise.all([
  bundle('src/bin.ts', 'dist/bin.cjs', 'cjs'),
  bundle('src/index.ts', 'dist/index.js', 'esm'),
  ...Object.entries(LAZY).map(([name, entry]) => bundle(entry, `dist/${name}.cjs`, 'cjs')),
]);
chmodSync('dist/bin.cjs', 0o755);
writeFileSync('dist/schema.json', `${JSON.stringify(require('../dist/schema.cjs').configJsonSchema(), null, 2)}\n`);
writeLicences(results);
writeTypes();
