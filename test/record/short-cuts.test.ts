import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readFieldLines } from '../../src/formats/front-matter/lines.js';
import { fieldsOf } from '../../src/formats/front-matter/tree.js';
import { yamlTree } from '../../src/formats/front-matter/yaml.js';
import { plainMarks } from '../../src/formats/markdown/plain-marks.js';
import { remarkMarks } from '../../src/formats/markdown/remark-marks.js';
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
      const { marks, certain } = plainMarks(text, destinations);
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
      fc.pre(reading.plain);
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
