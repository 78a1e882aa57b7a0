import { describe, expect, it } from 'vitest';
import { CLAIMS_2, cleanLog, nygard, pathOf, RETIRED_BY_6 } from '../support/records.js';
import { COMMIT, repository } from '../support/sandbox.js';

const onServer = (command) => `cd ../origin.git && ${command}`;
const FAULTY = { ...cleanLog(), [pathOf(6)]: nygard(6, CLAIMS_2) };
const OFF = { rules: { 'stale-status': 'off' } };

function served(files = undefined) {
  const box = repository(files);
  expect(box.ok(onServer('adr-guard init'))).toContain('Every push');
  return box;
}

function withEmptyServer(files = undefined) {
  const box = repository(files);
  box.ok(`rm -rf ../origin.git && git init -q --bare -b trunk ../origin.git && ${onServer('adr-guard init')}`);
  return box;
}

describe('a push', () => {
  it('is refused for a new fault, leaves nothing behind, and is taken with the fix', () => {
    const box = served().record(6, CLAIMS_2).save();
    expect(box.fails('git push -q --no-verify')).toMatch(
      /stale-status.*pushing main[\s\S]*`adr-guard supersede.*commit/,
    );
    box.fails(`git -C ../origin.git cat-file -e $(git rev-parse HEAD)`);
    expect(box.record(2, RETIRED_BY_6).save().ok('git push -q')).toBe('');
  });

  it('takes in old faults when it is the first, on every ref, and the next is compared with it', () => {
    const box = repository(FAULTY);
    box.ok('git tag v1 && git checkout -qb old');
    box.record(7, { context: 'This ADR supersedes ADR-0003.' }).ok('git add -A');
    box.ok('GIT_COMMITTER_DATE=2020-01-01T00:00Z git commit -qm old && git checkout -q main');
    box.ok(`rm -rf ../origin.git && git init -q --bare ../origin.git && ${onServer('adr-guard init')}`);
    box.ok('git push -q origin v1 main old');
    box.record(8, { context: 'This ADR supersedes ADR-0004.' }).ok('git add -A');
    expect(box.fails('GIT_COMMITTER_DATE=2020-01-01T00:00Z git commit -qm new && git push -q')).toContain('ADR-0004');
  });

  it('is refused, also when it is the first, for a fault that is newer than the hook', () => {
    const box = withEmptyServer().record(6, CLAIMS_2);
    box.ok(`sleep 1 && ${COMMIT}`);
    expect(box.fails('git tag v1 && git push -q origin v1 main').match(/stale-status/g)).toHaveLength(1);
    box.record(2, RETIRED_BY_6).save().ok('git push -q origin v1 main');
  });

  it('lets old faults, deletions, old tags and a tag on a blob through', () => {
    const box = served(FAULTY).record(7).save();
    box.ok('git tag -a -m old v1 HEAD~ && git tag key $(echo key | git hash-object -w --stdin)');
    expect(box.ok('git push -q origin main main:topic --tags && git push -q origin :topic :v1 :key')).toBe('');
  });

  it('is refused whole for one of its refs, which is named', () => {
    const box = served().record(7).save();
    box.ok('git checkout -q --detach');
    box.record(6, CLAIMS_2).save().ok('git tag -a -m bad v2');
    expect(box.fails('git push -q origin main v2')).toContain('(pushing v2)');
    expect(box.ok('git ls-remote origin')).not.toContain(box.ok('git rev-parse main').trim());
  });

  it('is compared with the numbers of the default branch, also as the same push leaves it', () => {
    const box = served();
    box.ok('git branch topic');
    box.record(6).save().ok('git checkout -q topic');
    box.record(6, { title: 'Archive invoices for ten years' }).save();
    expect(box.fails('git push -q origin topic main')).toContain('main already has a different ADR-0006');
    expect(box.fails('git push -q origin main && git push -q origin topic')).toContain('duplicate-number');
  });

  it('may be forced, and then answers for what it adds', () => {
    const box = served().record(6).save();
    box.ok('git push -q && git reset -q --hard HEAD~');
    box.record(6, { title: 'Archive invoices for ten years' }).save().ok('git push -qf && git reset -q --hard HEAD~');
    expect(box.record(6, CLAIMS_2).save().fails('git push -qf')).toContain('stale-status');
  });

  it("gets no excuse on the default branch from another branch's old fault", () => {
    const box = repository().record(6, CLAIMS_2).save();
    box.ok(`git push -q origin main:topic && (${onServer('adr-guard init')})`);
    expect(box.record(7).save().fails('git push -q origin main:second && git push -q')).toContain('(pushing main)');
  });

  it('is judged on its own when another is in the hook at the same time', () => {
    const box = served();
    const meet = 'touch ../in-$$; until [ $(ls .. | grep -c ^in-) = 2 ]; do sleep 0.05; done';
    box.write({
      '../origin.git/hooks/pre-receive': box
        .read('../origin.git/hooks/pre-receive')
        .replace('\n', `\n${meet.replaceAll('$', '$$$$')}\n`),
    });
    box.record(7).save().ok('git checkout -qb bad HEAD~');
    box.record(6, CLAIMS_2).save();
    const output = box.ok('(git push -q origin bad; echo bad $?) & git push -q origin main; echo good $?; wait');
    expect(output.match(/^(?:bad|good) \d/gm).sort()).toEqual(['bad 1', 'good 0']);
    expect(box.ok(onServer('git fsck 2>&1 && adr-guard verify'))).toContain('No findings in 6 records');
  });

  it('is not blamed for old faults on a branch that keeps the log where it was', () => {
    const box = served({ ...FAULTY, 'adr-guard.config.json': '{ "dirs": ["docs/adr"] }' });
    box.ok('git branch release && git push -q origin release && git mv docs/adr docs/choices');
    expect(box.save().fails('git push -q')).toMatch(/would break the config.*no records in docs\/adr/);
    expect(
      box
        .configure({ dirs: ['docs/choices'] })
        .save()
        .ok('git push -q && git checkout -q release'),
    ).toBe('');
    box.save().ok('git push -q origin release && git checkout -q main && adr-guard verify --rev release --base main');
  });

  it.each(['trunk', 'third'])(
    'of several first branches, one of them %s, takes none for the default by chance',
    (name) => {
      const box = withEmptyServer();
      box.record(6).save().ok('git branch first && git reset -q --hard HEAD~');
      box.record(6, { title: 'Archive invoices for ten years' }).save();
      box.ok(`git push -q origin first main:second main~:refs/heads/${name}`);
    },
  );

  it('finds Node and adr-guard without PATH', () => {
    const box = served().record(6, CLAIMS_2).save();
    box.ok('mkdir ../few && for name in git cat sh; do ln -s "$(command -v $name)" ../few; done');
    expect(box.fails('PATH=$PWD/../few git push -q')).toContain('stale-status');
  });

  it('is checked in a repository that has a work tree too', () => {
    const box = repository();
    box.ok('git clone -q . ../live');
    box.script('../live/.git/hooks/pre-receive', 'exec adr-guard pre-receive');
    expect(box.record(6, CLAIMS_2).save().fails('git push -q ../live main:topic')).toContain('stale-status');
  });
});

describe("the server's config", () => {
  it('is the one from before the push, and its commands never run', () => {
    const box = served()
      .configure({ hooks: { enabled: true, before: ['touch ../ran'] } })
      .save();
    box.ok(`git push -q && (${onServer('adr-guard trust --yes && adr-guard verify --hooks')})`);
    expect(box.configure(OFF).save().record(6, CLAIMS_2).save().fails('git push -q')).toContain('stale-status');
    expect(box.ok('git push -q origin HEAD~:main')).toContain('`stale-status` goes from error to off');
    box.ok('git push -q');
    expect(box.has('../ran')).toBe(false);
  });

  it('is read through a link, and names the branch whose numbers count', () => {
    const box = served().write({ 'tools/adr.json': '{ "defaultBranch": "origin/develop" }' });
    box.ok('ln -s tools/adr.json adr-guard.config.json');
    box.save().ok('git push -q && git checkout -qb develop');
    box.record(6).save().ok('git push -q origin develop && git checkout -qb topic main');
    box.record(6, { title: 'Archive invoices for ten years' }).save();
    expect(box.fails('git push -q origin topic')).toContain('develop already has');
  });

  it.each([{ rulez: {} }, { defaultBranch: 'a\0' }])('cannot be broken by a push of %j', (config) => {
    for (const box of [served(), withEmptyServer()])
      expect(box.configure(config).save().fails('git push -q')).toContain('would break the config on main');
  });

  it.each([
    [{ rulez: {} }, 'default settings were used'],
    [{ dirs: ['gone'] }, 'no records in gone'],
  ])('can be mended by a push when it is %j', (config, note) => {
    const box = served({ ...cleanLog(), 'adr-guard.config.json': JSON.stringify(config) });
    expect(box.configure({}).save().ok('git push -q')).toContain(note);
  });
});

describe('in a bare repository', () => {
  it('init keeps the hook that is there, with its input, and doctor tells the truth', () => {
    const box = repository();
    box.script('../origin.git/hooks/pre-receive', 'cat > ../refs');
    const theirs = box.read('../origin.git/hooks/pre-receive');
    expect(box.fails(onServer('adr-guard doctor'))).toContain('pre-receive: it does not call');
    expect(box.ok(onServer('adr-guard init && cd hooks && adr-guard doctor'))).toMatch(
      /pre-receive: runs[\s\S]*branch: main/,
    );
    expect(box.ok(onServer('adr-guard init'))).toMatch(/^Nothing to change/);
    box
      .record(6)
      .save()
      .ok(`git push -q && ${onServer('adr-guard init --uninstall')}`);
    expect(box.read('../refs')).toMatch(/^\w+ \w+ refs\/heads\/main\n$/);
    expect(box.read('../origin.git/hooks/pre-receive')).toBe(theirs);
  });

  it('verify and list read the commits, and what needs a work tree says so', () => {
    const box = repository().record(6, CLAIMS_2).save();
    box.ok('git push -q origin main:topic');
    expect(box.ok(onServer('adr-guard verify && adr-guard list && adr-guard index'))).toMatch(
      /in 5 records[\s\S]*Poll for new mail/,
    );
    expect(box.fails(onServer('adr-guard verify --rev topic --base main --drift'))).toContain('stale-status');
    for (const args of ['verify --staged', 'verify --fix', 'pre-commit', 'new "Archive the invoices"', 'index --write'])
      expect(box.fails(onServer(`adr-guard ${args}`), 2)).toContain('is a bare repository');
  });

  it("pre-push blocks a branch's own fault, and not the old ones", () => {
    const box = repository(FAULTY).record(7).save();
    box.ok('git branch good && git checkout -qb bad');
    box.record(8, { context: 'This ADR supersedes ADR-0003.' }).save();
    box.ok('git checkout -q main && git reset -q --hard origin/main && git clone -q --bare . ../mirror.git');
    box.script('../mirror.git/hooks/pre-push', 'exec adr-guard pre-push "$@"');
    expect(
      box.fails(
        'cd ../mirror.git && git tag v1 main && git push -q ../origin.git good v1 && git push -q ../origin.git bad',
      ),
    ).toMatch(/ADR-0003[\s\S]*1 older finding/);
  });

  it('is not what a checkout is taken for when GIT_DIR names its git folder', () => {
    const box = repository().record(6);
    expect(box.ok('cd .. && GIT_DIR=work/.git GIT_WORK_TREE=work adr-guard verify')).toContain('6 records');
  });

  it('is told from one that a clone holds as files', () => {
    const box = repository();
    box.ok('git clone -q --bare . inner.git && touch inner.git/refs/keep');
    box.record(6);
    expect(box.ok('cd inner.git && adr-guard verify')).toContain('5 records');
    expect(box.save().ok('cd inner.git && adr-guard verify')).toContain('6 records');
  });
});
