import { uniqueBy } from '../../base/collections.js';
import { nameOf } from '../../base/paths.js';
import { listed, plural } from '../../base/prose.js';
import { idOf } from '../ids.js';
import type { DecisionRecord } from '../model.js';
import type { CommitTie } from './commits.js';
import type { Likeness } from './shared-words.js';

// How much each sign counts that a record bears on a file, and how it is told. docs/questions.md says how the weights were fitted.

/** Some neighbours of a file, and their share of all. */
export interface NeighbourShare {
  paths: string[];
  share: number;
}

export interface Evidence {
  likeness: Likeness;
  /** The weightiest first. */
  commits: readonly CommitTie[];
  /** The neighbours that cite the record, and those that a commit ties to it. */
  citing: NeighbourShare;
  committed: NeighbourShare;
  /** That of the first of those. */
  neighbourCommit: CommitTie | undefined;
  /** Set if the record is in the log of the file's own package: the package, and how many records are in force there. */
  ownPackage?: { folder: string; records: number } | undefined;
  /** The file's package has a log, and the record is in that of another package. */
  isOfOtherPackage: boolean;
  /** How many records in force cite the record. */
  citations: number;
}

/** The points that the first suggestion for a file needs, and those that the ones behind it need. */
export const ENOUGH = { first: 1, others: 0.75 };

const POINTS = { words: 19, pairs: 6.2, title: 1.9, commit: 2, citing: 2, committed: 1.4, ownPackage: 3 };
/** What is left of the points of a record in another package's log. */
const OTHER_PACKAGE = 0.5;
const CITATIONS = { most: 20, power: 0.28 };
/** A sign that gives less than this share of the points is not told as a reason. */
const WORTH_TELLING = 0.15;

type Sign = 'words' | 'commit' | 'citing' | 'committed' | 'ownPackage';

function pointsBySign({ likeness, commits, citing, committed, ownPackage }: Evidence): Record<Sign, number> {
  return {
    // Any two texts share some words, so a faint likeness counts for very little.
    words: POINTS.words * likeness.words ** 2 + POINTS.pairs * likeness.pairs + POINTS.title * likeness.title,
    commit: POINTS.commit * (commits[0]?.weight ?? 0),
    citing: POINTS.citing * citing.share,
    committed: POINTS.committed * committed.share,
    ownPackage: ownPackage ? Math.min(ENOUGH.first, POINTS.ownPackage / ownPackage.records) : 0,
  };
}

const total = (points: Record<Sign, number>): number => Object.values(points).reduce((sum, one) => sum + one);

export function pointsOf(evidence: Evidence): number {
  // What other decisions build on is more often the one that code follows.
  const standing = (1 + Math.min(evidence.citations, CITATIONS.most)) ** CITATIONS.power;
  return total(pointsBySign(evidence)) * standing * (evidence.isOfOtherPackage ? OTHER_PACKAGE : 1);
}

const shortIdOf = ({ commit }: CommitTie): string => commit.slice(0, 10);
const namesOf = ({ paths }: NeighbourShare): string => listed(paths.map(nameOf), 2);

function commitWords(record: DecisionRecord, tie: CommitTie, file: string): string {
  const named = tie.record === record ? 'the record' : `${idOf(tie.record)}, whose place it takes`;
  const then = tie.formerPath ? ` (then ${tie.formerPath})` : '';
  return `commit ${shortIdOf(tie)} ${tie.addsFile ? 'adds' : 'changes'} ${file}${then} and ${tie.how} ${named}`;
}

function ownCommitWords(record: DecisionRecord, ties: readonly CommitTie[]): string {
  const [first, ...others] = uniqueBy(ties, ({ commit }) => commit);
  const more = others.length ? ` (see also ${listed(others.map(shortIdOf), 2)})` : '';
  return first ? commitWords(record, first, 'the file') + more : '';
}

function neighbourCommitWords(record: DecisionRecord, { committed, neighbourCommit }: Evidence): string {
  const [first = '', ...others] = committed.paths;
  const more = others.length ? ` (and so for ${plural(others.length, 'more neighbour')})` : '';
  return neighbourCommit ? commitWords(record, neighbourCommit, `its neighbour ${nameOf(first)}`) + more : '';
}

/** What a reader can check, the strongest first. */
export function reasonsFor(record: DecisionRecord, evidence: Evidence, sharedWords: readonly string[]): string[] {
  const { commits, citing, ownPackage } = evidence;
  const points = pointsBySign(evidence);
  const reasons: [points: number, reason: string][] = [
    [sharedWords.length && points.words, `shares ${listed(sharedWords.map((word) => `"${word}"`))} with the file`],
    [points.commit, ownCommitWords(record, commits)],
    [points.citing, `cited in ${namesOf(citing)}, in the same folder`],
    [points.committed, neighbourCommitWords(record, evidence)],
    [points.ownPackage, `is in the log of ${ownPackage?.folder}/`],
  ];
  return reasons
    .filter(([worth]) => worth >= WORTH_TELLING * total(points))
    .sort(([a], [b]) => b - a)
    .map(([, reason]) => reason);
}
