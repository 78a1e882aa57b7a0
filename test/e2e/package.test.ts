import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, it, onTestFinished } from 'vitest';
import { consumer, expectBlocksAndPasses, packed } from '../support/packed.js';
import { blocksOf } from '../support/pages.js';
import { CLAIMS_2, pathOf } from '../support/records.js';
import { COMMIT, PROJECT } from '../support/sandbox.js';

const tarballs = packed();
const NPM = 'npm --offline --no-audit --no-fund';

function installed() {
  const box = consumer();
  box.ok(`${NPM} install --save-dev "${tarballs.husky}" "${tarballs.guard}"`);
  return box;
}

it('holds only what it needs, with the schema and the licences', () => {
  expect(tarballs.files.filter((path) => !/^(?:dist|hooks|docs|adrs)\//.test(path)).sort()).toEqual([
    'CHANGELOG.md',
    'CONTRIBUTING.md',
    'LICENSE',
    'README.md',
    'package.json',
  ]);
  expect(tarballs.files).toEqual(expect.arrayContaining(['dist/schema.json', 'dist/THIRD-PARTY-LICENSES.txt']));
});

it('holds every page that its pages link to', () => {
  const linked = tarballs.files
    .filter((path) => path.endsWith('.md'))
    .flatMap((page) => {
      const prose = readFileSync(join(PROJECT, page), 'utf8').replace(/(`+)[\s\S]*?\1/g, '');
      return Array.from(prose.matchAll(/\]\(([^):#]+)[)#]/g), ([, path]) => posix.join(posix.dirname(page), path));
    });
  expect(linked).toContain('docs/guides/server.md');
  expect(linked.filter((path) => !tarballs.files.includes(path))).toEqual([]);
});

it("blocks the README's commit, and passes it after the README's remedy", () => {
  const box = installed();
  box.ok('git rm -qr docs && git commit -qm "No log" && npx --no adr-guard init');
  const [, fault, shown, remedy] = blocksOf('README.md').map(({ body }) => body);
  expect(box.fails(`set -e\n${fault}`)).toContain(shown);
  expect(box.ok(`set -e\n${remedy}`)).not.toContain('warning');
  expect(box.ok('git log -1 --format=%s')).toBe('Use a wiki\n');
});

it('words its help and its remedies so that they run as they are printed', () => {
  const box = installed();
  const usage = /Run `(.*)` for usage/.exec(box.fails('npx --no adr-guard verfy', 2))[1];
  expect(box.ok(usage)).toContain('Examples:\n  npx --no adr-guard init\n');
  expect(box.ok('npx --no adr-guard verify --help')).toMatch(/^Usage: adr-guard verify/);
  expect(box.ok('npx --no -- adr-guard --version')).toMatch(/^2\.\d+\.\d+\n$/);
  box.record(6, CLAIMS_2).ok('mv node_modules ../bin');
  box.ok(/run `(.*?)`/.exec(box.fails('../bin/node_modules/.bin/adr-guard verify'))[1]);
  expect(box.read(pathOf(2))).toContain('Superseded by');
});

it("guards a teammate's fresh clone after an install, and lets a production install pass", () => {
  const box = installed();
  box.ok(`npx --no adr-guard init && ${COMMIT} && git push -q && cd .. && rm -rf work && git clone -q origin.git work`);
  box.ok(`${NPM} ci --omit=dev && ${NPM} ci`);
  expectBlocksAndPasses(box);
  expect(box.ok('npx --no adr-guard explain stale-status')).toContain('Wrong:');
});

it.each([
  ['in the root', 0, 'root'],
  ['in another folder', 1, 'base'],
])("serves an agent that starts %s, by the manual's snippet and with Node alone", async (_, nth, folder) => {
  const box = installed();
  const root = box.root.replaceAll('\\', '/');
  const snippet = readFileSync(join(PROJECT, 'docs/guides/coding-agents.md'), 'utf8').match(/^\{ "mcpServers".*/gm)[
    nth
  ];
  const filled = snippet.replace('<node_modules>', '<repository>/node_modules').replaceAll('<repository>', root);
  const server = JSON.parse(filled).mcpServers['adr-guard'];
  expect(server.command).toBe('node');
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ ...server, cwd: box[folder], env: box.env }));
  onTestFinished(() => client.close());
  expect((await client.callTool({ name: 'verify', arguments: {} })).structuredContent.records).toBe(5);
});

it("runs the API page's example from ESM, and types it from TypeScript", () => {
  const example = /```js\n([\s\S]*?)```/.exec(readFileSync(join(PROJECT, 'docs/reference/api.md'), 'utf8'))[1];
  const box = installed().write({
    'use.js': example,
    'use.ts': `${example}\n// @ts-expect-error\nconst wrong: number = report.findings[0]?.rule;\n`,
    'tsconfig.json':
      '{ "compilerOptions": { "strict": true, "module": "nodenext", "target": "es2022", "noEmit": true, "types": [] }, "files": ["use.ts"] }',
  });
  expect(box.ok('node use.js')).toBe("5 true\ntrue\n[ { relation: 'supersedes', number: 5 } ]\n");
  expect(box.ok(`node "${PROJECT}/node_modules/typescript/bin/tsc"`)).toBe('');
});
