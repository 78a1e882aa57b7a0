import { mostCommon } from '../../base/collections.js';
import { draftName, isWordForNumber, type RecordName } from '../../languages/record-name.js';
import type { ReadCandidate } from './evidence.js';

// A draft waits for its number under a name such as `XXXX-use-queues`. It belongs to the series whose number it will take.

/** Proposals that are numbered by their pull request are written under `0000-`. */
function parkedAtZero({ name, facts: { statuses = [] } }: ReadCandidate): RecordName | undefined {
  const isParked = name.number === 0 && name.slug !== '' && statuses.every(({ kind }) => kind === 'proposed');
  return isParked ? { ...name, kind: 'bare', number: null } : undefined;
}

/** Gives the drafts among the files of one root their slug and their series. */
export function withDraftNames(files: ReadCandidate[], areProposals: boolean): ReadCandidate[] {
  if (!areProposals && !files.some(({ name }) => name.kind === 'bare')) return files;
  const numbered = files.flatMap(({ name }) => (name.kind === 'numbered' ? name.series : []));
  const areMostlySlugs = files.filter(({ name }) => name.kind === 'bare' && !draftName(name)).length > numbered.length;
  return files.map((file) => {
    const name = draftName(file.name) ?? (areProposals ? parkedAtZero(file) : undefined);
    // Where records have no numbers, `draft-pull-requests` is a title.
    if (!name || (isWordForNumber(name) && (areMostlySlugs || !numbered.length))) return file;
    const series = name.series || numbered.includes('') ? name.series : (mostCommon(numbered) ?? '');
    return { ...file, name: { ...name, series } };
  });
}
