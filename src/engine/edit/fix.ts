import { groupBy, uniqueBy } from '../../base/collections.js';
import { catchUserError } from '../../base/errors.js';
import { objectionTo } from '../../edit/fix/objections.js';
import { relinked, withPathsRewritten } from '../../edit/fix/relink.js';
import { amend } from '../../edit/relation/amend.js';
import { supersede } from '../../edit/relation/supersede.js';
import { withOwnNumber } from '../../edit/renumber/own-number.js';
import { formatOf } from '../../formats/registry.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import type { Conclusion } from '../../report/report.js';
import type { RuleName } from '../../rules/registry.js';
import type { Fix } from '../../rules/rule.js';
import { audit } from '../check/audit.js';
import { conclude } from '../check/checks.js';
import type { RuleVerdict } from '../check/run-rules.js';
import { type VerifyScope, verifyTarget } from '../check/targets.js';
import { type Run, refuseBare } from '../run.js';
import { type EditOutcome, Editor } from './editor.js';
import { mendRows, refreshIndexes, writeIndexBlock } from './indexes.js';
import type { EditRequest } from './run-edit.js';
import { withSecretsMarked } from './secrets.js';

function applyFix(editor: Editor, logs: LogSet, fix: Fix): void {
  if (fix.kind === 'supersede') editor.apply(...supersede(editor.style(), logs, fix.pair));
  else if (fix.kind === 'amend') editor.apply(...amend(editor.style(), logs, fix.pair));
  else if (fix.kind === 'block') writeIndexBlock(editor, logs, fix.page);
  else if (fix.kind === 'heading-number') {
    const { record } = fix;
    const { number, facts, path } = record;
    if (number !== null && facts.headingId)
      editor.apply({
        record,
        change: (text) => withOwnNumber(text, formatOf(path), number, [facts.headingId?.number ?? number]),
      });
  }
}

/** Drafts the fix for each verdict that has a safe one. Returns true if that changed anything. */
async function draftFixes(editor: Editor, logs: LogSet, verdicts: readonly RuleVerdict[]): Promise<boolean> {
  const { draft, notes } = editor;
  const safe = verdicts.filter((verdict) => verdict.fix && !objectionTo(logs, verdict));
  if (!safe.length) return false;
  const earlier = new Set(draft.changes().map(({ after }) => after));
  const attempt = (verdict: RuleVerdict, work: () => void): void => {
    // If a record cannot be edited, keep its finding and go on with the other fixes.
    const refusal = catchUserError(() => draft.allOrNothing(work));
    if (refusal) notes.add(notFixedNote(verdict, [refusal.message, refusal.help].filter(Boolean).join('; ')));
  };
  // Apply the rewrites first: they use text positions, which any other edit would shift.
  const rewrites = safe.flatMap((verdict) =>
    verdict.fix?.kind === 'rewrite' ? { ...verdict.fix, at: verdict.at, verdict } : [],
  );
  for (const [path, inFile] of groupBy(rewrites, ({ at }) => at.path))
    if (inFile[0]) attempt(inFile[0].verdict, () => draft.edit(path, (text) => withPathsRewritten(text, inFile)));
  // Group the link fixes by page, so that each page is parsed only once.
  const relinks = groupBy(
    safe.flatMap(({ fix }) => (fix?.kind === 'relink' ? fix : [])),
    ({ path }) => path,
  );
  const taskOf = ({ fix }: RuleVerdict): unknown =>
    fix?.kind === 'rows' ? fix.index : fix?.kind === 'relink' ? fix.path : fix;
  for (const verdict of uniqueBy(safe, taskOf)) {
    const { fix } = verdict;
    const isListed = (record: DecisionRecord): boolean =>
      safe.some((one) => one.at.path === verdict.at.path && one.subjects.includes(record.path));
    attempt(verdict, () => {
      if (fix?.kind === 'rows') mendRows(editor, logs, fix.index, isListed);
      else if (fix?.kind === 'relink')
        draft.edit(fix.path, (text) => relinked(fix.path, text, relinks.get(fix.path) ?? []));
      else if (fix) applyFix(editor, logs, fix);
    });
  }
  const stale = safe.filter(({ fix }) => fix?.kind === 'index');
  // Update the index after a change of status or relations, even if the index rules were not selected.
  const related = safe.flatMap(({ fix }) => (fix && 'pair' in fix ? [fix.pair.older.path, fix.pair.newer.path] : []));
  const paths = new Set([...stale.flatMap(({ subjects }) => subjects), ...related]);
  const roots = new Set(
    logs.indexPages.filter(({ path, facts }) => facts.index?.marked && paths.has(path)).map(({ root }) => root),
  );
  await refreshIndexes(editor, ({ path, log }) => paths.has(path) || roots.has(log.root));
  return draft.changes().some(({ after }) => !earlier.has(after));
}

function notFixedNote({ rule, at }: Pick<RuleVerdict, 'rule' | 'at'>, reason: string): string {
  return `--fix did not fix the ${rule} at ${at.path}:${at.line ?? 1}: ${reason}`;
}

/**
 * Fixing takes several rounds, since one fix can reveal another problem: a repaired link may
 * show that a claim is stale.
 */
const MOST_ROUNDS = 4;

export type FixRequest = Pick<VerifyScope, 'base' | 'drift'> &
  Pick<EditRequest, 'dryRun'> & {
    /** The rules whose findings are fixed. Default: all. */
    rule?: readonly RuleName[];
  };

/** Runs `verify --fix`. A dry run also returns the findings that would remain after the fixes. */
export function fixFindings(run: Run, request: FixRequest): Promise<EditOutcome & Pick<Conclusion, 'remaining'>> {
  refuseBare(run.repo, '--fix');
  const { base, drift, dryRun, rule: chosen } = request;
  // `--base` also finds drift outside the logs. Fix that only if the options or the config ask for it.
  const isWanted = ({ rule, isDrift }: RuleVerdict): boolean =>
    chosen ? chosen.includes(rule) : !isDrift || Boolean(drift ?? run.settings.rules[rule]);
  return run.repo.withEditLock({ dryRun, waiter: run.host }, async (write) => {
    const workTree = run.repo.workTree();
    const target = verifyTarget(run, { base, drift }, workTree);
    let left = await audit(run, target);
    const editor = new Editor(run, workTree, left.logs);
    for (let round = 0; round < MOST_ROUNDS; round++) {
      if (!(await draftFixes(editor, withSecretsMarked(run.repo, left.logs), left.verdicts.filter(isWanted)))) break;
      left = await audit(run, { ...target, tree: editor.draft.tree() });
    }
    const changes = editor.draft.changes();
    await run.host?.checkpoint();
    write(changes);
    for (const verdict of left.verdicts.filter(isWanted)) {
      const reason = objectionTo(left.logs, verdict);
      if (reason) editor.notes.add(notFixedNote(verdict, reason));
    }
    return { changes, notes: editor.notes.all, remaining: dryRun ? conclude(run, left).findings : undefined };
  });
}
