import { groupBy, memoize } from '../../base/collections.js';
import { folderOf, nameOf } from '../../base/paths.js';
import { anyOf } from '../../base/patterns.js';
import { DEFAULT_EXTENSION, formatNameOf } from '../../formats/registry.js';
import { weighsOptions } from '../../languages/sections.js';
import { partiesOf } from '../../record/facts.js';
import { evidence, hasDecision, type ReadCandidate, speaksOfItsNumber } from './evidence.js';
import { isAboutRecords, type Refusal } from './folders.js';

// A translation, an appendix or a review has its record's number, and is no second holder of it.

const LANGUAGE = `${anyOf('ar, cn, cs, da, de, el, es, fa, fi, fr, he, hu, ja, jp, ko, kr, nb, nl, pl, pt, ro, ru, sv, th, tr, vi, zh')}(?:[-_][a-z]{2,4})?`;
const LANGUAGE_FOLDER = new RegExp(`/(?:${LANGUAGE}|translations?|i18n|l10n|locales?)(?=/)`, 'i');
const LANGUAGE_EXTENSION = new RegExp(`\\.${LANGUAGE}$`, 'i');
const LANGUAGE_ENDING = new RegExp(`\\.[a-z]{2}(?:[-_][a-z]{2,4})?$|[-_](?:${LANGUAGE}|en|it)$`, 'i');
const SUPPLEMENT = anyOf(`appendix, appendices, addendum, annex, amendment, review, notes, research, analysis, plan,
  implementation, examples?, faq, summary, diagrams?, evidence, supplement, attachment, checklist, questions, prd,
  guide, runbook, rollout, tasks, debate(?:[-_]log)?`);
const MAY_SUPPLEMENT = new RegExp(`^${SUPPLEMENT}(?:[-_.]|$)|[-_.]${SUPPLEMENT}(?:[-_.]\\w{1,3})?$`, 'i');
const SURELY_SUPPLEMENTS = /^(?:appendix|addendum|annex|amendment|supplement)(?:[-_.]|$)/i;
/** Bounds the comparisons among files that share a number. */
export const MOST_RIVALS = 50;

const baseSlug = ({ name }: ReadCandidate): string => name.slug.toLowerCase().replace(LANGUAGE_ENDING, '');
const isInLanguageFolder = ({ path, root }: ReadCandidate): boolean => LANGUAGE_FOLDER.test(path.slice(root.length));

/** The original has no language in its name, or else English. */
function languageRank({ name }: ReadCandidate): number {
  return !LANGUAGE_ENDING.test(name.slug) ? 0 : /[._-]en$/i.test(name.slug) ? 1 : 2;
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
  if (extendsItsName && !file.facts.unreadable && !evidence(file.facts) && evidence(other.facts) > 1) return true;
  if (!MAY_SUPPLEMENT.test(slug) || MAY_SUPPLEMENT.test(other.name.slug)) return false;
  const isThinner = evidence(file.facts) < Math.min(2, evidence(other.facts));
  return slug.startsWith(other.name.slug) || SURELY_SUPPLEMENTS.test(slug) || isThinner;
}

/** The same record in a second markup, as a converter leaves it. */
function repeats(file: ReadCandidate, other: ReadCandidate): boolean {
  const isTwin = file.name.stem === other.name.stem && folderOf(file.path) === folderOf(other.path);
  return (
    isTwin &&
    formatNameOf(file.path) !== DEFAULT_EXTENSION &&
    (formatNameOf(other.path) === DEFAULT_EXTENSION || other.path < file.path)
  );
}

/** A stub that a rename left behind: "Moved to…". */
function pointsTo({ facts }: ReadCandidate, other: ReadCandidate): boolean {
  const linksToIt = facts.links?.some(({ url }) => url.endsWith(nameOf(other.path))) ?? false;
  return linksToIt && !facts.sections && !facts.statuses && evidence(other.facts) > 0;
}

type Page = Pick<ReadCandidate, 'path' | 'name' | 'facts'>;

/** It links the other holder of its number, or cites that number without bearing it. */
function speaksOf(file: Page, other: Page): boolean {
  const { mentions = [], links = [], headingId } = file.facts;
  return (
    links.some(({ url }) => url.includes(nameOf(other.path))) ||
    speaksOfItsNumber(file) ||
    (!headingId?.firm && mentions.some(({ number }) => number === file.name.number))
  );
}

