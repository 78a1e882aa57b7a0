import { describe, expect, it } from 'vitest';
import { auditChange, blame, blameWriting, findingsOf, listingOf, verdictsOf } from '../support/memory.js';
import { CLAIMS_2, cleanLog, linkTo, nygard, padded, pathOf } from '../support/records.js';

const LOG = cleanLog();
const errorsIn = (findings) => findings.filter((finding) => finding.startsWith('error'));
const pathsIn = async (files) => (await listingOf(files)).records.map(({ path }) => path);

describe('membership', () => {
  const stages = (folder, write) =>
    Object.fromEntries([1, 2].map((stage) => [`${folder}/adr-0004-tooling-step${stage}.md`, write(stage)]));

  it.each([
    [
      'plans',
      stages('docs/plans', (n) => `# ADR-0004: Step ${n}\n\nStatus: Done\n\n## Context\n\nA.\n\n## Decision\n\nB.\n`),
    ],
    ['pages that speak of it', stages('work', (n) => `# Step ${n} of ADR-0004\n\nStatus: Draft\n\n## Context\n\nA.\n`)],
    ['a plan for a record to come', { 'docs/plans/adr-0009-first-step.md': nygard(9) }],
    ['thin pages', stages('audit', (n) => `# Findings ${n}\n\n## Background\n\nA.\n`)],
    [
      'a guide in a folder of tools',
      { 'prompts/adr/draft.md': '# Drafting\n\n## Context\n\nWhy.\n\n## Decision\n\nWhat.\n' },
    ],
    [
      'a guide by its title',
      { 'team/adrs/start.md': '# How to write an ADR\n\n## Context\n\nWhy.\n\n## Decision\n\nWhat.\n' },
    ],
    ['a page with a parent', { 'docs/adr/0004-risks.md': `${nygard(4).replace('\n', `\n\nParent: ${linkTo(4)}\n`)}` }],
    ['a page about it', { 'docs/adr/0004-timings.md': '# Timings\n\nStatus: Draft\n\nTaken for ADR-0004.\n' }],
    ['a page filed aside', { 'docs/adr/reviews/0004-security.md': '# 4. Security\n\nStatus: Approved\n' }],
  ])('leaves out %s', async (_, files) => {
    expect(await pathsIn({ ...LOG, ...files })).toEqual(Object.keys(LOG));
  });

  it('keeps a second log that starts its own series, and blocks there', async () => {
    const second = Object.fromEntries(
      ['adr-001-a', 'adr-002-b', 'adr-002-c'].map((name) => [
        `services/tasks/${name}.md`,
        nygard(Number(name[6]), { title: name }),
      ]),
    );
    expect(await findingsOf({ ...LOG, ...second })).toEqual(['error duplicate-number']);
  });

  it('only warns, whatever the rule and the config, in a folder that resembles a log', async () => {
    const files = {
      'misc/adr-7-a.md': '# Seven\n\n## Context\n\n[b](adr-9-gone.md)\n',
      'misc/adr-7-b.md': '# Again\n\n## Context\n\nB.\n',
    };
    expect(await verdictsOf(files, { rules: { 'broken-link': 'error' } })).toMatchObject(
      ['duplicate-number', 'broken-link'].map((rule) => ({
        rule,
        severity: 'warning',
        spared: 'misc may not be a decision log',
      })),
    );
  });

  it.each([
    ['0004-verdict.md', '# Verdict on ADR-0004\n\nStatus: Done\n\n## Decision\n\nFine.\n', 'warning'],
    ['0004-tracing.md', '# Trace all calls (ADR-0004)\n\nStatus: Accepted\n\n## Proposal\n\nDo.\n', 'error'],
    ['0004-tracing.md', '# ADR-0004: Trace all calls\n\nStatus: Proposed\n\nADR-0004 weighs it.\n', 'error'],
  ])('takes %s, case %#, for a rival', async (name, text, severity) => {
    expect(await findingsOf({ ...LOG, [`docs/adr/${name}`]: text })).toContain(`${severity} duplicate-number`);
  });

  it('does not block a page that begins with a year', async () => {
    expect(
      errorsIn(await blameWriting(LOG, { 'docs/adr/2031-aims.md': '# Aims\n', 'docs/adr/2031-costs.md': '# Costs\n' })),
    ).toEqual([]);
  });

  it('blocks two records with one number, though a doubtful page has it too', async () => {
    const page = { 'docs/adr/0004-rollout-plan.md': '# 4. Rollout plan\n\nStatus: Draft\n\n## Context\n\nA.\n' };
    expect(await findingsOf({ ...LOG, ...page })).toContain('warning duplicate-number');
    expect(await findingsOf({ ...LOG, ...page, 'docs/adr/0004-other.md': nygard(4) })).toContain(
      'error duplicate-number',
    );
  });

  const { [pathOf(3)]: _, ...withoutThird } = LOG;
  const essay = Array.from({ length: 30 }, (_, index) => `rack${index}`).join(' ');

  it.each([
    ['its title', nygard(3), '# Host the shop on bare metal\n\nOnce ADR-0003.\n'],
    ['its text', nygard(3, { context: essay }), `# Hosting\n\nOnce ADR-0003. ${essay}\n`],
  ])('knows a record that has left the log by %s', async (_, was, now) => {
    const files = { ...withoutThird, 'handbook/hosting.md': now };
    expect(await blame([{ ...LOG, [pathOf(3)]: was }], files)).toEqual([[], 0]);
  });

  it('does not take any new page for the deleted record', async () => {
    const files = { ...withoutThird, 'handbook/hosting.md': '# Hosting\n\nSee ADR-0003.\n' };
    expect(await blame([LOG], files)).toEqual([['error removed-record'], 0]);
  });

  it('only warns of a claim on a record that the change moves out', async () => {
    const base = {
      ...LOG,
      [pathOf(3)]: nygard(3, { status: 'Superseded by ADR-5' }),
      [pathOf(5)]: nygard(5, { status: 'Accepted\n\nSupersedes ADR-3' }),
    };
    const { [pathOf(3)]: text, ...rest } = base;
    expect((await blame([base], { ...rest, 'handbook/hosting.md': text }))[0]).toEqual(['warning unknown-target']);
  });

  it('only warns of a file name that a program holds as a bare string', async () => {
    const code = (name) => ({ 'src/make.js': `write("${name}");` });
    const removal = async (name) => (await blame([{ ...LOG, ...code(name) }], { ...withoutThird, ...code(name) }))[0];
    expect(await removal(pathOf(3).replace('docs/adr/', ''))).toEqual(['warning removed-record']);
    expect(await removal(pathOf(3))).toEqual(['error removed-record']);
  });
});

