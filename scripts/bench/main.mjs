// Times the built CLI on generated repositories. Usage: npm run bench [-- [--adrkit] records...]
import { rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { installAdrkit, measureBesideAdrkit } from './adrkit.mjs';
import { measureCommands } from './commands.mjs';
import { base } from './measure.mjs';

try {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { adrkit: { type: 'boolean' } } });
  const adrkit = values.adrkit && installAdrkit();
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
  for (const size of positionals.length ? positionals.map(Number) : [1000, 10_000]) {
    console.log(`\n${size} records`);
    console.table(adrkit ? measureBesideAdrkit(adrkit, size) : await measureCommands(size));
  }
} finally {
  rmSync(base, { recursive: true, force: true });
}