function leavesDecisionTo({ facts }: Page, other: Page): boolean {
  return !facts.unreadable && !hasDecision(facts) && hasDecision(other.facts);
}

/** It has the very id of a record that links it, though not as a decision to replace or amend, and it argues nothing itself. */
function isAppendixOf({ path, name, facts }: Page, other: Page): boolean {
  const leadsToIt = ({ url }: { url?: string | undefined }): boolean => url?.includes(nameOf(path)) ?? false;
  return (
    name.suffix === other.name.suffix &&
    !facts.sections?.split('|').some((section) => section === 'context' || section === 'consequences') &&
    Boolean(other.facts.links?.some(leadsToIt)) &&
    !partiesOf(other.facts).some(({ party }) => leadsToIt(party))
  );
}

function belongsTo(file: ReadCandidate, other: ReadCandidate): boolean {
  const isFiledAside = ({ path, root }: ReadCandidate): boolean => isAboutRecords(folderOf(path).slice(root.length));
  const namesParent = ({ facts, name }: ReadCandidate): boolean => facts.parent === name.number;
  if (namesParent(file)) return !namesParent(other);
  if (!leavesDecisionTo(file, other)) return false;
  if (isAppendixOf(file, other)) return true;
  return (isFiledAside(file) && !isFiledAside(other)) || (!file.facts.headingId?.firm && speaksOf(file, other));
}

/** Whether its name or its words tie a file to the other holder of its number. */
export function isTiedTo(file: Page, other: Page): boolean {
  const { name, facts } = file;
  if (facts.parent === name.number || (speaksOfItsNumber(file) && !speaksOfItsNumber(other))) return true;
  return leavesDecisionTo(file, other) && (MAY_SUPPLEMENT.test(name.slug) || speaksOf(file, other));
}

/** A page about a record may give context or weigh options, but seldom both, and it draws no consequences. */
function showsRecord({ headingId, statuses, sections = '' }: Page['facts']): boolean {
  const names = sections.split('|');
  const isArgued =
    names.includes('consequences') || (names.includes('context') && names.some((name) => weighsOptions(name)));
  return Boolean(headingId ?? statuses) || isArgued;
}

/** Whether a file that counts as a record may yet be a page of the other holder of its number. */
export function mayBelongTo(file: Page, other: Page): boolean {
  return isTiedTo(file, other) || (leavesDecisionTo(file, other) && !showsRecord(file.facts));
}

/** The ways to accompany another file, each with its words. */
const COMPANIONS: [words: string, test: (file: ReadCandidate, other: ReadCandidate) => boolean][] = [
  ['a translation of', translates],
  ['a copy, in another markup, of', repeats],
  ['a supplement to', supplements],
  ['a stub that points to', pointsTo],
  ['a companion page of', belongsTo],
];

function asCompanion(file: ReadCandidate, rivals: readonly ReadCandidate[]): Refusal | undefined {
  for (const other of rivals) {
    // A date is shared by unrelated records, so there the slug has to match as well.
    const isRelated =
      other !== file &&
      other.name.series === file.name.series &&
      (file.name.kind === 'numbered' || file.name.slug.toLowerCase().startsWith(baseSlug(other)));
    const way = isRelated && COMPANIONS.find(([, test]) => test(file, other));
    if (way) return `it is ${way[0]} ${other.path}`;
  }
  return undefined;
}

/** Says of each of these files whether it only accompanies another. */
export function companionFinder(files: readonly ReadCandidate[]): (file: ReadCandidate) => Refusal | undefined {
  const idOf = (file: ReadCandidate): number | string =>
    file.name.number ?? (file.name.digits || baseSlug(file).slice(0, 12));
  const holders = groupBy(files, idOf);
  if (holders.size === files.length) return () => undefined;
  const rivalsOf = (file: ReadCandidate): ReadCandidate[] => holders.get(idOf(file))?.slice(0, MOST_RIVALS) ?? [];
  const ofAny = memoize((file: ReadCandidate) => asCompanion(file, rivalsOf(file)));
  const recordsBeside = (file: ReadCandidate): ReadCandidate[] => rivalsOf(file).filter((other) => !ofAny(other));
  // The reason names the record where it can, and not another of its companions.
  return (file) => ofAny(file) && (asCompanion(file, recordsBeside(file)) ?? ofAny(file));
}
