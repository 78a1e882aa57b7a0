import { mostCommon } from '../../base/collections.js';
import { draftName, isWordForNumber, type RecordName } from '../../languages/record-name.js';
import type { ReadCandidate } from './evidence.js';

// A draft has a placeholder instead of a number, as in `XXXX-use-queues`. It belongs to the series in which it will be
// numbered.

/**
 * Returns the name without its number if the file is a draft named `0000-…`. Logs that number proposals by pull request
 * use that name until the number is known.
 */
function draftNameAtZero({ name, facts: { statuses = [] } }: ReadCandidate): RecordName | undefined {
  const isDraft = name.number === 0 && name.slug !== '' && statuses.every(({ kind }) => kind === 'proposed');
  return isDraft ? { ...name, kind: 'bare', number: null } : undefined;
}

/** Parses the names of the drafts among the files of one root, which gives each draft its slug and its series. */
export function withDraftNames(files: ReadCandidate[], areProposals: boolean): ReadCandidate[] {
  if (!areProposals && !files.some(({ name }) => name.kind === 'bare')) return files;
  const numbered = files.flatMap(({ name }) => (name.kind === 'numbered' ? name.series : []));
  const areMostlySlugs = files.filter(({ name }) => name.kind === 'bare' && !draftName(name)).length > numbered.length;
  return files.map((file) => {
    const name = draftName(file.name) ?? (areProposals ? draftNameAtZero(file) : undefined);
    // In a log without numbers, "draft" in `draft-pull-requests` is part of the title and not a placeholder.
    if (!name || (isWordForNumber(name) && (areMostlySlugs || !numbered.length))) return file;
    const series = name.series || numbered.includes('') ? name.series : (mostCommon(numbered) ?? '');
    return { ...file, name: { ...name, series } };
  });
}
