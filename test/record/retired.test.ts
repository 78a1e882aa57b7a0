import { describe, expect, it } from 'vitest';
import { inForceFor } from '../../src/log/in-force.js';
import { afterEdit, EDITS } from '../support/editing.js';
import { findingsOf, logsOf, verdictsOf } from '../support/memory.js';
import { cleanLog, linkTo, nygard, pathOf } from '../support/records.js';
import { answerFor, BODY, reads, TITLE_6, withField, withText, withTop } from '../support/two-records.js';

// Made-up wordings, model-labelled.

const withStatus = (status, others = {}) => withTop(`## Status\n\n${status}`, others);
const CITES_2 = { [pathOf(6)]: nygard(6, { context: 'ADR-2 has aged.' }) };

describe('a later step of the status', () =>
  reads(withStatus, [
    ['Rolled back', 'deprecated'],
    ['Accepted (reverted 2025-03-01)', 'deprecated'],
    ['Accepted, no longer in effect', 'deprecated'],
    ['Accepted but rolled back in May', 'deprecated'],
    ['Implemented in v2; obsolete since v3', 'deprecated'],
    ['Accepted\n\n**Update 2025-01-02:** This decision has been reverted.', 'deprecated'],
    ['Accepted. It was slow. This decision was reverted.', 'deprecated'],
    ['Implemented - Updated 2025-03-05 - Superseded', 'superseded'],
    ['Accepted by the board, superseded by @6', 'superseded 6>2'],
    ['Accepted in the March meeting. Superseded by @6.', 'superseded 6>2'],
    ['Superseded — no longer in effect. See @6.', 'superseded 6>2'],
    ['Accepted, never implemented, superseded by @6', 'superseded 6>2'],
    ['Closed - superseded in v2 by @6', 'superseded 6>2'],
    ['Accepted\n\nSuperseded entirely by @6', 'superseded 6>2'],
    ['Accepted\n\nCompletely superseded by @6', 'superseded 6>2'],
    ['Accepted. Replaced wholesale by @6', 'superseded 6>2'],
    ['Retired. Superseded jointly by @5 and @6.', 'superseded 5>2 6>2'],
    ['Accepted. Jointly superseded by @5 and @6', 'superseded 5>2 6>2'],
    ['Accepted. Reverted completely in May.', 'deprecated'],
    ['Accepted, reverted in commit 9f3c2ab', 'deprecated'],
    ['Accepted (reverted in 9f3c2ab)', 'deprecated'],
    ['Accepted, then rolled back on Tuesday', 'deprecated'],
    ['- Accepted\n- Deprecated\n- Accepted again', 'accepted'],
    ['Proposed by Ann, accepted by the board', 'accepted'],
    ['Reverted, then reinstated', 'accepted'],
    ['Accepted (reverted 2025-01-02, reinstated 2025-03-04)', 'accepted'],
    ['Accepted → Mothballed', 'other'],
    ['Accepted → Verified', 'accepted'],
    ['Aceptada (revertida el 2025-01-02)', 'deprecated'],
    ["Accepté (n'est plus en vigueur)", 'deprecated'],
    ['已接受（已于 2025-01-02 回滚）', 'deprecated'],
    ['承認済み → @6 により廃止', 'deprecated 6>2'],
  ]));

