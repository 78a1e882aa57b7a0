import { describe, expect, it } from 'vitest';
import { commitIn, joinedToHub, withHub } from '../support/organisation.js';
import { cleanLog, LOG_ABOUT_CODE, nameOf, nygard, pathOf } from '../support/records.js';
import { COMMIT, guardedRepository } from '../support/sandbox.js';

const linkTo = (name, ref = 'main') => `https://forge.example/acme/hub/blob/${ref}/docs/adr/${name}`;
const RETIRED = 'warning retired-citation: org:ADR-0002 is superseded (see org:ADR-0006), but is cited here';

/** What the commit hook says of these files, which are then taken back. The early exit must agree with the full check. */
function saidOf(box, files) {
  box.ok('adr-guard pre-commit');
  box.write(files).ok('git add -A');
  const isSilent = box.run('adr-guard pre-commit').output === '';
  const { findings, notes } = box.json('pre-commit --no-cache');
  expect(isSilent).toBe(findings.length + notes.length === 0);
  box.ok('git reset -q --hard');
  return findings.map(({ severity, rule, message }) => `${severity} ${rule}: ${message}`);
}

const commenting = (box, words) => saidOf(box, { 'src/a.ts': `// As ${words} requires.\n` });

describe('a citation', () => {
  it.each([
    ['fetch', 'adr-guard fetch'],
    ['a check', 'rm -rf .git/adr-guard && echo "# org:ADR-0004" > b.py && git add b.py'],
  ])('of a record in force leaves early, once %s has read the copy', (_, reading) => {
    const box = joinedToHub();
    box.ok(`${reading} && adr-guard pre-commit && git reset -q --hard`);
    box.write({ 'a.py': '# org:ADR-0001\n' });
    box.ok('git add -A && GIT_TRACE="$PWD/../trace" adr-guard pre-commit');
    expect(box.read('../trace')).not.toContain('ls-tree');
  });

  it('means the external record in each of its forms, and ours when it is bare', () => {
    const box = joinedToHub();
    const forms = [
      'org:ADR-0002',
      'org/ADR-0002',
      'org ADR-2',
      'Org ADR 2',
      'org **ADR-2**',
      'ADR-2 (org)',
      'ADR-2 in the org log',
      'org-ADR-2',
      'acme/hub#ADR-2',
      'ADR-2 in acme/hub',
      linkTo(nameOf(2)),
      `org:${pathOf(2)}`,
    ];
    expect(forms.map((form) => [form, ...commenting(box, form)])).toEqual(forms.map((form) => [form, RETIRED]));
    const quiet = [
      'ADR-0002',
      'org:ADR-0006',
      'org ADR-6',
      'other:ADR-0002',
      linkTo(nameOf(2), 'v1.0'),
      linkTo('0040-new.md', 'topic'),
    ];
    expect(quiet.flatMap((form) => commenting(box, form))).toEqual([]);
  });

  it('is only warned of where it leads nowhere, in code and in a record', () => {
    const box = joinedToHub({ config: { rules: { 'unknown-reference': 'error' } } });
    const unknown = 'warning unknown-reference: org:ADR-0040 matches no record';
    const dead = `warning broken-link: the link to ${linkTo('0003-old-name.md')} leads to no record of org`;
    expect(commenting(box, 'org:ADR-0040')).toEqual([unknown]);
    expect(commenting(box, linkTo('0003-old-name.md'))).toEqual([dead]);
    const context = `See org ADR-0040 and [hosting](${linkTo('0003-old-name.md')}).`;
    expect(saidOf(box, { [pathOf(6)]: nygard(6, { context }) }).sort()).toEqual([dead, unknown]);
  });

  it('is bare where there is no log of our own, and `verify` and `init` take that log', () => {
    const box = joinedToHub({ files: {} });
    expect([commenting(box, 'ADR-0002'), commenting(box, 'ADR-0003')]).toEqual([[RETIRED], []]);
    expect(box.ok('adr-guard init')).toContain('for the external log org');
    expect(box.write({ 'a.py': '# ADR-0002\n' }).json('verify --drift')).toMatchObject({
      records: 6,
      findings: [{ path: 'a.py' }],
    });
    expect(box.json('changes --base HEAD').governing).toMatchObject([{ id: 'org:ADR-0006', files: ['a.py'] }]);
    expect([box.has('docs/adr'), box.json('show 2').record.id]).toEqual([false, 'org:ADR-0002']);
  });

  it('is judged by the latest fetch, also after the hook has learnt that it was sound', () => {
    const box = joinedToHub();
    expect([1, 2].flatMap(() => commenting(box, 'org:ADR-0003'))).toEqual([]);
    commitIn(box, 'hub', { [pathOf(3)]: nygard(3, { status: 'Deprecated' }) }).ok('adr-guard fetch');
    box.write({ 'src/a.ts': '// As org:ADR-0003 requires.\n' });
    expect(box.ok(COMMIT)).toContain('org:ADR-0003 is deprecated');
  });

  it('stops no commit while the log is not fetched, and plain `verify` then passes only on our own records', () => {
    const box = withHub();
    expect(box.write({ 'a.py': '# org:ADR-0002\n' }).ok(COMMIT)).toContain('run `adr-guard fetch`');
    expect(box.write({ 'b.py': '# ADR-0002\n' }).ok(COMMIT)).toBe('');
    expect(box.ok('adr-guard verify')).toContain('run `adr-guard fetch`');
    expect(withHub({ files: {} }).fails('adr-guard verify', 2)).toContain('run `adr-guard fetch`');
  });
});

