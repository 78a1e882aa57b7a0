import { describe, expect, it } from 'vitest';
import { formatOf } from '../../src/formats/registry.js';
import { afterEdit, EDITS } from '../support/editing.js';
import { findingsOf } from '../support/memory.js';
import { cleanLog, linkTo, nygard, pathOf, RETIRED_BY_6, without } from '../support/records.js';
import { repository } from '../support/sandbox.js';

const PAGE = 'docs/adr/README.md';
const LOG = { ...cleanLog(6), [pathOf(2)]: nygard(2, RETIRED_BY_6), [pathOf(4)]: nygard(4, { status: 'On ice' }) };

const indexed = async (files, page = PAGE) =>
  (
    await afterEdit(
      { ...(page !== PAGE && { [page]: `${formatOf(page).write.heading(1, 'Log')}\n` }), ...files },
      EDITS.index(),
    )
  ).files[page];

describe.each(['md', 'rst', 'adoc'])('the generated index of a README.%s', (extension) => {
  const page = `docs/adr/README.${extension}`;

  it.each([
    ['a paragraph', (text) => text.replace(/\n\n.*adr-guard:index:end/, '\n\nAsk Billing first.$&')],
    ['words beside a status', (text) => text.replace('Accepted', 'Accepted by Billing')],
    ['words in a heading', (text) => text.replace('In force', 'Billing')],
  ])('is not written over %s that someone added', async (_, add) => {
    const files = { ...LOG, [page]: add(await indexed(LOG, page)) };
    await expect(afterEdit(files, EDITS.index())).rejects.toThrow(/Billing.*is between its index markers/);
    const after = await afterEdit(files, EDITS.status(3, 'deprecated'));
    expect([after.files[page], after.notes]).toEqual([files[page], [expect.stringContaining('would be lost')]]);
  });

  it('keeps a title that someone changed, while the status follows', async () => {
    const noted = (text) => text.replace('bare metal', 'bare metal (ask Billing)');
    const { files, notes } = await afterEdit(
      { ...LOG, [page]: noted(await indexed(LOG, page)) },
      EDITS.status(3, 'deprecated'),
    );
    expect(files[page]).toBe(noted(await indexed(without(files, page), page)));
    expect(notes).toEqual([expect.stringContaining('keeps "Host the shop on bare metal (ask Billing)"')]);
  });

  it('is written anew where records were retitled, deleted or given another status', async () => {
    const changed = {
      ...without(LOG, pathOf(5)),
      [pathOf(2)]: nygard(2),
      [pathOf(3)]: nygard(3, { title: 'Rent servers', status: 'Rejected' }),
    };
    expect(await indexed({ ...changed, [page]: await indexed(LOG, page) }, page)).toBe(await indexed(changed, page));
  });

  it('is written anew by --fix where a merge left a conflict in it', async () => {
    const [ours, theirs] = await Promise.all(
      [5, 6].map((number) => indexed(without(cleanLog(6), pathOf(number)), page)),
    );
    const start = ours.indexOf('\n', ours.lastIndexOf('Accepted', ours.indexOf('ADR-0006'))) + 1;
    const sideOf = (text) => text.slice(start, text.indexOf('\n', text.lastIndexOf('Accepted')) + 1);
    const conflict = `<<<<<<< HEAD\n${sideOf(ours)}=======\n${sideOf(theirs)}>>>>>>> topic\n`;
    const files = { ...cleanLog(6), [page]: ours.replace(sideOf(ours), conflict) };
    expect(await findingsOf(files)).toEqual(['error unreadable-record']);
    expect((await afterEdit(files, EDITS.fix())).files[page]).toBe(await indexed(cleanLog(6), page));
  });
});

it.each([
  ['a column', (text) => text.replace('| Status |', '$& Owner |').replace('| --- | --- | --- |', '$& --- |')],
  ['a cell past the last column', (text) => text.replace('| Accepted |', '$& ask Billing |')],
  ['a comment', (text) => text.replace('| Accepted |', '| Accepted <!-- ask Billing --> |')],
  ['a link', (text) => text.replace('| Accepted |', '| Accepted [1](https://example.com/vote) |')],
  ['the title of a link', (text) => text.replace('.md)', '.md "ask Billing")')],
  ['a symbol', (text) => text.replace('| Accepted |', '| Accepted ⭐ |')],
  ['a row with no link', (text) => text.replace(`| ${linkTo(3)}`, '| ADR-0007 | To come | Proposed |\n$&')],
  ['a side of a conflict', (text) => text.replace('## Retired', '<<<<<<< HEAD\nOurs.\n=======\n>>>>>>> topic\n$&')],
])('loses no text in %s', async (_, add) => {
  const files = { ...LOG, [PAGE]: add(await indexed(LOG)) };
  await expect(afterEdit(files, EDITS.index())).rejects.toThrow('would be lost');
});

