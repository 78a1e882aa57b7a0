import { describe, expect, it } from 'vitest';
import { resolveLink } from '../../src/log/references/links.js';
import { MARKUPS, markupLog, pathIn } from '../support/markups.js';
import { findingsOf, logsOf, verdictsOf } from '../support/memory.js';
import { cleanLog, nygard, pathOf } from '../support/records.js';

/** The log with this below the status of record 3, and these other files. */
function logWith(extension, text, others = {}) {
  const { record, statuses } = MARKUPS[extension];
  const third = record('3. Queue mail', `${statuses.section('Accepted')}\n\n${text}`);
  return { ...markupLog(extension), [pathIn(extension, 3)]: third, ...others };
}

const STALE = ['error stale-status'];
const CASES = {
  rst: [
    ['Supersedes :doc:`0001-poll-for-mail`', STALE],
    ['Supersedes :doc:`the first </adr/0001-poll-for-mail>`.', STALE],
    ['Supersedes `<0001-poll-for-mail.rst>`_', STALE],
    ['Supersedes `Polling`_\n\n.. _polling: 0001-poll-for-mail.rst', STALE],
    ['Supersedes polling_\n\n.. _polling: first_\n.. _first:\n   0001-poll-for-mail.rst', STALE],
    ['Supersedes `Polling`__\n\n__ 0001-poll-for-mail.rst', STALE],
    ['Supersedes `_0001 Poll for mail`', STALE],
    ['Supersedes :ref:`ADR-1`', ['warning stale-status']],
    [':Supersedes:\n   - ADR-1', STALE],
    ['.. warning::\n\n   This ADR supersedes ADR-1.', STALE],
    ['Supersedes one clause of\n:doc:`0001-poll-for-mail`; the rest stands.', ['warning one-sided-supersession']],
    ['.. This ADR supersedes ADR-1.', []],
    ['..\n   Old text\n\n   This ADR supersedes ADR-1.', []],
    ['Write it so::\n\n   This ADR supersedes ADR-1.', []],
    ['.. code-block:: text\n\n   This ADR supersedes ADR-1.', []],
    ['Not ``This ADR supersedes ADR-1.``', []],
    ['.. adr-guard-disable-next-line stale-status\n\nSupersedes ADR-1', []],
    ['.. include:: ../../secret', []],
    ['* Write it so::\n\n    This ADR supersedes ADR-1.', []],
    ['Write it so::\n\n> This ADR supersedes ADR-1.', []],
    ['Options\n<<<<<<<\n\nQueue\n=======\n\nGood.', []],
    ['See :doc:`/adr/0001-polling`.', ['error broken-link']],
    ['See :doc:`0009-no-such-record`.', ['error broken-link']],
    ['See :ref:`anywhere-else` and `Context`_.', []],
    ['See `the context <0001-poll-for-mail.rst#background>`_.', ['warning broken-link']],
    ['.. image:: flow.png', ['warning broken-link']],
  ],
  adoc: [
    ['Supersedes xref:0001-poll-for-mail.adoc[]', STALE],
    ['Supersedes link:0001-poll-for-mail.adoc[the first,window=_blank].', STALE],
    ['Supersedes <<0001-poll-for-mail.adoc#,ADR-1>>', STALE],
    ['Supersedes xref:guide:adr/0001-poll-for-mail.adoc[ADR-1]', STALE],
    ['Supersedes ADR1', STALE],
    ['Supersedes::\n* ADR-1', STALE],
    ['WARNING: This ADR supersedes ADR-1.', STALE],
    ['**Supersedes**: None', []],
    ['// This ADR supersedes ADR-1.', []],
    ['Agreed by all.\n// This ADR supersedes ADR-1.', []],
    ['////\nOld text\n\nThis ADR supersedes ADR-1.\n////', []],
    ['[source]\n----\nThis ADR supersedes ADR-1.\n----', []],
    [' This ADR supersedes ADR-1.', []],
    ['[.line-through]#This ADR supersedes ADR-1.#', []],
    ['ifeval::["{status}" == "final"]\nThis ADR supersedes ADR-1.\nendif::[]', []],
    ['// adr-guard-disable-next-line stale-status\nSupersedes ADR-1', []],
    ['include::../../secret[]', []],
    ...[
      '+X+',
      '+++X+++',
      '$$X$$',
      '|===\na|\n----\nX\n----\n|===',
      '|===\nl|X\n|===',
      '|===\n|a\n// | X\n|===',
      '[source]\n.Sample\nX',
    ].map((literal) => [literal.replace('X', 'xref:0009-none.adoc[]'), []]),
    ['[.line-through]*This ADR supersedes ADR-1.*', []],
    ['[.line-through]\nThis ADR supersedes ADR-1.', []],
    ['See xref:0009-no-such-record.adoc[].', ['error broken-link']],
    ['See <<anywhere-else>> and xref:0001-poll-for-mail.adoc#_context[].', []],
    ['See xref:0001-poll-for-mail.adoc#_background[].', ['warning broken-link']],
  ],
};

describe.each(Object.entries(CASES))('%s', (extension, cases) => {
  it.each(cases)('reads %j', async (text, findings) => {
    expect(await findingsOf(logWith(extension, text))).toEqual(findings);
  });

  it('refuses a file past a limit', async () => {
    const [{ message }] = await verdictsOf(logWith(extension, '* a\n'.repeat(300_001)));
    expect(message).toContain('300000 paragraphs');
  });
});

