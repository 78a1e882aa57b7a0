import { addTo, compareText, groupBy, once, only } from '../base/collections.js';
import { isWithin } from '../base/paths.js';
import { capitalize } from '../base/prose.js';
import { wordsOf } from '../base/words.js';
import { PARSED_EXTENSION } from '../formats/registry.js';
import { STATUS_FOLDER } from '../languages/en/log-words.js';
import { SUPERSESSION_VERB } from '../languages/en/supersede.js';
import { isProposalSeries } from '../languages/proposals.js';
import {
  hasNumberPlaceholder,
  isWordForNumber,
  isYear,
  nameAtPath,
  type RecordName,
} from '../languages/record-name.js';
import type { Status } from '../languages/status.js';
import type { StatusStatement } from '../record/facts.js';
import type { CandidateFile, Discovery } from './discovery/candidates.js';
import type { ReadCandidate } from './discovery/evidence.js';
import { type ConfirmedRoot, confirmRecords } from './discovery/membership.js';
import { proposalIdsOf } from './discovery/proposals.js';
import { numberIn } from './discovery/serials.js';
import { type Series, splitIntoSeries } from './discovery/series.js';
import { documentPaths, isArchived, isHistoryFile, isSkippedForLogs } from './file-kinds.js';
import { titleKey } from './identity.js';
import { withLookups } from './lookups.js';
import type { Catalogue, DecisionLog, DecisionRecord, FileTree, ReadFile, RepositoryContext } from './model.js';
import { findSites } from './sites.js';
import { dropThirdPartyClaims } from './third-party-claims.js';

/** The team's own status words, from the `statuses` setting. */
export type StatusWords = Readonly<Record<string, Status>>;

/** Looks up a written status in the `statuses` setting. The longest matching phrase wins. */
export function configuredStatus(text: string, words: StatusWords): Status | undefined {
  const phrases = Object.keys(words);
  const normal = (phrase: string): string => `${wordsOf(phrase).join(' ')} `;
  const [match] = phrases
    .filter((phrase) =>
      /[\p{L}\p{N}]/u.test(phrase) ? normal(text).startsWith(normal(phrase)) : text.startsWith(phrase),
    )
    .sort((a, b) => b.length - a.length);
  return match === undefined ? undefined : words[match];
}

export function statusOfStatement(statement: StatusStatement, words: StatusWords): Status {
  return configuredStatus(statement.text, words) ?? statement.kind;
}

/**
 * Returns the status that the name of the record's folder implies. Some logs state no status, and move a retired record
 * to a folder such as `superseded/` instead.
 */
function statusOfFolder({ path, root }: ReadCandidate): Status {
  const folder = STATUS_FOLDER.exec(path.slice(root.length))?.[1];
  if (!folder) return 'none';
  return SUPERSESSION_VERB.test(folder) ? 'superseded' : (folder.toLowerCase() as Status);
}

export function titleFromName({ slug }: RecordName): string {
  return capitalize(slug.replace(/[-_]+/g, ' '));
}

function titleOf({ name, facts: { title, headingId } }: ReadCandidate): string {
  if (!title) return titleFromName(name);
  if (headingId && !headingId.firm && /^\d/.test(headingId.text) && headingId.number !== name.number)
    return `${headingId.text} ${title}`;
  // Strip a leading number, as in "12 Factor apps", from the title only if it equals the number in the file name.
  return !headingId && /^\d/.test(title) && title.startsWith(`${name.number} `)
    ? title.slice(title.indexOf(' ') + 1)
    : title;
}

/**
 * Matches the letter of an id at the start of a title. The heading "ADR 12-B: Queues" is parsed into the title "B:
 * Queues".
 */
const LETTER_OF_ID = /^([a-z])(?:\s*[：·•|｜–—]|\s*[-:.)\]]\s)/i;

/**
 * Returns the letter of an id such as `0034a`, or ''. A letter that is separated from the number ("12-B") counts only
 * if both the file name and the heading have it.
 */
function suffixOf({ name, facts: { headingId, title = '' } }: ReadCandidate): string {
  if (name.suffix || !headingId) return name.suffix;
  const attachedLetter = /\d([a-z])$/.exec(headingId.text)?.[1];
  const separateLetter = LETTER_OF_ID.exec(title)?.[1]?.toLowerCase();
  return (
    attachedLetter ??
    (separateLetter && name.slug.toLowerCase().split(/[-_. ]/, 1)[0] === separateLetter ? separateLetter : '')
  );
}

export function emptyLog(root: string, folder: string, series: string, isSure = true): DecisionLog {
  return { root, folder, series, isSure, records: [], byNumber: new Map(), reserved: new Set() };
}

