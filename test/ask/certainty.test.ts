import { describe, expect, it } from 'vitest';
import { fitBrief } from '../../src/cli/answers/brief.js';
import { TextPage } from '../../src/cli/answers/page.js';
import { searchText } from '../../src/cli/answers/search.js';
import { showText } from '../../src/cli/answers/show.js';
import { indexLines } from '../../src/edit/index/lines.js';
import { brief } from '../../src/engine/ask/brief.js';
import { governing } from '../../src/engine/ask/for-files.js';
import { toListing } from '../../src/engine/ask/listing.js';
import { search } from '../../src/engine/ask/search.js';
import { show } from '../../src/engine/ask/show.js';
import { painter } from '../../src/report/colour.js';
import { renderGraph } from '../../src/report/graph.js';
import { governedText, listingText } from '../../src/report/table.js';
import { listingOf, logsOf, runOn, verdictsOf } from '../support/memory.js';
import { cleanLog, linkTo, nygard, pathOf } from '../support/records.js';
import { pageOf, siteOf, textsOf } from '../support/site.js';

const paint = painter(false);
const page = () => new TextPage({ paint, columns: undefined });
const logWith = (parts) => ({
  ...cleanLog(6),
  'src/mail.ts': '// See ADR-0002.\n',
  ...Object.fromEntries(Object.entries(parts).map(([number, own]) => [pathOf(+number), nygard(+number, own)])),
});
const governors = async (files) => (await governing(runOn(files), ['src/mail.ts']))[0].decisions.map(({ id }) => id);
const active = async (files) => toListing(await logsOf(files), { active: true }).records.map(({ number }) => number);
const says = (context) => ({ context });

it.each([
  ['a plain claim', { 4: says('This ADR supersedes ADR-0002.') }, undefined],
  ['a part that is described freely', { 4: says('This supersedes the retry policy of ADR-0002.') }, undefined],
  ['a status with a remark', { 2: { status: 'Superseded by ADR-0004 (the poller moved to a worker)' } }, undefined],
  [
    'loose words that the old status bears out',
    { 2: { status: 'Superseded' }, 4: says('This supersedes ADR-0002, but keeps its limits.') },
    undefined,
  ],
  [
    'loose words of both records',
    {
      2: says('The retry policy is superseded by ADR-0004.'),
      4: says('This effectively supersedes a part of ADR-0002.'),
    },
    undefined,
  ],
  ['a plain amendment', { 4: says('This ADR amends ADR-0002.') }, undefined],
  ['a hedge', { 4: says('This effectively supersedes ADR-0002.') }, 'neither record clearly says so'],
  [
    'a hedge on a part',
    { 4: says('This effectively supersedes a part of ADR-0002.') },
    'neither record clearly says so',
  ],
  ['a hedged amendment', { 4: says('This effectively amends ADR-0002.') }, 'neither record clearly says so'],
  ['a report', { 5: says('ADR-0004 supersedes ADR-0002.') }, 'only a third record says so'],
  ['a reported amendment', { 5: says('ADR-0004 amends ADR-0002.') }, 'only a third record says so'],
  ['a later day', { 4: says('This ADR supersedes ADR-0002 from 2999-01-01.') }, 'it takes effect only on 2999-01-01'],
  [
    'an undecided successor',
    { 4: { status: 'On hold', context: 'This ADR supersedes ADR-0002.' } },
    'ADR-0004 may not be in force',
  ],
  [
    'an undecided successor of a part',
    { 4: { status: 'On hold', context: 'This ADR supersedes the retry section of ADR-0002.' } },
    'ADR-0004 may not be in force',
  ],
  ['an undecided amendment', { 4: { status: 'On hold', context: 'Amends ADR-0002.' } }, 'ADR-0004 may not be in force'],
  [
    'a link with the number of another record',
    { 4: { status: `Accepted\n\nSupersedes ${linkTo(2).replace('ADR-0002', 'ADR-0003')}` } },
    'the reference may mean another record',
  ],
])('weighs %s, for the listing and the rules alike', async (_, parts, reason) => {
  const files = logWith(parts);
  const { supersessions, amendments } = await listingOf(files);
  expect([...supersessions, ...amendments].map((pair) => [pair.new, pair.old, pair.certain, pair.reason])).toEqual([
    [pathOf(4), pathOf(2), !reason, reason],
  ]);
  if (!reason) return;
  for (const { fix, doubt } of await verdictsOf(files)) if (fix?.pair) expect(doubt).toBe(reason);
  expect(await show(runOn(files), '2', 100)).toMatchObject({ current: [pathOf(2)], changes: [], replacements: [] });
  expect([await governors(files), await active(files)]).toEqual([['ADR-0002'], [1, 2, 3, 4, 5, 6]]);
});

