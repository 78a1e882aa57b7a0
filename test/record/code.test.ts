import { describe, expect, it } from 'vitest';
import { isUnderGlobs } from '../../src/base/globs.js';
import { matchesPattern, patternFault } from '../../src/base/linear.js';
import { symbolTest } from '../../src/record/code/symbols.js';
import { readRecord } from '../../src/record/read.js';
import { MARKDOWN, nygard } from '../support/records.js';

const factsOf = (text) => readRecord(Buffer.from(text), MARKDOWN);
const written = ({ path, symbol }) => (symbol ? `${path}:${symbol}` : path);

function reliedOn(options) {
  const { names = [] } = factsOf(nygard(1, options));
  return names.filter(({ isPassing, isBackground }) => !isPassing && !isBackground).map(written);
}

describe('the paths that a record relies on', () => {
  it.each([
    ['Mail leaves through `src/mail/send.ts`.', ['src/mail/send.ts']],
    ['It is `src/send.ts:120`, under `src/mail/**`.', ['src/send.ts', 'src/mail/']],
    ['It is `app/vault.py:Sealer` or `app/vault.py#Sealer.seal`.', ['app/vault.py:Sealer', 'app/vault.py:Sealer.seal']],
    ['`seal()` in `app/vault.py` does it.', ['app/vault.py:seal']],
    ['`shop::vault::Sealer` (`src/vault.rs`) logs at `info` in `src/log.rs`.', ['src/vault.rs:Sealer', 'src/log.rs']],
    [
      '| File | Runs | State |\n|---|---|---|\n| `bin/a.sh` | daily | Retired |\n| `bin/b.sh` | daily | Kept |',
      ['bin/b.sh'],
    ],
    ['**Enforced by:** pytest:tests/test_a.py::test_seal, make:lint', ['tests/test_a.py:test_seal', 'Makefile:lint']],
    ['We delete `bin/cron.sh` and run everything through `bin/queue.sh`.', ['bin/queue.sh']],
    ['`bin/cron.sh` is replaced by `bin/queue.sh`.', ['bin/queue.sh']],
    ['We will never delete `bin/cron.sh`.', ['bin/cron.sh']],
    ['Remove these:\n\n- `bin/a.sh`\n- `bin/b.sh`', []],
    ['We remove `jobs/`. Its schedule sits in `jobs/nightly.yml`.', []],
    ['Remove the cron entry from `deploy/host.yml`.', []],
    ['- `deploy/host.yml`: drop the cron entry', []],
    ['The runner is `jobs/run.sh` (renamed from `bin/cron.sh`).', ['jobs/run.sh']],
    ['The schedule used to sit in `bin/cron.sh`.', []],
    ['Out of scope: `bin/cron.sh`.', []],
    ['`bin/queue.sh` is used to send mail.', ['bin/queue.sh']],
    ['Docs updated: `docs/mail.md`, `docs/cron.md`.', []],
    ['Run `python tools/check.py --all`.', ['tools/check.py']],
    ['Upstream keeps it in `lib/cron.c`.', []],
    ['Run `npm test`, with `strict` and `1/2`.', []],
    ['```\nsrc/mail/send.ts\n```', []],
  ])('%s', (decision, expected) => {
    expect(reliedOn({ decision })).toEqual(expected);
  });

  it('takes the Context for background, unless it sends the reader somewhere', () => {
    const context = 'Mail waits in `bin/cron.sh`. For the timings, see `docs/mail.md`.';
    expect(reliedOn({ context })).toEqual(['docs/mail.md']);
  });

  it('lets go of what the title removes', () => {
    const decision = 'Callers of `src/cron_runner.py` call `src/queue.py`.';
    expect(reliedOn({ title: 'Remove the cron runner', decision })).toEqual(['src/queue.py']);
    expect(reliedOn({ title: 'Remove retries from the cron runner', decision })).toHaveLength(2);
  });
});

