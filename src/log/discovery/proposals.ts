import { mostCommon } from '../../base/collections.js';
import { nameOf } from '../../base/paths.js';
import { isProposalSeries, mayBeIetf, proposalSeriesOf, usualJoint } from '../../languages/proposals.js';
import { bareName } from '../../languages/record-name.js';
import { namesSection } from '../../languages/sections.js';
import type { ProposalIds } from '../model.js';
import type { ReadCandidate } from './evidence.js';
import { namesLog } from './folders.js';

// "PEP 8" in a name, a heading or a field is the record's id in a log of PEPs. In any other log it is the record's subject.

/** `rfc-0012` is written as an id, and `rfc-7807-errors` may be a topic. */
const isPadded = ({ name }: ReadCandidate): boolean => name.digits[0] === '0';

/** The series of the id in its heading or its field, unless its file has another number. */
function statedSeries({ name, facts: { proposal } }: ReadCandidate): string | undefined {
  const id = proposal?.id;
  return id && (name.number === null || name.number === id.number) ? proposal.series : undefined;
}

/** The word by which most of these files go, if they are proposals. */
function seriesOfRoot(root: string, files: readonly ReadCandidate[]): string | undefined {
  const folder = nameOf(root).toLowerCase();
  const isForDecisions = namesLog(folder);
  const byFolder = /^rf[cd]$|s$/.test(folder)
    ? proposalSeriesOf(folder.slice(0, -1).toUpperCase() + folder.slice(-1))
    : undefined;
  const seriesOf = (file: ReadCandidate): string | undefined => {
    const { series, prefix } = file.name;
    const { proposal, headingId } = file.facts;
    if (isProposalSeries(series)) return series;
    if (isForDecisions) return proposal?.wholeTitle ? statedSeries(file) : undefined;
    if (/adr/i.test(prefix + (headingId?.text ?? ''))) return undefined;
    return statedSeries(file) ?? byFolder ?? (proposal?.id ? undefined : proposal?.series);
  };
  const votes = files.flatMap((file) => seriesOf(file) ?? []);
  const series = mostCommon(votes);
  const count = votes.filter((one) => one === series).length;
  // Pages with no number are no evidence against it, except among decisions, which often have none.
  const voters = isForDecisions
    ? files
    : files.filter((file) => file.name.kind !== 'bare' || seriesOf(file) || file.facts.statuses);
  return count * 2 > voters.length && (count > 1 || !isForDecisions) ? series : undefined;
}

/** The file as a record of a log that goes by `series`, or by none. */
function readIn(series: string | undefined, file: ReadCandidate): ReadCandidate {
  const isTopic = isProposalSeries(file.name.series) && file.name.series !== series && !isPadded(file);
  const name = isTopic ? bareName(file.name.stem) : file.name;
  const own = isProposalSeries(name.series) ? name.series : series;
  const { proposal, headingId } = file.facts;
  if (!own && !isTopic && !proposal) return file;
  const facts = { ...file.facts };
  const id = proposal?.series === own ? proposal?.id : undefined;
  // "RFC 7807: problem details" and "RFC 12 revisited" may be whole titles.
  const isOwnId = id && (id.number === (name.number ?? id.number) || (id.firm && !mayBeIetf(own, id.digits)));
  if (proposal?.wholeTitle && !isOwnId) Object.assign(facts, { title: proposal.wholeTitle, headingId: undefined });
  else if (id && isOwnId && !proposal?.wholeTitle && !headingId) facts.headingId = id;
  if (proposal?.series !== own || (id && !isOwnId)) facts.proposal = undefined;
  return { ...file, name, facts };
}

/** Where proposals open with a section such as "Summary", their titles are in their names, and a first heading is no title. */
function titledByName(files: ReadCandidate[]): ReadCandidate[] {
  const untitled = files.filter(({ facts: { title } }) => !title || namesSection(title));
  if (untitled.length * 2 <= files.length) return files;
  return files.map((file) =>
    file.facts.looseTitle && file.name.slug ? { ...file, facts: { ...file.facts, title: undefined } } : file,
  );
}

/** The files under one root, each with the id that it has there, and the word that they go by. */
export function withProposalIds(root: string, files: ReadCandidate[]): { files: ReadCandidate[]; series?: string } {
  const isAffected = ({ name, facts }: ReadCandidate): boolean => name.series !== '' || facts.proposal !== undefined;
  if (!files.some(isAffected) && namesLog(nameOf(root))) return { files };
  const series = seriesOfRoot(root, files);
  const read = files.map((file) => readIn(series, file));
  return { files: series ? titledByName(read) : read, series };
}

/** How a log of this series writes its ids: as its headings or fields do, or else as its file names do. */
export function proposalIdsOf(series: string, files: readonly ReadCandidate[]): ProposalIds {
  const stated = files.flatMap(({ facts }) => facts.proposal?.id?.digits ?? []);
  const isOnlyInNames = !stated.length && files.some(({ name }) => name.prefix);
  const joint =
    mostCommon(files.flatMap(({ facts }) => facts.proposal?.joint ?? [])) ?? (isOnlyInNames ? '-' : usualJoint(series));
  const written = stated.length ? stated : files.flatMap(({ name }) => (name.number === null ? [] : name.digits));
  const padded = written.filter((digits) => /^0\d/.test(digits)).map(({ length }) => length);
  const width = mostCommon(padded) ?? 1;
  // A number that fills the width says nothing of the padding.
  const isPaddedLog = padded.length > written.filter(({ length }) => length < width).length;
  return { series, prefix: series.toUpperCase() + joint, width: isPaddedLog ? width : 1 };
}