describe('a history that does not end with the status', () =>
  reads(withStatus, [
    ['- Superseded by @6\n- Accepted\n- Proposed', 'superseded 6>2'],
    ['| Day | Step |\n|---|---|\n| 2025-06-01 | Superseded by @6 |\n| 2025-01-01 | Accepted |', 'superseded 6>2'],
    ['Superseded by @6\n\nHistory:\n\n- Proposed 2024-11-04\n- Accepted 2025-01-01', 'superseded 6>2'],
    ['Accepted\n\nHistory:\n\n- Proposed 2024-11-04\n- Deprecated 2025-01-01', 'deprecated'],
    ['History:\n\n- Proposed 2024-11-04\n- Accepted 2025-01-01', 'accepted'],
    ['- Apr 2025: Rejected\n- Feb 2025: Accepted', 'rejected'],
    ['- Proposed 7 April 2025\n- Accepted April 2025', 'accepted'],
    ['- Proposed: 2025-02-03\n- Accepted: TBD', 'proposed'],
    ['- Proposed: 2025-02-03\n- Accepted:\n- Superseded:', 'proposed'],
    ['- Proposed: 2025-02-03\n- Accepted: 2025-02-10\n- Deprecated: N/A', 'accepted'],
    ['| Step | Day |\n|---|---|\n| Proposed | 2025-02-03 |\n| Accepted | |', 'proposed'],
    ['| Step | Day |\n|---|---|\n| Proposed | 2025-02-03 |\n| Accepted | 2025-02-10 |', 'accepted'],
    ['- Proposed by: Ann\n- Approved by: the board', 'accepted'],
  ]));

it.each([
  ['- Proposed: 2025-02-03\n- Accepted: TBD', 'accepted', '- Proposed: 2025-02-03\n- Accepted: DAY'],
  [
    '- 2025-02-10 Accepted\n- 2025-02-03 Proposed',
    'deprecated',
    '- DAY Deprecated\n- 2025-02-10 Accepted\n- 2025-02-03 Proposed',
  ],
  [
    '| Day | Step |\n|---|---|\n| 2025-02-10 | Accepted |\n| 2025-02-03 | Proposed |',
    'deprecated',
    '| Day | Step |\n|---|---|\n| DAY | Deprecated |\n| 2025-02-10 | Accepted |\n| 2025-02-03 | Proposed |',
  ],
])('writes a step where the history %j expects it', async (before, status, after) => {
  const { files } = await afterEdit(withStatus(before), EDITS.status(2, status));
  expect(files[pathOf(2)].replace(/(?!2025)\d{4}-\d\d-\d\d/, 'DAY')).toBe(withStatus(after)[pathOf(2)]);
});

it.each(['Pending rollout to the shops.', '- Accepted\n- Proposed'])(
  'does not block %j below front matter that says accepted',
  async (status) => {
    const files = withText(`---\nstatus: accepted\n---\n${withStatus(status)[pathOf(2)]}`);
    expect(await findingsOf(files)).toEqual(['warning conflicting-status']);
  },
);

describe('words in a status that may retire its record', () => {
  const withStatuses = (older, newer) =>
    withStatus(older, { [pathOf(6)]: nygard(6, { status: `${newer}\n\nSupersedes ${linkTo(2)}` }) });

  it.each([
    ['Accepted\n\nWe replaced this with @6.', 'Accepted'],
    ['Accepted\n\nWe no longer poll.', 'Accepted'],
    ['Accepted\n\nIn spring we rolled this back.', 'Accepted'],
    ['Implemented, then removed in v3', 'Accepted'],
    ['Accepted until May 2025', 'Accepted'],
    ['Accepted (historical)', 'Accepted'],
    ['Accepted', 'Accepted but never built; cancelled'],
    ['Accepted', 'Proposed\n\nApproved by: security'],
    ['Accepted', 'Accepted\n\nWe reverted this after the outage.'],
  ])('only warn, and are not mended: %j, superseded by %j', async (older, newer) => {
    const files = withStatuses(older, newer);
    expect(await findingsOf(files)).toContain('warning stale-status');
    expect((await afterEdit(files, EDITS.fix())).files).toEqual(files);
  });

  it.each([
    ['Accepted by the board', 'Accepted'],
    ['Accepted. Replaces the deprecated script.', 'Accepted'],
    ['Accepted', 'Accepted. See ADR-1, which is no longer used.'],
  ])('are not found where they tell of something else: %j, superseded by %j', async (older, newer) =>
    expect(await findingsOf(withStatuses(older, newer))).toEqual(['error stale-status']),
  );

  it.each([
    ['Accepted (reinstated 2025-06-01)', 'Deprecated'],
    ['Reinstated', 'Superseded by the new platform, whose record is kept elsewhere'],
  ])('void the claim on a record that holds again: %j, superseded by %j', async (older, newer) =>
    expect((await logsOf(withStatuses(older, newer))).supersessions.map(({ state }) => state)).toEqual(['void']),
  );

  it('leave it to the author whether a retired successor still counts', async () => {
    const files = withStatuses('Accepted', 'Deprecated');
    expect((await afterEdit(files, EDITS.fix())).files).toEqual(files);
  });

  it('leave a reverted successor without a new claim', async () => {
    const files = withStatus('Superseded by @6', { [pathOf(6)]: nygard(6, { status: 'Rolled back' }) });
    expect((await afterEdit(files, EDITS.fix())).files).toEqual(files);
  });
});

