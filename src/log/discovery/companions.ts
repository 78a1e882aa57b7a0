import { groupBy, memoize } from '../../base/collections.js';
import { folderOf, nameOf } from '../../base/paths.js';
import { anyOf } from '../../base/patterns.js';
import { DEFAULT_EXTENSION, formatNameOf } from '../../formats/registry.js';
import { ENGLISH_ENDING, SUPPLEMENT_PREFIX, SUPPLEMENT_WORD } from '../../languages/en/log-words.js';
import { isAboutOptions } from '../../languages/sections.js';
import { partiesOf } from '../../record/facts.js';
import { countRecordMarks, hasDecision, type ReadCandidate, titleCitesOwnNumber } from './evidence.js';
import { isAboutRecords, type Refusal } from './folders.js';

// Finds companion pages, such as a translation, an appendix or a review. A companion has the same number as its record,
// but is not a record itself and so is not a duplicate.

const LANGUAGE = `${anyOf('ar, cn, cs, da, de, el, es, fa, fi, fr, he, hu, ja, jp, ko, kr, nb, nl, pl, pt, ro, ru, sv, th, tr, vi, zh')}(?:[-_][a-z]{2,4})?`;
const LANGUAGE_FOLDER = new RegExp(`/(?:${LANGUAGE}|translations?|i18n|l10n|locales?)(?=/)`, 'i');
const LANGUAGE_EXTENSION = new RegExp(`\\.${LANGUAGE}$`, 'i');
const LANGUAGE_ENDING = new RegExp(`\\.[a-z]{2}(?:[-_][a-z]{2,4})?$|[-_](?:${LANGUAGE}|en|it)$`, 'i');
const MAY_SUPPLEMENT = new RegExp(`^${SUPPLEMENT_WORD}(?:[-_.]|$)|[-_.]${SUPPLEMENT_WORD}(?:[-_.]\\w{1,3})?$`, 'i');
/** Limits how many files with the same number are compared with each other. */
export const MOST_WITH_SAME_NUMBER = 50;

const baseSlug = ({ name }: ReadCandidate): string => name.slug.toLowerCase().replace(LANGUAGE_ENDING, '');
const isInLanguageFolder = ({ path, root }: ReadCandidate): boolean => LANGUAGE_FOLDER.test(path.slice(root.length));

/**
 * Ranks a file name by its language tag: 0 for none, 1 for English, 2 for any other. The lowest rank is the original.
 */
function languageRank({ name }: ReadCandidate): number {
  return !LANGUAGE_ENDING.test(name.slug) ? 0 : ENGLISH_ENDING.test(name.slug) ? 1 : 2;
}

function translates(file: ReadCandidate, other: ReadCandidate): boolean {
  if (isInLanguageFolder(file) && !isInLanguageFolder(other)) return true;
  const comesLater = languageRank(file) - languageRank(other) || (other.path < file.path ? languageRank(file) : 0);
  return comesLater > 0 && (baseSlug(file) === baseSlug(other) || LANGUAGE_EXTENSION.test(file.name.slug));
}

function supplements(file: ReadCandidate, other: ReadCandidate): boolean {
  const { slug } = file.name;
  const extendsItsName =
    other.name.slug !== '' && slug.startsWith(other.name.slug) && /^[-_. ]/.test(slug.slice(other.name.slug.length));
  if (extendsItsName && !file.facts.unreadable && !countRecordMarks(file.facts) && countRecordMarks(other.facts) > 1)
    return true;
  if (!MAY_SUPPLEMENT.test(slug) || MAY_SUPPLEMENT.test(other.name.slug)) return false;
  const hasFewerMarks = countRecordMarks(file.facts) < Math.min(2, countRecordMarks(other.facts));
  return slug.startsWith(other.name.slug) || SUPPLEMENT_PREFIX.test(slug) || hasFewerMarks;
}

/** True if `file` is a copy of `other` in another markup format, such as a converter leaves behind. */
function isConvertedCopy(file: ReadCandidate, other: ReadCandidate): boolean {
  const isTwin = file.name.stem === other.name.stem && folderOf(file.path) === folderOf(other.path);
  return (
    isTwin &&
    formatNameOf(file.path) !== DEFAULT_EXTENSION &&
    (formatNameOf(other.path) === DEFAULT_EXTENSION || other.path < file.path)
  );
}

/** True if `file` is a stub that only links to `other`, such as a "Moved to…" page left after a rename. */
function isStubFor({ facts }: ReadCandidate, other: ReadCandidate): boolean {
  const linksToIt = facts.links?.some(({ url }) => url.endsWith(nameOf(other.path))) ?? false;
  return linksToIt && !facts.sections && !facts.statuses && countRecordMarks(other.facts) > 0;
}

type PageOfLog = Pick<ReadCandidate, 'path' | 'name' | 'facts'>;

