import { LazyPattern } from '../base/lazy-pattern.js';
import { DEFAULT_EXTENSION, EXTENSIONS, READ_FORMAT } from '../formats/registry.js';
import { PROPOSAL_WORD } from './proposals.js';

/** What a file name, or the name of a record's own folder, says. */
export interface RecordName {
  /** Without the extension. */
  stem: string;
  kind: 'numbered' | 'dated' | 'bare';
  /** The text in front of the number or date: `ADR-`, `ACME-ADR-Billing-`. */
  prefix: string;
  /** The number or date as written. In a bare name it is empty, or the stand-in of a draft. */
  digits: string;
  number: number | null;
  suffix: string;
  series: string;
  /** Between the id and the slug. */
  separator: string;
  slug: string;
  /** The date in the prefix, where the number follows one. */
  date?: string;
}

const ADR_PREFIX = String.raw`(?:[a-z][a-z\d]*[-_]){0,3}m?adr[-_ ]?(?:[a-z]+[-_]){0,2}|(?:decision|dec|dr|ad|d)[-_ ]?`;
/** Any short word may stand in front of a padded number. */
const PREFIX = new RegExp(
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

/** What most records are called, read in one step. */
const USUAL_NAME = new RegExp(`/((\\d{1,5})-([a-z][^/.]*))\\.${DEFAULT_EXTENSION}$`);
const FOLDER_PAGE = new RegExp(`^(?:readme|_?index)\\.(?:${EXTENSIONS})$`, 'i');
const RECORD_PAGE = new RegExp(`^(?:adr|decision|record)\\.(?:${EXTENSIONS})$`, 'i');

/** The words of a series id other than "ADR", which alone name a series. */
export function seriesOf(prefix: string): string {
  const words = prefix.toLowerCase().match(/[a-z][a-z\d]*/g) ?? [];
  return words.filter((word) => !/^(?:m?adrs?|decision|dec|dr|ad|d)$/.test(word)).join('-');
}

export function bareName(stem: string): RecordName {
  const id = { prefix: '', digits: '', number: null, suffix: '', series: '', separator: '' };
  return { stem, kind: 'bare', ...id, slug: stem };
}

export function parseName(fileName: string): RecordName {
  const stem = fileName.replace(READ_FORMAT, '');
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

/** A dated name, read as the number that follows its date. */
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

/** A README or index page: it stands for its folder. */
export function isFolderPage(fileName: string): boolean {
  return FOLDER_PAGE.test(fileName);
}

/** `draft-records` may hold many. */
function namesDraftFolder(name: RecordName): boolean {
  const draft = draftName(name);
  return draft !== undefined && draft.slug !== '' && !isWordForNumber(draft);
}

/** The name of the record at a path or URL, which is its folder's when each record has a folder. */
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

/** Whether the number may just as well be a year. */
export function isYear({ number, prefix }: Pick<RecordName, 'number' | 'prefix'>): boolean {
  return number !== null && number >= 1990 && number < 2100 && !prefix;
}

/** What is written in place of a number that is still to be given: `XXXX`, `nnn`, `00XX`. */
export const STAND_IN = '(?:x{3,5}|n{3,5}|0{1,3}(?:x{2,3}|n{2,3}))';

const WORD_FOR_NUMBER = /^(?:draft|tbd)$/i;
const DRAFT_ID = new LazyPattern(`(?<=^|[-_ ]|adr)(?:${STAND_IN}(?=[-_ .]|$)|(?:draft|tbd)(?=[-_ ].))`, 'i');

/** True if a draft's stand-in is a word, which may as well begin a title. */
export function isWordForNumber({ digits }: Pick<RecordName, 'digits'>): boolean {
  return WORD_FOR_NUMBER.test(digits);
}

/** A name with a stand-in, read as if that were its number. `digits` is the stand-in. */
export function draftName({ kind, stem }: RecordName): RecordName | undefined {
  const found = kind === 'bare' ? DRAFT_ID.exec(stem) : null;
  if (!found) return undefined;
  const [prefix, digits] = [stem.slice(0, found.index), found[0]];
  // Any short word may stand in front of a padded number, but `first-draft-rules` has no id.
  const sample = isWordForNumber({ digits }) ? '1' : '0001';
  const name = parseName(prefix + sample + stem.slice(found.index + digits.length));
  const isItsId = name.kind === 'numbered' && name.prefix === prefix;
  return isItsId ? { ...name, stem, kind: 'bare', digits, number: null } : undefined;
}

/** True if its log has read the name as a draft's. */
export function hasStandIn({ kind, digits }: RecordName): boolean {
  return kind === 'bare' && digits !== '';
}
