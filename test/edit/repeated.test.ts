import { expect, it } from 'vitest';
import { cleanLog, nygard, pathOf } from '../support/records.js';
import { repository, Sandbox } from '../support/sandbox.js';

const count = (box) => box.json('list').records.length;

it.each([
  'ADR-9: Use `pg_dump` for *all* backups',
  '404: pages for {tenant} <names> & [more]',
  'Should we keep "C#", or Café?',
])('the same `new` twice writes one record for %j', (topic) => {
  const box = repository().configure({ preCreate: { blockOnDuplicate: true } });
  expect(box.ok(`adr-guard new '${topic}' && adr-guard new '${topic}'`)).toContain('no second record');
  expect(count(box)).toBe(6);
});

it('also outside git', () => {
  const box = new Sandbox().write(cleanLog());
  box.ok('adr-guard new "Queue outgoing mail" && adr-guard new "Queue outgoing mail"');
  expect(count(box)).toBe(6);
});

it('also when another record was added in between', () => {
  const box = repository();
  box.ok(
    'for topic in "Queue outgoing mail" "Rent servers by the hour" "Queue outgoing mail"; do adr-guard new "$topic"; done',
  );
  expect(count(box)).toBe(7);
});

it('writes a record whose title is only near, or is that of an old record', () => {
  const title = 'Write the client in C';
  const box = repository({ ...cleanLog(), [pathOf(6, title)]: nygard(6, { title, status: 'Proposed' }) })
    .record(7)
    .save();
  expect(box.ok(`adr-guard new "${title}" && adr-guard new "${title}++"`)).toContain('A similar record exists');
  expect(count(box)).toBe(9);
});
