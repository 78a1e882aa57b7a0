import { compareText, groupBy } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import { relationsIn } from '../../log/family.js';
import { idOf, pathOf } from '../../log/ids.js';
import { isEnforcing, patternsInForce, unwaivedPatterns } from '../../log/in-force.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { rewording } from '../../log/rewording.js';
import { decisionOf, type Prose, type ProseBlock } from '../../record/prose.js';
import { onOneLine } from '../../record/quote.js';
import type { BranchChanges, Headline, LogChange } from '../../report/answers.js';
import { type Baseline, isUnchanged, laterRecords, loadBaseline } from '../check/baseline.js';
import { uncheckedLogNotes } from '../check/change.js';
import { upstreamOf, type VerifyScope, verifyTarget } from '../check/targets.js';
import { withCrossings } from '../read/crossings.js';
import { proseOf } from '../read/texts.js';
import { followMovedLogs, readVersion, requireAnyRecords, type Version } from '../read/versions.js';
import { type Run, requireHistory } from '../run.js';
import { enforcementChanges, lostPatterns } from './enforcement-changes.js';
import { governingOfChange } from './governing-change.js';
import { headlineOf, relativeOf } from './listing.js';

type RecordChangeDetails = Omit<LogChange, keyof Headline>;

const OPENING_CHARS = 300;

type RecordTextPart = 'reworded' | 'addendum' | 'annotated' | 'edited';

function partOf({ isHead, isStatus, isQuoted, addendum }: ProseBlock, { source }: Prose): RecordTextPart | 'head' {
  if (isQuoted && source === 'decision') return 'reworded';
  if (addendum) return 'addendum';
  return isStatus ? 'annotated' : isHead ? 'head' : 'edited';
}

function wordingChanges(was: Prose, is: Prose, parts: readonly RecordTextPart[]): RecordChangeDetails[] {
  const [before, after] = [was, is].map((prose) => groupBy(prose.blocks, (block) => partOf(block, prose)));
  return parts.flatMap((kind) => {
    const found = rewording(before?.get(kind) ?? [], after?.get(kind) ?? []);
    return found ? { kind, ...found } : [];
  });
}

/** Removes the record's Enforcement blocks from its prose, since they are compared entry by entry and not as text. */
function withoutPatterns(prose: Prose, { facts: { enforces = [] } }: DecisionRecord): Prose {
  const holders = enforces.map(({ line }) => prose.blocks.findLast((block) => block.line <= line));
  return { ...prose, blocks: prose.blocks.filter((block) => !holders.includes(block)) };
}

const scopeOf = ({ facts: { scope = [] } }: DecisionRecord): string => scope.join(', ');

/** The changes to a record's path, title, status and scope. */
function fieldChanges(was: DecisionRecord, is: DecisionRecord): RecordChangeDetails[] {
  const formerId = idOf(was) === idOf(is) || is.number === null ? undefined : idOf(was);
  const changes: RecordChangeDetails[] = [
    { kind: 'moved', from: was.path, to: is.path, ...(formerId && { formerId }) },
    { kind: 'retitled', from: was.title, to: is.title },
    { kind: 'status', from: was.status, to: is.status },
    { kind: 'scope', from: scopeOf(was), to: scopeOf(is) },
  ];
  return changes.filter(({ from, to }) => from !== to);
}

/**
 * The supersessions and amendments that were added, changed or removed since the baseline. `record` is the current
 * version of each one's newer record.
 */
