import { once } from 'node:events';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { describe, expect, it, onTestFinished } from 'vitest';
import { decisionsFor, inspect, readLog, readRecord } from '../../src/index.js';
import { nygard } from '../support/records.js';
import { repository, Sandbox } from '../support/sandbox.js';

const [FOLDER, NAME, CODE] = ['décisions/adr', '0002-café.md', 'src/crème.ts'];
const pathsOf = (records) => records.map(({ path }) => path);
// Git on macOS lists every name composed.
const STORED =
  process.platform === 'darwin'
    ? [['NFC', 'NFD']]
    : [
        ['NFC', 'NFD'],
        ['NFD', 'NFC'],
      ];

describe.each(STORED)('a name that is stored in %s and typed in %s', (storedForm, typedForm) => {
  const [stored, typed] = [storedForm, typedForm].map((form) => (path) => path.normalize(form));
  const record = stored(`${FOLDER}/${NAME}`);
  const files = {
    [stored(`${FOLDER}/0001-log.md`)]: nygard(1),
    [record]: nygard(2),
    [stored(CODE)]: '// See ADR-0002.\n',
  };

  it('is found by the questions', () => {
    const box = repository(files);
    expect(box.json(typed(`for ${CODE}`)).files).toMatchObject([{ path: stored(CODE), decisions: [{ path: record }] }]);
    expect(pathsOf(box.json(typed(`brief ${CODE}`)).decisions)).toEqual([record]);
    expect(box.json(typed(`inspect ${FOLDER}/${NAME}`)).path).toBe(record);
    for (const id of [`${FOLDER}/${NAME}`, NAME, NAME.replace('.md', '')])
      expect(box.json(typed(`show ${id}`)).record.path).toBe(record);
    expect(box.json(typed(`verify ${FOLDER}`)).records).toBe(2);
    expect(box.ok(typed(`adr-guard graph ${FOLDER} --all`))).toContain('Poll for new mail');
  });

  it('is found by the edits, which make no second folder', () => {
    const box = repository(files);
    box.ok(typed(`adr-guard status ${FOLDER}/${NAME} deprecated`));
    expect(box.read(record)).toContain('Deprecated');
    box.ok(typed(`adr-guard new "Queue outgoing mail" --dir ${FOLDER}`));
    expect(box.has(stored(`${FOLDER}/0003-queue-outgoing-mail.md`))).toBe(true);
  });

  it('is found by the library, also outside git', async () => {
    const cwd = new Sandbox().write(files).root;
    expect(pathsOf((await decisionsFor([typed(CODE)], { cwd }))[0].decisions)).toEqual([record]);
    expect((await inspect(typed(CODE), { cwd })).path).toBe(stored(CODE));
    expect((await readRecord(typed(NAME), { cwd, dirs: [typed(FOLDER)] })).record.path).toBe(record);
    expect((await readLog({ cwd: join(cwd, typed('décisions')) })).records).toHaveLength(2);
  });

  it('is found by the server', async () => {
    const server = repository(files).start(['mcp']);
    onTestFinished(() => server.stdin.end() && once(server, 'exit'));
    const clientInfo = { name: 'test', version: '1' };
    for (const message of [
      { id: 1, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } },
      { id: 2, method: 'tools/call', params: { name: 'decisions_for', arguments: { paths: [typed(CODE)] } } },
    ])
      server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
    const answers = [];
    for await (const line of createInterface(server.stdout)) if (answers.push(JSON.parse(line)) === 2) break;
    expect(pathsOf(answers[1].result.structuredContent.decisions)).toEqual([record]);
  });

  it('is found where only git has it', () => {
    const box = repository(files);
    box.ok('git rm -rq .');
    expect(box.json(typed(`verify --rev HEAD ${FOLDER}`)).records).toBe(2);
    expect(box.save().json(typed(`list --rev HEAD~1 ${FOLDER}`)).records).toHaveLength(2);
  });

  it("is git's, where the disk has the other form, as on macOS", () => {
    const box = repository(files);
    renameSync(join(box.root, stored(CODE)), join(box.root, 'moved'));
    box.write({ '.git/info/exclude': `${typed(CODE)}\nmoved\n`, [typed(CODE)]: '' });
    expect(pathsOf(box.json(typed(`for ${CODE}`)).files)).toEqual([stored(CODE)]);
  });
});

it.skipIf(process.platform === 'darwin')('keeps two files apart whose names differ only so (not on macOS)', () => {
  const [composed, decomposed] = [CODE.normalize('NFC'), CODE.normalize('NFD')];
  const box = repository({
    'docs/adr/0001-log.md': nygard(1),
    'docs/adr/0002-mail.md': nygard(2),
    [composed]: '// See ADR-0001.\n',
    [decomposed]: '// See ADR-0002.\n',
  });
  expect(box.json(`for ${composed} ${decomposed}`).files).toMatchObject([
    { path: composed, decisions: [{ id: 'ADR-0001' }] },
    { path: decomposed, decisions: [{ id: 'ADR-0002' }] },
  ]);
});
