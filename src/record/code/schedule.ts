import type { Document, Passage } from '../../formats/document.js';
import { plainText } from '../../formats/inline.js';
import { WORDS } from '../../languages/registry.js';
import { latestDay } from '../dates.js';
import { excerptAt } from '../excerpt.js';
import type { RecordFacts } from '../facts.js';
import type { StatusReading } from '../status/read.js';

/** Of the fields or sections with such a name, the one with the latest day. */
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
      (!label.startsWith('implementation') && (value.links.length > 0 || /^\W*(?:pr\W*)?v?\d/i.test(value.text)))
    );
  const text =
    section.zone === 'head' || section.zone === 'decision' ? value.visible.slice(0, 2000).replace(/\s+/g, ' ') : '';
  // A long note on the status goes on to speak of other things.
  return inStatus ? done.inStatus.test(text.slice(0, 100)) : done.sentence.test(text);
}

/** When the record was written, when it is due for review, and whether it says that it is carried out. */
export function readSchedule(document: Document, statuses: readonly StatusReading[]): RecordFacts {
  const day = latestUnder(/^(?:date|created|proposed(?: on)?)$/, document)?.day;
  const review = latestUnder(WORDS.code.review, document);
  const due = review && { ...excerptAt(review.passage.whole, document), day: review.day };
  // "Review date" may as well be the day of the review that approved it.
  const isMet =
    due &&
    [/^\W*review\W?(?:date|on)/i.test(due.text) ? day : '', latestUnder(WORDS.code.reviewed, document)?.day].some(
      (met = '') => met >= due.day,
    );
  const isProposal = statuses.some(({ current }) => current?.kind === 'proposed');
  const isStatus = (passage: Passage): boolean => statuses.some(({ current }) => current?.passage === passage);
  const done = isProposal && document.passages.find((passage) => saysDone(passage, isStatus(passage)));
  return { day, reviewBy: isMet ? undefined : due, saysDone: done ? excerptAt(done.whole, document) : undefined };
}
