import { once } from 'node:events';
import { expect, it } from 'vitest';
import { needs } from '../support/needs.js';
import { commitIn, joinedToHub, runMeanwhile, serveGit, withHub } from '../support/organisation.js';
import { nygard, pathOf } from '../support/records.js';

async function served(log = {}) {
  const box = withHub();
  const server = await serveGit(box);
  const configure = (more) => box.configure({ externalLogs: { org: { url: `${server.url}/hub`, ...more } } });
  configure(log);
  return { box, server, configure, fetch: (...args) => runMeanwhile(box, ['fetch', ...args]) };
}

const countIn = (box) => box.json('list org').records.length;
const leftovers = (box) => box.ok('ls .git/adr-guard-external/*/ | grep incoming || true');
const SEVENTH = { [pathOf(7)]: nygard(7) };

it('fetches one commit, and says what has changed since', async () => {
  const { box, fetch } = await served();
  expect(await fetch()).toMatchObject({
    status: 0,
    output: expect.stringMatching(/^org: fetched, 6 records at \w{7}\n$/),
  });
  expect((await fetch()).output).toContain('org: up to date, 6 records');
  box.ok(`rm ../hub/${pathOf(5)}`);
  commitIn(box, 'hub', {
    ...SEVENTH,
    [pathOf(3)]: nygard(3, { status: 'Deprecated' }),
    [pathOf(1)]: nygard(1, { context: 'More.' }),
  });
  expect(
    (await fetch()).output
      .replace(/ at \w+/, '')
      .split('\n')
      .slice(0, 6),
  ).toEqual([
    'org: 4 changes, 6 records',
    '  org:ADR-0003  Host the shop on bare metal (now deprecated, was accepted)',
    '  org:ADR-0005  Compress thumbnails as AVIF (removed)',
    '  org:ADR-0007  Shard the ledger by region (added, accepted)',
    '  org:ADR-0001  Keep a decision log (edited)',
    'note: `adr-guard verify --drift` lists what still cites a record that is retired or gone',
  ]);
  const commit = box.ok('git -C ../hub rev-parse HEAD').trim();
  expect(box.ok(`git --git-dir .git/adr-guard-external/*/${commit} rev-list --count HEAD`)).toBe('1\n');
  expect(box.ok('git status --short && git for-each-ref --format="%(refname)"')).toBe(
    ' M adr-guard.config.json\nrefs/heads/main\nrefs/remotes/origin/main\n',
  );
});

it("logs in with the user's credentials, keeps the copy when that fails, and shows and stores no password", async () => {
  const { box, server, configure, fetch } = await served();
  server.password = 'opensesame';
  expect(await fetch()).toMatchObject({ status: 1, output: expect.stringContaining('org: cannot fetch') });
  box.ok(`git config credential.helper '!f() { echo username=ann; echo password=opensesame; }; f'`);
  expect((await fetch()).status).toBe(0);
  server.password = 'changed';
  commitIn(box, 'hub', SEVENTH);
  expect((await fetch()).output).toMatch(/Authentication failed.*; the earlier copy stays/);
  expect(countIn(box)).toBe(6);

  box.ok('git config --unset credential.helper');
  const urlWith = (password) => `${server.url.replace('//', `//ann:${password}@`)}/hub`;
  for (const [password, status] of [
    ['wrongword', 1],
    ['changed', 0],
  ]) {
    configure({ url: urlWith(password) });
    expect(await fetch('--format', 'json')).toMatchObject({
      status,
      output: expect.not.stringContaining(`${password}@`),
    });
  }
  expect(box.ok('grep -rl "ann:changed" .git/adr-guard-external || true')).toBe('');
});

it('pins a tag or a commit, and names a ref that is missing', async () => {
  const { box, configure, fetch } = await served();
  const first = box.ok('cd ../hub && git tag -am one v1 && git rev-parse HEAD').trim();
  commitIn(box, 'hub', SEVENTH);
  for (const [ref, count] of [
    ['v1', 6],
    ['main', 7],
    [first, 6],
  ]) {
    configure({ ref });
    expect([(await fetch()).status, countIn(box), (await fetch()).output]).toEqual([
      0,
      count,
      expect.stringContaining('up to date'),
    ]);
  }
  configure({ ref: 'main' });
  box.ok('git -C ../hub branch -m main trunk');
  expect(await fetch()).toMatchObject({ status: 1, output: expect.stringContaining("couldn't find remote ref main") });
  expect([countIn(box), leftovers(box)]).toEqual([7, '']);
});

