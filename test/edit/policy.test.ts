import { describe, expect, it } from 'vitest';
import { localDay } from '../../src/engine/today.js';
import { afterEdit, afterNew, EDITS } from '../support/editing.js';
import { blame, findingsOf } from '../support/memory.js';
import { cleanLog, nygard, pathOf } from '../support/records.js';
import { STATUS_FORMS } from '../support/status-forms.js';

const TODAY = localDay();
const under = (config, files = cleanLog()) => ({ ...files, 'adr-guard.config.json': JSON.stringify(config) });

const added = (files, options = {}) => afterNew(files, 'Queue all mail', options);

describe('requiredFields', () => {
  const BODY = '## Decision\n\nGo.\n';

  it.each([
    ['md', `# 1. Poll\n\n- **Status:** Accepted\n\n${BODY}`, `- **Date:** ${TODAY}\n- **Deciders:** TODO\n`],
    ['md', `---\nstatus: accepted\n---\n\n# Poll\n\n${BODY}`, `status: proposed\ndate: ${TODAY}\ndeciders: TODO\n---`],
    ['md', `+++\nstatus = "accepted"\n+++\n\n# Poll\n\n${BODY}`, 'deciders = "TODO"\n+++'],
    ['md', `# 1. Poll\n\n| | |\n|-|-|\n| Status | Accepted |\n\n${BODY}`, '| Deciders | TODO |\n'],
    ['md', nygard(1), `Date: ${TODAY}\n\nDeciders: TODO\n\n## Status`],
    ['rst', 'Poll\n====\n\n:Status: Accepted\n\nDecision\n--------\n\nGo.\n', `:Date: ${TODAY}\n:Deciders: TODO\n`],
    ['adoc', '= Poll\n\nStatus:: Accepted\n\n== Decision\n\nGo.\n', 'Deciders:: TODO\n'],
  ])('are written in .%s like %j', async (extension, model, expected) => {
    const config = { requiredFields: ['Title', 'Status', 'Date', 'Deciders'] };
    const log = under(config, { [`docs/adr/0001-poll.${extension}`]: model });
    const { text, notes, files, path } = await added(log);
    expect(text).toContain(expected);
    expect(notes).toEqual(['fill in Deciders, which `requiredFields` asks for']);
    expect((await blame([log], files))[0]).toContain('error missing-field');
    const [findings] = await blame([log], { ...files, [path]: text.replaceAll('TODO', 'Ann') });
    expect(findings.filter((one) => one.startsWith('error'))).toEqual([]);
  });

  it('take the form and the place that they have in another record', async () => {
    const model = nygard(5).replace('## Context', '## Decision makers\n\nAnn\n\n## Context');
    const { text } = await added(under({ requiredFields: ['decision-makers'] }, { ...cleanLog(), [pathOf(5)]: model }));
    expect(text).toContain('Proposed\n\n## Decision makers\n\nTODO\n\n## Context');
  });

  it("are made visible where they are empty, and keep a template's prompt", async () => {
    const template = `# Title\n\n- Status: x\n- Owner:\n- Deciders: [list everyone]\n- Last updated: YYYY-MM-DD\n\n${BODY}`;
    const config = { requiredFields: ['Owner', 'Deciders', 'Last updated', 'Review date'] };
    const { text, notes } = await added(under(config, { ...cleanLog(), 'docs/adr/template.md': template }));
    expect(text).toContain(
      `- Owner: TODO\n- Deciders: [list everyone]\n- Last updated: ${TODAY}\n- Review date: TODO\n`,
    );
    expect(notes).toEqual([expect.stringContaining('fill in Owner, Deciders and Review date,')]);
  });

  it('follow an override', async () => {
    const log = under({ overrides: [{ dirs: ['pay/adr'], requiredFields: ['Owner'] }] });
    expect((await added(log)).text).not.toContain('Owner');
    expect((await added(log, { dir: 'pay/adr' })).text).toContain('Owner: TODO');
  });
});

it('writes an ISO date in a log of other dates, if the policy asks', async () => {
  const log = { [pathOf(1)]: nygard(1).replace('## Status', 'Date: 4 March 2024\n\n## Status') };
  expect((await added(under({}, log))).text).not.toContain(TODAY);
  expect((await added(under({ isoDates: true }, log))).text).toContain(`Date: ${TODAY}`);
});

it('says so when the name does not match', async () => {
  expect((await added(under({ fileNamePattern: '^\\d{4}-' }))).notes).toEqual([]);
  expect((await added(under({ fileNamePattern: '^ADR-' }))).notes).toEqual([
    expect.stringContaining('0006-queue-all-mail.md does not match `fileNamePattern`'),
  ]);
});

describe('allowedStatuses', () => {
  const allowedStatuses = ['Draft', 'Approved', 'Replaced', 'Piloting', 'Rejected'];
  const log = under({ allowedStatuses });
  const after = async (edit, files = log) => (await afterEdit(files, edit)).files[pathOf(2)];

  it('give the word for each status', async () => {
    expect((await added(log)).text).toContain('\nDraft\n');
    expect(await after(EDITS.status(2, 'accepted'))).toContain('\nApproved\n');
    expect(await after(EDITS.supersede(2, 5))).toContain('\nReplaced by [');
  });

  it('may hold a word of their own', async () => {
    const { files } = await afterEdit(log, EDITS.status(2, 'piloting'));
    expect(files[pathOf(2)]).toContain('\nPiloting\n');
    expect(await after(EDITS.status(2, 'accepted'), files)).toContain('\nApproved\n');
  });

  it('give the word in another language', async () => {
    const spanish = { [pathOf(2)]: '# 2. Cola\n\n## Estado\n\nPropuesta\n\n## Decisión\n\nSí.\n' };
    const files = under({ allowedStatuses: ['Propuesta', 'Aprobada'] }, spanish);
    expect(await after(EDITS.status(2, 'accepted'), files)).toContain('\nAprobada\n');
  });

  it.each([
    ['status', EDITS.status(2, 'deprecated'), allowedStatuses],
    ['a synonym', EDITS.status(2, 'withdrawn'), allowedStatuses],
    ['new', EDITS.new('Queue all mail'), ['Accepted']],
    ['supersede', EDITS.supersede(2, 5), ['Accepted']],
  ])('are named when %s is refused', async (_, edit, allowed) => {
    await expect(afterEdit(under({ allowedStatuses: allowed }), edit)).rejects.toThrow('`allowedStatuses` lists only');
  });
});

it.each(Object.entries(STATUS_FORMS))('lets a frozen record get a reason, in a %s', async (_, form) => {
  const config = { rules: { 'frozen-record': 'error' } };
  const log = under(config, { ...cleanLog(), [pathOf(2)]: form('Proposed') });
  const { files: accepted } = await afterEdit(log, EDITS.status(2, 'accepted', 'It is quick'));
  const { files } = await afterEdit(accepted, EDITS.status(2, 'deprecated', 'It is slow'));
  expect((await blame([accepted], files))[0], files[pathOf(2)]).not.toContain('error frozen-record');
  expect(await findingsOf(files)).not.toContain('error conflicting-status');
});
