import { tally, uniqueBy } from '../base/collections.js';
import { listed } from '../base/prose.js';
import { splitCategories } from '../record/categories.js';
import { labelKey } from './label-key.js';
import type { Catalogue, DecisionRecord } from './model.js';

/** A record must have every tag, and one of the categories. */
export interface Labels {
  tags?: readonly string[];
  categories?: readonly string[];
}

export const isAmong = (label: string, labels: readonly string[]): boolean =>
  labels.map(labelKey).includes(labelKey(label));

/** Each tag once, as it is written. */
export const tagsOf = ({ facts }: DecisionRecord): string[] => uniqueBy(facts.tags ?? [], labelKey);

/** Each category once, as it is written. */
export const categoriesOf = ({ facts }: DecisionRecord): string[] =>
  uniqueBy(facts.categories?.map(({ text }) => text) ?? [], labelKey);

/** A tag holds no comma, so one that is typed with commas is several. */
const split = (typed: readonly string[] = []): string[] =>
  typed.flatMap((one) => one.split(',')).filter((one) => one.trim());

/** What is typed is one category if it is known as a whole, and otherwise a list. */
const categoriesAmong = (known: readonly string[], typed: readonly string[] = []): string[] =>
  typed.flatMap((one) => (isAmong(one, known) ? one : splitCategories(one)));

export function hasLabels(record: DecisionRecord, { tags, categories }: Labels): boolean {
  const own = categories?.length ? categoriesOf(record) : undefined;
  return (
    split(tags).every((tag) => isAmong(tag, tagsOf(record))) &&
    (!own || categoriesAmong(own, categories).some((category) => isAmong(category, own)))
  );
}

/** For each label that no record has, those that the log does use. */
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
