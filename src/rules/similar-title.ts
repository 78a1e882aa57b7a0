import { groupBy, memoize } from '../base/collections.js';
import { action, remedy } from '../base/remedy.js';
import { argumentFor, idOf } from '../log/ids.js';
import { likeness } from '../log/likeness.js';
import type { DecisionRecord } from '../log/model.js';
import { mayCite } from '../log/references/cited.js';
import { type Similar, TitleIndex } from '../log/similarity.js';
import { titleWords } from '../log/title-words.js';
import { locatedAt, titlePlace } from './problem-parts.js';
import { ruleWithNeeds } from './rule.js';
import { blockOnDuplicateSuffix } from './topic.js';

/** At this similarity score or above, two titles have the same meaningful words. */
const SAME_TITLE = 0.95;
/**
 * The share of common words at which two texts count as duplicates. Records written independently on one topic share
 * about a third.
 */
const SAME_TEXT = 0.5;
const LONG_LOG = 20;

/**
 * True if the log is long and each title has a word that the other lacks. In a long log, a new decision is often
 * written by copying a record and changing one key word.
 */
function mayBeSiblings(a: DecisionRecord, b: DecisionRecord): boolean {
  const [ours, theirs] = [titleWords(a.title), titleWords(b.title)];
  const eachHasOwnWord = ours.some((word) => !theirs.includes(word)) && theirs.some((word) => !ours.includes(word));
  return a.log.records.length > LONG_LOG && eachHasOwnWord;
}

/**
 * True if the heading has the number of `other`. `number-mismatch` or `duplicate-number` reports such a copied heading.
 */
function hasHeadingOf({ facts: { headingId }, log }: DecisionRecord, other: DecisionRecord): boolean {
  return Boolean(headingId?.firm) && headingId?.number === other.number && log === other.log;
}

/** True if the title shares no word with the file name, which suggests that it was left over from a copied record. */
function titleContradictsFileName({ title, name }: DecisionRecord): boolean {
  const [inTitle, inName] = [titleWords(title), titleWords(name.slug)];
  const isSameScript = /^[ -~]+$/.test(title);
  return isSameScript && inName.length > 0 && !inName.some((word) => inTitle.includes(word));
}

export const similarTitle = ruleWithNeeds({
  summary: "A new record's title is close to an existing one",
  severity: ({ preCreate }) => (preCreate.blockOnDuplicate ? 'error' : 'warning'),
  needs: ['added', 'textsOf'],
  check: ({ added, logs, textsOf, settings: { preCreate } }) => {
    const indexOf = memoize((root: string) => new TitleIndex(logs.records.filter(({ log }) => log.root === root)));
    const replacedBy = groupBy(logs.supersessions, ({ newer }) => newer);
    const arrived = new Set(added);
    const comparesTitlesOnly = preCreate.blockOnDuplicate || preCreate.stated?.includes('similarityThreshold');
    return added.flatMap((record) => {
      const replaced = new Set([record]);
      for (const newer of replaced)
        if (replaced.size < 100) for (const { older } of replacedBy.get(newer) ?? []) replaced.add(older);
      // If one change adds two similar records, report only the later one.
      const isExcluded = (other: DecisionRecord): boolean =>
        replaced.has(other) ||
        (arrived.has(other) && other.path > record.path) ||
        mayCite(logs, other, record) ||
        mayCite(logs, record, other) ||
        hasHeadingOf(record, other);
      // Do not compare the texts of two records that one change adds, because their author knows about both.
      const isDuplicate = ({ record: other, score }: Similar): boolean =>
        comparesTitlesOnly ||
        score >= SAME_TITLE ||
        (!arrived.has(other) && !mayBeSiblings(record, other) && likeness(record, other, textsOf) >= SAME_TEXT);
      const similar = indexOf(record.log.root)
        .similarTo(record.title, preCreate.similarityThreshold, isExcluded)
        .find(isDuplicate);
      if (!similar) return [];
      const policy = blockOnDuplicateSuffix(preCreate);
      return {
        ...locatedAt(titlePlace(record)),
        message: `the title of ${idOf(record)} is ${Math.round(similar.score * 100)}% similar to that of ${idOf(similar.record)}${policy}`,
        help: titleContradictsFileName(record)
          ? 'give it a title that fits its file name'
          : remedy`if it replaces that record, run ${action('supersede', argumentFor(similar.record, logs), '--by', argumentFor(record, logs))}; if not, change the title to say what is different`,
        related: [titlePlace(similar.record)],
        restsOn: { title: record },
      };
    });
  },
});
