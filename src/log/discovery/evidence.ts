import type { Span } from '../../base/spans.js';
import { idsIn } from '../../languages/references.js';
import { jobOf } from '../../languages/sections.js';
import type { RecordFacts } from '../../record/facts.js';
import type { ReadFile } from '../model.js';
import type { Candidate } from './candidates.js';

export interface ReadCandidate extends Candidate, ReadFile {}

export function hasDecision({ sections = '' }: RecordFacts): boolean {
  return sections.split('|').some((name) => jobOf(name) === 'decision');
}

/**
 * True if the title cites the file's own number as another document, as in "Work plan for ADR-7". False for a title
 * that is only tagged with the id, as in "Use queues (ADR-7)".
 */
export function speaksOfItsNumber({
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
export function evidence({ statuses = [], sections = '' }: RecordFacts): number {
  const names = sections.split('|');
  const marks = [
    statuses.some(({ kind }) => kind !== 'other'),
    names.includes('decision'),
    names.includes('context') || names.includes('consequences'),
  ];
  return marks.filter(Boolean).length;
}
