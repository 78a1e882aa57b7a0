import { describe, expect, it } from 'vitest';
import { policy, readPolicy } from '../../src/engine/edit/edits.js';
import { withSettings } from '../../src/repo/config/add-settings.js';
import { runOn } from '../support/memory.js';
import { padded, upTo } from '../support/records.js';

const record = (number, head) => `# ${number}. Settle matter ${number}\n\n${head}\n\n## Decision\n\nWe do it.\n`;
const logOf = (count, headOf, nameOf = (number) => `docs/adr/${padded(number)}-matter.md`) =>
  Object.fromEntries(upTo(count).map((number) => [nameOf(number), record(number, headOf(number))]));
const configOf = async (files, config) => (await readPolicy(runOn(files, config))).config;
const HEAD = '- Status: accepted\n- Date: 2026-01-31\n- Deciders: Ann\n- Supersedes: none';

describe('what is learnt', () => {
  it('takes the fields, statuses, names and dates that nearly all records keep to, and lists the others', async () => {
    const files = logOf(
      12,
      (number) => `${number === 3 ? 'Status: adopted\nDate: 31/01/2026' : HEAD}${number % 2 ? '\n- Owner: Bo' : ''}`,
    );
    const { config, settings } = await readPolicy(runOn(files));
    expect(config).toEqual({
      requiredFields: ['Status', 'Date', 'Deciders'],
      allowedStatuses: ['proposed', 'accepted', 'rejected', 'deprecated', 'superseded'],
      fileNamePattern: '^\\d{4}-[a-z0-9-]+\\.md$',
      isoDates: true,
    });
    const third = ['docs/adr/0003-matter.md'];
    expect(settings.map(({ breaks }) => breaks.map(({ path }) => path))).toEqual([third, third, [], third]);
  });

  it("takes the log's own words, and the choices of its template", async () => {
    const template = { 'docs/adr/template.md': record('N', 'Status: Draft | Approved | On hold | Withdrawn') };
    expect((await configOf({ ...logOf(4, () => 'Status: Approved'), ...template })).allowedStatuses).toEqual([
      'Draft',
      'Approved',
      'Withdrawn',
      'Deprecated',
      'Superseded',
      'On hold',
    ]);
  });

  it('learns from two records only what their template backs', async () => {
    const files = logOf(2, () => HEAD);
    expect(await configOf(files)).toEqual({});
    const template = { 'docs/adr/template.md': record('N', '- Deciders: [list them]') };
    expect(await configOf({ ...files, ...template })).toEqual({ requiredFields: ['Deciders'] });
  });

  it.each([
    [(number) => `adr/ADR-${number}_Matter_${number}.md`, '^ADR-\\d+_[A-Za-z0-9_-]+\\.md$'],
    [(number) => `adr/2026-01-0${number}-node-2.${number}.md`, '^\\d{4}-\\d{2}-\\d{2}-[a-z0-9.-]+\\.md$'],
    [(number) => `adr/000${number}-matter/README.md`, undefined],
  ])('learns a pattern for names', async (nameOf, pattern) => {
    expect((await configOf(logOf(4, () => HEAD, nameOf))).fileNamePattern).toBe(pattern);
  });

  it('gives each log an override for what they do not share, and leaves what is set', async () => {
    const shop = logOf(
      4,
      () => 'Status: accepted',
      (number) => `shop/adr/${padded(number)}-matter.md`,
    );
    const run = runOn({ ...logOf(4, () => HEAD), ...shop }, { isoDates: false, allowedStatuses: ['accepted'] });
    await policy(run, {});
    expect(JSON.parse(run.repo.files['adr-guard.config.json'])).toEqual({
      isoDates: false,
      allowedStatuses: ['accepted'],
      fileNamePattern: '^\\d{4}-[a-z0-9-]+\\.md$',
      overrides: [
        { dirs: ['docs/adr'], requiredFields: ['Status', 'Date', 'Deciders'] },
        { dirs: ['shop/adr'], requiredFields: ['Status'] },
      ],
    });
  });
});

describe('adding to a config', () => {
  const ADDED = { requiredFields: ['Date', 'Status'] };
  const LINE = '"requiredFields": ["Date", "Status"]';

  it.each([
    ['{}', `{\n  ${LINE}\n}`],
    ['{ "ignore": [] }\n', `{ "ignore": [],\n  ${LINE}\n }\n`],
    ['{\r\n\t"ignore": [] // why, oh why\r\n}', `{\r\n\t"ignore": [], // why, oh why\r\n\t${LINE}\r\n}`],
    ['{\n    "ignore": [],\n    // the end\n}\n', `{\n    "ignore": [],\n    // the end\n    ${LINE},\n}\n`],
  ])('keeps every byte of the JSON %j', (text, expected) => {
    expect(withSettings(text, 'c.json', ADDED)).toBe(expected);
  });

  it('writes under the key of package.json', () => {
    const text = '{\n  "adr-guard": {\n    "ignore": []\n  },\n  "name": "shop"\n}\n';
    expect(withSettings(text, 'package.json', ADDED)).toBe(text.replace('[]', `[],\n    ${LINE}`));
  });

  it('appends to YAML, and to its overrides', () => {
    const text = '# ours\noverrides:\n- dirs: [a]\n  isoDates: true\nignore: [] # none';
    expect(withSettings(text, 'c.yaml', { ...ADDED, overrides: [{ dirs: ['b'] }] })).toBe(
      '# ours\noverrides:\n- dirs: [a]\n  isoDates: true\n- dirs:\n    - b\nignore: [] # none\nrequiredFields:\n  - Date\n  - Status\n',
    );
  });

  it('adds to the overrides of JSON', () => {
    const edited = withSettings('{"overrides":[{"dirs":["a"]}]}', 'c.json', { overrides: [{ dirs: ['b'] }] });
    expect(JSON.parse(edited)).toEqual({ overrides: [{ dirs: ['a'] }, { dirs: ['b'] }] });
  });

  it('refuses YAML that it cannot append to', () => {
    expect(() => withSettings('{ ignore: [] }\n', 'c.yaml', ADDED)).toThrow('settings cannot be added');
  });
});