function toLog(
  { root, isSure, proposalSeries }: ConfirmedRoot,
  { folder, series, files }: Series,
  words: StatusWords,
): DecisionLog {
  const log = emptyLog(root, folder, series, isSure);
  const word = series || proposalSeries;
  if (word && isProposalSeries(word)) log.proposals = proposalIdsOf(word, files);
  const areYears = !log.proposals && files.every(({ name }) => name.number === null || isYear(name));
  const hasOwnWords = Object.keys(words).length > 0;
  const kind = (stated: StatusStatement): Status => (hasOwnWords ? statusOfStatement(stated, words) : stated.kind);
  const isKnown = (stated: StatusStatement): boolean => kind(stated) !== 'other';
  log.records = files.map((file): DecisionRecord => {
    const { path, name, facts, contentId } = file;
    const { statuses, headingId } = facts;
    const statement = statuses?.find(isKnown) ?? statuses?.[0];
    const status = statement ? kind(statement) : statusOfFolder(file);
    // Ignore the number in a draft's heading, because the heading may have been copied from another record.
    const awaitsNumber = hasNumberPlaceholder(name) && !isWordForNumber(name);
    const headingNumber =
      name.kind === 'bare' && !awaitsNumber && headingId && (headingId.firm || facts.proposal)
        ? headingId.number
        : null;
    return {
      path,
      name,
      facts,
      contentId,
      log,
      number: (areYears ? null : name.number) ?? headingNumber,
      suffix: suffixOf(file),
      title: titleOf(file),
      status,
      statement,
      conflict: statuses?.[1] && statuses.find((stated) => isKnown(stated) && kind(stated) !== status),
    };
  });
  for (const record of log.records) if (record.number !== null) addTo(log.byNumber, record.number, record);
  return log;
}

/** Returns the numbers in the names of archived documents that are not records of any log. */
function archivedNumbers(tree: FileTree, records: ReadonlyMap<string, DecisionRecord>): Set<number> {
  const archived = [...documentPaths(tree)].filter((path) => PARSED_EXTENSION.test(path) && isArchived(path));
  const paths = archived.filter((path) => !records.has(path) && !isSkippedForLogs(path));
  return new Set(paths.flatMap((path) => nameAtPath(path).number ?? []));
}

/**
 * Builds the logs from the discovered files and their facts. A file whose content is unavailable is missing from
 * `facts`: it becomes no record, but its number stays reserved.
 */
export function buildCatalogue(
  tree: FileTree,
  found: Discovery,
  facts: ReadonlyMap<string, ReadFile>,
  words: StatusWords,
  { remotes, sectionPage, parsedPages, externals }: RepositoryContext,
  knownRecords?: ReadonlyMap<string, unknown>,
): Catalogue {
  const read: ReadCandidate[] = [];
  const absent: CandidateFile[] = [];
  for (const candidate of found.candidates) {
    const { path, root, name, vouched } = candidate;
    const known = facts.get(path);
    if (known) read.push({ path, root, name, vouched, facts: known.facts, contentId: known.contentId });
    else absent.push(candidate);
  }
  const { roots, refusals, copies } = confirmRecords(read, knownRecords);
  const logs = roots.flatMap((confirmed) =>
    splitIntoSeries(confirmed.root, confirmed.records).map((series) => toLog(confirmed, series, words)),
  );
  dropThirdPartyClaims(logs);
  for (const { path, name } of [...found.unread, ...absent]) {
    for (const log of logs) {
      const number = isWithin(path, log.folder) ? numberIn(log, name) : null;
      if (number !== null) log.reserved.add(number);
    }
  }
  const records = only(logs)?.records ?? logs.flatMap((log) => log.records).sort((a, b) => compareText(a.path, b.path));
  const byPath = new Map<string, DecisionRecord>();
  for (const record of records) byPath.set(record.path, record);
  return {
    ...withLookups(tree),
    logs,
    roots: roots.map(({ root }) => root),
    records,
    byPath,
    byStem: once(() => groupBy(records, (record) => record.name.stem.toLowerCase())),
    bySlug: once(() => groupBy(records, (record) => record.name.slug.toLowerCase())),
    byTitle: once(() => groupBy(records, titleKey)),
    byPageName: once(() => groupBy(records, ({ facts }) => facts.pageName?.toLowerCase() ?? '/')),
    byAlias: once(() =>
      groupBy(
        records.flatMap(({ path, facts }) => facts.aliases?.map((alias) => ({ alias, path })) ?? []),
        ({ alias }) => alias,
      ),
    ),
    archived: once(() => archivedNumbers(tree, byPath)),
    sites: once(() => findSites(tree)),
    remotes,
    sectionPage,
    parsedPages,
    externals,
    read: facts,
    absent: absent.map(({ path }) => path),
    indexPages: found.indexPages.flatMap(({ path, root }) => {
      const known = facts.get(path)?.facts;
      return known?.index && logs.some((log) => log.root === root) ? { path, root, facts: known } : [];
    }),
    listings: once(() => {
      const pages = [...refusals.keys()]
        .filter((path) => !isHistoryFile(path) && !copies.has(path))
        .map((path) => ({ path }));
      return [...pages, ...found.navigations.map(({ path }) => ({ path, isNavigation: true }))].flatMap((file) => {
        const known = facts.get(file.path)?.facts;
        return known?.index?.entries.length ? { ...file, facts: known } : [];
      });
    }),
    templates: found.templates.map(({ path }) => path),
    copies,
    whyLeftOut: (path) => found.whyLeftOut(path) ?? refusals.get(path),
  };
}
