// Runs a command of `test/package.json`. It first installs that package, unless it is as its lockfile says.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const folder = fileURLToPath(new URL('../test', import.meta.url));
const lockfile = readFileSync(join(folder, 'package-lock.json'), 'utf8');
const installed = join(folder, 'node_modules/.installed-from');

if (!existsSync(installed) || readFileSync(installed, 'utf8') !== lockfile) {
  execSync('npm ci --include=dev --ignore-scripts', { cwd: folder, stdio: ['ignore', 2, 2] });
  writeFileSync(installed, lockfile);
}

const name = process.argv[2];
const { packages } = JSON.parse(lockfile);
const [path, { bin }] = Object.entries(packages).find(([, entry]) => entry.bin?.[name]);
const script = join(folder, path, bin[name]);
process.argv.splice(1, 2, script);
await import(pathToFileURL(script).href);
