import { groupBy } from '../base/collections.js';
import { folderOf, MARKDOWN_EXTENSION, nameOf } from '../base/paths.js';
import { anyOf } from '../base/text.js';
import type { Adr } from '../record/adr.js';
import { bareName, parseName } from '../record/name.js';
import { ABOUT_A_RECORD, type Candidate } from './discovery.js';

export interface ReadCandidate extends Candidate {
  facts: Adr;
}

const LANGUAGE = `${anyOf('ar, cn, cs, da, de, el, es, fa, fi, fr, he, hu, ja, jp, ko, kr, nb, nl, pl, pt, ro, ru, sv, th, tr, vi, zh')}(?:[-_][a-z]{2,4})?`;
const LANGUAGE_FOLDER = new RegExp(`/(?:${LANGUAGE}|translations?|i18n|l10n|locales?)(?=/)`, 'i');
const LANGUAGE_ENDING = new RegExp(`\\.[a-z]{2}(?:[-_][a-z]{2,4})?$|[-_](?:${LANGUAGE}|en|it)$`, 'i');
const COMPANION = anyOf(`appendix, appendices, addendum, annex, amendment, review, notes, research, analysis, plan,
  implementation, examples?, faq, summary, diagrams?, evidence, supplement, attachment, checklist`);
const COMPANION_SLUG = new RegExp(`^${COMPANION}(?:[-_.]|$)|[-_.]${COMPANION}(?:[-_.]\\w{1,3})?$`, 'i');
const SURELY_COMPANION = /^(?:appendix|addendum|annex|amendment|supplement)(?:[-_.]|$)/i;

function hasSection({ sections = '' }: Adr, name: string): boolean {
  return `|${sections}|`.includes(`|${name}|`);
}

/** Two of the three marks of a decision record, or else one. */
function evidence(facts: Adr): number {
  const hasStatus = facts.statuses?.some((statement) => statement.kind !== 'other') ?? false;
  return (
    Number(hasStatus) +
    Number(hasSection(facts, 'decision')) +
    Number(hasSection(facts, 'context') || hasSection(facts, 'consequences'))
  );
}

function isLog(files: readonly ReadCandidate[]): boolean {
  if (files[0]?.vouched) return true;
  const numbered = files.filter(({ name }) => name.kind !== 'bare');
  const convincing = (numbered.length ? numbered : files).filter(
    ({ name, facts }) => evidence(facts) >= (/adr/i.test(name.prefix) ? 1 : 2),
  );
  return convincing.length * 2 >= (numbered.length || files.length);
}

/** Whether `file` only goes with `other`, which has the same number: a translation, an appendix, a review. */
function accompanies(file: ReadCandidate, other: ReadCandidate): boolean {
  const slug = file.name.slug.toLowerCase();
  const otherSlug = other.name.slug.toLowerCase();
  if (
    LANGUAGE_FOLDER.test(file.path.slice(file.root.length)) &&
    !LANGUAGE_FOLDER.test(other.path.slice(other.root.length))
  )
    return true;
  if (LANGUAGE_ENDING.test(slug)) {
    const isBase =
      slug.replace(LANGUAGE_ENDING, '') === otherSlug.replace(LANGUAGE_ENDING, '') ||
      (/\.[a-z_-]+$/.test(slug) && new RegExp(`\\.${LANGUAGE}$`).test(slug));
    const otherComesFirst =
      !LANGUAGE_ENDING.test(otherSlug) ||
      /[._-]en$/.test(otherSlug) ||
      (!/[._-]en$/.test(slug) && other.path < file.path);
    if (isBase && otherComesFirst) return true;
  }
  const isSignpost =
    !file.facts.sections &&
    !file.facts.statuses &&
    evidence(other.facts) > 0 &&
    file.facts.links?.some(({ url }) => url.endsWith(nameOf(other.path)));
  if (isSignpost) return true;
  if (!COMPANION_SLUG.test(slug) || COMPANION_SLUG.test(otherSlug)) return false;
  return (
    slug.startsWith(otherSlug) ||
    SURELY_COMPANION.test(slug) ||
    evidence(file.facts) < Math.min(2, evidence(other.facts))
  );
}

