import { groupBy, memoize } from '../base/collections.js';
import { action, remedy } from '../base/remedy.js';
import { argumentFor, idOf } from '../log/ids.js';
import type { DecisionRecord } from '../log/model.js';
import { mayCite } from '../log/references/cited.js';
import { TitleIndex } from '../log/similarity.js';
import { titleWords } from '../log/title-words.js';
import { locatedAt, titlePlace } from './parts.js';
import { needing } from './rule.js';
import { duplicatePolicy } from './topic.js';

const COPY = 0.85;
const CLOSE = 0.75;
const LONG_LOG = 20;

function eachHasOwnWord(a: DecisionRecord, b: DecisionRecord): boolean {
  const [ours, theirs] = [titleWords(a.title), titleWords(b.title)];
  return ours.some((word) => !theirs.includes(word)) && theirs.some((word) => !ours.includes(word));
}

export const similarTitle = needing({
  summary: "A new record's title is close to an existing one",
  severity: ({ preCreate }) => (preCreate.blockOnDuplicate ? 'error' : 'warning'),
  needs: ['added'],
  check: ({ added, logs, settings: { preCreate } }) => {
    const indexOf = memoize((root: string) => new TitleIndex(logs.records.filter(({ log }) => log.root === root)));
    const replacedBy = groupBy(logs.supersessions, ({ newer }) => newer);
    const arrived = new Set(added);
    return added.flatMap((record) => {
      const replaced = new Set([record]);
      for (const newer of replaced)
        if (replaced.size < 100) for (const { older } of replacedBy.get(newer) ?? []) replaced.add(older);
      // Of two similar records that arrive together, the later one is the duplicate.
      const isExcluded = (other: DecisionRecord): boolean =>
        replaced.has(other) || (arrived.has(other) && other.path > record.path) || mayCite(logs, record, other);
      const [similar] = indexOf(record.log.root).similarTo(record.title, preCreate.similarityThreshold, isExcluded);
      if (!similar) return [];
      // Whoever writes two records at once knows of both. In a long log, a sibling with one more key word, or another one, is common.
      const mayBeSibling =
        arrived.has(similar.record) ||
        (record.log.records.length > LONG_LOG && (similar.score < CLOSE || eachHasOwnWord(record, similar.record)));
      const isByDefault = !preCreate.blockOnDuplicate && !preCreate.stated?.includes('similarityThreshold');
      if (isByDefault && mayBeSibling && similar.score < COPY) return [];
      const policy = duplicatePolicy(preCreate);
      return {
        ...locatedAt(titlePlace(record)),
        message: `the title of ${idOf(record)} is ${Math.round(similar.score * 100)}% similar to that of ${idOf(similar.record)}${policy}`,
        help: remedy`if it replaces that record, run ${action('supersede', argumentFor(similar.record, logs), '--by', argumentFor(record, logs))}; if not, let the title say what differs`,
        related: [titlePlace(similar.record)],
        restsOn: { title: record },
      };
    });
  },
});