it('leaves a conflict that reaches outside the block', async () => {
  const page = `<<<<<<< HEAD\nOurs.\n=======\nTheirs.\n>>>>>>> topic\n\n${await indexed(LOG)}`;
  const { files, notes } = await afterEdit({ ...LOG, [PAGE]: page }, EDITS.fix());
  expect([files[PAGE], notes.join()]).toEqual([page, expect.stringContaining('outside the generated index')]);
});

it('takes a table that a formatter has padded for its own', async () => {
  const padded = (await indexed(LOG)).replaceAll(' |', '     |').replaceAll('---', '-------');
  expect(await indexed({ ...LOG, [PAGE]: padded })).toBe(await indexed(LOG));
});

it('knows by history a title and a status that the record no longer has', () => {
  const box = repository({ ...LOG, [pathOf(4)]: nygard(4, { title: 'Try `another` language', status: 'On ice' }) });
  box.ok('adr-guard index --write');
  box.save().record(4).save().ok('adr-guard index --write');
  expect(box.read(PAGE)).toContain('| Write tooling in Go | Accepted |');
});

it('takes a title with an address for its own', async () => {
  const files = { ...LOG, [pathOf(3)]: nygard(3, { title: 'Call https://shop.example/v1 directly' }) };
  const { notes } = await afterEdit({ ...files, [PAGE]: await indexed(files) }, EDITS.status(1, 'deprecated'));
  expect(notes).toEqual([]);
});

describe('a record that was never committed', () => {
  const DRAFT = 'docs/adr/0007-use-grpc-between-services.md';
  function indexedDraft() {
    const box = repository(LOG).write({ [DRAFT]: nygard(7, { title: 'Use gRPC between services' }) });
    box.ok('adr-guard index --write');
    return box;
  }

  it('keeps a title cell that someone rewrote', () => {
    const box = indexedDraft();
    box.write({ [PAGE]: box.read(PAGE).replace('Use gRPC between services', 'Ask Billing first') });
    expect(box.ok('adr-guard index --write')).toContain('keeps "Ask Billing first"');
    expect(box.read(PAGE)).toContain('| Ask Billing first |');
  });

  it('may be retitled, since its file name holds the old title', () => {
    const box = indexedDraft().write({ [DRAFT]: nygard(7, { title: 'Speak plain HTTP inside' }) });
    expect(box.ok('adr-guard index --write')).not.toContain('note');
    expect(box.read(PAGE)).toContain('| Speak plain HTTP inside |');
  });

  it('may be deleted', () => {
    const box = indexedDraft();
    box.ok(`rm ${DRAFT} && adr-guard index --write && adr-guard verify`);
    expect(box.read(PAGE)).not.toContain('gRPC');
  });
});

it('knows a conflict by markers of any length', async () => {
  const page = await indexed(LOG);
  const [open, middle, close] = [...'<=>'].map((mark) => mark.repeat(12));
  const files = { ...LOG, [PAGE]: page.replace(/^.*bare metal.*\n/m, `${open} HEAD\n$&${middle}\n${close} topic\n`) };
  expect((await afterEdit(files, EDITS.fix())).files[PAGE]).toBe(page);
});

it('finds no fault with the row of a record that may be superseded', async () => {
  const guess = nygard(6, { context: 'ADR-0003 supersedes ADR-0002 and reverts the trial.' });
  const { files } = await afterEdit({ ...cleanLog(), [pathOf(6)]: guess }, EDITS.index());
  expect(files[PAGE]).toContain('| Accepted (uncertain: superseded by');
  expect(await findingsOf(files)).not.toContain('warning stale-index');
});

it('says what supersedes a record whose status does not, and finds no fault with that row', async () => {
  const { files } = await afterEdit(
    { ...cleanLog(), [pathOf(6)]: nygard(6, { context: 'This ADR supersedes ADR-0002.' }) },
    EDITS.index(),
  );
  expect(files['docs/adr/README.md']).toContain('| Accepted (→ [ADR-0006]');
  expect(await findingsOf(files)).toEqual(['error stale-status']);
  expect((await afterEdit(files, EDITS.fix())).files['docs/adr/README.md']).toContain('| Superseded by [ADR-0006]');
});
