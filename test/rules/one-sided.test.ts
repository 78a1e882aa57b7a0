import { describe, expect, it } from 'vitest';
import { grouped } from '../../src/engine/check/grouping.js';
import { auditChange, blameWriting } from '../support/memory.js';
import { cleanLog, nygard, pathOf } from '../support/records.js';

const LOG = cleanLog();
const stating = (number, claim) => ({ [pathOf(number)]: nygard(number, { status: `Accepted\n\n${claim}` }) });
const AMENDS = stating(6, 'Amends ADR-0003');
const IN_PART = stating(6, 'Partially supersedes ADR-0003');
const WARNED = ['warning one-sided-amendment'];

describe('a log that says its records are not edited', () => {
  it.each([
    ['Ein ADR ist **unveränderlich**.', []],
    ['Les décisions acceptées ne sont jamais réécrites.', []],
    ['Un ADR aceptado no se edita.', []],
    ['Las DECISIONES **NUNCA** SE EDITAN.', []],
    ['Os ADRs são imutáveis.', []],
    ['承認済みのADRは編集しない。', []],
    ['승인된 ADR은 수정하지 않는다.', []],
    ['已接受的决策记录不可修改。', []],
    ['Ein ADR ist nicht unveränderlich.', WARNED],
    ['ADR-0003: 日志不可变', WARNED],
    ['Les ADR sont ici. Les factures sont immuables.', WARNED],
  ])('on its index page: %s', async (policy, expected) => {
    expect(await blameWriting({ ...LOG, 'docs/adr/README.md': `# Log\n\n${policy}\n` }, AMENDS)).toEqual(expected);
  });

  it.each([
    [{ title: 'Keep a log of decisions', decision: 'Once merged, ADRs are never edited.' }, []],
    [{ title: 'Keep a log of decisions', decision: 'ADRs are never edited.', status: 'Deprecated' }, WARNED],
    [{ title: 'Keep audit records', decision: 'Audit records are immutable.' }, WARNED],
    [{ title: 'Send mail at night', decision: 'The other ADRs are not modified.' }, WARNED],
  ])('in a record: %j', async (first, expected) => {
    expect(await blameWriting({ ...LOG, [pathOf(1)]: nygard(1, first) }, AMENDS)).toEqual(expected);
  });
});

it.each([
  [AMENDS, WARNED],
  [IN_PART, ['warning one-sided-supersession']],
])('asks for no link from a change that edits the old decision (%#)', async (sixth, otherwise) => {
  expect(await blameWriting(LOG, sixth)).toEqual(otherwise);
  expect(await blameWriting(LOG, { ...sixth, [pathOf(3)]: nygard(3, { decision: 'Only by day.' }) })).toEqual([]);
});

it('reports an uncertain amendment only where the config names the rule', async () => {
  const loose = { [pathOf(6)]: nygard(6, { context: 'The queue amends ADR-0003.' }) };
  expect(await blameWriting(LOG, loose)).toEqual([]);
  expect(await blameWriting(LOG, loose, { rules: { 'one-sided-amendment': 'warning' } })).toEqual(WARNED);
});

it.each([
  ['Ändert ADR-0003', WARNED],
  ['Ergänzt ADR-0003', []],
])('tells a change from an addition in German: %s', async (claim, expected) => {
  const config = { rules: { 'one-sided-amendment': 'warning' } };
  const sixth = { [pathOf(6)]: nygard(6, { status: `Akzeptiert\n\n${claim}` }) };
  expect(await blameWriting(LOG, sixth, config)).toEqual(expected);
});

it('gives one finding for the claims on one silent record', async () => {
  const { verdicts } = await auditChange([LOG], { ...LOG, ...IN_PART, ...stating(7, 'Partially supersedes ADR-0003') });
  expect(grouped(verdicts).map(({ message }) => message)).toEqual([
    'ADR-0006 and ADR-0007 claim to supersede all or part of ADR-0003, which mentions none of them',
  ]);
});
