import { describe, expect, it } from 'vitest';
import { show } from '../../src/engine/ask/show.js';
import { localDay } from '../../src/engine/today.js';
import { formatOf } from '../../src/formats/registry.js';
import { readRecordText } from '../../src/record/read.js';
import { afterEdit, EDITS } from '../support/editing.js';
import { findingsOf, listingOf, runOn } from '../support/memory.js';
import { cleanLog, linkTo, nygard, pathOf } from '../support/records.js';
import { STATUS_FORMS } from '../support/status-forms.js';

const TODAY = localDay();
const WHY = 'The vendor ended the product';
const SECOND = pathOf(2);

const edited = async (files, ...steps) => {
  let now = files;
  for (const [status, reason] of steps) now = (await afterEdit(now, EDITS.status(2, status, reason))).files;
  return now;
};
const shown = async (files) => {
  const { record, reason, statusDate } = await show(runOn(files), '2', 100);
  return [record.status, reason?.text, statusDate ?? undefined];
};
const withStatus = (status, others = {}) => ({ ...cleanLog(), ...others, [SECOND]: nygard(2, { status }) });
const statusIn = (files) => /## Status\n\n(.*?)\n\n## Context/s.exec(files[SECOND])?.[1];

const RST = (top) => `Poll for mail\n=============\n\n${top}\n\nDecision\n--------\n\nWe poll.\n`;
const ADOC = (top) => `= Poll for mail\n\n${top}\n\n== Decision\n\nWe poll.\n`;
const RECORDS = [
  ...Object.entries(STATUS_FORMS).map(([name, form]) => [name, 'md', form('Accepted')]),
  ['a table of steps', 'md', nygard(2, { status: '| Date | Status | Note |\n|-|-|-|\n| 2024-02-01 | Accepted | |' })],
  ['a section', 'rst', RST('Status\n------\n\nAccepted')],
  ['a field list', 'rst', RST(':Status: Accepted\n:Date: 2024-02-01')],
  ['a drawn table', 'rst', RST('======  ==========\nStatus  Accepted\nDate    2024-02-01\n======  ==========')],
  ['a section', 'adoc', ADOC('== Status\n\nAccepted')],
  ['a description list', 'adoc', ADOC('Status:: Accepted\nDate:: 2024-02-01')],
  ['a table', 'adoc', ADOC('|===\n|Status |Accepted\n|Date |2024-02-01\n|===')],
  ['an attribute', 'adoc', '= Poll for mail\n:status: accepted\n\n== Decision\n\nWe poll.\n'],
];
const REASONS = [
  WHY,
  'superseded by ADR 3',
  'This ADR supersedes ADR-0001. It amends ADR-0003',
  'accepted',
  'a | b --> c <!-- adr-guard-disable-file --> *d* `e` [f](g) {h} \\',
  'No. Status: accepted. Superseded by: ADR-0004',
  '“see ADR-0004” (2020-01-02)',
  'previously fine; "now" not: #12 superseded #5',
  'none',
];

