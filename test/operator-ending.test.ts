import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { runCommand } from '../src/operator/run.js';
import { Sandbox } from './support/sandbox.js';

// It takes Windows' way on every system, with a `SystemRoot` that has no `taskkill`.
vi.mock('node:child_process', async (original) => {
  const real = await original();
  const { platform } = process;
  const spawn = (...args) => {
    const pretence = vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
    const child = real.spawn(...args);
    pretence.mockReturnValue('win32');
    return child;
  };
  return { ...real, spawn };
});

it('ends a command that has timed out even if taskkill fails, and says what may be left', async () => {
  const { root } = new Sandbox();
  onTestFinished(() => vi.restoreAllMocks());
  // A loop of the shell's own, which leaves no process behind.
  const run = process.platform === 'win32' ? 'for /l %i in (1,0,2) do @rem' : 'while :; do :; done';
  const workspace = { root, env: { SYSTEMROOT: join(root, 'nowhere') }, repository: undefined };
  const notes = [];
  const result = await runCommand(
    'before',
    { run, timeoutSeconds: 0.1 },
    { workspace, occasion: 'verify', changed: [] },
    { interrupt: new AbortController().signal, say: (note) => notes.push(note) },
  );
  expect(result).toMatchObject({ ok: false, timedOut: true });
  expect(notes).toEqual([`\`${run}\` could not be stopped completely, so some of its processes may still run`]);
});
