import { compareText, groupBy } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import { squeeze } from '../../base/prose.js';
import { changedPaths } from '../../log/difference.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { firstDifference } from '../../log/rewording.js';
import { standingSupersessions } from '../../log/supersessions.js';
import { decisionOf, type Prose, type ProseBlock } from '../../record/prose.js';
import { quoteText } from '../../record/quote.js';
import type { BranchChanges, LogChange } from '../../report/answers.js';
import { type Baseline, isUnchanged, loadBaseline } from '../check/baseline.js';
import { movedOut } from '../check/moves.js';
import { upstreamOf, type VerifyScope, verifyTarget } from '../check/targets.js';
import { proseOf } from '../read/texts.js';
import { followMovedLogs, readVersion, requireRecords, type Version } from '../read/versions.js';
import { type Run, requireHistory } from '../run.js';
import { governingIn, isOfLog } from './governing.js';
import { headlineOf } from './listing.js';

type Change = Omit<LogChange, 'path' | 'id' | 'title' | 'status'>;

const OPENING_CHARS = 300;

function wordingChanges(was: Prose, is: Prose): Change[] {
  const part = ({ blocks, source }: Prose, isDecision: boolean): ProseBlock[] =>
    blocks.filter(({ isHead, isQuoted }) => (isQuoted && source === 'decision' ? isDecision : !isDecision && !isHead));
  const reworded = firstDifference(part(was, true), part(is, true));
  const edited = firstDifference(part(was, false), part(is, false));
  return [
    ...(reworded ? [{ kind: 'reworded' as const, ...reworded }] : []),
    ...(edited ? [{ kind: 'edited' as const, ...edited }] : []),
  ];
}

/** Supersessions and amendments that only one of the two versions has, under their newer record as it is now. */
function relationChanges(now: LogSet, { logs: before, former }: Baseline): (Change & { record: DecisionRecord })[] {
  const later = new Map(Array.from(former, ([record, was]) => [was, record]));
  const pairsOf = (logs: LogSet, asNow: (record: DecisionRecord) => DecisionRecord | undefined) =>
    new Map(
      [
        ...standingSupersessions(logs).map(({ state, ...pair }) => ({
          ...pair,
          kind: 'supersedes' as const,
          pending: state === 'pending',
        })),
        ...logs.amendments.map((pair) => ({ ...pair, kind: 'amends' as const, partial: undefined })),
      ].flatMap(({ kind, partial, pending, ...pair }) => {
        const [record, older] = [asNow(pair.newer), asNow(pair.older)];
        if (!record || !older) return [];
        return [
          [
            `${kind}\0${record.path}\0${older.path}`,
            { kind, record, other: { ...headlineOf(older), partial, pending } },
          ] as const,
        ];
      }),
    );
  const [were, are] = [pairsOf(before, (record) => later.get(record)), pairsOf(now, (record) => record)];
  return [
    ...[...are].flatMap(([key, pair]) => {
      const { partial, pending } = were.get(key)?.other ?? {};
      return partial === pair.other.partial && pending === pair.other.pending ? [] : pair;
    }),
    ...[...were].flatMap(([key, pair]) =>
      are.has(key) ? [] : { ...pair, kind: 'unlinked' as const, from: pair.kind },
    ),
  ];
}

async function recordChanges(run: Run, now: Version, baseline: Baseline): Promise<LogChange[]> {
  const { former } = baseline;
  const written = new Set(now.logs.records.filter((record) => !isUnchanged(record, baseline)));
  const readNow = await proseOf(run, now, [...written]);
  const readBefore = await proseOf(
    run,
    baseline,
    [...written].flatMap((record) => former.get(record) ?? []),
  );
  const relations = relationChanges(now.logs, baseline);
  const related = new Set(relations.map(({ other }) => other?.path));
  const relationsOf = groupBy(relations, ({ record }) => record);

  const changesOf = (record: DecisionRecord): Change[] => {
    const was = former.get(record);
    const ties = (relationsOf.get(record) ?? []).map(({ record: _, ...change }) => change);
    if (!was) {
      const decision = decisionOf(readNow(record), OPENING_CHARS);
      const to = decision.source === 'decision' ? squeeze(quoteText(decision)) + (decision.isCut ? ' …' : '') : '';
      return [{ kind: 'added', ...(to && { to }) }, ...ties];
    }
    if (record.facts.unreadable || was.facts.unreadable) return written.has(record) ? [{ kind: 'edited' }] : [];
    const fields = [
      ['moved', 'path'],
      ['retitled', 'title'],
      ['status', 'status'],
    ] as const;
    const changes = [
      ...fields.flatMap(([kind, field]) =>
        was[field] === record[field] ? [] : { kind, from: was[field], to: record[field] },
      ),
      ...ties,
      ...(written.has(record) ? wordingChanges(readBefore(was), readNow(record)) : []),
    ];
    // The old record's side of a new relation is no change of its own.
    return changes.length || !written.has(record) || related.has(record.path) ? changes : [{ kind: 'edited' }];
  };
  const elsewhere = movedOut(now, [baseline]);
  const gone = baseline.removed.map((record): LogChange => {
    const to = elsewhere.get(record);
    return { kind: 'removed', ...headlineOf(record), ...(to && { to }) };
  });
  const rest = now.logs.records.flatMap((record) =>
    changesOf(record).map(({ kind, ...details }): LogChange => ({ kind, ...headlineOf(record), ...details })),
  );
  return [...rest, ...gone].sort((a, b) => compareText(a.path, b.path));
}

function governingOf(run: Run, now: Version, before: Version): BranchChanges['governing'] {
  const paths = changedPaths(now.logs.tree, before.logs.tree)
    .filter((path) => !isOfLog(now.logs, path) && !isOfLog(before.logs, path) && run.scope.isOwnFile(path))
    .sort();
  const ties = governingIn(run, now, paths).flatMap(({ path: file, decisions }) =>
    decisions.map(({ reasons, ...decision }) => ({ file, decision })),
  );
  return [...groupBy(ties, ({ decision }) => decision.path).values()]
    .flatMap((own) => own.slice(0, 1).map(({ decision }) => ({ ...decision, files: own.map(({ file }) => file) })))
    .sort((a, b) => b.files.length - a.files.length || compareText(a.path, b.path));
}

/** What differs from the merge base with `base`, which is the default branch unless it is given. */
export async function branchChanges(run: Run, scope: VerifyScope): Promise<BranchChanges> {
  requireHistory(run.repo, '`changes`');
  const base = scope.base ?? upstreamOf(run)?.name;
  if (base === undefined)
    throw new UserError('there is no default branch to compare with', 'name one with --base <ref>');
  const { tree, bases: [fork] = [] } = verifyTarget(run, { ...scope, base });
  if (!fork) throw new UserError('--base needs a ref');
  if (tree.kind === 'commit') await followMovedLogs(run, tree);
  const now = await readVersion(run, tree);
  const baseline = await loadBaseline(run, fork, now);
  run.facts.save();
  if (!baseline.logs.records.length) requireRecords(run, now.logs);
  return { base, changes: await recordChanges(run, now, baseline), governing: governingOf(run, now, baseline) };
}
