import fc from 'fast-check';
import { STATUS_FORMS } from './status-forms.js';

const doubleQuoted = (text) => JSON.stringify(text);
const singleQuoted = (text) => `'${text.replaceAll("'", "''")}'`;
const yaml = (...lines) => ['---', ...lines, '---'].join('\n');
const toml = (...lines) => ['+++', ...lines, '+++'].join('\n');

/** Each gives the front matter of one record. */
export const DATA_STYLES = {
  plain: ({ number, title, status }) =>
    yaml(
      `id: ${number}`,
      `title: ${doubleQuoted(title)}`,
      `status: ${status} # by the guild`,
      'date: 2024-02-01',
      'owner: mail team',
    ),
  'double quotes': ({ title, status }) =>
    yaml(`title: ${doubleQuoted(title)}`, `status: "${status}"`, 'date: "2024-02-01"', 'owner: "mail \\"core\\" team"'),
  'single quotes': ({ title, status }) =>
    yaml(`title: ${singleQuoted(title)}`, `status: '${status}, as we''d hoped'`, "supersedes: ''"),
  'empty values': ({ status }) => yaml(`status: ${status}`, 'supersedes:', 'superseded_by: ""', 'reviewed: # never'),
  nulls: ({ status }) => yaml(`status: ${status}`, 'supersedes: []   # ids', 'superseded-by: null # one id'),
  lists: ({ status }) =>
    yaml(
      'tags:',
      '  - mail',
      '  - "a: b"',
      'status:',
      '  - draft',
      `  - ${status}`,
      'supersedes: [ ]',
      'authors: [Ada, "B, C"]',
    ),
  'flow list': ({ status }) => yaml(`status: [draft, ${status}]`, 'tags: [mail]'),
  folded: ({ title, status }) =>
    yaml('title: >-', `  ${title}`, 'status: >', `  ${status}`, 'summary: |', '  one', '  two'),
  nested: ({ status }) =>
    yaml('layout: page', 'adr:', `  status: ${status}`, '  date: 2024-02-01', 'review:', '  status: rejected'),
  braces: ({ status }) => yaml(`{ status: ${status}, owner: mail }`),
  alias: ({ status }) => yaml('first: &first draft', `status: ${status}`, 'was: *first'),
  TOML: ({ number, title, status }) =>
    toml(
      `title = ${doubleQuoted(title)}`,
      `weight = ${number}`,
      'date = 2024-02-01T09:00:00Z',
      'draft = false',
      `status = "${status}" # by the guild`,
      'supersedes = []',
      'superseded_by = ""',
    ),
  'TOML tables': ({ title, status }) =>
    toml(
      `title = ${doubleQuoted(title)}`,
      `rank = ${title.length}`,
      '[extra]',
      `status = '${status}'`,
      'tags = [',
      '  "mail",',
      ']',
      '[review]',
      'status = "rejected"',
    ),
  'TOML dotted keys': ({ status }) => toml(`params.status = "${status}"`, 'params.owner = "mail"'),
};

const FORMS = {
  ...Object.fromEntries(Object.entries(STATUS_FORMS).filter(([name]) => !name.includes('front matter'))),
  badge: (word) =>
    `# Poll for new mail\n\n## Status\n\n![${word}](b/badge/status-${word.toLowerCase()}-blue) thanks to the guild\n`,
  'fields that wait': (word) =>
    `# Poll for new mail\n\n- Status: ${word} <!-- one word -->\n- Supersedes: none <!-- or an id -->\n- Superseded by: ~~maybe~~\n`,
  'check boxes': (word) =>
    `# Poll for new mail\n\n## Status\n\n${['Proposed', 'Accepted', 'Deprecated'].map((one) => `- [${one === word ? 'x' : ' '}] ${one}\n`).join('')}`,
};

const PIECES = [
  'queues',
  'Ünïcode',
  '日本語',
  '"quoted"',
  "it's",
  'a: b',
  '#1',
  '# x',
  '{id}',
  '{{ x }}',
  '<T>',
  '<5ms',
  '[a]',
  '[b](c)',
  '`code`',
  '*star*',
  '_u_',
  'a|b',
  'C:\\dir',
  '\\',
  '&amp;',
  '100%',
  '$&',
  '---',
  'true',
  '~~x~~',
  '@team',
  '{#top}',
  '😀',
];

export const awkwardTitle = fc
  .tuple(fc.constantFrom('Use ', 'Use ', ''), fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 3 }))
  .map(([lead, pieces]) => lead + pieces.join(' '));

const escaped = (title) => title.replace(/[!-/:-@[-`{-~]/g, '\\$&');

function recordText({ form, data, newline }, number, title, status) {
  const heading = `# ${number}. ${escaped(title)}`;
  const body = form
    ? FORMS[form](status).replace('# Poll for new mail', () => heading)
    : `${heading}\n\n## Context\n\nMail is late.\n`;
  const head = data ? `${DATA_STYLES[data]({ number, title, status: status.toLowerCase() })}\n\n` : '';
  return `${head}${body.trimEnd()}\n\n## Notes\n\nWritten for case ${'abcde'[number - 1]}, after ADR-1.\n`.replaceAll(
    '\n',
    newline,
  );
}

const style = fc
  .record({
    form: fc.option(fc.constantFrom(...Object.keys(FORMS)), { freq: 3 }),
    data: fc.option(fc.constantFrom(...Object.keys(DATA_STYLES)), { freq: 3 }),
    newline: fc.constantFrom('\n', '\n', '\r\n'),
    extension: fc.constantFrom('md', 'mdx'),
  })
  .filter(({ form, data }) => form || data);

/** A log of a few records in one style, with what each of them says. */
export const madeUpLog = fc
  .tuple(
    style,
    fc.array(fc.tuple(awkwardTitle, fc.constantFrom('Accepted', 'Accepted', 'Proposed')), {
      minLength: 3,
      maxLength: 4,
    }),
  )
  .map(([chosen, written]) => {
    const records = written.map(([title, status], index) => ({ number: index + 1, title, status }));
    const files = records.map(({ number, title, status }) => [
      `adr/000${number}-case-${'abcde'[number - 1]}.${chosen.extension}`,
      recordText(chosen, number, title, status),
    ]);
    return {
      files: Object.fromEntries(files),
      records: records.map((record) => ({ ...record, status: record.status.toLowerCase() })),
    };
  });