it.each([
  ['---\nscope: ["src/pay/**", "!src/pay/old/**"]\n---\n', '', ['src/pay/**', '!src/pay/old/**']],
  ['---\napplies_to:\n  - "*.sql"\n  - Makefile\n---\n', '', ['*.sql', 'Makefile']],
  [
    '---\naffects:\n  - type: path\n    pattern: lib/**\n  - type: package\n    pattern: left-pad\n---\n',
    '',
    ['lib/**'],
  ],
  ['', '**Files**:\n\n- `lib/**`\n- `!lib/gen/**`\n', ['lib/**', '!lib/gen/**']],
  ['---\nscope: ["src/pay/**", "till roll/**"]\n---\n', '', ['src/pay/**', 'till roll/**']],
  ['---\nscope: src/pay/ src/till/**\n---\n', '', ['src/pay/', 'src/till/**']],
  ['---\nscope: org\n---\n', '', undefined],
  ['', 'Scope: everything that the shop and/or its partners run\n', undefined],
])('reads the scope in %j%j', (before, after, expected) => {
  expect(factsOf(`${before}${nygard(1)}\n${after}`).scope).toEqual(expected);
});

it.each([
  ['a.py', 'class Sealer:\n  def seal(self): ...', 'Sealer.seal', true],
  ['a.py', 'class SealerFactory: ...', 'Sealer', false],
  ['a.ts', '// Sealer has moved.\nexport {};', 'Sealer', false],
  ['Makefile', 'lint-all:\n', 'lint', false],
])('%s with %j has %s: %s', (path, text, symbol, expected) => {
  expect(symbolTest(path, text)(symbol)).toBe(expected);
});

it.each([
  [['src/**/*.{js,ts}'], 'src/a.ts', true],
  [['src/*.ts'], 'src/deep/a.ts', false],
  [['*.sql'], 'db/x/a.sql', true],
  [['src/pay'], 'src/pay/a.ts', true],
  [['src/pay'], 'src/payroll.ts', false],
  [['app/[id]/*.tsx'], 'app/[id]/page.tsx', true],
  [['src/**', '!src/http/**'], 'src/http/get.ts', false],
  [['!test/**'], 'src/a.ts', true],
])('%j covers %s: %s', (globs, path, expected) => {
  expect(isUnderGlobs(globs, path)).toBe(expected);
});

describe('an Enforcement block', () => {
  const faultsOf = (json) =>
    factsOf(`${nygard(1)}\n## Enforcement\n\n\`\`\`json\n${json}\n\`\`\`\n`).enforces.map(({ fault }) => fault);

  it.each([
    ['{ "forbid_pattern": [{ "pattern": "a(?=b)" }] }', /lookahead/],
    ['{ "forbid_pattern": [{ "pattern": "(a" }] }', /missing closing/],
    ['{ "forbid_pattern": [{ "pattern": "\\bfoo" }] }', /backspace/],
    ['{ "forbid_pattern": [{ "pattern": "a", "glob": "src/**" }] }', /the key is `path_glob`/],
    ['{ "forbid_patterns": [{ "pattern": "a" }] }', /is not a known key/],
    ['{ "forbid": [{ "pattern": "a" }] }', /is not a known key/],
    ['{ "forbid_pattern": [{ "pattern": "/todo/i" }] }', /between slashes/],
    ['{ "forbid_pattern": [{ "message": "No." }] }', /no `pattern`/],
    ['{ "forbid_pattern": [{ "pattern": "a" } }', /not valid JSON/],
  ])('names the fault in %s', (json, fault) => {
    expect(faultsOf(json)).toEqual([expect.stringMatching(fault)]);
  });

  const RULES = '{ "forbid_pattern": [{ "pattern": "a", "path_glob": "src/*.{js,ts}, lib/**" }] }';

  it.each([`**Enforcement**\n\n\`\`\`\n${RULES}\n\`\`\``, `## Enforced rules\n\n${RULES}`])('is read in %j', (text) => {
    expect(factsOf(`${nygard(1)}\n${text}\n`).enforces).toMatchObject([
      { pattern: 'a', globs: ['src/*.{js,ts}', 'lib/**'] },
    ]);
  });

  it("runs Python's spellings, and a pattern that would backtrack for ever", () => {
    expect(matchesPattern(String.raw`(?i)(?P<x>A){,2}(?<!c)b\Z`, 'aab')).toBe(true);
    expect(patternFault('(a+)+$')).toBeUndefined();
    expect(matchesPattern('(a+)+$', `${'a'.repeat(5000)}!`)).toBe(false);
  });
});
