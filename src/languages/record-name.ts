import { LazyPattern } from '../base/lazy-pattern.js';
import { DEFAULT_EXTENSION, EXTENSIONS, PARSED_EXTENSION } from '../formats/registry.js';
import { GENERIC_ID_WORD } from './en/address-words.js';
import { PROPOSAL_WORD } from './proposals.js';

/** The parts of a record's file name, or of its folder name if each record has a folder. */
export interface RecordName {
  /** The name without its extension. */
  stem: string;
  kind: 'numbered' | 'dated' | 'bare';
  /** The text in front of the number or date: `ADR-`, `ACME-ADR-Billing-`. */
  prefix: string;
  /** The number or date as written. In a `bare` name this is empty, or a draft's placeholder such as `XXXX`. */
  digits: string;
  number: number | null;
  suffix: string;
  series: string;
  /** The characters between the id and the slug. */
  separator: string;
  slug: string;
  /** The date in the prefix, for a name with a date and then a number, such as `2024-03-01-007-queues`. */
  date?: string;
}

const ADR_PREFIX = String.raw`(?:[a-z][a-z\d]*[-_]){0,3}m?adr[-_ ]?(?:[a-z]+[-_]){0,2}|(?:decision|dec|dr|ad|d)[-_ ]?`;
/** Matches the text before the number in a name. Any short word is allowed before a zero-padded number. */
const PREFIX = new LazyPattern(
  String.raw`^(?:${ADR_PREFIX}|[a-z]{2,8}[-_](?=0\d)|${PROPOSAL_WORD}(?:[-_ ]|(?=0\d\d)))(?=\d)`,
  'i',
);
const MONTH_DAY = String.raw`(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])`;
const DATE = new LazyPattern(
  String.raw`^(?:(?:19|20)\d\d(?:[-_.]\d\d?[-_.]\d\d?|[-_.]\d{2,4}|\d{4}(?:[-_T]?\d{4}(?:\d\d)?)?)|` +
    String.raw`[12]\d${MONTH_DAY}|\d\d[-_.]\d\d[-_.](?:19|20)\d\d)(?![\da-z])`,
  'i',
);
const NUMBER = new LazyPattern(String.raw`^(\d{1,9})([a-z]|\.\d{1,2})?(?![\p{LC}\d]|[年月년월])`, 'iu');

/** A fast path for the most common form of name, such as `0012-use-queues.md`. */
const USUAL_NAME = new RegExp(`/((\\d{1,5})-([a-z][^/.]*))\\.${DEFAULT_EXTENSION}$`);
const FOLDER_PAGE = new RegExp(`^(?:readme|_?index)\\.(?:${EXTENSIONS})$`, 'i');
const RECORD_PAGE = new RegExp(`^(?:adr|decision|record)\\.(?:${EXTENSIONS})$`, 'i');

/**
 * Returns the series that an id's prefix names: its words without "ADR" and its synonyms. `ACME-ADR-Billing-` gives
 * `acme-billing`.
 */
export function seriesOf(prefix: string): string {
  const words = prefix.toLowerCase().match(/[a-z][a-z\d]*/g) ?? [];
  return words.filter((word) => !GENERIC_ID_WORD.test(word)).join('-');
}

export function bareName(stem: string): RecordName {
  const id = { prefix: '', digits: '', number: null, suffix: '', series: '', separator: '' };
  return { stem, kind: 'bare', ...id, slug: stem };
}

export function parseName(fileName: string): RecordName {
  const stem = fileName.replace(PARSED_EXTENSION, '');
  const prefix = /^\d/.test(stem) ? '' : (PREFIX.exec(stem)?.[0] ?? '');
  const rest = stem.slice(prefix.length);
  const date = DATE.exec(rest);
  const id = date ?? NUMBER.exec(rest);
  if (!id) return bareName(stem);
  const tail = rest.slice(id[0].length);
  const slug = tail.replace(/^[-_ .–—]+/, '');
  return {
    stem,
    kind: date ? 'dated' : 'numbered',
    prefix,
    digits: id[1] ?? id[0],
    number: date ? null : Number(id[1]),
    suffix: id[2]?.toLowerCase() ?? '',
    series: prefix && seriesOf(prefix),
    separator: tail.slice(0, tail.length - slug.length),
    slug,
  };
}