describe('an exception', () => {
  const SLEEP = { 'src/a.py': 'sleep(1)\n' };

  it.each([
    { status: 'Accepted\n\nSupersedes org:ADR-0004' },
    { status: 'Accepted\n\nSupersedes: org/ADR-4' },
    { status: 'Accepted\n\n**Supersedes:** org ADR-4' },
    { status: 'Accepted\n\nSupersedes org **ADR-0004**' },
    { status: 'Accepted\n\nSupersedes ADR-4 (org)' },
    { context: 'This ADR supersedes **ADR-4** in the org log.' },
    { context: 'This ADR supersedes org ADR-0004.' },
    { context: `This ADR supersedes [ADR-0004](${linkTo(nameOf(4))}).` },
  ])('blocks nothing, leaves our own record alone, and lifts the pattern: %j', (options) => {
    const box = joinedToHub({ log: { enforce: true } });
    expect(saidOf(box, SLEEP)).toEqual(['warning violated-decision: org:ADR-0004 forbids this line']);
    expect(box.record(6, options).ok(COMMIT)).toBe('');
    expect(box.json('list').supersessions).toEqual([
      { new: pathOf(6), old: `org:${pathOf(4)}`, partial: false, pending: false, certain: true, isException: true },
    ]);
    expect(saidOf(box, SLEEP)).toEqual([]);
  });

  it('is written by `new`, `supersede` and `amend`, and shown as such', () => {
    const box = joinedToHub();
    box.ok(
      `adr-guard new "Write tooling in Rust" --supersedes org:4 && adr-guard amend org:ADR-0003 --by 2 && ${COMMIT}`,
    );
    expect(box.ok('adr-guard show org:4')).toContain(
      "ADR-0006  Write tooling in Rust (this repository's exception to org:ADR-0004)",
    );
    expect(box.json('show org:3').record.changedBy).toEqual(['ADR-0002']);
    expect(box.json('supersede org:4 --by 6').changes).toEqual([]);
    expect(box.fails('adr-guard status org:3 deprecated', 2)).toContain(
      'is in the external log org, which is read-only',
    );
    expect(box.fails('adr-guard supersede org:1 --by org:3', 2)).toContain('read-only');
  });

  it.each(['decisions', 'team', 'project'])(
    'is never taken for a claim on our own record, in a log named %s',
    (name) => {
      const box = joinedToHub();
      const { org } = JSON.parse(box.read('adr-guard.config.json')).externalLogs;
      const forms = [`${name}:ADR-0002`, `${name} ADR-2`, `${name}/ADR-0002`];
      box
        .configure({ externalLogs: { [name]: org } })
        .write({ 'a.py': forms.map((form) => `# See ${form}\n`).join('') })
        .save();
      for (const form of [...forms, `${name}:2`, `${name}:ADR-0044`]) {
        const said = saidOf(box, { [pathOf(6)]: nygard(6, { status: `Accepted\n\nSupersedes ${form}` }) });
        expect([form, ...said.filter((one) => !one.includes(`${name}:ADR-0044`))]).toEqual([form]);
      }
      for (const form of [`${name}:2`, `${name}:ADR-0002`]) {
        const record = `---\nstatus: accepted\nsupersedes: "${form}"\n---\n\n# Keep mail in a queue\n`;
        expect([
          form,
          ...saidOf(box, { [pathOf(6)]: record }).filter((one) => /status|supersession/.test(one)),
        ]).toEqual([form]);
      }
      expect(box.json('renumber 2 9 --dry-run').changes.map(({ path }) => path)).not.toContain('a.py');
      expect(box.ok(`adr-guard supersede ${name}:4 --by 5 && adr-guard graph`)).toContain(
        `supersedes ${name}:ADR-0004`,
      );
      expect(box.json('changes --base HEAD').changes).toMatchObject([{ kind: 'supersedes', other: { log: name } }]);
    },
  );

  it('names the bare citations whose meaning the first record changes', () => {
    const box = joinedToHub({ files: { 'a.py': '# org:ADR-0001\n# ADR-0001\n' } });
    expect(box.ok('adr-guard new "Write tooling in Rust" --supersedes 4')).toMatch(
      /put "org:" in front .* in a.py:2\n/,
    );
  });

  it('is not needed where the log is not enforced', () => {
    expect(saidOf(joinedToHub(), SLEEP)).toEqual([]);
  });
});