describe('a status', () => {
  it.each([
    [2, nygard(2).replace('## Status\n\nAccepted', 'Stand: Ersetzt'), 'no status of ADR-0002 was found'],
    [2, nygard(2, { status: 'Erstattet' }), 'the status of ADR-0002 was not understood'],
    [2, nygard(2, { status: '🟠' }), 'the status of ADR-0002 was not understood'],
    [6, nygard(6, CLAIMS_2).replace('## Status\n\nAccepted', 'Stand: Entwurf'), 'no status of ADR-0006 was found'],
    [6, nygard(6, { context: 'This ADR supersedes ADR-0002 from 2999-01-01.' }), 'it takes effect only on 2999-01-01'],
  ])('of record %i proves nothing in %j', async (number, text, spared) => {
    const [first] = await verdictsOf({ ...LOG, [pathOf(6)]: nygard(6, CLAIMS_2), [pathOf(number)]: text });
    expect(first).toMatchObject({ rule: 'stale-status', severity: 'warning', spared });
  });

  it.each(['On hold', 'Shelved', '✔️', ':white_check_mark:'])('is plain enough as %s', async (status) => {
    expect(await findingsOf({ ...LOG, [pathOf(6)]: nygard(6, { status }) })).toEqual([]);
  });

  it('is reported when it is misspelt', async () => {
    expect(await findingsOf({ ...LOG, [pathOf(6)]: nygard(6, { status: 'Acepted' }) })).toEqual([
      'warning unknown-status',
    ]);
  });

  it('may be a symbol that the config explains', async () => {
    const files = { [pathOf(1)]: nygard(1, { status: '🟢' }), [pathOf(2)]: nygard(2, { status: '🔴' }) };
    const { records } = await listingOf(files, { statuses: { '🟢': 'accepted' } });
    expect(records.map(({ status }) => status)).toEqual(['accepted', 'other']);
  });
});