it('follows a forced push, also back to an earlier commit', async () => {
  const { box, fetch } = await served();
  await fetch();
  const first = box.ok('git -C ../hub rev-parse HEAD').trim();
  commitIn(box, 'hub', SEVENTH, '--amend');
  expect([(await fetch()).status, countIn(box)]).toEqual([0, 7]);
  box.ok(`git -C ../hub reset -q --hard ${first}`);
  expect([(await fetch()).status, countIn(box)]).toEqual([0, 6]);
});

it.each(['SIGKILL', 'SIGINT'])(
  'keeps the copy through %s in the middle of a pack, and fetches again',
  async (signal) => {
    needs('signals');
    const { box, server, fetch } = await served();
    await fetch();
    commitIn(box, 'hub', SEVENTH);
    const child = box.start(['fetch']);
    server.cutsPack = () => child.kill(signal);
    await once(child, 'exit');
    expect(countIn(box)).toBe(6);
    server.cutsPack = undefined;
    expect([(await fetch()).status, countIn(box), leftovers(box)]).toEqual([0, 7, '']);
  },
);

it('lets two fetches run at once', async () => {
  const { box, server, fetch } = await served();
  let release: () => void;
  const both = new Promise((resolve) => {
    release = resolve;
  });
  let waiting = 0;
  server.intercept = async () => {
    if (++waiting === 2) release();
    await both;
  };
  const results = await Promise.all([fetch(), fetch()]);
  expect([...results.map(({ status }) => status), countIn(box), leftovers(box)]).toEqual([0, 0, 6, '']);
});

it('fetches several at once, and the others when one fails', async () => {
  const { box, server, fetch } = await served();
  const names = ['one', 'two', 'gone'];
  box.ok('git clone -q ../hub ../one && git clone -q ../hub ../two');
  box.configure({ externalLogs: Object.fromEntries(names.map((name) => [name, { url: `${server.url}/${name}` }])) });
  const arrived = [];
  // None is answered until all have asked.
  server.intercept = () => new Promise((resolve) => arrived.push(resolve) >= names.length && arrived.map((go) => go()));
  const { status, output } = await fetch('--format', 'json');
  expect([status, JSON.parse(output).logs.map(({ ok, records }) => [ok, records])]).toEqual([
    1,
    [
      [true, 6],
      [true, 6],
      [false, 0],
    ],
  ]);
});

it('replaces a copy that is damaged', () => {
  const box = joinedToHub();
  box.ok('rm -rf .git/adr-guard .git/adr-guard-external/*/*/objects/pack');
  expect(box.ok('adr-guard search mail')).toContain('the external log org was not used');
  expect(box.ok('adr-guard fetch') && countIn(box)).toBe(6);
});

it.each([
  [{ url: 'ext::sh -c date' }, '`externalLogs.org.url` names the transport `ext`'],
  [{ url: 'fd://3' }, 'names the transport `fd`'],
  [{ url: '--upload-pack=date' }, 'begins with a hyphen'],
  [{ url: 'ssh://-oProxyCommand=date/x' }, 'begins with a hyphen'],
  [{ ref: '--upload-pack=date' }, '`externalLogs.org.ref` must name a branch'],
  [{ ref: 'main:refs/heads/main' }, 'must name a branch'],
  [{ url: undefined, path: '../hub' }, '`externalLogs.org.path` must be a folder inside the repository'],
  [{ path: 'hub' }, 'must have either `url` or `path`'],
  [{ branch: 'main' }, 'unknown key `externalLogs.org.branch`'],
])('refuses %j', (log, message) => {
  expect(withHub({ log }).fails('adr-guard fetch', 2)).toContain(message);
});

it('uses no transport that runs a command, even where git is set up to', () => {
  const box = withHub({ log: { url: 'https://other.example/hub' } });
  box.ok('git config protocol.ext.allow always && git config url."ext::touch ran ".insteadOf https://other.example/');
  expect(box.fails('adr-guard fetch')).toContain("transport 'ext' not allowed");
  expect(box.has('ran')).toBe(false);
});

it("gives each copy's age in `doctor`", () => {
  const box = withHub();
  const said = () => box.json('doctor').checks.filter(({ name }) => name === 'external log');
  expect(said()).toMatchObject([
    { state: 'warning', message: 'org is not in this clone', help: 'run `adr-guard fetch`' },
  ]);
  box.ok('adr-guard fetch');
  expect(said()).toMatchObject([
    { state: 'ok', message: expect.stringMatching(/^org \(6 records at \w+, fetched 0 minutes ago\)$/) },
  ]);
  const [file] = box.ok('ls .git/adr-guard-external/*/current').split('\n');
  box.write({ [file]: JSON.stringify({ ...JSON.parse(box.read(file)), fetchedAt: Date.now() - 40.5 * 86_400_000 }) });
  expect(said()).toMatchObject([{ state: 'warning', message: expect.stringContaining('fetched 40 days ago') }]);
});
