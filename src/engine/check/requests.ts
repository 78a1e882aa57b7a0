import type { PushedRef } from '../../repo/git/pushed-refs.js';
import type { Conclusion } from '../../report/report.js';
import type { Run } from '../run.js';
import { checkCommit, checkTree } from './checks.js';
import { checkPush, pushTarget } from './push.js';
import { checkReceived } from './receive.js';
import { commitTarget, touchedRecords, type VerifyScope, verifyTarget } from './targets.js';

// The checks that a `Session` offers.

export interface Check {
  run(): Promise<Conclusion>;
  /** The paths of the added or changed records, for the operator commands. Absent on a server, which runs none. */
  touchedRecords?(): string[];
}

export const tree = (run: Run, scope: VerifyScope): Check => ({
  run: () => checkTree(run, scope),
  touchedRecords: () => touchedRecords(run, [verifyTarget(run, scope)]),
});

export const commit = (run: Run): Check => ({
  run: () => checkCommit(run),
  touchedRecords: () => touchedRecords(run, [commitTarget(run)]),
});

export const push = (run: Run, refs: readonly PushedRef[]): Check => ({
  run: () => checkPush(run, refs),
  touchedRecords: () =>
    touchedRecords(
      run,
      refs.flatMap((ref) => pushTarget(run, ref) ?? []),
    ),
});

export const received = (run: Run, refs: readonly PushedRef[]): Check => ({ run: () => checkReceived(run, refs) });
