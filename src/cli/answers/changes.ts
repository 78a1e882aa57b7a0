import { groupBy } from '../../base/collections.js';
import { printable } from '../../base/escape.js';
import { folderOf, nameOf } from '../../base/paths.js';
import { listed, plural, shorten } from '../../base/prose.js';
import type { Status } from '../../languages/status.js';
import { type BranchChanges, CHANGE_KINDS, type Headline, type LogChange } from '../../report/answers.js';
import { shownId, standingNote, statusWord } from '../../report/standing.js';
import { code, words } from './markdown.js';
import type { Page } from './page.js';

/** How one medium shows a record's words, and a path or a pattern. */
interface Medium {
  words(text: string): string;
  path(path: string): string;
}

interface Told {
  line: string;
  /** The wording before and after. */
  details?: string[];
}

const PATTERN_FATES: Record<NonNullable<LogChange['how']>, string> = {
  added: 'pattern added',
  removed: 'pattern removed',
  weakened: 'pattern weakened, and covers fewer files',
  changed: 'pattern changed',
  invalid: 'not valid, and so not enforced',
  lapsed: 'pattern no longer applies',
};

function tell(change: LogChange, medium: Medium): Told {
  const { kind, from = '', to = '', how = 'changed', more, formerId, other, status } = change;
  const quoted = (text: string): string => `“${medium.words(text)}”`;
  const standing = medium.words(statusWord(change));
  const shown = kind === 'enforcement' ? medium.path : quoted;
  const details = [
    from && `was: ${shown(from)}`,
    to && `${from ? 'now' : 'new'}: ${shown(to)}`,
    more && `and ${plural(more, 'more sentence')}`,
  ].flatMap((line) => line || []);
  const named = other ? medium.words(`${shownId(other)} (${shorten(other.title, 100)})`) : '';
  const verb = (word: string): string =>
    other?.reason ? `may ${word}` : other?.pending ? `would ${word}` : `${word}s`;
  const doubt = other?.reason ? ` (uncertain: ${medium.words(other.reason)})` : '';
  const told: Record<LogChange['kind'], Told> = {
    added: { line: `added${status === 'none' ? '' : `, ${standing}`}${to && `: ${quoted(to)}`}` },
    removed: {
      line: to ? `left the log for ${medium.path(to)}` : `removed${status === 'none' ? '' : `, while ${standing}`}`,
    },
    moved: {
      line: `${formerId ? `renumbered from ${medium.words(formerId)}, and ` : ''}moved from ${medium.path(from)}`,
    },
    retitled: { line: `retitled from ${quoted(from)}` },
    status: { line: `status: ${statusWord({ status: from as Status })} → ${standing}` },
    reworded: { line: details.length ? 'decision reworded' : 'decision reordered', details },
    addendum: { line: 'amended in place', details },
    scope: { line: 'scope changed', details },
    enforcement: { line: `enforcement: ${PATTERN_FATES[how]}`, details },
    annotated: { line: 'its status is worded otherwise', details },
    edited: { line: 'edited outside its decision' },
    supersedes: { line: `${verb('supersede')} ${other?.partial ? 'a part of ' : ''}${named}${doubt}` },
    amends: { line: `${verb('amend')} ${named}${doubt}` },
    unlinked: { line: `no longer ${other?.reason ? `seems to ${from.slice(0, -1)}` : from} ${named}` },
  };
  return told[kind];
}

/** What a branch did to many records at once, and needs one line for. */
function routineOf({ kind, from, to = '', path }: LogChange, medium: Medium): string | undefined {
  if (kind === 'edited' && from === undefined) return 'changed only in layout, links or metadata';
  const folders = (one: string, other: string): string =>
    `${medium.path(`${folderOf(one)}/`)} to ${medium.path(`${folderOf(other)}/`)}`;
  if (kind === 'moved' && nameOf(from ?? '') === nameOf(to)) return `moved from ${folders(from ?? '', to)}`;
  return kind === 'removed' && nameOf(to) === nameOf(path) ? `left the log, from ${folders(path, to)}` : undefined;
}