it('retires a record of ours for an external one, and points those who cite it there', () => {
  const box = joinedToHub();
  expect(box.fails('adr-guard supersede 3 --by org:2', 2)).toContain('org:ADR-0002 is not in force');
  box.ok(`adr-guard supersede 3 --by org:5 && adr-guard verify --strict && ${COMMIT}`);
  expect(box.read(pathOf(3))).toBe(nygard(3, { status: 'Superseded by org:ADR-0005' }));
  expect([box.json('show 3').current, box.json('supersede 3 --by org:5').changes]).toEqual([[`org:${pathOf(5)}`], []]);
  expect(box.write({ 'a.py': '# ADR-0003\n' }).ok(COMMIT)).toContain('ADR-0003 names what took its place');
});

it("has `renumber` leave and name each id that may be an external log's", () => {
  const unsure = ['org: ADR-0002', 'see the org repo, ADR-0002', 'org:ADR-0004, ADR-0002', 'org ADR-4 and ADR-2'];
  const lines = (...words) => words.map((one) => `call()  # ${one}\n`).join('');
  const theirs = ['ADR-0002 in org', 'org ADRs 4, 2'];
  const box = joinedToHub();
  box.write({ 'a.py': lines(...unsure, ...theirs, 'ADR-0002, unlike org:ADR-0004') }).save();
  const noted = box.ok('adr-guard renumber 2 9').match(/(?<=a\.py:)\d/g);
  expect(noted.sort()).toEqual(['1', '2', '3', '4']);
  expect(box.read('a.py')).toBe(lines(...unsure, ...theirs, 'ADR-0009, unlike org:ADR-0004'));
});

it('only warns of a missing decision where the copy may be older than the record that is cited', () => {
  const hub = { [pathOf(7)]: nygard(7, { status: 'Proposed' }) };
  const box = joinedToHub({ config: { requireDecisionFor: ['db/**'] }, hub });
  const verdicts = ['org:ADR-0008', 'org:ADR-0007', 'org:ADR-0002', 'ADR-0008', 'org:ADR-0003'].map((id) => {
    const { findings } = box.write({ 'db/a.sql': `-- ${id}\n` }).json('verify --base HEAD');
    return findings.find(({ rule }) => rule === 'missing-decision')?.severity;
  });
  expect(verdicts).toEqual(['warning', 'warning', 'error', 'error', undefined]);
});

