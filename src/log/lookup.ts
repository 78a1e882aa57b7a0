import { addTo, only } from '../base/collections.js';
import type { Reference } from '../languages/claim.js';
import { nameAtPath, seriesOf } from '../languages/record-name.js';
import { relationsOf } from '../record/facts.js';
import { splitTitle } from '../record/title.js';
import { titleKey } from './identity.js';
import { holdersIn } from './ids.js';
import { resolveLink } from './links.js';
import type { Catalogue, DecisionLog, DecisionRecord } from './model.js';
import { titleWords } from './title-words.js';

export type Lookup =
  /** Several when they share a number. `sure` is false when the reference might mean something else. */
  | { kind: 'found'; records: DecisionRecord[]; sure: boolean }
  /** It can only mean a record of this log, and there is none. */
  | { kind: 'missing'; number: number | undefined }
  | { kind: 'unknown' };

const UNKNOWN: Lookup = { kind: 'unknown' };

export function answersTo(log: DecisionLog, series: string): boolean {
  const names = [log.series, seriesOf(log.records.at(-1)?.facts.headingId?.text ?? '')];
  return names.some((name) => name === series || name.endsWith(`-${series}`));
}

function byNumber({ logs, archived }: Catalogue, from: DecisionRecord, { number, series, suffix }: Reference): Lookup {
  if (number === undefined) return UNKNOWN;
  const named = series ? logs.filter((log) => answersTo(log, series)) : logs;
  const home =
    !series || named.includes(from.log)
      ? from.log
      : (only(named) ?? only(named.filter((log) => log.root === from.log.root)));
  const held = home ? holdersIn(home, number, suffix) : [];
  if (held.length) return { kind: 'found', records: held, sure: held.length === 1 };
  // `ADR-4.2` and `ADR-4b` may be a passage of ADR-4.
  const whole = home && suffix ? holdersIn(home, number) : [];
  if (whole.length) return { kind: 'found', records: whole, sure: false };
  if (named.some((log) => log.reserved.has(number))) return UNKNOWN;

  const elsewhere = named.flatMap((log) => log.byNumber.get(number) ?? []);
  const near =
    only(elsewhere.filter(({ log }) => series || log.root === from.log.root)) ??
    only(elsewhere.filter(({ log }) => log.folder === from.log.root && !log.series));
  if (near) return { kind: 'found', records: [near], sure: false };
  return elsewhere.length || !home?.byNumber.size || archived().has(number) ? UNKNOWN : { kind: 'missing', number };
}

const BY_TITLE_WORD = new WeakMap<DecisionLog, Map<string, DecisionRecord[]>>();

/** Whether a link's words are from the title of another record of the log, and mostly not from that of `record`. */
function fitsAnother(label: string, record: DecisionRecord): boolean {
  const said =
    label === record.title
      ? []
      : titleWords(splitTitle(label).text).filter((word) => /\p{L}/u.test(word) && word !== 'adr');
  const own = said.length ? titleWords(`${record.title} ${record.name.slug}`) : [];
  if (said.filter((word) => own.includes(word)).length * 2 >= said.length) return false;
  let index = BY_TITLE_WORD.get(record.log);
  if (!index) {
    index = new Map();
    for (const other of record.log.records) for (const word of titleWords(other.title)) addTo(index, word, other);
    BY_TITLE_WORD.set(record.log, index);
  }
  const hasAll = ({ title }: DecisionRecord): boolean => said.every((word) => titleWords(title).includes(word));
  return index.get(said[0] ?? '')?.some(hasAll) ?? false;
}

function byUrl(catalogue: Catalogue, from: DecisionRecord, url: string, { number, label }: Reference): Lookup {
  const target = resolveLink(catalogue, from.path, url);
  if (target.kind === 'elsewhere') return UNKNOWN;
  const record = target.kind === 'record' ? target.record : target.likely;
  if (record) {
    const numberAgrees = number === undefined || record.number === null || number === record.number;
    const textAgrees = numberAgrees && !(label && fitsAnother(label, record));
    const sure = textAgrees && (target.kind === 'record' ? target.exact : target.sure);
    return { kind: 'found', records: [record], sure };
  }
  if (target.kind === 'record' || !target.log) return UNKNOWN;
  const linked = nameAtPath(target.path).number ?? undefined;
  return target.log.byNumber.has(linked ?? -1) || target.log.reserved.has(linked ?? -1)
    ? UNKNOWN
    : { kind: 'missing', number: linked };
}

function oneOf(records: readonly DecisionRecord[] = [], from: DecisionRecord, sure: boolean): Lookup {
  const record = only(records) ?? only(records.filter(({ log }) => log === from.log));
  return record ? { kind: 'found', records: [record], sure } : UNKNOWN;
}

/** The record that a reference in `from` means. */
export function lookUp(catalogue: Catalogue, from: DecisionRecord, reference: Reference): Lookup {
  const { url, file } = reference;
  if (url !== undefined) return byUrl(catalogue, from, url, reference);
  if (file !== undefined) {
    const stem = nameAtPath(file).stem.toLowerCase();
    const records = catalogue.byStem().get(stem) ?? catalogue.bySlug().get(stem);
    return oneOf(records, from, catalogue.byStem().has(stem));
  }
  if (reference.number === undefined && reference.title)
    return oneOf(catalogue.byTitle().get(titleKey({ title: reference.title })), from, false);
  return byNumber(catalogue, from, reference);
}

const CITED = new WeakMap<DecisionRecord, Set<DecisionRecord>>();

/** The records that `from` links to, or names. */
export function citedBy(catalogue: Catalogue, from: DecisionRecord): Set<DecisionRecord> {
  let cited = CITED.get(from);
  if (!cited) {
    const { links = [], mentions = [] } = from.facts;
    const parties = relationsOf(from.facts).flatMap(({ newer, older }) =>
      [newer, older].filter((party) => party !== 'self'),
    );
    const found = [...parties, ...mentions, ...links].map((reference) => lookUp(catalogue, from, reference));
    cited = new Set(found.flatMap((lookup) => (lookup.kind === 'found' ? lookup.records : [])));
    CITED.set(from, cited);
  }
  return cited;
}

export function cites(catalogue: Catalogue, from: DecisionRecord, to: DecisionRecord): boolean {
  return citedBy(catalogue, from).has(to);
}
