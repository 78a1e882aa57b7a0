// Runs a command of `test/package.json`, which it installs first if need be.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { folder, installTestTools, lockfile } from './test-tools.mjs';

installTestTools();

const name = process.argv[2];
const { packages } = JSON.parse(lockfile);
const [path, { bin }] = Object.entries(packages).find(([, entry]) => entry.bin?.[name]);
const script = join(folder, path, bin[name]);
process.argv.splice(1, 2, script);
await import(pathToFileURL(script).href);
