import { mostCommon } from '../../base/collections.js';
import { folderOf, joinPath, nameOf } from '../../base/paths.js';
import { portableName } from '../../base/windows-names.js';
import { DEFAULT_EXTENSION } from '../../formats/registry.js';
import { SETTLED_RECORDS_FOLDER } from '../../languages/en/template-words.js';
import { filingFolder } from '../../log/discovery/series.js';
import { padLike } from '../../log/ids.js';
import type { DecisionRecord } from '../../log/model.js';

/** Keeps the whole file name well below the 255 bytes that file systems allow. */
const MOST_SLUG_BYTES = 120;

/**
 * Returns the latest record whose file name has the most common form (kind, prefix, number of digits and separator).
 */
export function typicallyNamed(recent: readonly DecisionRecord[]): DecisionRecord | undefined {
  const shape = ({ name }: DecisionRecord): string =>
    `${name.kind} ${name.prefix.replace(name.date ?? '', '')} ${name.digits.length} ${name.separator}`;
  const usual = mostCommon(recent.toReversed().map(shape));
  return recent.findLast((record) => shape(record) === usual);
}

function slugOf(title: string, recent: readonly DecisionRecord[]): string {
  const slugs = recent.map(({ name }) => name.slug);
  const joint = mostCommon(slugs.flatMap((slug) => /[-_ ]/.exec(slug)?.[0] ?? [])) ?? '-';
  const keepsCase = slugs.filter((slug) => /^\p{Lu}/u.test(slug)).length * 2 > slugs.length;
  const dropsAccents = recent.some(({ facts }) => facts.language) && slugs.every((slug) => /^[ -~]*$/.test(slug));
  const composed = (dropsAccents ? title.normalize('NFD').replace(/[\u0300-\u036f]/g, '') : title).normalize('NFC');
  const words = composed.replace(/['’]/g, '').match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['decision'];
  const letters = [...(keepsCase ? words.join(joint) : words.join(joint).toLowerCase())];
  let kept = letters.length;
  while (Buffer.byteLength(letters.slice(0, kept).join('')) > MOST_SLUG_BYTES) kept--;
  const wordEnd = letters.lastIndexOf(joint, kept);
  return letters.slice(0, kept < letters.length && wordEnd > 0 ? wordEnd : kept).join('');
}

/** Formats the ISO date `today` like the date `model`. */
export function dateLike(model: string, today: string, language?: string): string {
  const [year = '', month = '', day = ''] = today.split('-');
  const noon = new Date(`${today}T12:00:00Z`);
  const monthName = noon.toLocaleString('en', { month: 'long', timeZone: 'UTC' });
  const joint = /[-_./]/.exec(model)?.[0] ?? '';
  if (/^\d{8}/.test(model)) return year + month + day;
  if (/^\d{6}$/.test(model)) return (year + month + day).slice(2);
  if (/^\d{4}[_./]\d\d[_./]\d\d/.test(model)) return [year, month, day].join(joint);
  if (/^\d\d?\.\d\d?\.\d{4}/.test(model)) return [day, month, year].join('.');
  if (language && /^\d\d?[-/]\d\d?[-/]\d{4}/.test(model)) return [day, month, year].join(joint);
  if (language && /^(?:\d\d?\.? \p{L}|\d{4} ?[年년])/u.test(model))
    return noon.toLocaleDateString(language, { dateStyle: 'long', timeZone: 'UTC' });
  if (/^\d\d? [a-z]{3,} \d{4}/i.test(model)) return `${Number(day)} ${monthName} ${year}`;
  return /^[a-z]{3,} \d\d?, \d{4}/i.test(model) ? `${monthName} ${Number(day)}, ${year}` : today;
}

interface NewName {
  folder: string;
  title: string;
  number: number;
  today: string;
  /** True to name the file by date and not by number. Used only for the first record of a log. */
  isDated: boolean;
}

/** Returns the path for a new record, named in the style of the `recent` records. */
export function newRecordPath(
  { folder, title, number, today, isDated }: NewName,
  recent: readonly DecisionRecord[],
): string {
  const model = typicallyNamed(recent);
  const slug = slugOf(title, recent);
  const firstId = isDated ? today.replaceAll('-', '') : padLike(undefined, number);
  if (!model) return joinPath(folder, `${firstId}-${slug}.${DEFAULT_EXTENSION}`);
  const { name, path } = model;
  const id =
    name.kind === 'dated'
      ? dateLike(name.digits, today)
      : model.number === null
        ? today.slice(0, 4)
        : padLike(model, number);
  const prefix = name.date ? name.prefix.replace(name.date, dateLike(name.date, today)) : name.prefix;
  const stem =
    name.kind === 'bare'
      ? portableName(slug)
      : prefix + id + (name.slug || name.kind === 'dated' ? (name.separator || '-') + slug : '');
  const isFiledHere = recent.some((record) => filingFolder(record) === folder);
  const home =
    isFiledHere || !folder || SETTLED_RECORDS_FOLDER.test(filingFolder(model).slice(folder.length))
      ? folder
      : filingFolder(model);
  const ownFolder = filingFolder(model) !== folderOf(path);
  return joinPath(
    home,
    ownFolder ? `${stem}/${nameOf(path).replace(name.stem, () => stem)}` : stem + nameOf(path).slice(name.stem.length),
  );
}
