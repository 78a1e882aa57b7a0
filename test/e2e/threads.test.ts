import { once } from 'node:events';
import { join } from 'node:path';
import { MessageChannel, Worker } from 'node:worker_threads';
import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { factsAsJson } from '../../src/record/read.js';
import { nygard, pathOf, upTo } from '../support/records.js';
import { PROJECT, repository } from '../support/sandbox.js';

const PROSE = 'The team weighed cost and risk, and then weighed them once more.\n\n'.repeat(60);

/** Each says something of its own, so that facts that went to the wrong file would show. */
function largeLog() {
  const remark = fc.oneof(
    fc.nat(1300).map((number) => `This ADR supersedes ADR-${number}.`),
    fc.nat(9999).map((number) => `See [this](${number}-gone.md).`),
    fc.nat(1300).map((number) => `Ersetzt ADR-${number}, größtenteils.`),
  );
  const remarks = fc.sample(remark, 1200);
  const records = upTo(remarks.length).map((number) => {
    const title = `Take step ${number}`;
    const prose = number === 700 ? PROSE.repeat(200) : PROSE;
    return [pathOf(number, title), nygard(number, { title, context: prose + remarks[number - 1] })];
  });
  return Object.fromEntries(records);
}

it('says the same of a large log with helpers, from their cache, and when they are missing, fail or never answer', () => {
  const box = repository(largeLog());
  const said = box.fails('adr-guard verify --format json');
  expect(JSON.parse(said).findings.length).toBeGreaterThan(500);
  expect(box.fails('adr-guard verify --format json')).toBe(said);
  expect(box.json('verify --no-cache --rev HEAD')).toEqual(JSON.parse(said));

  box.ok(`mkdir ../copy && cp -R ${PROJECT}/dist ${PROJECT}/package.json ../copy`);
  for (const change of ['echo "throw 1" >', 'echo "for (;;);" >', 'rm']) {
    box.ok(`${change} ../copy/dist/thread.cjs`);
    const { status, stdout } = box.run('node ../copy/dist/bin.cjs verify --no-cache --format json');
    expect([status, JSON.parse(stdout).findings]).toEqual([1, JSON.parse(said).findings]);
  }
});

it('reads on a helper what the main thread reads', async () => {
  const files = [
    { path: 'a.md', role: 'record', content: Buffer.from(`\ufeff${nygard(2)}`, 'utf16le') },
    { path: 'b.rst', role: 'record', content: Buffer.from('Größe\n=====\n\n:Status: Accepted\n') },
    { path: 'README.md', role: 'index', content: Buffer.from('- [One](0001-a.md) (Rejected)\n') },
    { path: 'c.md', role: 'record', content: Buffer.alloc(0) },
  ];
  const { port1, port2 } = new MessageChannel();
  const helper = new Worker(join(PROJECT, 'dist/thread.cjs'), { workerData: port2, transferList: [port2] });
  onTestFinished(() => helper.terminate());
  port1.postMessage(files.map((file) => ({ ...file, content: new Uint8Array(file.content) })));
  expect(await once(port1, 'message')).toEqual([files.map(factsAsJson)]);
});
