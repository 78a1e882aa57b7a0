import type { Document, Passage } from '../../formats/document.js';
import { plainText } from '../../formats/inline.js';
import {
  AMBIGUOUS_REVIEW_LABEL,
  STARTS_WITH_PR_OR_VERSION,
  WRITTEN_ON_LABEL,
} from '../../languages/en/record-words.js';
import { WORDS } from '../../languages/registry.js';
import { latestDay } from '../dates.js';
import { excerptAt } from '../excerpt.js';
import type { RecordFacts } from '../facts.js';
import type { StatusReading } from '../status/read.js';

/** Among the fields and sections whose name matches, returns the one with the latest date. */
function latestUnder(name: RegExp, document: Document): { day: string; passage: Passage } | undefined {
  let latest: ReturnType<typeof latestUnder>;
  for (const passage of document.named) {
    const day = name.test(passage.label ?? passage.section.name) ? latestDay(plainText(passage.value)) : undefined;
    if (day && day > (latest?.day ?? '')) latest = { day, passage };
  }
  return latest;
}

function saysDone(passage: Passage, inStatus: boolean): boolean {
  const { done } = WORDS.code;
  const { label, value, section, kind } = passage;
  if (section.zone === 'options' || kind === 'title' || kind === 'heading') return false;
  if (label !== undefined && done.label.test(label) && section.zone === 'head')
    return (
      done.value.test(plainText(value)) ||
      (!label.startsWith('implementation') && (value.links.length > 0 || STARTS_WITH_PR_OR_VERSION.test(value.text)))
    );
  const text =
    section.zone === 'head' || section.zone === 'decision' ? value.visible.slice(0, 2000).replace(/\s+/g, ' ') : '';
  // In a status, search only the first 100 characters, because a long status note moves on to other subjects.
  return inStatus ? done.inStatus.test(text.slice(0, 100)) : done.sentence.test(text);
}

/** Reads when the record was written, when it is due for review, and whether a proposal says that it is implemented. */
export function readSchedule(document: Document, statuses: readonly StatusReading[]): RecordFacts {
  const day = latestUnder(WRITTEN_ON_LABEL, document)?.day;
  const review = latestUnder(WORDS.code.review, document);
  const due = review && { ...excerptAt(review.passage.whole, document), day: review.day };
  // The review is done if "Last reviewed" is not before the due day. "Review date" may also mean the review that
  // approved the record, so that label counts as done if it is not later than the record's own date.
  const isMet =
    due &&
    [AMBIGUOUS_REVIEW_LABEL.test(due.text) ? day : '', latestUnder(WORDS.code.reviewed, document)?.day].some(
      (met = '') => met >= due.day,
    );
  const isProposal = statuses.some(({ current }) => current?.kind === 'proposed');
  const isStatus = (passage: Passage): boolean => statuses.some(({ current }) => current?.passage === passage);
  const done = isProposal && document.passages.find((passage) => saysDone(passage, isStatus(passage)));
  return { day, reviewBy: isMet ? undefined : due, saysDone: done ? excerptAt(done.whole, document) : undefined };
}
