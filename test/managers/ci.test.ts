import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { checkOut, runAction } from '../support/action.js';
import { fromConda, online, sourceUrl, typed } from '../support/programs.js';
import { CLAIMS_2, pathOf } from '../support/records.js';

const PAGE = 'docs/guides/ci.md';
const SARIF = /`--format sarif`:\n\n```yaml\n([\s\S]*?)```/;

function withFaultyBranch(...folders) {
  const box = online({}, ...folders);
  box.ok('git rm -q package.json && git commit -qm plain && git push -q && git checkout -qb topic');
  box.record(6, CLAIMS_2).save().ok('git push -q origin topic');
  return box;
}

it('has a workflow and an action that actionlint accepts', () => {
  const box = online({}, fromConda('actionlint'), fromConda('shellcheck'));
  const workflow = typed(PAGE, /## GitHub\n[\s\S]*?```yaml\n([\s\S]*?)```/).replace(/<owner>.*/, './guard');
  box.write({ '.github/workflows/adr.yml': workflow });
  box.ok(`git clone -q ${sourceUrl()} guard && actionlint && shellcheck guard/action/verify.sh`);
  box.write({ '.github/workflows/adr.yml': `${workflow}        with: { bse: main }\n` });
  expect(box.fails('actionlint')).toContain('input "bse" is not defined in action "adr-guard"');
});

it.each([
  [PAGE, SARIF],
  ['docs/guides/site.md', /```yaml\n([\s\S]*?)```/],
  ['.github/workflows/ci.yml', /([\s\S]*)/],
])('has a workflow in %s that actionlint accepts', (page, pattern) => {
  const box = online({}, fromConda('actionlint'), fromConda('shellcheck'));
  expect(box.write({ '.github/workflows/it.yml': typed(page, pattern) }).ok('actionlint')).toBe('');
});

it('builds the action from its bare files, as a runner gets them', () => {
  const box = withFaultyBranch();
  box.ok(`git clone -q ${sourceUrl()} ../action && rm -rf ../action/.git`);
  checkOut(box, 'topic');
  const { status, errors } = runAction(box, { name: 'pull_request', baseRef: 'main', path: `${box.base}/action` });
  expect([status, errors]).toEqual([1, [pathOf(6)]]);
});

it('runs the GitLab job', () => {
  const box = withFaultyBranch();
  const { script, rules } = parse(typed(PAGE, /## GitLab\n[\s\S]*?```yaml\n([\s\S]*?)```/))['adr-guard'];
  const job = (variable, lines) => ['set -e', `${variable}=main`, ...lines].join('\n');
  const inMergeRequest = (lines) => job('CI_MERGE_REQUEST_TARGET_BRANCH_NAME', lines);
  box.ok('git update-ref -d refs/remotes/origin/main && git checkout -q --detach');
  box.fails(inMergeRequest(script));
  expect(JSON.parse(box.read('adr-guard.json')).map(({ check_name }) => check_name)).toContain('stale-status');
  box.ok('adr-guard supersede 2 --by 6');
  box.save().ok(inMergeRequest(script.slice(1)));

  // A merge request is shown what its report adds to that of the default branch.
  expect(rules).toContainEqual({ if: '$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH' });
  box.ok('git push -q origin topic:main && git checkout -qf --detach topic');
  box.ok(job('CI_DEFAULT_BRANCH', script.slice(1)));
  expect(JSON.parse(box.read('adr-guard.json'))).toEqual([]);
});

it('uploads the SARIF of a check that fails', () => {
  const box = withFaultyBranch();
  const { permissions, jobs } = parse(typed(PAGE, SARIF));
  const { steps } = jobs['adr-guard'];
  box.fails(['set -e', ...steps.flatMap(({ run }) => run ?? [])].join('\n'));
  expect([permissions['security-events'], steps.at(-1).if]).toEqual(['write', 'always()']);
  const { results } = JSON.parse(box.read(steps.at(-1).with.sarif_file)).runs[0];
  expect(results.map(({ ruleId }) => ruleId)).toContain('stale-status');
});
