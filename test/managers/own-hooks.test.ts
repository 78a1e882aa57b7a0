import { describe, expect, it } from 'vitest';
import { fromConda, fromNpm, online } from '../support/programs.js';
import { CLAIMS_2 } from '../support/records.js';
import { BIN, COMMIT } from '../support/sandbox.js';

const job = (hook) => `${hook}:\n  jobs: [{ run: "true" }]\n`;
/** Like the hooks of many tools, it goes by the name that it is called by. */
const OWN = 'basename "$0" >> ../ran';

function project(files, ...folders) {
  const box = online(files, ...folders);
  box.script('../bin/adr-guard', `exec node "${BIN}" "$@"`);
  return box;
}

/** The second commit comes after lefthook has had the chance to install itself anew. */
function expectRuns(box, hook) {
  box.ok(`${COMMIT} --allow-empty && rm -f ../ran && ${COMMIT} --allow-empty`);
  expect(box.read('../ran')).toBe(`${hook}\n`);
}

describe.each(['lefthook', 'lefthook@1'])('%s', (spec) => {
  it.each([
    ['its config', { 'lefthook.yml': job('commit-msg') }, 'commit-msg'],
    ['its config, at a hook of ours', { 'lefthook.yml': job('pre-commit') }, 'pre-commit'],
    ['its local config', { 'lefthook.yml': '', 'lefthook-local.yml': job('commit-msg') }, 'commit-msg'],
    ['a config that it extends', { 'lefthook.yml': 'extends: [b.yml]\n', 'b.yml': job('pre-commit') }, 'pre-commit'],
  ])('is refused for a hook that is named in %s', (_, files, hook) => {
    const box = project(files, fromNpm(spec));
    box.script(`.git/hooks/${hook}`, OWN);
    expect(box.fails('adr-guard init', 2)).toContain(`lefthook would replace .git/hooks/${hook}`);
    expectRuns(box, hook);
  });

  it('is refused for a line that was added to its own hook file', () => {
    const box = project({ 'lefthook.yml': job('pre-commit') }, fromNpm(spec));
    box.ok(`lefthook install && echo '${OWN}' >> .git/hooks/pre-commit`);
    box.fails('adr-guard init', 2);
    expectRuns(box, 'pre-commit');
  });

  it('is not refused for its own hook files, or for one that it leaves alone', () => {
    const box = project({ 'lefthook.yml': job('pre-commit') + job('post-merge') }, fromNpm(spec));
    box.script('.git/hooks/commit-msg', OWN);
    box.ok('lefthook install && adr-guard init && adr-guard doctor');
    expectRuns(box, 'commit-msg');
  });

  it('leaves prepare-commit-msg running, which version 1 overwrites unasked', () => {
    const box = project({ 'lefthook.yml': '' }, fromNpm(spec));
    box.script('.git/hooks/prepare-commit-msg', OWN);
    expect(box.run('adr-guard init').status).toBe(spec === 'lefthook' ? 0 : 2);
    expectRuns(box, 'prepare-commit-msg');
  });
});

describe.each([
  ['pre-commit', () => fromConda('pre-commit')],
  ['prek', () => fromNpm('@j178/prek')],
])('%s', (name, framework) => {
  const CONFIG = { '.pre-commit-config.yaml': 'repos: []\n' };

  it('leaves a hand-written pre-commit under its name', () => {
    const box = project(CONFIG, framework());
    box.script('.git/hooks/pre-commit', OWN);
    box.ok('adr-guard init && adr-guard doctor');
    expectRuns(box, 'pre-commit');
    expect(box.record(6, CLAIMS_2).fails(COMMIT)).toContain('stale-status');
  });

  it('keeps a line that was added to its own hook file', () => {
    const box = project(CONFIG, framework());
    box.ok(`${name} install`);
    box.write({ '.git/hooks/pre-commit': box.read('.git/hooks/pre-commit').replace('\n', () => `\n${OWN}\n`) });
    box.ok('adr-guard init && adr-guard doctor');
    expectRuns(box, 'pre-commit');
  });

  it('keeps running where a lefthook config has it replaced', () => {
    const entry = `{ id: a, name: a, language: system, entry: "sh -c 'echo pre-commit >> ../ran'", always_run: true }`;
    const files = { '.pre-commit-config.yaml': `repos: [{ repo: local, hooks: [${entry}] }]\n`, 'lefthook.yml': '' };
    const box = project(files, framework(), fromNpm('lefthook'));
    box.ok(`${name} install && adr-guard init`);
    expectRuns(box, 'pre-commit');
  });
});
