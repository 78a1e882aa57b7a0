import type { Span } from '../../base/spans.js';
import { idsIn } from '../../languages/references.js';
import { standardSectionFor } from '../../languages/sections.js';
import type { RecordFacts } from '../../record/facts.js';
import type { ReadFile } from '../model.js';
import type { CandidateFile } from './candidates.js';

export interface ReadCandidate extends CandidateFile, ReadFile {}

export function hasDecision({ sections = '' }: RecordFacts): boolean {
  return sections.split('|').some((name) => standardSectionFor(name) === 'decision');
}

/**
 * True if the title cites the file's own number as another document, as in "Work plan for ADR-7". False for a title
 * that is only tagged with the id, as in "Use queues (ADR-7)".
 */
export function titleCitesOwnNumber({
  name,
  facts: { title = '', headingId },
}: Pick<ReadCandidate, 'name' | 'facts'>): boolean {
  const isTag = ({ start }: Span): boolean => /[([–—|-] ?$/.test(title.slice(0, start));
  return !headingId && idsIn(title).some((id) => id.reference.number === name.number && !isTag(id));
}

/**
 * Counts how many of the three marks of a decision record a file has: a status, a decision, and context or
 * consequences.
 */
export function countRecordMarks({ statuses = [], sections = '' }: RecordFacts): number {
  const names = sections.split('|');
  const marks = [
    statuses.some(({ kind }) => kind !== 'other'),
    names.includes('decision'),
    names.includes('context') || names.includes('consequences'),
  ];
  return marks.filter(Boolean).length;
}
