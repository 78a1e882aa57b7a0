import { compareText, memoize, tally, unique } from '../../base/collections.js';
import { saysGenerated } from '../../base/generated.js';
import { LIMITS } from '../../base/limits.js';
import { isWithin } from '../../base/paths.js';
import { hashOfLetters } from '../../base/words.js';
import { isDocument } from '../../formats/registry.js';
import { isConfigOrData } from '../../log/file-kinds.js';
import { inForceFor, isInForce } from '../../log/in-force.js';
import type { DecisionLog, DecisionRecord, LogSet } from '../../log/model.js';
import { packageLogsOf, packageOf } from '../../log/packages.js';
import { citationCounts } from '../../log/references/cited.js';
import { resolvedIn } from '../../log/references/citing-file.js';
import { citedRecord, includingExternal } from '../../log/references/resolution.js';
import type { CommitWithFacts } from '../../log/related/commit-facts.js';
import { commitTies } from '../../log/related/commits.js';
import {
  MIN_SUGGESTION_POINTS,
  type NeighbourShare,
  pointsOf,
  reasonsFor,
  type SuggestionEvidence,
} from '../../log/related/evidence.js';
import { areCompanions, neighbourFinder } from '../../log/related/neighbours.js';
import { compareWords } from '../../log/related/shared-words.js';
import { textsIn } from '../../repo/tree.js';
import { readOutside } from '../drift/outside-files.js';
import { externalRecords, followedLogs } from '../read/all-logs.js';
import { digestsOf, textOfRecord } from '../read/texts.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { isPartOfLog } from './path-mentions.js';
import { withTitle } from './search.js';

// Suggests records that may apply to a file although nothing links the two. Checks and edits never use suggestions.

interface Suggestion {
  record: DecisionRecord;
  points: number;
  reasons(): string[];
}

/** The number of files that are compared at once, which limits memory use. */
const BATCH = 200;
const SAMPLE = { files: 48, chars: 6000 };
/** A companion file, such as the file's test or header, counts as this share of all its neighbours. */
const COMPANION_SHARE = 0.5;
const MOST_KEPT = 30;
const MOST_SUGGESTED = 3;

/**
 * The texts of a sample of source files. They are picked by the hash of their path, so the sample is the same for every
 * query and barely changes between commits.
 */
function sampleOf({ tree, logs }: Version, isOwn: (path: string) => boolean): string[] {
  const all = Array.from(logs.tree.files.keys(), (path) => ({ path, hash: hashOfLetters(path) }));
  const paths: string[] = [];
  for (const { path } of all.sort((a, b) => a.hash - b.hash || compareText(a.path, b.path)))
    if (isOwn(path) && !isDocument(path) && !isConfigOrData(path) && paths.push(path) === SAMPLE.files) break;
  return Array.from(textsIn(tree, paths, LIMITS.sourceBytes), ([, text]) => text.slice(0, SAMPLE.chars));
}

/** The records in force that each of these files cites. */
function citationsIn(run: Run, { tree, logs }: Version, paths: readonly string[]): Map<string, DecisionRecord[]> {
  const files = readOutside(run, tree, logs, paths).filter(({ leftAlone }) => leftAlone !== 'generated');
  return new Map(
    files.map((file) => {
      const cited = resolvedIn(logs, file).flatMap((found) => citedRecord(includingExternal(found)) ?? []);
      return [file.path, unique(cited.flatMap((record) => inForceFor(logs, record)))];
    }),
  );
}

const NO_NEIGHBOURS: NeighbourShare = { paths: [], share: 0 };

/**
 * Adds up, for each record, the share of the neighbouring files that are linked to it. `tiesOf` returns the records
 * that one neighbour is linked to, each with that neighbour's share.
 */
function sharesAmong(
  neighbours: readonly string[],
  tiesOf: (neighbour: string) => [DecisionRecord, number][],
): (record: DecisionRecord) => NeighbourShare {
  const ties = neighbours.flatMap((path) => tiesOf(path).map(([record, share]) => ({ path, record, share })));
  const shares = new Map<DecisionRecord, NeighbourShare>();
  for (const { path, record, share } of ties.sort((a, b) => b.share - a.share)) {
    const known = shares.get(record) ?? NO_NEIGHBOURS;
    shares.set(record, { paths: [...known.paths, path], share: known.share + share });
  }
  return (record) => shares.get(record) ?? NO_NEIGHBOURS;
}

