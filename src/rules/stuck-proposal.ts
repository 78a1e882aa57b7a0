import { plural } from '../base/prose.js';
import { action, remedy } from '../base/remedy.js';
import { argumentFor, idOf } from '../log/ids.js';
import { daysBetween } from '../record/dates.js';
import { policyAt } from './policy.js';
import { locatedAt, placeIn, statusPlace } from './problem-parts.js';
import type { Problem, Rule } from './rule.js';

export const stuckProposal: Rule = {
  summary: 'A proposal has waited too long, or says that it is implemented',
  severity: 'warning',
  drift: ({ logs, settings, calendar }) =>
    (calendar ? logs.records : []).flatMap((record): Problem | [] => {
      if (record.status !== 'proposed' || !calendar) return [];
      const { saysDone, day = calendar.addedOn.get(record) } = record.facts;
      const age = daysBetween(day ?? '', calendar.today);
      const place = statusPlace(record);
      if (saysDone)
        return {
          ...locatedAt(place),
          message: `${idOf(record)} is still proposed, but says that it is implemented`,
          help: remedy`run ${action('status', argumentFor(record, logs), 'accepted')}`,
          group: {
            key: `${record.log.root} done`,
            message: (count) => `${count} proposals say that they are implemented`,
          },
          related: saysDone.line === place.line ? [] : [{ ...placeIn(record, saysDone), message: saysDone.text }],
        };
      const { stuckProposalDays } = policyAt(settings, record.path);
      const limit = `\`stuckProposalDays\` is ${stuckProposalDays}`;
      const problem: Problem = {
        ...locatedAt({ ...place, message: `proposed since ${day}` }),
        message: `${idOf(record)} has been proposed for ${plural(age, 'day')}, and ${limit}`,
        help: remedy`decide: run ${action('status', '<id>', 'accepted')} or ${action('status', '<id>', 'rejected')}`,
        group: { key: record.log.root, message: (count) => `${count} proposals have waited too long: ${limit}` },
      };
      return age > stuckProposalDays ? problem : [];
    }),
};
