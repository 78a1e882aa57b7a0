import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { plainText } from '../../src/formats/inline.js';
import { formatOf } from '../../src/formats/registry.js';
import { parseDocument } from '../../src/record/document.js';
import { afterEdit, EDITS } from './editing.js';

// Made-up logs in reStructuredText and AsciiDoc, one for each way to give a status and to list the records.

const TITLES = ['Poll for mail', 'Cache prices', 'Queue mail', 'Sign webhooks'];
const stemOf = (number) => `000${number}-${TITLES[number - 1].toLowerCase().replaceAll(' ', '-')}`;
const NUMBERS = [1, 2, 3, 4];
const underlined = (text, char) => `${text}\n${char.repeat(text.length)}`;

export const MARKUPS = {
  rst: {
    record: (title, head) =>
      `${underlined(title, '#')}\n\n${head}\n\nContext\n*******\n\nMail is late.\n\nDecision\n********\n\nWe act.\n`,
    statuses: {
      section: (word) => `Status\n******\n\n${word}`,
      'bold and dated': (word) => `Status\n******\n\n**${word}** (May 2021)`,
      'sub-heading': (word) => `Status\n******\n\n${underlined(word, '=')}`,
      notice: (word) => `Status\n******\n\n.. note:: ${word}\n\n   Ask the mail team.`,
      field: (word) => `:Status: ${word}\n:Date: 2021-05-04`,
      'bold field': (word) => `**Status:** ${word}\n\n**Date:** 2021-05-04`,
      'all in bold': (word) => `**Status: ${word}**`,
      emphasised: (word) => `Status\n******\n\n*${word} by the board*`,
      bullet: (word) => `- Status: ${word}\n- Date: 2021-05-04`,
      'line block': (word) => `| Status: ${word}\n| Date: 2021-05-04`,
      definition: (word) => `Status\n    ${word}\n\nDate\n    2021-05-04`,
      'list table': (word) => `.. list-table::\n\n   * - Status\n     - ${word}\n   * - Date\n     - 2021-05-04`,
      grid: (word) =>
        `+--------+------------+\n| Status | ${word.padEnd(10)} |\n+--------+------------+\n| Date   | 2021-05-04 |\n+--------+------------+`,
      'simple table': (word) => `======  ==========\nStatus  ${word}\nDate    2021-05-04\n======  ==========`,
    },
    indexes: {
      toctree: `Log\n===\n\n.. toctree::\n   :maxdepth: 1\n\n${NUMBERS.map((n) => `   ${stemOf(n)}\n`).join('')}`,
      list: `Log\n===\n\n${NUMBERS.map((n) => `- \`ADR-000${n} <${stemOf(n)}.rst>\`_: Accepted\n`).join('')}`,
      'list table': `Log\n===\n\n.. list-table::\n   :header-rows: 1\n\n   * - Record\n     - Status\n${NUMBERS.map((n) => `   * - :doc:\`${stemOf(n)}\`\n     - Accepted\n`).join('')}`,
      'csv table': `Log\n===\n\n.. csv-table::\n   :header: "Record", "Status"\n\n${NUMBERS.map((n) => `   ":doc:\`${stemOf(n)}\`", "Accepted"\n`).join('')}`,
      grid: `Log\n===\n\n${['', ...NUMBERS.map((n) => `| Accepted | ${`:doc:\`${stemOf(n)}\``.padEnd(26)} |\n`), ''].join(`+----------+${'-'.repeat(28)}+\n`)}`,
      'simple table': `Log\n===\n\n========  ======\nStatus    Record\n========  ======\n${NUMBERS.map((n) => `Accepted  :doc:\`${stemOf(n)}\`\n`).join('')}========  ======\n`,
    },
  },
  adoc: {
    record: (title, head) =>
      `= ${title}\n${head.startsWith(':') ? '' : '\n'}${head}\n\n== Context\n\nMail is late.\n\n== Decision\n\nWe act.\n`,
    statuses: {
      section: (word) => `== Status\n\n${word}`,
      'bold with a remark': (word) => `== Status\n**${word.toUpperCase()}** - by the mail team`,
      notice: (word) => `== Status\n\n[NOTE]\n====\n${word}\n====`,
      role: (word) => `== Status\n\n[.green]#${word}#`,
      'broken lines': (word) => `*Status:* ${word} +\n*Date:* 2021-05-04`,
      'last of broken lines': (word) => `**Date**: 2021-05-04 +\n**Status**: ${word}`,
      bullet: (word) => `* Status: ${word}\n* Date: 4.5.2021`,
      attribute: (word) => `:status: ${word.toLowerCase()}\n:revdate: 2021-05-04`,
      'echoed attribute': (word) =>
        `:status: ${word.toLowerCase()}\n:date: 2021-05-04\n\n* Status: {status}\n* Date: {date}`,
      description: (word) => `Status:: ${word}\nDate:: 2021-05-04`,
      'table with a header': (word) => `[%header]\n|===\n|Status |Date\n|${word} |2021-05-04\n|===`,
      caption: (word) => `.Status\n${word}`,
      table: (word) => `[cols="1h,3"]\n|===\n|Status |${word}\n|Date |2021-05-04\n|===`,
      'stacked table': (word) => `[cols=2]\n|===\n| Status\n| ${word}\n\n| Date\n| 2021-05-04\n|===`,
    },
    indexes: {
      list: `= Log\n\n${NUMBERS.map((n) => `* xref:${stemOf(n)}.adoc[ADR-000${n}] - Accepted\n`).join('')}`,
      table: `= Log\n\n|===\n|Record |Status\n\n${NUMBERS.map((n) => `|link:${stemOf(n)}.adoc[ADR-000${n}] |Accepted\n`).join('')}|===\n`,
      'stacked table': `= Log\n\n[cols="1,1"]\n|===\n${NUMBERS.map((n) => `|<<${stemOf(n)}.adoc#,ADR-000${n}>>\n|Accepted\n`).join('\n')}|===\n`,
      includes: `= Log\n${NUMBERS.map((n) => `\ninclude::${stemOf(n)}.adoc[leveloffset=+1]\n`).join('')}`,
    },
  },
};

