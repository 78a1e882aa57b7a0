import { rmSync } from 'node:fs';
import { setImmediate as yieldToSignals } from 'node:timers/promises';
import { borrow } from './borrow.mjs';
import { BIN, base, env, NOTING_PEAK, nodeStart, peakMegabytes, percentile, runNode } from './measure.mjs';

const SLOWEST = 5;
const AS_GIT_RUNS_IT = { env: { ...env, GIT_INDEX_FILE: '.git/index' } };

const titleOf = ({ id, subject }) => `${id.slice(0, 10)} ${subject.replace(/\p{Cc}/gu, ' ').slice(0, 72)}`;
const indented = (text) => text.trimEnd().replace(/^/gm, '    ');
const rounded = (starts) => Number(starts.toFixed(1));

/**
 * Any flag, `--format json` too, would switch the early exit off, so it is the text that is compared.
 * Notes about the clone are left out, since only a full check prints them.
 */
const verdictOf = ({ status, output }) => `exit ${status}\n${output.replace(/^note: .*\n/gm, '')}`;

/** The hook runs once, since a second run would find this commit in the cache. */
function runCommit(cwd, isCompared) {
  const hook = runNode(cwd, [...NOTING_PEAK, BIN, 'pre-commit'], AS_GIT_RUNS_IT);
  const isChecked = hook.status === 0 || hook.status === 1;
  const figures = isChecked && { starts: hook.ms / nodeStart(cwd), ms: hook.ms, peak: peakMegabytes() };
  const full = isCompared && runNode(cwd, [BIN, 'pre-commit', '--no-cache'], AS_GIT_RUNS_IT);
  const [said, fullSaid] = [hook, full || hook].map(verdictOf);
  return { ...figures, isChecked, said, fullSaid, differs: said !== fullSaid };
}

async function replay({ name, cwd, commits, stage }, isCompared) {
  console.log(`\n${name}`);
  const runs = [];
  for (const commit of commits) {
    stage(commit);
    const isCold = !runs.some(({ isChecked }) => isChecked);
    const run = { ...runCommit(cwd, isCompared), title: titleOf(commit), isCold };
    await yieldToSignals();
    if (run.differs)
      console.log(
        `  differs: ${run.title}\n  the hook:\n${indented(run.said)}\n  --no-cache:\n${indented(run.fullSaid)}`,
      );
    else if (!run.isChecked) console.log(`  not checked: ${run.title}\n${indented(run.said)}`);
    runs.push(run);
  }
  rmSync(cwd, { recursive: true, force: true });
  const slowest = runs.filter(({ isChecked, isCold }) => isChecked && !isCold).sort((a, b) => b.starts - a.starts);
  for (const { starts, ms, title } of slowest.slice(0, SLOWEST))
    console.log(`  ${starts.toFixed(1).padStart(5)} starts ${ms.toFixed(0).padStart(5)} ms  ${title}`);
  return runs;
}

function rowOf(runs) {
  const checked = runs.filter(({ isChecked }) => isChecked);
  const [cold, warm] = [true, false].map((kind) => checked.filter(({ isCold }) => isCold === kind));
  const at = (some, figure, share = 1) =>
    some.length
      ? rounded(
          percentile(
            some.map((run) => run[figure]),
            share,
          ),
        )
      : null;
  return {
    commits: warm.length,
    median: at(warm, 'starts', 0.5),
    '90th percentile': at(warm, 'starts', 0.9),
    worst: at(warm, 'starts'),
    'peak MB': at(warm, 'peak'),
    cold: at(cold, 'starts'),
    'cold peak MB': at(cold, 'peak'),
  };
}

/** Runs the commit hook on the latest `count` commits of each clone, after one more that fills the cache. Gives the exit code. */
export async function replayAll(names, count, isCompared) {
  process.on('SIGINT', () => {
    rmSync(base, { recursive: true, force: true });
    process.exit(130);
  });
  // A mistyped name is told before anything is timed.
  const clones = [...new Set(names)].map((name) => borrow(name, count + 1));
  const [rows, all] = [{}, []];
  for (const clone of clones) {
    const runs = await replay(clone, isCompared);
    rows[clone.name] = rowOf(runs);
    all.push(...runs);
  }
  if (clones.length > 1) rows['all together'] = rowOf(all);
  console.log('\nIn Node starts. The first commit of each repository is cold, and is counted only there.');
  console.table(rows);
  const differing = all.filter(({ differs }) => differs).length;
  const unchecked = all.filter(({ isChecked }) => !isChecked).length;
  if (isCompared) console.log(`${differing} of ${all.length} commits differ from a cold, full check.`);
  if (unchecked) console.log(`${unchecked} of ${all.length} commits could not be checked, and are not in the figures.`);
  if (differing) return 1;
  return unchecked ? 2 : 0;
}