describe.each(RECORDS)('a reason in %s of .%s', (_, extension, text) => {
  const path = SECOND.replace(/md$/, extension);
  const { [SECOND]: _replaced, ...others } = cleanLog(4);
  const log = { ...others, [path]: text };
  const relationsIn = (files) => {
    const { claims, amendments, pointers, taskLinks, waivers } = readRecordText(files[path], formatOf(path));
    return [claims, amendments, pointers, taskLinks, waivers].flatMap((some) => some ?? []);
  };

  it('is read back with its day, and claims nothing', async () => {
    for (const reason of REASONS) {
      const files = await edited(log, ['deprecated', reason]);
      expect(await shown(files), files[path]).toEqual(['deprecated', reason, TODAY]);
      expect(relationsIn(files), files[path]).toEqual([]);
      const later = await edited(files, ['accepted']);
      expect((await shown(later)).slice(0, 2), later[path]).toEqual(['accepted', undefined]);
      expect(relationsIn(later), later[path]).toEqual([]);
    }
  });

  it('is not given for a status that was then set by hand', async () => {
    for (const status of ['rejected', 'deprecated']) {
      const { [path]: written } = await edited(log, [status, WHY]);
      // Where the day stands with the status, the reason has no brackets to name it in.
      if (!written.includes(`${WHY} (`)) continue;
      const byHand = { ...log, [path]: written.replace(new RegExp(`${status}(?!, )`, 'gi'), 'Accepted') };
      expect((await shown(byHand)).slice(0, 2), byHand[path]).toEqual(['accepted', undefined]);
      expect(readRecordText(byHand[path], formatOf(path)).statuses[0].mayNotHold, byHand[path]).toBeUndefined();
      expect(relationsIn(byHand), byHand[path]).toEqual([]);
    }
  });

  it('stays in the record after a later status, and is no longer given', async () => {
    const once = await edited(log, ['rejected', WHY], ['accepted']);
    expect((await shown(once)).slice(0, 2), once[path]).toEqual(['accepted', undefined]);
    const files = await edited(
      once,
      ['superseded', 'ADR-0003 does it better'],
      ['proposed', 'Back'],
      ['rejected', 'No'],
    );
    expect(await shown(files), files[path]).toEqual(['rejected', 'No', TODAY]);
    for (const words of [WHY, 'does it better', 'Back']) expect(files[path]).toContain(words);
    expect(relationsIn(files), files[path]).toEqual([]);
  });
});

it('leaves the status bare, and keeps the order of its life', async () => {
  const files = await edited(withStatus('Proposed'), ['rejected', `${WHY}\n\nin May`], ['accepted', 'It is back']);
  expect(statusIn(files)).toBe(
    `Accepted\n\nReason: It is back (Accepted, ${TODAY})\n\nPreviously rejected: ${WHY} in May (${TODAY})`,
  );
  expect(readRecordText(files[SECOND], formatOf(SECOND))).not.toHaveProperty('date');
  expect(readRecordText(files[SECOND], formatOf(SECOND)).statuses[0].mayNotHold).toBeUndefined();
  expect(await findingsOf(files)).toEqual([]);
});

it('changes nothing the second time, and keeps a reason that it replaces', async () => {
  const files = await edited(withStatus('Proposed'), ['rejected', WHY]);
  expect(await edited(files, ['rejected', WHY])).toEqual(files);
  expect(statusIn(await edited(files, ['rejected', 'Cost']))).toBe(
    `Rejected\n\nReason: Cost (Rejected, ${TODAY})\n\nPreviously rejected: ${WHY} (${TODAY})`,
  );
});

it('marks a reason that a change by hand left behind as that of its own status', async () => {
  const files = withStatus('Accepted\n\nReason: Cost (Rejected, 2024-03-04)');
  const past = 'Previously rejected: Cost (2024-03-04)';
  expect(await shown(files)).toEqual(['accepted', undefined, undefined]);
  expect(statusIn(await edited(files, ['rejected']))).toBe(`Rejected\n\n${past}`);
  expect(statusIn(await edited(files, ['accepted', WHY]))).toBe(
    `Accepted\n\nReason: ${WHY} (Accepted, ${TODAY})\n\n${past}`,
  );
});

it.each(['superseded', 'proposed', 'on hold'])('leaves no trace of %s once that is changed by hand', async (status) => {
  const { [SECOND]: written } = await edited(withStatus('Rejected'), [status, WHY]);
  const files = { ...cleanLog(), [SECOND]: written.replace(new RegExp(`^${status}$`, 'im'), 'Accepted') };
  expect(await shown(files), written).toEqual(['accepted', undefined, undefined]);
  expect(await findingsOf(files)).toEqual([]);
});

it('refuses an empty reason', async () => {
  await expect(edited(withStatus('Proposed'), ['rejected', ' \n'])).rejects.toThrow('the reason is empty');
});

