import { once, unique } from '../../base/collections.js';
import { nameOf } from '../../base/paths.js';
import { evidence, type ReadCandidate, speaksOfItsNumber } from './evidence.js';
import { isAboutRecords, isPackage, type Refusal } from './folders.js';

// Whether the files under a root are a log of their own, or pages that are named after another log's records.

/** Undefined for no log at all. */
type Confidence = 'sure' | 'likely' | undefined;

function isRecordLike(file: ReadCandidate): boolean {
  return evidence(file.facts) >= (/adr/i.test(file.name.prefix) ? 1 : 2) && !speaksOfItsNumber(file);
}

function isPlainlyRecord(file: ReadCandidate): boolean {
  return isRecordLike(file) && evidence(file.facts) + Number(file.facts.headingId?.firm ?? 0) >= 2;
}

function holdsForMost(files: readonly ReadCandidate[], test: (file: ReadCandidate) => boolean): boolean {
  const named = files.filter(({ name }) => name.kind !== 'bare');
  const judged = named.length ? named : files;
  return judged.filter(test).length * 2 >= judged.length;
}

/** Going by its own files alone. */
function ownConfidence(files: readonly ReadCandidate[]): Confidence {
  // A folder named `decisions` may hold minutes.
  if (files[0]?.vouched)
    return files.some(({ name, facts }) => name.number !== null || evidence(facts)) ? 'sure' : 'likely';
  return holdsForMost(files, isPlainlyRecord) ? 'sure' : holdsForMost(files, isRecordLike) ? 'likely' : undefined;
}

const startsAtOne = (files: readonly ReadCandidate[]): boolean =>
  files.some(({ name }) => name.number === 0 || name.number === 1);

function runsItsOwnSeries(root: string, files: readonly ReadCandidate[]): boolean {
  return files[0]?.vouched
    ? !isAboutRecords(root)
    : (!isAboutRecords(nameOf(root)) || isPackage(root)) && startsAtOne(files);
}

const idKey = ({ name }: ReadCandidate): string => `${name.series} ${name.number}`;

export function confidenceFinder(
  byRoot: ReadonlyMap<string, readonly ReadCandidate[]>,
): (root: string, files: readonly ReadCandidate[]) => NonNullable<Confidence> | { refusal: Refusal } {
  const held = once(() => {
    const firm = [...byRoot].filter(
      ([root, files]) => runsItsOwnSeries(root, files) && ownConfidence(files) === 'sure',
    );
    return new Set(firm.flatMap(([, files]) => files.filter(({ name }) => name.number !== null).map(idKey)));
  });
  return (root, files) => {
    const confidence = ownConfidence(files);
    if (!confidence) return { refusal: 'its folder is not named for decisions, and does not read like a log' };
    if (runsItsOwnSeries(root, files)) return confidence;
    const ofAnotherLog = { refusal: 'its folder holds pages about the records of another log' };
    const isBorrowed = holdsForMost(files, (file) => held().has(idKey(file)));
    if (files[0]?.vouched) return !isBorrowed || holdsForMost(files, isPlainlyRecord) ? confidence : 'likely';
    // A plan may be written before its record.
    const isAside = isAboutRecords(root) && !startsAtOne(files);
    if (isAside) return held().size ? ofAnotherLog : 'likely';
    if (isBorrowed) return confidence === 'sure' ? 'likely' : ofAnotherLog;
    return files.length > 1 && unique(files.map(idKey)).length === 1 && files[0]?.name.number ? 'likely' : confidence;
  };
}
