import { uniqueBy } from '../../base/collections.js';
import { nameOf } from '../../base/paths.js';
import { listed, plural } from '../../base/prose.js';
import { idOf } from '../ids.js';
import type { DecisionRecord } from '../model.js';
import type { CommitTie } from './commits.js';
import type { WordLikeness } from './shared-words.js';

// Scores the evidence that a record is relevant to a file, and words it as reasons for the user. docs/reference/measurements.md
// explains how the weights were fitted.

/**
 * Some of a file's neighbours (the other files in its folder), and the fraction of all its neighbours that they make
 * up.
 */
export interface NeighbourShare {
  paths: string[];
  share: number;
}

export interface SuggestionEvidence {
  likeness: WordLikeness;
  /** The commits that link the file to the record, strongest first. */
  commits: readonly CommitTie[];
  /** `citing` has the neighbours that cite the record, and `committed` those that a commit links to it. */
  citing: NeighbourShare;
  committed: NeighbourShare;
  /** The commit that links the first neighbour in `committed` to the record. */
  neighbourCommit: CommitTie | undefined;
  /** Set if the record is in the log of the file's own package. `records` counts the records in force there. */
  ownPackage?: { folder: string; records: number } | undefined;
  /** True if the file's package has a log, but the record is in the log of another package. */
  isOfOtherPackage: boolean;
  /** How many records in force cite the record. */
  citations: number;
}

/** The minimum score for a file's first suggestion, and for each further suggestion. */
export const MIN_SUGGESTION_POINTS = { first: 1, others: 0.75 };

const POINTS = { words: 19, pairs: 6.2, title: 1.9, commit: 2, citing: 2, committed: 1.4, ownPackage: 3 };
/** The factor applied to the score of a record in another package's log. */
const OTHER_PACKAGE = 0.5;
const CITATIONS = { most: 20, power: 0.28 };
/** Evidence that contributes less than this share of the score is not shown as a reason. */
const MIN_SHARE_FOR_REASON = 0.15;

type EvidenceKind = 'words' | 'commit' | 'citing' | 'committed' | 'ownPackage';

function pointsByKind({
  likeness,
  commits,
  citing,
  committed,
  ownPackage,
}: SuggestionEvidence): Record<EvidenceKind, number> {
  return {
    // Any two texts share some words, so the similarity is squared to make a weak one count for very little.
    words: POINTS.words * likeness.words ** 2 + POINTS.pairs * likeness.pairs + POINTS.title * likeness.title,
    commit: POINTS.commit * (commits[0]?.weight ?? 0),
    citing: POINTS.citing * citing.share,
    committed: POINTS.committed * committed.share,
    ownPackage: ownPackage ? Math.min(MIN_SUGGESTION_POINTS.first, POINTS.ownPackage / ownPackage.records) : 0,
  };
}

const total = (points: Record<EvidenceKind, number>): number => Object.values(points).reduce((sum, one) => sum + one);

export function pointsOf(evidence: SuggestionEvidence): number {
  // Boost a record that many other records cite, because code is more likely to follow it.
  const citationBoost = (1 + Math.min(evidence.citations, CITATIONS.most)) ** CITATIONS.power;
  return total(pointsByKind(evidence)) * citationBoost * (evidence.isOfOtherPackage ? OTHER_PACKAGE : 1);
}

const shortIdOf = ({ commit }: CommitTie): string => commit.slice(0, 10);
const namesOf = ({ paths }: NeighbourShare): string => listed(paths.map(nameOf), 2);

function commitWords(record: DecisionRecord, tie: CommitTie, file: string): string {
  const named = tie.record === record ? 'the record' : `${idOf(tie.record)}, which this record replaces`;
  const then = tie.formerPath ? ` (then ${tie.formerPath})` : '';
  return `commit ${shortIdOf(tie)} ${tie.addsFile ? 'adds' : 'changes'} ${file}${then} and ${tie.how} ${named}`;
}

function ownCommitWords(record: DecisionRecord, ties: readonly CommitTie[]): string {
  const [first, ...others] = uniqueBy(ties, ({ commit }) => commit);
  const more = others.length ? ` (see also ${listed(others.map(shortIdOf), 2)})` : '';
  return first ? commitWords(record, first, 'the file') + more : '';
}

function neighbourCommitWords(record: DecisionRecord, { committed, neighbourCommit }: SuggestionEvidence): string {
  const [first = '', ...others] = committed.paths;
  const more = others.length ? ` (and likewise for ${plural(others.length, 'more neighbour')})` : '';
  return neighbourCommit ? commitWords(record, neighbourCommit, `its neighbour ${nameOf(first)}`) + more : '';
}

/** Returns the reasons for suggesting the record, in a form that the user can verify, strongest first. */
export function reasonsFor(
  record: DecisionRecord,
  evidence: SuggestionEvidence,
  sharedWords: readonly string[],
): string[] {
  const { commits, citing, ownPackage } = evidence;
  const points = pointsByKind(evidence);
  const reasons: [points: number, reason: string][] = [
    [sharedWords.length && points.words, `shares ${listed(sharedWords.map((word) => `"${word}"`))} with the file`],
    [points.commit, ownCommitWords(record, commits)],
    [points.citing, `cited in ${namesOf(citing)}, in the same folder`],
    [points.committed, neighbourCommitWords(record, evidence)],
    [points.ownPackage, `is in the log of ${ownPackage?.folder}/`],
  ];
  return reasons
    .filter(([worth]) => worth >= MIN_SHARE_FOR_REASON * total(points))
    .sort(([a], [b]) => b - a)
    .map(([, reason]) => reason);
}
