import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { grouped } from '../../src/engine/check/grouping.js';
import { auditChange, blame, blameWriting, findingsOf, verdictsOf } from '../support/memory.js';
import { cleanLog, nygard, pathOf, upTo } from '../support/records.js';

const LOG = cleanLog();
const sixth = (text) => ({ [pathOf(6)]: text });

async function saidOf(base, files, config = undefined) {
  const { verdicts } = await auditChange([base], { ...base, ...files }, config);
  return grouped(verdicts).map(({ severity, message }) => `${severity}: ${message}`);
}

describe("a record that is its team's template", () => {
  const prompts = { context: 'Say what hurts.', decision: 'Say what we will do about it.' };
  const template = { 'docs/adr/template.md': nygard(0, { title: 'Title', status: 'Proposed', ...prompts }) };
  const base = { ...LOG, ...template };

  it('is reported with the template, even if the Context is written', async () => {
    expect(await saidOf(base, sixth(nygard(6, { decision: prompts.decision })))).toEqual([
      'warning: ADR-0006 is accepted, but its Decision is still the same as in docs/adr/template.md, word for word',
    ]);
  });

  it('is reported when it is accepted, and not before', async () => {
    const proposal = sixth(nygard(6, { ...prompts, status: 'Proposed' }));
    expect(await blameWriting(base, proposal)).toEqual([]);
    expect(await blameWriting({ ...base, ...proposal }, sixth(nygard(6, prompts)))).toEqual([
      'warning leftover-placeholder',
    ]);
  });

  it('is not blamed on the change that adds the template', async () => {
    const before = { ...LOG, ...sixth(nygard(6, prompts)) };
    expect(await blame([before], { ...before, ...template })).toEqual([[], 1]);
  });

  it('is found in a template with no Decision section', async () => {
    const form = (title, status, plan) =>
      `# ${title}\n\nStatus: ${status}\n\n## Why\n\nSay why.\n\n## Plan\n\n${plan}\n`;
    const written = (plan) => ({
      'docs/adr/template.md': form('Title', 'Draft', 'Say how.'),
      [pathOf(1)]: form('1. Keep the mail for a year', 'Accepted', plan),
    });
    expect(await findingsOf(written('Say how.'))).toEqual(['warning leftover-placeholder']);
    expect(await findingsOf(written('A job deletes it.'))).toEqual([]);
  });

  it('may share a formula with it and with the rest of the log', async () => {
    expect(await findingsOf({ ...LOG, 'docs/adr/template.md': nygard(0, { title: 'Title' }) })).toEqual([]);
  });

  it("is not held against another log's template", async () => {
    expect(
      await findingsOf({ ...LOG, ...sixth(nygard(6, prompts)), 'mail/adr/template.md': nygard(0, prompts) }),
    ).toEqual([]);
  });
});

describe('a date', () => {
  const dated = (field, status = 'Accepted') => ({
    ...LOG,
    ...sixth(nygard(6, { status }).replace('## Status', `${field}\n\n## Status`)),
  });
  beforeEach(() => vi.useFakeTimers({ toFake: ['Date'], now: new Date(2026, 2, 10, 12) }));
  afterEach(() => vi.useRealTimers());

  it.each(['2062-03-10', '2027-03-10', '10 March 2062', 'March 10th, 2062', '10/03/2062'])(
    'of %s is too far ahead',
    async (date) => {
      expect(await verdictsOf(dated(`Date: ${date}`))).toMatchObject([{ rule: 'invalid-date', at: { line: 3 } }]);
    },
  );

  it.each([
    'Date: 2026-04-30',
    'Date: 12/03/2026',
    'Date: 2569-03-10',
    'Date: effective 2030-01-01',
    'Date: 2026-03-01 (expires 2030-01-01)',
    'Review date: 2030-01-01',
    'Expiry date: 2030-01-01',
    'Effective date: 2030-01-01',
    'Start date: 2030-01-01',
  ])('may be "%s"', async (field) => {
    expect(await findingsOf(dated(field))).toEqual([]);
  });

  it('may lie ahead in a status, and in a proposal', async () => {
    expect(await findingsOf(dated('', 'Accepted, from 2030-01-01'))).toEqual([]);
    expect(await findingsOf(dated('Date: 2030-01-01', 'Proposed'))).toEqual([]);
  });
});

describe('a section that every other record has', () => {
  const base = Object.fromEntries(upTo(5).map((n) => [pathOf(n), `${nygard(n)}\n## Risks\n\nFew.\n`]));

  it('is optional, unless the config names it', async () => {
    const files = { ...base, ...sixth(nygard(6)) };
    expect(await findingsOf(files)).toEqual([]);
    expect(await findingsOf(files, { requiredSections: ['Risks'] })).toEqual(['warning missing-section']);
  });
});

it('finds a Japanese section with a remark behind its name', async () => {
  const record = (n, heading) =>
    `# ${n}. 郵便の方式\n\n## ステータス\n\n承認済み\n\n## 背景\n\n遅いです。\n\n## ${heading}\n\nキューを使います。\n`;
  const log = (heading) => Object.fromEntries(upTo(6).map((n) => [pathOf(n), record(n, n === 6 ? heading : '決定')]));
  expect(await findingsOf(log('決定（要点）'))).toEqual([]);
  expect(await findingsOf(log('余談'))).toEqual(['warning missing-section']);
});

describe('an unfinished record', () => {
  const stub = (decision) =>
    sixth(
      `# 6. Rotate signing certificates yearly\n\n## Status\n\nAccepted\n\n## Context\n\n## Decision\n\n${decision}`,
    );

  it('gets one warning', async () => {
    expect(await saidOf(LOG, stub(''))).toEqual(['warning: 2 sections of ADR-0006 are empty']);
    expect(await saidOf(LOG, stub('TBD\n'))).toEqual([
      'warning: ADR-0006 is accepted, but its Decision is still a placeholder',
    ]);
  });

  it('is still blocked by a rule that the config makes an error', async () => {
    expect(await blameWriting(LOG, stub('TBD\n'), { rules: { 'empty-section': 'error' } })).toEqual([
      'error empty-section',
    ]);
  });
});
