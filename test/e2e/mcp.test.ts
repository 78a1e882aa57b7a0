import { once } from 'node:events';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, it, onTestFinished } from 'vitest';
import { bounded } from '../../src/mcp/bounded.js';
import { needs } from '../support/needs.js';
import { CLAIMS_2, cleanLog, linkTo, nygard, pathOf } from '../support/records.js';
import { BIN, repository, Sandbox } from '../support/sandbox.js';

async function connect(box, ...args) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp', ...args], cwd: box.root, env: box.env }),
  );
  onTestFinished(() => client.close());
  const call = (name, input = {}) => client.callTool({ name, arguments: input });
  const ask = async (name, input = undefined) => {
    const { isError, content, structuredContent } = await call(name, input);
    expect(isError, content[0].text).toBeFalsy();
    expect(JSON.parse(content[0].text)).toEqual(structuredContent);
    return structuredContent;
  };
  const refusal = async (name, input = undefined) => {
    const { isError, content } = await call(name, input);
    expect(isError).toBe(true);
    return content[0].text;
  };
  return { client, ask, refusal };
}

const FILES = {
  ...cleanLog(),
  [pathOf(1)]: nygard(1, { status: `Superseded by ${linkTo(3)}`, decision: 'Pigeons carry it.' }),
  [pathOf(3)]: nygard(3, {
    status: `Accepted\n\nSupersedes ${linkTo(1)}`,
    decision: 'Racks are ours.\n\n## Amendment\n\nOne is rented.',
  }),
  'src/shop/rack.ts': '// See ADR-0003.\n',
};

it('answers the official client with five read-only tools', async () => {
  const { client, ask } = await connect(repository(FILES));
  const { tools } = await client.listTools();
  expect(tools.filter(({ annotations }) => annotations.readOnlyHint).map(({ name }) => name)).toEqual([
    'decisions_for',
    'search_decisions',
    'get_decision',
    'pre_create',
    'verify',
  ]);
  const answers = await Promise.all([
    ask('decisions_for', { paths: ['src'] }),
    ask('search_decisions', { query: 'pigeon' }),
    ask('get_decision', { id: 1 }),
    ask('pre_create', { topic: 'Should we use pigeons?' }),
    ask('verify'),
  ]);
  expect(answers).toMatchObject([
    {
      decisions: [
        {
          id: 'ADR-0003',
          decision: { text: 'Racks are ours.' },
          addenda: [{ text: 'Amendment\n\nOne is rented.' }],
          files: ['src/shop/rack.ts'],
        },
      ],
    },
    { results: [{ path: pathOf(1), current: [pathOf(3)] }] },
    { record: { status: 'superseded' }, current: [pathOf(3)] },
    { proceed: true, warnings: [expect.stringContaining('0001-')] },
    { ok: true, records: 5 },
  ]);
});

it('gives an uncertain relation as such, and keeps the record in force', async () => {
  const hedged = nygard(4, { context: 'This ADR amends ADR-0003, I think.' });
  const { ask } = await connect(repository({ ...FILES, [pathOf(4)]: hedged }));
  const reason = 'neither record clearly says so';
  const uncertain = [{ relation: 'amended', by: 'ADR-0004', reason }];
  expect(await ask('get_decision', { id: 3 })).toMatchObject({
    record: { uncertain },
    amendedBy: [{ certain: false, reason }],
    current: [pathOf(3)],
    changes: [],
  });
  const { decisions } = await ask('decisions_for', { paths: ['src'] });
  expect(decisions).toMatchObject([{ id: 'ADR-0003', uncertain }]);
  expect(decisions[0]).not.toHaveProperty('changedBy');
});

it('sees the files and the config as they are at each call, and runs no trusted command', async () => {
  const box = repository(FILES).configure({ hooks: { enabled: true, before: ['touch ../ran'] } });
  box.ok('adr-guard trust --yes');
  const { ask } = await connect(box);
  const rules = async () => (await ask('verify')).findings.map(({ rule }) => rule);
  expect([await rules(), box.has('../ran')]).toEqual([[], false]);
  box.record(6, { ...CLAIMS_2, decision: 'Owls carry it.' });
  expect(await rules()).toEqual(['stale-status']);
  expect((await ask('search_decisions', { query: 'owls' })).results).toHaveLength(1);
  box.record(6, CLAIMS_2).configure({ rules: { 'stale-status': 'off', 'one-sided-supersession': 'off' } });
  expect([await rules(), (await ask('search_decisions', { query: 'owls' })).results]).toEqual([[], []]);
});

