import { describe, expect, it } from 'vitest';
import { afterEdit, EDITS } from '../support/editing.js';
import { CLAIMS_2, cleanLog, linkTo, nameOf, nygard, pathOf } from '../support/records.js';
import { repository } from '../support/sandbox.js';

const PAGE = 'docs/adr/README.md';

it.each([
  ['[Use Kafka](0002-use-kafka.md)', 'only the number in the link matches a record, and the name does not'],
  ['[ADR-2](0002.md)', 'only the number in the link matches a record, and the name does not'],
  [`[Write tooling in Go](${nameOf(2)})`, 'neither record clearly says'],
  [`[Our tooling](${nameOf(2)})`, 'neither record clearly says'],
  [`[Polling](../../billing/adr/${nameOf(2)})`, 'may belong to another log'],
])('neither relinks %s nor retires a record by it', async (link, reason) => {
  const before = { ...cleanLog(), [pathOf(6)]: nygard(6, { status: `Accepted\n\nSupersedes ${link}` }) };
  const { files, notes } = await afterEdit(before, EDITS.fix());
  expect([files, notes.join('\n')]).toEqual([before, expect.stringContaining(reason)]);
});

it('does not relink to a record of the same name in another log', async () => {
  const before = {
    ...cleanLog(),
    'pay/adr/0002-bill-in-cents.md': nygard(2, { title: 'Bill in whole cents', context: `See ${linkTo(1)}.` }),
  };
  expect(await afterEdit(before, EDITS.fix())).toEqual({
    files: before,
    notes: [expect.stringContaining('another log')],
  });
});

it('relinks to the log that the link names, where only its depth is wrong', async () => {
  const record = (lead) => nygard(1, { context: `See [this](${lead}pay/adr/${nameOf(2)}).` });
  const before = { ...cleanLog(), [`pay/adr/${nameOf(2)}`]: nygard(2), [pathOf(1)]: record('../') };
  expect((await afterEdit(before, EDITS.fix())).files[pathOf(1)]).toBe(record('../../'));
});

it("retires nothing at an acceptance by a link that has another record's title", async () => {
  const before = {
    ...cleanLog(),
    [pathOf(6)]: nygard(6, { status: `Proposed\n\nSupersedes [Write tooling in Go](${nameOf(2)})` }),
  };
  const { files, notes } = await afterEdit(before, EDITS.status(6, 'accepted'));
  expect([files[pathOf(2)], notes]).toEqual([before[pathOf(2)], [expect.stringContaining('seems to supersede')]]);
});

it('relinks by name, where the number has changed', async () => {
  const context = (name) => `See [this](${name}).`;
  const before = { ...cleanLog(), [pathOf(1)]: nygard(1, { context: context('0009-poll-for-new-mail.md') }) };
  expect((await afterEdit(before, EDITS.fix())).files[pathOf(1)]).toBe(nygard(1, { context: context(nameOf(2)) }));
});

describe('an index that people keep', () => {
  const table = (row, last) =>
    `| Id | Record | Status |\n|---|---|---|\n${[1, 2, 3, 4].map(row).join('\n')}\n${last}\n`;
  const byLink = (number) => `| ${linkTo(number)} | Notes | Accepted |`;
  const byCell = (number) => `| ${number} | [Read](${nameOf(number)}) | Accepted |`;

  it.each([
    table(byLink, `| [ADR-0005](${nameOf(4)}) | Notes | Rejected |`),
    table(byLink, `| [This](${nameOf(4)}) | Compress thumbnails as AVIF | Accepted |`),
    table(byCell, `| 5 | [Read](${nameOf(4)}) | Accepted |`),
    table(byCell, '| 5 | To come | Planned |'),
    `${[1, 2, 3, 4].map((number) => `- ${linkTo(number)}\n`).join('')}- [5. Thumbnails](${nameOf(3)})\n`,
  ])('gets no second row for a record that a row names, and that row stays %#', async (page) => {
    const { files, notes } = await afterEdit({ ...cleanLog(), [PAGE]: page }, EDITS.fix());
    expect([files[PAGE], notes]).toEqual([
      page,
      [expect.stringMatching(/md:\d is the row of ADR-0005, and does not link to it/)],
    ]);
  });

  it('gets no second row for a renumbered record whose row has no link', async () => {
    const page = table(byCell, '| 5 | Thumbnails | Accepted |');
    const { files, notes } = await afterEdit({ ...cleanLog(), [PAGE]: page }, EDITS.renumber(5, 8));
    expect([files[PAGE], notes.join()]).toEqual([page, expect.stringContaining('is the row of ADR-0008')]);
  });

  it('gets its row where a first column only counts', async () => {
    const page = table((number) => `| ${number + 1} | ${linkTo(number)} | Accepted |`, '').trimEnd();
    expect((await afterEdit({ ...cleanLog(), [PAGE]: `${page}\n` }, EDITS.fix())).files[PAGE]).toContain(linkTo(5));
  });

  it('takes no status from a record that only shares the number of a dead link', async () => {
    const page = table(byLink, '| [Use Kafka](0005-use-kafka.md) | Notes | Rejected |');
    expect((await afterEdit({ ...cleanLog(), [PAGE]: page }, EDITS.fix())).files[PAGE]).toBe(page);
  });
});

describe('--rule', () => {
  const FILES = {
    ...cleanLog(),
    [pathOf(1)]: nygard(1, { context: `See [it](old/${nameOf(3)}).` }),
    [pathOf(4)]: nygard(9, { title: 'Write tooling in Go' }),
    [pathOf(5)]: nygard(5, CLAIMS_2),
    [PAGE]: [2, 3, 4, 5].map((number) => `- ${linkTo(number)}: Accepted\n`).join(''),
  };
  const edited = (box) => box.ok('git diff --name-only').trim().split('\n');

  it('mends only the findings of the rules that it names, and reports the rest', () => {
    const box = repository(FILES);
    expect(box.rules('verify --fix --rule broken-link --rule number-mismatch')).toEqual([
      'stale-status',
      'stale-index',
    ]);
    expect(edited(box)).toEqual([pathOf(1), pathOf(4)]);
  });

  it('brings the index along with a status that it changes', async () => {
    const { files } = await afterEdit(FILES, EDITS.fix({ rule: ['stale-status'] }));
    expect(files[PAGE]).toBe(FILES[PAGE].replace('Accepted', 'Superseded'));
  });

  it.each([
    ['--fix --rule stale-indx', 'the nearest is stale-index'],
    ['--rule stale-index', '--rule needs --fix'],
    ['--fix --rule stale-path', 'add --drift'],
  ])('refuses %s', (args, cause) => {
    expect(repository(FILES).fails(`adr-guard verify ${args}`, 2)).toContain(cause);
  });
});

it('adds a field behind the whole of a status that wraps', async () => {
  const status =
    '**Status:** Accepted, and carried out in\nthe spring.\nAll parts landed: the queue, and\nits workers.';
  const record = (fields) => `# 6. Use queues for mail\n\n${fields}\n**Owner:** Mail\n\n## Decision\n\nWe do it.\n`;
  const { files } = await afterEdit({ ...cleanLog(), [pathOf(6)]: record(status) }, EDITS.supersede(2, 6));
  expect(files[pathOf(6)].replace(/\[.*\)/, 'it')).toBe(record(`${status}\n**Supersedes:** it`));
});