export const pathIn = (extension, number) => `adr/${stemOf(number)}.${extension}`;

export function markupLog(extension, form = 'section', index = undefined) {
  const { record, statuses, indexes } = MARKUPS[extension];
  const records = NUMBERS.map((n) => [
    pathIn(extension, n),
    record(`${n}. ${TITLES[n - 1]}`, statuses[form]('Accepted')),
  ]);
  return Object.fromEntries([...records, ...(index ? [[`adr/index.${extension}`, indexes[index]]] : [])]);
}

export const AWKWARD_TITLE = 'Ship *all* of C++ & C# to_ `x` | [y] {z} <<w>>:: 配信';

/** Record 3 supersedes 1 and amends 2, 4 is deprecated and becomes 12, and 13 is new. */
export async function afterEveryEdit(log) {
  let files = log;
  for (const edit of [
    EDITS.supersede(1, 3),
    EDITS.amend(2, 3),
    EDITS.status(4, 'deprecated'),
    EDITS.renumber(4, 12),
    EDITS.new(AWKWARD_TITLE, { category: 'core' }),
  ])
    ({ files } = await afterEdit(files, edit));
  return files;
}

/** Each log of this markup as it is made, after every edit, and with an index that is written for it. */
export async function* everyVersion(extension) {
  const { statuses, indexes } = MARKUPS[extension];
  const logs = [
    ...Object.keys(statuses).map((form) => [form, markupLog(extension, form)]),
    ...Object.keys(indexes).map((index) => [`${index} index`, markupLog(extension, 'section', index)]),
  ];
  for (const [name, log] of logs) {
    const edited = await afterEveryEdit(log);
    for (const files of [log, edited, (await afterEdit(edited, EDITS.index())).files])
      for (const [path, text] of Object.entries(files)) yield { name: `${name}: ${path}`, path, text };
  }
}

/** The files of this markup in the folder that `ADR_CORPUS` names. */
export function corpusOf(extension) {
  const folder = process.env.ADR_CORPUS;
  const paths = folder ? readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(`.${extension}`)) : [];
  return paths.map((path) => ({ name: path, path, text: readFileSync(join(folder, path), 'utf8') }));
}

export const comparable = (words) => words.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The headings with their levels, and the addresses of the links that leave the page. */
export function outlineOf({ path, text }) {
  const { passages, sections, inlines } = parseDocument(text, formatOf(path));
  const title = passages
    .filter(({ kind }) => kind === 'title')
    .map(({ level, whole, decoded }) => [level, decoded ?? plainText(whole)]);
  const headings = [...title, ...sections.map(({ level, heading }) => [level, plainText(heading)])];
  const hidden = new Set(passages.filter(({ markedAs }) => markedAs === 'hidden').map(({ whole }) => whole));
  const urls = inlines
    .flatMap((inline) => (hidden.has(inline) ? [] : inline.links.map(({ url }) => url)))
    .filter((url) => url[0] !== '#');
  return {
    headings: headings.map(([level, words]) => `${level} ${comparable(words)}`),
    links: [...new Set(urls)].sort(),
  };
}
