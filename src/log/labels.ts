import { tally, uniqueBy } from '../base/collections.js';
import { listed } from '../base/prose.js';
import { splitCategories } from '../record/categories.js';
import { labelKey } from './label-key.js';
import type { Catalogue, DecisionRecord } from './model.js';

/** A filter by tags and categories. A matching record has all of the tags, and at least one of the categories. */
export interface Labels {
  tags?: readonly string[];
  categories?: readonly string[];
}

export const isAmong = (label: string, labels: readonly string[]): boolean =>
  labels.map(labelKey).includes(labelKey(label));

/** Returns the record's tags as written, without duplicates. */
export const tagsOf = ({ facts }: DecisionRecord): string[] => uniqueBy(facts.tags ?? [], labelKey);

/** Returns the record's categories as written, without duplicates. */
export const categoriesOf = ({ facts }: DecisionRecord): string[] =>
  uniqueBy(facts.categories?.map(({ text }) => text) ?? [], labelKey);

/** Splits the tags that the user typed at commas. A tag never contains a comma. */
const split = (typed: readonly string[] = []): string[] =>
  typed.flatMap((one) => one.split(',')).filter((one) => one.trim());

/** Splits each value that the user typed into categories, unless the whole value is a known category. */
const categoriesAmong = (known: readonly string[], typed: readonly string[] = []): string[] =>
  typed.flatMap((one) => (isAmong(one, known) ? one : splitCategories(one)));

export function hasLabels(record: DecisionRecord, { tags, categories }: Labels): boolean {
  const own = categories?.length ? categoriesOf(record) : undefined;
  return (
    split(tags).every((tag) => isAmong(tag, tagsOf(record))) &&
    (!own || categoriesAmong(own, categories).some((category) => isAmong(category, own)))
  );
}

/** Returns a note for each requested tag or category that no record has. The note lists those that the log does use. */
export function unusedLabelNotes({ records }: Pick<Catalogue, 'records'>, { tags, categories }: Labels): string[] {
  const notesOn = (kind: string, typed: string[], labelsOf: typeof tagsOf): string[] => {
    const counts = typed.length ? [...tally(records.flatMap(labelsOf))] : [];
    const used = uniqueBy(
      counts.sort((a, b) => b[1] - a[1]).map(([label]) => label),
      labelKey,
    );
    const hint = used.length ? `the log has ${listed(used, 10)}` : `none has any ${kind}`;
    return typed.filter((one) => !isAmong(one, used)).map((one) => `no record has the ${kind} ${one}; ${hint}`);
  };
  const wanted = categories?.length ? categoriesAmong(records.flatMap(categoriesOf), categories) : [];
  return [...notesOn('tag', split(tags), tagsOf), ...notesOn('category', wanted, categoriesOf)];
}