it('is sure of a label that a record gives itself', async () => {
  const log = logWith('rst', 'Supersedes :ref:`Polling`');
  const first = pathIn('rst', 1);
  expect(await findingsOf({ ...log, [first]: `.. _polling:\n\n${log[first]}` })).toEqual(STALE);
});

it.each([
  ['rst', '=======\n 9. Fly\n=======\n\nStatus\n=======\nDraft\n'],
  ['rst', '.. _ADR-9:\n\nADR 0009: Fly\n#####\n\n.. meta::\n   :status: draft\n'],
  ['adoc', ':jbake-status: published\n:verb: Fly\n\n= ADR009: {verb}\nA Team\nv0.1, 1.3.2021\n:page-status: draft\n'],
  ['adoc', '= 9. Fly\n:status: accepted\n:status: draft\n'],
  ['adoc', '= 9. Fly\n:Status: accepted\n:status: draft\n'],
  ['rst', '9. Fly\n======\n\n:Status: Draft_\n\n.. _draft: https://example.org/draft\n'],
  [
    'rst',
    '9. Fly\n======\n\n+----------------+\n| About          |\n+--------+-------+\n| Status | Draft |\n+--------+-------+\n',
  ],
  ['asciidoc', '9. Fly\n======\n\nStatus\n------\n\nDraft\n'],
  ['adoc', '== ADR-9: Fly ==\n\n|===\nh|Status a|Draft\n|===\n'],
])('reads the title and status of this %s: %j', async (extension, text) => {
  const [{ title, status, facts }] = (await logsOf({ [`adr/0009-x.${extension}`]: text })).records;
  expect([title, facts.headingId.number, status]).toEqual(['Fly', 9, 'proposed']);
});

it('takes the status that a reader sees before an attribute, and reports the two', async () => {
  const files = { 'adr/0001-x.adoc': '= 1. Fly\n:status: draft\n\n* Status: approved\n' };
  expect([(await logsOf(files)).records[0].status, await findingsOf(files)]).toEqual([
    'accepted',
    ['error conflicting-status'],
  ]);
});

it('holds markups against each other in one log', async () => {
  const sixth = '= 6. Queue mail\n\n== Status\n\nAccepted\n\nSupersedes link:0002-poll-for-new-mail.md[ADR-2]\n';
  expect(await findingsOf({ ...cleanLog(3), 'docs/adr/0006-queue-mail.adoc': sixth })).toEqual(STALE);
  expect(
    await findingsOf({
      ...cleanLog(3),
      'docs/adr/0002-queue-mail.rst': 'Queue mail\n==========\n\n:Status: Accepted\n\nDecision\n--------\n\nGo.\n',
    }),
  ).toEqual(['error duplicate-number']);
});

it('takes a record that is kept in two markups for one', async () => {
  const files = {
    [pathOf(1)]: nygard(1),
    [pathOf(1).replace('.md', '.rst')]: 'Keep a log\n==========\n\n:Status: Accepted\n',
  };
  expect((await logsOf(files)).records.map(({ path }) => path)).toEqual([pathOf(1)]);
});

it('asks nothing of a toctree with a wildcard', async () => {
  const index = 'Log\n===\n\n.. toctree::\n   :glob:\n\n   0001-poll-for-mail\n   *\n';
  expect(await findingsOf({ ...markupLog('rst'), 'adr/index.rst': index })).toEqual([]);
});

it.each([
  ['rst', '9. Fly\n======\n\n:Status: Accepted\n\n.. admonition:: Option A\n\n   :Status: Rejected\n'],
  ['adoc', '= 9. Fly\n\nStatus:: Accepted\n\n.Option A\n====\nStatus:: Rejected\n====\n'],
])("takes the status in a titled box of %s for that box's own", async (extension, text) => {
  expect(await findingsOf({ [`adr/0009-x.${extension}`]: text })).toEqual([]);
});

it.each([
  ['docs/modules/ROOT/nav.adoc', 'adr/0001-a.adoc'],
  ['docs/modules/guide/partials/list.adoc', 'ROOT:adr/0001-a.adoc'],
  ['docs/modules/ROOT/pages/start.adoc', 'adr/0001-old.adoc'],
  ['shop/modules/ROOT/pages/start.adoc', 'adr/0001-a.adoc'],
])('follows an Antora link from %s to %s', async (from, url) => {
  const path = 'docs/modules/ROOT/pages/adr/0001-a.adoc';
  const logs = await logsOf({ [path]: '= 1. A\n:page-aliases: old.adoc, adr/0001-old.adoc\n' });
  expect(resolveLink(logs, from, url)).toMatchObject({ record: { path }, exact: true });
});

it('names the likely page of a dead Antora link from the top of its module', async () => {
  const folder = 'docs/modules/ROOT/pages/adr';
  const [dead] = await verdictsOf({
    [`${folder}/0001-queues.adoc`]: '= 1. Queues\n\nStatus: Accepted\n',
    [`${folder}/0002-mail.adoc`]: '= 2. Mail\n\nStatus: Accepted\n\nSee xref:adr/0001-queue.adoc[it].\n',
  });
  expect(JSON.stringify(dead.help)).toContain('it probably means adr/0001-queues.adoc');
});
