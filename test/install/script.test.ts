import { expect, it } from 'vitest';
import { judgeScript } from '../../src/install/health/script.js';
import { stopsOnError } from '../../src/install/health/shell.js';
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
  `PATH=$PATH:/opt/bin\nexport TOOLS=/opt\n${CALL}`,
  `if ! ${CALL}\nthen\n  echo no\n  exit 1\nfi\nlint`,
  `lint && ${CALL}`,
  `set -eu\n${CALL}\nlint`,
  `${CALL} || exit 1\nlint`,
  `${CALL} || { echo no; exit 1; }\nlint`,
  `if ! ${CALL}; then exit 1; fi\nlint`,
  `${CALL}\nif [ $? -ne 0 ]; then exit 1; fi\nlint`,
  `${CALL}\nexit $?\nlint`,
  `lint || exit 1\n${CALL}`,
  `stop() { exit 0; }\n${CALL}`,
  `refs=$(cat)\necho "$refs" | ${CALL}`,
  './helper "$@"',
  'sh -c "adr-guard pre-push"',
  `${hookLines({ project: { repository: {} }, consent: [] }, 'pre-push', true).join('\n')}\nexit 0`,
])('finds, as a shell does, that %j guards', (body) => {
  expect([judge(`#!/bin/sh\n${body}\n`).state, blocks(`#!/bin/sh\n${body}\n`)]).toEqual(['ok', true]);
});

it.each([
  [`# ${CALL}`, 'does not call'],
  ['adr-guard list < /dev/null', 'does not call adr-guard pre-push'],
  [`exit 0\n${CALL}`, 'before it calls'],
  [`exec lint\n${CALL}`, 'before it calls'],
  [`${CALL} || true`, 'passes even when'],
  [`${CALL}\nlint`, 'passes even when'],
  [`${CALL}\nexit 0`, 'passes even when'],
  [`set -e\nset +e\n${CALL}\nlint`, 'passes even when'],
  ['./helper\nlint', 'passes even when'],
  [`while read a; do lint; done\n${CALL}`, 'without the pushed refs'],
  [`refs=$(cat)\n${CALL}`, 'without the pushed refs'],
  [`refs=$(cat /dev/stdin)\n${CALL}`, 'without the pushed refs'],
  [`${CALL} < /dev/null`, 'without the pushed refs'],
])('finds, as a shell does, that %j does not', (body, words) => {
  const text = `#!/bin/sh\n${body}\n`;
  expect([judge(text).state, blocks(text)]).toEqual(['fault', false]);
  expect(judge(text).message).toContain(words);
});

it.each([
  [`[ -n "$CI" ] && exit 0\n${CALL}`, 'under a condition'],
  [`if true; then\n  exit 0\nfi\n${CALL}`, 'under a condition'],
  [`skip() { exit 0; }\nlint || skip\n${CALL}`, 'under a condition'],
  [`lint || exit 0\n${CALL}`, 'under a condition'],
  ['#!/usr/bin/env python3\nrun(["adr-guard", "pre-push"])', 'not a shell script'],
])('says that it cannot be sure of %j', (text, words) => {
  expect(judge(text)).toMatchObject({ state: 'warning', message: expect.stringContaining(words) });
});

it.each([
  `echo ${CALL}`,
  `cat <<TEXT\n${CALL}\nTEXT`,
  `check() { ${CALL}; }\ncheck`,
  `if false; then ${CALL}; fi`,
  `if ${CALL}; then lint; fi`,
  `if ! ${CALL}; then exit 0; fi`,
  `! ${CALL}`,
  `lint || ${CALL}`,
  `case $1 in origin) ${CALL} ;; esac`,
  `${CALL} || [ -n "$LAX" ] || exit 1`,
  `${CALL} || { echo no; exit; }`,
  `${CALL}\nstatus=$?\nlint\nexit $status`,
  `set -e\n${CALL} && lint\necho done`,
  `${CALL} | tee log`,
  `${CALL} --help`,
  `protect() { while read a; do :; done; }\nprotect\n${CALL}`,
  `sh protect.sh\n${CALL}`,
  `tools/protect "$@" || exit 1\n${CALL}`,
  `exec </dev/null\n${CALL}`,
  `. ./options.sh\n${CALL}\nlint`,
  `${CALL} &`,
  `git ls-files | xargs -r ${CALL}`,
  `run() { "$@" || true; }\nrun ${CALL}`,
  `done_() { exit 0; }\ntrap done_ EXIT\n${CALL}`,
  `branch=$(awk '{ print $3 }')\n${CALL}`,
])('vouches for no shape that it does not know: %j', (text) => {
  expect(judge(text)).toMatchObject({ state: 'warning', message: expect.stringContaining('cannot tell') });
});

it.each(['mapfile -t refs', 'refs=$(</dev/stdin)'])('knows that bash reads the refs with %j', (line) => {
  expect(judge(`#!/bin/bash\n${line}\n${CALL}`).message).toContain('without the pushed refs');
});

it('comes to an end in a script that calls itself', () => {
  const text = './self\nadr-guard pre-commit';
  expect(judgeScript({ text, hook: 'pre-commit', stopsOnError: false, read: () => text }).state).toBe('ok');
});

it('knows the call of a server on Windows', () => {
  const text = String.raw`"$(command -v 'C:\Program Files\nodejs\node.exe' || echo node)" 'C:\tools\bin.cjs' pre-receive`;
  expect(judgeScript({ text, hook: 'pre-receive', stopsOnError: false })).toMatchObject({ state: 'ok' });
});
