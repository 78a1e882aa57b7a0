import { memoize } from '../base/collections.js';
import { nameOf } from '../base/paths.js';
import { shorten } from '../base/prose.js';
import { replaceCodeMarks } from '../formats/inline.js';
import { dateFinder } from '../log/dates.js';
import { familiesIn } from '../log/family.js';
import type { RecordStanding } from '../log/in-force.js';
import type { DecisionRecord, LogSet } from '../log/model.js';
import { decisionOf, type Prose } from '../record/prose.js';
import { onOneLine } from '../record/quote.js';
import { pageNamer } from './addresses.js';
import { sourceUrlOf } from './source-url.js';
import { findStandingDetails, type StandingDetails } from './standing.js';

export interface SiteOptions {
  title?: string;
  /** The base URL for links to source files. A file's path is appended to it. */
  sourceUrl?: string;
}

/** The style sheet and the script: either their contents, or their paths in the site. */
export type Assets = Record<'style' | 'script', string>;

/** The data about the whole site that any page may need. */
export interface SitePlan extends SiteOptions {
  title: string;
  assets: Assets;
  /** The repository, as `host/owner/name`. */
  home: string | undefined;
  logs: LogSet;
  families: Set<DecisionRecord>[];
  familyOf: ReadonlyMap<DecisionRecord, number>;
  pageOf(path: string): string;
  /** Returns the record's index in the search data. */
  orderOf(record: DecisionRecord): number | undefined;
  standingOf(record: DecisionRecord): RecordStanding;
  standingDetailsOf(record: DecisionRecord): StandingDetails;
  /** Returns the record's date. `isAdded` is true if the record states none, so the day is when it was added to git. */
  dateOf(record: DecisionRecord): { day: string; isAdded: boolean } | undefined;
}

/** A record with the extra data that a list page shows for it. */
export interface SiteListEntry {
  record: DecisionRecord;
  lang: string;
  summary: string;
}

const SUMMARY_CHARS = 180;

/**
 * Returns the first sentences of the decision as one line. Code and tables are left out, as they do not fit one line.
 */
export function summaryOf(prose: Prose): string {
  const quote = decisionOf(
    { ...prose, blocks: prose.blocks.filter(({ kind }) => kind !== 'code' && kind !== 'row') },
    SUMMARY_CHARS,
  );
  return shorten(replaceCodeMarks(onOneLine(quote), ''), SUMMARY_CHARS * 2);
}

/** Works out the site's pages, families and statuses. `logs` has only the published records, and `whole` has all. */
export function planSite(
  logs: LogSet,
  whole: readonly LogSet[],
  options: SiteOptions & { assets: Assets },
  home: string | undefined,
  daysAdded: ReadonlyMap<string, string>,
): SitePlan {
  const pageOf = memoize(pageNamer());
  for (const { path } of logs.records) pageOf(path);
  const families = familiesIn(logs);
  const verdict = memoize((record: DecisionRecord) => findStandingDetails(record, logs, whole));
  const orders = new Map(logs.records.map((record, order) => [record, order]));
  const statedDate = dateFinder();
  return {
    title: options.title?.trim() || (home ? `${nameOf(home)} decisions` : 'Decision log'),
    sourceUrl: options.sourceUrl ?? (home && sourceUrlOf(home)),
    assets: options.assets,
    home,
    logs,
    families,
    familyOf: new Map(families.flatMap((family, order) => [...family].map((member) => [member, order] as const))),
    pageOf,
    orderOf: (record) => orders.get(record),
    standingDetailsOf: verdict,
    standingOf: (record) => verdict(record).standing,
    dateOf(record) {
      const stated = statedDate(record);
      const day = stated ?? daysAdded.get(record.path);
      return day ? { day, isAdded: !stated } : undefined;
    },
  };
}
