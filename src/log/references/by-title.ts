import { addTo, only } from '../../base/collections.js';
import { LazyPattern } from '../../base/lazy-pattern.js';
import { splitTitle } from '../../record/title.js';
import { titleKey } from '../identity.js';
import type { Catalogue, DecisionLog, DecisionRecord } from '../model.js';
import { titleWords } from '../title-words.js';
import { noRecord, type Resolution, toRecord } from './resolution.js';

/** Where a remark behind a title may begin. */
const ENDS_TITLE = /[.,;:(（。、]|\s[-–—]\s|$/g;

/** The record whose exact title or slug the words are, up to their end or to a remark. */
export function byTitle(catalogue: Catalogue, from: string, written: string): Resolution {
  for (const { index } of [...written.matchAll(ENDS_TITLE)].slice(0, 10).reverse()) {
    const key = titleKey({ title: written.slice(0, index) });
    const records = (key && (catalogue.byTitle().get(key) ?? catalogue.bySlug().get(key.replaceAll(' ', '-')))) || [];
    const others = records.filter(({ path }) => path !== from);
    const record = only(others) ?? only(others.filter(({ log }) => log === catalogue.byPath.get(from)?.log));
    if (record) return toRecord(record, true, 'it has that title');
  }
  return noRecord('no one record has that title');
}

const LETTER = new LazyPattern(String.raw`\p{L}`, 'u');

const wordsSaid = (text: string): string[] => titleWords(text).filter((word) => LETTER.test(word) && word !== 'adr');
const wordsOf = ({ title, name }: DecisionRecord): readonly string[] => titleWords(`${title} ${name.slug}`);

/** True if these words read as a title, and share none with the record's. */
export function isOtherTitle(text: string, record: DecisionRecord): boolean {
  const [said, own] = [wordsSaid(text), wordsOf(record)];
  return said.length > 0 && !said.some((word) => own.includes(word));
}

const BY_TITLE_WORD = new WeakMap<DecisionLog, Map<string, DecisionRecord[]>>();

/** What most links say. It has no words of a title. */
const ONLY_AN_ID = /^(?:adr[- ]?)?\d{1,7}$/i;

/** Whether a link's words are from the title of another record of the log, and mostly not from that of `record`. */
export function fitsAnother(label: string, record: DecisionRecord): boolean {
  const said = label === record.title || ONLY_AN_ID.test(label) ? [] : wordsSaid(splitTitle(label).text);
  const own = said.length ? wordsOf(record) : [];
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
