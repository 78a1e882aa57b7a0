import { mostCommon } from '../../base/collections.js';
import { nameOf } from '../../base/paths.js';
import { CONTAINS_ADR } from '../../languages/en/folder-words.js';
import { MAYBE_PROPOSAL_FOLDER } from '../../languages/en/log-words.js';
import { isProposalSeries, mayBeIetf, proposalSeriesOf, usualIdSeparator } from '../../languages/proposals.js';
import { bareName } from '../../languages/record-name.js';
import { isUsualSectionName } from '../../languages/sections.js';
import type { ProposalIds } from '../model.js';
import type { ReadCandidate } from './evidence.js';
import { isLogFolderName } from './folders.js';

// Detects logs of proposals (RFCs, PEPs and the like). In a log of PEPs, "PEP 8" in a file name, heading or field is
// the record's own id. In any other log, it is only the record's topic.

/** True if the number has a leading zero. `rfc-0012` is clearly an id, while `rfc-7807-errors` may name a topic. */
const isPadded = ({ name }: ReadCandidate): boolean => name.digits[0] === '0';

/**
 * Returns the series of the proposal id in the file's heading or fields, unless the file name has a different number.
 */
function statedSeries({ name, facts: { proposal } }: ReadCandidate): string | undefined {
  const id = proposal?.id;
  return id && (name.number === null || name.number === id.number) ? proposal.series : undefined;
}

/** Returns the series, such as `rfc`, that most of these files belong to. Undefined if they are not proposals. */
function seriesOfRoot(root: string, files: readonly ReadCandidate[]): string | undefined {
  const folder = nameOf(root).toLowerCase();
  const isForDecisions = isLogFolderName(folder);
  const byFolder = MAYBE_PROPOSAL_FOLDER.test(folder)
    ? proposalSeriesOf(folder.slice(0, -1).toUpperCase() + folder.slice(-1))
    : undefined;
  const seriesOf = (file: ReadCandidate): string | undefined => {
    const { series, prefix } = file.name;
    const { proposal, headingId } = file.facts;
    if (isProposalSeries(series)) return series;
    if (isForDecisions) return proposal?.wholeTitle ? statedSeries(file) : undefined;
    if (CONTAINS_ADR.test(prefix + (headingId?.text ?? ''))) return undefined;
    return statedSeries(file) ?? byFolder ?? (proposal?.id ? undefined : proposal?.series);
  };
  const votes = files.flatMap((file) => seriesOf(file) ?? []);
  const series = mostCommon(votes);
  const count = votes.filter((one) => one === series).length;
  // Unnumbered pages do not vote against the series. The exception is a folder named for decisions, where real records
  // often have no number.
  const voters = isForDecisions
    ? files
    : files.filter((file) => file.name.kind !== 'bare' || seriesOf(file) || file.facts.statuses);
  return count * 2 > voters.length && (count > 1 || !isForDecisions) ? series : undefined;
}

/**
 * Reinterprets a file's name and facts for a log of the given proposal series, or for an ordinary log if `series` is
 * undefined.
 */
function reinterpret(series: string | undefined, file: ReadCandidate): ReadCandidate {
  const isTopic = isProposalSeries(file.name.series) && file.name.series !== series && !isPadded(file);
  const name = isTopic ? bareName(file.name.stem) : file.name;
  const own = isProposalSeries(name.series) ? name.series : series;
  const { proposal, headingId } = file.facts;
  if (!own && !isTopic && !proposal) return file;
  const facts = { ...file.facts };
  const id = proposal?.series === own ? proposal?.id : undefined;
  // The id may be part of the title and not the record's own, as in "RFC 7807: problem details" or "RFC 12 revisited".
  const isOwnId = id && (id.number === (name.number ?? id.number) || (id.firm && !mayBeIetf(own, id.digits)));
  if (proposal?.wholeTitle && !isOwnId) Object.assign(facts, { title: proposal.wholeTitle, headingId: undefined });
  else if (id && isOwnId && !proposal?.wholeTitle && !headingId) facts.headingId = id;
  if (proposal?.series !== own || (id && !isOwnId)) facts.proposal = undefined;
  return { ...file, name, facts };
}

/**
 * If most proposals start with a section heading such as "Summary", drops those headings as titles, so that the titles
 * come from the file names.
 */
function titledByName(files: ReadCandidate[]): ReadCandidate[] {
  const untitled = files.filter(({ facts: { title } }) => !title || isUsualSectionName(title));
  if (untitled.length * 2 <= files.length) return files;
  return files.map((file) =>
    file.facts.looseTitle && file.name.slug ? { ...file, facts: { ...file.facts, title: undefined } } : file,
  );
}

/** Returns the files of one root with their proposal ids interpreted, and the proposal series of the root, if any. */
export function withProposalIds(root: string, files: ReadCandidate[]): { files: ReadCandidate[]; series?: string } {
  const isAffected = ({ name, facts }: ReadCandidate): boolean => name.series !== '' || facts.proposal !== undefined;
  if (!files.some(isAffected) && isLogFolderName(nameOf(root))) return { files };
  const series = seriesOfRoot(root, files);
  const read = files.map((file) => reinterpret(series, file));
  return { files: series ? titledByName(read) : read, series };
}

/** Works out the format of a proposal log's ids from its headings and fields, or else from its file names. */
export function proposalIdsOf(series: string, files: readonly ReadCandidate[]): ProposalIds {
  const stated = files.flatMap(({ facts }) => facts.proposal?.id?.digits ?? []);
  const isOnlyInNames = !stated.length && files.some(({ name }) => name.prefix);
  const joint =
    mostCommon(files.flatMap(({ facts }) => facts.proposal?.joint ?? [])) ??
    (isOnlyInNames ? '-' : usualIdSeparator(series));
  const written = stated.length ? stated : files.flatMap(({ name }) => (name.number === null ? [] : name.digits));
  const padded = written.filter((digits) => /^0\d/.test(digits)).map(({ length }) => length);
  const width = mostCommon(padded) ?? 1;
  // Only numbers shorter than the width count against padding, because a longer one looks the same either way.
  const isPaddedLog = padded.length > written.filter(({ length }) => length < width).length;
  return { series, prefix: series.toUpperCase() + joint, width: isPaddedLog ? width : 1 };
}
