import { relativePath } from '../base/paths.js';
import { escapeRegExp } from '../base/text.js';
import { idOf } from '../log/ids.js';
import { isMisstated, type LogIndex } from '../log/indexes.js';
import type { DecisionRecord, LogSet } from '../log/model.js';
import { parseDocument } from '../record/document.js';
import { type IndexRow, readIndexRows } from '../record/index-page.js';
import { statusPhraseAt } from '../record/status/words.js';
import { splitTitle } from '../record/title.js';
import type { Editor } from './editor.js';
import { digitsLike } from './heading.js';
import { emojiFor, inCaseOf, TRAILING_EMOJI } from './house-style.js';
import { redrawnEmoji } from './index-emoji.js';
import { encodeLinkPath, escapeMarkdown, markdownLink, nextItemLead } from './markdown.js';
import { applySplices, insertAt, insertLinesAfter, lineAt, type Splice, trimmed } from './splice.js';

// Keeps an index that people wrote by hand true, one row at a time, in the style of its other rows.

const ISO_DATE = /\b\d{4}-\d\d-\d\d\b/;

const SUCCESSORS = /^(?:(?:\s+by|,|\s+and)?\s+(?:\ue001+|(?:ADR[- ]?)?\d+\b(?!-)))+/i;

interface Page {
  editor: Editor;
  logs: LogSet;
  path: string;
  text: string;
}

function statusText({ logs, path }: Page, record: DecisionRecord, model: string, withLink: boolean): string {
  const successor = logs.supersessions.find(({ older, partial }) => older === record && !partial)?.newer;
  const word =
    record.status === 'none' ? '' : (/^[a-z]+/i.exec(record.statement?.text ?? '')?.[0].toLowerCase() ?? record.status);
  const by =
    withLink && successor && record.status === 'superseded'
      ? ` by ${markdownLink(idOf(successor), path, successor.path)}`
      : '';
  return inCaseOf(model, word.startsWith('super') ? record.status : word) + by;
}

function restate(page: Page, { status }: IndexRow, record: DecisionRecord): Splice[] {
  if (!status) return [];
  const { entry, part } = status;
  const span = trimmed(part);
  const emoji = TRAILING_EMOJI.exec(page.text.slice(span.start, entry.start))?.[0];
  const successors = entry.kind === 'superseded' ? SUCCESSORS.exec(part.visible.slice(entry.end - part.start)) : null;
  const end = entry.end + (successors?.[0].length ?? 0);
  const word = statusText(page, record, page.text.slice(entry.start, entry.end), /superseded by/i.test(page.text));
  return [
    {
      start: entry.start - (emoji?.length ?? 0),
      end,
      text: (emoji ? emojiFor(page.editor, record.log, record.status) : '') + word,
    },
  ];
}

/** `text` names `model` by its id, its title or both. Gives the same for `record`. */
function renamed(text: string, model: DecisionRecord, record: DecisionRecord): string {
  if (text.includes(model.name.stem)) return text.replace(model.name.stem, () => record.name.stem);
  const withId = (id: string): string =>
    model.number === null || record.number === null
      ? id.replace(new RegExp(escapeRegExp(model.name.digits || '$^')), record.name.digits)
      : id.replace(/\d+/, (digits) => digitsLike(digits, record.number ?? 0));
  if (/^(?:[a-z-]*adr[a-z-]*[- ]?)?[\d-]+[a-z]?$/i.test(text)) return withId(text);
  return withId(splitTitle(text).prefix) + escapeMarkdown(record.title);
}

/** A row to be written for `record`, after the example of the row that lists `model`. */
interface Likeness {
  row: IndexRow;
  model: DecisionRecord;
  record: DecisionRecord;
  link: string;
  /** Absent where the row gives no status, and where the link already holds the title. */
  status: string | undefined;
  title: string | undefined;
}

