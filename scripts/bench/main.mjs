// Times the built CLI, on generated repositories or on the commits of real ones. ADR_GUARD_BIN names another build.
import { existsSync, rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { installAdrkit, measureBesideAdrkit } from './adrkit.mjs';
import { measureCommands } from './commands.mjs';
import { measureExternal } from './external.mjs';
import { measureHistory } from './history.mjs';
import { BadInput, BIN, base } from './measure.mjs';
import { replayAll } from './replay.mjs';

const USAGE = `usage: node scripts/bench/main.mjs [--adrkit] [<records>...]
       node scripts/bench/main.mjs --external <count of logs>
       node scripts/bench/main.mjs --history <count of commits>
       node scripts/bench/main.mjs --replay <clone or git dir>... [--commits <count>] [--compare]`;
const FLAG = { type: 'boolean' };
const OPTIONS = {
  adrkit: FLAG,
  replay: FLAG,
  compare: FLAG,
  commits: { type: 'string' },
  external: { type: 'string' },
  history: { type: 'string' },
};

function countOf(what, text) {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new BadInput(`"${text}" is not a number of ${what}\n${USAGE}`);
  return Number(text);
}

function readArguments() {
  try {
    return parseArgs({ allowPositionals: true, options: OPTIONS });
  } catch (error) {
    throw new BadInput(`${error.message}\n${USAGE}`);
  }
}

async function measureGenerated(sizes, isBesideAdrkit) {
  const adrkit = isBesideAdrkit && installAdrkit();
  for (const size of sizes.length ? sizes : [1000, 10_000]) {
    console.log(`\n${size} records`);
    console.table(adrkit ? measureBesideAdrkit(adrkit, size) : await measureCommands(size));
  }
}

try {
  const { values, positionals } = readArguments();
  const { adrkit, replay, compare, commits, external, history } = values;
  if (replay && !positionals.length) throw new BadInput(`--replay needs a clone\n${USAGE}`);
  if (replay && adrkit) throw new BadInput(`--adrkit does not go with --replay\n${USAGE}`);
  if (!replay && (compare || commits)) throw new BadInput(`--commits and --compare need --replay\n${USAGE}`);
  const sizes = replay ? [] : positionals.map((size) => countOf('records', size));
  const count = countOf('commits', commits ?? '40');
  if (!existsSync(BIN)) throw new BadInput(`${BIN} does not exist; run \`npm run build\``);
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
  if (replay) process.exitCode = await replayAll(positionals, count, compare);
  else if (external !== undefined) console.table(measureExternal(countOf('logs', external)));
  else if (history !== undefined) console.table(measureHistory(countOf('commits', history)));
  else await measureGenerated(sizes, adrkit);
} catch (error) {
  if (!(error instanceof BadInput)) throw error;
  console.error(`error: ${error.message}`);
  process.exitCode = 2;
} finally {
  rmSync(base, { recursive: true, force: true });
}
