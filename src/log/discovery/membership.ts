import { groupBy } from '../../base/collections.js';
import { folderOf, nameOf } from '../../base/paths.js';
import { PARSED_EXTENSION } from '../../formats/registry.js';
import { ABOUT_A_RECORD } from '../../languages/en/folder-words.js';
import { ADR_ID_IN_NAME, GUIDE, MENTIONS_RECORDS, TEMPLATE_SLUG, TOOL_FOLDER } from '../../languages/en/log-words.js';
import { bareName, hasNumberPlaceholder, isWordForNumber } from '../../languages/record-name.js';
import { isPromptForTitle } from '../../record/placeholders.js';
import { NAMED_AFTER_A_RECORD } from './candidates.js';
import { companionFinder } from './companions.js';
import { confidenceFinder } from './confidence.js';
import { withDraftNames } from './drafts.js';
import { countRecordMarks, type ReadCandidate } from './evidence.js';
import type { Refusal } from './folders.js';
import { mirroredRoot } from './mirrors.js';
import { withProposalIds } from './proposals.js';
import { withSerials } from './serials.js';
import { areAllIn } from './series.js';

/** Returns the reason why a file is not a record, or undefined if the file passes this test. */
type ExclusionTest = (file: ReadCandidate) => Refusal | undefined;

/** Returns a test that excludes attachments, which are the files in a folder that is named after a record. */
function attachmentFinder(root: string, files: ReadCandidate[]): ExclusionTest {
  if (areAllIn(root, files)) return () => undefined;
  const isFolderRecord = ({ path, name }: ReadCandidate): boolean => !nameOf(path).startsWith(name.stem);
  const recordFolders = new Set(
    files.map((file) => (isFolderRecord(file) ? folderOf(file.path) : file.path.replace(PARSED_EXTENSION, ''))),
  );
  return (file) =>
    isFolderRecord(file) || !recordFolders.has(folderOf(file.path))
      ? undefined
      : "it is an attachment in a record's own folder";
}

/** True for a guide to writing records. A guide has the same sections as a record, but no status of its own. */
function isGuide({ path, name, facts }: ReadCandidate): boolean {
  const namesGuide = (words: string): boolean => GUIDE.test(words) && MENTIONS_RECORDS.test(words);
  const isNamedSo = TOOL_FOLDER.test(path) || [name.stem, facts.title ?? ''].some(namesGuide);
  return isNamedSo && !facts.headingId && !facts.statuses?.some(({ kind }) => kind !== 'other');
}

/**
 * True if the content of a file without a number shows that it is a record. More evidence is needed if the other files
 * in the log are numbered.
 */
function readsLikeRecord({ facts, vouched }: ReadCandidate, amongUnnumbered: boolean): boolean {
  // An unreadable file gives no evidence. Keep it if its folder is a log of unnumbered files, so that it does not
  // silently disappear.
  if (facts.unreadable) return amongUnnumbered && vouched;
  if (facts.headingId?.firm || (amongUnnumbered && vouched)) return countRecordMarks(facts) >= 1;
  return countRecordMarks(facts) >= 2 && (amongUnnumbered || facts.statuses !== undefined);
}

/** True for a template that was not filled in: its title is still a placeholder, and it has no status. */
function isUnfilled({ facts: { title = '', statuses } }: ReadCandidate): boolean {
  return !statuses && isPromptForTitle(title);
}

function refuseUnnumbered(file: ReadCandidate, amongUnnumbered: boolean): Refusal | undefined {
  const { name, facts, vouched } = file;
  const { stem } = name;
  if (hasNumberPlaceholder(name) && !isWordForNumber(name) && vouched)
    return isUnfilled(file) ? 'it is a template that is not filled in' : undefined;
  if (facts.proposal?.id && facts.statuses) return undefined;
  if (ADR_ID_IN_NAME.test(stem) || (!amongUnnumbered && ABOUT_A_RECORD.test(stem))) return NAMED_AFTER_A_RECORD;
  if (!readsLikeRecord(file, amongUnnumbered || hasNumberPlaceholder(name)))
    return 'its name has no number, and its text lacks the status and the sections of a record';
  return isGuide(file) ? 'it is a guide to writing records' : undefined;
}

function refuseNumbered({ name, facts, vouched }: ReadCandidate): Refusal | undefined {
  // `0005-template.md` is a record if it has a status and no placeholders. Otherwise it is a template.
  if (TEMPLATE_SLUG.test(name.slug))
    return facts.statuses && !facts.placeholders ? undefined : 'it is a template that is not filled in';
  const isRecord = vouched || name.prefix !== '' || name.digits.length > 2 || countRecordMarks(facts) >= 2;
  return isRecord ? undefined : 'its folder is not named for decisions, and its text does not read like a record';
}

/** Treats a short leading number as part of the slug. In a log without numbers, `3-tier-design.md` is not record 3. */
function asSlug(file: ReadCandidate): ReadCandidate {
  const { name, facts } = file;
  return !name.prefix && /^[1-9]\d?$/.test(name.digits) && !facts.headingId
    ? { ...file, name: bareName(name.stem) }
    : file;
}

export interface ConfirmedRoot {
  root: string;
  records: ReadCandidate[];
  isSure: boolean;
  /** For a log of proposals, the word that starts its ids, such as `rfc`. */
  proposalSeries: string | undefined;
}

/**
 * Checks the content of the candidates, and returns those that are records, grouped by root. `knownRecords` are the
 * records of another version of the tree: a folder that contains one is never rejected as a whole.
 */
export function confirmRecords(
  candidates: readonly ReadCandidate[],
  knownRecords?: ReadonlyMap<string, unknown>,
): { roots: ConfirmedRoot[]; refusals: Map<string, Refusal>; copies: Set<string> } {
  const refusals = new Map<string, Refusal>();
  const exclude = (files: ReadCandidate[], test: ExclusionTest): ReadCandidate[] =>
    files.filter((file) => {
      const refusal = test(file);
      if (refusal) refusals.set(file.path, refusal);
      return !refusal;
    });
  const byRoot = groupBy(candidates, (candidate) => candidate.root);
  const seriesByRoot = new Map<string, string | undefined>();
  for (const [root, written] of byRoot) {
    const { files, series } = withProposalIds(root, written);
    byRoot.set(root, withDraftNames(files, series !== undefined));
    seriesByRoot.set(root, series);
  }
  const confidenceIn = confidenceFinder(byRoot);
  const copies = new Set<string>();
  const roots = [...byRoot].flatMap(([root, files]) => {
    const original = mirroredRoot(files, candidates);
    if (original !== undefined && !files.some(({ path }) => knownRecords?.has(path))) {
      for (const { path } of files) copies.add(path);
      exclude(files, () => `its folder contains copies of the records in ${original || '.'}/`);
      return [];
    }
    const confidence = confidenceIn(root, files);
    const noLog = typeof confidence === 'object' && !files.some(({ path }) => knownRecords?.has(path));
    const isMostlyBare = files.filter(({ name }) => name.digits === '').length * 2 > files.length;
    const likely = exclude(exclude(files, noLog ? () => confidence.refusal : attachmentFinder(root, files)), (file) =>
      file.name.kind === 'bare' ? refuseUnnumbered(file, isMostlyBare) : refuseNumbered(file),
    );
    const named = isMostlyBare ? likely.map(asSlug) : withSerials(likely);
    const records = exclude(named, companionFinder(named));
    return records.length
      ? { root, records, isSure: confidence === 'sure', proposalSeries: seriesByRoot.get(root) }
      : [];
  });
  return { roots, refusals, copies };
}
