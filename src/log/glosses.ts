import type { Claim, Gloss } from '../languages/claim.js';
import { JOINS_TOPICS } from '../languages/en/log-words.js';
import { isDescription } from '../languages/en/remarks.js';
import type { DecisionRecord } from './model.js';
import { titleWords } from './title-words.js';

/**
 * True if the gloss (the words after a reference) is the record's title: it has most of the title's words and hardly
 * any others.
 */
export function isTitleOf(gloss: Gloss, record: DecisionRecord): boolean {
  const said = titleWords(gloss.text);
  const headline = record.title.split(/\s[-–—]\s|[:;(]/)[0] ?? '';
  return [record.title, headline, record.name.slug].some((title) => {
    const words = titleWords(title);
    const shared = said.filter((word) => words.includes(word)).length;
    const needed = JOINS_TOPICS.test(title) ? 0.75 : 0.6;
    return shared > 0 && shared >= words.length * needed && said.length - shared <= (gloss.narrows ? 0 : 1);
  });
}

/** True if the gloss (the words after a reference) is not the title of any of these records. */
export function isRemark(gloss: Gloss, ...records: DecisionRecord[]): boolean {
  return !records.some((record) => isTitleOf(gloss, record));
}

/** True if all the words after the claim's reference are a title or a description, so they do not weaken the claim. */
export function isExplained({ glosses = [] }: Claim, isOfPart: boolean, ...records: DecisionRecord[]): boolean {
  const isOnTopic = (text: string): boolean =>
    records.some(({ title }) => titleWords(title).some((word) => titleWords(text).includes(word)));
  return glosses.every(
    (gloss) => !isRemark(gloss, ...records) || isDescription(gloss.text, isOfPart, isOnTopic(gloss.text)),
  );
}
