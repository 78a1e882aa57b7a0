import { addTo, compareText, groupBy, memoize, unique, uniqueBy } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import { fixedPart, isUnderGlob, isUnderGlobs } from '../../base/globs.js';
import { foldersAbove, leavesRoot } from '../../base/paths.js';
import { listed } from '../../base/prose.js';
import { idOf } from '../../log/ids.js';
import { inForceFor, patternsInForce } from '../../log/in-force.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { PathFinder } from '../../log/named-paths.js';
import { resolvedIn } from '../../log/references/citing-file.js';
import { citedRecord, includingExternal } from '../../log/references/resolution.js';
import type { OutsideFile } from '../../rules/drift.js';
import { readOutside } from '../drift/outside-files.js';
import { externalRecords, followedLogs } from '../read/all-logs.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { mentionsCoveringFiles, pathMentionsOf } from './path-mentions.js';

/** One reason why a record applies to a path: a citation, a named path, a scope or an enforced pattern. */
interface Tie {
  record: DecisionRecord;
  reason: string;
  /** How specific the match is. It grows with the length of the path prefix that the record spells out. */
  closeness: number;
}

/** The highest `closeness`: the file itself cites the record. */
const CITED = 20_000;
/** The `closeness` of a record that names the exact path. */
export const EXACT = 10_000;

function scopeTies(logs: LogSet, record: DecisionRecord, path: string): Tie[] {
  const { scope } = record.facts;
  const tie = (label: string, globs: readonly string[]): Tie[] => {
    if (!isUnderGlobs(globs, path)) return [];
    const [closest] = globs
      .filter((one) => one[0] !== '!' && isUnderGlob(one, path))
      .sort((a, b) => fixedPart(b).length - fixedPart(a).length);
    const glob = closest ?? 'every file';
    const fixed = fixedPart(closest ?? '').replace(/\/$/, '');
    const closeness = fixed === path.replace(/\/$/, '') ? EXACT : fixed.length + glob.length / EXACT;
    return glob ? [{ record, reason: `${label} ${glob}`, closeness }] : [];
  };
  return [
    ...(scope ? tie('scope', scope) : []),
    ...patternsInForce(logs, record).flatMap(({ globs }) => tie('enforces a pattern on', globs)),
  ];
}

function citationTies(logs: LogSet, file: OutsideFile | undefined): Tie[] {
  const lines = new Map<DecisionRecord, number[]>();
  for (const found of file ? resolvedIn(logs, file) : []) {
    const record = citedRecord(includingExternal(found));
    if (record) addTo(lines, record, found.file.source.locate(found.reference.start).line);
  }
  return Array.from(lines, ([record, all]) => {
    const at = unique(all).sort((a, b) => a - b);
    return { record, reason: `cited on line${at.length > 1 ? 's' : ''} ${listed(at.map(String))}`, closeness: CITED };
  });
}

interface Governor {
  record: DecisionRecord;
  reasons: string[];
  /** The highest `closeness` among the record's reasons. */
  closeness: number;
}

function governorsAmong(logs: LogSet, ties: readonly Tie[]): Governor[] {
  const byRecord = new Map<DecisionRecord, Tie[]>();
  for (const tie of ties.toSorted((a, b) => b.closeness - a.closeness || compareText(a.record.path, b.record.path))) {
    const inherited = { ...tie, reason: `takes the place of ${idOf(tie.record)}: ${tie.reason}` };
    for (const current of inForceFor(logs, tie.record))
      addTo(byRecord, current, current === tie.record ? tie : inherited);
  }
  return Array.from(byRecord, ([record, own]) => ({
    record,
    reasons: unique(own.map(({ reason }) => reason)),
    closeness: own[0]?.closeness ?? 0,
  }));
}

/**
 * The deprecated records that the file cites or that name the file, if no record in force replaces them. Only
 * their advice still applies.
 */