it('gives an error result for a bad argument, and goes on', async () => {
  const { ask, refusal } = await connect(repository(FILES));
  expect(await refusal('get_decision', { id: '99' })).toContain('there is no record 99');
  expect(await refusal('get_decision', { id: 'a\0b' })).toContain('NUL');
  expect(await refusal('search_decisions', { query: 7 })).toContain('query');
  expect(await refusal('verify', { fix: true })).toContain('fix');
  expect(await refusal('verify', { base: '--help' })).toContain('names no commit');
  expect((await ask('verify')).ok).toBe(true);
});

it('answers the calls that are still running when its input ends', () => {
  const clientInfo = { name: 'script', version: '1' };
  const requests = [
    { method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } },
    { method: 'tools/call', params: { name: 'get_decision', arguments: { id: '3' } } },
    { method: 'tools/call', params: { name: 'verify', arguments: {} } },
  ].map((request, id) => `${JSON.stringify({ jsonrpc: '2.0', id, ...request })}\n`);
  const box = repository(FILES).write({ '../requests': requests.join('') });
  const answers = box
    .ok('adr-guard mcp < ../requests')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(answers.map(({ id }) => id).sort()).toEqual([0, 1, 2]);
  expect(answers.find(({ id }) => id === 2).result.structuredContent.ok).toBe(true);
});

it('reads nothing outside the repository', async () => {
  const box = repository(FILES).write({ '../notes.txt': 'ADR-0003', '../config.json': '{ "private": 1 }' });
  const { ask, refusal } = await connect(box);
  expect(await refusal('decisions_for', { paths: ['../notes.txt'] })).toContain('outside the repository');
  box.ok(`mv docs ../docs && ln -s ../docs docs && echo Walrus >> ${pathOf(2)}`);
  expect((await ask('search_decisions', { query: 'walrus' })).results).toEqual([]);
  box.ok('ln -s ../config.json adr-guard.config.json');
  expect(await refusal('verify')).toBe(
    'cannot read adr-guard.config.json: it is reached by a symbolic link that leads out of the repository',
  );
});

it('serves the folder that it is given, also once that has become a repository', async () => {
  const box = new Sandbox().write({ [`shop/${pathOf(1)}`]: nygard(1) });
  const { ask, refusal } = await connect(box, '--cwd', 'shop');
  expect(await refusal('verify', { base: 'HEAD' })).toContain('needs a git repository');
  box.ok('cd shop && git init -q && git add -A && git commit -qm start');
  expect(await ask('verify', { base: 'HEAD' })).toMatchObject({ ok: true, records: 1 });
});

it.each([
  ['its input ends', (server) => server.stdin.end()],
  ['it is told to', (server) => server.kill('SIGTERM')],
])('stops when %s', async (when, stop) => {
  if (when === 'it is told to') needs('signals');
  const server = repository(FILES).start(['mcp']);
  server.stdin.write('{"jsonrpc":"2.0","id":1,"method":"ping"}\n');
  await once(server.stdout, 'data');
  stop(server);
  expect(await once(server, 'exit')).toEqual([0, null]);
});

it('bounds a result, and counts what it leaves out', () => {
  const result = bounded({ ok: false, findings: Array.from({ length: 400 }, () => ({ message: 'x'.repeat(90_000) })) });
  expect(JSON.stringify(result).length).toBeLessThanOrEqual(30_000);
  expect(result.findings.length).toBeGreaterThan(0);
  expect(result).toMatchObject({ ok: false, omitted: { findings: 400 - result.findings.length } });
});

it('follows the files that cite a record while the server lives', async () => {
  const box = repository({ ...cleanLog(), 'a.ts': '// See ADR-2.\n' });
  const { ask } = await connect(box);
  const citing = async () => (await ask('get_decision', { id: 2 })).citedBy.files;
  expect(await citing()).toEqual([{ path: 'a.ts', lines: [1] }]);
  box.write({ 'a.ts': '\n// See ADR-2.\n' });
  expect(await citing()).toEqual([{ path: 'a.ts', lines: [2] }]);
  box.save().ok('git mv a.ts b.ts');
  expect(await citing()).toEqual([{ path: 'b.ts', lines: [2] }]);
});
