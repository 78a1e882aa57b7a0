import { groupBy } from '../../base/collections.js';
import { printable } from '../../base/escape.js';
import { folderOf, nameOf } from '../../base/paths.js';
import { listed, plural, shorten } from '../../base/prose.js';
import type { Status } from '../../languages/status.js';
import { type BranchChanges, CHANGE_KINDS, type Headline, type LogChange } from '../../report/answers.js';
import { shownId, statusSuffix, statusWord } from '../../report/record-labels.js';
import { codeSpan, escapedWords } from './markdown.js';
import type { TextPage } from './page.js';

/** How one output format (terminal text or Markdown) escapes a record's text, and shows a path or a pattern. */
interface TextMedium {
  words(text: string): string;
  path(path: string): string;
}

interface ChangeDescription {
  line: string;
  /** Extra lines that show the text before and after the change. */
  details?: string[];
}

const ENFORCEMENT_CHANGES: Record<NonNullable<LogChange['how']>, string> = {
  added: 'pattern added',
  removed: 'pattern removed',
  weakened: 'pattern weakened, and covers fewer files',
  changed: 'pattern changed',
  invalid: 'pattern is invalid, so it is not enforced',
  lapsed: 'pattern no longer applies',
};

function describeChange(change: LogChange, medium: TextMedium): ChangeDescription {
  const { kind, from = '', to = '', how = 'changed', more, formerId, other, status } = change;
  const quoted = (text: string): string => `“${medium.words(text)}”`;
  const statusText = medium.words(statusWord(change));
  const shown = kind === 'enforcement' ? medium.path : quoted;
  const details = [
    from && `was: ${shown(from)}`,
    to && `${from ? 'now' : 'new'}: ${shown(to)}`,
    more && `and ${plural(more, 'more sentence')}`,
  ].flatMap((line) => line || []);
  const named = other ? medium.words(`${shownId(other)} (${shorten(other.title, 100)})`) : '';
  const verb = (word: string): string =>
    other?.reason ? `may ${word}` : other?.pending ? `would ${word}` : `${word}s`;
  const uncertainty = other?.reason ? ` (uncertain: ${medium.words(other.reason)})` : '';
  const byKind: Record<LogChange['kind'], ChangeDescription> = {
    added: { line: `added${status === 'none' ? '' : `, ${statusText}`}${to && `: ${quoted(to)}`}` },
    removed: {
      line: to
        ? `moved out of the log, to ${medium.path(to)}`
        : `removed${status === 'none' ? '' : `, while ${statusText}`}`,
    },
    moved: {
      line: `${formerId ? `renumbered from ${medium.words(formerId)}, and ` : ''}moved from ${medium.path(from)}`,
    },
    retitled: { line: `retitled from ${quoted(from)}` },
    status: { line: `status: ${statusWord({ status: from as Status })} → ${statusText}` },
    reworded: { line: details.length ? 'decision reworded' : 'decision reordered', details },
    addendum: { line: 'amended in place', details },
    scope: { line: 'scope changed', details },
    enforcement: { line: `enforcement: ${ENFORCEMENT_CHANGES[how]}`, details },
    annotated: { line: 'status reworded', details },
    edited: { line: 'edited outside its decision' },
    supersedes: { line: `${verb('supersede')} ${other?.partial ? 'a part of ' : ''}${named}${uncertainty}` },
    amends: { line: `${verb('amend')} ${named}${uncertainty}` },
    unlinked: { line: `no longer ${other?.reason ? `seems to ${from.slice(0, -1)}` : from} ${named}` },
  };
  return byKind[kind];
}

/**
 * Describes a routine change, such as a move between folders or an edit of the layout. All records with the same
 * description share one line. Returns undefined for a change that must be listed under its own record.
 */
function routineDescription({ kind, from, to = '', path }: LogChange, medium: TextMedium): string | undefined {
  if (kind === 'edited' && from === undefined) return 'changed only in layout, links or metadata';
  const folders = (one: string, other: string): string =>
    `${medium.path(`${folderOf(one)}/`)} to ${medium.path(`${folderOf(other)}/`)}`;
  if (kind === 'moved' && nameOf(from ?? '') === nameOf(to)) return `moved from ${folders(from ?? '', to)}`;
  return kind === 'removed' && nameOf(to) === nameOf(path)
    ? `moved out of the log, from ${folders(path, to)}`
    : undefined;
}

interface BranchSummary {
  headline: string;
  /** The changes grouped by record, the most important first. */
  records: { record: Headline; descriptions: ChangeDescription[] }[];
  /** One line for each kind of routine change, with the ids of its records. */
  routine: string[];
}

