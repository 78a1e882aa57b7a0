import { expect, it } from 'vitest';
import { afterEdit, EDITS } from '../support/editing.js';
import { findingsOf, listingOf } from '../support/memory.js';
import { cleanLog, linkTo, nygard, pathOf, upTo } from '../support/records.js';

const withRecord = (...parts) => ({
  ...cleanLog(),
  [pathOf(6)]: `${['# 6. Use queues for mail', ...parts].join('\n\n')}\n`,
});
const DECISION = ['## Decision', 'We do it.'];

it.each([
  [['## Summary of options', 'Polling', 'Status: Rejected', ...DECISION]],
  [[...DECISION, '## Summary', '**Polling**', 'Status: Rejected']],
  [['<details><summary>Rollout</summary>', 'Status: Rejected', '</details>', ...DECISION]],
])("leaves the status of an option or a step beside the record's own %#", async (rest) => {
  const files = withRecord('Status: Accepted', ...rest);
  expect(await findingsOf(files)).not.toContain('error conflicting-status');
  expect((await afterEdit(files, EDITS.status(6, 'deprecated'))).files).toEqual(
    withRecord('Status: Deprecated', ...rest),
  );
});

it.each([
  [[...DECISION, '**Rollout**', 'Status: pending']],
  [[...DECISION, '## Consequences', 'Rollout of the client:', '- Owner: Mail\n- Status: pending']],
  [['## Context', 'We wait for the upstream proposal.', 'Status: draft', ...DECISION]],
])("does not take it for the record's where that states none %#", async (parts) => {
  expect((await listingOf(withRecord(...parts))).records.at(-1).status).toBe('none');
});

it('keeps the successor of a superseded record that is deprecated', async () => {
  const files = { ...cleanLog(), [pathOf(2)]: nygard(2, { status: `Superseded by ${linkTo(3)}` }) };
  const after = (await afterEdit(files, EDITS.status(2, 'deprecated'))).files;
  expect(after[pathOf(2)]).toContain(`Deprecated; previously superseded by ${linkTo(3)}`);
});

const withComponent = (number, status, owner) =>
  nygard(number, { status }).replace(
    '\n\n',
    `\n\n<Meta status="${status.toLowerCase()}" owner="${owner}" kind="adr" />\n\n`,
  );
const LOG = Object.fromEntries(
  upTo(3).map((number) => [pathOf(number), withComponent(number, 'Accepted', `team ${'abc'[number - 1]}`)]),
);

it('gives a component at the top the new status', async () => {
  const { files } = await afterEdit(LOG, EDITS.status(2, 'deprecated'));
  expect(files[pathOf(2)]).toBe(withComponent(2, 'Deprecated', 'team b'));
});

it("gives a new record that component, without a neighbour's values", async () => {
  const { files } = await afterEdit(LOG, EDITS.new('Write tooling in Go'));
  expect(files[pathOf(4)]).toContain('<Meta status="proposed" owner="" kind="adr" />');
});

it('takes no field above a list for its caption', async () => {
  const files = {
    'docs/adr/0001-mail.adoc':
      '= 1. Use queues for mail\n:status: draft\n\n* Status: approved\n\n== Decision\n\nWe do it.\n',
  };
  expect((await listingOf(files)).records[0].status).toBe('accepted');
});