function packageEvidence(
  logs: LogSet,
  path: string,
  sizes: ReadonlyMap<DecisionLog, number>,
): (log: DecisionLog) => Pick<SuggestionEvidence, 'ownPackage' | 'isOfOtherPackage'> {
  const own = packageLogsOf(logs, path);
  const records = own.reduce((sum, log) => sum + (sizes.get(log) ?? 0), 0);
  return memoize((log) => ({
    ownPackage: own.includes(log) ? { folder: packageOf(log), records } : undefined,
    isOfOtherPackage: !log.external && logs.roots.length > 1 && !isWithin(path, packageOf(log)),
  }));
}

/** Returns for each path the records in force that have enough evidence, best first. A path need not exist. */
export async function suggestionsFor(
  run: Run,
  version: Version,
  given: readonly string[],
  commits: () => Promise<CommitWithFacts[]>,
): Promise<Map<string, Suggestion[]>> {
  const { tree, logs } = version;
  const { files, opaque } = logs.tree;
  const isOwn = (path: string): boolean =>
    path !== '.' && run.scope.isOwnFile(path) && !opaque.has(path) && !isPartOfLog(logs, path);
  const paths = given.filter(isOwn);
  if (!paths.length) return new Map();
  const inForce = [...logs.records, ...externalRecords(followedLogs(run))].filter((one) => isInForce(logs, one));
  const digests = await digestsOf(run, version, inForce);
  const records = [...digests.keys()];
  const searched = Array.from(digests, ([record, digest]) => withTitle(record, digest));
  const [citations, sizes] = [citationCounts(logs, records), tally(records.map(({ log }) => log))];
  const sample = sampleOf(version, isOwn);

  // Documents are not neighbours: they often just list records, which says nothing about the files around them.
  const neighboursOf = memoize(neighbourFinder(files.keys(), (path) => isOwn(path) && !isDocument(path)));
  const neighbours = unique(paths.flatMap(neighboursOf));
  const cited = citationsIn(run, version, neighbours);
  const tiesOf = commitTies(logs, await commits(), [...paths, ...neighbours]);

  const textOf = memoize((record: DecisionRecord) => textOfRecord(run, version, record));
  const suggestions = new Map<string, Suggestion[]>();
  for (let done = 0; done < paths.length; done += BATCH) {
    await run.host?.progress(done, paths.length, 'compared', 'files');
    const batch = paths.slice(done, done + BATCH);
    const present = batch.filter((path) => files.has(path));
    const texts = new Map(textsIn(tree, present, LIMITS.sourceBytes));
    const sources = batch.map((path) => ({ path, text: texts.get(path)?.slice(0, LIMITS.comparedChars) ?? '' }));
    const compare = compareWords(searched, sources, sample);
    for (const [order, path] of batch.entries()) {
      if (saysGenerated(texts.get(path) ?? '')) continue;
      const { likeness, wordsSharedWith } = compare(order);
      const near = neighboursOf(path);
      const citing = sharesAmong(near, (one) =>
        (cited.get(one) ?? []).map((record) => [
          record,
          areCompanions(path, one) ? COMPANION_SHARE : 1 / (near.length + 1),
        ]),
      );
      const committed = sharesAmong(near, (one) =>
        Array.from(tiesOf(one), ([record, ties]) => [
          record,
          Math.min(1, 2 * (ties[0]?.weight ?? 0)) / (near.length + 2),
        ]),
      );
      const packageEvidenceOf = packageEvidence(logs, path, sizes);
      const weighed = records.map((record, place): Suggestion => {
        const evidence: SuggestionEvidence = {
          likeness: likeness[place] as SuggestionEvidence['likeness'],
          commits: tiesOf(path).get(record) ?? [],
          citing: citing(record),
          committed: committed(record),
          neighbourCommit: tiesOf(committed(record).paths[0] ?? '').get(record)?.[0],
          citations: citations.get(record) ?? 0,
          ...packageEvidenceOf(record.log),
        };
        return {
          record,
          points: pointsOf(evidence),
          reasons: () => reasonsFor(record, evidence, wordsSharedWith(place, textOf(record))),
        };
      });
      const enough = weighed.filter(({ points }) => points >= MIN_SUGGESTION_POINTS.others);
      suggestions.set(path, enough.sort((a, b) => b.points - a.points).slice(0, MOST_KEPT));
    }
  }
  return suggestions;
}

/** Picks the best few suggestions for which `isKnown` is false. Returns none if even the best is weak. */
export function bestNewSuggestions(
  suggestions: readonly Suggestion[],
  isKnown: (record: DecisionRecord) => boolean,
): Suggestion[] {
  const best = suggestions.filter(({ record }) => !isKnown(record)).slice(0, MOST_SUGGESTED);
  return (best[0]?.points ?? 0) >= MIN_SUGGESTION_POINTS.first ? best : [];
}
