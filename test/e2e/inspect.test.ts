import { expect, it } from 'vitest';
import { cleanLog, linkTo, nameOf, nygard, pathOf } from '../support/records.js';
import { repository } from '../support/sandbox.js';

const INDEX = `# Log\n\n${[1, 2, 3, 4, 5].map((number) => `- ${linkTo(number)}\n`).join('')}`;

it('gives the status, the claims and the paths of a record', () => {
  const box = repository({ ...cleanLog(), 'src/jobs/queue.ts': '' }).record(6, {
    status: `Accepted\n\nSupersedes ${linkTo(2)}`,
    context: 'ADR-0004 amends ADR-0003.\n\nThis ADR supersedes ADR-0044.',
    decision: 'We use `jobs/queue.ts` and `src/gone.ts`.',
  });
  const read = box.json(`inspect ${pathOf(6)}`);
  expect(read).toMatchObject({
    path: pathOf(6),
    kind: 'record',
    id: 'ADR-0006',
    title: 'Rotate signing certificates yearly',
    log: 'docs/adr',
    status: { value: 'accepted', line: 5 },
    claims: [
      { line: 7, direction: 'supersedes', new: pathOf(6), old: pathOf(2), extent: 'whole', certain: true },
      {
        line: 11,
        direction: 'amends',
        new: pathOf(4),
        old: pathOf(3),
        certain: false,
        reason: 'only a third record says so',
      },
      { line: 13, new: pathOf(6), old: null, state: 'void', reason: 'it names a record that does not exist' },
    ],
    paths: [
      { line: 17, text: 'jobs/queue.ts', target: 'src/jobs/queue.ts' },
      { line: 17, text: 'src/gone.ts', target: null },
    ],
  });
  const text = box.ok(`cd docs/adr && adr-guard inspect ${nameOf(6)}`);
  expect(text).toContain('Status  accepted, from “Accepted” on line 5');
  expect(text).toContain(`${nameOf(4)} may amend ${nameOf(3)}  (uncertain: only a third record says so)`);
});

it('gives the references of a file of code', () => {
  const box = repository().write({ 'src/a.ts': '// See ADR-0002.\n// See ADR-0044.\n' });
  expect(box.json('inspect src/a.ts').references).toMatchObject([
    { line: 1, text: 'ADR-0002', target: pathOf(2), certain: true },
    { line: 2, text: 'ADR-0044', target: null, kind: 'missing' },
  ]);
});

it('says what every other kind of file is', () => {
  const box = repository({
    ...cleanLog(),
    '.gitignore': 'local.md\n',
    'docs/adr/README.md': INDEX,
    'docs/adr/old/README.md': '# Old records\n',
    'docs/adr/0000-template.md': nygard(1),
    'docs/adr/0007-huge.md': 'x'.repeat(11 * 2 ** 20),
    'src/a.ts': '',
  }).write({ 'docs/adr/local.md': nygard(6) });
  box.ok(`ln -s ${nameOf(1)} docs/adr/0008-link.md`);
  for (const [path, kind, reason] of [
    ['docs/adr/README.md', 'index', 'it lists 5 records of docs/adr/'],
    ['docs/adr/old/README.md', 'other', 'too few records to be an index'],
    ['docs/adr/0000-template.md', 'other', 'template'],
    ['docs/adr/0007-huge.md', 'record', '10 MB'],
    ['docs/adr/0008-link.md', 'other', 'symbolic link'],
    ['docs/adr/local.md', 'other', 'git ignores it'],
    ['src/a.ts', 'other', 'not in a supported markup'],
  ])
    expect(box.json(`inspect ${path}`)).toMatchObject({
      path,
      kind,
      reason: expect.stringContaining(reason),
      status: null,
    });
});

it('works where there is no log, and refuses what is no file of the repository', () => {
  const box = repository({ 'src/a.ts': '' });
  expect(box.json('inspect src/a.ts').kind).toBe('other');
  box.ok('mkdir empty');
  for (const [typed, error] of [
    ['src', 'src is a folder'],
    ['empty', 'it is not a regular file'],
    ['src/b.ts', 'there is no file src/b.ts'],
    ['../a.md', '../a.md is outside the repository'],
  ])
    expect(box.fails(`adr-guard inspect ${typed}`, 2)).toContain(error);
});

it("keeps a record's control characters from the terminal", () => {
  const noisy = '\u001b[2J\u0007';
  const path = `docs/adr/0006-${noisy}.md`;
  const box = repository().write({
    [path]: nygard(6, {
      title: `Clear ${noisy}`,
      status: `Accepted ${noisy}`,
      context: `This ADR supersedes ADR-0002 ${noisy}.`,
    }),
  });
  const text = box.ok('adr-guard inspect docs/adr/0006-*');
  expect(text).toContain('Claims');
  for (const char of ['\u001b', '\u0007']) expect(text).not.toContain(char);
});
