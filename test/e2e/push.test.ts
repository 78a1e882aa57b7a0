import { expect, it } from 'vitest';
import { CLAIMS_2, RETIRED_BY_6 } from '../support/records.js';
import { guardedRepository } from '../support/sandbox.js';

function withFaultyBranch() {
  const box = guardedRepository();
  box.ok('git branch clean && git checkout -qb faulty');
  box.record(6, CLAIMS_2).save().ok('git checkout -q main');
  return box;
}

it.each([
  ['one of several refs', 'git push -q origin clean faulty', 'faulty'],
  ['an annotated tag', 'git tag -am one v1 faulty && git push -q origin v1', 'v1'],
  ['a revision with a space', "git push -q origin 'faulty@{0 seconds ago}:refs/heads/copy'", 'copy'],
  ['a push by URL', 'git push -q ../origin.git faulty', 'faulty'],
  ['a fast-forward, which no commit hook saw', 'git merge -q faulty && git push -q', 'main'],
  [
    "the pre-commit framework's variables",
    'PRE_COMMIT_FROM_REF=main PRE_COMMIT_TO_REF=faulty PRE_COMMIT_LOCAL_BRANCH=refs/heads/faulty adr-guard pre-push',
    'faulty',
  ],
])('blocks the fault in %s, and names the ref', (_, command, ref) => {
  expect(withFaultyBranch().fails(command)).toContain(`supersedes it (pushing ${ref})`);
});

it.each([
  ['a deletion', 'git push -q --no-verify origin faulty && git push -q origin :faulty'],
  ['a tag on a blob', 'git tag blob $(echo x | git hash-object -w --stdin) && git push -q origin blob'],
  ['a tag on a published fault', 'git push -q --no-verify origin faulty && git tag v1 faulty && git push -q origin v1'],
  ['nothing to push', 'git checkout -q faulty && git push -q origin main'],
  ['empty input', 'git checkout -q faulty && adr-guard pre-push origin url < /dev/null'],
])('passes %s in silence', (_, command) => {
  expect(withFaultyBranch().ok(command)).toBe('');
});

it('counts a fault that the remote already has, on that branch and on one that starts from it', () => {
  const box = withFaultyBranch();
  box.ok('git checkout -q faulty && git push -q --no-verify origin faulty');
  expect(box.record(7).save().ok('git push -q origin HEAD:refs/heads/next && git push -q origin faulty')).toBe('');
  expect(box.fails('git push -q origin faulty:main')).toContain('stale-status');
});

it("blames nobody for syncing a fork, or for merging a colleague's pushed branch", () => {
  const box = withFaultyBranch();
  box.ok('git push -q origin clean && git push -q --no-verify origin faulty && git checkout -q clean');
  expect(box.record(7).save().ok('git merge -q --no-edit faulty && git push -q origin clean')).toBe('');
  box.ok('git update-ref refs/remotes/upstream/main faulty && git push -q origin faulty:main');
});

it('judges the commits, and not the work tree', () => {
  const box = guardedRepository().record(6, CLAIMS_2).save().record(2, RETIRED_BY_6);
  expect(box.fails('git push -q')).toContain('stale-status');
  expect(box.save().record(2).ok('git push -q')).toBe('');
});

it('judges a forced push over a commit that it does not have, and says so', () => {
  const box = guardedRepository();
  box.ok('git clone -q ../origin.git ../other && cd ../other && git commit -q --allow-empty -m theirs && git push -q');
  expect(box.record(6, CLAIMS_2).save().fails('git push -qf')).toMatch(
    /stale-status[\s\S]*a commit that this clone does not have/,
  );
});

it('lets a forced push replace a record on the default branch', () => {
  const box = guardedRepository().record(6).save();
  box.ok('git push -q && git reset -q --hard HEAD~1');
  expect(box.record(6, { title: 'Archive invoices yearly' }).save().ok('git push -qf')).toBe('');
});

it('knows the default branch of a remote with another name', () => {
  const box = guardedRepository().configure({ defaultBranch: 'company/main' }).save();
  box.ok('git remote rename origin company && git push -q');
  box
    .record(6)
    .save()
    .ok(
      'git push -q && git reset -q --hard HEAD~1 && git init -q --bare ../fork.git && git remote add origin ../fork.git',
    );
  box.record(6, { title: 'Archive invoices yearly' }).save();
  expect(box.fails('git push -q origin main')).toContain('duplicate-number');
  expect(box.ok('git push -qf company main')).toBe('');
});

it('passes a branch that has no log, though `dirs` is set', () => {
  const box = guardedRepository().configure({ dirs: ['docs/adr'] });
  expect(box.ok('git push -q origin $(git commit-tree -m pages $(git mktree < /dev/null)):refs/heads/pages')).toBe('');
  expect(box.ok('git ls-remote origin pages')).toContain('refs/heads/pages');
});

it("refuses input that is not git's", () => {
  expect(guardedRepository().fails('echo a --all b c | adr-guard pre-push', 2)).toContain('cannot read this line');
});
