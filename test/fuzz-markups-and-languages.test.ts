import fc from 'fast-check';
import { expect, it } from 'vitest';
import { wordsOf } from '../src/base/words.js';
import { formatOf } from '../src/formats/registry.js';
import { parseDocument } from '../src/record/document.js';
import { afterEdit, EDITS } from './support/editing.js';
import { LANGUAGES, logIn } from './support/languages.js';
import { MARKUPS, markupLog, pathIn } from './support/markups.js';
import { verdictsOf } from './support/memory.js';
import { piecesOf, soup } from './support/soup.js';

/** The one kind of error that a user may see. */
function refusal(error) {
  if (error.name !== 'UserError') throw error;
  return 'refused';
}

const MORE = {
  rst: '.. _a: b\n.. x::\n__ y\n`a <b>`_ `c`__ d_ :ref:`e` |f| [1]_ ``g``::\n\n  h\n\t#. i\n.. meta::\n >>> j \\',
  adoc: '----\n////\n--\n+\n____\n,===\n2+| .2+| a| [[a]] <<b,c>> {d} `+e+` ifdef::f[]\nendif::[]\n:g: h \\\nNOTE: i;; \\',
};

it.each(Object.entries(MARKUPS))(
  'reads any %s into passages of its own text, and edits it without loss',
  async (extension, markup) => {
    let edits = 0;
    const { record, statuses, indexes } = markup;
    const samples = [
      ...Object.values(statuses).map((form) => record('2. T', form('Superseded by ADR-3'))),
      ...Object.values(indexes),
      MORE[extension],
    ];
    const lines = soup([...new Set(samples.flatMap((text) => text.split('\n')))], '\n');
    const [path, index] = [pathIn(extension, 2), `adr/index.${extension}`];
    const edit = fc.constantFrom(
      EDITS.status(2, 'rejected'),
      EDITS.amend(2, 3),
      EDITS.supersede(2, 4, true),
      EDITS.new('Fly'),
      EDITS.index(),
    );
    await fc.assert(
      fc.asyncProperty(fc.oneof(soup(piecesOf(samples), ''), lines), edit, async (text, change) => {
        const { source, inlines } = parseDocument(text, formatOf(path));
        for (const { start, text: written, visible, links } of inlines) {
          expect(visible).toHaveLength(written.length);
          expect(start + written.length).toBeLessThanOrEqual(source.text.length);
          for (const link of links)
            expect([start <= link.start, link.start <= link.label.start, link.label.end <= link.end]).not.toContain(
              false,
            );
        }
        const files = { ...markupLog(extension), [path]: text, [index]: text };
        for (const { at } of await verdictsOf(files))
          expect(at.line ?? 1).toBeLessThanOrEqual(files[at.path].split(/\r\n|\r|\n/).length);
        const edited = await afterEdit(files, change).catch(refusal);
        if (edited === 'refused') return;
        edits++;
        const kept = new Set(wordsOf(edited.files[path]));
        expect(
          ['late', 'act', 'team', 'board'].filter((word) => wordsOf(text).includes(word) && !kept.has(word)),
        ).toEqual([]);
      }),
    );
    expect(edits).toBeGreaterThan(20);
  },
);

it('reads any run of the words of all languages, and places every finding within its file', () => {
  const samples = Object.values(LANGUAGES).flatMap(({ headings, statuses, inStatus, inDecision }) => [
    ...headings.map((heading) => `\n\n## ${heading}\n\n`),
    ...Object.values(statuses).flat(),
    ...Object.keys({ ...inStatus, ...inDecision }),
  ]);
  const words = soup(
    [...new Set(samples.flatMap((text) => text.match(/\n\n.*\n\n|ADR-\d|\p{LC}+ ?|\p{Lo}{1,3}|\S/gu)))],
    '',
  );
  return fc.assert(
    fc.asyncProperty(fc.constantFrom(...Object.keys(LANGUAGES)), words, words, async (code, status, decision) => {
      const files = logIn(code, { status, decision });
      for (const { at } of await verdictsOf(files))
        expect(at.line ?? 1).toBeLessThanOrEqual(files[at.path].split(/\r\n|\r|\n/).length);
      await afterEdit(files, EDITS.supersede(5, 9)).catch(refusal);
    }),
  );
});
