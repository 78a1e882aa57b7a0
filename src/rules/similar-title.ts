import { groupBy, memoize } from '../base/collections.js';
import { action, remedy } from '../base/remedy.js';
import { argumentFor, idOf } from '../log/ids.js';
import { likeness } from '../log/likeness.js';
import type { DecisionRecord } from '../log/model.js';
import { mayCite } from '../log/references/cited.js';
import { type Similar, TitleIndex } from '../log/similarity.js';
import { titleWords } from '../log/title-words.js';
import { locatedAt, titlePlace } from './parts.js';
import { needing } from './rule.js';
import { duplicatePolicy } from './topic.js';

/** Titles this similar differ in no word that carries meaning. */
const SAME_TITLE = 0.95;
/** Records on one topic that were written apart share about a third of their words. */
const SAME_TEXT = 0.5;
const LONG_LOG = 20;

/** In a long log, a record is often copied from another, with one key word changed. */
function mayBeSiblings(a: DecisionRecord, b: DecisionRecord): boolean {
  const [ours, theirs] = [titleWords(a.title), titleWords(b.title)];
  const eachHasOwnWord = ours.some((word) => !theirs.includes(word)) && theirs.some((word) => !ours.includes(word));
  return a.log.records.length > LONG_LOG && eachHasOwnWord;
}

/** `number-mismatch` or `duplicate-number` speaks of a heading that was copied with its number. */
function hasHeadingOf({ facts: { headingId }, log }: DecisionRecord, other: DecisionRecord): boolean {
  return Boolean(headingId?.firm) && headingId?.number === other.number && log === other.log;
}

/** The file name tells of another subject, so the heading was left from the record that was copied. */
function hasStrayTitle({ title, name }: DecisionRecord): boolean {
  const [inTitle, inName] = [titleWords(title), titleWords(name.slug)];
  const isSameScript = /^[ -~]+$/.test(title);
  return isSameScript && inName.length > 0 && !inName.some((word) => inTitle.includes(word));
}

export const similarTitle = needing({
  summary: "A new record's title is close to an existing one",
  severity: ({ preCreate }) => (preCreate.blockOnDuplicate ? 'error' : 'warning'),
  needs: ['added', 'textsOf'],
  check: ({ added, logs, textsOf, settings: { preCreate } }) => {
    const indexOf = memoize((root: string) => new TitleIndex(logs.records.filter(({ log }) => log.root === root)));
    const replacedBy = groupBy(logs.supersessions, ({ newer }) => newer);
    const arrived = new Set(added);
    const goesByTitle = preCreate.blockOnDuplicate || preCreate.stated?.includes('similarityThreshold');
    return added.flatMap((record) => {
      const replaced = new Set([record]);
      for (const newer of replaced)
        if (replaced.size < 100) for (const { older } of replacedBy.get(newer) ?? []) replaced.add(older);
      // Of two similar records that arrive together, the later one is the duplicate.
      const isExcluded = (other: DecisionRecord): boolean =>
        replaced.has(other) ||
        (arrived.has(other) && other.path > record.path) ||
        mayCite(logs, other, record) ||
        mayCite(logs, record, other) ||
        hasHeadingOf(record, other);
      // Whoever writes two records at once knows of both.
      const isDuplicate = ({ record: other, score }: Similar): boolean =>
        goesByTitle ||
        score >= SAME_TITLE ||
        (!arrived.has(other) && !mayBeSiblings(record, other) && likeness(record, other, textsOf) >= SAME_TEXT);
      const similar = indexOf(record.log.root)
        .similarTo(record.title, preCreate.similarityThreshold, isExcluded)
        .find(isDuplicate);
      if (!similar) return [];
      const policy = duplicatePolicy(preCreate);
      return {
        ...locatedAt(titlePlace(record)),
        message: `the title of ${idOf(record)} is ${Math.round(similar.score * 100)}% similar to that of ${idOf(similar.record)}${policy}`,
        help: hasStrayTitle(record)
          ? 'give it a title that fits its file name'
          : remedy`if it replaces that record, run ${action('supersede', argumentFor(similar.record, logs), '--by', argumentFor(record, logs))}; if not, let the title say what differs`,
        related: [titlePlace(similar.record)],
        restsOn: { title: record },
      };
    });
  },
});
