import { describe, expect, it } from 'vitest';
import { findingsOf, verdictsOf } from '../support/memory.js';
import { CLAIMS_2, cleanLog, linkTo, nameOf, nygard, pathOf } from '../support/records.js';

const withSixth = (options, others = {}) => ({ ...cleanLog(), [pathOf(6)]: nygard(6, options), ...others });

describe('severities', () => {
  it('follow the config', async () => {
    expect(await findingsOf(withSixth(CLAIMS_2), { rules: { 'stale-status': 'warning' } })).toEqual([
      'warning stale-status',
    ]);
    expect(
      await findingsOf(withSixth({ context: 'See ADR-40.' }), { rules: { 'unknown-reference': 'error' } }),
    ).toEqual(['error unknown-reference']);
    expect(await findingsOf(withSixth({ context: 'See ADR-40.' }), { rules: { 'unknown-reference': 'off' } })).toEqual(
      [],
    );
  });

  it('name the setting that makes a warning an error', async () => {
    const [{ message }] = await verdictsOf(withSixth({ context: 'See ADR-40.' }), {
      rules: { 'unknown-reference': 'error' },
    });
    expect(message).toContain('`rules.unknown-reference`');
  });

  it('never turn a guess into an error', async () => {
    expect(
      await findingsOf(withSixth({ context: 'This effectively supersedes ADR-2.' }), {
        rules: { 'stale-status': 'error' },
      }),
    ).toEqual(['warning stale-status']);
  });

  it('treat an unknown status as possibly retired, until `statuses` explains it', async () => {
    const files = withSixth(CLAIMS_2, { [pathOf(2)]: nygard(2, { status: 'Vervangen door ADR-6' }) });
    expect(await findingsOf(files)).toEqual(['warning stale-status', 'warning unknown-status']);
    expect(await findingsOf(files, { statuses: { vervangen: 'superseded' } })).toEqual([]);
  });
});

describe('a cause is reported once', () => {
  it.each([
    ['This ADR supersedes ADR-40.', 'error unknown-target'],
    ['This ADR supersedes [ADR-40](0040-gone.md).', 'error unknown-target'],
    ['This ADR supersedes ADR-6.', 'error supersession-cycle'],
    ['This supersedes ADR-2.\n\nSupersedes: ADR-2', 'error stale-status'],
    ['See [a](0040-gone.md) and [b](0040-gone.md).', 'error broken-link'],
  ])('%j', async (context, finding) => {
    expect(await findingsOf(withSixth({ context }))).toEqual([finding]);
  });

  it.each(['[proposed | accepted | superseded by [ADR-0009](0009-sample.md)]', '[proposed | rejected | deprecated]'])(
    'takes the unfilled status %s for a placeholder and for nothing else',
    async (status) => {
      const config = { rules: { 'missing-status': 'warning' } };
      expect(await findingsOf(withSixth({ status }), config)).toEqual(['warning leftover-placeholder']);
    },
  );
});

it.each(['md', 'mdx', 'markdown'])('finds a .%s page behind a link that has no extension', async (extension) => {
  const linking = { context: 'See [the guide](../guide).' };
  expect(await findingsOf(withSixth(linking, { [`docs/guide.${extension}`]: '# Guide\n' }))).toEqual([]);
  expect(await findingsOf(withSixth(linking))).toEqual(['warning broken-link']);
});

describe('waivers', () => {
  const waiver = '<!-- adr-guard-disable-next-line stale-status -->';

  it.each([
    ['at the claim', withSixth({ context: `${waiver}\nAs agreed, this ADR\nsupersedes ADR-2.` })],
    ['at the status', withSixth(CLAIMS_2, { [pathOf(2)]: nygard(2, { status: `${waiver}\nAccepted` }) })],
    [
      'for the file',
      withSixth({ ...CLAIMS_2, decision: '<!-- adr-guard-disable-file broken-link, stale-status -- agreed -->\nYes.' }),
    ],
  ])('count %s', async (_, files) => {
    expect(await findingsOf(files)).toEqual([]);
  });

  it.each([
    ['for another rule', `<!-- adr-guard-disable-next-line broken-link -->\n${CLAIMS_2.context}`],
    ['for another line', `${waiver}\nHello.\n${CLAIMS_2.context}`],
    ['in code', `\`<!-- adr-guard-disable-file stale-status -->\`\n\n${CLAIMS_2.context}`],
  ])('do not count %s', async (_, context) => {
    expect(await findingsOf(withSixth({ context }))).toEqual(['error stale-status']);
  });
});

describe('links', () => {
  it.each([
    `./${nameOf(2)}#status`,
    nameOf(2).replace('.md', ''),
    `../${nameOf(2).replace('.md', '/')}`,
    nameOf(2).replace('.md', '.html'),
    `/${pathOf(2)}`,
    '/guide/setup',
    '../../../other/adr/0009-x.md',
    'https://git.invalid/adr/0009-x.md',
    'my%20notes.txt',
    '..',
  ])('accepts %s', async (url) => {
    expect(await findingsOf(withSixth({ context: `See [it](${url}).` }, { 'docs/adr/my notes.txt': '' }))).toEqual([]);
  });

  it.each(['../../src/gone.ts', `../plans/${nameOf(6)}`])('only warns of %s, and offers no fix', async (url) => {
    expect(await verdictsOf(withSixth({ context: `See [it](${url}).` }))).toMatchObject([
      { rule: 'broken-link', severity: 'warning', fix: undefined },
    ]);
  });

  it('does not guess when the number and the slug point at different records', async () => {
    expect(await verdictsOf(withSixth({ context: 'See [it](0003-poll-for-new-mail.md).' }))).toMatchObject([
      { severity: 'error', fix: { kind: 'undecided' } },
    ]);
  });
});

describe('conventions', () => {
  it('leave a consistent log quiet, whatever its style', async () => {
    const files = Object.fromEntries(
      [1, 2, 3, 4, 5, 6].map((number) => [
        `adr/d${number}_x.md`,
        `# Choice ${number} of six\n\nStatus: Gültig\n\n## Warum\n\nDarum.\n`,
      ]),
    );
    expect(await findingsOf(files)).toEqual([]);
  });

  it('name the section that the others have', async () => {
    const verdicts = await verdictsOf({ ...cleanLog(), [pathOf(6)]: nygard(6).replace('## Consequences', '') });
    expect(verdicts.map(({ message }) => message)).toEqual([expect.stringContaining('no "Consequences" section')]);
  });

  it('do not take further reading in a README for an index', async () => {
    expect(await findingsOf({ ...cleanLog(), 'docs/adr/README.md': `Start with ${linkTo(1)}.` })).toEqual([]);
  });
});