/** True if `file` links to `other`, or cites their shared number instead of using it as its own id. */
function refersTo(file: PageOfLog, other: PageOfLog): boolean {
  const { mentions = [], links = [], headingId } = file.facts;
  return (
    links.some(({ url }) => url.includes(nameOf(other.path))) ||
    titleCitesOwnNumber(file) ||
    (!headingId?.firm && mentions.some(({ number }) => number === file.name.number))
  );
}

function leavesDecisionTo({ facts }: PageOfLog, other: PageOfLog): boolean {
  return !facts.unreadable && !hasDecision(facts) && hasDecision(other.facts);
}

/**
 * True if the file is an appendix of `other`: both have exactly the same id, `other` links to it (but not to supersede
 * or amend it), and it has no Context or Consequences section.
 */
function isAppendixOf({ path, name, facts }: PageOfLog, other: PageOfLog): boolean {
  const leadsToIt = ({ url }: { url?: string | undefined }): boolean => url?.includes(nameOf(path)) ?? false;
  return (
    name.suffix === other.name.suffix &&
    !facts.sections?.split('|').some((section) => section === 'context' || section === 'consequences') &&
    Boolean(other.facts.links?.some(leadsToIt)) &&
    !partiesOf(other.facts).some(({ party }) => leadsToIt(party))
  );
}

function belongsTo(file: ReadCandidate, other: ReadCandidate): boolean {
  const isInCompanionFolder = ({ path, root }: ReadCandidate): boolean =>
    isAboutRecords(folderOf(path).slice(root.length));
  const namesParent = ({ facts, name }: ReadCandidate): boolean => facts.parent === name.number;
  if (namesParent(file)) return !namesParent(other);
  if (!leavesDecisionTo(file, other)) return false;
  if (isAppendixOf(file, other)) return true;
  return (
    (isInCompanionFolder(file) && !isInCompanionFolder(other)) || (!file.facts.headingId?.firm && refersTo(file, other))
  );
}

/** True if the name or text of `file` shows that it accompanies `other`, which has the same number. */
export function isTiedTo(file: PageOfLog, other: PageOfLog): boolean {
  const { name, facts } = file;
  if (facts.parent === name.number || (titleCitesOwnNumber(file) && !titleCitesOwnNumber(other))) return true;
  return leavesDecisionTo(file, other) && (MAY_SUPPLEMENT.test(name.slug) || refersTo(file, other));
}

/**
 * True if the file has an id in its heading, a status, or the reasoning of a record. A mere page about a record lists
 * no consequences, and seldom has both context and options.
 */
function looksLikeRecord({ headingId, statuses, sections = '' }: PageOfLog['facts']): boolean {
  const names = sections.split('|');
  const isArgued =
    names.includes('consequences') || (names.includes('context') && names.some((name) => isAboutOptions(name)));
  return Boolean(headingId ?? statuses) || isArgued;
}

/**
 * True if `file`, although it was accepted as a record, may be only a companion page of `other`, which has the same
 * number.
 */
export function mayBelongTo(file: PageOfLog, other: PageOfLog): boolean {
  return isTiedTo(file, other) || (leavesDecisionTo(file, other) && !looksLikeRecord(file.facts));
}

/** The kinds of companion page, each with the words that describe it to the user. */
const COMPANIONS: [words: string, test: (file: ReadCandidate, other: ReadCandidate) => boolean][] = [
  ['a translation of', translates],
  ['a copy, in another markup, of', isConvertedCopy],
  ['a supplement to', supplements],
  ['a stub that points to', isStubFor],
  ['a companion page of', belongsTo],
];

function asCompanion(file: ReadCandidate, sameNumber: readonly ReadCandidate[]): Refusal | undefined {
  for (const other of sameNumber) {
    // Unrelated records can share a date, so files without a number must also have matching slugs.
    const isRelated =
      other !== file &&
      other.name.series === file.name.series &&
      (file.name.kind === 'numbered' || file.name.slug.toLowerCase().startsWith(baseSlug(other)));
    const way = isRelated && COMPANIONS.find(([, test]) => test(file, other));
    if (way) return `it is ${way[0]} ${other.path}`;
  }
  return undefined;
}

/**
 * Returns a function that says why a file is only a companion of another of `files`, or gives undefined if it is not
 * one.
 */
export function companionFinder(files: readonly ReadCandidate[]): (file: ReadCandidate) => Refusal | undefined {
  const idOf = (file: ReadCandidate): number | string =>
    file.name.number ?? (file.name.digits || baseSlug(file).slice(0, 12));
  const holders = groupBy(files, idOf);
  if (holders.size === files.length) return () => undefined;
  const sameNumberAs = (file: ReadCandidate): ReadCandidate[] =>
    holders.get(idOf(file))?.slice(0, MOST_WITH_SAME_NUMBER) ?? [];
  const ofAny = memoize((file: ReadCandidate) => asCompanion(file, sameNumberAs(file)));
  const recordsBeside = (file: ReadCandidate): ReadCandidate[] => sameNumberAs(file).filter((other) => !ofAny(other));
  // If possible, name the record itself in the reason, and not another of its companion pages.
  return (file) => ofAny(file) && (asCompanion(file, recordsBeside(file)) ?? ofAny(file));
}
