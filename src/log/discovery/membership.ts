import { groupBy } from '../../base/collections.js';
import { folderOf, nameOf } from '../../base/paths.js';
import { READ_FORMAT } from '../../formats/registry.js';
import { bareName } from '../../languages/record-name.js';
import { ABOUT_A_RECORD } from './candidates.js';
import { withoutCompanions } from './companions.js';
import { standingFinder } from './confidence.js';
import { evidence, type ReadCandidate } from './evidence.js';
import { withSerials } from './serials.js';
import { areAllIn } from './series.js';

/** A folder that is named after a record holds that record's attachments. */
function withoutAttachments(root: string, files: ReadCandidate[]): ReadCandidate[] {
  if (areAllIn(root, files)) return files;
  const isFolderRecord = ({ path, name }: ReadCandidate): boolean => !nameOf(path).startsWith(name.stem);
  const recordFolders = new Set(
    files.map((file) => (isFolderRecord(file) ? folderOf(file.path) : file.path.replace(READ_FORMAT, ''))),
  );
  return files.filter((file) => isFolderRecord(file) || !recordFolders.has(folderOf(file.path)));
}

const GUIDE =
  /(?:^|[-_. ])(?:how[-_ ]to[-_ ]write|writing|guides?|guidelines|instructions|prompt|process)(?:[-_. ]|$)/i;
const TOOL_FOLDER = /(?:^|\/)(?:skills|prompts|commands|instructions|rules)\//i;

/** A page on how to write records has their sections too, but no status of its own. */
function isGuide({ path, name, facts }: ReadCandidate): boolean {
  const speaksOfRecords = (words: string): boolean => GUIDE.test(words) && /adr|decision|record/i.test(words);
  const isNamedSo = TOOL_FOLDER.test(path) || [name.stem, facts.title ?? ''].some(speaksOfRecords);
  return isNamedSo && !facts.headingId && !facts.statuses?.some(({ kind }) => kind !== 'other');
}

/** With no number in its name, a file has only its content to show. Among numbered ones it has to show more. */
function isUnnumberedRecord({ name, facts, vouched }: ReadCandidate, amongUnnumbered: boolean): boolean {
  if (/(?:^|[-_])adr[-_]?\d/i.test(name.stem) || (!amongUnnumbered && ABOUT_A_RECORD.test(name.stem))) return false;
  // A broken file shows nothing, and must not vanish for that.
  if (facts.unreadable) return amongUnnumbered && vouched;
  if (facts.headingId?.firm || (amongUnnumbered && vouched)) return evidence(facts) >= 1;
  return evidence(facts) >= 2 && (amongUnnumbered || facts.statuses !== undefined);
}

function isNumberedRecord({ name, facts, vouched }: ReadCandidate): boolean {
  // `0005-template.md` is a record if it holds a decision, and a template if it holds none.
  if (/^(?:adr[-_])?template$/i.test(name.slug)) return facts.statuses !== undefined && !facts.placeholders;
  return vouched || name.prefix !== '' || name.digits.length > 2 || evidence(facts) >= 2;
}

/** Among plain slugs, `3-tier-design.md` only happens to begin with a digit. */
function asSlug(file: ReadCandidate): ReadCandidate {
  const { name, facts } = file;
  return !name.prefix && /^[1-9]\d?$/.test(name.digits) && !facts.headingId
    ? { ...file, name: bareName(name.stem) }
    : file;
}

function recordsOfRoot(root: string, files: ReadCandidate[]): ReadCandidate[] {
  const isMostlyBare = files.filter(({ name }) => name.kind === 'bare').length * 2 > files.length;
  const records = withoutAttachments(root, files).filter((file) =>
    file.name.kind === 'bare' ? isUnnumberedRecord(file, isMostlyBare) && !isGuide(file) : isNumberedRecord(file),
  );
  return withoutCompanions(isMostlyBare ? records.map(asSlug) : withSerials(records));
}

export interface ConfirmedRoot {
  root: string;
  records: ReadCandidate[];
  isSure: boolean;
}

/** The candidates whose content confirms them, by root. `knownRecords` are those of another version of the tree. */
export function confirmRecords(
  candidates: readonly ReadCandidate[],
  knownRecords?: ReadonlyMap<string, unknown>,
): ConfirmedRoot[] {
  const byRoot = groupBy(candidates, (candidate) => candidate.root);
  const standingOf = standingFinder(byRoot);
  return [...byRoot].flatMap(([root, files]) => {
    const standing = standingOf(root, files);
    const records = standing || files.some(({ path }) => knownRecords?.has(path)) ? recordsOfRoot(root, files) : [];
    return records.length ? { root, records, isSure: standing === 'sure' } : [];
  });
}
