import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { path, stagedLog, words } from './log.mjs';
import { BIN, base, median, time } from './measure.mjs';

const VERSION = '0.13.0';
const RUNS = 7;

/** Into the scratch folder, so that it is no dependency of ours. Gives its bin. */
export function installAdrkit() {
  execSync(`npm install --prefix . --ignore-scripts --silent @adrkit/cli@${VERSION}`, { cwd: base, stdio: 'inherit' });
  return join(base, 'node_modules/@adrkit/cli/dist/index.js');
}

/** Our time as a share of that of `adrkit lint`, the two run in turn on one log. */
export function measureBesideAdrkit(adrkit, size) {
  const { cwd, stage, commit } = stagedLog('adrkit', size);
  commit();
  const beside = (args, prepare = () => {}) => {
    const pair = () => {
      prepare();
      return [time(cwd, [BIN, ...args]), time(cwd, [adrkit, 'lint', '--dir', 'adr'])];
    };
    pair();
    const pairs = Array.from({ length: RUNS }, pair);
    return {
      'adr-guard ms': Math.round(median(pairs.map(([ours]) => ours))),
      'adrkit ms': Math.round(median(pairs.map(([, theirs]) => theirs))),
      ratio: Number(median(pairs.map(([ours, theirs]) => ours / theirs)).toFixed(2)),
    };
  };
  return {
    'verify, cold': beside(['verify', '--no-cache']),
    'verify, cached': beside(['verify']),
    'commit that rewords a record': beside(['pre-commit'], () => stage(path(1), `\n${words(9)}.\n`)),
  };
}
