import fc from 'fast-check';
import { expect, it } from 'vitest';
import { runDriftRules } from '../../src/engine/check/run-rules.js';
import { readOutside } from '../../src/engine/drift/outside-files.js';
import { watchListOf } from '../../src/engine/drift/watch-list.js';
import { readVersion } from '../../src/engine/read/versions.js';
import { suspectFinder } from '../../src/log/references/suspects.js';
import { WORDS } from '../support/citations.js';
import { blame, runOn } from '../support/memory.js';
import { cleanLog, nameOf, nygard, pathOf, upTo } from '../support/records.js';

const LOG = { ...cleanLog(), [pathOf(2)]: nygard(2, { status: 'Deprecated' }) };
const LOGS = [
  LOG,
  { ...LOG, 'mkdocs.yml': '' },
  { ...LOG, 'docusaurus.config.js': '', 'docs/adr/0006-mail in bulk.md': nygard(6, { status: 'Deprecated' }) },
  { ...LOG, 'pay/decisions/PAY-ADR-0001-cards.md': nygard(1), 'pay/decisions/PAY-ADR-0009-cash.md': nygard(9) },
];

/** What the rules say of a file that is scanned whatever it holds, and its suspects. */
async function judged(log, path, text) {
  const run = runOn({ ...log, [path]: text });
  const { tree, logs } = await readVersion(run, run.repo.workTree());
  const files = readOutside(run, tree, logs, [path], [], () => true);
  return {
    findings: runDriftRules({ logs, settings: run.settings, files, losses: [] }).map(({ message }) => message),
    suspects: suspectFinder(watchListOf(run, { tree, logs }).citations)(path, text),
  };
}

const joined = (...parts) =>
  fc
    .tuple(...parts.map((part) => (Array.isArray(part) ? fc.constantFrom(...part) : part)))
    .map((pieces) => pieces.join(''));

const id = joined(
  ['ADR-', 'ADR ', 'ADRs ', 'adr', 'ADR #', 'ADR\u2011', 'ADR No. ', '**ADR** ', 'ADR&nbsp;', 'PAY-ADR-', 'ADR-Pay-'],
  ['0001', '3', '0002', '0044', '0001a', '0003.1'],
  ['', '', ', 0002', ' and 44', '/0044', ',\u00a00003', ' & 2'],
);
const name = fc.constantFrom(nameOf(1), nameOf(2), '0044-gone.md', '0001-other.md', '0006-mail in bulk.md');
const address = joined(
  ['docs/adr/', 'adr/', '../docs/adr/', '/docs/adr/', './', '', 'decisions/', 'https://example.com/docs/adr/'],
  fc.oneof(
    name,
    name.map((one) => one.replace('.md', '')),
    name.map((one) => one.replace(/^\d+-|\.md$/g, '')),
  ),
  ['', '', '', '#status', '#gone', '/', '.'],
  // With no number and no folder of the log, nothing shows that the heading is a record's.
).filter((written) => !written.includes('#') || /adr\/|\d/.test(written));
const citation = fc.oneof(
  id,
  fc.constantFrom(...WORDS.certain),
  fc
    .tuple(
      fc.constantFrom(
        '@',
        '`@`',
        '_@_',
        '詳細は@を参照',
        '[it](@)',
        '[@](@)',
        '[it](<@>)',
        '`it <@>`_',
        ':doc:`@`',
        'xref:@[it]',
        '\n\n[a]: @\n\n[a]',
      ),
      address,
    )
    .map(([form, written]) => form.replaceAll('@', written)),
);

it('finds a suspect in every file that a rule objects to', async () => {
  const place = fc.constantFrom('README.md', 'docs/guide.md', 'docs/a.rst', 'docs/a.adoc', 'a.txt', 'src/a.py');
  const seen = { objected: 0, passed: 0 };
  const property = fc.asyncProperty(fc.constantFrom(...LOGS), place, citation, async (log, path, written) => {
    const { findings, suspects } = await judged(
      log,
      path,
      `${path.endsWith('.py') ? '# ' : ''}See ${written} first.\n`,
    );
    if (!suspects.length) expect(findings).toEqual([]);
    seen.objected += Number(findings.length > 0);
    seen.passed += Number(!suspects.length);
  });
  await fc.assert(property, { numRuns: fc.readConfigureGlobal().numRuns * 4 });
  expect(Math.min(seen.objected, seen.passed)).toBeGreaterThan(20);
});

it.each([
  ['src/a.py', `# ADR-0001, ADRs 3 and 4, and ${pathOf(5)}.\n`],
  ['docs/guide.md', `[One](adr/${nameOf(1)}), \`${pathOf(3)}\`, docs/adr/ and [a plan](2024-plan.md).\n`],
])('finds none in %s, which cites only records in force', async (path, text) => {
  expect(await judged(LOG, path, text)).toEqual({ findings: [], suspects: [] });
});

it.each([
  ['docs/Decision Records', 'README.md', '[it](docs/Decision%20Records/0001-old.md)'],
  ['docs/décisions', 'README.md', '[it](docs/d%C3%A9cisions/0001-old.md)'],
  ['docs/adr', 'docs/adr/lint.py', '# See ./0001-old.md'],
  ['docs/adr', 'docs/guide.md', '[it](adr\\0001-old.md)'],
  ['docs/adr', 'README.md', `[it](docs/adr/${nameOf(1)}?plain=1#gone)`],
  ['docs/adr', 'a.py', '# See https://example.com/docs/adr/0006%20In%20bulk.md'],
])('suspects a reference to %s that %s spells in its own way', async (folder, path, text) => {
  const records = { ...LOG, 'docs/adr/0006 In bulk.md': nygard(6, { status: 'Deprecated' }) };
  const log = Object.entries(records).map(([at, record]) => [at.replace('docs/adr', folder), record]);
  expect((await judged(Object.fromEntries(log), path, `${text}\n`)).suspects).not.toEqual([]);
});

it('takes a page for an index by its links, though each of them is sound', async () => {
  const rows = (count) => upTo(count).map((number) => `- [ADR-000${number}](adr/${nameOf(number)})\n`);
  const listed = { ...cleanLog(), 'docs/all-adrs.md': rows(5).join('') };
  expect(await blame([listed], { ...listed, 'docs/all-adrs.md': rows(4).join('') })).toEqual([
    ['warning stale-index'],
    0,
  ]);
  expect(await blame([listed], { ...listed, [pathOf(6)]: nygard(6) })).toEqual([['warning stale-index'], 0]);
});

it('does not take a copy of an old citation for a move of it', async () => {
  const old = `# As ADR-0002 asks.\n${'x = 1\n'.repeat(100)}`;
  const base = { ...LOG, 'a.py': old };
  expect(await blame([base], { ...base, 'a.py': `${old}y = 2\n` })).toEqual([[], 0]);
  expect(await blame([base], { ...base, 'a.py': 'y = 2\n', 'b.py': old })).toEqual([[], 0]);
  expect(await blame([base], { ...base, 'a.py': `${old}y = 2\n`, 'b.py': old })).toEqual([
    ['warning retired-citation'],
    0,
  ]);
});
