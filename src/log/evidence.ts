import type { RecordFacts } from '../record/facts.js';
import type { Candidate } from './discovery.js';
import type { ReadFile } from './model.js';

export interface ReadCandidate extends Omit<Candidate, 'role'>, ReadFile {}

/** How many of the three marks of a decision record a file has: a status, a decision, and context or consequences. */
export function evidence({ statuses = [], sections = '' }: RecordFacts): number {
  const names = sections.split('|');
  const marks = [
    statuses.some(({ kind }) => kind !== 'other'),
    names.includes('decision'),
    names.includes('context') || names.includes('consequences'),
  ];
  return marks.filter(Boolean).length;
}
