import { groupBy, mostCommon, unique } from '../../base/collections.js';
import { nameOf } from '../../base/paths.js';
import { escapeRegExp } from '../../base/patterns.js';
import { hasNumberPlaceholder } from '../../languages/record-name.js';
import type { DecisionRecord } from '../../log/model.js';
import { matchesFileNamePattern } from '../../rules/file-name-pattern.js';
import { isHabit } from './habit.js';

/** Patterns for the slug of a file name, from the strictest to the most permissive. */
const SLUGS = ['[a-z0-9-]+', '[a-z0-9_]+', '[A-Za-z0-9-]+', '[A-Za-z0-9_-]+', String.raw`\S+`, '.+'];

/** With more name formats than this, the log is likely to add another, which a pattern that lists them would reject. */
const MOST_NAME_FORMATS = 3;

/** Matches a number without zero padding, which has no fixed width. */
const ANY_NUMBER = String.raw`\d+`;

const withAnyDigits = (text: string): string =>
  escapeRegExp(text).replace(/\d+/g, ({ length }) => String.raw`\d{${length}}`);

/**
 * Returns a pattern for the record's file name, with a NUL in place of the slug. Undefined if the record takes its name
 * from its folder.
 */
function nameFormatOf({ path, name }: DecisionRecord, isPadded: boolean): string | undefined {
  const file = nameOf(path);
  if (!file.startsWith(name.stem)) return undefined;
  const digits = name.kind === 'numbered' && !isPadded ? ANY_NUMBER : withAnyDigits(name.digits);
  const prefix = name.date ? withAnyDigits(name.prefix) : escapeRegExp(name.prefix);
  const id = name.kind === 'bare' ? '' : prefix + digits + escapeRegExp(name.separator);
  return `${id}${name.slug ? '\0' : ''}${escapeRegExp(file.slice(name.stem.length))}`;
}

/**
 * Returns the strictest pattern that nearly all of the records' file names match. Each series of records may have a
 * name format of its own.
 */
export function namePatternOf(all: readonly DecisionRecord[]): string | undefined {
  const records = all.filter(({ name }) => !hasNumberPlaceholder(name));
  const nameFormats = [...groupBy(records, ({ log }) => log).values()].flatMap((series) => {
    const isPadded = series.filter(({ name }) => name.digits[0] === '0').length * 10 > Math.min(series.length, 100);
    return mostCommon(series.map((record) => nameFormatOf(record, isPadded))) ?? [];
  });
  const choices = unique(nameFormats);
  const nameFormat = choices.length > 1 ? `(?:${choices.join('|')})` : choices[0];
  // If a slug contains a version such as 2.7, allow dots in slugs.
  const hasVersions = records.some(({ name }) => /\d\.\d/.test(name.slug));
  const slugs = hasVersions ? SLUGS.map((slug) => slug.replace('9', '9.')) : SLUGS;
  const patterns =
    nameFormat && choices.length <= MOST_NAME_FORMATS
      ? slugs.map((slug) => `^${nameFormat.replaceAll('\0', slug)}$`)
      : [];
  return patterns.find((pattern) => isHabit(records.map((record) => matchesFileNamePattern(pattern, record))));
}
