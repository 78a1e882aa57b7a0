import { once } from '../base/collections.js';
import { idOf } from '../log/ids.js';
import { categoriesOf } from '../log/labels.js';
import { splitCategories } from '../record/categories.js';
import { placeIn } from './problem-parts.js';
import { ruleWithNeeds } from './rule.js';
import { allowedCategories, categoryFault } from './topic.js';

export const unknownCategory = ruleWithNeeds({
  summary: "A new record's category is not an allowed one",
  severity: () => 'error',
  needs: ['added', 'earlier'],
  concerns: ({ facts }) => facts.categories !== undefined,
  check: ({ added, earlier, settings }) => {
    const allowed = once(() => allowedCategories(settings.preCreate, earlier));
    return added.flatMap((record) => {
      const { category, categories = [] } = record.facts;
      const faultIn = (names: string[]) => (names.length ? categoryFault(names, allowed(), settings) : undefined);
      // Only the first value of the Category field can block. Later list items, and a site generator's `categories`
      // field, give a warning.
      const first = splitCategories(category?.text ?? '');
      const names = categoriesOf(record);
      const blocking = faultIn(names.filter((name) => first.includes(name)));
      const fault = blocking ?? faultIn(names);
      if (!fault) return [];
      return {
        message: `in ${idOf(record)}, the ${fault.text}`,
        help: fault.isMinor
          ? 'choose one of those if it means the same; otherwise keep it'
          : 'choose one of those, or list yours under `preCreate.categories` in the config',
        isMinor: fault.isMinor || !blocking,
        at: placeIn(
          record,
          categories.find(({ text }) => text === fault.name),
        ),
        excerpt: fault.name,
        restsOn: { habit: !settings.preCreate.categories },
      };
    });
  },
});
