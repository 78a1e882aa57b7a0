import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { path, record, stagedLog, words } from './log.mjs';
import { measure } from './measure.mjs';
import { measureServer } from './server.mjs';

const ON_A_CACHED_LOG = [
  'verify',
  'verify --drift',
  'verify --fix --dry-run',
  'doctor',
  'init --dry-run',
  'list --status accepted --rev HEAD',
  'show 9',
  'for code.js',
  'graph --all',
  'index',
  'brief',
  'brief --max-chars 20000',
  'supersede 1 --by 2 --dry-run',
  'amend 1 --by 2 --dry-run',
  'status 1 deprecated --dry-run',
  'renumber 1 --dry-run',
];

/** Every command, on a log of this size. Each timed commit stages a text that no cache has seen. */
export async function measureCommands(size) {
  const { cwd, git, append, stage, commit } = stagedLog('commands', size);
  const rows = {};
  const row = (name, args, options) => {
    rows[name] = measure(cwd, args, options);
  };
  const commitRow = (name, change, runs) => {
    const prepare = () => {
      git('commit -qm earlier --allow-empty');
      change();
    };
    row(name, ['pre-commit'], { runs, prepare });
  };
  let latest = size - 9;
  const addRecord = () => {
    latest += 10;
    stage(path(latest), record(latest, size));
  };
  const commitRows = (where) => {
    commitRow(`commit of code${where}`, () => stage('code.js', `// ${words(3)}\n`), 15);
    commitRow(`commit that rewords a record${where}`, () => stage(path(1), `\n${words(9)}.\n`), 9);
    commitRow(`commit that adds a link${where}`, () => stage(path(2), '\nSee [this](00001-decision.md).\n'));
    commitRow(`commit that adds a record${where}`, addRecord);
  };

  row('commit that adds them all, cold', ['pre-commit', '--no-cache'], { runs: 1 });
  commit();
  row('verify, cold', ['verify', '--no-cache'], { runs: 3 });
  const topic = `How do we ${words(5)}?`;
  const cold = { runs: 1, prepare: () => rmSync(join(cwd, '.git/adr-guard'), { recursive: true, force: true }) };
  row('site, cold', ['site', '--out', `${cwd}-site`], cold);
  row('search, cold', ['search', topic], cold);
  row('search', ['search', topic]);
  row('pre-create', ['pre-create', topic]);
  for (const line of ON_A_CACHED_LOG) row(line, line.split(' '), { runs: 3, status: line === 'doctor' ? 1 : 0 });

  const published = git('rev-parse HEAD');
  git(`update-ref refs/remotes/origin/main ${published}`);
  commitRows('');
  const input = `refs/heads/main ${git('rev-parse HEAD')} refs/heads/main ${published}\n`;
  row('push of those commits', ['pre-push', 'origin', 'elsewhere'], { input });
  row('changes, of those commits', ['changes']);
  Object.assign(rows, await measureServer(cwd, topic, (call) => append(path(1 + (call % 10)), `\n${words(3)}\n`)));
  git('checkout -q -- adr');

  const branch = (number) =>
    `commit refs/heads/b${number}\ncommitter B <b@example.invalid> 0 +0000\ndata 0\nfrom refs/heads/main\nM 644 inline ${path(size + 1000 + number)}\ndata 0\n\n`;
  git('fast-import --quiet', Array.from({ length: 500 }, (_, index) => branch(index + 1)).join(''));
  row('new, with 500 branches', ['new', 'Adopt a new thing', '--dry-run'], { runs: 3 });

  const blob = git('hash-object code.js');
  git(
    'update-index --index-info',
    Array.from({ length: 100_000 }, (_, index) => `100644 ${blob}\tsrc/${index % 1000}/${index}.js\n`).join(''),
  );
  commit();
  commitRows(', among 100,000 files');
  return rows;
}
