import { expect, it } from 'vitest';
import { judgeTopic } from '../../src/engine/ask/pre-create.js';
import { search } from '../../src/engine/ask/search.js';
import { markMatches } from '../../src/log/search/excerpt.js';
import { parseQuery } from '../../src/log/search/query.js';
import { logIn } from '../support/languages.js';
import { runOn } from '../support/memory.js';
import { cleanLog, linkTo, nygard, pathOf } from '../support/records.js';

/** Five records, with these parts of some. */
const logWith = (parts) => ({
  ...cleanLog(),
  ...Object.fromEntries(
    Object.entries(parts).map(([number, own]) => [pathOf(Number(number)), nygard(Number(number), own)]),
  ),
});
const resultsOf = async (files, query, most = 10) => (await search(runOn(files), query, most)).results;
const numbersOf = async (files, query) => (await resultsOf(files, query)).map(({ id }) => Number(id.slice(4)));

it('weighs a title over a decision, and that over the rest', async () => {
  const log = logWith({ 1: { context: 'A lighthouse stands.' }, 2: { decision: 'A lighthouse stands.' } });
  log[pathOf(3)] = nygard(3, { title: 'Build the lighthouse' });
  expect(await numbersOf(log, 'lighthouse')).toEqual([3, 2, 1]);
});

it('puts what is in force first, and leads from a retired hit to the end of its chain', async () => {
  const log = logWith({
    1: { status: `Superseded by ${linkTo(2)}`, decision: 'Pigeons, pigeons and more pigeons.' },
    2: { status: `Superseded by ${linkTo(3)}` },
    4: { context: 'Somebody once mentioned pigeons.' },
  });
  expect((await resultsOf(log, 'pigeon')).map(({ path, current }) => [path, current])).toEqual([
    [pathOf(4), [pathOf(4)]],
    [pathOf(1), [pathOf(3)]],
  ]);
});

it.each([
  ['login', 'Authentication is by key.'],
  ['how do I sign in?', 'The log-in page asks.'],
  ['policy', 'It is a policy.'],
  ['retrying', 'Failed calls are retried.'],
  ['serialization', 'Values are serialised.'],
  ['postgres', 'We run PostgreSQL.'],
  ['k8s', 'It runs on Kubernetes.'],
  ['maxRetryCount', 'Set `max_retry_count` to three.'],
  ['retry budget', 'See `retryBudget`.'],
  ['nodejs', 'It needs Node.js.'],
  ['e-book', 'Every ebook is free.'],
  ['C#', 'Write it in C#.'],
  ['Schluessel', 'Der Schlüssel bleibt.'],
  ['datenbank', 'Eine Graphdatenbank.'],
  ['dimensiones', 'Una dimensión.'],
  ['resume', 'Un résumé.'],
  ['Invoice', 'Return Optional<Invoice> from it.'],
  ['webhook_secret', '```sh\nexport WEBHOOK_SECRET=1\n```'],
])('finds %s in "%s"', async (query, decision) => {
  expect(await numbersOf(logWith({ 2: { decision } }), query)).toEqual([2]);
});

it.each([
  ['C#', 'Write it in C.'],
  ['cat', 'Each category is located.'],
  ['kafka', `${'Nothing happens here at night. '.repeat(30)}A queue holds them.`],
  ['graphql', 'A graph holds them.'],
  ['login', 'Logging goes to one log.'],
  ['how do users log in?', 'Logging goes to one log.'],
  ['logIn', 'Logging goes to one log.'],
  ['secret', 'We do it. <!-- a secret --> ~~No secret.~~'],
  ['context', 'We do it.'],
  ['how do we', 'How do we?'],
])('does not find %s in "%s"', async (query, decision) => {
  expect(await numbersOf(logWith({ 2: { decision } }), query)).toEqual([]);
});

it('puts a record behind its successor also while its status is left behind', async () => {
  const log = logWith({
    1: { decision: 'Pigeons, pigeons.' },
    2: { context: 'No more pigeons. This ADR supersedes ADR-0001.' },
  });
  expect(await resultsOf(log, 'pigeon')).toMatchObject([
    { id: 'ADR-0002' },
    { id: 'ADR-0001', replacedBy: ['ADR-0002'] },
  ]);
});

it('lets a related word decide between records that have the same words', async () => {
  const log = logWith({ 1: { decision: 'Old invoices are stamped.' }, 4: { decision: 'Old invoices are purged.' } });
  expect(await numbersOf(log, 'when do we delete invoices')).toEqual([4, 1]);
});

it.each([
  ['ja', '請求書はどこに保存するのか', '請求書をオブジェクトストレージに保存する。'],
  ['ja', 'キャッシュサーバー', 'サーバーの前にキャッシュを置く。'],
  ['ja', 'データベースマイグレーション', 'マイグレーションは自動で行う。'],
  ['ja', 'サーバ', '専用サーバーで動かす。'],
  ['zh-Hans', '发票存在哪里', '所有发票都保存在对象存储中。'],
  ['ko', '청구서는 어디에', '청구서를 객체 저장소에 보관한다.'],
  ['de', 'Wo liegen die Rechnungen?', 'Jede Rechnung liegt im Objektspeicher.'],
  ['fr', 'Où sont les factures ?', 'Chaque facture est archivée.'],
  ['es', '¿Dónde están las facturas?', 'Cada factura se archiva.'],
  ['pt', 'Onde ficam as faturas?', 'Cada fatura é arquivada.'],
])('searches in %s: %s', async (code, query, decision) => {
  const [hit] = await resultsOf(logIn(code, { decision }), query);
  expect([hit.id, hit.excerpt]).toEqual(['ADR-0005', decision]);
});

