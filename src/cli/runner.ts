import { existsSync } from 'node:fs';
import { join, sep } from 'node:path';
import { pastedPath } from '../base/pasted-path.js';
import { leavesRoot } from '../base/paths.js';
import { relativeDiskPath } from '../repo/on-disk.js';

/**
 * The command that starts adr-guard by its path. On Windows it starts with `node`, because a `.cjs` file is not
 * executable there, and cmd cannot start a shim by a path that contains `/`.
 */
function commandByPath(bin: string, cwd: string, installFolder: string): string {
  const isOutside = leavesRoot(installFolder);
  if (process.platform !== 'win32') return pastedPath(isOutside ? bin : `${installFolder}/node_modules/.bin/adr-guard`);
  return `node ${pastedPath(isOutside ? bin.replaceAll(sep, '/') : relativeDiskPath(cwd, bin))}`;
}

const GLOBAL_INSTALL_PATH = /[\\/](?:lib|npm|global[\\/].*)[\\/]node_modules[\\/]/;

/**
 * Returns the command that the user must type to start this copy of adr-guard, such as `npx --no adr-guard`. A
 * project's copy is not on PATH, so suggested commands need this prefix. Undefined means that `adr-guard` alone works.
 */
export function pasteableCommand(bin: string, cwd: string): string | undefined {
  if (!bin.includes('node_modules') || GLOBAL_INSTALL_PATH.test(bin)) return undefined;
  if (process.versions.pnp) return 'yarn adr-guard';
  const folder = bin.slice(0, bin.indexOf('node_modules'));
  const installFolder = relativeDiskPath(cwd, folder);
  // npx and pnpm look only in this folder and its parents. They would miss a package that is installed in a sub-folder
  // or in npx's own cache.
  if (!/^(?:\.\.\/?)*$/.test(installFolder)) return commandByPath(bin, cwd, installFolder);
  // npx refuses to run in a project that names pnpm under `devEngines`, as `pnpm init` does.
  return existsSync(join(folder, 'node_modules', '.pnpm')) ? 'pnpm exec adr-guard' : 'npx --no adr-guard';
}