/** Parses a name such as `2024-03-01-007-queues` by the number after its date. Undefined if there is no such number. */
export function serialName({
  kind,
  stem,
  prefix,
  digits,
  separator,
  slug,
  series,
}: RecordName): RecordName | undefined {
  const serial = kind === 'dated' ? parseName(slug) : undefined;
  if (serial?.kind !== 'numbered' || serial.series) return undefined;
  return { ...serial, stem, series, prefix: prefix + digits + separator + serial.prefix, date: digits };
}

/** True for a README or index page, which represents its folder. */
export function isFolderPage(fileName: string): boolean {
  return FOLDER_PAGE.test(fileName);
}

/**
 * True if the folder is one draft's own, such as `XXXX-queues`. A folder such as `draft-records` may contain many
 * records, so it does not count.
 */
function namesDraftFolder(name: RecordName): boolean {
  const draft = draftName(name);
  return draft !== undefined && draft.slug !== '' && !isWordForNumber(draft);
}

/** Parses the name of the record at a path or URL. If each record has its own folder, this is the folder's name. */
export function nameAtPath(path: string): RecordName {
  const usual = USUAL_NAME.exec(path);
  if (usual) {
    const { 1: stem = '', 2: digits = '', 3: slug = '' } = usual;
    return {
      stem,
      kind: 'numbered',
      prefix: '',
      digits,
      number: Number(digits),
      suffix: '',
      series: '',
      separator: '-',
      slug,
    };
  }
  const slash = path.lastIndexOf('/');
  const fileName = path.slice(slash + 1);
  if (slash > 0 && (isFolderPage(fileName) || RECORD_PAGE.test(fileName))) {
    const folder = parseName(path.slice(path.lastIndexOf('/', slash - 1) + 1, slash));
    if (folder.kind !== 'bare' || namesDraftFolder(folder)) return folder;
  }
  return parseName(fileName);
}

/** True if the number could also be a year. */
export function isYear({ number, prefix }: Pick<RecordName, 'number' | 'prefix'>): boolean {
  return number !== null && number >= 1990 && number < 2100 && !prefix;
}

/** Pattern source for the placeholder of a number that is not assigned yet: `XXXX`, `nnn`, `00XX`. */
export const NUMBER_PLACEHOLDER = '(?:x{3,5}|n{3,5}|0{1,3}(?:x{2,3}|n{2,3}))';

const WORD_FOR_NUMBER = /^(?:draft|tbd)$/i;
const DRAFT_ID = new LazyPattern(`(?<=^|[-_ ]|adr)(?:${NUMBER_PLACEHOLDER}(?=[-_ .]|$)|(?:draft|tbd)(?=[-_ ].))`, 'i');

/** True if a draft's placeholder is a word ("draft" or "tbd"), which could also be the first word of a title. */
export function isWordForNumber({ digits }: Pick<RecordName, 'digits'>): boolean {
  return WORD_FOR_NUMBER.test(digits);
}

/**
 * Parses a name that has a placeholder where the number belongs, such as `XXXX-queues`. `digits` is then the
 * placeholder. Undefined for any other name.
 */
export function draftName({ kind, stem }: RecordName): RecordName | undefined {
  const found = kind === 'bare' ? DRAFT_ID.exec(stem) : null;
  if (!found) return undefined;
  const [prefix, digits] = [stem.slice(0, found.index), found[0]];
  // Parse the name with a sample number. A zero-padded number allows any short word before it, so a placeholder that is
  // a word gets an unpadded one. Otherwise `first-draft-rules` would have an id.
  const sample = isWordForNumber({ digits }) ? '1' : '0001';
  const name = parseName(prefix + sample + stem.slice(found.index + digits.length));
  const isItsId = name.kind === 'numbered' && name.prefix === prefix;
  return isItsId ? { ...name, stem, kind: 'bare', digits, number: null } : undefined;
}

/** True if the name was parsed as a draft's, with a placeholder instead of a number. */
export function hasNumberPlaceholder({ kind, digits }: RecordName): boolean {
  return kind === 'bare' && digits !== '';
}
