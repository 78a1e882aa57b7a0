import { existsSync } from 'node:fs';
import { join, sep } from 'node:path';
import { pastedPath } from '../base/pasted-path.js';
import { leavesRoot } from '../base/paths.js';
import { wayBetween } from '../repo/on-disk.js';

/** On Windows a `.cjs` file is no program, and cmd cannot start a shim by a path with `/`. */
function byPath(bin: string, cwd: string, home: string): string {
  const isOutside = leavesRoot(home);
  if (process.platform !== 'win32') return pastedPath(isOutside ? bin : `${home}/node_modules/.bin/adr-guard`);
  return `node ${pastedPath(isOutside ? bin.replaceAll(sep, '/') : wayBetween(cwd, bin))}`;
}

/** Installed in a project, the bin is not on the user's PATH, so a remedy can be pasted only with its runner in front. */
export function runnerOf(bin: string, cwd: string): string | undefined {
  if (!bin.includes('node_modules') || /[\\/](?:lib|npm|global[\\/].*)[\\/]node_modules[\\/]/.test(bin))
    return undefined;
  if (process.versions.pnp) return 'yarn adr-guard';
  const folder = bin.slice(0, bin.indexOf('node_modules'));
  const home = wayBetween(cwd, folder);
  // A runner looks only upward, so it would miss a package in a sub-folder, or in npx's own cache.
  if (!/^(?:\.\.\/?)*$/.test(home)) return byPath(bin, cwd, home);
  // npx refuses to run in a project that names pnpm under `devEngines`, as `pnpm init` does.
  return existsSync(join(folder, 'node_modules', '.pnpm')) ? 'pnpm exec adr-guard' : 'npx --no adr-guard';
}