describe('a title', () => {
  const untitled = nygard(6).replace(/.*\n/, '');
  const lengthOf = async (base, files, config) =>
    (await blameWriting(base, files, config)).filter((found) => found.endsWith('topic-length'));

  it.each([
    ['docs/adr/0006.md', untitled, []],
    ['docs/adr/0006-dns.md', untitled, ['warning topic-length']],
    ['docs/adr/0006-dns.md', `ADR-0006: Keep our own name servers\n${untitled}`, []],
    ['docs/adr/0006-keep-our-name-servers.md', `## Sketch\n${untitled}`, []],
    ['docs/adr/0006-keep-our-name-servers.md', `# Summary\n${untitled}`, []],
    ['docs/adr/0006-keep-our-name-servers.md', `# DNS\n${untitled}`, ['error topic-length']],
  ])('of %s, case %#, gives %j', async (path, text, findings) => {
    expect(await lengthOf(LOG, { [path]: text })).toEqual(findings);
  });

  it.each([
    ['DNS', undefined, []],
    ['DNS', { preCreate: { maxLength: 99 } }, []],
    ['DNS', { preCreate: { minLength: 10 } }, ['error topic-length']],
    ['Long '.repeat(45), undefined, ['error topic-length']],
  ])('that is short, beside %s and under %j, gives %j', async (earlier, config, findings) => {
    const base = { ...LOG, 'docs/adr/0006-x.md': nygard(6, { title: earlier }) };
    expect(await lengthOf(base, { 'docs/adr/0007-y.md': nygard(7, { title: 'TLS' }) }, config)).toEqual(findings);
  });

  it('has its entities read', async () => {
    const { records } = await listingOf({ [pathOf(1)]: '# 1. Ship na&iuml;ve &#x41;&amp;B tests, not &nosuch;\n' });
    expect(records[0].title).toBe('Ship naïve A&B tests, not &nosuch;');
  });
});

describe('a subject', () => {
  const notice = (text) => nygard(2).replace('## Status', `${text}\n\n## Status`);

  it.each([
    ['> Superseded by ADR-5.', {}, ['error stale-status']],
    ['Builds on ADR-1. Superseded by ADR-5.', {}, []],
    ['Builds on ADR-1.\n\nSuperseded by ADR-5.', {}, []],
    ['Builds on ADR-1.\n\nSuperseded by: ADR-5', {}, ['error stale-status']],
    ['Builds on ADR-1. This ADR is superseded by ADR-5.', {}, ['error stale-status']],
    ['> Superseded by ADR-5.', { context: 'This ADR partly supersedes ADR-3.' }, []],
    ['Superseded by: ADR-5', { context: 'This ADR partly supersedes ADR-3.' }, ['error stale-status']],
  ])('in %j, where ADR-5 has %j, blocks by %j', async (text, fifth, errors) => {
    const findings = await findingsOf({ ...LOG, [pathOf(2)]: notice(text), [pathOf(5)]: nygard(5, fifth) });
    expect(errorsIn(findings)).toEqual(errors);
    expect(findings.join()).toContain('stale-status');
  });
});

