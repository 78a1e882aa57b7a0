import { describe, expect, it } from 'vitest';
import { judgeTopic } from '../../src/engine/ask/pre-create.js';
import { auditChange, blameWriting, runOn } from '../support/memory.js';
import { cleanLog, nygard, pathOf } from '../support/records.js';

describe('a similar title', () => {
  const first = {
    title: 'Parcel label printer',
    decision: 'Labels are drawn as bitmaps and spooled to the warehouse over a serial cable.',
  };
  const base = { ...cleanLog(), [pathOf(6)]: nygard(6, first) };
  const seventh = (options) => ({ [pathOf(7)]: nygard(7, options) });
  const title = 'Pallet and parcel label printer';
  const decision = 'Forklift drivers scan a barcode, whereupon the depot cloud renders one sticker per crate.';

  it('is a sibling if the texts differ', async () => {
    expect(await blameWriting(base, seventh({ title, decision }))).toEqual([]);
  });

  it.each([
    ['the texts are alike', { ...first, title }, undefined],
    ['it has the same words', { title: 'The parcel label printers', decision }, undefined],
    ['the config sets the threshold', { title, decision }, { preCreate: { similarityThreshold: 0.6 } }],
  ])('is reported if %s', async (_, options, config) => {
    expect(await blameWriting(base, seventh(options), config)).toEqual(['warning similar-title']);
  });

  it('is known to the author if the older record cites the new one', async () => {
    const citing = { [pathOf(6)]: nygard(6, { ...first, context: 'ADR-0007 takes this further.' }) };
    expect(await blameWriting(base, { ...citing, ...seventh(first) })).toEqual([]);
  });

  it('is one fault with the number that was copied along', async () => {
    expect(await blameWriting(base, { [pathOf(7)]: nygard(6, first) })).toEqual(['error number-mismatch']);
  });

  it.each([
    ['0007-forklift-routes.md', 'give it a title that fits its file name'],
    ['0007-label-printer.md', 'if it replaces that record'],
  ])('in %s is helped with "%s"', async (name, help) => {
    const { verdicts } = await auditChange([base], { ...base, [`docs/adr/${name}`]: nygard(7, first) });
    expect(JSON.stringify(verdicts.map((verdict) => verdict.help))).toContain(help);
  });

  it('is enough for pre-create', async () => {
    const { suggestions } = await judgeTopic(runOn(base), { topic: title });
    expect(suggestions.similar_adrs).toEqual([expect.stringMatching(/^0006/)]);
  });
});

it.each([
  ['categories of its own', 'billing', undefined, 'warning'],
  ['only default categories', 'security', undefined, 'error'],
  ['a configured list', 'billing', { preCreate: { categories: ['billing'] } }, 'error'],
  ['the rule set to error', 'billing', { rules: { 'unknown-category': 'error' } }, 'error'],
])('weighs a new category in a log with %s', async (_, used, config, severity) => {
  const filed = (number, category) => ({ [pathOf(number)]: `---\ncategory: ${category}\n---\n${nygard(number)}` });
  const base = { ...cleanLog(), ...filed(5, used) };
  expect(await blameWriting(base, filed(6, 'gardening'), config)).toEqual([`${severity} unknown-category`]);
  const result = await judgeTopic(runOn(base, config), { topic: 'Which hose do we buy?', category: 'gardening' });
  expect(result[`${severity}s`]).toEqual([expect.stringContaining('"gardening"')]);
  expect(result.proceed).toBe(severity === 'warning');
});
