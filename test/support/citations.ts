import { pathOf } from './records.js';

// Ways to write a reference to record 2, which is "Poll for new mail".

const NAME = pathOf(2).slice('docs/adr/'.length);

/** Words that read alike in a record, on a page and in a comment. */
export const WORDS = {
  certain: [
    'As ADR-0002 asks.',
    'It rounds down (ADR 2).',
    'See ADRs 1 and 2.',
    'See ADR-0001/0002.',
    'Compare ADR-0001/ADR-0002.',
    'Follows `ADR-0002`.',
    'It keeps to the long-term ADR-0002 plan.',
    'A read-only ADR-0002 worker.',
    'The company-wide ADR-0002 rule.',
    'Decided in ADR-0002 (2024).',
    'Ref:ADR-0002',
    'ADR-0002 of our own repository says so.',
    'As in acme-billing ADR-6. Ours is ADR-0002.',
    '詳細はADR-0002を参照',
    `Read ${pathOf(2)} first.`,
    `Read \`${NAME}\` first.`,
  ],
  notCertain: [
    'See harbour:ADR-0002.',
    'See acme/harbour ADR-0002.',
    'See acme/harbour#ADR-0002.',
    'See harbour/ADR-0002.',
    'See ADR-0002 from our old booking repo.',
    'See ADR-0002 of the billing repository.',
    "See the billing repository's ADR-0002.",
    'As in acme-billing ADR-0002.',
    'As in `acme-billing` ADR-0001 (text), ADR-0002 (images).',
    'It takes the fleet-k8s ADR-0002 route.',
    'It is as in Acme SDK ADR-0002.',
    'From acme-billing#12, ADR-0002.',
    'Ids look like ADR-0002.',
    'Write `ADR-0002` to cite.',
    'It reads MAX_ADR_0002.',
    'It draws adr-0002-flow.png.',
    'It runs migration 0002.',
    'See https://example.invalid/ADR-0002 too.',
    `See https://example.invalid/acme/billing/blob/main/${pathOf(2)} too.`,
    `See billing/${pathOf(2)} too.`,
    'See [ADR-0002](https://example.invalid/talk).',
  ],
};

/** Texts whose reading depends on the kind of file. */
export const FILES = {
  certain: [
    ['src/a.py', '"""Rounds down, as ADR-0002 asks."""'],
    ['src/a.sql', "-- it's in ADRs 0001 and 0002"],
    ['src/a.ts', 'throw new Error("floats are banned, see ADR-0002");'],
    ['src/a.ts', `read("${pathOf(2)}");`],
    ['src/a.yml', '# As in acme-billing\nname: acme-shop\n# ADR-0002'],
    ['mkdocs.yml', `nav:\n  - adr/${NAME}`],
    ['sidebars.js', `export default ['adr/${NAME.slice(0, -3)}'];`],
    ['docs/guide.md', `[2. Poll](adr/${NAME})`],
    ['docs/guide.md', `See [0002].\n\n[0002]: adr/${NAME}`],
    ['docs/guide.md', `See [[${NAME.slice(0, -3)}]].`],
    ['docs/guide.md', `| Id | Title |\n|---|---|\n| 2 | [Poll](adr/${NAME}) |`],
    ['docs/guide.md', '# Guide\n\n## ADR-0002: Polling for mail\n\nIt holds.'],
    ['docs/guide.rst', `See :doc:\`adr/${NAME.slice(0, -3)}\`.`],
    ['tools/adr_lint.py', '# Per ADR-0002.'],
  ],
  notCertain: [
    ['src/a.ts', 'const id = adr2 + load("ADR-0002");'],
    ['src/a.ts', '// Matches "superseded by ADR-0002".'],
    ['src/a.ts', `make("${NAME}");`],
    ['src/a.py', 'rate = adr-2  # ADR 2 USD'],
    ['src/a.yml', '# As in acme-billing\n# ADR-0002.'],
    ['test/a.test.ts', "expect(id).toBe('ADR-0002'); // ADR-0002 is the seed."],
    ['test/a.test.ts', `write('${pathOf(2)}');`],
    ['tools/adr_lint.py', '# ADR-0002 has four digits.'],
    ['docs/guide.md', '```\nADR-0002\n```'],
    ['docs/guide.md', `    cat ${pathOf(2)}`],
    ['docs/guide.md', 'Text. <!-- Superseded by ADR-0002 -->'],
    ['docs/guide.md', 'As in `acme-billing`\nADR-0002.'],
    ['docs/guide.rst', 'Like so::\n\n   ADR-0002'],
    ['docs/guide.adoc', '----\nADR-0002\n----'],
    ['DECISIONS.md', '# Decisions\n\n## ADR-0002: Round to cents\n\nADR-0002 holds.'],
  ],
};