it('has `fetch` say which settings of the shared policy changed', () => {
  const config = (value) => ({ 'adr-guard.config.json': JSON.stringify({ isoDates: true, ...value }) });
  const box = joinedToHub({ config: { extends: 'org' }, hub: config({}) });
  commitIn(box, 'hub', config({ requiredFields: ['Deciders'], ignore: ['drafts/**'] }));
  expect(box.ok('adr-guard fetch')).toContain('the policy that you extend has changed: requiredFields\n');
  expect(box.json('fetch').logs).toMatchObject([{ policy: [] }]);
});

it('answers `search`, `show`, `for` and `brief` with external records, each under its own path', () => {
  const box = joinedToHub({
    hub: {
      [pathOf(5)]: nygard(5, { decision: 'We use zebras.' }).replace('## Status', 'Scope: `img/**`\n\n## Status'),
    },
  });
  box.write({ 'src/a.ts': '// org:ADR-0002\n' });
  const fifth = { id: 'org:ADR-0005', log: 'org', path: `org:${pathOf(5)}` };
  expect(box.json('search zebras').results).toMatchObject([{ ...fifth, current: [fifth.path] }]);
  expect(box.json('search org:ADR-5').results).toMatchObject([fifth]);
  expect(box.json('show org:2')).toMatchObject({
    current: [`org:${pathOf(6)}`],
    citedBy: { files: [{ path: 'src/a.ts' }] },
  });
  expect(box.json('show 2').citedBy.files).toEqual([]);
  expect(box.json('for src/a.ts img/b.png').files.map(({ decisions }) => decisions.map(({ id }) => id))).toEqual([
    ['org:ADR-0006'],
    [fifth.id],
  ]);
  expect(box.ok('adr-guard brief')).toMatch(/org:ADR-0005[\s\S]*We use zebras/);
});

describe('a log inside the repository', () => {
  function withSubmodule(files = {}) {
    const box = commitIn(guardedRepository({ 'README.md': '# Shop\n', ...files }), 'hub', LOG_ABOUT_CODE);
    box.ok('git submodule add -q ../hub vendor/org');
    return box.save();
  }

  it('is found in a submodule, by id and by link, and is never written', () => {
    const box = withSubmodule(cleanLog());
    expect(['org:ADR-2', `vendor/org/${pathOf(2)}`].map((form) => commenting(box, form))).toEqual([
      [RETIRED],
      [RETIRED],
    ]);
    expect(box.json('show org:2').record.path).toBe(`vendor/org/${pathOf(2)}`);
    expect(box.fails('adr-guard new "Write tooling in Rust" --dir vendor/org/docs/adr', 2)).toContain(
      'belongs to another repository',
    );
    expect(box.fails(`adr-guard status vendor/org/${pathOf(1)} deprecated`, 2)).toContain('read-only');
    expect(box.ok('git -C vendor/org status --short')).toBe('');
  });

  it('is asked for where its submodule is not checked out, and is then no log of ours either', () => {
    const box = withSubmodule({ ...cleanLog(), 'a.py': '# See org ADR-2.\n' });
    box.ok('git submodule -q deinit -f vendor/org');
    expect(box.json('renumber 2 9 --dry-run').changes.map(({ path }) => path)).not.toContain('a.py');
    box.ok('git rm -rq docs && git submodule add -q ../hub decisions && git submodule -q deinit -f decisions');
    expect(box.save().ok('adr-guard init')).toContain('git submodule update --init decisions');
    expect(box.has('docs/adr')).toBe(false);
  });

  it('is no log in a submodule that holds none', () => {
    const box = commitIn(
      guardedRepository({ ...cleanLog(), [pathOf(2)]: nygard(2, { status: 'Deprecated' }) }),
      'lib',
      { 'a.c': '' },
    );
    box.ok('git submodule add -q ../lib core');
    expect(commenting(box.save(), 'core ADR-2')).toEqual([expect.stringContaining(': ADR-0002 is deprecated')]);
  });

  it('is a folder that the config names, which is then no log of ours', () => {
    const vendored = Object.fromEntries(
      Object.entries(LOG_ABOUT_CODE).map(([path, text]) => [path.replace('docs/adr', 'company/decisions'), text]),
    );
    const box = guardedRepository({ ...cleanLog(), ...vendored });
    box.configure({ externalLogs: { org: { path: 'company/decisions' } } }).save();
    expect([commenting(box, 'org:ADR-2'), box.json('list').records.length]).toEqual([[RETIRED], 5]);
  });

  it('is not read through a link that leads out', () => {
    const box = withHub({ log: { url: undefined, path: 'hub' } });
    box.ok('ln -s ../hub hub');
    expect(box.fails('adr-guard show org:2', 2)).toContain('does not have the external log org');
  });
});

