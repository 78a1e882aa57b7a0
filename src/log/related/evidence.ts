import { uniqueBy } from '../../base/collections.js';
import { nameOf } from '../../base/paths.js';
import { listed } from '../../base/prose.js';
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

function commitWords(record: DecisionRecord, ties: readonly CommitTie[]): string {
  const [first, ...others] = uniqueBy(ties, ({ commit }) => commit);
  if (!first) return '';
  const named = first.record === record ? 'the record' : `${idOf(first.record)}, whose place it takes`;
  const more = others.length
    ? `; also ${listed(
        others.map(({ commit }) => commit.slice(0, 10)),
        2,
      )}`
    : '';
  return `commit ${first.commit.slice(0, 10)} ${first.addsFile ? 'adds' : 'changes'} the file and ${first.how} ${named}${more}`;
}

const namesOf = ({ paths }: NeighbourShare): string => listed(paths.map(nameOf), 2);

/** What a reader can check, the strongest first. */
export function reasonsFor(record: DecisionRecord, evidence: Evidence, sharedWords: readonly string[]): string[] {
  const { commits, citing, committed, ownPackage } = evidence;
  const points = pointsBySign(evidence);
  const reasons: [points: number, reason: string][] = [
    [sharedWords.length && points.words, `shares ${listed(sharedWords.map((word) => `"${word}"`))} with the file`],
    [points.commit, commitWords(record, commits)],
    [points.citing, `cited in ${namesOf(citing)}, in the same folder`],
    [points.committed, `named or written in commits of ${namesOf(committed)}, in the same folder`],
    [points.ownPackage, `is in the log of ${ownPackage?.folder}/`],
  ];
  return reasons
    .filter(([worth]) => worth >= WORTH_TELLING * total(points))
    .sort(([a], [b]) => b - a)
    .map(([, reason]) => reason);
}
