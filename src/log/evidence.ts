import type { Adr } from '../record/adr.js';
import type { Candidate } from './discovery.js';

export interface ReadCandidate extends Omit<Candidate, 'role'> {
  facts: Adr;
}

/** How many of the three marks of a decision record a file has: a status, a decision, and context or consequences. */
export function evidence({ statuses = [], sections = '' }: Adr): number {
  const names = sections.split('|');
  const marks = [
    statuses.some(({ kind }) => kind !== 'other'),
    names.includes('decision'),
    names.includes('context') || names.includes('consequences'),
  ];
  return marks.filter(Boolean).length;
}
