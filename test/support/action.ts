import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse } from 'yaml';
import { PROJECT } from './sandbox.js';

/** A checkout in `../runner` as actions/checkout leaves it: one commit deep, and with no other ref. */
export function checkOut(box, revision) {
  box.ok(`rm -rf ../runner && git init -q ../runner && cd ../runner && git remote add origin "file://${box.base}/origin.git" &&
    git fetch -q --no-tags --depth=1 origin ${revision} && git checkout -q FETCH_HEAD`);
}

/** Runs the steps of `action.yml` as a runner does, up to the first that fails. */
export function runAction(
  box,
  { name, ref = 'refs/heads/main', baseRef = '', event = {}, inputs = {}, path = PROJECT },
) {
  const action = parse(readFileSync(join(path, 'action.yml'), 'utf8'));
  const defaults = Object.fromEntries(Object.entries(action.inputs).map(([key, input]) => [key, input.default]));
  const github = { action_path: path, event: { repository: { default_branch: 'main' }, ...event } };
  const context = { inputs: { ...defaults, ...inputs }, github };
  const expand = (text) =>
    text.replace(/\$\{\{ (\S+) \}\}/g, (_, keys) => keys.split('.').reduce((at, key) => at?.[key], context) ?? '');
  box.write({ '../summary': '' });
  const given = {
    ...box.env,
    GITHUB_ACTION_PATH: path,
    GITHUB_EVENT_NAME: name,
    GITHUB_REF: ref,
    GITHUB_BASE_REF: baseRef,
    GITHUB_STEP_SUMMARY: join(box.base, 'summary'),
  };
  const result = { status: 0, output: '' };
  for (const step of action.runs.steps) {
    if (result.status !== 0) break;
    const own = Object.entries(step.env ?? {}).map(([key, value]) => [key, expand(value)]);
    const cwd = resolve(box.base, 'runner', expand(step['working-directory']));
    const options = { cwd, env: { ...given, ...Object.fromEntries(own) }, encoding: 'utf8' };
    const done = spawnSync('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', expand(step.run)], options);
    Object.assign(result, { status: done.status, output: result.output + done.stdout + done.stderr });
  }
  const errors = Array.from(result.output.matchAll(/^::error file=([^,]*)/gm), ([, file]) => file);
  return { ...result, errors, summary: box.read('../summary') };
}
