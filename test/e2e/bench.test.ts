import { expect, it } from 'vitest';
import { cleanLog } from '../support/records.js';
import { BIN, PROJECT, Sandbox } from '../support/sandbox.js';

const BENCH = `node "${PROJECT}/scripts/bench/main.mjs"`;

/** Four commits: a log, some code, a record with an error, and more code. */
function history(format = 'sha1'): Sandbox {
  const box = new Sandbox().write(cleanLog());
  const commit = (subject: string): string => box.ok(`git add -A && git commit -qm "${subject}"`);
  box.ok(`git init -q --object-format=${format}`);
  commit('Start');
  box.write({ 'a.js': '' });
  commit('Add code');
  box.record(6, { context: 'This ADR supersedes ADR-0003.' });
  commit('Add a fault');
  box.write({ 'b.js': '' });
  commit('Add more code');
  return box;
}

/** A build that runs `code` first, unless it is told to use no cache. */
function faultyBuild(box: Sandbox, code: string): string {
  box.write({
    '../faulty.cjs': `if (!process.argv.includes('--no-cache')) ${code};\nrequire(${JSON.stringify(BIN)});`,
  });
  return 'ADR_GUARD_BIN=../faulty.cjs';
}

it.each(['sha1', 'sha256'])('replays every kind of %s clone, and writes to none', (format) => {
  const box = history(format);
  box.ok('git clone -q --bare . ../bare && git worktree add -q --detach ../linked HEAD^');
  box.ok('git clone -q --depth 3 "file://$PWD" ../shallow');
  const sources = '. ../bare ../linked ../shallow';
  box.ok(`find ${sources} -exec touch -t 200101010000 {} + && touch -t 200201010000 ../then`);
  const output = box.ok(`${BENCH} --replay ${sources} --compare`);
  const counts = Array.from(output.matchAll(/^│ +(\S.*?) +│ +(\d+) /gm), ([, name, count]) => `${name} ${count}`);
  expect(counts).toEqual(['. 3', '../bare 3', '../linked 2', '../shallow 1', 'all together 9']);
  expect(output).toMatch(/starts +\d+ ms {2}[\da-f]{10} Add a fault/);
  expect(output).toContain('0 of 13 commits differ');
  expect(box.ok(`find ${sources} -newer ../then`)).toBe('');
});

it('names the commit whose findings the hook misses', () => {
  const box = history();
  const output = box.fails(`${faultyBuild(box, 'process.exit()')} ${BENCH} --replay . --commits 2 --compare`);
  expect(output).toMatch(
    /differs: \w+ Add a fault\n {2}the hook:\n {4}exit 0\n {2}--no-cache:\n {4}exit 1\n {4}error\[/,
  );
  expect(output).toContain('1 of 3 commits differ');
});

it('gives the hook no flag, and does not take a note for a finding', () => {
  const box = history();
  const build = faultyBuild(box, "console.log(process.argv.length === 3 ? 'note: of the clone' : 'flags')");
  expect(box.ok(`${build} ${BENCH} --replay . --commits 2 --compare`)).toContain('0 of 3 commits differ');
});

it('does not time a commit that the hook could not check', () => {
  const box = history().write({ 'adr-guard.config.json': '{' }).save();
  expect(box.fails(`${BENCH} --replay . --commits 1`, 2)).toMatch(/not checked: \w+ saved.*1 of 2 commits could not/s);
});

it('says what is wrong with its input', () => {
  const box = history();
  box.ok('git init -q ../empty && git clone -q --depth 1 "file://$PWD" ../tip');
  box.ok('git config uploadpack.allowFilter true && git clone -q --bare --filter=blob:none "file://$PWD" ../partial');
  for (const [args, message] of [
    ['--replay', 'needs a clone'],
    ['--replay nowhere', 'is not a folder'],
    ['--replay a.js', 'is not a folder'],
    ['--replay docs', 'cannot be read as a clone'],
    ['--replay ../empty', 'has no commit'],
    ['--replay ../tip', 'too shallow'],
    ['--replay ../partial', 'partial clone'],
    ['--replay . --commits 0', 'not a number of commits'],
    ['--replay . --fast', 'usage:'],
    ['--compare', 'need --replay'],
    ['.', 'not a number of records'],
  ])
    expect(box.fails(`${BENCH} ${args}`, 2)).toContain(message);
});
