import { once, unique } from '../../base/collections.js';
import { nameOf } from '../../base/paths.js';
import { CONTAINS_ADR } from '../../languages/en/folder-words.js';
import { countRecordMarks, type ReadCandidate, titleCitesOwnNumber } from './evidence.js';
import { isAboutRecords, isPackage, type Refusal } from './folders.js';

// Decides whether the files under a root folder are a log of their own, or only pages named after another log's
// records.

/** How likely it is that a folder is a log. Undefined means that it is not one. */
type Confidence = 'sure' | 'likely' | undefined;

function isRecordLike(file: ReadCandidate): boolean {
  return countRecordMarks(file.facts) >= (CONTAINS_ADR.test(file.name.prefix) ? 1 : 2) && !titleCitesOwnNumber(file);
}

function isClearlyRecord(file: ReadCandidate): boolean {
  return isRecordLike(file) && countRecordMarks(file.facts) + Number(file.facts.headingId?.firm ?? 0) >= 2;
}

/**
 * True if at least half of the files pass the test. If any file has a number or date in its name, only such files
 * count.
 */
function isTrueOfMost(files: readonly ReadCandidate[], test: (file: ReadCandidate) => boolean): boolean {
  const named = files.filter(({ name }) => name.kind !== 'bare');
  const judged = named.length ? named : files;
  return judged.filter(test).length * 2 >= judged.length;
}

/** Judges a folder by its own files alone, without comparing it with other logs. */
function ownConfidence(files: readonly ReadCandidate[]): Confidence {
  // The folder's name is not proof, because a folder named `decisions` may contain meeting minutes.
  if (files[0]?.vouched)
    return files.some(({ name, facts }) => name.number !== null || countRecordMarks(facts)) ? 'sure' : 'likely';
  return isTrueOfMost(files, isClearlyRecord) ? 'sure' : isTrueOfMost(files, isRecordLike) ? 'likely' : undefined;
}

const startsAtOne = (files: readonly ReadCandidate[]): boolean =>
  files.some(({ name }) => name.number === 0 || name.number === 1);

function hasOwnNumbering(root: string, files: readonly ReadCandidate[]): boolean {
  return files[0]?.vouched
    ? !isAboutRecords(root)
    : (!isAboutRecords(nameOf(root)) || isPackage(root)) && startsAtOne(files);
}

const idKey = ({ name }: ReadCandidate): string => `${name.series} ${name.number}`;

/** Returns a function that says how likely it is that a root folder is a log, or why it is not one. */
export function confidenceFinder(
  byRoot: ReadonlyMap<string, readonly ReadCandidate[]>,
): (root: string, files: readonly ReadCandidate[]) => NonNullable<Confidence> | { refusal: Refusal } {
  const idsOfSureLogs = once(() => {
    const firm = [...byRoot].filter(([root, files]) => hasOwnNumbering(root, files) && ownConfidence(files) === 'sure');
    return new Set(firm.flatMap(([, files]) => files.filter(({ name }) => name.number !== null).map(idKey)));
  });
  return (root, files) => {
    const confidence = ownConfidence(files);
    if (!confidence) return { refusal: 'its folder is not named for decisions, and does not read like a log' };
    if (hasOwnNumbering(root, files)) return confidence;
    const ofAnotherLog = { refusal: 'its folder contains pages about the records of another log' };
    const usesOthersIds = isTrueOfMost(files, (file) => idsOfSureLogs().has(idKey(file)));
    if (files[0]?.vouched) return !usesOthersIds || isTrueOfMost(files, isClearlyRecord) ? confidence : 'likely';
    // A folder such as `plans/` may use numbers that no log has yet, because a plan can be written before its record.
    const isCompanionFolder = isAboutRecords(root) && !startsAtOne(files);
    if (isCompanionFolder) return idsOfSureLogs().size ? ofAnotherLog : 'likely';
    if (usesOthersIds) return confidence === 'sure' ? 'likely' : ofAnotherLog;
    return files.length > 1 && unique(files.map(idKey)).length === 1 && files[0]?.name.number ? 'likely' : confidence;
  };
}
