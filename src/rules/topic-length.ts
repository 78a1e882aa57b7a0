import { shorten } from '../base/prose.js';
import { evidence } from '../log/evidence.js';
import { idOf } from '../log/ids.js';
import { locatedAt, titlePlace } from './parts.js';
import { needing } from './rule.js';
import { lengthFault } from './topic.js';

export const topicLength = needing({
  summary: "A new record's title is too short or too long",
  severity: () => 'error',
  needs: ['added'],
  check: ({ added, settings }) =>
    added.flatMap((record) => {
      const fault = lengthFault(record.title, settings.preCreate);
      if (!fault) return [];
      return {
        ...locatedAt(titlePlace(record)),
        excerpt: shorten(record.title, 100),
        message: `the title of ${idOf(record)} ${fault}`,
        help: 'reword the title so that it states the decision',
        // Only its folder's name says that it is a record, and `decisions` may hold other things.
        doubtful: record.number === null && !record.log.records.some(({ facts }) => evidence(facts)),
      };
    }),
});
