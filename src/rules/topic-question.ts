import { idOf } from '../log/ids.js';
import { locatedAt, titlePlace } from './problem-parts.js';
import { ruleWithNeeds } from './rule.js';
import { isQuestion, NOT_A_QUESTION } from './topic.js';

export const topicQuestion = ruleWithNeeds({
  summary: "A new record's title is not a question, though the config requires one",
  severity: ({ preCreate }) => (preCreate.requireQuestionFormat ? 'error' : 'off'),
  needs: ['added'],
  check: ({ added }) =>
    added
      .filter((record) => !isQuestion(record.title))
      .map((record) => ({
        ...locatedAt(titlePlace(record)),
        message: `the title of ${idOf(record)} ${NOT_A_QUESTION}`,
        help: 'begin it with how, what, which, should or can, or end it with a question mark',
        restsOn: { title: record },
      })),
});
