import { groupBy, mostCommon, unique } from '../../base/collections.js';
import { nameOf } from '../../base/paths.js';
import { escapeRegExp } from '../../base/patterns.js';
import { hasStandIn } from '../../languages/record-name.js';
import type { DecisionRecord } from '../../log/model.js';
import { isNamedBy } from '../../rules/file-name-pattern.js';
import { isHabit } from './habit.js';

/** From the strictest to the widest. */
const SLUGS = ['[a-z0-9-]+', '[a-z0-9_]+', '[A-Za-z0-9-]+', '[A-Za-z0-9_-]+', String.raw`\S+`, '.+'];

/** With more series than this, a log will start another, which no list of them would allow. */
const MOST_FRAMES = 3;

/** An unpadded number has no fixed width. */
const ANY_NUMBER = String.raw`\d+`;

const withAnyDigits = (text: string): string =>
  escapeRegExp(text).replace(/\d+/g, ({ length }) => String.raw`\d{${length}}`);

/** A pattern for the name, with a NUL where its slug goes. Undefined where the record's name is its folder's. */
function frameOf({ path, name }: DecisionRecord, isPadded: boolean): string | undefined {
  const file = nameOf(path);
  if (!file.startsWith(name.stem)) return undefined;
  const digits = name.kind === 'numbered' && !isPadded ? ANY_NUMBER : withAnyDigits(name.digits);
  const prefix = name.date ? withAnyDigits(name.prefix) : escapeRegExp(name.prefix);
  const id = name.kind === 'bare' ? '' : prefix + digits + escapeRegExp(name.separator);
  return `${id}${name.slug ? '\0' : ''}${escapeRegExp(file.slice(name.stem.length))}`;
}

/** The strictest pattern that nearly all of these records' file names match. Each series of a log may have its own frame. */
export function namePatternOf(all: readonly DecisionRecord[]): string | undefined {
  const records = all.filter(({ name }) => !hasStandIn(name));
  const frames = [...groupBy(records, ({ log }) => log).values()].flatMap((series) => {
    const isPadded = series.filter(({ name }) => name.digits[0] === '0').length * 10 > Math.min(series.length, 100);
    return mostCommon(series.map((record) => frameOf(record, isPadded))) ?? [];
  });
  const choices = unique(frames);
  const frame = choices.length > 1 ? `(?:${choices.join('|')})` : choices[0];
  // A version such as 2.7 is no slip.
  const hasVersions = records.some(({ name }) => /\d\.\d/.test(name.slug));
  const slugs = hasVersions ? SLUGS.map((slug) => slug.replace('9', '9.')) : SLUGS;
  const patterns =
    frame && choices.length <= MOST_FRAMES ? slugs.map((slug) => `^${frame.replaceAll('\0', slug)}$`) : [];
  return patterns.find((pattern) => isHabit(records.map((record) => isNamedBy(pattern, record))));
}
