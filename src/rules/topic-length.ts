import { once } from '../base/collections.js';
import { shorten } from '../base/prose.js';
import { titleFromName } from '../log/catalogue.js';
import { idOf } from '../log/ids.js';
import { locatedAt, titlePlace } from './problem-parts.js';
import { ruleWithNeeds } from './rule.js';
import { lengthFault, violatedLengthBound } from './topic.js';

export const topicLength = ruleWithNeeds({
  summary: "A new record's title is too short or too long",
  severity: () => 'error',
  needs: ['added'],
  check: ({ added, logs, settings: { preCreate } }) => {
    const precedents = once(() => {
      const arrived = new Set(added);
      const earlier = logs.records.filter((record) => record.facts.title && !arrived.has(record));
      return new Set(earlier.map(({ log, title }) => `${violatedLengthBound(title, preCreate)} ${log.root}`));
    });
    return added.flatMap((record) => {
      const { title, facts, name, log } = record;
      const bound = title ? violatedLengthBound(title, preCreate) : undefined;
      // If the supposed title may be only a section heading, accept a file name of the right length instead.
      if (!bound || (facts.looseTitle && !violatedLengthBound(titleFromName(name), preCreate))) return [];
      const isStated = preCreate.stated?.includes(bound);
      // If the config does not set this limit and an existing title already breaks it, assume that the team allows
      // that.
      if (!isStated && precedents().has(`${bound} ${log.root}`)) return [];
      return {
        ...locatedAt(titlePlace(record)),
        excerpt: shorten(title, 100),
        message: `the title of ${idOf(record)} ${lengthFault(title, preCreate)}`,
        help: facts.title
          ? 'reword the title so that it states the decision'
          : 'give it a title that states the decision',
        restsOn: { title: record, habit: !isStated },
      };
    });
  },
});