describe('noise', () => {
  const sixth = (options) => ({ [pathOf(6, options.title)]: nygard(6, options) });

  it('leaves out a similar record that the new one cites', async () => {
    const title = 'Poll for new mail hourly';
    expect(await blameWriting(LOG, sixth({ title }))).toEqual(['warning similar-title']);
    expect(await blameWriting(LOG, sixth({ title, context: 'It builds on ADR-2.' }))).toEqual([]);
  });

  it.each([
    ['at a lower level', (text) => text.replace('## Consequences', '### Fallout\n\n#### Consequences')],
    ['under another name', (text) => text.replace('## Decision', '## Proposal')],
    ['in a rejected record', (text) => text.replace('Accepted', 'Rejected').replace('## Consequences', '')],
  ])('does not miss a section %s', async (_, change) => {
    expect(await findingsOf({ ...LOG, [pathOf(6)]: change(nygard(6)) })).toEqual([]);
  });

  const inPart = (number, older) => ({
    [pathOf(number)]: nygard(number, { context: `This ADR partly supersedes ADR-${older}.` }),
  });
  const retired = (number, by) => ({ [pathOf(number)]: nygard(number, { status: `Superseded by ADR-${by}` }) });

  it('tells of a one-sided supersession until the log is used to it, and then on request', async () => {
    const [change, habit] = [inPart(6, 3), { ...inPart(4, 1), ...inPart(5, 2) }];
    expect(await blameWriting(LOG, change)).toEqual(['warning one-sided-supersession']);
    expect(await blameWriting({ ...LOG, ...habit }, change)).toEqual([]);
    expect(await findingsOf({ ...LOG, ...habit, ...change })).toHaveLength(Object.keys(habit).length + 1);
  });

  const long = Object.fromEntries(
    Array.from({ length: 24 }, (_, index) => index + 7)
      .filter((number) => number !== 28)
      .map((number) => [`docs/adr/${padded(number)}-x.md`, nygard(number, { title: `Choice number${number}` })]),
  );
  const page = (text) => ({ 'docs/adr/README.md': text });
  const early = (number, by) => ({ ...retired(number, by), [pathOf(by)]: nygard(by, { status: 'Proposed' }) });

  it.each([
    ['one-sided-supersession', {}, page('Accepted records are never edited.'), inPart(6, 3)],
    ['premature-supersession', {}, early(1, 4), early(2, 5)],
    ['unknown-reference', {}, long, sixth({ context: 'See ADR-28.' })],
  ])('keeps %s for a request where the log explains it', async (rule, plain, explained, change) => {
    expect(await blameWriting({ ...LOG, ...plain }, change)).toEqual([`warning ${rule}`]);
    expect(await blameWriting({ ...LOG, ...explained }, change)).toEqual([]);
    expect(await findingsOf({ ...LOG, ...explained, ...change })).toContain(`warning ${rule}`);
  });

  it('keeps a missing section for a request where the record has headings of its own', async () => {
    const under = (heading) => ({ [pathOf(6)]: nygard(6).replace('## Decision', heading) });
    expect(await blameWriting(LOG, under(''))).toEqual(['warning missing-section']);
    expect(await blameWriting(LOG, under('## What it costs'))).toEqual([]);
  });

  it('takes a title with one other key word for a sibling in a long log, unless the config sets the threshold', async () => {
    const change = sixth({ title: 'Host the blog on bare metal' });
    expect(await blameWriting(LOG, change)).toEqual(['warning similar-title']);
    expect(await blameWriting({ ...LOG, ...long }, change)).toEqual([]);
    expect(await blameWriting({ ...LOG, ...long }, change, { preCreate: { similarityThreshold: 0.6 } })).toEqual([
      'warning similar-title',
    ]);
  });

  it('tells of a silent successor only where it lists other records', async () => {
    const lister = { ...retired(1, 6), ...sixth({ status: 'Accepted\n\nSupersedes ADR-1' }) };
    expect(await blameWriting(LOG, retired(2, 5))).toEqual([]);
    expect(await blameWriting({ ...LOG, ...lister }, retired(2, 6))).toEqual(['warning one-sided-supersession']);
  });

  it('lets an open question stand at TBD', async () => {
    expect(await findingsOf({ ...LOG, [pathOf(6)]: `${nygard(6)}\n## Open questions\n\nTBD\n` })).toEqual([]);
  });

  it("does not miss another project's record", async () => {
    expect(await findingsOf({ ...LOG, ...sixth({ context: 'See ADR-40 in the payments repo.' }) })).toEqual([]);
  });

  it.each([
    ['TBD', 'leftover-placeholder'],
    ['_To be decided._', 'leftover-placeholder'],
    ['{Describe the option that was chosen}', 'leftover-placeholder'],
    ['Chosen option: TBD', 'leftover-placeholder'],
    ['TODO: after the trial', 'leftover-placeholder'],
    ['Pending\n\n### Consequences\n\nMany.', 'leftover-placeholder'],
    ['Chosen option: "{title of option 1}", because {why}.', 'leftover-placeholder'],
    ['', 'empty-section'],
  ])('speaks up when a proposal is accepted with the Decision %j', async (decision, rule) => {
    const base = { ...LOG, ...sixth({ status: 'Proposed', decision }) };
    expect((await auditChange([base], { ...LOG, ...sixth({ decision }) })).verdicts).toMatchObject([{ rule }]);
  });

  it('lets a proposal leave its Decision open, and a short one stand', async () => {
    expect(await findingsOf({ ...LOG, ...sixth({ status: 'Proposed', decision: 'TBD' }) })).toEqual([]);
    expect(await findingsOf({ ...LOG, ...sixth({ decision: '`vault`' }) })).toEqual([]);
  });
});
