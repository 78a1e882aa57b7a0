import { describe, expect, it } from 'vitest';
import { afterEdit, EDITS } from '../support/editing.js';
import { LANGUAGES, logIn } from '../support/languages.js';
import { findingsOf, logsOf } from '../support/memory.js';

async function after(log, ...edits) {
  let files = log;
  for (const edit of edits) ({ files } = await afterEdit(files, edit));
  return files;
}

const ENGLISH = /supersed|amend(?:s|ed)\b|accepted|proposed|deprecated|previously|\bby\b|in force|in part\b/i;

describe.each(Object.entries(LANGUAGES))('%s', (code, { headings, written }) => {
  it('takes every edit, and reads it back', async () => {
    const files = await after(
      logIn(code),
      EDITS.supersede(3, 5),
      EDITS.supersede(4, 5, true),
      EDITS.amend(5, 9),
      EDITS.new('Pagos 2'),
      EDITS.index(),
    );
    const [third, fifth, tenth] = ['0003-posta', '0005-posta', '0010-pagos-2'].map((stem) => files[`adr/${stem}.md`]);
    for (const [order, text] of [third, fifth, tenth].entries()) expect(text).toContain(written[order]);
    expect(tenth.match(/(?<=^## ).*/gm)).toEqual(headings);
    expect(Object.values(files).join('\n')).not.toMatch(ENGLISH);
    const { records, supersessions, amendments } = await logsOf(files);
    expect(records.map(({ status }) => status)).toEqual(['superseded', 'accepted', 'accepted', 'accepted', 'proposed']);
    const sides = ({ claims, partial }) =>
      `${claims.filter(({ claim }) => claim.plain).map(({ author }) => author.number)} ${partial}`;
    expect([...supersessions, ...amendments].map(sides)).toEqual(['3,5 false', '4,5 true', '5,9 true']);
    expect((await findingsOf(files)).filter((finding) => !finding.endsWith('leftover-placeholder'))).toEqual([]);
  });

  it('notes an uncertain supersession in the index, and reads the row back', async () => {
    const log = logIn(code);
    const reporter = Object.keys(log).find((path) => path.includes('0004'));
    const files = await after(
      { ...log, [reporter]: `${log[reporter]}\nADR-0005 supersedes ADR-0003.\n` },
      EDITS.index(),
    );
    expect(files['adr/README.md']).toMatch(/\[ADR-0003\].* \(.+: .*\[ADR-0005\]/);
    expect(files['adr/README.md']).not.toMatch(/uncertain|superseded/);
    expect(await findingsOf(files)).toEqual(['warning stale-status']);
    expect(await after(files, EDITS.index())).toEqual(files);
  });

  it('makes a partial supersession whole', async () => {
    const whole = await after(logIn(code), EDITS.supersede(3, 5));
    expect(await after(logIn(code), EDITS.supersede(3, 5, true), EDITS.supersede(3, 5))).toEqual(whole);
  });

  it('goes through every status, and back', async () => {
    const edits = ['proposed', 'rejected', 'deprecated', 'on hold', 'accepted'].map((status) =>
      EDITS.status(5, status),
    );
    expect(await after(logIn(code), ...edits)).toEqual(logIn(code));
  });
});

const statusAfter = async (code, status, edit) =>
  (await after(logIn(code, { status }), edit))['adr/0005-posta.md'].split('\n')[4].replace(/\[.*?\]\(.*?\)/g, 'LINK');

it.each([
  ['es', 'Aceptado', EDITS.supersede(5, 9), 'Reemplazado por LINK'],
  ['es', '**ACEPTADA** en mayo', EDITS.status(5, 'deprecated'), '**OBSOLETA**; antes aceptada en mayo'],
  ['es', 'Reemplazada por el ADR-9', EDITS.status(5, 'approved'), 'Aceptada'],
  ['es', 'Aceptada', EDITS.status(5, 'derogada'), 'Derogada'],
  ['fr', 'Accepté', EDITS.supersede(5, 9), 'Remplacé par LINK'],
  ['de', 'Accepted', EDITS.supersede(5, 9), 'Superseded by LINK'],
  ['zh-Hans', '已被 ADR-9 取代', EDITS.status(5, 'accepted'), '已接受'],
  ['zh-Hans', '重试规则已被 ADR-9 取代', EDITS.status(5, 'deprecated'), '已弃用；原为重试规则已被 ADR-9 取代'],
])('in %s, %j is rewritten in kind (%#)', async (code, status, edit, expected) => {
  expect(await statusAfter(code, status, edit)).toBe(expected);
});

it.each([
  ['de', '- Status: akzeptiert\n- Datum: 04.05.2021', /- Status: vorgeschlagen\n- Datum: \d\d\.\d\d\.20\d\d\n/],
  ['fr', 'Statut : Acceptée\n\nDate : 4 mai 2021', /Statut : Proposée\n\nDate : \d\d? [a-zéû]+ 20\d\d\n/],
  ['fr', '- **Statut** : acceptée', /- \*\*Statut\*\* : proposée\n/],
  ['zh', '- 状态：已接受\n- 日期：2021年5月4日', /- 状态：提议\n- 日期：20\d\d年\d\d?月\d\d?日\n/],
])('writes the fields of a new record as its neighbour in %s does', async (_, fields, expected) => {
  const files = await after({ 'adr/0001-a.md': `# 1. A\n\n${fields}\n` }, EDITS.new('Pago rápido'));
  expect(files['adr/0002-pago-rapido.md']).toMatch(expected);
});
