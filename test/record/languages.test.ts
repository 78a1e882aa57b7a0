import { describe, expect, it } from 'vitest';
import { TitleIndex } from '../../src/log/similarity.js';
import { parseDocument } from '../../src/record/document.js';
import { isQuestion, violatedLengthBound } from '../../src/rules/topic.js';
import { LANGUAGES, logIn } from '../support/languages.js';
import { findingsOf, logsOf } from '../support/memory.js';
import { MARKDOWN } from '../support/records.js';

async function claimsIn(files) {
  const { supersessions } = await logsOf(files);
  const marks = ({ partial, claims }) => (partial ? '~' : '') + (claims.some(({ plain }) => plain) ? '' : '?');
  return supersessions.map((pair) => `${pair.newer.number}>${pair.older.number}${marks(pair)}`).join(' ');
}

const fifth = async (files) => (await logsOf(files)).records.find(({ number }) => number === 5);

describe.each(Object.entries(LANGUAGES))('%s', (code, { accepted, statuses, inStatus, inDecision }) => {
  it('finds nothing wrong with a clean log, and knows its language and sections', async () => {
    expect(await findingsOf(logIn(code))).toEqual([]);
    const { facts } = await fifth(logIn(code));
    expect([facts.language, facts.sections]).toEqual([code, 'status|context|decision|consequences']);
  });

  const cases = Object.entries(statuses).flatMap(([kind, written]) => written.map((status) => [status, kind]));
  it.each(cases)('reads the status %j as %s', async (status, kind) => {
    expect((await fifth(logIn(code, { status }))).status).toBe(kind);
  });

  it.each(Object.entries(inStatus))('reads %j below the status as %j', async (line, claims) => {
    expect(await claimsIn(logIn(code, { status: `${accepted}\n\n${line}` }))).toBe(claims);
  });

  it.each(Object.entries(inDecision))('reads %j in the decision as %j', async (decision, claims) => {
    expect(await claimsIn(logIn(code, { decision }))).toBe(claims);
  });
});

const only = async (text, path = 'adr/0001-a.md') => (await logsOf({ [path]: text })).records[0];

it.each([
  '**Estado:** Rechazada',
  '**Estado** Rechazada',
  'Fecha: 2024-03-01 · Estado: Rechazada',
  '- **Statut**\u00a0: Rejetée',
  '- 状态：已拒绝',
  '日期：2024-03-01｜状态：已拒绝',
  '| 項目 | 内容 |\n|---|---|\n| ステータス | 却下 |',
  '## 상태 (Status)\n\n기각',
  '## Status（状態）\n\nRejected',
  '## 一、状态\n\n已否决',
  '## Estado\n\n- [ ] Aceptada\n- [x] Rechazada',
  '## Status\n\nAbgelehnt\n\n## Contexto\n\nMail is late.',
])('finds the status in %j', async (head) => {
  expect((await only(`# 1. A\n\n${head}\n`)).status).toBe('rejected');
});

it('reads front matter, a banner, a folder and a template in another language', async () => {
  expect((await only('---\nestado: rechazada\n---\n# 1. A\n')).status).toBe('rejected');
  expect((await only('# 1. A\n\n> Reemplazado por ADR-2\n')).status).toBe('superseded');
  const { records, templates } = await logsOf({
    'docs/decisiones/0001-a.md': '# A',
    'docs/decisiones/0000-plantilla.md': '# B',
  });
  expect([records.length, templates]).toEqual([1, ['docs/decisiones/0000-plantilla.md']]);
});

it.each(['# ADR-0001：メール配信', '# 【ADR-1】メール配信', '# 1．メール配信'])(
  'takes the id off %j',
  async (heading) => {
    const { title, facts } = await only(heading, 'adr/0001メール.md');
    expect([title, facts.headingId.number]).toEqual(['メール配信', 1]);
  },
);

it.each([
  ['Fecha: 30 de febrero de 2024', ['warning invalid-date']],
  ['日付: 2024年2月30日', ['warning invalid-date']],
  ['Fecha: 31 de enero de 2024', []],
  ['Fecha: pendiente', []],
])('checks the date in %j', async (field, findings) => {
  expect(await findingsOf({ 'adr/0001-a.md': `# 1. A\n\n${field}\n` })).toEqual(findings);
});

it.each([
  ['Data: customer records', 'data'],
  ['Datum: WGS 84', 'datum'],
])('leaves the English field %j as it is', async (field, label) => {
  const text = `# 1. A\n\nStatus: Accepted\n\n${field}\n\n## Decision\n\nWe propose that the map is lost, ab initio.\n`;
  expect(await findingsOf({ 'adr/0001-a.md': text })).toEqual([]);
  expect(parseDocument(text, MARKDOWN).passages[2].label).toBe(label);
});

