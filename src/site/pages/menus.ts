import { compareText, groupBy, mostCommon, uniqueBy } from '../../base/collections.js';
import { capitalize } from '../../base/prose.js';
import { labelKey } from '../../log/label-key.js';
import { categoriesOf, tagsOf } from '../../log/labels.js';
import type { DecisionRecord } from '../../log/model.js';
import { type Child, h } from '../element.js';
import { FILTERS, type FoundUnder } from '../filters.js';
import type { SitePlan } from '../site.js';
import { logNameOf, statusOf } from './parts.js';

/** One option of a filter menu. `value` goes in the URL, and `words` is the text that the menu shows. */
interface Choice {
  value: string;
  words: string;
  isFirst?: boolean;
}

const STANDINGS: Choice[] = [
  { value: 'in-force', words: 'In force', isFirst: true },
  { value: 'retired', words: 'Retired', isFirst: true },
];

const ofLabels = (labels: readonly string[]): Choice[] =>
  uniqueBy(
    labels.map((words) => ({ value: labelKey(words), words })),
    ({ value }) => value,
  );

/** Returns, for each filter menu, the options that select this record. */
function choicesFor(site: SitePlan, record: DecisionRecord): Record<keyof FoundUnder, Choice[]> {
  const [standing, log] = [site.standingOf(record), logNameOf(record)];
  // Group all `other` statuses under one option, because they have too many different wordings to list.
  const status = standing === 'other' ? 'Other' : statusOf(site, record);
  return {
    status: [...STANDINGS.filter(({ value }) => value === standing), { value: status, words: status }],
    category: ofLabels(categoriesOf(record)),
    tag: ofLabels(tagsOf(record)),
    log: [{ value: log, words: log }],
  };
}

export function foundUnder(site: SitePlan, record: DecisionRecord): FoundUnder {
  const choices = Object.entries(choicesFor(site, record)).filter(([, own]) => own.length);
  return Object.fromEntries(choices.map(([name, own]) => [name, own.map(({ value }) => value)]));
}

/** Builds the filter menus. A menu is left out if each of its options would show every record. */
export function menus(site: SitePlan): Child {
  const choices = site.logs.records.map((record) => choicesFor(site, record));
  return FILTERS.map((name) => {
    const byValue = [
      ...groupBy(
        choices.flatMap((own) => own[name]),
        ({ value }) => value,
      ),
    ];
    if (byValue.every(([, own]) => own.length === choices.length)) return undefined;
    const options = byValue
      .sort(([a, [one]], [b, [other]]) => Number(!one?.isFirst) - Number(!other?.isFirst) || compareText(a, b))
      .map(([value, own]) => h('option', { value }, `${mostCommon(own.map(({ words }) => words))} (${own.length})`));
    return h('select', { name, ariaLabel: capitalize(name) }, h('option', { value: '' }, `Any ${name}`), options);
  });
}
