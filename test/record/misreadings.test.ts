import { describe, expect, it } from 'vitest';
import { afterEdit, EDITS } from '../support/editing.js';
import { logsOf } from '../support/memory.js';
import { cleanLog, pathOf } from '../support/records.js';
import { BODY, linked, reads, TITLE_6, withField, withText, withTop } from '../support/two-records.js';

// Made-up wordings, model-labelled.

const withDecision = (text) => ({
  ...cleanLog(6),
  [pathOf(6)]: linked(`# 6. ${TITLE_6}\n\n- Status: Accepted\n\n${BODY.replace('We poll.', text)}`),
});

describe('a banner above a status that was left as it was', () => {
  const withBanner = (banner) => withText(`${banner}\n\n# 2. Poll for new mail\n\n- Status: Accepted\n\n${BODY}`);
  reads(withBanner, [
    ['> ⚠️ **SUPERSEDED (v3 clean-up).** The poller is gone.', 'superseded'],
    ['> **Superseded**', 'superseded'],
    ['> **Deprecated.** The poller is gone.', 'deprecated'],
    ['> **Superseded (in part).** The limits are gone.', 'accepted'],
    ['> **Deprecated (section 2).** The limits are gone.', 'accepted'],
    ['> Deprecated endpoints are listed below.', 'accepted'],
  ]);

  it('refuses an edit that the banner would overrule', () =>
    expect(afterEdit(withBanner('> **Deprecated.**'), EDITS.status(2, 'proposed'))).rejects.toThrow());
});

describe('a status', () =>
  reads(withTop, [
    ['Status: Implementable', 'accepted'],
    ['日期：2025-03-04。状态：已决。相关：无。', 'accepted'],
    ['Status: Proposed | **Accepted** | Rejected', 'accepted'],
    ['Status: **Proposed | Accepted** | Rejected', 'none'],
    ['Status: Discussing', 'proposed'],
    ['## Status\n\n2021-03-01 Proposed |\n2021-04-01 Approved |\n2024-05-01 Superseded by @6', 'superseded 6>2'],
    ['## Status\n\nAccepted.\n\nOverridden by @6', 'superseded 6>2'],
    ['## Status\n\nAccepted.\n\nOverridden by @6 for bulk mail.', 'accepted'],
    ['## Status\n\nAccepted.\n\nOverridden by @6 (retry limits only)', 'accepted'],
    ['## Status\n\nAccepted.\n\nOverridden by a flag in tests.', 'accepted'],
    ['Status: Superceeded by @6', 'superseded 6>2'],
    ['- **상태**: superseded by ADR-6 (주기 부분은 ADR-4에서 superseded)', 'superseded 6>2'],
    ['**Statut (2025-01-02) : accepté.**', 'accepted'],
    ['> **Statut (2025-01-02) : accepté.** Nous gardons la file.', 'accepted'],
    ['## Changelog\n\n- proposed (2025-01-02)\n- approved (2025-02-02) - With three votes.', 'accepted'],
    ['## Changelog\n\n- proposed (2025-01-02)\n- Approved senders are listed', 'proposed'],
  ]));

describe('a field of the new record', () =>
  reads(withField, [
    ['Deprecates: @2', 'accepted 6>2?'],
    ['Deprecates: the flag of @2', 'accepted'],
    ['**Supera:** o intervalo fixo de ADR-2', 'accepted 6>2p'],
    ['関連: @2（決定 1 をここで部分的に置き換える）', 'accepted 6>2p?'],
    ['Supersedes: the per-user limits in ADR-2 and the retry rule in ADR-3', 'accepted 6>2p 6>3p'],
  ]));

describe('a sentence of the new record', () =>
  reads(withDecision, [
    ['This ADR is the successor to @2.', 'accepted 6>2?'],
    ['This is the successor to the poller of @2.', 'accepted'],
    ['Mark ADR-2 as superseded.', 'accepted 6>2?'],
    ['ADR-2 で受信の層が外に出た。前提は引き継ぎ、ADR-4 で別の方式に置き換える。', 'accepted'],
    ['Do not mark ADR-2 as superseded.', 'accepted'],
    ['我们先做一半(不标 superseded,因 ADR-2 的目标是分阶段的)。', 'accepted'],
    ['我们改用推送。\n\n### 被 supersede 的 ADRs\n\n- @2 — 部分修订', 'accepted 6>2p'],
    ['我们这个系统没有轮询的进程（ADR-2 已合并到 worker）。', 'accepted'],
    ['ADR-2의 주기 결정을 구체화한다. ADR-3의 계약은 두되, 옛 금지는 본 ADR이 대체한다.', 'accepted'],
  ]));

it.each([
  ['ändert daran\n**nichts** — es betrifft nur den Abruf', 0],
  ['ändert den Abruf', 1],
])('counts the amendments of "Dieses ADR %s"', async (words, count) => {
  const text = `ADR-2 legt fest, dass es für die Post eine Quelle gibt. Dieses ADR ${words}.`;
  expect((await logsOf(withDecision(text))).amendments).toHaveLength(count);
});
