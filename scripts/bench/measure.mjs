import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A path as the user typed it. `npm run` has since moved to the package's folder. */
export const typedPath = (path) => resolve(process.env.INIT_CWD ?? '.', path);
export const BIN = typedPath(
  process.env.ADR_GUARD_BIN || fileURLToPath(new URL('../../dist/bin.cjs', import.meta.url)),
);
export const base = mkdtempSync(join(tmpdir(), 'adr-guard-bench-'));
// Nothing is inherited: NODE_EXTRA_CA_CERTS alone would triple the yardstick.
export const env = { PATH: process.env.PATH, HOME: base, GIT_CONFIG_NOSYSTEM: '1' };
writeFileSync(join(base, '.gitconfig'), '[user]\nname = Bench\nemail = bench@example.invalid\n[gc]\nauto = 0\n');
writeFileSync(
  join(base, 'peak.cjs'),
  `process.on('exit', () => require('fs').writeFileSync(__filename + '.kb', String(process.resourceUsage().maxRSS)));`,
);

/** With these arguments, Node leaves its peak memory for `peakMegabytes`. */
export const NOTING_PEAK = ['--require', join(base, 'peak.cjs')];
export const peakMegabytes = () => Math.round(readFileSync(join(base, 'peak.cjs.kb'), 'utf8') / 1024);

/** Shown as a message, without a stack. */
export class BadInput extends Error {}

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(Math.floor(values.length * share), values.length - 1)];
export const median = (values) => percentile(values, 0.5);

export function runNode(cwd, argv, options) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, argv, {
    cwd,
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    ...options,
  });
  return { ms: performance.now() - start, status, output: stdout + stderr };
}

/** How many milliseconds Node takes with these arguments. */
export function time(cwd, argv, { input, status: expected = 0 } = {}) {
  const { ms, status, output } = runNode(cwd, argv, { input });
  if (status !== expected) throw new Error(`${argv.join(' ')} exited with ${status}: ${output.slice(-400)}`);
  return ms;
}

/** How many milliseconds Node takes to start, under the machine's present load. */
export const nodeStart = (cwd) => median([1, 2, 3].map(() => time(cwd, ['-e', '0'])));

/** `prepare` comes before each run, and is not timed. */
export function measure(cwd, args, { runs = 5, prepare = () => {}, ...options } = {}) {
  const run = (...flags) => {
    prepare();
    return time(cwd, [...flags, BIN, ...args], options);
  };
  // It may fill a cache. What is timed only once is cold.
  if (runs > 1) run();
  run(...NOTING_PEAK);
  const pairs = Array.from({ length: runs }, () => [run(), nodeStart(cwd)]);
  return {
    starts: Number(median(pairs.map(([run, start]) => run / start)).toFixed(1)),
    ms: Math.round(median(pairs.map(([run]) => run))),
    'peak MB': peakMegabytes(),
  };
}
