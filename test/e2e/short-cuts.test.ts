import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { haveSameFacts } from '../../src/record/same-facts.js';
import { auditChange } from '../support/memory.js';
import { LOG_ABOUT_CODE, linkTo, nameOf, nygard, pathOf } from '../support/records.js';
import { COMMIT, guardedRepository } from '../support/sandbox.js';

const FILES = {
  ...LOG_ABOUT_CODE,
  [pathOf(3)]: nygard(3, { decision: 'It starts in `src/boot.py:boot`.' }),
  'docs/adr/notes.md': 'Nothing yet.\n',
  'src/boot.py': 'def boot():\n    serve()\n',
  'src/other.py': 'x = 1\n',
};

const LINES = [
  '',
  '',
  'It took some time.',
  'Nobody minded',
  'TODO',
  'This ADR supersedes ADR-0005.',
  'See ADR-0044.',
  `See ${linkTo(5)}.`,
  `See [why](${nameOf(5)}#context).`,
  'See [this](0044-gone.md).',
  'It is in `src/other.py`.',
  '<!-- adr-guard-disable-next-line -->',
  'Status: Rejected',
  '## Context',
  '```',
];

/** Puts a line into a text, or with none takes one out. */
const lineEdit = fc.tuple(fc.nat(20), fc.option(fc.constantFrom(...LINES))).map(([place, line]) => (text) => {
  const lines = text.split('\n');
  const at = place % lines.length;
  return (line === null ? lines.toSpliced(at, 1) : lines.toSpliced(at, 0, line)).join('\n');
});

it('finds nothing new in any edit that leaves the facts the same', async () => {
  let same = 0;
  const edits = fc.array(lineEdit, { maxLength: 5 });
  const property = fc.asyncProperty(fc.constantFrom(1, 2, 3, 6), edits, lineEdit, async (number, earlier, edit) => {
    const path = pathOf(number);
    const before = earlier.reduce((text, one) => one(text), FILES[path]);
    if (!haveSameFacts(path, [Buffer.from(before), Buffer.from(edit(before))], false)) return;
    same++;
    const { verdicts } = await auditChange([{ ...FILES, [path]: before }], { ...FILES, [path]: edit(before) });
    expect(verdicts).toEqual([]);
  });
  await fc.assert(property, { numRuns: fc.readConfigureGlobal().numRuns * 4 });
  expect(same).toBeGreaterThan(100);
});

/** What the hook says of the staged files, and whether it left without listing a tree. */
function hook(box) {
  const { status, output } = box.run('rm -f ../trace; GIT_TRACE="$PWD/../trace" adr-guard pre-commit');
  return { said: { status, output }, isQuick: !/ls-(?:files|tree)/.test(box.read('../trace')) };
}

it('says with its cache and its short cuts what a full, cold check says, whatever came before', () => {
  const append = (text) => (old) => `${old}\n${text}\n`;
  const prepend = (text) => (old) => `${text}\n${old}`;
  const recordPath = fc.constantFrom(...[1, 2, 3, 5, 6].map((number) => pathOf(number)));
  const change = fc.oneof(
    fc.tuple(recordPath, fc.constant(append('It took some time.'))),
    fc.tuple(fc.oneof(recordPath, fc.constant('docs/adr/notes.md')), lineEdit),
    fc.tuple(
      fc.constantFrom('src/boot.py', 'src/other.py'),
      fc.constantFrom(
        prepend('# @generated'),
        prepend('# Once, the now superseded'),
        (old) => old.replace(/.*\n/, ''),
        append('# adr-guard-disable-next-line'),
        append('y = 2'),
        append('y = 3'),
        append('sleep(1)'),
        append('# ADR-0002'),
        () => '',
        undefined,
      ),
    ),
  );
  const ending = fc.constantFrom('commit', 'commit', 'commit unseen', 'leave staged', 'give up');
  const steps = fc.array(fc.tuple(fc.array(change, { minLength: 1, maxLength: 2 }), ending), {
    minLength: 9,
    maxLength: 9,
  });
  const seen = { quick: 0, withFindings: 0 };
  const property = fc.property(steps, (history) => {
    const box = guardedRepository(FILES);
    for (const [changes, end] of history) {
      for (const [path, edit] of changes)
        if (edit) box.write({ [path]: edit(box.has(path) ? box.read(path) : '') });
        else box.ok(`rm -f ${path}`);
      box.ok('git add -A');
      if (end !== 'commit unseen') {
        const { said, isQuick } = hook(box);
        const { status, output } = box.run('adr-guard pre-commit --no-cache');
        expect(said).toEqual({ status, output });
        seen.quick += Number(isQuick);
        seen.withFindings += Number(output !== '');
      }
      if (end.startsWith('commit')) box.save();
      if (end === 'give up') box.ok('git reset -q --hard');
    }
    expect(box.json('verify')).toEqual(box.json('verify --no-cache'));
  });
  fc.assert(property, { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns / 25) });
  expect(Math.min(seen.quick, seen.withFindings)).toBeGreaterThan(5);
});

