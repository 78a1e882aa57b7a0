import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { shellWord } from '../base/escape.js';
import { cleanPath, leavesRoot } from '../base/paths.js';

/** Installed in a project, the bin is not on the user's PATH, so a remedy can be pasted only with its runner in front. */
export function runnerOf(bin: string, cwd: string): string | undefined {
  if (!bin.includes('node_modules') || /[\\/](?:lib|npm|global[\\/].*)[\\/]node_modules[\\/]/.test(bin))
    return undefined;
  if (process.versions.pnp) return 'yarn adr-guard';
  const folder = bin.slice(0, bin.indexOf('node_modules'));
  const home = cleanPath(relative(cwd, folder));
  // A runner looks only upward, so it would miss a package in a sub-folder, or in npx's own cache.
  if (!/^(?:\.\.\/?)*$/.test(home)) return shellWord(leavesRoot(home) ? bin : `${home}/node_modules/.bin/adr-guard`);
  // npx refuses to run in a project that names pnpm under `devEngines`, as `pnpm init` does.
  return existsSync(join(folder, 'node_modules', '.pnpm')) ? 'pnpm exec adr-guard' : 'npx --no adr-guard';
}
