import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readFieldLines } from '../../src/formats/front-matter/lines.js';
import { fieldsOf } from '../../src/formats/front-matter/tree.js';
import { yamlTree } from '../../src/formats/front-matter/yaml.js';
import { remarkMarks } from '../../src/formats/markdown/remark-marks.js';
import { simpleMarks } from '../../src/formats/markdown/simple-marks.js';
import { nameAtPath, parseName } from '../../src/languages/record-name.js';
import { WORDS } from '../../src/languages/registry.js';
import { tokenize } from '../../src/languages/tokens.js';
import { readRecordText } from '../../src/record/read.js';
import { FULL_PARSE } from '../support/full-parser.js';
import { MARKDOWN } from '../support/records.js';
import { PROJECT } from '../support/sandbox.js';

const joined = (pieces, separator, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength }).map((parts) => parts.join(separator));

it('reads the same facts from any mix of blocks as a full remark parse', () => {
  const prefixes = ['', '', '', '> ', '- ', '* ', '1. ', '  ', '    ', '\t', '> - '];
  const lines = [
    '',
    '',
    '# 3. Queue mail',
    '## Status',
    '## Decision ##',
    'Accepted',
    'Status: Rejected',
    'This ADR supersedes ADR-2.',
    'See [one](0001-a.md) and [two][t].',
    '[t]: 0002-b.md',
    '```',
    '~~~',
    '---',
    '===',
    '<!-- Supersedes ADR-1',
    '-->',
    '<div>',
    '| Status | Draft |',
    '|---|---|',
  ];
  const line = fc
    .tuple(fc.constantFrom(...prefixes), fc.constantFrom(...lines))
    .map((parts) => parts.join(''))
    // Against CommonMark, remark takes an empty list item after indented code or a quote marker for text.
    .filter((written) => !/[-*.] $/.test(written));
  fc.assert(
    fc.property(fc.array(line, { maxLength: 14 }), (written) => {
      const text = `Preface\n\n${written.join('\n')}\n`;
      expect(readRecordText(text, MARKDOWN)).toEqual(readRecordText(text, FULL_PARSE));
    }),
  );
});

it('finds the same code, links and tags as remark whenever it is certain', () => {
  const pieces = [
    'a',
    ' ',
    '[',
    ']',
    '(',
    ')',
    '`',
    '``',
    '\\',
    '!',
    '<',
    '>',
    '*',
    '[t]',
    '[x](y.md)',
    '](z)',
    '<b>',
    '<!-- c -->',
    '<https://h.invalid>',
    '[]',
  ];
  const destinations = new Map([['t', 'u.md']]);
  fc.assert(
    fc.property(joined(pieces, '', 12), (text) => {
      const { marks, certain } = simpleMarks(text, destinations);
      fc.pre(certain);
      expect(marks).toEqual(remarkMarks(text, destinations));
    }),
  );
});

it('reads the same front matter as the YAML parser whenever it is plain', () => {
  const values = [
    '',
    'accepted',
    '"by: me"',
    "'it'",
    '[1, 2]',
    '{ a }',
    'x # note',
    '0012',
    '\n  - 4\n  - "5"',
    '>\n  folded',
    '\n  - id: 4',
  ];
  const field = fc.tuple(fc.constantFrom('status', 'date', 'superseded-by', 'supersedes'), fc.constantFrom(...values));
  const words = (text, fields) =>
    fields.map(({ key, values: spans }) => [
      key,
      spans.flatMap(({ start, end }) => text.slice(start, end).match(/\w+/g) ?? []),
    ]);
  fc.assert(
    fc.property(fc.uniqueArray(field, { selector: ([key]) => key }), (fields) => {
      const text = fields.map(([key, value]) => `${key}: ${value}\n`).join('');
      const reading = readFieldLines(text);
      fc.pre(reading.isSimple);
      expect(words(text, reading.fields)).toEqual(words(text, fieldsOf(yamlTree(text, 0))));
    }),
  );
});

it('reads the same facts from real files as a full remark parse', () => {
  const folders = process.env.ADR_CORPUS
    ? [process.env.ADR_CORPUS]
    : ['adrs', 'docs'].map((name) => join(PROJECT, name));
  const files = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => name.endsWith('.md'))
      .map((name) => join(folder, name)),
  );
  expect(files.length).toBeGreaterThan(5);
  for (const file of files) {
    const text = readFileSync(file, 'utf8');
    expect.soft(readRecordText(text, MARKDOWN), file).toEqual(readRecordText(text, FULL_PARSE));
  }
});

it('cuts plain words as the pattern for every token does', () => {
  const words = [
    'a',
    'Queue',
    'ADR',
    'adrs',
    'nr.',
    'no.',
    '12',
    'May',
    '2024',
    'issue',
    '#3',
    'cf.',
    'vs.',
    'e.g.',
    'n/a',
  ];
  const more = ['done.', 'so,', "it's", 'pre-ADR-2', 'a.md', 'Größe', '(x)', '"b c"', ':tada:'];
  // The short cut takes no word in front of a tab.
  const cut = (text) =>
    tokenize({ start: 7, text, visible: text, links: [] }).map(({ symbol, start, end }) => [symbol, start, end]);
  fc.assert(
    fc.property(joined([...words, ...more], ' ', 8), (text) => {
      expect(cut(text)).toEqual(cut(`${text} `.replaceAll(' ', '\t')));
    }),
    { examples: [['a vs. b cf. c'], ['see ADR nr. 5']] },
  );
  expect(cut('in pull request #3').map(([symbol]) => symbol)).toEqual(['in', 'ISSUE']);
});

it('reads a status of one word as the grammar does', () => {
  const words = Object.values(WORDS.statuses)
    .flatMap((list) => list.split(/,\s*/))
    .filter((phrase) => /^\w+$/.test(phrase));
  const statusOf = (value) => readRecordText(`# 1. Queue mail\n\n## Status\n\n${value}\n`, MARKDOWN).statuses;
  expect(words.length).toBeGreaterThan(50);
  for (const word of words) expect(statusOf(word)).toEqual(statusOf(`${word}*`));
});

it('reads the usual file name as any other', () => {
  const name = joined(['0', '12', '2024', '-', '-', '01', 'a', 'T', '.', '_', 'é', '.md'], '', 7).map(
    (stem) => `${stem}.md`,
  );
  const examples = [['0012-a.md'], ['2024-a.md.md'], ['24011-a-b.md'], ['240101-a.md']];
  fc.assert(
    fc.property(name, (file) => {
      expect(nameAtPath(`7-adr/${file}`)).toEqual(parseName(file));
    }),
    { examples },
  );
});
