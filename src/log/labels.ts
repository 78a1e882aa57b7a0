import { tally } from '../base/collections.js';
import { listed } from '../base/prose.js';
import type { Catalogue, DecisionRecord } from './model.js';

/** A record must have every tag, and one of the categories. */
export interface Labels {
  tags?: readonly string[];
  categories?: readonly string[];
}

/** `Cloud Platform` and `cloud-platform` are one label, and `C++` and `C#` are two. */
export const labelKey = (label: string): string =>
  label
    .normalize('NFC')
    .toLowerCase()
    .trim()
    .replace(/^#/, '')
    .replace(/[\s_-]+/g, '-');

const isAmong = (label: string, labels: readonly string[]): boolean => labels.map(labelKey).includes(labelKey(label));

export const tagsOf = ({ facts }: DecisionRecord): string[] => facts.tags ?? [];
export const categoriesOf = ({ facts }: DecisionRecord): string[] => facts.category?.text.split(/\s*,\s*/) ?? [];

/** A tag holds no comma, so one that is typed with commas is several. */
const split = (typed: readonly string[] = []): string[] =>
  typed.flatMap((one) => one.split(',')).filter((one) => one.trim());

export function hasLabels(record: DecisionRecord, { tags, categories }: Labels): boolean {
  return (
    split(tags).every((tag) => isAmong(tag, tagsOf(record))) &&
    (!categories?.length || split(categories).some((category) => isAmong(category, categoriesOf(record))))
  );
}

/** For each label that no record has, those that the log does use. */
export function unusedLabelNotes({ records }: Pick<Catalogue, 'records'>, { tags, categories }: Labels): string[] {
  const notesOn = (kind: string, typed: string[], labelsOf: typeof tagsOf): string[] => {
    const counts = typed.length ? [...tally(records.flatMap(labelsOf))] : [];
    const used = counts.sort((a, b) => b[1] - a[1]).map(([label]) => label);
    const hint = used.length ? `the log has ${listed(used, 10)}` : `none has any ${kind}`;
    return typed.filter((one) => !isAmong(one, used)).map((one) => `no record has the ${kind} ${one}; ${hint}`);
  };
  return [...notesOn('tag', split(tags), tagsOf), ...notesOn('category', split(categories), categoriesOf)];
}
