import { groupBy } from '../../base/collections.js';
import { printable } from '../../base/escape.js';
import { listed, plural, shorten } from '../../base/prose.js';
import type { Status } from '../../languages/status.js';
import type { BranchChanges, Headline, LogChange } from '../../report/answers.js';
import { code, words } from './markdown.js';
import { type Page, statusWord } from './page.js';

/** How one medium shows a record's words, and a path. */
interface Medium {
  words(text: string): string;
  path(path: string): string;
}

interface Told {
  line: string;
  /** The wording before and after. */
  details?: string[];
}

function tell({ kind, from = '', to = '', other, status }: LogChange, medium: Medium): Told {
  const quoted = (text: string): string => (text ? `“${medium.words(text)}”` : 'nothing');
  const details = [`was: ${quoted(from)}`, `now: ${quoted(to)}`];
  const named = other ? medium.words(`${other.id} (${shorten(other.title, 100)})`) : '';
  const verb = (word: string): string => (other?.pending ? `would ${word}` : `${word}s`);
  const told: Record<LogChange['kind'], Told> = {
    added: { line: `added${status === 'none' ? '' : `, ${statusWord(status)}`}${to && `: ${quoted(to)}`}` },
    removed: {
      line: to
        ? `left the log for ${medium.path(to)}`
        : `removed${status === 'none' ? '' : `, while ${statusWord(status)}`}`,
    },
    moved: { line: `moved from ${medium.path(from)}` },
    retitled: { line: `retitled from ${quoted(from)}` },
    status: { line: `status: ${statusWord(from as Status)} → ${statusWord(to as Status)}` },
    reworded: { line: 'decision reworded', details },
    edited: { line: from || to ? 'edited outside its decision' : 'edited in its fields, links or layout' },
    supersedes: { line: `${verb('supersede')} ${other?.partial ? 'a part of ' : ''}${named}` },
    amends: { line: `${verb('amend')} ${named}` },
    unlinked: { line: `no longer ${from} ${named}` },
  };
  return told[kind];
}

const WEIGHT: LogChange['kind'][] = [
  'added',
  'removed',
  'status',
  'reworded',
  'supersedes',
  'amends',
  'unlinked',
  'retitled',
  'moved',
  'edited',
];

/** Each record's changes, what matters most first. */
function byRecord({ changes }: BranchChanges): { record: Headline; own: LogChange[] }[] {
  const weightOf = ({ kind }: LogChange): number => WEIGHT.indexOf(kind);
  const groups = groupBy(
    changes.toSorted((a, b) => weightOf(a) - weightOf(b)),
    ({ path }) => path,
  );
  return Array.from(groups.values(), (own) => ({ record: own[0] as LogChange, own }));
}

const MOST_FILES = 4;

export function changesText(found: BranchChanges, page: Page): string {
  const { paint } = page;
  const medium: Medium = { words: printable, path: (path) => paint('cyan', printable(path)) };
  const records = byRecord(found);
  page.heading(
    `${records.length ? plural(records.length, 'record') : 'No record'} changed since ${printable(found.base)}`,
  );
  for (const { record, own } of records) {
    page.gap();
    page.line(0, page.name({ ...record, status: 'none' }), 2);
    page.path(2, record.path);
    for (const { line, details = [] } of own.map((change) => tell(change, medium))) {
      page.line(2, line, 2);
      for (const detail of details) page.line(4, detail, 5);
    }
  }
  if (found.governing.length) page.heading('Decisions that govern the changed files');
  for (const { files, ...decision } of found.governing) {
    page.line(2, page.name(decision), 2);
    for (const file of files.slice(0, MOST_FILES)) page.path(4, file);
    if (files.length > MOST_FILES) page.line(4, paint('dim', `and ${files.length - MOST_FILES} more`));
  }
  return String(page);
}

/** GitHub takes 65,536 characters in a comment. */
const MOST_CHARS = { records: 45_000, governing: 15_000 };

function upTo(mostChars: number, items: readonly string[]): string {
  let room = mostChars;
  const kept = items.filter(({ length }) => {
    room -= length + 1;
    return room >= 0;
  });
  return [
    ...kept,
    ...(kept.length < items.length
      ? [`- And ${items.length - kept.length} more, which \`adr-guard changes\` lists.`]
      : []),
  ].join('\n');
}

/** In a pull request, a record's `@name` would call someone, and its `#5` would link an issue. */
const inert = (text: string): string =>
  words(text).replace(/(?<!\\)`[^`]+`|[@#](?=\w)/g, (found) => (found.length > 1 ? found : `${found}\u2060`));

export function changesMarkdown(found: BranchChanges): string {
  const medium: Medium = { words: inert, path: code };
  const name = ({ id, title }: Headline): string => `**${inert(id)}** ${inert(shorten(title, 200))}`;
  const records = byRecord(found).map(({ record, own }) => {
    const lines = own
      .map((change) => tell(change, medium))
      .flatMap(({ line, details = [] }) => [`  - ${line}`, ...details.map((detail) => `    - ${detail}`)]);
    return [`- ${name(record)} · ${code(record.path)}`, ...lines].join('\n');
  });
  const governing = found.governing.map(
    ({ files, ...decision }) => `- ${name(decision)}: ${listed(files.map(code), MOST_FILES)}`,
  );
  const parts = [
    '### Decision records',
    `${records.length ? plural(records.length, 'record') : 'No record'} changed since ${code(found.base)}.`,
    upTo(MOST_CHARS.records, records),
    governing.length && '#### Decisions that govern the changed files',
    upTo(MOST_CHARS.governing, governing),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