function relationChanges(now: LogSet, baseline: Baseline): (RecordChangeDetails & { record: DecisionRecord })[] {
  const later = laterRecords(baseline);
  const pairsOf = (logs: LogSet, asNow: (record: DecisionRecord) => DecisionRecord | undefined) =>
    new Map(
      relationsIn(logs).flatMap((pair) => {
        const [{ kind }, record, older] = [pair, asNow(pair.newer), asNow(pair.older)];
        if (!record || !older) return [];
        return [
          [`${kind}\0${record.path}\0${pathOf(older)}`, { kind, record, other: relativeOf(now, older, pair) }] as const,
        ];
      }),
    );
  const [were, are] = [
    pairsOf(baseline.logs, (record) => (record.log.external ? record : later.get(record))),
    pairsOf(now, (record) => record),
  ];
  return [
    ...[...are].flatMap(([key, pair]) => {
      const was = were.get(key)?.other;
      return (['partial', 'pending', 'certain'] as const).every((name) => was?.[name] === pair.other[name]) ? [] : pair;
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

  const changesOf = (record: DecisionRecord): RecordChangeDetails[] => {
    const was = former.get(record);
    const ownRelations = (relationsOf.get(record) ?? []).map(({ record: _, ...change }) => change);
    if (!was) {
      const decision = decisionOf(readNow(record), OPENING_CHARS);
      const to = decision.source === 'decision' ? onOneLine(decision) : '';
      return [
        { kind: 'added', ...(to && { to }) },
        ...ownRelations,
        ...enforcementChanges([], unwaivedPatterns(record)),
      ];
    }
    if (record.facts.unreadable || was.facts.unreadable) return written.has(record) ? [{ kind: 'edited' }] : [];
    const changes = [...fieldChanges(was, record), ...ownRelations];
    const lapsed = isEnforcing(now.logs, record) ? [] : patternsInForce(baseline.logs, was);
    const patterns = lapsed.length
      ? lostPatterns(lapsed, 'lapsed')
      : enforcementChanges(unwaivedPatterns(was), unwaivedPatterns(record));
    if (!written.has(record)) return [...changes, ...patterns];
    // A new status or relation also edits the status text. Do not report that edit as a second change.
    const isReported = changes.length > 0 || related.has(record.path);
    const parts: RecordTextPart[] = ['reworded', 'addendum', ...(isReported ? [] : ['annotated' as const]), 'edited'];
    const [before, after] = [readBefore(was), readNow(record)];
    const reworded = patterns.length
      ? wordingChanges(withoutPatterns(before, was), withoutPatterns(after, record), parts)
      : wordingChanges(before, after, parts);
    changes.push(...patterns, ...reworded);
    return changes.length || isReported ? changes : [{ kind: 'edited' }];
  };
  const gone = baseline.removed.map((record): LogChange => {
    const to = baseline.pathNow(record);
    return { kind: 'removed', ...headlineOf(baseline.logs, record), ...(to && to !== record.path && { to }) };
  });
  const rest = now.logs.records.flatMap((record) =>
    changesOf(record).map(({ kind, ...details }): LogChange => ({ kind, ...headlineOf(now.logs, record), ...details })),
  );
  return [...rest, ...gone].sort((a, b) => compareText(a.path, b.path));
}

const USUAL_DEFAULT_BRANCHES = ['main', 'master'];

/** Lists how the records changed since the merge base with `scope.base`, or else with the default branch. */
export async function branchChanges(run: Run, scope: VerifyScope): Promise<BranchChanges> {
  const history = requireHistory(run.repo, '`changes`');
  const base =
    scope.base ??
    upstreamOf(run)?.name ??
    USUAL_DEFAULT_BRANCHES.find((name) => history.findCommit(`refs/heads/${name}`));
  if (base === undefined)
    throw new UserError('there is no default branch to compare with', 'name one with --base <ref>');
  const { tree, bases: [fork] = [] } = verifyTarget(run, { ...scope, base });
  if (!fork?.isAncestor)
    throw new UserError(
      `this clone has no commit in common with ${base}`,
      'if it is shallow, `git fetch --unshallow` gets the rest',
    );
  if (tree.kind === 'commit') await followMovedLogs(run, tree);
  const withExceptions = (version: Version): Version =>
    version.logs.externals.length ? withCrossings(version) : version;
  const now = withExceptions(await readVersion(run, tree));
  const earlier = await loadBaseline(run, fork, now);
  const baseline = { ...earlier, ...withExceptions(earlier) };
  run.facts.save();
  run.notes.add(...uncheckedLogNotes(now, baseline));
  if (!baseline.logs.records.length) requireAnyRecords(run, now);
  return { base, changes: await recordChanges(run, now, baseline), ...governingOfChange(run, now, baseline) };
}
