import { describe, expect, it } from 'vitest';
import { afterEdit, EDITS } from '../support/editing.js';
import { findingsOf, listingOf } from '../support/memory.js';
import { CLAIMS_2, cleanLog, LOG_ABOUT_CODE, nygard, pathOf } from '../support/records.js';
import { STATUS_FORMS } from '../support/status-forms.js';

const statusOf = async (files, number) => (await listingOf(files)).records.find((one) => one.number === number).status;

async function afterEach(files, ...edits) {
  let result = { files, notes: [] };
  for (const edit of edits) result = await afterEdit(result.files, edit);
  return result;
}

describe('superseding by a proposal', () => {
  const log = { ...cleanLog(), [pathOf(6)]: nygard(6, { status: 'Proposed' }) };

  it.each([
    [false, 'superseded', 'Superseded by [6.'],
    [true, 'accepted', 'Superseded in part by [6.'],
  ])('waits for its acceptance (partial: %s)', async (partial, status, line) => {
    const { files, notes } = await afterEdit(log, EDITS.supersede(2, 6, partial));
    expect(files[pathOf(2)]).toBe(log[pathOf(2)]);
    expect(notes.join()).toContain('until you run `adr-guard status 6 accepted`');
    expect((await listingOf(files)).supersessions).toMatchObject([{ partial, pending: true }]);
    const accepted = (await afterEdit(files, EDITS.status(6, 'accepted'))).files;
    expect(accepted[pathOf(2)]).toContain(line);
    expect([await statusOf(accepted, 2), await findingsOf(accepted)]).toEqual([status, []]);
  });

  it('can widen a partial claim meanwhile', async () => {
    const edits = [EDITS.supersede(2, 6, true), EDITS.supersede(2, 6), EDITS.status(6, 'accepted')];
    expect(await statusOf((await afterEach(log, ...edits)).files, 2)).toBe('superseded');
  });

  it('completes for a deprecated record too', async () => {
    const edits = [EDITS.status(2, 'deprecated'), EDITS.supersede(2, 6), EDITS.status(6, 'accepted')];
    expect(await statusOf((await afterEach(log, ...edits)).files, 2)).toBe('superseded');
  });

  it('names the claims that acceptance cannot complete', async () => {
    const context = 'This effectively supersedes ADR-2.';
    const loose = { ...log, [pathOf(6)]: nygard(6, { status: 'Proposed', context }) };
    const { files, notes } = await afterEdit(loose, EDITS.status(6, 'accepted'));
    expect(files[pathOf(2)]).toBe(log[pathOf(2)]);
    expect(notes.join()).toContain('`adr-guard supersede 2 --by 6`');
  });
});

describe.each(['rejected', 'deprecated', 'proposed'])('a successor that becomes %s', (status) => {
  it.each(Object.entries(STATUS_FORMS))('names a command that restores a record with a %s', async (_, form) => {
    const log = { ...cleanLog(), [pathOf(2)]: form('Accepted') };
    const { files, notes } = await afterEach(log, EDITS.supersede(2, 5), EDITS.status(5, status));
    expect(notes.join()).toMatch(/ADR-0002 is still marked superseded .* `adr-guard status 2 accepted`/);
    const restored = await afterEdit(files, EDITS.status(2, 'accepted'));
    expect([await statusOf(restored.files, 2), restored.notes]).toEqual(['accepted', []]);
    expect(await findingsOf(restored.files)).toEqual(await findingsOf(log));
  });

  it('names nothing where another successor is in force', async () => {
    const edits = [EDITS.supersede(2, 4), EDITS.supersede(2, 5), EDITS.status(5, status)];
    expect((await afterEach(cleanLog(), ...edits)).notes).toEqual([]);
  });
});

it('still finds a record that was never marked, whose successor is deprecated', async () => {
  const log = { ...cleanLog(), [pathOf(6)]: nygard(6, { ...CLAIMS_2, status: 'Deprecated' }) };
  expect(await findingsOf(log)).toContain('error stale-status');
});

describe('the patterns of a record', () => {
  const LAPSED = '1 enforced pattern of ADR-0004 stops applying: `sleep\\(`';

  it.each([
    ['supersede', EDITS.supersede(4, 5)],
    ['status deprecated', EDITS.status(4, 'deprecated')],
    ['status proposed', EDITS.status(4, 'proposed')],
    ['new --supersedes', EDITS.new('Allow short sleeps', { supersedes: ['4'] })],
  ])('are said to stop after %s', async (_, edit) => {
    expect((await afterEdit(LOG_ABOUT_CODE, edit)).notes.join()).toContain(LAPSED);
  });

  it('are said to stop after --fix', async () => {
    const stale = { ...LOG_ABOUT_CODE, [pathOf(7)]: nygard(7, { context: 'This ADR supersedes ADR-0004.' }) };
    expect((await afterEdit(stale, EDITS.fix())).notes.join()).toContain(LAPSED);
  });

  it.each([EDITS.supersede(4, 5, true), EDITS.amend(4, 5), EDITS.supersede(3, 4), EDITS.status(4, 'approved')])(
    'are not mentioned while it stays in force (%#)',
    async (edit) => expect((await afterEdit(LOG_ABOUT_CODE, edit)).notes).toEqual([]),
  );
});
