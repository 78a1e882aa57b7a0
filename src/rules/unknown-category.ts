import { once } from '../base/collections.js';
import { idOf } from '../log/ids.js';
import { placeIn } from './parts.js';
import { needing } from './rule.js';
import { allowedCategories, categoryFault } from './topic.js';

export const unknownCategory = needing({
  summary: "A new record's category is not an allowed one",
  severity: () => 'error',
  needs: ['added', 'earlier'],
  concerns: ({ facts }) => facts.category !== undefined,
  check: ({ added, earlier, settings }) => {
    const allowed = once(() => allowedCategories(settings.preCreate, earlier));
    return added.flatMap((record) => {
      const { category } = record.facts;
      const fault = category && categoryFault(category.text, allowed(), settings);
      if (!fault) return [];
      return {
        message: `in ${idOf(record)}, the ${fault.text}`,
        help: fault.isMinor
          ? 'choose one of those if it means the same; otherwise keep it'
          : 'choose one of those, or list yours under `preCreate.categories` in the config',
        isMinor: fault.isMinor,
        at: placeIn(record, category),
        excerpt: category.text,
        restsOn: { habit: !settings.preCreate.categories },
      };
    });
  },
});
