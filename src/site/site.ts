import { memoize } from '../base/collections.js';
import { nameOf } from '../base/paths.js';
import { shorten } from '../base/prose.js';
import { replaceCodeMarks } from '../formats/inline.js';
import { dateFinder } from '../log/dates.js';
import { familiesIn } from '../log/family.js';
import type { Standing } from '../log/in-force.js';
import type { DecisionRecord, LogSet } from '../log/model.js';
import { decisionOf, type Prose } from '../record/prose.js';
import { onOneLine } from '../record/quote.js';
import { pageNamer } from './addresses.js';
import { sourceUrlOf } from './source-url.js';
import { type Verdict, verdictOn } from './standing.js';

export interface SiteOptions {
  title?: string;
  /** The address that a file's path is added to. */
  sourceUrl?: string;
}

/** The texts of the style sheet and the script, or their paths in a site. */
export type Assets = Record<'style' | 'script', string>;

/** What every page may need to know of the whole. */
export interface Site extends SiteOptions {
  title: string;
  assets: Assets;
  /** The repository, as `host/owner/name`. */
  home: string | undefined;
  logs: LogSet;
  families: Set<DecisionRecord>[];
  familyOf: ReadonlyMap<DecisionRecord, number>;
  pageOf(path: string): string;
  /** Its place in the search data. */
  orderOf(record: DecisionRecord): number | undefined;
  standingOf(record: DecisionRecord): Standing;
  verdictOn(record: DecisionRecord): Verdict;
  /** `isAdded` where the record gives none, and git says when it came. */
  dateOf(record: DecisionRecord): { day: string; isAdded: boolean } | undefined;
}

/** What a page of many records shows of each, beyond its facts. */
export interface Entry {
  record: DecisionRecord;
  lang: string;
  summary: string;
}

const SUMMARY_CHARS = 180;

/** The opening sentences of its decision. Code and tables do not read on one line. */
export function summaryOf(prose: Prose): string {
  const quote = decisionOf(
    { ...prose, blocks: prose.blocks.filter(({ kind }) => kind !== 'code' && kind !== 'row') },
    SUMMARY_CHARS,
  );
  return shorten(replaceCodeMarks(onOneLine(quote), ''), SUMMARY_CHARS * 2);
}

/** `logs` are what is published of the `whole`. */
export function planSite(
  logs: LogSet,
  whole: readonly LogSet[],
  options: SiteOptions & { assets: Assets },
  home: string | undefined,
  daysAdded: ReadonlyMap<string, string>,
): Site {
  const pageOf = memoize(pageNamer());
  for (const { path } of logs.records) pageOf(path);
  const families = familiesIn(logs);
  const verdict = memoize((record: DecisionRecord) => verdictOn(record, logs, whole));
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
    verdictOn: verdict,
    standingOf: (record) => verdict(record).standing,
    dateOf(record) {
      const stated = statedDate(record);
      const day = stated ?? daysAdded.get(record.path);
      return day ? { day, isAdded: !stated } : undefined;
    },
  };
}
