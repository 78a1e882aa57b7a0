// Times the built CLI on generated repositories, as multiples of `node -e 0`. Usage: npm run bench [-- records...]
import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const BIN = resolve('dist/bin.cjs');
const base = mkdtempSync(join(tmpdir(), 'adr-guard-bench-'));
// Nothing is inherited: NODE_EXTRA_CA_CERTS alone would triple the yardstick.
const env = { PATH: process.env.PATH, HOME: base, GIT_CONFIG_NOSYSTEM: '1' };
writeFileSync(join(base, '.gitconfig'), '[user]\nname = Bench\nemail = bench@example.invalid\n[gc]\nauto = 0\n');
writeFileSync(
  join(base, 'peak.cjs'),
  `process.on('exit', () => require('fs').writeFileSync(__filename + '.kb', String(process.resourceUsage().maxRSS)));`,
);

writeFileSync(
  join(base, 'heap.cjs'),
  `process.on('SIGUSR2', () => {
    gc();
    const heap = Number((process.memoryUsage().heapUsed / 2 ** 20).toFixed(1));
    const peak = Math.round(process.resourceUsage().maxRSS / 1024);
    require('fs').writeFileSync(__filename + '.tmp', JSON.stringify({ 'peak MB': peak, 'heap MB': heap }));
    require('fs').renameSync(__filename + '.tmp', __dirname + '/heap');
  });`,
);

let seed = 7;
function random(bound) {
  seed = (Math.imul(seed, 1103515245) + 12345) >>> 0;
  return (seed >>> 8) % bound;
}
const SYLLABLES = 'ba ce di fo gu ka le mi no pu ra se ti vo'.split(' ');
const word = () => Array.from({ length: 2 + random(2) }, () => SYLLABLES[random(SYLLABLES.length)]).join('');
const words = (count) => Array.from({ length: count }, word).join(' ');
const id = (number) => String(number).padStart(5, '0');
const path = (number) => `adr/${id(number)}-decision.md`;