describe('words that leave the status as it is', () =>
  reads(withStatus, [
    ['Accepted (the flag was reverted)', 'accepted'],
    ['Accepted (reverted to hourly)', 'accepted'],
    ['Accepted, reversed on one point by @6', 'accepted'],
    ['Accepted. Reversed ADR-1.', 'accepted'],
    ['Accepted. Option B was tried; reverted in May.', 'accepted'],
    ['Accepted (see @1, deprecated)', 'accepted'],
    ['Accepted\n\n- ~~Supersedes ADR-1~~ (withdrawn)', 'accepted'],
    ['Mothballed (since: May)', 'other'],
    ['Accepted (rolled back on failure)', 'accepted'],
    ['Accepted (rolled back completely on failure)', 'accepted'],
    ['Accepted. Superseded mostly by @6', 'accepted 6>2p'],
    ['Accepted. Replaced entire modules.', 'accepted'],
    ['Accepted. Reverted entirely in the CLI.', 'accepted'],
    ['Accepted\n\nReverted: the change to the limits', 'accepted'],
    ['Accepted in the web app, deprecated in the CLI', 'accepted'],
    ['Accepted by 5, rejected by 2', 'accepted'],
    ['Accepted & removed', 'accepted'],
    ['Accepted by Ann, pending review', 'accepted'],
    ['Accepted (2024-01-02)\n\nReview: 2030-01-02', 'accepted'],
    ['Accepted\n\n| Phase | Result |\n|---|---|\n| Two | Reverted |', 'accepted'],
    ['Partially reverted', 'accepted'],
    ['Proposed — implemented in #12, awaiting a vote', 'proposed'],
  ]));

describe('everyday words', () => {
  reads(withStatus, [
    ['Current', 'accepted'],
    ['In consideration', 'proposed'],
    ['Archived (2025-01-02)', 'deprecated'],
    ['Archiviert', 'deprecated'],
    ['Live migration pending', 'other'],
    ['Merged into main', 'other'],
  ]);

  it('give way to a firmer status, which alone is edited', async () => {
    const log = withText(`---\nstatus: current\n---\n\n${nygard(2, { status: 'Proposed' })}`);
    expect([await answerFor(log), await findingsOf(log)]).toEqual(['proposed', []]);
    const { files } = await afterEdit(log, EDITS.status(2, 'rejected'));
    expect(files[pathOf(2)]).toBe(log[pathOf(2)].replace('Proposed', 'Rejected'));
  });

  it.each([
    [`---\nstatus: accepted\n---\n\n${nygard(2, { status: 'Accepted (reverted 2025-03-01)' })}`],
    [`---\nstate: draft\n---\n\n${nygard(2)}`],
  ])('only warns of the conflict in %j', async (text) => {
    expect(await findingsOf(withText(text))).toEqual(['warning conflicting-status']);
  });
});