function deprecatedAmong(logs: LogSet, ties: readonly Tie[]): Omit<Governor, 'closeness'>[] {
  const direct = ties.filter(
    ({ record, closeness }) => closeness >= EXACT && record.status === 'deprecated' && !inForceFor(logs, record).length,
  );
  return Array.from(
    groupBy(direct, ({ record }) => record),
    ([record, own]) => ({ record, reasons: unique(own.map(({ reason }) => reason)) }),
  );
}

/** The decisions in force that govern each path, most specific first. A path that ends in a slash is a folder. */
export function governingIn(
  run: Run,
  { tree, logs }: Version,
  paths: readonly string[],
): { path: string; governors: Governor[]; deprecated: Omit<Governor, 'closeness'>[] }[] {
  const readable = paths.filter(
    (path) => logs.tree.files.has(path) && !logs.tree.opaque.has(path) && !logs.byPath.has(path),
  );
  const files = new Map(readOutside(run, tree, logs, readable).map((file) => [file.path, file]));
  const finder = new PathFinder(logs.tree.files);
  // Resolving every path that the records name is slow, so first filter them by their last segment.
  const names = new Set([...paths.flatMap((path) => path.split('/')), '.', '..']);
  const mayConcern = (written: string): boolean => names.has(/([^/\\]*)[/\\]?$/.exec(written.slice(-300))?.[1] ?? '');
  const mentions = groupBy(
    logs.records.flatMap((record) => pathMentionsOf(logs, finder, record, mayConcern)),
    ({ path }) => path,
  );
  const governingMentions = memoize((folder: string) =>
    mentionsCoveringFiles(logs, folder, mentions.get(folder) ?? []),
  );
  const scoped = [...logs.records, ...externalRecords(followedLogs(run))].filter(
    ({ facts }) => facts.scope || facts.enforces,
  );
  return paths.map((given) => {
    const path = given.replace(/\/$/, '');
    // Give a folder a trailing slash, so that it matches the glob `folder/**`.
    const asMatched = !logs.tree.files.has(path) && (finder.has(path) || path !== given) ? `${path}/` : path;
    const named = [path, ...foldersAbove(path)].flatMap((place) =>
      place === path
        ? (mentions.get(place) ?? []).map((mention) => ({ ...mention, closeness: EXACT }))
        : governingMentions(place).map((mention) => ({ ...mention, closeness: place.length })),
    );
    const isExcepted = ({ record }: Tie): boolean =>
      !isUnderGlobs(record.facts.scope?.filter((glob) => glob[0] === '!') ?? [], asMatched);
    const ties = [
      ...citationTies(logs, files.get(path)),
      ...named.filter((tie) => !isExcepted(tie)),
      ...scoped.flatMap((record) => scopeTies(logs, record, asMatched)),
    ];
    for (const { record } of ties)
      if (record.facts.unreadable) run.notes.add(`${record.path} cannot be read: ${record.facts.unreadable.text}`);
    return { path: path || '.', governors: governorsAmong(logs, ties), deprecated: deprecatedAmong(logs, ties) };
  });
}

/** Makes typed paths relative to the repository root, keeping a trailing slash. Throws for a path outside the root. */
export function pathsInside({ repo }: Run, typed: readonly string[]): string[] {
  return uniqueBy(
    typed.map((one) => {
      const path = repo.pathOf(one);
      if (leavesRoot(path)) throw new UserError(`${one} is outside the repository`);
      return /[\\/]$/.test(one) ? `${path}/` : path;
    }),
    (path) => path.replace(/\/$/, ''),
  );
}

/** Groups the files by decision. A decision that names a few files comes before one that covers a whole folder. */
export function byDecision(ties: readonly (Governor & { path: string })[]): Map<DecisionRecord, string[]> {
  const groups = Array.from(
    groupBy(ties, ({ record }) => record),
    ([record, own]) => {
      const direct = unique(own.filter(({ closeness }) => closeness >= EXACT).map(({ path }) => path));
      return { record, direct: direct.length, files: unique([...direct, ...own.map(({ path }) => path)]) };
    },
  );
  groups.sort((a, b) => b.direct - a.direct || a.files.length - b.files.length);
  return new Map(groups.map(({ record, files }) => [record, files]));
}
