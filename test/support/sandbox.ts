import { spawn, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { needs, needsBuild, needsToRun, needsToWrite } from './needs.js';
import { cleanLog, nygard, pathOf } from './records.js';
import { IS_WINDOWS, SHELL_FOLDERS, systemVariables, withSlashes } from './windows.js';

export const PROJECT = withSlashes(resolve(import.meta.dirname, '../..'));
export const BIN = `${PROJECT}/dist/bin.cjs`;

/** A temporary folder with its own HOME, in which the built CLI is on PATH. It is removed after the test. */
export class Sandbox {
  base = withSlashes(realpathSync.native(mkdtempSync(join(tmpdir(), 'adr-guard-test-'))));
  root = `${this.base}/work`;
  env = {
    PATH: [join(this.base, 'bin'), dirname(process.execPath), ...SHELL_FOLDERS, process.env.PATH].join(delimiter),
    HOME: join(this.base, 'home'),
    GIT_CONFIG_NOSYSTEM: '1',
    ...systemVariables(`${this.base}/home`),
  };
  #spellings = new Map();

  constructor() {
    onTestFinished(() => rmSync(this.base, { recursive: true, force: true, maxRetries: 5 }));
    needsBuild();
    mkdirSync(this.root);
    this.script('../bin/adr-guard', `exec "${withSlashes(process.execPath)}" "${BIN}" "$@"`);
    if (IS_WINDOWS) this.write({ '../bin/adr-guard.cmd': `@"${process.execPath}" "${BIN}" %*\r\n` });
    this.write({
      '../home/.gitconfig':
        '[user]\nname = Tester\nemail = tester@example.invalid\n[init]\ndefaultBranch = main\n[core]\neditor = true\n[protocol "file"]\nallow = always\n',
    });
  }

  run(command) {
    needsToRun(command);
    // On Windows, sh would read an argument's backslashes and wildcards twice.
    const { status, stdout, stderr } = spawnSync('sh', ['-c', IS_WINDOWS ? 'eval "$TEST_COMMAND"' : command], {
      cwd: this.root,
      env: IS_WINDOWS ? { ...this.env, TEST_COMMAND: command } : this.env,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
    expect(stderr).not.toMatch(/\n\s+at .+:\d+:\d+|which is a bug/);
    return { status, stdout, stderr, output: stdout + stderr };
  }

  start(args) {
    return spawn(process.execPath, [BIN, ...args], { cwd: this.root, env: this.env });
  }

  /** Runs a command that must pass, and gives all that it printed. */
  ok(command) {
    const { status, output } = this.run(command);
    expect(status, `${command}\n${output}`).toBe(0);
    return output;
  }

  /** Runs a command that must end with this code, and gives all that it printed. */
  fails(command, code = 1) {
    const { status, output } = this.run(command);
    expect(status, `${command}\n${output}`).toBe(code);
    return output;
  }

  json(args) {
    return JSON.parse(this.run(`adr-guard ${args} --format json`).stdout);
  }

  rules(args = 'verify') {
    return this.json(args).findings.map(({ rule }) => rule);
  }

  write(files) {
    for (const [path, content] of Object.entries(files)) {
      needsToWrite(path, this.#spellings);
      mkdirSync(dirname(join(this.root, path)), { recursive: true });
      writeFileSync(join(this.root, path), content);
    }
    return this;
  }

  script(path, body) {
    needsToRun(body);
    if (path.endsWith('/git')) needs('a script in the place of git');
    mkdirSync(dirname(join(this.root, path)), { recursive: true });
    writeFileSync(join(this.root, path), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  }

  read(path) {
    return readFileSync(join(this.root, path), 'utf8');
  }

  has(path) {
    return existsSync(join(this.root, path));
  }

  record(number, options = {}) {
    return this.write({ [pathOf(number, options.title)]: nygard(number, options) });
  }

  configure(config) {
    return this.write({ 'adr-guard.config.json': JSON.stringify(config) });
  }

  /** Commits everything without the hooks. */
  save() {
    this.ok('git add -A && git commit -q --no-verify --allow-empty -m saved');
    return this;
  }

  installHooks() {
    for (const hook of ['pre-commit', 'pre-merge-commit', 'pre-push'])
      this.script(`.git/hooks/${hook}`, `exec adr-guard ${hook} "$@"`);
    return this;
  }
}

export const COMMIT = 'git add -A && git commit -qm change';

/** A repository with these files committed, and pushed to `origin`. */
export function repository(files = cleanLog()) {
  const box = new Sandbox().write(files);
  box.ok(
    'git init -q . && git add -A && git commit -q --allow-empty -m start && git init -q --bare ../origin.git && git remote add origin ../origin.git && git push -qu origin main',
  );
  return box;
}

export function guardedRepository(files = cleanLog()) {
  return repository(files).installHooks();
}
