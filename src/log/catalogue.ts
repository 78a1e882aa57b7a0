import { addTo, compareText, groupBy, once } from '../base/collections.js';
import { folderOf, isWithin } from '../base/paths.js';
import { capitalize } from '../base/prose.js';
import { wordsOf } from '../base/words.js';
import { READ_FORMAT } from '../formats/registry.js';
import { nameAtPath } from '../languages/record-name.js';
import type { Status } from '../languages/status.js';
import type { StatusStatement } from '../record/facts.js';
import type { Discovery } from './discovery.js';
import type { ReadCandidate } from './evidence.js';
import { isInCopiedFolder } from './folders.js';
import { confirmRecords } from './membership.js';
import type { Catalogue, DecisionLog, DecisionRecord, FileTree, ReadFile } from './model.js';
import { type Series, splitIntoSeries } from './series.js';

/** The team's own status words, from the `statuses` setting. */
export type StatusWords = Readonly<Record<string, Status>>;

/** What the `statuses` setting makes of a status as written. The longest matching phrase wins. */
export function configuredStatus(text: string, words: StatusWords): Status | undefined {
  const phrases = Object.keys(words);
  if (!phrases.length) return undefined;
  const normal = (phrase: string): string => `${wordsOf(phrase).join(' ')} `;
  const [match] = phrases
    .filter((phrase) => normal(text).startsWith(normal(phrase)))
    .sort((a, b) => b.length - a.length);
  return match === undefined ? undefined : words[match];
}

export function kindOf(statement: StatusStatement, words: StatusWords): Status {
  return configuredStatus(statement.text, words) ?? statement.kind;
}

/** Some logs state no status, and move a retired record to a folder instead. */
function statusOfFolder({ path, root }: ReadCandidate): Status {
  const folder = /\/[._]?(super[sc]eded|deprecated|rejected|proposed|accepted)\/[^/]*$/i.exec(
    path.slice(root.length),
  )?.[1];
  return (folder?.toLowerCase().replace('superceded', 'superseded') as Status | undefined) ?? 'none';
}

function titleOf({ name, facts: { title, headingId } }: ReadCandidate): string {
  if (!title) return capitalize(name.slug.replace(/[-_]+/g, ' '));
  if (headingId && !headingId.firm && /^\d/.test(headingId.text) && headingId.number !== name.number)
    return `${headingId.text} ${title}`;
  // In "12 Factor apps" the number is an id only if the file has it too.
  return !headingId && title.startsWith(`${name.number} `) ? title.slice(title.indexOf(' ') + 1) : title;
}

export function emptyLog(root: string, folder: string, series: string): DecisionLog {
  return { root, folder, series, records: [], byNumber: new Map(), reserved: new Set() };
}

function toLog(root: string, { folder, series, files }: Series, words: StatusWords): DecisionLog {
  const log = emptyLog(root, folder, series);
  const areYears = files.every(
    ({ name }) => name.number === null || (name.number >= 1990 && name.number < 2100 && !name.prefix),
  );
  for (const file of files) {
    const { path, name, facts, contentId } = file;
    const statement = facts.statuses?.find((stated) => kindOf(stated, words) !== 'other') ?? facts.statuses?.[0];
    const status = statement ? kindOf(statement, words) : statusOfFolder(file);
    const headingNumber = name.kind === 'bare' && facts.headingId?.firm ? facts.headingId.number : null;
    const record: DecisionRecord = {
      path,
      name,
      facts,
      contentId,
      log,
      number: (areYears ? null : name.number) ?? headingNumber,
      suffix: name.suffix || (/\d([a-z])$/.exec(facts.headingId?.text ?? '')?.[1] ?? ''),
      title: titleOf(file),
      status,
      statement,
      conflict: facts.statuses?.find(
        (stated) => stated !== statement && ![status, 'other'].includes(kindOf(stated, words)),
      ),
    };
    log.records.push(record);
    if (record.number !== null) addTo(log.byNumber, record.number, record);
  }
  return log;
}

function foldersOf(tree: FileTree): Set<string> {
  const folders = new Set(['']);
  for (const path of tree.files.keys()) {
    for (let folder = folderOf(path); !folders.has(folder); folder = folderOf(folder)) folders.add(folder);
  }
  return folders;
}

const ARCHIVE = /(?:^|\/)[._]?(?:archived?|archives|attic|old|retired|obsolete|super[sc]eded|deprecated)\//i;

function archivedNumbers(tree: FileTree, records: ReadonlyMap<string, DecisionRecord>): Set<number> {
  const archived = [...tree.files.keys()].filter((path) => READ_FORMAT.test(path) && ARCHIVE.test(path));
  const paths = archived.filter((path) => !records.has(path) && !isInCopiedFolder(path));
  return new Set(paths.flatMap((path) => nameAtPath(path).number ?? []));
}

/** `facts` lacks the files whose content is not at hand. Those keep their numbers. */
export function buildCatalogue(
  tree: FileTree,
  found: Discovery,
  facts: ReadonlyMap<string, ReadFile>,
  words: StatusWords,
  knownRecords?: ReadonlyMap<string, unknown>,
): Catalogue {
  const read: ReadCandidate[] = [];
  const unread = [...found.unread];
  for (const candidate of found.candidates) {
    const { path, root, name, vouched } = candidate;
    const known = facts.get(path);
    if (known) read.push({ path, root, name, vouched, facts: known.facts, contentId: known.contentId });
    else unread.push(candidate);
  }
  const logs = [...confirmRecords(read, knownRecords)].flatMap(([root, files]) =>
    splitIntoSeries(root, files).map((series) => toLog(root, series, words)),
  );
  for (const { path, name } of unread) {
    for (const log of logs) if (name.number !== null && isWithin(path, log.folder)) log.reserved.add(name.number);
  }
  const records = logs.flatMap((log) => log.records).sort((a, b) => compareText(a.path, b.path));
  const byPath = new Map<string, DecisionRecord>();
  for (const record of records) byPath.set(record.path, record);
  return {
    tree,
    logs,
    records,
    byPath,
    byStem: once(() => groupBy(records, (record) => record.name.stem.toLowerCase())),
    bySlug: once(() => groupBy(records, (record) => record.name.slug.toLowerCase())),
    folders: once(() => foldersOf(tree)),
    archived: once(() => archivedNumbers(tree, byPath)),
    indexPages: found.indexPages.flatMap((page) => {
      const known = facts.get(page.path)?.facts;
      return known?.index && logs.some((log) => log.root === page.root)
        ? [{ path: page.path, root: page.root, facts: known }]
        : [];
    }),
    templates: found.templates.map(({ path }) => path),
  };
}