const weighed = async (parts) => {
  const { supersessions, amendments } = await listingOf(logWith(parts));
  return [...supersessions, ...amendments].map(({ certain }) => certain);
};

describe.each([
  ['an amendment', (tail) => ({ 4: says(`This ADR amends ADR-0002${tail}.`) })],
  ['an amendment in a field', (tail) => ({ 4: { status: `Accepted\n\nAmends: ADR-0002${tail}` } })],
  ['an amendment in the passive', (tail) => ({ 4: says(`ADR-0002 is amended by this ADR${tail}.`) })],
  ['a part', (tail) => ({ 4: says(`This ADR supersedes the retry section of ADR-0002${tail}.`) })],
  ['a part that follows', (tail) => ({ 4: says(`This ADR supersedes ADR-0002's retry section${tail}.`) })],
  ['a successor', (tail) => ({ 2: { status: 'Deprecated' }, 4: says(`This supersedes ADR-0002${tail}.`) })],
  ['a successor in a status', (tail) => ({ 2: { status: `Superseded by ADR-0004${tail}` } })],
])('the words after %s', (_, partsWith) => {
  it.each([
    ' (unconfirmed)',
    ' (tentative)',
    ' (to be confirmed)',
    ' (proposed)',
    ' (fingers crossed)',
    ' (the board has yet to agree)',
    ', I think',
    ', in theory',
    ', pending legal review',
    ', subject to board approval',
    ', but nobody is sure',
    ' once the move is done',
  ])('leave it uncertain:%s', async (tail) => {
    expect(await weighed(partsWith(tail))).toEqual([false]);
  });

  it.each(['', ' (the limit of five tries)', ', because queues are cheaper'])('leave it certain:%s', async (tail) => {
    expect(await weighed(partsWith(tail))).toEqual([true]);
  });
});

it.each([
  [{ 2: { status: 'Superseded by ADR-0004 or ADR-0005' } }, [false, false]],
  [{ 4: says('This ADR amends ADR-0002 and ADR-0003, I think.') }, [false, false]],
  [{ 4: says('This ADR amends ADR-0002 (mail interval).') }, [true]],
  [{ 4: says('This ADR amends ADR-0002 by adding a limit.') }, [true]],
  [{ 4: says('This ADR amends ADR-0002 to allow retries.') }, [true]],
  [{ 4: says('This ADR amends ADR-0002: retries are now capped.') }, [true]],
  [{ 4: says('The retry section of ADR-0002 is superseded by this ADR.') }, [true]],
  [{ 4: says('Hopefully the retry section of ADR-0002 is superseded by this ADR.') }, [false]],
  [{ 4: says('I think ADR-0002 is amended by this ADR.') }, [false]],
  [{ 4: says('This ADR amends ADR-0002. That takes effect after the move.') }, [false]],
  [{ 2: { status: 'Superseded by ADR-0004 (unconfirmed)' }, 4: says('See ADR-0002.') }, [false]],
  [{ 2: { status: 'Superseded by ADR-0004 (unconfirmed)' }, 4: says('This supersedes ADR-0002.') }, [true]],
  [
    {
      2: says('**Superseded in part by ADR-0004\nand ADR-0005**\n(see the notes): the limit is gone. The rule stands.'),
    },
    [true, true],
  ],
])('weighs %j', async (parts, expected) => {
  expect(await weighed(parts)).toEqual(expected);
});

it.each([
  ['in all respects', { certain: true, partial: false }],
  ['for good', { certain: true, partial: false }],
  ['for retries only', { certain: true, partial: true }],
  ['in the retry section', { certain: true, partial: true }],
  ['for the reasons above', { certain: false }],
  ['in 2030', { certain: false }],
  ['in Q3', { certain: false }],
  ['in the long run', { certain: false }],
])('reads "supersedes ADR-0002 %s"', async (tail, expected) => {
  const { supersessions } = await listingOf(logWith({ 4: says(`This ADR supersedes ADR-0002 ${tail}.`) }));
  expect(supersessions).toMatchObject([expected]);
});

