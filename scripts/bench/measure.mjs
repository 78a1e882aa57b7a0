import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export const BIN = resolve('dist/bin.cjs');
export const base = mkdtempSync(join(tmpdir(), 'adr-guard-bench-'));
// Nothing is inherited: NODE_EXTRA_CA_CERTS alone would triple the yardstick.
export const env = { PATH: process.env.PATH, HOME: base, GIT_CONFIG_NOSYSTEM: '1' };
writeFileSync(join(base, '.gitconfig'), '[user]\nname = Bench\nemail = bench@example.invalid\n[gc]\nauto = 0\n');
writeFileSync(
  join(base, 'peak.cjs'),
  `process.on('exit', () => require('fs').writeFileSync(__filename + '.kb', String(process.resourceUsage().maxRSS)));`,
);

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** How many milliseconds Node takes with these arguments. */
export function time(cwd, argv, { input, status: expected = 0 } = {}) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, argv, {
    cwd,
    env,
    input,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (status !== expected) throw new Error(`${argv.join(' ')} exited with ${status}: ${(stdout + stderr).slice(-400)}`);
  return performance.now() - start;
}

/** `prepare` comes before each run, and is not timed. */
export function measure(cwd, args, { runs = 5, prepare = () => {}, ...options } = {}) {
  const run = (...flags) => {
    prepare();
    return time(cwd, [...flags, BIN, ...args], options);
  };
  // It may fill a cache. What is timed only once is cold.
  if (runs > 1) run();
  run('--require', join(base, 'peak.cjs'));
  const pairs = Array.from({ length: runs }, () => [run(), median([1, 2, 3].map(() => time(cwd, ['-e', '0'])))]);
  return {
    starts: Number(median(pairs.map(([run, start]) => run / start)).toFixed(1)),
    ms: Math.round(median(pairs.map(([run]) => run))),
    'peak MB': Math.round(readFileSync(join(base, 'peak.cjs.kb'), 'utf8') / 1024),
  };
}
