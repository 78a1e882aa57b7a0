import { groupBy } from '../../base/collections.js';
import { folderOf, nameOf } from '../../base/paths.js';
import { READ_FORMAT } from '../../formats/registry.js';
import { bareName, hasStandIn, isWordForNumber } from '../../languages/record-name.js';
import { isPromptForTitle } from '../../record/placeholders.js';
import { ABOUT_A_RECORD, NAMED_AFTER_A_RECORD } from './candidates.js';
import { companionFinder } from './companions.js';
import { confidenceFinder } from './confidence.js';
import { withDraftNames } from './drafts.js';
import { evidence, type ReadCandidate } from './evidence.js';
import type { Refusal } from './folders.js';
import { mirroredRoot } from './mirrors.js';
import { withProposalIds } from './proposals.js';
import { withSerials } from './serials.js';
import { areAllIn } from './series.js';

/** Gives the reason for which a file is no record, if there is one. */
type Sieve = (file: ReadCandidate) => Refusal | undefined;

/** A folder that is named after a record holds that record's attachments. */
function attachmentFinder(root: string, files: ReadCandidate[]): Sieve {
  if (areAllIn(root, files)) return () => undefined;
  const isFolderRecord = ({ path, name }: ReadCandidate): boolean => !nameOf(path).startsWith(name.stem);
  const recordFolders = new Set(
    files.map((file) => (isFolderRecord(file) ? folderOf(file.path) : file.path.replace(READ_FORMAT, ''))),
  );
  return (file) =>
    isFolderRecord(file) || !recordFolders.has(folderOf(file.path))
      ? undefined
      : "it is an attachment in a record's own folder";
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
function readsLikeRecord({ facts, vouched }: ReadCandidate, amongUnnumbered: boolean): boolean {
  // A broken file shows nothing, and must not vanish for that.
  if (facts.unreadable) return amongUnnumbered && vouched;
  if (facts.headingId?.firm || (amongUnnumbered && vouched)) return evidence(facts) >= 1;
  return evidence(facts) >= 2 && (amongUnnumbered || facts.statuses !== undefined);
}

/** It still has a prompt for its title, and no status of its own. */
function isUnfilled({ facts: { title = '', statuses } }: ReadCandidate): boolean {
  return !statuses && isPromptForTitle(title);
}

function refuseUnnumbered(file: ReadCandidate, amongUnnumbered: boolean): Refusal | undefined {
  const { name, facts, vouched } = file;
  const { stem } = name;
  if (hasStandIn(name) && !isWordForNumber(name) && vouched)
    return isUnfilled(file) ? 'it is a template that is not filled in' : undefined;
  if (facts.proposal?.id && facts.statuses) return undefined;
  if (/(?:^|[-_])adr[-_]?\d/i.test(stem) || (!amongUnnumbered && ABOUT_A_RECORD.test(stem)))
    return NAMED_AFTER_A_RECORD;
  if (!readsLikeRecord(file, amongUnnumbered || hasStandIn(name)))
    return 'its name has no number, and its text lacks the status and the sections of a record';
  return isGuide(file) ? 'it is a guide to writing records' : undefined;
}

function refuseNumbered({ name, facts, vouched }: ReadCandidate): Refusal | undefined {
  // `0005-template.md` is a record if it holds a decision, and a template if it holds none.
  if (/^(?:adr[-_])?template$/i.test(name.slug))
    return facts.statuses && !facts.placeholders ? undefined : 'it is a template that is not filled in';
  const isRecord = vouched || name.prefix !== '' || name.digits.length > 2 || evidence(facts) >= 2;
  return isRecord ? undefined : 'its folder is not named for decisions, and its text does not read like a record';
}

/** Among plain slugs, `3-tier-design.md` only happens to begin with a digit. */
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
  /** The word that its records go by, if they are proposals. */
  proposalSeries: string | undefined;
}

/** The candidates whose content confirms them, by root. `knownRecords` are those of another version of the tree. */
export function confirmRecords(
  candidates: readonly ReadCandidate[],
  knownRecords?: ReadonlyMap<string, unknown>,
): { roots: ConfirmedRoot[]; refusals: Map<string, Refusal>; copies: Set<string> } {
  const refusals = new Map<string, Refusal>();
  const sift = (files: ReadCandidate[], sieve: Sieve): ReadCandidate[] =>
    files.filter((file) => {
      const refusal = sieve(file);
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
      sift(files, () => `its folder holds copies of the records in ${original || '.'}/`);
      return [];
    }
    const confidence = confidenceIn(root, files);
    const noLog = typeof confidence === 'object' && !files.some(({ path }) => knownRecords?.has(path));
    const isMostlyBare = files.filter(({ name }) => name.digits === '').length * 2 > files.length;
    const likely = sift(sift(files, noLog ? () => confidence.refusal : attachmentFinder(root, files)), (file) =>
      file.name.kind === 'bare' ? refuseUnnumbered(file, isMostlyBare) : refuseNumbered(file),
    );
    const named = isMostlyBare ? likely.map(asSlug) : withSerials(likely);
    const records = sift(named, companionFinder(named));
    return records.length
      ? { root, records, isSure: confidence === 'sure', proposalSeries: seriesByRoot.get(root) }
      : [];
  });
  return { roots, refusals, copies };
}