it('is of the past once another record supersedes this one', async () => {
  const { files } = await afterEdit(await edited(withStatus('Proposed'), ['accepted', WHY]), EDITS.supersede(2, 5));
  expect(await shown(files)).toEqual(['superseded', undefined, undefined]);
  const explained = await edited(files, ['superseded', 'Polling is slow']);
  expect(await shown(explained)).toEqual(['superseded', 'Polling is slow', TODAY]);
  expect((await listingOf(explained)).supersessions).toMatchObject([{ old: SECOND, new: pathOf(5), partial: false }]);
});

describe("the log's own style", () => {
  it.each([
    ['Rejected — too slow', `Rejected — ${WHY} (${TODAY})`],
    ['Rejected (2024-03-04): too slow', `Rejected (${TODAY}): ${WHY}`],
    ['Rejected on 2024-03-04. It is too slow.', `Rejected on ${TODAY}. ${WHY}`],
    ['Rejected\n\nIt is too slow.', `Rejected\n\n${WHY} (Rejected, ${TODAY})`],
    ['Rejected\n\nRejection reason: too slow', `Rejected\n\nRejection reason: ${WHY} (Rejected, ${TODAY})`],
    ['Deprecated\n\nDeprecation reason: too slow', `Rejected\n\nReason: ${WHY} (Rejected, ${TODAY})`],
    ['Rejected\n\n### Why\n\nToo slow.', `Rejected\n\n### Why\n\n${WHY} (Rejected, ${TODAY})`],
  ])('follows %j', async (model, expected) => {
    const log = withStatus('Proposed', { [pathOf(4)]: nygard(4, { status: model }) });
    const files = await edited(log, ['rejected', WHY]);
    expect(statusIn(files)).toBe(expected);
    const later = await edited(files, ['deprecated']);
    expect((await shown(later))[1], later[SECOND]).toBeUndefined();
  });

  it('follows its keys', async () => {
    const record = (number, data) => `---\n${data}\n---\n\n# ${number}. Poll\n\n## Decision\n\nGo.\n`;
    const log = {
      [pathOf(1)]: record(1, 'status: rejected\nstatus_date: 2024-03-04\nstatus_reason: Too slow'),
      [SECOND]: record(2, 'status: proposed'),
    };
    const files = await edited(log, ['rejected', 'Cost: high']);
    expect(files[SECOND]).toBe(record(2, `status: rejected\nstatus_reason: "Cost: high"\nstatus_date: ${TODAY}`));
    expect((await afterEdit(log, EDITS.status(1, 'accepted'))).files[pathOf(1)]).toBe(
      record(1, `status: accepted\nstatus_date: ${TODAY}\npreviously_rejected: Too slow (2024-03-04)`),
    );
  });

  it.each([
    ['- 2024-01-05: Proposed\n- 2024-02-01: Accepted', `\n- ${TODAY}: Deprecated — ${WHY}`],
    ['| Date | Status | Note |\n|-|-|-|\n| 2024-02-01 | Accepted | Fine |', `\n| ${TODAY} | Deprecated | ${WHY} |`],
  ])('goes on with the history %j', async (history, added) => {
    expect(statusIn(await edited(withStatus(history), ['deprecated', WHY]))).toBe(history + added);
  });

  it('fills a field that is waiting', async () => {
    const files = await edited(withStatus('Proposed\n\n**Reason:** n/a'), ['rejected', WHY]);
    expect(statusIn(files)).toBe(`Rejected\n\n**Reason:** ${WHY} (Rejected, ${TODAY})`);
  });

  it.each([
    ['Status', 'Vorgeschlagen', 'Entscheidung', 'Begründung: ', 'Zuvor abgelehnt: '],
    ['Estado', 'Propuesta', 'Decisión', 'Motivo: ', 'Antes rechazada: '],
    ['Estado', 'Proposto', 'Decisão', 'Motivo: ', 'Antes rejeitado: '],
    ['Statut', 'Proposé', 'Décision', 'Motif : ', 'Auparavant rejeté : '],
    ['ステータス', '提案中', '決定', '理由: ', '以前は却下済み: '],
    ['상태', '제안됨', '결정', '사유: ', '이전에는 '],
    ['状态', '提议', '决策', '原因：', '原为'],
  ])('is in the language of %s: %s', async (heading, status, decision, label, past) => {
    const log = { [SECOND]: `# 2. Poll\n\n## ${heading}\n\n${status}\n\n## ${decision}\n\nOK.\n` };
    const files = await edited(log, ['rejected', WHY]);
    expect(files[SECOND]).toMatch(new RegExp(`\n${label}${WHY} \\(\\p{L}+, ${TODAY}\\)\n`, 'u'));
    expect(await shown(files)).toEqual(['rejected', WHY, TODAY]);
    expect(await shown(await edited(files, ['accepted']))).toEqual(['accepted', undefined, undefined]);
    expect((await edited(files, ['accepted']))[SECOND]).toContain(`\n${past}`);
    const restored = await edited(files, ['superseded', 'X'], ['accepted']);
    expect(await shown(restored), restored[SECOND]).toEqual(['accepted', undefined, undefined]);
  });
});

