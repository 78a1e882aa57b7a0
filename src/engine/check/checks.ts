import { compareText } from '../../base/collections.js';
import { shorten } from '../../base/prose.js';
import { action, Remedy, remedy, type TextOrRemedy } from '../../base/remedy.js';
import { asRange } from '../../base/spans.js';
import { PARSED_EXTENSION } from '../../formats/registry.js';
import { changedPaths } from '../../log/difference.js';
import { effectOn } from '../../log/footprint.js';
import type { LogSet } from '../../log/model.js';
import type { Watch } from '../../repo/watch.js';
import type { Conclusion, UnwordedFinding } from '../../report/report.js';
import { overrideCovers } from '../../rules/policy.js';
import { freeNumberFinder } from '../free-number.js';
import { absenceNote } from '../read/externals.js';
import {
  notUnicodeIn,
  notUnicodeNote,
  oddFileNotes,
  oddNameNote,
  partlyReadNotes,
  unreadPageNotes,
} from '../read/file-notes.js';
import { followMovedLogs, requireAnyRecords, requireRecords } from '../read/versions.js';
import type { External, Run } from '../run.js';
import { type Audit, audit } from './audit.js';
import type { BaseCommit } from './baseline.js';
import { grouped } from './grouping.js';
import { loosenedNote } from './loosened.js';
import type { RuleVerdict } from './run-rules.js';
import { withoutSavedFaults } from './saved-records.js';
import { commitTarget, type VerifyScope, verifyTarget } from './targets.js';

function toFinding(verdict: RuleVerdict, help: TextOrRemedy, ref: string | undefined): UnwordedFinding {
  const { rule, severity, message, at, excerpt, related = [], subjects, detail = '', spared } = verdict;
  return {
    rule,
    severity,
    message,
    help,
    path: at.path,
    ...asRange(at),
    related: related.map((place) => ({ path: place.path, ...asRange(place), message: place.message })),
    ...(excerpt ? { excerpt } : {}),
    ...(spared ? { spared } : {}),
    ...(ref ? { ref } : {}),
    key: [rule, ...subjects.slice(0, 20), detail].join('|'),
  };
}

function byPlace(a: UnwordedFinding, b: UnwordedFinding): number {
  return compareText(a.path, b.path) || a.line - b.line || a.column - b.column || compareText(a.key, b.key);
}

/**
 * Turns an audit into its findings and counts, which hold no reference to the tree. `ref` is the pushed ref, if any.
 */
export function conclude({ repo, externals }: Run, { logs, verdicts, existing }: Audit, ref?: string): Conclusion {
  const freeNumber = freeNumberFinder(repo, logs);
  const findings = grouped(verdicts).map((verdict) => {
    const { help } = verdict;
    const isWorded = typeof help === 'string' || help instanceof Remedy;
    return toFinding(verdict, isWorded ? help : help.word(freeNumber(help.freeNumberIn)), ref);
  });
  const records =
    logs.records.length ||
    externals().reduce((sum, one) => sum + (one.isRead() ? (one.logs()?.records.length ?? 0) : 0), 0);
  return { records, existing, findings: findings.sort(byPlace) };
}

/**
 * Notes about `overrides` folders that contain no file. A misspelt folder would otherwise silently disable its policy.
 */
function unusedOverrideNotes({ settings }: Run, { tree }: LogSet): string[] {
  const paths = settings.overrides.length ? [...tree.files.keys()] : [];
  return settings.overrides
    .flatMap(({ dirs }) => dirs.filter((dir) => !paths.some((path) => overrideCovers({ dirs: [dir] }, path))))
    .map((dir) => `\`overrides\` names ${dir}, which contains no file; correct or remove that entry`);
}

