import { describe, expect, it } from 'vitest';
import { withoutBlocks } from '../../src/install/blocks.js';
import { afterEdit, EDITS } from '../support/editing.js';
import { cleanLog, linkTo } from '../support/records.js';
import { repository } from '../support/sandbox.js';

describe('an index page', () => {
  const PAGE = 'docs/adr/README.md';
  const [START, END] = ['<!-- adr-guard:index:start -->', '<!-- adr-guard:index:end -->'];
  const ROW = `- ${linkTo(2)}: Accepted`;

  it.each([
    [START, 'Ours.', START, ROW, END],
    [START, ROW, END, 'Ours.', END],
    [END, ROW, START],
    [START, ROW],
    [START, ROW, END, 'Ours.', START, END],
    [`Ours ${START}`, ROW, END],
  ])('whose markers do not pair up is refused, or left with a note %#', async (...parts) => {
    const files = { ...cleanLog(), [PAGE]: `${parts.join('\n\n')}\n` };
    await expect(afterEdit(files, EDITS.index())).rejects.toThrow(
      /README\.md: its index does not have exactly one start marker and one end marker \(\w+ on line 1/,
    );
    const after = await afterEdit(files, EDITS.status(2, 'deprecated'));
    expect([after.files[PAGE], after.notes]).toEqual([
      files[PAGE],
      [expect.stringContaining('exactly one start marker')],
    ]);
  });

  it.each([
    [`<details>\n<summary>All</summary>\n${START}`, `${END}\n</details>\n`],
    [`Write \`${START}\` for it.\n\n${START}`, `${END} Ours.\n`],
  ])('keeps its one block after %j', async (above, below) => {
    const { files } = await afterEdit({ ...cleanLog(), [PAGE]: `${above}\n${below}` }, EDITS.index());
    expect(files[PAGE].replace(/\n\n## In force[\s\S]*\|\n\n/, '…')).toBe(`${above}…${below}`);
  });

  it('gets no block inside a code sample that is left open', async () => {
    await expect(afterEdit({ ...cleanLog(), [PAGE]: '```\ncode\n' }, EDITS.index())).rejects.toThrow(
      'inside a code block',
    );
  });
});

describe('a hook file', () => {
  const [BEGIN, END, CALL] = ['# adr-guard:begin', '# adr-guard:end', 'adr-guard pre-commit || exit $?'];

  it.each([
    [[BEGIN, CALL, 'scan', BEGIN, CALL, END], 'line 1 has no'],
    [[CALL, END, 'scan'], 'line 2 has no'],
    [['scan', BEGIN, CALL], 'line 2 has no'],
    [[BEGIN, CALL, 'scan', END], 'line 3, `scan`, is between'],
  ])('of %j is refused', (lines, cause) => {
    expect(() => withoutBlocks(`${lines.join('\n')}\n`)).toThrow(cause);
  });

  it.each(['#!/bin/sh\n', `#!/bin/sh\ncat > other <<'END'\n${BEGIN}\n${CALL}\n${END}\nEND\n`])(
    'of %j comes back as it was',
    (text) => {
      const box = repository().write({ '.git/hooks/pre-commit': text });
      box.ok('chmod +x .git/hooks/pre-commit && adr-guard init && adr-guard init && adr-guard init --uninstall');
      expect([box.read('.git/hooks/pre-commit'), box.has('.git/hooks/pre-push')]).toEqual([text, false]);
    },
  );

  it.each(['init', 'init --uninstall'])('with a stray marker stops `%s` before anything is changed', (args) => {
    const box = repository();
    box.ok(`adr-guard init && printf '${BEGIN}\\nscan\\n' >> .git/hooks/pre-push && cp -R .git/hooks ../hooks`);
    expect(box.fails(`adr-guard ${args}`, 2)).toContain('cannot edit .git/hooks/pre-push: the marker on line');
    box.ok('diff -r .git/hooks ../hooks');
  });
});
