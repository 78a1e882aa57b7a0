import { addTo, only } from '../../base/collections.js';
import { LazyPattern } from '../../base/lazy-pattern.js';
import { ONLY_AN_ID } from '../../languages/en/log-words.js';
import { splitTitle } from '../../record/title.js';
import { titleKey } from '../identity.js';
import type { Catalogue, DecisionLog, DecisionRecord } from '../model.js';
import { titleWords } from '../title-words.js';
import { noRecord, type Resolution, toRecord } from './resolution.js';

/** Matches each place where a title may end and a remark may begin. */
const ENDS_TITLE = /[.,;:(（。、]|\s[-–—]\s|$/g;

/** Finds the record whose title or slug is exactly `written`. A remark after the title is ignored. */
export function byTitle(catalogue: Catalogue, from: string, written: string): Resolution {
  for (const { index } of [...written.matchAll(ENDS_TITLE)].slice(0, 10).reverse()) {
    const key = titleKey({ title: written.slice(0, index) });
    const records = (key && (catalogue.byTitle().get(key) ?? catalogue.bySlug().get(key.replaceAll(' ', '-')))) || [];
    const others = records.filter(({ path }) => path !== from);
    const record = only(others) ?? only(others.filter(({ log }) => log === catalogue.byPath.get(from)?.log));
    if (record) return toRecord(record, true, 'it has that title');
  }
  return noRecord('no single record has that title');
}

const LETTER = new LazyPattern(String.raw`\p{L}`, 'u');

const wordsSaid = (text: string): string[] => titleWords(text).filter((word) => LETTER.test(word) && word !== 'adr');
const wordsOf = ({ title, name }: DecisionRecord): readonly string[] => titleWords(`${title} ${name.slug}`);

/** True if the text has title words, and none of them is in the record's title or slug. */
export function isOtherTitle(text: string, record: DecisionRecord): boolean {
  const [said, own] = [wordsSaid(text), wordsOf(record)];
  return said.length > 0 && !said.some((word) => own.includes(word));
}

const BY_TITLE_WORD = new WeakMap<DecisionLog, Map<string, DecisionRecord[]>>();

/**
 * True if the words of a link's text all come from the title of another record in the log, and mostly not from the
 * title of `record`.
 */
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