describe('the extent of a supersession in the status', () =>
  reads(withStatus, [
    ['Superseded by @6 (retry limits only; the design is unchanged)', 'accepted 6>2p'],
    ['Accepted (superseded by @6 in the cache section)', 'accepted 6>2p'],
    ['Accepted (superseded by @6 under load)', 'accepted 6>2?'],
    ['Aceptado (sustituido por @6 en la sección de colas)', 'accepted 6>2p?'],
    ['Partly replaced by @6', 'accepted 6>2p'],
    ['Superseded by @6 (kept for history only)', 'superseded 6>2'],
    ['Superseded by @6 (was: §3 superseded by @4)', 'superseded 4>2p 6>2'],
    ['Superseded by @6, which is unconfirmed', 'superseded 6>2?'],
    ['Remplacé par @6 pour simplifier', 'superseded 6>2?'],
    ['Ersetzt durch @6 (nur noch historisch)', 'superseded 6>2?'],
    ['已被 @6 取代（仅供参考）', 'superseded 6>2?'],
    ['Reemplazada por @6 cuando se migró', 'superseded'],
    ['Remplacé par @6 pour le cache', 'accepted 6>2p?'],
    ['Reemplazado para producción por @6', 'accepted 6>2p'],
    ['채택 — 재시도 부분은 @6가 대체한다', 'accepted 6>2p'],
  ]));

describe('a successor with no verb', () => {
  reads(withStatus, [
    [`Superseded by: ${TITLE_6}`, 'superseded 6>2'],
    [`Superseded by the ADR "${TITLE_6}" (2025-01-02)`, 'superseded 6>2'],
    [`Superseded by ${TITLE_6} (unconfirmed)`, 'superseded 6>2?'],
    ['Superseded by `rotate-signing-certificates-yearly`', 'superseded 6>2'],
    ['Superseded. [That one](%6) is newer.', 'superseded 6>2'],
    ['Superseded — the poller is gone (ADR-6).', 'superseded 6>2'],
    ['Replaced\n\n(See @6)', 'superseded 6>2'],
    ['Superseded by:\n\n@6', 'superseded 6>2'],
    ['superseded-by:0006', 'superseded 6>2'],
    ['Merged into @6', 'superseded 6>2'],
    ['Deprecated in favour of @5 and @6', 'deprecated 5>2 6>2'],
    ['Deprecated (use @6 instead)', 'deprecated 6>2'],
    ['Deprecated, see @6', 'deprecated 6>2'],
    ['Veraltet zugunsten von @6', 'deprecated 6>2'],
    ['Remplacée\n\nVoir @6.', 'superseded 6>2'],
    ['Reemplazada por 6', 'superseded 6>2'],
    ['Absorbida por @6', 'superseded 6>2'],
    ['@6 に統合済み', 'superseded 6>2'],
    ['已被 @6 推翻', 'deprecated 6>2'],

    ['Superseded\n\nAmended by @5', 'superseded'],
    ['Superseded by the new queue. @1 still applies.', 'superseded'],
    ['Superseded. @5 has the log, and @6 the queue.', 'superseded'],
    ['Superseded. No successor; see @6.', 'superseded'],
    ['Superseded, probably by @6', 'superseded'],
    ['Superseded by #12; @6 tells more', 'superseded'],
    ['Deprecated, as @4 explains', 'deprecated'],
    ['Deprecated in favour of @6 for new shops', 'deprecated'],
    ['Rejected in favour of @6', 'rejected'],
  ]);

  reads(withTop, [
    ['- Status: Superseded\n- Successor: @6', 'superseded 6>2'],
    ['- 상태: 폐기\n- 대체: @6', 'deprecated 6>2'],
    ['- Status: Superseded\n- Related: @6', 'superseded'],
    ['- Status: Superseded\n- Superseding ADR: @6', 'superseded 6>2?'],
    ['Status: Superseded\n\nSee @6 for the new design.', 'superseded 6>2'],
    ['> This ADR is deprecated in favor of @6.', 'deprecated 6>2'],
  ]);

  it.each(['Deprecated. The work went on in @6.', 'Superseded by @6 (too much load)'])(
    'is certain in %j once that record cites this one',
    async (status) => {
      expect(await answerFor(withStatus(status))).not.toMatch(/6>2$/);
      expect(await answerFor(withStatus(status, CITES_2))).toMatch(/6>2$/);
    },
  );

  it('takes over a part, if the status says so in the same sentence', async () => {
    expect(await answerFor(withStatus('Partly superseded — a rule is struck (v4 / ADR-6)', CITES_2))).toBe(
      'accepted 6>2p',
    );
    expect(await answerFor(withStatus('Partly superseded. Tests are as in ADR-6.', CITES_2))).toBe('accepted');
  });

  it('is what is in force for the matter', async () => {
    const logs = await logsOf(withStatus('Deprecated in favour of @6'));
    expect(inForceFor(logs, logs.byPath.get(pathOf(2))).map(({ path }) => path)).toEqual([pathOf(6)]);
  });

  it.each([
    ['Superseded\n\nThe [guide](https://example.invalid/mail) tells more.', []],
    ['Superseded\n\n@5 has the log, and @6 the queue.', []],
    ['Superseded\n\nAmended by @5', ['warning missing-successor']],
  ])('%j is reported as %j', async (status, findings) => {
    expect((await findingsOf(withStatus(status))).filter((one) => one.includes('successor'))).toEqual(findings);
  });
});

