import fc from 'fast-check';
import { expect, it } from 'vitest';
import { everHeld } from '../../src/repo/git/ever-held.js';
import { cleanLog } from '../support/records.js';
import { repository, Sandbox } from '../support/sandbox.js';

interface MadeUpCommit {
  /** Places in the list of commits. */
  parents: number[];
  /** What differs from the first parent. Null deletes the file. */
  files: Record<string, string | null>;
}

/** Gives the ids of the commits. */
function imported(box: Sandbox, commits: readonly MadeUpCommit[]): string[] {
  const stream = commits.flatMap(({ parents, files }, index) => [
    `reset refs/heads/made\ncommit refs/heads/made\nmark :${index + 1}\ncommitter T <t@example.invalid> ${index} +0000\ndata 0`,
    ...parents.map((parent, place) => `${place ? 'merge' : 'from'} :${parent + 1}`),
    ...Object.entries(files).map(([path, text]) =>
      text === null ? `D ${path}` : `M 644 inline ${path}\ndata ${Buffer.byteLength(text)}\n${text}`,
    ),
  ]);
  box.write({ '../stream': `${stream.join('\n')}\n` });
  box.ok('git init -q && git fast-import --quiet --force --export-marks=../marks < ../stream');
  const marks = new Map(
    box
      .read('../marks')
      .split('\n')
      .map((line) => line.split(' ') as [string, string]),
  );
  return commits.map((_, index) => marks.get(`:${index + 1}`) ?? '');
}

const inLine = (...changes: MadeUpCommit['files'][]): MadeUpCommit[] =>
  changes.map((files, index) => ({ parents: index ? [index - 1] : [], files }));

/** Each `path:word` that the history holds. */
function held(at: Pick<Sandbox, 'root' | 'env'>, tips: string[], paths: string[], words: string[]): string[] {
  const wasHeld = everHeld(at, tips, new Map(paths.map((path) => [path, words])));
  return paths.flatMap((path) => words.filter((word) => wasHeld(path, word)).map((word) => `${path}:${word}`));
}

it('answers for all files at once what `git log -S` answers for each, whatever the merges', () => {
  const box = new Sandbox();
  const [paths, words] = [
    ['a.py', ':b/é *.py', 'c.py'],
    ['one', 'two', 'thrée'],
  ];
  const files = fc.dictionary(fc.constantFrom(...paths), fc.constantFrom(...words, '', null), { maxKeys: 2 });
  const steps = fc.array(fc.tuple(fc.array(fc.nat(3), { maxLength: 3, size: 'max' }), files), { minLength: 8 });
  const property = fc.property(steps, fc.integer({ min: 1, max: 2 }), (history, tipCount) => {
    const commits = history.map(([distances, files], index) => ({
      parents: [...new Set(distances.map((distance) => index - 1 - distance))].filter((parent) => parent >= 0),
      files,
    }));
    const tips = imported(box, commits).slice(-tipCount);
    const log = `git --literal-pathspecs rev-list ${tips.join(' ')} -- "$path" | git --literal-pathspecs diff-tree --stdin --root -r -m -S$word -- "$path"`;
    const each = `for path in '${paths.join("' '")}'; do for word in ${words.join(' ')}; do [ -z "$(${log})" ] || echo "$path:$word"; done; done`;
    expect(held(box, tips, paths, words)).toEqual(box.ok(each).split('\n').slice(0, -1));
  });
  fc.assert(property, { numRuns: Math.ceil((fc.readConfigureGlobal().numRuns ?? 0) / 5) });
});

it('takes more commits than it compares at once, and more paths than fit on a command line', () => {
  const box = new Sandbox();
  const paths = Array.from({ length: 300 }, (_, index) => `${'deep/'.repeat(100)}${index}.py`);
  const all = (text: string): MadeUpCommit['files'] => Object.fromEntries(paths.map((path) => [path, text]));
  const tips = imported(box, inLine(all('old'), all('new'), ...Array(1100).fill({}))).slice(-1);
  const env = { ...box.env, GIT_TRACE: `${box.base}/trace` };
  expect(held({ root: box.root, env }, tips, paths, ['old', 'never'])).toEqual(paths.map((path) => `${path}:old`));
  expect(
    Math.max(
      ...box
        .read('../trace')
        .split('\n')
        .map((line) => line.length),
    ),
  ).toBeLessThan(32_000);
});

it.each([
  ['--depth 2', ['a.py:two', 'a.py:three']],
  ['--filter=blob:none', ['a.py:three']],
  ['--filter=tree:0', []],
])('answers as far as a clone with %s can, and fetches nothing', (flag, expected) => {
  const box = new Sandbox();
  const tips = imported(box, inLine({ 'a.py': 'one' }, { 'a.py': 'two' }, { 'a.py': 'three' })).slice(-1);
  box.ok(`git config uploadpack.allowFilter true && git clone -q -b made ${flag} "file://$PWD" ../part`);
  const objects = box.ok('find ../part/.git/objects');
  expect(held({ root: `${box.base}/part`, env: box.env }, tips, ['a.py'], ['one', 'two', 'three'])).toEqual(expected);
  expect(box.ok('find ../part/.git/objects')).toBe(objects);
});

it('starts no more git processes for many lost symbols than for one', () => {
  const processesFor = (count: number): number => {
    const files = Array.from({ length: count }, (_, index) => `src/part${index}.py`);
    const all = (text: string): Record<string, string> => Object.fromEntries(files.map((file) => [file, text]));
    const box = repository({ ...cleanLog(), ...all('def boot(): ...\n') });
    const decision = files.map((file) => `It starts in \`${file}:boot\` and \`${file}:never\`.`).join('\n');
    box.record(3, { decision }).write(all('def start(): ...\n')).save();
    const output = box.ok('GIT_TRACE="$PWD/../trace" adr-guard verify --drift --format json');
    for (const file of files) expect(output).toContain(file);
    expect(JSON.parse(output).findings.filter(({ message }) => message.includes('never'))).toEqual([]);
    return box.read('../trace').split('\n').length;
  };
  expect(processesFor(8)).toBe(processesFor(1));
});