it('takes an id for that record, and then those that cite it', async () => {
  const log = logWith({ 1: { context: 'We keep 4 copies.' }, 2: { context: 'As ADR-0004 has it.' } });
  expect(await numbersOf(log, 'ADR-4')).toEqual([4, 2]);
});

it('finds a record with no heading by the name of its file', async () => {
  expect(await numbersOf({ ...cleanLog(), [pathOf(6)]: 'Every year.\n' }, 'certificates')).toEqual([6]);
});

it('gives an excerpt with its line, its heading and the words that lead into its list', async () => {
  const log = logWith({
    1: { decision: 'It is small. We will not:\n\n- ship a daemon\n- phone home' },
    2: { decision: 'Poll.\n\n## Rejected alternatives\n\n### Push\n\nA broker pushes each letter to us.' },
    3: {
      context: `${'Nothing to see in this sentence. '.repeat(30)}The rack is in Oslo. ${'More of it. '.repeat(40)}`,
    },
  });
  const [[item], [option], [long]] = await Promise.all(
    ['daemon', 'broker', 'oslo'].map((word) => resultsOf(log, word)),
  );
  expect(item).toMatchObject({ excerpt: 'We will not: … ship a daemon', line: 15, section: 'Decision' });
  expect(option.section).toBe('Rejected alternatives');
  expect(long.excerpt).toMatch(/^The rack is in Oslo\. .{100,220}…$/);
});

it('marks the words that were searched for', () => {
  expect(markMatches('Retried 請求書を twice', parseQuery('retry 請求書'), (word) => `[${word}]`)).toBe(
    '[Retried] [請求書]を twice',
  );
});

it('names a record that cannot be read, and refuses an empty query', async () => {
  const run = runOn({ ...cleanLog(), [pathOf(2)]: '# 2. Mail\n\n<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n' });
  expect((await search(run, 'mail', 10)).results).toEqual([]);
  expect(run.notes.all).toEqual([expect.stringContaining(pathOf(2))]);
  await expect(search(run, ' ', 10)).rejects.toThrow('nothing to search for');
});

const SETTLED = logWith({
  2: { status: `Superseded by ${linkTo(3)}`, decision: 'We turned down Cassandra, which nobody here can run.' },
});
const warningsOf = async (topic, config = undefined) => (await judgeTopic(runOn(SETTLED, config), { topic })).warnings;

it('warns of a record whose text deals with a topic, and never blocks for it', async () => {
  const result = await judgeTopic(runOn(SETTLED, { preCreate: { blockOnDuplicate: true } }), {
    topic: 'Should we adopt Cassandra?',
  });
  expect(result).toMatchObject({ proceed: true, suggestions: { similar_adrs: [] } });
  expect(result.warnings).toEqual([
    '0002-poll-for-new-mail.md (replaced by ADR-0003) already deals with this, under "Decision": "We turned down Cassandra, which nobody here can run."',
  ]);
});

it('is silent on a topic that shares one word, names a similar title once, and can be turned off', async () => {
  expect(await warningsOf('Should we run payroll exports weekly?')).toEqual([]);
  expect(await warningsOf('Should we poll for new mail?')).toEqual([
    expect.stringMatching(/^A similar.*replaced by ADR-0003/),
  ]);
  expect(await warningsOf('Should we adopt Cassandra?', { rules: { 'similar-title': 'off' } })).toEqual([]);
});

it.each([
  ['what is our decision on Elixir', [], ['Elixir'], []],
  ['do we have a policy about Elixir?', [], ['Elixir'], []],
  ['has anyone decided how to handle résumés', [], ['résumés'], []],
  ['Please remind me of the story behind Elixir', [], ['Elixir'], []],
  ['do we use Stripe', [], ['Stripe'], []],
  ['Elixir queue', [2], ['Elixir'], []],
  ['kafka', [2], [], ['kafka']],
  ['what is our decision on queues', [2], [], []],
])('says what it lacks for "%s"', async (query, numbers, unmatched, onlyRelated) => {
  const log = logWith({
    2: { decision: 'A queue holds them.' },
    3: { decision: 'We decided to handle this policy decision, and strip the story.' },
  });
  const answer = await search(runOn(log), query, 10);
  expect(answer).toMatchObject({
    results: numbers.map((number) => ({ path: pathOf(number) })),
    unmatched,
    onlyRelated,
  });
});

it.each([
  ['Was haben wir über Elixir entschieden?', ['Elixir']],
  ['¿Cuál es nuestra decisión sobre Elixir?', ['Elixir']],
  ["Qu'avons-nous décidé à propos de Elixir ?", ['Elixir']],
  ['Qual é a nossa decisão sobre Elixir?', ['Elixir']],
  ['Elixirに関する私たちの方針は？', ['Elixir']],
  ['Elixir에 대한 우리의 결정은 무엇입니까?', ['Elixir']],
  ['关于缓存的决定是什么', ['缓存']],
  ['決定論', ['決定論']],
  ['consensus algo', ['consensus', 'algo']],
])('finds the subject of "%s"', (question, subject) => {
  expect(parseQuery(question).flatMap(({ word, isSubject }) => (isSubject ? word : []))).toEqual(subject);
});

it('leaves out retired records if asked, and gives the advice of a deprecated one', async () => {
  const advice = 'Send the pigeons by the night train from now on.';
  const log = logWith({ 1: { status: `Deprecated\n\n${advice}` }, 2: { status: 'Proposed', decision: 'Pigeons.' } });
  expect(await resultsOf(log, 'pigeon')).toMatchObject([{ id: 'ADR-0002' }, { advice: { text: advice } }]);
  expect((await search(runOn(log), 'pigeon', 10, { active: true })).results).toMatchObject([{ id: 'ADR-0002' }]);
});