function withoutCompanions(files: readonly ReadCandidate[]): ReadCandidate[] {
  const companions = new Set<ReadCandidate>();
  for (const group of groupBy(files, ({ name }) => name.number ?? (name.digits || name.slug.slice(0, 12))).values()) {
    if (group.length < 2) continue;
    const others = group.slice(0, 50);
    for (const file of group) {
      const isRelated = (other: ReadCandidate): boolean =>
        other !== file &&
        other.name.series === file.name.series &&
        (file.name.kind === 'numbered' || file.name.slug.startsWith(other.name.slug.replace(LANGUAGE_ENDING, '')));
      if (others.some((other) => isRelated(other) && accompanies(file, other))) companions.add(file);
    }
  }
  return files.filter((file) => !companions.has(file));
}

function recordsOfRoot(files: readonly ReadCandidate[]): ReadCandidate[] {
  const isMostlyBare = files.filter(({ name }) => name.kind === 'bare').length * 2 > files.length;
  const recordFolders = new Set(
    files
      .filter(({ path, name }) => name.kind !== 'bare' && !nameOf(path).startsWith(name.stem))
      .map(({ path }) => folderOf(path)),
  );
  const stems = new Set(files.map(({ path }) => path.replace(MARKDOWN_EXTENSION, '')));
  const confirmed = withoutCompanions(
    files.filter(({ path, name, facts, vouched }) => {
      // A folder named after a record holds its attachments.
      if (stems.has(folderOf(path))) return false;
      if (recordFolders.has(folderOf(path)) && nameOf(path).startsWith(name.stem)) return false;
      if (name.kind === 'bare') {
        const isInRecordFolder = recordFolders.size > 0 && parseName(nameOf(folderOf(path))).kind !== 'bare';
        const isAboutOne = /(?:^|[-_])adr[-_]?\d/i.test(name.stem) || (!isMostlyBare && ABOUT_A_RECORD.test(name.stem));
        const isRecordLike = facts.headingId?.firm
          ? evidence(facts) >= 1
          : evidence(facts) >= (isMostlyBare && vouched ? 1 : 2) && (isMostlyBare || Boolean(facts.statuses));
        return !isInRecordFolder && !isAboutOne && isRecordLike;
      }
      // `0005-template.md` is a record if it holds a decision, and a template if it holds none.
      if (/^(?:adr[-_])?template$/i.test(name.slug)) return Boolean(facts.statuses) && !facts.placeholders;
      return vouched || name.prefix !== '' || name.digits.length > 2 || evidence(facts) >= 2;
    }),
  );
  // Among plain slugs, `3-tier-design.md` only happens to begin with a digit.
  const isSlug = ({ name, facts }: ReadCandidate): boolean =>
    isMostlyBare && !name.prefix && /^[1-9]\d?$/.test(name.digits) && !facts.headingId;
  return confirmed.map((file) => (isSlug(file) ? { ...file, name: bareName(file.name.stem) } : file));
}

/** The candidates whose content confirms them, by root. */
export function confirmRecords(
  candidates: readonly ReadCandidate[],
  knownRecords?: ReadonlyMap<string, unknown>,
): Map<string, ReadCandidate[]> {
  const confirmed = new Map<string, ReadCandidate[]>();
  for (const [root, files] of groupBy(candidates, (candidate) => candidate.root)) {
    const isKnownLog = knownRecords !== undefined && files.some(({ path }) => knownRecords.has(path));
    const records = isKnownLog || isLog(files) ? recordsOfRoot(files) : [];
    if (records.length) confirmed.set(root, records);
  }
  return confirmed;
}