function summarize({ changes, base }: BranchChanges, medium: TextMedium): BranchSummary {
  const weightOf = ({ kind }: LogChange): number => CHANGE_KINDS.indexOf(kind);
  const routines = groupBy(changes, (change) => routineDescription(change, medium));
  const own = (routines.get(undefined) ?? []).sort((a, b) => weightOf(a) - weightOf(b));
  const { size } = new Set(changes.map(({ path }) => path));
  return {
    headline: `${size ? plural(size, 'record') : 'No record'} changed since ${medium.path(base)}`,
    records: Array.from(groupBy(own, ({ path }) => path).values(), (ofOne) => ({
      record: ofOne[0] as LogChange,
      descriptions: ofOne.map((change) => describeChange(change, medium)),
    })),
    routine: [...routines].flatMap(([what, all]) => (what ? `${medium.words(listed(all.map(shownId)))} ${what}` : [])),
  };
}

const MOST_FILES = 3;
const MOST_GOVERNING = 12;

/** The last lines of the list of governing decisions: the ids that did not fit, and the overview pages. */
function overflowLines({ governing, overviews }: BranchChanges, medium: TextMedium): string[] {
  const rest = governing.slice(MOST_GOVERNING).map(shownId);
  const pages = overviews.map(({ path, decisions }) => `${medium.path(path)} (${decisions} decisions)`);
  return [
    ...(rest.length ? [`Less closely linked: ${medium.words(listed(rest, 40))}`] : []),
    ...(pages.length ? [`Pages linked to many decisions, which are not all listed: ${listed(pages)}`] : []),
  ];
}

export function changesText(found: BranchChanges, page: TextPage): string {
  const { paint } = page;
  const medium: TextMedium = { words: printable, path: (path) => paint('cyan', printable(path)) };
  const { headline, records, routine } = summarize(found, medium);
  page.line(0, headline);
  for (const { record, descriptions } of records) {
    page.gap();
    page.line(0, page.name({ path: record.path, id: shownId(record), title: record.title, status: 'none' }), 2);
    page.path(2, record.path);
    for (const { line, details = [] } of descriptions) {
      page.line(2, line, 2);
      for (const detail of details) page.line(4, detail, 5);
    }
  }
  page.gap();
  for (const line of routine) page.line(0, line, 2);
  if (found.governing.length + found.overviews.length) page.heading('Decisions that govern the changed files');
  for (const { files, ...decision } of found.governing.slice(0, MOST_GOVERNING)) {
    page.line(2, page.name(decision), 2);
    for (const file of files.slice(0, MOST_FILES)) page.path(4, file);
    if (files.length > MOST_FILES) page.line(4, paint('dim', `and ${files.length - MOST_FILES} more`));
  }
  for (const line of overflowLines(found, medium)) page.line(2, line, 2);
  return String(page);
}

/** The character budget of each section. Together they stay under GitHub's limit of 65,536 for a comment. */
const MOST_CHARS = { records: 45_000, governing: 15_000 };

/** Joins as many items as fit in `mostChars`, and adds a line that counts the rest. */
function joinWithin(mostChars: number, items: readonly string[]): string {
  let room = mostChars;
  const kept = items.filter(({ length }) => {
    room -= length + 1;
    return room >= 0;
  });
  const rest = items.length - kept.length;
  if (rest) kept.push(`- And ${rest} more, which \`adr-guard changes\` lists.`);
  return kept.join('\n');
}

/**
 * Escapes a record's text for a pull request comment. An invisible word joiner after `@` and `#` keeps GitHub from
 * notifying `@name` and from linking `#5` to an issue.
 */
const withoutMentions = (text: string): string =>
  escapedWords(text).replace(/(?<!\\)`[^`]+`|[@#](?=\w)/g, (found) => (found.length > 1 ? found : `${found}\u2060`));

export function changesMarkdown(found: BranchChanges): string {
  const medium: TextMedium = { words: withoutMentions, path: codeSpan };
  const name = ({ id, title, path }: Headline): string =>
    `**${withoutMentions(id)}** ${withoutMentions(shorten(title, 200))} · ${codeSpan(path)}`;
  const { headline, records, routine } = summarize(found, medium);
  const items = records.map(({ record, descriptions }) => {
    const lines = descriptions.flatMap(({ line, details = [] }) => [
      `  - ${line}`,
      ...details.map((detail) => `    - ${detail}`),
    ]);
    return [`- ${name(record)}`, ...lines].join('\n');
  });
  const governing = found.governing
    .slice(0, MOST_GOVERNING)
    .map(
      ({ files, ...decision }) =>
        `- ${name(decision)}${withoutMentions(statusSuffix(decision))}\n  - ${listed(files.map(codeSpan), MOST_FILES)}`,
    );
  const parts = [
    '### Decision records',
    `${headline}.`,
    joinWithin(MOST_CHARS.records, [...items, ...routine.map((line) => `- ${line}`)]),
    governing.length + found.overviews.length && '#### Decisions that govern the changed files',
    joinWithin(MOST_CHARS.governing, [...governing, ...overflowLines(found, medium).map((line) => `- ${line}`)]),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
