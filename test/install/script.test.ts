import { expect, it } from 'vitest';
import { judgeScript } from '../../src/install/health/script.js';
import { stopsOnError } from '../../src/install/health/shell-words.js';
import { hookLines } from '../../src/install/plan.js';
import { Sandbox } from '../support/sandbox.js';

const CALL = 'adr-guard pre-push "$@"';
const HELPER = `#!/bin/sh\n${CALL}\n`;
const read = (path) => (path === './helper' ? HELPER : '');
const judge = (text) => judgeScript({ text, hook: 'pre-push', stopsOnError: stopsOnError(text), read });

/** Whether a real shell fails with an adr-guard that fails on the refs, and passes without them. */
function blocks(body) {
  const box = new Sandbox().write({ hook: body });
  box.script('../bin/adr-guard', 'test -z "$(cat)"');
  box.script('../bin/lint', 'true');
  box.script('helper', CALL);
  return box.run('chmod +x hook && echo refs | ./hook').status === 1;
}

it.each([
  CALL,
  `exec ${CALL}`,
  `lint\n${CALL}`,
  `lint && ${CALL}`,
  `set -eu\n${CALL}\nlint`,
  `${CALL} || exit 1\nlint`,
  `${CALL} || { echo no; exit 1; }\nlint`,
  `if ! ${CALL}; then exit 1; fi\nlint`,
  `${CALL}\nif [ $? -ne 0 ]; then exit 1; fi\nlint`,
  `${CALL}\nexit $?\nlint`,
  `lint || exit 1\n${CALL}`,
  `check() { ${CALL}; }\ncheck || exit 1\nlint`,
  `stop() { exit 0; }\n${CALL}`,
  `(exit 0)\n${CALL}`,
  `cat <<TEXT\nexit 0\nTEXT\n${CALL}`,
  `refs=$(cat)\necho "$refs" | ${CALL}`,
  `out=$(${CALL}) || exit 1`,
  `while read a; do :; done < /dev/null\n${CALL}`,
  './helper "$@"',
  'sh -c "adr-guard pre-push"',
  `${CALL}\nstatus=$?\nlint\nexit $status`,
  `fail=0\n${CALL} || fail=1\nlint || fail=1\nexit $fail`,
  `trap 'rm -f log' EXIT\n${CALL}`,
  `grep -q x helper\n${CALL}`,
  `${hookLines('pre-push', 'adr-guard', []).join('\n')}\nexit 0`,
])('finds, as a shell does, that %j guards', (body) => {
  expect([judge(`#!/bin/sh\n${body}\n`).state, blocks(`#!/bin/sh\n${body}\n`)]).toEqual(['ok', true]);
});

it.each([
  [`# ${CALL}`, 'does not call'],
  [`echo ${CALL}`, 'before it calls'],
  [`cat <<TEXT\n${CALL}\nTEXT`, 'before it calls'],
  [`check() { ${CALL}; }`, 'before it calls'],
  [`if false; then ${CALL}; fi`, 'before it calls'],
  [`if true; then\n  exit 0\nfi\n${CALL}`, 'before it calls'],
  [`exec lint\n${CALL}`, 'before it calls'],
  [`${CALL} || true`, 'passes even when'],
  [`${CALL}\nlint`, 'passes even when'],
  [`${CALL}\nexit 0`, 'passes even when'],
  [`set -e\n${CALL} && lint\necho done`, 'passes even when'],
  [`set -e\nset +e\n${CALL}\nlint`, 'passes even when'],
  [`set -e\n${CALL} | tee log`, 'passes even when'],
  [`${CALL} &`, 'passes even when'],
  ['./helper\nlint', 'passes even when'],
  [`while read a; do lint; done\n${CALL}`, 'without the pushed refs'],
  [`refs=$(cat)\n${CALL}`, 'without the pushed refs'],
  [`refs=$(cat /dev/stdin)\n${CALL}`, 'without the pushed refs'],
  [`branch=$(awk '{ print $3 }')\n${CALL}`, 'without the pushed refs'],
  [`if grep -q release; then exit 1; fi\n${CALL}`, 'without the pushed refs'],
  [`${CALL} < /dev/null`, 'without the pushed refs'],
])('finds, as a shell does, that %j does not', (body, words) => {
  const text = `#!/bin/sh\n${body}\n`;
  expect([judge(text).state, blocks(text)]).toEqual(['fault', false]);
  expect(judge(text).message).toContain(words);
});

it.each([
  [`[ -n "$CI" ] && exit 0\n${CALL}`, 'under a condition'],
  [`case $1 in origin) ${CALL} ;; esac`, 'under a condition'],
  [`${CALL} || [ -n "$LAX" ] || exit 1`, 'may pass'],
  [`git ls-files | xargs -r ${CALL}`, 'could not be followed'],
  [`run() { "$@" || true; }\nrun ${CALL}`, 'could not be followed'],
  [`done_() { exit 0; }\ntrap done_ EXIT\n${CALL}`, 'could not be followed'],
  [`${CALL} &\nwait $!`, 'could not be followed'],
  ['#!/usr/bin/env python3\nrun(["adr-guard", "pre-push"])', 'not a shell script'],
])('says that it cannot be sure of %j', (text, words) => {
  expect(judge(text)).toMatchObject({ state: 'warning', message: expect.stringContaining(words) });
});

it.each(['mapfile -t refs', 'refs=$(</dev/stdin)'])('knows that bash reads the refs with %j', (line) => {
  expect(judge(`#!/bin/bash\n${line}\n${CALL}`).message).toContain('without the pushed refs');
});

it('comes to an end in a function that calls itself', () => {
  expect(judge(`again() { again; again; }\nagain\n${CALL}`).state).toBe('ok');
});