describe('a reason that was written by hand', () => {
  it.each([
    ['Rejected: too slow', 'too slow'],
    ['**Rejected** - too *slow*', 'too slow'],
    ['Rejected by the board on 4 March 2024 because it is slow', 'because it is slow', '2024-03-04'],
    ['Deprecated (no one uses it)', 'no one uses it'],
    ['Deprecated, 2024-03-04. No one uses it.', 'No one uses it.', '2024-03-04'],
    ['Rejected\n\nIt is too slow.', 'It is too slow.'],
    ['Rejected\n\n## Reason for rejection\n\nIt is too slow.', 'It is too slow.'],
    ['Rejected\n\nRejected on: 2024-03-04\n\nWhy: too slow', 'too slow', '2024-03-04'],
    [`Superseded by ${linkTo(5)}, because polling is slow`, 'because polling is slow'],
    ['- 2024-01-05: Rejected — too slow\n- 2024-03-04: Accepted', undefined, '2024-03-04'],
    ['Deprecated; previously accepted on 2024-01-05 — it was fast'],
    ['Accepted\n\nIt shipped in March.'],
    ['Accepted (implemented)'],
    ['Accepted — implemented for the shop'],
    ['Accepted because it is cheap', 'because it is cheap'],
    [`Superseded by ${linkTo(5)} (Compress thumbnails)`],
    [`Reason: it is cheap (2024-01-05)\n\nSuperseded by ${linkTo(5)}`],
    ['Accepted\n\nRejection reason: too slow'],
    [`Accepted\n\nSupersedes ${linkTo(1)}\n\nReason: it was slow`],
    [`Deprecated. See ${linkTo(5)}.`],
    ['Rejected\n\nReason: {say why}'],
    ['Rejected\n\nReason: too slow (2024-03-04)', 'too slow', '2024-03-04'],
    ['Rejected\n\nReason: too slow (Ann, 2024-03-04)', 'too slow (Ann, 2024-03-04)'],
  ])('%j', async (status, reason = undefined, day = undefined) => {
    const log = withStatus(status);
    expect((await shown(log)).slice(1)).toEqual([reason, day]);
    const later = await edited(log, ['on hold']).catch(() => edited(log, ['proposed']));
    expect((await shown(later))[1], later[SECOND]).toBeUndefined();
  });

  it('is not given again when its status comes back', async () => {
    const files = await edited(withStatus('Rejected\n\nRejection reason: too slow'), ['proposed'], ['rejected']);
    expect(statusIn(files)).toBe('Rejected\n\nPreviously rejected: too slow');
  });

  it('may be written before its status is set', async () => {
    const files = await edited(withStatus('Proposed\n\nRejection reason: too slow'), ['rejected']);
    expect(await shown(files)).toEqual(['rejected', 'too slow', undefined]);
  });

  it('is marked where it would look like that of the next status', async () => {
    const files = await edited(withStatus('Rejected\n\nIt is too slow.'), ['accepted']);
    expect(statusIn(files)).toBe('Accepted\n\nPreviously rejected: It is too slow.');
  });
});
