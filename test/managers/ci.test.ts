import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { checkOut, runAction } from '../support/action.js';
import { fromConda, online, sourceUrl, typed } from '../support/programs.js';
import { CLAIMS_2, pathOf } from '../support/records.js';

const PAGE = 'docs/hooks-and-ci.md';

function withFaultyBranch(...folders) {
  const box = online({}, ...folders);
  box.ok('git rm -q package.json && git commit -qm plain && git push -q && git checkout -qb topic');
  box.record(6, CLAIMS_2).save().ok('git push -q origin topic');
  return box;
}

it('has a workflow and an action that actionlint accepts', () => {
  const box = online({}, fromConda('actionlint'), fromConda('shellcheck'));
  const workflow = typed(PAGE, /### GitHub\n\n```yaml\n([\s\S]*?)```/).replace(/<owner>.*/, './guard');
  box.write({ '.github/workflows/adr.yml': workflow });
  box.ok(`git clone -q ${sourceUrl()} guard && actionlint && shellcheck guard/action/verify.sh`);
  box.write({ '.github/workflows/adr.yml': `${workflow}        with: { bse: main }\n` });
  expect(box.fails('actionlint')).toContain('input "bse" is not defined in action "adr-guard"');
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
  const { script, variables } = parse(typed(PAGE, /### GitLab\n[\s\S]*?```yaml\n([\s\S]*?)```/))['adr-guard'];
  box.ok('git update-ref -d refs/remotes/origin/main && git checkout -q --detach');
  const lines = ['set -e', 'CI_MERGE_REQUEST_TARGET_BRANCH_NAME=main', `TARGET=${variables.TARGET}`, ...script];
  box.fails(lines.join('\n'));
  expect(JSON.parse(box.read('adr-guard.json')).map(({ check_name }) => check_name)).toContain('stale-status');
  box.ok('adr-guard supersede 2 --by 6');
  box.save().ok(lines.toSpliced(3, 1).join('\n'));
});