interface Account {
  headline: string;
  /** Each record's changes, what matters most first. */
  records: { record: Headline; told: Told[] }[];
  routine: string[];
}

function account({ changes, base }: BranchChanges, medium: Medium): Account {
  const weightOf = ({ kind }: LogChange): number => CHANGE_KINDS.indexOf(kind);
  const routines = groupBy(changes, (change) => routineOf(change, medium));
  const own = (routines.get(undefined) ?? []).sort((a, b) => weightOf(a) - weightOf(b));
  const { size } = new Set(changes.map(({ path }) => path));
  return {
    headline: `${size ? plural(size, 'record') : 'No record'} changed since ${medium.path(base)}`,
    records: Array.from(groupBy(own, ({ path }) => path).values(), (ofOne) => ({
      record: ofOne[0] as LogChange,
      told: ofOne.map((change) => tell(change, medium)),
    })),
    routine: [...routines].flatMap(([what, all]) => (what ? `${medium.words(listed(all.map(shownId)))} ${what}` : [])),
  };
}

const MOST_FILES = 3;
const MOST_GOVERNING = 12;

function restOf({ governing, overviews }: BranchChanges, medium: Medium): string[] {
  const rest = governing.slice(MOST_GOVERNING).map(shownId);
  const pages = overviews.map(({ path, decisions }) => `${medium.path(path)} (${decisions} decisions)`);
  return [
    ...(rest.length ? [`Less closely: ${medium.words(listed(rest, 40))}`] : []),
    ...(pages.length ? [`Overviews, whose decisions are not all listed: ${listed(pages)}`] : []),
  ];
}

export function changesText(found: BranchChanges, page: Page): string {
  const { paint } = page;
  const medium: Medium = { words: printable, path: (path) => paint('cyan', printable(path)) };
  const { headline, records, routine } = account(found, medium);
  page.line(0, headline);
  for (const { record, told } of records) {
    page.gap();
    page.line(0, page.name({ path: record.path, id: shownId(record), title: record.title, status: 'none' }), 2);
    page.path(2, record.path);
    for (const { line, details = [] } of told) {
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
  for (const line of restOf(found, medium)) page.line(2, line, 2);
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
  const rest = items.length - kept.length;
  if (rest) kept.push(`- And ${rest} more, which \`adr-guard changes\` lists.`);
  return kept.join('\n');
}

/** In a pull request, a record's `@name` would call someone, and its `#5` would link an issue. */
const inert = (text: string): string =>
  words(text).replace(/(?<!\\)`[^`]+`|[@#](?=\w)/g, (found) => (found.length > 1 ? found : `${found}\u2060`));

export function changesMarkdown(found: BranchChanges): string {
  const medium: Medium = { words: inert, path: code };
  const name = ({ id, title, path }: Headline): string =>
    `**${inert(id)}** ${inert(shorten(title, 200))} · ${code(path)}`;
  const { headline, records, routine } = account(found, medium);
  const items = records.map(({ record, told }) => {
    const lines = told.flatMap(({ line, details = [] }) => [
      `  - ${line}`,
      ...details.map((detail) => `    - ${detail}`),
    ]);
    return [`- ${name(record)}`, ...lines].join('\n');
  });
  const governing = found.governing
    .slice(0, MOST_GOVERNING)
    .map(
      ({ files, ...decision }) =>
        `- ${name(decision)}${inert(standingNote(decision))}\n  - ${listed(files.map(code), MOST_FILES)}`,
    );
  const parts = [
    '### Decision records',
    `${headline}.`,
    upTo(MOST_CHARS.records, [...items, ...routine.map((line) => `- ${line}`)]),
    governing.length + found.overviews.length && '#### Decisions that govern the changed files',
    upTo(MOST_CHARS.governing, [...governing, ...restOf(found, medium).map((line) => `- ${line}`)]),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
