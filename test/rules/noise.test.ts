import { describe, expect, it } from 'vitest';
import { blameWriting, findingsOf } from '../support/memory.js';
import { cleanLog, linkTo, nameOf, nygard, padded, pathOf, RETIRED_BY_6, upTo } from '../support/records.js';

const LOG = cleanLog();
const numbered = (numbers) =>
  Object.fromEntries(numbers.map((n) => [`docs/adr/${padded(n)}-topic.md`, nygard(n, { title: `Topic number ${n}` })]));

describe('a hook leaves to plain verify', () => {
  const proposed = (...numbers) =>
    Object.fromEntries(numbers.map((n) => [pathOf(n), nygard(n, { status: 'Proposed' })]));
  const early = {
    [pathOf(6)]: nygard(6, { status: 'Proposed\n\nSupersedes ADR-2' }),
    [pathOf(2)]: nygard(2, RETIRED_BY_6),
  };
  const frozen = (words) => ({ ...LOG, 'docs/adr/README.md': `# Decisions\n\n${words}\n` });
  const partly = { [pathOf(6)]: nygard(6, { status: `Accepted\n\nSupersedes ${linkTo(2)} in part` }) };
  const retired = (status) => ({ [pathOf(2)]: nygard(2, { status }) });
  const sixth = (text) => ({ [pathOf(6)]: `# 6. Rotate signing certificates yearly\n\n${text}\n` });
  const citing = (number) => ({
    'docs/adr/0001-topic.md': nygard(1, { title: 'Topic number 1', context: `See ADR-${number}.` }),
  });

  it.each([
    ['premature-supersession', [{ ...LOG, ...proposed(3, 4) }, early], [{ ...LOG, ...proposed(3) }, early]],
    ['one-sided-supersession', [frozen('Accepted records are never edited.'), partly], [frozen('Read them.'), partly]],
    [
      'missing-successor',
      [LOG, retired('Superseded\n\nThe mail room closed, and took this with it.')],
      [LOG, retired('Superseded')],
    ],
    ['missing-status', [LOG, sixth('Kept in private: https://example.com/6')], [LOG, sixth('We do it yearly.')]],
    ['unknown-reference', [numbered(upTo(25)), citing(27)], [numbered(upTo(25)), citing(72)]],
    ['unknown-reference', [numbered(upTo(25, 40)), citing(500)], [numbered(upTo(25)), citing(500)]],
  ])('a %s that the log has its reason for', async (rule, [base, files], control) => {
    expect(await blameWriting(base, files)).toEqual([]);
    expect(await findingsOf({ ...base, ...files })).toContain(`warning ${rule}`);
    expect(await blameWriting(...control)).toContain(`warning ${rule}`);
  });

  it('an index page that CI rewrites', async () => {
    const index = {
      'docs/adr/README.md': upTo(5)
        .map((n) => `- [Record ${n}](${nameOf(n)})\n`)
        .join(''),
    };
    const job = (last) => ({
      ...LOG,
      ...index,
      '.github/workflows/toc.yml': `run: make docs/adr/README.md && ${last}\n`,
    });
    expect(await blameWriting(job('git commit -am toc'), { [pathOf(6)]: nygard(6) })).toEqual([]);
    expect(await blameWriting(job('git diff --exit-code'), { [pathOf(6)]: nygard(6) })).toEqual([
      'warning stale-index',
    ]);
  });
});

it('leaves an open point alone in a retired record', async () => {
  const third = (status) => ({ ...cleanLog(), [pathOf(3)]: nygard(3, { status, context: 'TBD' }) });
  expect(await findingsOf(third('Accepted'))).toEqual(['warning leftover-placeholder']);
  expect(await findingsOf(third('Rejected'))).toEqual([]);
});
