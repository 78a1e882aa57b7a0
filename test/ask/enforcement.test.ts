import { describe, expect, it } from 'vitest';
import { enforcementChanges } from '../../src/engine/ask/enforcement-changes.js';
import { governing } from '../../src/engine/ask/for-files.js';
import { show } from '../../src/engine/ask/show.js';
import { readRecordText } from '../../src/record/read.js';
import { afterEdit, EDITS } from '../support/editing.js';
import { runOn } from '../support/memory.js';
import { cleanLog, LOG_ABOUT_CODE, MARKDOWN, nygard, pathOf } from '../support/records.js';
import { repository } from '../support/sandbox.js';

const enforcing = (block) =>
  `${nygard(4)}\n## Enforcement\n\n\`\`\`json\n${typeof block === 'string' ? block : JSON.stringify(block)}\n\`\`\`\n`;
const forbid = (...entries) => ({ forbid_pattern: entries });
const SLEEP = { pattern: 'sleep', path_glob: ['src/**', 'lib/**'] };
const EVAL = { pattern: 'eval' };

it("claims a retired record's patterns neither for it nor for its successor", async () => {
  const claims = async (files) => [
    (await governing(runOn(files), ['src/a.js']))[0].decisions.flatMap(({ reasons }) => reasons),
    (await show(runOn(files), '4', 100)).governs,
  ];
  expect(await claims(LOG_ABOUT_CODE)).toEqual([
    ['enforces a pattern on src/**'],
    [{ path: 'src/**', how: 'enforced' }],
  ]);
  expect(await claims((await afterEdit(LOG_ABOUT_CODE, EDITS.supersede(4, 5))).files)).toEqual([[], []]);
});

describe('what differs in an Enforcement block', () => {
  const patternsOf = (block) => readRecordText(enforcing(block), MARKDOWN).enforces;

  it.each([
    [forbid(EVAL, { ...SLEEP, path_glob: 'lib/**, src/**' }), []],
    [forbid(SLEEP), ['removed']],
    [forbid(SLEEP, EVAL, { pattern: 'exec' }), ['added']],
    [forbid({ ...SLEEP, path_glob: 'src/**' }, EVAL), ['weakened']],
    [forbid({ ...SLEEP, path_glob: [...SLEEP.path_glob, '!src/a.js'] }, EVAL), ['weakened']],
    [forbid(SLEEP, { ...EVAL, path_glob: 'src/**' }), ['weakened']],
    [forbid({ pattern: 'sleep' }, EVAL), ['changed']],
    [forbid({ ...SLEEP, pattern: 'sleep2' }, EVAL), ['changed']],
    [{ ...forbid(SLEEP), require_pattern: [EVAL] }, ['changed']],
    [forbid(SLEEP, { pattern: 'eval(' }), ['invalid']],
    ['{ "forbid_pattern": [ }', ['invalid', 'removed', 'removed']],
  ])('%j', (block, expected) => {
    expect(enforcementChanges(patternsOf(forbid(SLEEP, EVAL)), patternsOf(block)).map(({ how }) => how)).toEqual(
      expected,
    );
  });

  it('is told by `changes` in every format, and so is a pattern that lapses', () => {
    const box = repository({ ...cleanLog(), [pathOf(4)]: enforcing(forbid(SLEEP)) });
    box.write({ [pathOf(4)]: enforcing(forbid({ ...SLEEP, path_glob: 'lib/**' })) });
    const [from, to] = ['forbid sleep in lib/**, src/**', 'forbid sleep in lib/**'];
    expect(box.json('changes').changes).toMatchObject([{ kind: 'enforcement', how: 'weakened', from, to }]);
    expect(box.ok('adr-guard changes')).toContain(`was: ${from}\n    now: ${to}`);
    expect(box.ok('adr-guard changes --format markdown')).toContain(`- now: \`${to}\``);
    box.ok('adr-guard status 4 deprecated');
    expect(box.json('changes').changes).toMatchObject([{ kind: 'status' }, { how: 'lapsed', from }]);
  });
});