describe('the hub', () => {
  function hubOfThree() {
    const box = guardedRepository();
    box.ok(
      `git remote set-url origin git@forge.example:acme/hub.git && git config url."${box.base}/".insteadOf git@forge.example:`,
    );
    const naming = (name, url) => JSON.stringify({ externalLogs: { [name]: { url } } });
    commitIn(box, 'billing', {
      ...cleanLog(),
      [pathOf(1)]: nygard(1).replace('## Status', 'Scope: `src/**`\n\n## Status'),
      'adr-guard.config.json': naming('arch', 'https://forge.example/acme/hub'),
      'src/pay.ts': '// Ours: ADR-0003.\n// Theirs: arch:ADR-0003.\n',
    });
    commitIn(box, 'mail', {
      'adr-guard.config.json': naming('org', 'ssh://git@forge.example/acme/hub.git'),
      'a.go': '// ADR-3\n',
    });
    commitIn(box, 'web', {
      'adr-guard.config.json': naming('org', 'https://forge.example/other/hub'),
      'a.js': '// org:ADR-3\n',
      'README.md': `See [hosting](${linkTo(nameOf(3))}).\n`,
    });
    const externalLogs = Object.fromEntries(['billing', 'mail', 'web'].map((name) => [name, { url: `../${name}` }]));
    box.configure({ externalLogs }).save().ok('adr-guard fetch');
    return box;
  }

  it("sees who cites a record, by each repository's own config", () => {
    const box = hubOfThree();
    expect(box.json('show 3').citedBy.repositories).toEqual([
      { log: 'billing', files: [{ path: 'src/pay.ts', lines: [2] }] },
      { log: 'mail', files: [{ path: 'a.go', lines: [1] }] },
      { log: 'web', files: [{ path: 'README.md', lines: [1] }] },
    ]);
    expect(box.ok('adr-guard supersede 3 --by 5')).toContain(
      'ADR-0003 is still cited in 1 place of billing: src/pay.ts:2',
    );
    expect(box.json('for src/a.ts').files[0].decisions).toEqual([]);
  });

  it('publishes an external log only when the command names it', () => {
    const box = joinedToHub({ hub: { [pathOf(5)]: nygard(5, { title: 'Buy the zebra farm' }) } });
    box.record(6, { status: 'Accepted\n\nSupersedes org:ADR-0005' }).save();
    const tellsSecret = (dirs, out) =>
      box.ok(`adr-guard site ${dirs} --out ../${out} >/dev/null && grep -rli zebra ../${out} || true`);
    expect(tellsSecret('', 'own')).toBe('');
    expect(tellsSecret('org', 'theirs')).toContain('../theirs/index.html');
    expect(
      tellsSecret('docs/adr org', 'both')
        .split('\n')
        .filter((path) => path && !path.includes('/external/org/')),
    ).toEqual([]);
    expect(box.has('../both/external/org/index.html')).toBe(true);
  });
});