function listItemLike({ text, editor }: Page, { row, record, link, status, title }: Likeness): string {
  const line = lineAt(text, row.link.start);
  const after = text.slice(row.link.end, Math.max(row.link.end, line.end));
  const lead = nextItemLead(text.slice(line.start, row.link.start))
    .replace(TRAILING_EMOJI, emojiFor(editor, record.log, record.status))
    .replace(/(?<=[-*+.] .*)\d+/, (digits) => digitsLike(digits, record.number ?? 0));
  const joint = /^[*_]*(?:\s*[-–—:]\s*|\s+)?/.exec(after)?.[0] ?? '';
  const note = status ? (/^\W*\(/.test(after) ? `(${status})` : status) : after && title ? title : '';
  return (lead + link + joint + note).replace(/[\s:–—-]+$/, '');
}

function tableRowLike({ text, editor }: Page, { row, model, record, link, status = '', title }: Likeness): string {
  const date = (): string =>
    record.name.kind === 'dated'
      ? record.name.digits
      : (ISO_DATE.exec(editor.draft.text(record.path).slice(0, 1000))?.[0] ?? '');
  let pendingTitle = title;
  const cells = row.parts.map((cell) => {
    const written = cell.text.trim();
    if (cell.links.includes(row.link)) return link;
    if (cell === row.status?.part) return status;
    if (ISO_DATE.exec(written)?.[0] === written) return date();
    if (new RegExp(`^\\D{0,12}0*${model.number}$`).test(written)) return renamed(written, model, record);
    if (!/\p{L}/u.test(written)) return /^[-–—]$/.test(written) ? written : '';
    const content = pendingTitle ?? '';
    pendingTitle = undefined;
    return content;
  });
  const hasOuterPipes = text.slice(lineAt(text, row.link.start).start, row.link.start).trimStart().startsWith('|');
  return hasOuterPipes ? `| ${cells.join(' | ')} |` : cells.join(' | ');
}

function rowLike(page: Page, row: IndexRow, model: DecisionRecord, record: DecisionRecord): Splice {
  const { text, path } = page;
  const url = (row.link.url.startsWith('./') ? './' : '') + encodeLinkPath(relativePath(path, record.path));
  const link = `[${renamed(text.slice(row.link.label.start, row.link.label.end), model, record)}](${url})`;
  const status =
    row.status && statusText(page, record, text.slice(row.status.entry.start, row.status.entry.end), false);
  const title = escapeMarkdown(record.title);
  const likeness = { row, model, record, link, status, title: link.includes(title) ? undefined : title };
  const end = Math.max(row.link.end, ...row.parts.map((part) => trimmed(part).end));
  return insertLinesAfter(text, end, [(row.isTableRow ? tableRowLike : listItemLike)(page, likeness)]);
}

/** Mends the rows of `wanted` records only. */
export function withMendedRows(
  editor: Editor,
  logs: LogSet,
  index: LogIndex,
  text: string,
  wanted: (record: DecisionRecord) => boolean,
): string {
  const page: Page = { editor, logs, path: index.page.path, text };
  const document = parseDocument(text);
  const rowAt = new Map(readIndexRows(document).map((row) => [row.link.start, row]));
  const rows = index.entries.flatMap((listed) => {
    const row = rowAt.get(document.source.offsetOf(listed.entry));
    return row ? { ...listed, row } : [];
  });
  const splices = rows
    .filter((listed) => wanted(listed.record) && isMisstated(listed))
    .flatMap(({ row, record }) => restate(page, row, record));

  splices.push(...redrawnEmoji(editor, text, rows));

  for (const record of index.omitted.filter(wanted)) {
    const inLog = rows.filter((listed) => listed.record.log === record.log);
    const underItsHeading = inLog.filter(({ row }) => statusPhraseAt(row.section.split(' '))?.kind === record.status);
    const peers = underItsHeading.length
      ? underItsHeading.filter(({ row }) => row.section === underItsHeading[0]?.row.section)
      : inLog;
    const earlier = peers
      .filter((listed) => listed.record.name.stem < record.name.stem)
      .sort((a, b) => (a.record.name.stem < b.record.name.stem ? -1 : 1));
    const model = earlier.at(-1) ?? peers.at(-1) ?? rows.at(-1);
    if (!model) continue;
    if (!underItsHeading.length && statusPhraseAt(model.row.section.split(' '))) {
      editor.notes.push(
        `${page.path} lists records by status, and has no rows for that of ${idOf(record)}; add it by hand`,
      );
      continue;
    }
    const added = rowLike(page, model.row, model.record, record);
    const isNewestFirst =
      peers.length > 1 &&
      peers[0] === model &&
      peers.every((listed) => listed.record.name.stem <= model.record.name.stem);
    const above = lineAt(text, model.row.link.start).start;
    splices.push(isNewestFirst ? insertAt(above, added.text.replace(/^(\r?\n)(.*)$/s, '$2$1')) : added);
  }
  return applySplices(text, splices);
}
