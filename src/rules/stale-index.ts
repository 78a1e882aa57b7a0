import { memoize, uniqueBy } from '../base/collections.js';
import { nameOf } from '../base/paths.js';
import { capitalize } from '../base/prose.js';
import { action, remedy } from '../base/remedy.js';
import { hasLetter, wordsOf } from '../base/words.js';
import { isRetired } from '../languages/status.js';
import { idOf, precedes } from '../log/ids.js';
import {
  findIndexes,
  indexesByFileName,
  indexesOn,
  isAhead,
  isExpectedInIndex,
  isMisstated,
  type LogIndex,
  recordsNamedBy,
  unlinkedRow,
} from '../log/indexes.js';
import type { DecisionRecord, LogSet } from '../log/model.js';
import { wantedEntry } from '../log/navigation.js';
import type { PageFacts, UnlinkedId } from '../record/facts.js';
import { placeIn, statusPlace, statusWord, titlePlace } from './problem-parts.js';
import type { EarlierVersion, Problem, Rule } from './rule.js';

const outOfDate = (count: number): string => `the index is out of date for ${count} records`;
const otherStatuses = (count: number): string => `the index gives ${count} records the wrong status`;

/**
 * Returns the records that the index page named in the earlier version, and whether it was already abandoned. Undefined
 * if the page did not exist.
 */
function earlierGaps(earlier: EarlierVersion, now: LogIndex) {
  const [{ logs, pathBefore, files }, { page }] = [earlier, now];
  const path = pathBefore(page.path);
  // The facts can be missing: a page outside the logs is not parsed if it has too few links to be an index.
  const facts: PageFacts = logs.read.get(path)?.facts ?? files?.find((file) => file.path === path)?.page ?? {};
  if (!logs.tree.files.has(path)) return undefined;
  const front = logs.indexPages.find((one) => one.path === path);
  const sharing = front && !facts.index?.marked ? logs.indexPages : [{ ...page, path, facts }];
  const named = new Set(sharing.flatMap((one) => [...recordsNamedBy(logs, one)]));
  const index = front && indexesByFileName(logs).find((one) => one.page === front);
  const omittedMost = index && !index.marked && index.omitted.length > index.entries.length;
  return { named, isAbandoned: omittedMost || (!now.marked && hasStoppedListing(now, earlier, named)) };
}

/** An index that lacks this many of the latest records counts as abandoned: the team has ignored a warning for each. */
const MISSED_IN_A_ROW = 3;

/** True if, before the change, the index already lacked several records that come after its last entry. */
function hasStoppedListing(
  index: LogIndex,
  { logs, pathBefore }: EarlierVersion,
  named: ReadonlySet<unknown>,
): boolean {
  const listedStatuses = new Set(index.entries.map(({ record }) => record.status));
  const missed = index.omitted.filter((record) => {
    const was = logs.byPath.get(pathBefore(record.path));
    const isLatest = (): boolean =>
      index.entries.every((listed) => listed.record.log !== record.log || precedes(listed.record, record));
    const wasDue = was && (isExpectedInIndex(was) || listedStatuses.has(was.status));
    return wasDue && !named.has(was) && !unlinkedRow(index, record) && isLatest();
  });
  return missed.length >= MISSED_IN_A_ROW;
}

/**
 * Returns a test that is true if the change is not to blame for a record's missing row. A change is to blame if it adds
 * or accepts the record, or deletes its row, unless the index was already abandoned.
 */
function oldOmissionTest(index: LogIndex): (record: DecisionRecord, earlier: EarlierVersion) => boolean {
  const gapsIn = memoize((earlier: EarlierVersion) => earlierGaps(earlier, index));
  return (record, earlier) => {
    const [gaps, was] = [gapsIn(earlier), earlier.logs.byPath.get(earlier.pathBefore(record.path))];
    if (!gaps || gaps.named.has(was ?? record)) return false;
    return Boolean(gaps.isAbandoned || (was && (isExpectedInIndex(was) || !isExpectedInIndex(record))));
  };
}

function missingEntry(
  logs: LogSet,
  { page, entries }: LogIndex,
  record: DecisionRecord,
): Pick<Problem, 'message' | 'help' | 'at'> {
  const { url, beside, replaces } = wantedEntry(logs, page, entries, record);
  const edit = replaces
    ? `write ${url} in place of ${replaces.url}`
    : `add ${url} beside the entry for ${idOf(beside.record)}`;
  const { line, column } = beside.entry;
  return {
    message: `the site's navigation does not list ${idOf(record)}`,
    help: remedy`${edit}; ${action('verify', '--fix')} does that where each entry is one line`,
    at: replaces ? placeIn(page, replaces) : { path: page.path, line, column },
  };
}

/**
 * True if the row's words are unrelated to the record's title. This happens when a team reserves a number in the index,
 * and then uses it for another decision.
 */
function isOnAnotherTopic({ text }: UnlinkedId, { title, name }: DecisionRecord): boolean {
  const topicOf = (words: string): string[] => wordsOf(words).filter((word) => word.length > 3 && hasLetter(word));
  const [inRow, inRecord] = [topicOf(text), topicOf(`${title} ${name.slug}`)];
  return inRow.length > 2 && !inRow.some((word) => inRecord.some((own) => own.startsWith(word.slice(0, 5))));
}