describe('a claim in a field', () =>
  reads(withField, [
    ['**Supersedes-portion-of**: ADR-2', 'accepted 6>2p'],
    ['**Amends / Supersedes:** ADR-2', 'accepted 6>2p'],
    ['**Partially replaces:** ADR-2', 'accepted 6>2p'],
    ['**Supersedes (naming):** ADR-2', 'accepted 6>2p?'],
    ['**Supersedes / Replaces:** ADR-2', 'accepted 6>2 !'],
    ['**Supersedes / Superseded by:** ADR-2', 'accepted 6>2?'],
    ['**Supersedes / Superseded by:** Extends ADR-2', 'accepted'],
    ['**Supersedes:** Poll for new mail', 'accepted 6>2?'],
    ['**Supersedes:** ADR-2, which is unconfirmed', 'accepted 6>2?'],
    ['**Supersedes:** ADR-2, which is now obsolete', 'accepted 6>2 !'],
    ['**Supersedes in part:** ADR-2: "no retries" is gone', 'accepted 6>2p'],
    ['**Supersedes:** the no-retry clause of ADR-2', 'accepted 6>2p'],
    ['**Supersedes:** the hourly poller (ADR-2)', 'accepted 6>2p?'],
    ['**Supersedes:** Poll for new mail (ADR-2)', 'accepted 6>2?'],
    ['**Supersedes:** the draft plan (ADR-2 explains why)', 'accepted'],
    ['**Supersedes:** ADR-2, which remains the reference', 'accepted 6>2?'],
    ['**Supersedes:** ADRs 2–4', 'accepted 6>2 6>3? 6>4 !'],
    ['Note: ADR-2 set a limit. This ADR supersedes that limit.', 'accepted 6>2p?'],
    ["Note: ADR-2's limit is superseded for new shops by this record.", 'accepted 6>2p'],
    ['Note: undo ADR-3 + supersede ADR-2', 'accepted 6>2?'],
    ['**Ersetzt Teile von:** ADR-2', 'accepted 6>2p'],
    ['**Remplace / amende :** ADR-2', 'accepted 6>2p'],
    ['**Reemplaza parte de:** ADR-2', 'accepted 6>2p'],
    ['대체 대상(일부): ADR-2', 'accepted 6>2p'],
    ['Nota: substitui a ADR-2 quanto ao cache e a ADR-3 quanto à fila.', 'accepted 6>2p 6>3p'],
    ['取代/修订：ADR-2', 'accepted 6>2p'],
    ['関連: @2（本 ADR が間隔の決定を置き換える）', 'accepted 6>2p?'],
  ]));

