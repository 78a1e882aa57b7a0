import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect } from 'vitest';
import { CLAIMS_2, cleanLog } from './records.js';
import { COMMIT, PROJECT, repository } from './sandbox.js';

/** Packs what is built. It packs a copy with no scripts, so that no rebuild pulls `dist` from under the other tests. */
export function packed() {
  const tarballs = { folder: '', guard: '', husky: '', files: [] };
  beforeAll(() => {
    tarballs.folder = mkdtempSync(join(tmpdir(), 'adr-guard-pack-'));
    const copy = join(tarballs.folder, 'copy');
    const manifest = JSON.parse(readFileSync(join(PROJECT, 'package.json'), 'utf8'));
    for (const path of [...manifest.files, 'README.md', 'LICENSE'])
      cpSync(join(PROJECT, path), join(copy, path), { recursive: true });
    writeFileSync(join(copy, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
    const pack = (folder) =>
      JSON.parse(
        execFileSync('npm', ['pack', '--json', folder], {
          cwd: tarballs.folder,
          encoding: 'utf8',
          shell: process.platform === 'win32',
        }),
      )[0];
    const guard = pack(copy);
    tarballs.files = guard.files.map(({ path }) => path);
    tarballs.guard = join(tarballs.folder, guard.filename);
    tarballs.husky = join(tarballs.folder, pack(join(PROJECT, 'node_modules/husky')).filename);
  });
  afterAll(() => rmSync(tarballs.folder, { recursive: true, force: true }));
  return tarballs;
}

/** A project with a log, and with no adr-guard on PATH. */
export function consumer(files = {}) {
  const box = repository({
    ...cleanLog(),
    'package.json': '{ "name": "shop", "private": true, "type": "module" }\n',
    '.gitignore': 'node_modules\n.yarn\n.pnp.*\n',
    ...files,
  });
  box.ok('rm ../bin/adr-guard*');
  return box;
}

/** A real commit and a real push are blocked, and pass after the remedy, which is run as it is printed. */
export function expectBlocksAndPasses(box, guard = undefined) {
  const refusal = box.record(6, CLAIMS_2).fails(COMMIT);
  expect(refusal).toContain('stale-status');
  expect(box.save().fails('git push -q')).toContain('stale-status');
  const remedy = guard ? `${guard} supersede 2 --by 6` : /`([^`]* supersede 2 --by 6)`/.exec(refusal)[1];
  box.ok(`${remedy} && ${COMMIT} && git push -q`);
}
