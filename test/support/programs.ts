import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { afterAll } from 'vitest';
import { consumer } from './packed.js';
import { PROJECT } from './sandbox.js';

// For `npm run test:managers`: the real programs, from the npm registry and from conda-forge.

const folder = mkdtempSync(join(tmpdir(), 'adr-guard-programs-'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const run = (program, args, options = {}) =>
  execFileSync(program, args, { cwd: folder, encoding: 'utf8', stdio: 'pipe', ...options }).trim();
const fetched = new Map();

function fetchOnce(spec, fetch) {
  if (!fetched.has(spec)) {
    const prefix = join(folder, spec.replace(/\W+/g, '-'));
    mkdirSync(join(prefix, 'bin'), { recursive: true });
    fetch(prefix);
    fetched.set(spec, join(prefix, 'bin'));
  }
  return fetched.get(spec);
}

/** Each gives a folder for PATH that holds these commands, and none that came along with them. */
export function fromConda(spec, commands = [spec]) {
  return fetchOnce(spec, (prefix) => {
    run('micromamba', ['create', '--quiet', '--yes', '--prefix', join(prefix, 'env'), '-c', 'conda-forge', spec]);
    for (const name of commands) symlinkSync(join(prefix, 'env/bin', name), join(prefix, 'bin', name));
  });
}

export function fromNpm(spec, commands = [/([^/@]+)(?:@\d+)?$/.exec(spec)[1]]) {
  return fetchOnce(spec, (prefix) => {
    writeFileSync(join(prefix, 'package.json'), '{}');
    run('npm', ['install', '--engine-strict=false', spec], { cwd: prefix });
    for (const name of commands) symlinkSync(join(prefix, 'node_modules/.bin', name), join(prefix, 'bin', name));
  });
}

/** The last commit, outside the checkout. */
export function sourceUrl() {
  const bin = fetchOnce('source', (prefix) =>
    run('git', ['clone', '-q', '--bare', PROJECT, `${prefix}/bin/guard.git`]),
  );
  return `file://${bin}/guard.git`;
}

export const lastCommit = () => run('git', ['rev-parse', 'HEAD'], { cwd: PROJECT });

export function tarball() {
  const pack = (prefix) =>
    run('sh', ['-c', typed('docs/guides/install.md', /`(npm pack .*?)`/)], { cwd: `${prefix}/bin` });
  const { version } = JSON.parse(readFileSync(join(PROJECT, 'package.json'), 'utf8'));
  return join(fetchOnce('tarball', pack), `adr-guard-${version}.tgz`);
}

/** What the pattern finds in a page of the manual, with the blanks filled in. */
export function typed(page, pattern, url = undefined) {
  return pattern
    .exec(readFileSync(join(PROJECT, page), 'utf8'))[1]
    .replaceAll('<URL of this repository>', () => url ?? sourceUrl())
    .replaceAll('<commit>', lastCommit)
    .replaceAll('<tarball>', tarball);
}

/** A project that can reach the registry, with these folders first on PATH, and a global folder of its own. */
export function online(files, ...folders) {
  const box = consumer(files);
  const registry = run('npm', ['config', 'get', 'registry']);
  const network = Object.entries(process.env).filter(([name]) => /proxy|^NODE_EXTRA_CA_CERTS$|^SSL_CERT/i.test(name));
  Object.assign(box.env, Object.fromEntries(network), {
    PATH: [...folders, box.env.PATH].join(delimiter),
    npm_config_userconfig: `${homedir()}/.npmrc`,
    npm_config_cache: `${homedir()}/.npm`,
    npm_config_prefix: box.base,
    YARN_NPM_REGISTRY_SERVER: registry,
  });
  box.write({ '../home/.yarnrc': `registry "${registry}"\n` }).ok('mkdir ../lib');
  return box;
}
