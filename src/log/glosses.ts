import type { Claim, Gloss } from '../languages/claim.js';
import { isDescription } from '../languages/en/remarks.js';
import type { DecisionRecord } from './model.js';
import { titleWords } from './title-words.js';

/** A gloss is the title when it gives most of the title and adds next to nothing. */
export function isTitleOf(gloss: Gloss, record: DecisionRecord): boolean {
  const said = titleWords(gloss.text);
  const headline = record.title.split(/\s[-–—]\s|[:;(]/)[0] ?? '';
  return [record.title, headline, record.name.slug].some((title) => {
    const words = titleWords(title);
    const shared = said.filter((word) => words.includes(word)).length;
    const needed = /\band\b|[,&+]/.test(title) ? 0.75 : 0.6;
    return shared > 0 && shared >= words.length * needed && said.length - shared <= (gloss.narrows ? 0 : 1);
  });
}

/** Whether it is the title of neither record. */
export function isRemark(gloss: Gloss, ...records: DecisionRecord[]): boolean {
  return !records.some((record) => isTitleOf(gloss, record));
}

/** Whether all that follows the reference is a title or a description. */
export function isExplained({ glosses = [] }: Claim, isOfPart: boolean, ...records: DecisionRecord[]): boolean {
  const isOnTopic = (text: string): boolean =>
    records.some(({ title }) => titleWords(title).some((word) => titleWords(text).includes(word)));
  return glosses.every(
    (gloss) => !isRemark(gloss, ...records) || isDescription(gloss.text, isOfPart, isOnTopic(gloss.text)),
  );
}
