// Runs after `npm ci` in a checkout, and when npm installs the package from a git URL.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// A global install from git, as the pre-commit framework does it, leaves the build tools out.
if (!existsSync('node_modules/esbuild')) {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_config_(?:global|prefix|omit)/i.test(name)),
  );
  execSync('npm ci --include=dev --ignore-scripts --global=false', { env, stdio: ['ignore', 2, 2] });
}
await import('./build.mjs');
// husky's own bin writes to stdout, which `npm pack --json` owns.
if (existsSync('.git')) (await import('husky')).default();