describe('a status in another place', () => {
  const PLACES = [
    ['> **Statut : accepté.** Nous gardons la file.', 'accepted'],
    ['> **Statut\u00a0: accepté.** Nous gardons la file.', 'accepted'],
    ['Decided 2025-01-02. Status: rejected. Owner: Ann.', 'rejected'],
    ['Accepted on 2025-01-02 by the board.', 'accepted'],
    ['**Status (as of 2025-01-02):** Accepted', 'accepted'],
    ['**Lifecycle:** Accepted', 'accepted'],
    ['## State\n\nRejected', 'rejected'],
    ['## Change log\n\n- [approved](https://example.invalid/pull/7) (2025-02-01)', 'accepted'],
    ['## History\n\n| Date | Change |\n|---|---|\n| 2024-01-02 | Proposed |\n| 2024-02-02 | Rejected |', 'rejected'],
  ];
  reads(withTop, [
    ...PLACES,
    ['## Changelog\n\n- 2024-02-02: Implemented retries\n- 2024-03-02: Updated', 'none'],
    ['## State\n\nWe keep it in memory.', 'none'],
    ['Implemented in Go.', 'none'],
  ]);

  reads(
    (title) => withText(`# 2. ${title}\n\n${BODY}`),
    [
      ['[Deprecated] Poll for new mail', 'deprecated'],
      ['Poll for new mail — SUPERSEDED', 'superseded'],
      ['Poll for new mail (rejected messages)', 'none'],
      ['Poll for [deprecated] mail', 'none'],
    ],
  );

  it.each(PLACES)('%j is superseded by an edit, with its marks whole', async (top) => {
    const { files } = await afterEdit(withTop(top), EDITS.supersede(2, 6));
    expect(await answerFor(files)).toBe('superseded 6>2');
    expect(files[pathOf(2)].split('**').length % 2).toBe(1);
  });

  it('is not said to be missing', async () => {
    const verdicts = await verdictsOf(withTop('The board accepted this in May.'));
    expect(verdicts.map(({ message }) => message)).toEqual([
      "ADR-0002 states no status that could be read, though 5 of its log's 6 records state one",
    ]);
  });
});

it.each([
  ['Merged into @5', `Accepted; previously merged into ${linkTo(5)}`, 'accepted'],
  ['Partially reverted', 'Rejected; previously Partially reverted', 'rejected'],
  ['Accepted (reverted in May)', 'Accepted (reverted in May)\n\nAccepted\n', 'accepted'],
])('an edit of %j loses nothing', async (status, edited, wanted) => {
  const { files } = await afterEdit(withStatus(status), EDITS.status(2, wanted));
  expect(files[pathOf(2)].toLowerCase()).toContain(edited.toLowerCase());
  expect(await answerFor(files)).toBe(wanted);
});

it('opens a new line of a history with a capital, and closes the marks of a new field', async () => {
  const textAfter = async (log, edit) => (await afterEdit(log, edit)).files[pathOf(2)];
  expect(await textAfter(withStatus('Accepted, later reversed'), EDITS.status(2, 'rejected'))).toContain(
    '\nRejected\n',
  );
  const amended = await textAfter(withTop('> **Status: accepted.** We keep it.'), EDITS.amend(2, 6));
  expect(amended.split('**').length % 2).toBe(1);
});

it.each(['Reverted', 'Accepted (rolled back)', 'Revertida'])(
  'does not block on the claim of a record that is %j',
  async (status) => {
    const log = { ...cleanLog(), [pathOf(6)]: nygard(6, { status, decision: 'This ADR supersedes ADR-2.' }) };
    expect(await answerFor(log)).toBe('accepted 6>2?');
  },
);

it('offers the status that a typed remark begins with', () =>
  expect(afterEdit(cleanLog(6), EDITS.status(2, 'Reverted after the outage'))).rejects.toThrow(
    'the nearest one is "reverted"',
  ));

it.each(['Accepted. Backups are restored weekly.', 'Accepted. The old limit will not be reinstated.'])(
  'takes %j for no reinstatement',
  async (status) => {
    const successor = nygard(6, { status: `Deprecated\n\nSupersedes ${linkTo(2)}` });
    const { supersessions } = await logsOf(withStatus(status, { [pathOf(6)]: successor }));
    expect(supersessions.map(({ state }) => state)).toEqual(['effective']);
  },
);

it('puts a partial supersession in the past once it is whole', async () => {
  const { files } = await afterEdit(withStatus('Accepted. Partly superseded by @6 (retries).'), EDITS.supersede(2, 6));
  expect(files[pathOf(2)]).toMatch(/^Superseded by .*previously accepted\. Partly superseded by/m);
});