it.each(['Propose', 'Retire', 'Refuse', 'Decide'])('does not take the English %j for French', async (word) => {
  expect((await only(`# 1. A\n\nStatus: ${word}\n\nWe keep it in the log.\n`)).status).toBe('other');
});

describe('a topic', () => {
  it.each([
    ['¿Colas o sondeo', true],
    ['Cómo enviar el correo', true],
    ['Comment envoyer le courrier avec quel outil', true],
    ['Welche Datenbank nutzen wir', true],
    ['どのキューを使うか', true],
    ['是否使用消息队列', true],
    ['큐를 도입할 것인가', true],
    ['Comment threads on orders', false],
    ['Was the queue, now a log', false],
    ['メールをキューで送る', false],
  ])('%j is a question: %s', (topic, expected) => {
    expect(isQuestion(topic)).toBe(expected);
  });

  it.each([
    ['使用消息队列', undefined],
    ['캐시 도입', undefined],
    ['缓存', 'minLength'],
    ['队'.repeat(81), 'maxLength'],
  ])('%j passes the bound %s', (topic, bound) => {
    expect(violatedLengthBound(topic, { minLength: 10, maxLength: 200 })).toBe(bound);
  });

  it.each([
    ['使用Redis缓存商品价格', '商品价格采用Redis缓存', '使用队列发送邮件'],
    ['メール配信にキューを使用する', 'キューでメール配信を行う', '価格をキャッシュする'],
    ['메일 발송에 메시지 큐를 사용한다', '메시지 큐로 메일 발송', '가격 캐시를 사용한다'],
    ['Usar colas para el correo', 'Correo con colas', 'Usar caché para el precio'],
  ])('%j is like %j, and unlike %j', async (title, twin, other) => {
    const { records } = await logsOf({ 'adr/0001-a.md': `# 1. ${title}` });
    const index = new TitleIndex(records);
    expect([twin, other].map((topic) => index.similarTo(topic, 0.6).length)).toEqual([1, 0]);
  });
});

describe('a bare noun as a label', () => {
  const record = (number, status, other) => ({
    [`adr/000${number}-a.md`]: `# ${number}. 邮件${number}\n\n- 状态：${status}\n- 替代：ADR-${other}\n`,
  });

  it('names the successor in a superseded record, and the older record in its successor', async () => {
    const files = { ...record(1, '已被取代', 2), ...record(2, '已接受', 1) };
    expect([await claimsIn(files), await findingsOf(files)]).toEqual(['2>1', []]);
  });

  it('cannot block where it names a later record', async () => {
    expect(await claimsIn({ ...record(1, '已接受', 2), 'adr/0002-b.md': '# 2. B' })).toBe('1>2?');
  });
});

it('reads a status field that opens with its successor', async () => {
  const files = { 'adr/0001-a.md': '# 1. A\n\n- 상태: ADR-2로 대체됨\n', 'adr/0002-b.md': '# 2. B' };
  expect(await claimsIn(files)).toBe('2>1');
});

it.each([
  '## Comparison\n\n### Zustand\n\nRejected: too small for the shop.',
  '## Estado actual\n\nObsoleto el sistema de colas.',
  '## 当前状态\n\n已废弃',
  '## 状态\n\n- 草稿\n- 已拒绝',
  '## 決定\n\n### 状態\n\n却下',
  'Situação: Pendente de implantação',
])('takes %j for no second status', async (text) => {
  const { facts } = await only(`# 1. A\n\n- Status: Accepted\n\n${text}\n`);
  expect(facts.statuses.map(({ kind }) => kind)).toEqual(['accepted']);
});

it.each([
  ['## 状況\n\n承認済み', ['accepted']],
  ['## 状況\n\n現在は cron で動かしている。', undefined],
  ['- Estado: Aceptada\n\n## Estado\n\nRechazada', ['accepted', 'rejected']],
  ['【日付】2024-03-01\n【ステータス】承認済み', ['accepted']],
])('reads the statuses of %j as %j', async (text, kinds) => {
  expect((await only(`# 1. A\n\n${text}\n`)).facts.statuses?.map(({ kind }) => kind)).toEqual(kinds);
});

it("takes a label's record for its object, whatever its sentence goes on to say", async () => {
  const status = '採用\n\n改訂対象: ADR-3 §2 の順序を並列へ改訂';
  const { amendments } = await logsOf(logIn('ja', { status }));
  expect(amendments.map(({ newer, older }) => [newer.number, older.number])).toEqual([[5, 3]]);
});

it('reads a record that opens with a rule and a list, a dot behind its id, and a Decision with a title', async () => {
  const { title, status, facts } = await only(
    '---\n\n# ADR-1 · 队列\n- **代码:** `a`\n\n---\n\n状态：已接受\n\n## 决策：改用队列\n\n好。\n',
  );
  expect([title, status, facts.sections]).toEqual(['队列', 'accepted', 'decision 改用队列']);
});