describe('a passing remark', () => {
  const files = logWith({ 5: says('ADR-0004 supersedes ADR-0002 and reverts the trial.') });
  const MAY = 'may be superseded by ADR-0004';

  it('is uncertain in the list and in each graph', async () => {
    const listing = await listingOf(files);
    const ids = new Map(listing.records.map(({ path, id }) => [path, id]));
    expect(listingText(listing, ids, () => '', paint)).toContain(`Poll for new mail  (${MAY})`);
    expect(renderGraph(listing, 'text', false, paint)).toContain('may supersede ADR-0002');
    expect(renderGraph(listing, 'mermaid', false, paint)).toContain('-.->|"may supersede"|');
    expect(renderGraph(listing, 'dot', false, paint)).toContain('[label="may supersede", style=dotted]');
  });

  it('is uncertain in each question', async () => {
    const shown = await show(runOn(files), '2', 100);
    const uncertain = [{ relation: 'superseded', by: 'ADR-0004', reason: 'only a third record says so' }];
    expect(shown.record).toMatchObject({ uncertain });
    expect(shown.lineage[0].supersededBy).toMatchObject([{ certain: false, reason: 'only a third record says so' }]);
    const text = showText(shown, page(), false);
    expect(text).toContain(
      `In force now: ADR-0002 itself\nUncertain: ADR-0002 ${MAY}, but only a third record says so`,
    );
    expect(text).not.toMatch(/in part|(?<!may be )superseded by/);
    expect(governedText(await governing(runOn(files), ['src/mail.ts']), paint)).toContain(`(${MAY})`);
    expect(searchText(await search(runOn(files), 'poll', 5), page())).toContain(`(${MAY})`);
    expect(fitBrief(await brief(runOn(files), []), Infinity).markdown).toContain(
      '- May be superseded by ADR-0004 (uncertain:',
    );
  });

  it('is uncertain on the site', async () => {
    const site = await siteOf(files);
    expect(textsOf(site[pageOf(pathOf(2))], 'notice', 'p')).toEqual([
      'In force.',
      'It may be superseded by ADR-0004 Write tooling in Go, but only a third record says so.',
    ]);
    expect(textsOf(site['index.html'], 'row', 'pointer')).toEqual(['May be superseded by ADR-0004']);
    expect(textsOf(site['map.html'], 'picture', 'tie')).toEqual(['may be superseded by']);
  });
});

it.each([
  [{ 5: says('ADR-0004 supersedes ADR-0002.') }, 'In force', `Accepted (uncertain: superseded by ${linkTo(4)})`],
  [{ 5: says('ADR-0004 amends ADR-0002.') }, 'In force', `Accepted (uncertain: amended by ${linkTo(4)})`],
  [{ 4: says('This ADR supersedes ADR-0002.') }, 'Retired', `Accepted (→ ${linkTo(4)})`],
])('writes an index row that is read back as current: %j', async (parts, group, status) => {
  const files = logWith(parts);
  const index = indexLines(await logsOf(files), 'docs/adr', 'docs/adr/README.md').join('\n');
  expect(index.split('## ').find((part) => part.includes(`| Poll for new mail | ${status} |`))).toMatch(
    RegExp(`^${group}`),
  );
  const verdicts = await verdictsOf({ ...files, 'docs/adr/README.md': `# Log\n\n${index}\n` });
  expect(verdicts.filter(({ rule }) => rule === 'stale-index')).toEqual([]);
});

describe('what is in force', () => {
  const PROPOSED = { status: `Proposed\n\nSupersedes ${linkTo(2)}` };

  it('is not a rival proposal', async () => {
    const files = logWith({ 2: { status: `Superseded by ${linkTo(4)}` }, 5: PROPOSED });
    expect([await governors(files), await active(files)]).toEqual([['ADR-0004'], [1, 3, 4, 5, 6]]);
  });

  it('is nothing while the only successor is proposed', async () => {
    expect(await governors(logWith({ 2: { status: `Superseded by ${linkTo(5)}` }, 5: PROPOSED }))).toEqual([]);
  });

  it('is the successor of a record whose status was left behind', async () => {
    const files = logWith({ 4: says('This ADR supersedes ADR-0002.') });
    expect([await governors(files), await active(files)]).toEqual([['ADR-0004'], [1, 3, 4, 5, 6]]);
  });

  it('is nothing where the successor of an accepted record is deprecated', async () => {
    const files = logWith({ 4: { status: 'Deprecated', context: 'This ADR supersedes ADR-0002.' } });
    expect(showText(await show(runOn(files), '2', 100), page(), false)).toContain(
      'Not in force: ADR-0002 is replaced, and no successor in force was found',
    );
  });

  it('is not a record that cannot be read, which a note names', async () => {
    const run = runOn({ ...logWith({}), [pathOf(2)]: `<<<<<<< a\n${nygard(2)}=======\n>>>>>>> b\n` });
    expect((await governing(run, ['src/mail.ts']))[0].decisions).toEqual([]);
    expect(run.notes.all).toEqual([expect.stringContaining(`${pathOf(2)} cannot be read`)]);
  });
});