/** About 4 KB with two links. Every tenth supersedes the one before it. */
function record(number, size) {
  const link = (to) => `[ADR-${id(to)}](${id(to)}-decision.md)`;
  const status = number % 10 === 9 && number < size ? `Superseded by ${link(number + 1)}` : 'Accepted';
  const claim = number % 10 === 0 ? `This ADR supersedes ADR-${id(number - 1)}.` : '';
  const sections = {
    Status: status,
    Context: `${words(200)}.\n\n- ${link(1 + random(size))}\n- ${link(1 + random(size))}`,
    Decision: `${words(200)}. ${claim}`,
    Consequences: `${words(220)}.`,
  };
  return `# ${number}. Adopt ${words(4)}\n\n${Object.entries(sections)
    .map(([name, text]) => `## ${name}\n\n${text}\n`)
    .join('\n')}`;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function time(cwd, argv) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, argv, {
    cwd,
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) throw new Error(`${argv.join(' ')} exited with ${status}: ${(stdout + stderr).slice(-400)}`);
  return performance.now() - start;
}

function measure(cwd, args, runs, prepare = () => {}) {
  const run = (...flags) => {
    prepare();
    return time(cwd, [...flags, BIN, ...args]);
  };
  // The first run may fill a cache.
  run();
  run('--require', join(base, 'peak.cjs'));
  const pairs = Array.from({ length: runs }, () => [run(), median([1, 2, 3].map(() => time(cwd, ['-e', '0'])))]);
  return {
    starts: Number(median(pairs.map(([run, start]) => run / start)).toFixed(1)),
    ms: Math.round(median(pairs.map(([run]) => run))),
    'peak MB': Math.round(readFileSync(join(base, 'peak.cjs.kb'), 'utf8') / 1024),
  };
}

/** Each tool's median time, over 500 calls with an edit before each. Memory is the server's, after a collection. */
async function measureServer(cwd, topic, edit) {
  const heapFile = join(base, 'heap');
  const client = new Client({ name: 'bench', version: '1' });
  const args = ['--expose-gc', '--require', join(base, 'heap.cjs'), BIN, 'mcp'];
  const transport = new StdioClientTransport({ command: process.execPath, args, cwd, env });
  await client.connect(transport);
  const heap = async () => {
    rmSync(heapFile, { force: true });
    process.kill(transport.pid, 'SIGUSR2');
    while (!existsSync(heapFile)) await sleep(50);
    return JSON.parse(readFileSync(heapFile, 'utf8'));
  };
  const calls = Object.entries({
    search_decisions: { query: topic },
    get_decision: { id: '9' },
    decisions_for: { paths: ['code.js'] },
    pre_create: { topic },
    verify: {},
  });
  const times = new Map(calls.map(([name]) => [name, []]));
  const memory = {};
  for (let call = 1; call <= 500; call++) {
    const [name, input] = calls[call % calls.length];
    edit(call);
    const start = performance.now();
    const { isError, content } = await client.callTool({ name, arguments: input });
    if (isError) throw new Error(`${name} failed: ${content[0].text}`);
    times.get(name).push(performance.now() - start);
    if (call === 100 || call === 500) memory[`mcp, after ${call} calls`] = await heap();
  }
  await client.close();
  const nodeStart = median(Array.from({ length: 15 }, () => time(cwd, ['-e', '0'])));
  const rows = [...times].map(([name, own]) => [
    `mcp ${name}`,
    { starts: Number((median(own) / nodeStart).toFixed(1)), ms: Math.round(median(own)) },
  ]);
  return { ...Object.fromEntries(rows), ...memory };
}

async function benchmark(size) {
  const cwd = join(base, String(size));
  const git = (args, input) =>
    execFileSync('git', args.split(' '), { cwd, env, input, encoding: 'utf8', maxBuffer: 2 ** 28 }).trim();
  const stage = (file, text) => {
    appendFileSync(join(cwd, file), text);
    git(`add ${file}`);
  };
  const rows = {};
  mkdirSync(join(cwd, 'adr'), { recursive: true });
  for (let number = 1; number <= size; number++) writeFileSync(join(cwd, path(number)), record(number, size));
  git('init -q -b main');
  git('add -A');
  rows['commit that adds them all, cold'] = measure(cwd, ['pre-commit', '--no-cache'], 3);
  git('commit -qm log');
  git('repack -qd');
  rows['verify, cold'] = measure(cwd, ['verify', '--no-cache'], 3);
  rows['verify, cached'] = measure(cwd, ['verify'], 7);
  const topic = `How do we ${words(5)}?`;
  rows['show one record'] = measure(cwd, ['show', '9'], 7);
  const dropCache = () => rmSync(join(cwd, '.git/adr-guard'), { recursive: true, force: true });
  rows['search, cold'] = measure(cwd, ['search', topic], 1, dropCache);
  rows['search, cached'] = measure(cwd, ['search', topic], 7);
  rows['site, cold'] = measure(cwd, ['site', '--out', `${cwd}-site`], 1, dropCache);
  rows['pre-create'] = measure(cwd, ['pre-create', topic], 7);
  rows['list --status --rev'] = measure(cwd, ['list', '--status', 'accepted', '--rev', 'HEAD'], 7);
  rows['graph of one family'] = measure(cwd, ['graph', '9'], 7);
  rows['brief of all'] = measure(cwd, ['brief'], 7);
  rows['brief --max-chars'] = measure(cwd, ['brief', '--max-chars', '20000'], 7);
  stage('code.js', '// code\n');
  rows['commit of code only'] = measure(cwd, ['pre-commit'], 15);
  stage(path(1), '\nA later thought.\n');
  rows['commit that edits one record'] = measure(cwd, ['pre-commit'], 7);
  stage(path(size + 1), record(size + 1, size));
  rows['commit that adds one record'] = measure(cwd, ['pre-commit'], 7);
  rows['changes, of three files'] = measure(cwd, ['changes', '--base', 'HEAD'], 7);
  Object.assign(
    rows,
    await measureServer(cwd, topic, (number) => appendFileSync(join(cwd, path(1 + (number % 10))), `\n${words(3)}\n`)),
  );
  git('checkout -q -- adr');

  const branch = (number) =>
    `commit refs/heads/b${number}\ncommitter B <b@example.invalid> 0 +0000\ndata 0\nfrom refs/heads/main\nM 644 inline ${path(size + 1 + number)}\ndata 0\n\n`;
  git('fast-import --quiet', Array.from({ length: 500 }, (_, index) => branch(index + 1)).join(''));
  rows['new, with 500 branches'] = measure(cwd, ['new', 'Adopt a new thing', '--dry-run'], 3);

  const blob = git('hash-object code.js');
  git(
    'update-index --index-info',
    Array.from({ length: 100_000 }, (_, index) => `100644 ${blob}\tsrc/${index % 1000}/${index}.js\n`).join(''),
  );
  git('commit -qm code');
  stage('code.js', '// more\n');
  rows['commit of code, among 100,000 other files'] = measure(cwd, ['pre-commit'], 9);
  stage(path(2), '\nA later thought.\n');
  rows['edit of one record, among 100,000 other files'] = measure(cwd, ['pre-commit'], 5);
  return rows;
}

try {
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
  for (const size of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 10_000]) {
    console.log(`\n${size} records`);
    console.table(await benchmark(size));
  }
} finally {
  rmSync(base, { recursive: true, force: true });
}
