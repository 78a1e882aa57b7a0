import { expect, it } from 'vitest';
import { cleanLog, nameOf, nygard, pathOf, upTo } from '../support/records.js';
import { BIN, PROJECT, repository } from '../support/sandbox.js';

// What is done in bulk, or by a short cut, gives what doing it one by one would.

it('finds who cites each of many deleted records', () => {
  const records = upTo(60).map((order) => [
    pathOf(order + 10, `Take step ${order}`),
    nygard(order + 10, { title: `Take step ${order}` }),
  ]);
  const citing = {
    'a.js': '// See ADR-0020.\n',
    'b.txt': 'In 0031-take-step-21.md\n',
    'c.js': '// ADR-0002 came in 2020.\n',
  };
  const box = repository({ ...cleanLog(), ...Object.fromEntries(records), ...citing });
  box.ok('git rm -q docs/adr/*-take-step-*');
  const errors = box.json('pre-commit').findings.filter(({ severity }) => severity === 'error');
  expect(errors.map(({ message }) => /ADR-\d+/.exec(message)[0]).sort()).toEqual(['ADR-0020', 'ADR-0031']);
});

it('mends every moved link of a page at once', () => {
  const page = (folder) =>
    nygard(6, {
      context: upTo(5)
        .map((number) => `[a](${folder(number)}${nameOf(number)}#context)`)
        .join(' '),
    });
  const box = repository({ ...cleanLog(), [pathOf(6)]: page((number) => `old-${number}/`) });
  box.ok('adr-guard verify --fix');
  expect(box.read(pathOf(6))).toBe(page(() => ''));
});

it('says the same with its bytecode, without it, and when that is cut short', () => {
  const box = repository({ ...cleanLog(), [pathOf(6)]: nygard(6, { context: 'This ADR supersedes ADR-0002.' }) });
  const said = box.fails(`node ${BIN} verify --no-cache`);
  box.ok(`mkdir ../copy && cp -R ${PROJECT}/dist ${PROJECT}/package.json ../copy`);
  for (const change of [
    'for file in bytecode-*/*; do head -c 200 $file > cut && mv cut $file; done',
    'rm -r bytecode-*',
  ]) {
    box.ok(`cd ../copy/dist && ${change}`);
    expect(box.fails('node ../copy/dist/bin.cjs verify --no-cache')).toBe(said);
  }
});
