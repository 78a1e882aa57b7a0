import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { installTestTools } from '../test-tools.mjs';
import { BIN, base, env, median, time } from './measure.mjs';

writeFileSync(
  join(base, 'heap.cjs'),
  `process.on('SIGUSR2', () => {
    gc();
    const heap = Number((process.memoryUsage().heapUsed / 2 ** 20).toFixed(1));
    const peak = Math.round(process.resourceUsage().maxRSS / 1024);
    require('fs').writeFileSync(__filename + '.tmp', JSON.stringify({ 'peak MB': peak, 'heap MB': heap }));
    require('fs').renameSync(__filename + '.tmp', __dirname + '/heap');
  });`,
);

/** Each tool's median time, over 200 calls with an edit before each. Memory is the server's, after a collection. */
export async function measureServer(cwd, topic, edit) {
  installTestTools();
  const { Client, StdioClientTransport } = await import('../../test/support/mcp-client.mjs');
  const heapFile = join(base, 'heap');
  const client = new Client({ name: 'bench', version: '1' });
  const args = ['--expose-gc', '--require', join(base, 'heap.cjs'), BIN, 'mcp'];
  const transport = new StdioClientTransport({ command: process.execPath, args, cwd, env });
  await client.connect(transport);
  const heap = async () => {
    rmSync(heapFile, { force: true });
    process.kill(transport.pid, 'SIGUSR2');
    while (!existsSync(heapFile)) await sleep(50);
    return JSON.parse(readFileSync(heapFile, 'utf8'));
  };
  const calls = Object.entries({
    search_decisions: { query: topic },
    get_decision: { id: '9' },
    decisions_for: { paths: ['code.js'] },
    pre_create: { topic },
    verify: {},
  });
  const times = new Map(calls.map(([name]) => [name, []]));
  const memory = {};
  for (let call = 1; call <= 200; call++) {
    const [name, input] = calls[call % calls.length];
    edit(call);
    const start = performance.now();
    const { isError, content } = await client.callTool({ name, arguments: input });
    if (isError) throw new Error(`${name} failed: ${content[0].text}`);
    times.get(name).push(performance.now() - start);
    if (call === 100 || call === 200) memory[`mcp, after ${call} calls`] = await heap();
  }
  await client.close();
  const nodeStart = median(Array.from({ length: 15 }, () => time(cwd, ['-e', '0'])));
  const rows = [...times].map(([name, own]) => [
    `mcp ${name}`,
    { starts: Number((median(own) / nodeStart).toFixed(1)), ms: Math.round(median(own)) },
  ]);
  return { ...Object.fromEntries(rows), ...memory };
}