describe('`extends`', () => {
  const POLICY = { requiredFields: ['Deciders'], rules: { 'missing-successor': 'error', 'empty-section': 'error' } };
  const rulesOn = (box, options) =>
    saidOf(box, { [pathOf(6)]: nygard(6, options) })
      .map((said) => said.split(':')[0])
      .sort();

  it("takes an external log's rules and policy, lets our keys win, and takes nothing else", () => {
    const theirs = {
      ...POLICY,
      dirs: ['docs/adr'],
      ignore: ['**'],
      hooks: { enabled: true, before: ['touch ran'] },
      overrides: [{ dirs: ['docs'], requiredFields: [] }],
    };
    const box = joinedToHub({
      hub: { 'adr-guard.config.json': JSON.stringify(theirs) },
      config: { extends: 'org', rules: { 'empty-section': 'off' } },
    });
    expect(rulesOn(box, { status: 'Superseded', context: '' })).toEqual([
      'error missing-field',
      'error missing-successor',
    ]);
    box.run('adr-guard verify --hooks');
    expect(box.has('ran')).toBe(false);
  });

  it('says at every commit that an unfetched policy is not taken, and can fetch past a broken one', () => {
    const box = withHub({ hub: { 'adr-guard.config.json': '{ "isoDates": 3 }' }, config: { extends: 'org' } });
    for (const name of ['a', 'b'])
      expect(box.write({ [name]: '' }).ok(COMMIT)).toContain('no policy is inherited from org');
    box.ok('adr-guard fetch');
    expect(
      box.ok('adr-guard fetch && adr-guard verify').match(/org:adr-guard.config.json: `isoDates` must be/g),
    ).toHaveLength(2);
    commitIn(box, 'hub', { 'adr-guard.config.json': '{ "minVersion": "99.1", "future": 1 }' }).ok('adr-guard fetch');
    expect(box.fails('adr-guard verify', 2)).toContain('org:adr-guard.config.json needs adr-guard 99.1 or later');
  });

  it('takes a file of the repository or of a package, which may extend another, and notices when that changes', () => {
    const box = guardedRepository({
      ...cleanLog(),
      [pathOf(2)]: nygard(2, { status: 'Deprecated' }),
      '.gitignore': 'node_modules\n',
    });
    const shared = (severity) => ({
      'node_modules/@acme/adr/base.json': JSON.stringify({ rules: { 'retired-citation': severity } }),
    });
    box.write({
      ...shared('off'),
      'node_modules/@acme/adr/policy.yaml': 'extends: ./base.json\nrequiredFields: [Deciders]\n',
    });
    box.configure({ extends: '@acme/adr/policy.yaml' }).ok(COMMIT);
    expect(rulesOn(box, {})).toEqual(['error missing-field']);
    expect(box.ok(`git worktree add -q ../other && cd ../other && touch a && ${COMMIT}`)).toContain(
      'no packages are installed',
    );
    expect(box.write({ 'a.py': '# ADR-0002\n' }).ok(COMMIT)).toBe('');
    expect(box.write({ ...shared('error'), 'b.py': '# ADR-0002\n' }).fails(COMMIT)).toContain('retired-citation');
  });

  it.each([
    [{ extends: 'nowhere' }, '`extends` names nowhere, which is neither an external log nor'],
    [{ extends: '../policy.json' }, '`extends` names ../policy.json'],
    [{ extends: './adr-guard.config.json' }, '`extends` forms a loop'],
    [{ minVersion: '99.0.0', future: true }, 'needs adr-guard 99.0.0 or later'],
    [{ minVersion: 2 }, '`minVersion` must be text'],
  ])('refuses %j', (config, message) => {
    const box = guardedRepository().write({ '../policy.json': '{}' });
    expect(box.configure(config).fails('adr-guard verify', 2)).toContain(message);
  });
});

it('refuses `verify --drift` on a folder of another repository', () => {
  expect(withHub().fails('adr-guard verify --drift ../hub/docs/adr', 2)).toContain('list it under `externalLogs`');
});