export async function checkTree(run: Run, scope: VerifyScope): Promise<Conclusion> {
  const workTree = run.repo.workTree();
  // Let git list the files while the branches are looked up. `readVersion` awaits the listing, and gets any error.
  if (!scope.staged && scope.rev === undefined) workTree.listAhead?.().catch(() => {});
  const target = verifyTarget(run, scope, workTree);
  if (target.tree.kind === 'commit' && !scope.namesFolders) await followMovedLogs(run, target.tree);
  const result = await audit(run, target);
  run.facts.save();
  for (const { tree, isAncestor } of target.bases ?? [])
    if (isAncestor) run.notes.add(...loosenedNote(run, tree, target.tree, 'this branch'));
  run.notes.add(...oddFileNotes(result.tree, result.logs, run.settings));
  requireAnyRecords(run, result);
  // Report each missing external log. In CI, a log that was not fetched would otherwise go unnoticed.
  for (const external of run.externals())
    if (external.isExpected() && !external.isAtHand()) run.notes.add(absenceNote(external));
  if (!result.logs.records.length && !target.bases && !target.asksDrift)
    run.notes.add(
      remedy`this repository has no log of its own; ${action('verify', '--drift')} checks its files against the external logs`,
    );
  run.notes.add(...unusedOverrideNotes(run, result.logs));
  if (scope.namesFolders && result.verdicts.length && !run.scope.findsUnaided(result.logs))
    run.notes.add(
      `the suggested commands will find this log only once ${run.scope.dirs?.join(', ')} is listed under \`dirs\` in the config`,
    );
  return conclude(run, result);
}

/** Notes the records with unstaged edits. A fix that was made but not staged would otherwise seem to have failed. */
function noteUnstagedRecords({ repo, notes }: Run, { roots }: LogSet): void {
  const paths = repo.checkout?.unstagedPaths(roots).filter((path) => PARSED_EXTENSION.test(path));
  if (paths?.length)
    notes.add(
      `unstaged changes were not checked; if they contain the fix, \`git add\` them: ${shorten(paths.join(', '), 300)}`,
    );
}

/** Builds the data that lets later commits skip the full check if they touch nothing relevant. */
function watchAfter({ settings }: Run, head: BaseCommit, { tree, footprint, watch }: Audit): Watch {
  const [earlier, later] = [head.tree.list(), tree.list()];
  const changes = changedPaths(later, earlier).map((path) => ({
    path,
    before: earlier.files.get(path) ?? '',
    after: later.files.get(path) ?? '',
  }));
  return {
    commit: head.commit,
    pending: effectOn(footprint, changes),
    footprint,
    list: watch(),
    extendedFiles: settings.extendedFiles,
  };
}

export async function checkCommit(run: Run): Promise<Conclusion> {
  const target = commitTarget(run);
  const result = await withoutSavedFaults(run, target, await audit(run, target));
  run.facts.save();
  const [head] = target.bases ?? [];
  // The hook adds a note about a file only in the commit that changes that file.
  const isWritten = (path: string): boolean =>
    !target.bases?.some(({ tree }) => tree.list().files.get(path) === result.logs.tree.files.get(path));
  run.notes.add(
    ...notUnicodeNote(notUnicodeIn(result.logs).filter(isWritten)),
    ...[oddNameNote, unreadPageNotes, partlyReadNotes].flatMap((notesOn) => notesOn(result.logs, isWritten)),
  );
  if (run.scope.dirs && !result.logs.absent.length) requireRecords(run, result.logs);
  // Later commits may not exit early if there are operator commands, which run at every commit, or unread
  // records, which may name any file.
  const { before, after } = run.settings.hooks;
  // The same is true if an enforced or extended external log has no fetched copy: a local folder can change at any
  // time, and a missing log must be reported at every commit.
  const lacksFetchedCopy = (external: External): boolean =>
    (external.enforce || external.name === run.settings.extends) && !external.open()?.copy;
  if (head && !before.length && !after.length && !result.logs.absent.length && !run.externals().some(lacksFetchedCopy))
    run.repo.keepWatch?.(watchAfter(run, head, result));
  if (result.verdicts.some(({ severity }) => severity === 'error')) {
    noteUnstagedRecords(run, result.logs);
    if (!head)
      run.notes.add(
        'this is the first commit, so every finding counts as new; to bring in an old log as it is, commit once with --no-verify',
      );
  }
  return conclude(run, result);
}
