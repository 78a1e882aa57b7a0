import { expect, it } from 'vitest';
import { loosenings } from '../../src/repo/config/loosening.js';
import { toSettings } from '../../src/repo/config/schema.js';

const between = (before, now) => loosenings(toSettings(before, 'config'), toSettings(now, 'config'));

it.each([
  [{}, { rules: { 'stale-status': 'warning' } }, '`stale-status` goes from error to warning'],
  [{ rules: { 'status-regression': 'error' } }, {}, '`status-regression` goes from error to off'],
  [{ preCreate: { blockOnDuplicate: true } }, {}, '`similar-title` goes from error to warning'],
  [{ ignore: ['a'] }, { ignore: ['a', 'b/**'] }, '`ignore` gains b/**'],
  [{ requiredSections: ['Risks'] }, {}, '`requiredSections` loses Risks'],
  [{}, { preCreate: { minLength: 3 } }, '`preCreate.minLength` goes from 10 to 3'],
  [{ preCreate: { categories: ['a'] } }, { preCreate: { categories: ['a', 'b'] } }, '`preCreate.categories` gains b'],
  [{ hooks: { enabled: true, after: ['make'] } }, { hooks: { after: ['make'] } }, '`hooks` no longer runs make'],
])('names the step from %j to %j, and not the step back', (before, now, words) => {
  expect([between(before, now), between(now, before)]).toEqual([[words], []]);
});

it.each([
  [{ statuses: { accepted: 'superseded' } }, '`statuses` gives a new meaning to accepted'],
  [{ preCreate: { enabled: false } }, '`topic-length` goes from error to off'],
])('names %j', (now, words) => {
  expect(between({}, now)).toContain(words);
});
