import { execSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const folder = fileURLToPath(new URL('../test', import.meta.url));
export const lockfile = readFileSync(join(folder, 'package-lock.json'), 'utf8');

/** Installs what `test/package.json` names, unless that is as its lockfile says. */
export function installTestTools() {
  const installed = join(folder, 'node_modules/.installed-from');
  if (existsSync(installed) && readFileSync(installed, 'utf8') === lockfile) return;
  execSync('npm ci --include=dev --ignore-scripts', { cwd: folder, stdio: ['ignore', 2, 2] });
  writeFileSync(installed, lockfile);
}
