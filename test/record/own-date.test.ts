import { expect, it } from 'vitest';
import { findingsOf, listingOf } from '../support/memory.js';
import { cleanLog, linkTo, pathOf } from '../support/records.js';

const logWith = (head) => ({
  ...cleanLog(3),
  [pathOf(2)]:
    `# 2. Poll for new mail\n\n${head}\n\n## Context\n\nMail comes.\n\n## Decision\n\nWe poll.\n\n## Consequences\n\nIt is slow.\n`,
});
const status = (text) => `## Status\n\n${text}`;
const changelog = (...entries) => `${status('Accepted')}\n\n## Changelog\n\n- ${entries.join('\n- ')}`;
const LONG = 'after three long meetings of the mail team, the platform team and two people from the help desk';
const DAY = '2021-07-04';

it.each([
  status(`Accepted. Date: ${DAY}`),
  `Accepted. Date: ${DAY}`,
  `Status: Accepted. Date: ${DAY}`,
  `Status: Accepted ${LONG}. Date: ${DAY}`,
  status(`Accepted ${LONG}. Date: ${DAY}`),
  status(`**Accepted** ${LONG}. Amends ${linkTo(1)}. **Date:** ${DAY}`),
  status(`Proposed 2021-06-01. Accepted. Date: ${DAY}`),
  status(`Proposed on 2021-06-01\n\nAccepted. Date: ${DAY}`),
  status(`Proposed\nDate: 2021-06-01\n\nAccepted\nDate: ${DAY}`),
  status('Proposed 2021-06-01, accepted by the board on 4 July 2021'),
  status(`- 2021-06-01: Proposed\n- ${DAY}: Accepted\n- 2022-01-01: Deprecated`),
  status(`| Date | Who | Status |\n|-|-|-|\n| 2021-06-01 | Ann | Proposed |\n| ${DAY} | Bo | Accepted |`),
  status(`Proposed 2021-06-01, rejected ${DAY}`),
  status(`Proposed ${LONG}. Date: ${DAY}`),
  `${status(`Accepted ${LONG}. Date: ${DAY}`)}\n\n## Changelog\n\n- 2021-09-01: Shorter context`,
  `Created: 2021-06-01\n\n${status(`Accepted. Date: ${DAY}`)}`,
  `Date: 2021-06-01\n\n${status(`Accepted (${DAY})`)}`,
  `---\n\nDate: 2021-06-01\nDecided: ${DAY}\n\n${status('Accepted')}`,
  `Date: 2021-06-01 (proposed), ${DAY} (accepted)\n\n${status('Accepted')}`,
  changelog('2021-09-01: Reworded', 'July 4, 2021: Marked as accepted', '2021-06-01: First draft'),
  'Datum: 2021-06-01\n\n## Status\n\nAngenommen am 4. Juli 2021\n\n## Entscheidung\n\nWir tun es.',
  ...[
    'Accepted (amended 2022-01-01)',
    'Accepted, effective 2022-01-01',
    'Accepted until 2022-01-01',
    'Accepted. Review date: 2022-01-01',
    'Accepted in July 2021',
    'Implemented 2022-01-01',
    `Superseded by ${linkTo(3)}, accepted 2022-01-01`,
    `Accepted. Superseded by ${linkTo(3)}. Date: 2022-01-01`,
    'Proposed\n\nDecision date: 2022-01-01',
  ].map((text) => `Date: ${DAY}\n\n${status(text)}`),
  `## Changelog\n\n2021-09-01: Update the links\n${DAY}: First draft`,
  changelog(`${DAY}: First draft`, '2021-09-01: Accepted changes from the review'),
  `Date: ${DAY}\n\n| Status | Last updated |\n|-|-|\n| Accepted | 2022-01-01 |`,
])('gives %j the day of its decision', async (head) => {
  expect((await listingOf(logWith(head))).records[1].date).toBe(DAY);
});

it('does not date a record by the day that it was reworded', async () => {
  expect((await listingOf(logWith(changelog('2021-09-01: Reworded the context')))).records[1].date).toBeNull();
});

it.each([
  'Accepted until 2028-01-01',
  'Accepted (expires 1 March 2028)',
  'Accepted, valid through 2028-01-01',
  'Accepted. Everyone moves by March 1, 2028.',
  'Proposed, comments due 2028-01-01',
])('does not date a record by the deadline in %j', async (text) => {
  expect((await listingOf(logWith(status(text)))).records[1].date).toBeNull();
});

it('judges only the Date field as lying in the future', async () => {
  expect(await findingsOf(logWith(`Date: ${DAY}\n\n${status('Accepted on 2999-01-01')}`))).toEqual([]);
  expect(await findingsOf(logWith(`Date: 2999-01-01\n\n${status(`Accepted on ${DAY}`)}`))).toEqual([
    'warning invalid-date',
  ]);
});