function warmedUp(files = {}) {
  const box = guardedRepository({ ...FILES, ...files }).write({ 'src/first.py': '' });
  expect(box.ok(COMMIT)).toBe('');
  return box;
}
const staged = (box) => {
  box.ok('git add -A');
  return hook(box);
};

describe('a commit of code', () => {
  const waiver = '# adr-guard-disable-next-line violated-decision\n';

  it.each([
    ['violated-decision', 'src/a.py', `${waiver}sleep(1)\n`, `${waiver}x = 1\nsleep(1)\n`],
    [
      'retired-citation',
      'src/a.py',
      '# Once asked for by the superseded\n# ADR-0002.\n',
      '# Asked for by\n# ADR-0002.\n',
    ],
    ['unknown-reference', 'notes.txt', 'Jobs follow ADR\n0003 here.\n', 'Jobs follow ADR\n0099 here.\n'],
    ['violated-decision', 'src/a.py', '# @generated\nsleep(1)\n', 'sleep(1)\n'],
  ])('hears of %s in %s, whose own line it leaves', (rule, path, before, after) => {
    expect(staged(warmedUp({ [path]: before }).write({ [path]: after })).said.output).toContain(`warning[${rule}]`);
  });

  it('leaves early where a citation is far from the edit', () => {
    const text = `# ADR-0003\n${'x = 1\n'.repeat(200)}`;
    expect(staged(warmedUp({ 'src/a.py': text }).write({ 'src/a.py': `${text}y = 2\n` })).isQuick).toBe(true);
  });

  it.each(['../../src/./other.py', '../../src/other.py?from=a.md'])('hears that it breaks the link %s', (url) => {
    const box = warmedUp({ [pathOf(1)]: nygard(1, { context: `See [it](${url}).` }) });
    box.ok('rm src/other.py');
    expect(staged(box).said.output).toContain('broken-link');
  });

  it('hears that a page has lost a symbol, in any case', () => {
    const box = warmedUp({
      [pathOf(1)]: nygard(1, { decision: 'It is `src/a.html:Sealer`.' }),
      'src/a.html': 'SEALER\n',
    });
    expect(staged(box.write({ 'src/a.html': 'Gone\n' })).said.output).toContain('stale-path');
  });

  it('fails each time where `dirs` holds no record', () => {
    const box = guardedRepository(FILES)
      .configure({ dirs: ['nope'] })
      .save()
      .write({ 'src/a.py': '' });
    expect([staged(box), staged(box)].map(({ said }) => said.status)).toEqual([2, 2]);
  });
});

describe('a commit that rewords a record', () => {
  it('reads no tree, and neither does the commit of code after it', () => {
    const box = warmedUp().record(1, { context: 'Much\nhad to give.', decision: 'We do it now.' });
    expect(staged(box).isQuick).toBe(true);
    expect(staged(box.save().write({ 'src/other.py': 'x = 2\n' })).isQuick).toBe(true);
  });

  it('is still held to `rewritten-decision`', () => {
    const box = warmedUp({ 'adr-guard.config.json': '{ "rules": { "rewritten-decision": "error" } }' });
    expect(staged(box.record(1, { context: 'Much had to give.' })).isQuick).toBe(true);
    expect(staged(box.record(1, { decision: 'We do not.' })).said.output).toContain('error[rewritten-decision]');
  });

  it('is judged in full where it moves a fault from under its waiver', () => {
    const waived = (gap) => ({ context: `<!-- adr-guard-disable-next-line -->\n${gap}See [this](0044-gone.md).` });
    const box = warmedUp({ [pathOf(1)]: nygard(1, waived('')) });
    expect(staged(box.record(1, waived('A note.\n\n'))).said.output).toContain('error[broken-link]');
  });

  it('is judged in full where another record names a word of it', () => {
    const box = warmedUp({
      [pathOf(1)]: nygard(1, { context: 'We keep a MailQueue here.' }),
      [pathOf(5)]: nygard(5, { decision: `It is as in \`${pathOf(1)}:MailQueue\`.` }),
    });
    expect(staged(box.record(1, { context: 'We keep a list here.' })).isQuick).toBe(false);
  });
});