function missingLink(index: LogIndex, record: DecisionRecord): Partial<Problem> | undefined {
  const row = index.marked ? undefined : unlinkedRow(index, record);
  if (!row) return undefined;
  const isOther = isOnAnotherTopic(row, record);
  return {
    message: `the index lists ${idOf(record)} ${isOther ? 'under another title, and ' : ''}without a link`,
    help: `${isOther ? 'correct that row, and link it' : 'link that row'} to ${nameOf(record.path)}`,
    at: placeIn(index.page, row),
    only: !isOther && 'on request',
    fix: { kind: 'rows', index },
  };
}

const EITHER_MAY_BE_TRUE: Pick<Problem, 'help' | 'fix'> = {
  help: remedy`if the index is right, bring the record up to date with ${action('status')} or ${action('supersede')}; if not, correct the row`,
  fix: { kind: 'undecided', reason: 'the index may be right, and the record out of date' },
};

function checkIndex(logs: LogSet, index: LogIndex): Problem[] {
  const { page, marked, entries, omitted } = index;
  const isOld = oldOmissionTest(index);
  const helpAndFix = (record: DecisionRecord): Pick<Problem, 'help' | 'fix'> => ({
    help: remedy`${record.conflict ? 'resolve its conflicting statuses, then ' : ''}run ${marked ? action('index', '--write') : action('verify', '--fix')}`,
    fix: { kind: 'index', record },
  });
  if (page.facts.index?.conflict) return [];
  // A missing entry has no text to point at, so report it at the start of the last entry.
  const { line, column } = uniqueBy(entries, ({ record }) => record).at(-1)?.entry ?? {};
  // A row whose link text has another record's id is about that record. If the id is a mistake, `mislabelled-link`
  // reports it.
  const namesAnotherRecord = ({ entry, record }: LogIndex['entries'][number]): boolean =>
    page.facts.labels?.some(
      ({ line, url, number }) => line === entry.line && url === entry.url && number !== record.number,
    ) ?? false;
  // A hand-written row may say "Retired" for any retired record, and "Abandoned" for one that was rolled back.
  const isLooseButTrue = ({ entry, record }: LogIndex['entries'][number]): boolean =>
    !marked &&
    (entry.status === 'deprecated'
      ? isRetired(record.status)
      : entry.status === 'rejected' && Boolean(record.statement?.isUndone));
  // A file with the same id as a listed record is either an appendix to it, or a duplicate that `duplicate-number`
  // reports.
  const sharesId = ({ log, number, suffix }: DecisionRecord): boolean =>
    number !== null &&
    entries.some(({ record }) => record.log === log && record.number === number && record.suffix === suffix);
  return [
    ...entries
      .filter(({ entry }) => entry.repeats)
      .map(({ entry, record }) => ({
        message: `the index lists ${idOf(record)} twice`,
        help: 'delete one of the two',
        at: placeIn(page, entry),
        related: [{ ...placeIn(page, entry.repeats), message: 'the first' }],
        subjects: [record.path],
        detail: 'repeated',
      })),
    ...omitted.map((record) => ({
      ...helpAndFix(record),
      message: `the index does not list ${sharesId(record) ? nameOf(record.path) : idOf(record)}`,
      only: !marked && sharesId(record) && ('on request' as const),
      at: { path: page.path, line, column },
      ...(page.isNavigation && missingEntry(logs, index, record)),
      wasIn: (earlier: EarlierVersion) => isOld(record, earlier),
      related: [titlePlace(record)],
      subjects: [record.path],
      detail: 'omitted',
      groupInChange: { key: `omitted ${page.path}`, message: outOfDate },
      ...missingLink(index, record),
    })),
    ...entries
      .filter((listed) => isMisstated(listed) && !namesAnotherRecord(listed) && !isLooseButTrue(listed))
      .map(({ entry, record }) => ({
        ...helpAndFix(record),
        message: `the index lists ${idOf(record)} as ${capitalize(entry.status ?? '')}, but it is ${statusWord(record)}`,
        at: placeIn(page, entry),
        related: [statusPlace(record)],
        subjects: [record.path],
        detail: 'status',
        groupInChange: { key: `status ${page.path}`, message: otherStatuses },
        ...(!marked && !record.conflict && isAhead({ entry, record }) && EITHER_MAY_BE_TRUE),
      })),
  ];
}

function checkOutside(logs: LogSet, index: LogIndex): Problem[] {
  const { path } = index.page;
  return checkIndex(logs, index).map((problem) => ({
    ...problem,
    ...(problem.fix?.kind === 'index' && {
      fix: { kind: 'rows', index },
      help: remedy`run ${action('verify', '--drift', '--fix')}`,
    }),
    ...(problem.only === 'on request' && { wasIn: () => true }),
    group: { key: path, message: outOfDate },
  }));
}

export const staleIndex: Rule = {
  summary: "An index page or a site's navigation omits or repeats a record, or shows the wrong status for it",
  severity: 'warning',
  check: ({ logs }) => findIndexes(logs).flatMap((index) => checkIndex(logs, index)),
  drift: ({ logs, files }) =>
    files.flatMap(({ path, page, leftAlone }) =>
      page && !leftAlone && !logs.listings().some((listing) => listing.path === path)
        ? indexesOn(logs, { path, facts: page }).flatMap((index) => checkOutside(logs, index))
        : [],
    ),
};
