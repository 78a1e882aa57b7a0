import { sectionName } from '../languages/sections.js';
import { idOf } from '../log/ids.js';
import { causes, placeIn } from './problem-parts.js';
import type { Rule } from './rule.js';

export const emptySection: Rule = {
  summary: 'A Status, Context, Decision or Consequences section has nothing in it',
  severity: 'warning',
  check: ({ logs }) =>
    logs.records
      .filter(({ facts }) => facts.emptySections)
      .flatMap((record) =>
        (record.facts.emptySections ?? []).map((heading) => ({
          message: `the "${heading.text}" section of ${idOf(record)} is empty`,
          help: 'write it, or delete the heading',
          at: placeIn(record, heading),
          excerpt: heading.text,
          // A proposal may be unfinished. The different `detail` makes the finding count as new once it is accepted.
          detail: sectionName(heading.text) + (record.status === 'proposed' ? ' proposed' : ''),
          only: record.status === 'proposed' && ('on request' as const),
          causes: [causes.section(record, sectionName(heading.text)), causes.unfinished(record)],
          group: { key: record.path, message: (count: number) => `${count} sections of ${idOf(record)} are empty` },
        })),
      ),
};
