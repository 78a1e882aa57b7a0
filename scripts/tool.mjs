// Runs a command of `test/package.json`. It first installs that package, if it is missing or older than its lockfile.
import { execSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const folder = fileURLToPath(new URL('../test', import.meta.url));
const changed = (file) => statSync(join(folder, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changed('node_modules/.package-lock.json') < changed('package-lock.json'))
  execSync('npm ci --include=dev --ignore-scripts', { cwd: folder, stdio: ['ignore', 2, 2] });

const name = process.argv[2];
const { packages } = JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8'));
const [path, { bin }] = Object.entries(packages).find(([, entry]) => entry.bin?.[name]);
const script = join(folder, path, bin[name]);
process.argv.splice(1, 2, script);
await import(pathToFileURL(script).href);
