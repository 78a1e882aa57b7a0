import { once } from 'node:events';
import { createRequire } from 'node:module';
import { describe, expect, it } from 'vitest';
import { needs } from '../support/needs.js';
import { CLAIMS_2, nygard, pathOf } from '../support/records.js';
import { COMMIT, guardedRepository } from '../support/sandbox.js';

const withCommands = (hooks) =>
  guardedRepository()
    .configure({ hooks: { enabled: true, ...hooks } })
    .save();
const TOUCH = { before: ['touch ../ran'] };
const EMPTY_COMMIT = 'git commit -q --allow-empty -m empty';
/** Leaves a child that ignores SIGTERM and keeps stderr open, so the run returns only once the whole group is dead. */
const STUBBORN = "(trap '' TERM; echo started >&2; sleep 20; touch ../survived) & wait";

describe('consent', () => {
  it('is not given by the config, by CI, or to verify by trust', () => {
    const box = withCommands(TOUCH);
    expect(box.ok(EMPTY_COMMIT)).toBe(
      'note: skipped 1 operator command: run `adr-guard trust` to review and allow them\n',
    );
    expect(box.ok('adr-guard trust --yes && CI=true adr-guard verify')).toContain('pass --hooks');
    expect(box.has('../ran')).toBe(false);
  });

  it("is not enough without the config's opt-in", () => {
    const box = withCommands({ ...TOUCH, enabled: false });
    expect(box.ok('adr-guard verify --hooks')).toContain('hooks.enabled');
    expect(box.has('../ran')).toBe(false);
  });

  it('covers worktrees, and no copy', () => {
    const box = withCommands(TOUCH);
    box.ok(`adr-guard trust --yes && cp -R . ../copy && cd ../copy && ${EMPTY_COMMIT}`);
    expect(box.has('../ran')).toBe(false);
    box.ok(`git worktree add -q ../linked && cd ../linked && ${EMPTY_COMMIT}`);
    expect(box.has('../ran')).toBe(true);
  });

  it('fails the hook with the difference when the commands change, until the user answers', () => {
    const box = withCommands(TOUCH);
    box.ok('adr-guard trust --yes');
    box.configure({ hooks: { enabled: true, before: [{ run: 'touch ../ran', gitEnv: true }] } });
    expect(box.fails(COMMIT)).toMatch(/- before: touch \.\.\/ran\n.*\+ before \(with git's variables\): touch/);
    box.ok(`adr-guard trust --deny && ${COMMIT}`);
    expect(box.has('../ran')).toBe(false);
  });

  it('is never assumed without a terminal', () => {
    const box = withCommands(TOUCH);
    expect(box.fails('echo y | adr-guard trust', 2)).toContain('--yes');
    expect(box.json('trust').state).toBe('unanswered');
  });
});

describe('running', () => {
  it('goes before, audit, after; runs all though one fails; and keeps stdout for the JSON', () => {
    needs("sh as the system's shell");
    const box = withCommands({
      before: ['echo noise; exit 3', `cp ../late.md ${pathOf(6)}`, { run: 'touch ../wrong', on: ['pre-push'] }],
      after: ['echo "$ADR_GUARD_HOOK $ADR_GUARD_RESULT $ADR_GUARD_ERRORS" > ../told'],
    }).write({ '../late.md': nygard(6, CLAIMS_2) });
    expect(box.json('verify --hooks')).toMatchObject({
      ok: false,
      findings: [{ rule: 'stale-status' }],
      commands: [{ phase: 'before', ok: false, exitCode: 3 }, { ok: true }, { phase: 'after', ok: true }],
    });
    expect([box.read('../told'), box.has('../wrong')]).toEqual(['verify failed 1\n', false]);
    expect(box.fails('adr-guard verify --hooks')).toContain('the before command `echo noise; exit 3` exited with 3');
  });

  it('runs `after` also when the audit cannot run', () => {
    needs("sh as the system's shell");
    const box = withCommands({ before: ['rm -r docs'], after: ['echo "$ADR_GUARD_RESULT" > ../told'] });
    expect(box.fails('adr-guard verify --hooks', 2)).toContain('found no decision records');
    expect(box.read('../told')).toBe('failed\n');
  });

  it("gives the root, the local bins, the changed records as data, no stdin and none of git's variables", () => {
    needs("sh as the system's shell");
    const box = withCommands({ before: ['report > ../seen'] });
    box.script('node_modules/.bin/report', 'echo "$PWD|$ADR_GUARD_CHANGED|$GIT_INDEX_FILE|$(cat)"');
    box
      .write({ 'docs/adr/0006-$(touch x).md': nygard(6) })
      .ok(`adr-guard trust --yes && git add docs && cd docs && git commit -qm new`);
    expect(box.read('../seen')).toBe(`${box.root}|docs/adr/0006-$(touch x).md||\n`);
  });

  it('ends the whole process group on a timeout', () => {
    needs("sh as the system's shell");
    const box = withCommands({ before: [{ run: STUBBORN, timeoutSeconds: 0.3 }] });
    expect(box.fails('adr-guard verify --hooks')).toContain('timed out');
    expect(box.has('../survived')).toBe(false);
  });

  it('ends it on Ctrl-C, and runs nothing more', async () => {
    needs('signals');
    const box = withCommands({ before: [STUBBORN], after: ['touch ../ran'] });
    const child = box.start(['verify', '--hooks']);
    let stderr = '';
    child.stderr.on('data', (chunk) => {
      stderr += chunk;
      if (/^started/m.test(chunk)) child.kill('SIGINT');
    });
    expect((await once(child, 'close'))[0]).toBe(130);
    expect([stderr.includes('interrupted'), box.has('../survived'), box.has('../ran')]).toEqual([true, false, false]);
  });

  it('does not start the commands again from within one', () => {
    needs("sh as the system's shell");
    const box = withCommands({ before: ['echo once >> ../count; adr-guard verify --hooks'] });
    box.ok('adr-guard verify --hooks');
    expect(box.read('../count')).toBe('once\n');
  });
});

describe('lint-staged', () => {
  const LINT_STAGED_BIN = createRequire(import.meta.url).resolve('lint-staged/bin');
  const LINT_STAGED = `node "${LINT_STAGED_BIN}" --quiet`;

  it('can call adr-guard', () => {
    const box = guardedRepository().write({ '.lintstagedrc.json': '{ "*.md": "adr-guard pre-commit" }' }).save();
    box.script('.git/hooks/pre-commit', LINT_STAGED);
    expect(box.record(6, CLAIMS_2).fails(COMMIT)).toContain('stale-status');
    box.record(6).ok(COMMIT);
  });

  it('can be a `before` command, whose edits the audit then sees', () => {
    const box = withCommands({ before: [{ run: LINT_STAGED, gitEnv: true }] });
    box.script(
      '../bin/soften',
      'for file; do sed "s/supersedes/amends/" "$file" > ../soft && cp ../soft "$file"; done',
    );
    box.write({ '.lintstagedrc.json': '{ "*.md": "soften" }' }).save();
    box.record(5, CLAIMS_2).ok('adr-guard trust --yes && git commit -qam softened');
    expect(box.ok(`git show HEAD:${pathOf(5)}`)).toContain('amends ADR-0002');
  });
});
