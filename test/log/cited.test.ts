import { expect, it } from 'vitest';
import { citedBy, cites, mayCite } from '../../src/log/references/cited.js';
import { possibleRecords } from '../../src/log/references/resolution.js';
import { resolveReference } from '../../src/log/references/resolve.js';
import { logsOf } from '../support/memory.js';

const record = (title, body = '', front = '') =>
  `${front}# ${title}\n\n## Status\n\nAccepted\n\n## Decision\n\n${body}\n`;

const LOG = {
  'docusaurus.config.js': '',
  'docs/adr/0042-queues.md': record('Use queues', '', '---\nslug: messaging\n---\n\n'),
  'docs/adr/0043-café.md': record('Serve coffee'),
  'docs/adr/0044-billing/README.md': record('Bill monthly'),
};

// `cites` and `mayCite` resolve only the references that could mean the record. They must miss none.
it.each([
  'ADR-42',
  '`0042-queues.md`',
  '[it](0042-queues.md)',
  '[it](0042-QUEUES.md)',
  '[it](0042-old-name.md)',
  '[it](0017-queues.md)',
  '[it](./queues)',
  '[it](./messaging)',
  '[it](%30%30%34%32-%71ueues.md)',
  '[it](0017-cafe\u0301.md) and ADR-43',
  '[it](0044-billing/)',
  '[it](https://example.com/adr/0042-queues)',
  '[ADR-43](0042-queues.md)',
])('finds what resolving every reference finds in %s', async (text) => {
  const from = 'docs/adr/0050-other.md';
  const logs = await logsOf({ ...LOG, [from]: record('Other', `See ${text}.`) });
  const author = logs.byPath.get(from);
  const { links = [], mentions = [] } = author.facts;
  const possible = [...links, ...mentions].flatMap((clues) => possibleRecords(resolveReference(logs, from, clues)));
  const others = logs.records.filter((other) => other !== author);
  expect(others.some((other) => possible.includes(other))).toBe(true);
  // Later questions are answered in another way than the first ones.
  for (let round = 0; round < 5; round++) {
    for (const other of others) {
      expect(mayCite(logs, author, other)).toBe(possible.includes(other));
      expect(cites(logs, author, other)).toBe(citedBy(logs, author).has(other));
    }
  }
});
