// Runs after `npm ci` in a checkout, and when a package manager installs the package from a git URL.
import { execFileSync, execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { hashOf } from './reader-version.mjs';

// stdout belongs to `npm pack --json`.
const stdio = ['ignore', 2, 2];

/** A global install from git, as the pre-commit framework does it, leaves the build tools out. */
function installBuildTools() {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_config_(?:global|prefix|omit)/i.test(name)),
  );
  execSync('npm ci --include=dev --ignore-scripts --global=false', { env, stdio });
}

/** npm prepares a git dependency twice: after it has installed the build tools, and again as it packs. */
function buildOnce() {
  const file = 'dist/built-from';
  const inputs = hashOf(['src', 'scripts', 'package.json', 'tsconfig.json', 'LICENSE']);
  const stamp = `${inputs} ${process.version} ${process.platform} ${process.arch}\n`;
  if (existsSync(file) && readFileSync(file, 'utf8') === stamp) return;
  // esbuild and tsc are Go programs, which then spend less on collecting garbage.
  execFileSync(process.execPath, ['scripts/build.mjs', '--unchecked'], { stdio, env: { GOGC: '400', ...process.env } });
  writeFileSync(file, stamp);
}

/** Gives npm scripts, npx and our hooks the commands of `test/package.json`, without installing them yet. */
function offerTestTools() {
  mkdirSync('node_modules/.bin', { recursive: true });
  for (const name of ['biome', 'lint-staged', 'vitest']) {
    const file = `node_modules/.bin/${name}`;
    if (existsSync(file)) continue;
    writeFileSync(file, `#!/bin/sh\nexec node "\${0%/*}/../../scripts/tool.mjs" ${name} "$@"\n`, {
      mode: 0o755,
    });
    writeFileSync(`${file}.cmd`, `@node "%~dp0..\\..\\scripts\\tool.mjs" ${name} %*\r\n`);
  }
}

if (!existsSync('node_modules/esbuild')) installBuildTools();
buildOnce();
offerTestTools();
if (existsSync('.git')) (await import('husky')).default();
