// Turns the manual's Markdown examples into the other markups, and into another language. It knows only what they use.

function converting(extension, convert) {
  const renamed = (text) => text.replace(/\.md\b/g, `.${extension}`);
  const file = ([path, text]) => [renamed(path), renamed(path.endsWith('.md') ? convert(text) : text)];
  return (files) => Object.fromEntries(Object.entries(files).map(file));
}

/** The examples leave out the blank lines, which the other markups need. */
const spaced = (text) => text.replace(/^(`{3}\w*\n[\s\S]*?^`{3}|(?:\|.*\n)*\|.*|.+)$/gm, '$1\n');
const FENCED = /^`{3}(\w*)\n([\s\S]*?)^`{3}/gm;
const LINK = /\[([^[\]]+)\]\((\S+?)\)/g;
const TABLE = /(?:^\|.*\n)+/gm;
const rowsOf = (table) =>
  table
    .trim()
    .split('\n')
    .filter((line) => !/^[-| ]+$/.test(line))
    .map((line) => line.split('|').slice(1, -1));

const toRst = (text) =>
  spaced(text)
    .replace(FENCED, (_, language, code) => `.. code:: ${language}\n\n${code.replace(/^(?=.)/gm, '   ')}`)
    .replaceAll('`', '``')
    .replace(LINK, '`$1 <$2>`_')
    .replace(
      TABLE,
      (table) =>
        `.. list-table::\n\n${rowsOf(table)
          .map((cells) => `   * -${cells.join('\n     -')}\n`)
          .join('')}`,
    )
    .replace(/^(#+) (.*)/gm, (_, marks, words) => `${words}\n${'=-~'[marks.length - 1].repeat(words.length + 3)}`);

const toAsciiDoc = (text) =>
  spaced(text)
    .replace(FENCED, '[source,$1]\n----\n$2----')
    .replace(LINK, 'xref:$2[$1]')
    .replace(
      TABLE,
      (table) =>
        `|===\n${rowsOf(table)
          .map((cells) => `|${cells.join('|')}\n`)
          .join('')}|===\n`,
    )
    .replace(/^#+(?= )/gm, (marks) => '='.repeat(marks.length));

const SPANISH = {
  'Status:': 'Estado:',
  '## Status': '## Estado',
  '## Context': '## Contexto',
  '## Decision': '## Decisión',
  '## Consequences': '## Consecuencias',
  'Date:': 'Fecha:',
  'Category:': 'Categoría:',
  Accepted: 'Aceptada',
  Proposed: 'Propuesta',
  Rejected: 'Rechazada',
  Deprecated: 'Obsoleta',
  'Superseded by': 'Reemplazada por',
  Superseded: 'Reemplazada',
  'This ADR supersedes': 'Este ADR reemplaza a',
  Supersedes: 'Reemplaza a',
  Amends: 'Enmienda a',
};
const toSpanish = (text) => text.replace(new RegExp(Object.keys(SPANISH).join('|'), 'g'), (words) => SPANISH[words]);

export const CONVERSIONS = {
  reStructuredText: converting('rst', toRst),
  AsciiDoc: converting('adoc', toAsciiDoc),
  Spanish: converting('md', toSpanish),
};
