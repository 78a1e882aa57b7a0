import { describe, expect, it } from 'vitest';
import { audit } from '../../src/engine/check/audit.js';
import { conclude } from '../../src/engine/check/checks.js';
import { needsOf, runRules } from '../../src/engine/check/run-rules.js';
import { toReport } from '../../src/report/report.js';
import { RULE_NAMES } from '../../src/rules/registry.js';
import { blame, logsOf, runOn } from '../support/memory.js';
import { CLAIMS_2, cleanLog, linkTo, nygard, pathOf, without } from '../support/records.js';

const moved = (files, from, to) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path.replace(from, to), text]));

const CLEAN = cleanLog();
const STALE = { ...CLEAN, [pathOf(4)]: nygard(4, CLAIMS_2) };

describe('a finding is new', () => {
  it('when the change brings it', async () => {
    expect(await blame([CLEAN], STALE)).toEqual([['error stale-status'], 0]);
  });

  it('when there is no base at all', async () => {
    expect(await blame([], STALE)).toEqual([['error stale-status'], 0]);
  });

  it('when it was only a warning', async () => {
    const vague = { ...CLEAN, [pathOf(4)]: nygard(4, { context: 'This effectively supersedes ADR-2.' }) };
    expect(await blame([vague], STALE)).toEqual([['error stale-status'], 0]);
  });

  it('when the same fault is made a second time', async () => {
    const twice = { ...STALE, [pathOf(5)]: nygard(5, { context: 'This ADR supersedes ADR-0003.' }) };
    expect(await blame([STALE], twice)).toEqual([['error stale-status'], 1]);
  });

  it('when it takes both sides of a merge', async () => {
    const [ours, theirs] = ['Bill in whole cents', 'Queue outgoing mail'].map((title) => ({
      [pathOf(6, title)]: nygard(6, { title }),
    }));
    const bases = [ours, theirs].map((side) => ({ ...CLEAN, ...side }));
    expect(await blame(bases, { ...CLEAN, ...ours, ...theirs })).toEqual([['error duplicate-number'], 0]);
  });

  it('when its waiver is taken away', async () => {
    const waived = { ...STALE, [pathOf(4)]: `${STALE[pathOf(4)]}\n<!-- adr-guard-disable-file stale-status -->\n` };
    expect(await blame([waived], STALE)).toEqual([['error stale-status'], 0]);
  });
});

describe('a finding is old', () => {
  it.each([
    ['an unrelated record is added', { ...STALE, [pathOf(6)]: nygard(6) }],
    ['its lines move', { ...STALE, [pathOf(4)]: STALE[pathOf(4)].replace('## Context', 'A note.\n\n## Context') }],
    ['its record is renamed', moved(STALE, 'write-tooling-in-go', 'tooling')],
    ['its log is moved', moved(STALE, 'docs/adr', 'decisions')],
  ])('when %s', async (_, files) => {
    expect(await blame([STALE], files)).toEqual([[], 1]);
  });

  it('when either side of a merge had it', async () => {
    expect(await blame([CLEAN, STALE], STALE)).toEqual([[], 1]);
  });
});

describe('a rule gets the part of the change that it needs', () => {
  const CITED = {
    ...CLEAN,
    [pathOf(3)]: nygard(3, { context: `As ${linkTo(2)} says.` }),
    'mail.ts': '// See ADR-0002',
  };

  it('removed records, with their citations in any file', async () => {
    expect(await blame([CITED], without(CITED, pathOf(2)))).toEqual([['error removed-record'], 0]);
    const inCode = { ...CLEAN, 'mail.ts': CITED['mail.ts'] };
    expect(await blame([inCode], without(inCode, pathOf(2)))).toEqual([['error removed-record'], 0]);
    expect(await blame([CLEAN], without(CLEAN, pathOf(2)))).toEqual([[], 0]);
  });

  it.each(['md', 'mdx'])('a removed .%s record, that a link with no extension cites', async (extension) => {
    const page = 'docs/adr/0002-poll-for-new-mail';
    const files = { ...CLEAN, [pathOf(3)]: nygard(3, { context: 'See [this](./0002-poll-for-new-mail).' }) };
    const base = moved(files, `${page}.md`, `${page}.${extension}`);
    expect((await blame([base], without(files, pathOf(2))))[0]).toContain('error removed-record');
  });

  it('added records, and none that was renamed', async () => {
    const short = { ...CLEAN, [pathOf(6, 'Go')]: nygard(6, { title: 'Go' }) };
    expect((await blame([CLEAN], short))[0]).toContain('error topic-length');
    expect(await blame([short], moved(short, '0006-go', '0006-golang'))).toEqual([[], 0]);
  });

  it('revised records, also when nothing else is found', async () => {
    const reworded = { ...CLEAN, [pathOf(2)]: nygard(2, { decision: 'We do the opposite.' }) };
    expect(await blame([CLEAN], reworded)).toEqual([[], 0]);
    expect(await blame([CLEAN], reworded, { rules: { 'rewritten-decision': 'error' } })).toEqual([
      ['error rewritten-decision'],
      0,
    ]);
  });

  it('earlier records, whose categories stay allowed', async () => {
    const filed = (number) => ({ [pathOf(number)]: `---\ncategory: billing\n---\n${nygard(number)}` });
    expect(await blame([CLEAN], { ...CLEAN, ...filed(6) })).toEqual([['error unknown-category'], 0]);
    expect(await blame([{ ...CLEAN, ...filed(5) }], { ...CLEAN, ...filed(5), ...filed(6) })).toEqual([[], 0]);
  });

  it.each(RULE_NAMES.filter((name) => needsOf(name).length))('and %s is never run without it', async (name) => {
    const context = { logs: await logsOf(CLEAN), settings: runOn(CLEAN).settings };
    expect(() => runRules([name], context)).toThrow('was not fetched');
  });
});

it('tells content by its id, and not by what the cache happens to hold', async () => {
  const [one, other] = [await logsOf(CLEAN), await logsOf({ ...CLEAN, [pathOf(1)]: `${nygard(1)}\n` })];
  const isSame = one.records.map(({ contentId }, order) => contentId === other.records[order].contentId);
  expect(isSame).toEqual([false, true, true, true, true]);
});

it('leaves a remedy as actions, for each front end to word', async () => {
  const run = runOn(STALE);
  const concluded = conclude(run, await audit(run, { tree: run.repo.workTree(), tips: [] }), 'main');
  expect(concluded.findings[0].help.actions).toEqual([{ command: 'supersede', args: ['2', '--by', '4'] }]);
  expect(toReport(concluded, [], false, 'yarn adr-guard').findings[0].help).toBe(
    'run `yarn adr-guard supersede 2 --by 4`, then commit the changes',
  );
});
