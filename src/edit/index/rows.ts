import { compareText, tally, unique } from '../../base/collections.js';
import { relativePath } from '../../base/paths.js';
import { escapeRegExp } from '../../base/patterns.js';
import { inCaseOf } from '../../base/prose.js';
import { applySplices, lineAt, linesAfter, type Splice, trimmed } from '../../base/spans.js';
import { wordsOf } from '../../base/words.js';
import type { Writer } from '../../formats/format.js';
import { type Inline, LINK } from '../../formats/inline.js';
import { formatOf, linkedAs } from '../../formats/registry.js';
import { linesBefore } from '../../formats/write-lines.js';
import { ID_ONLY_LABEL, STATUS_DETAIL_START, SUPERSEDED_BY } from '../../languages/en/index-words.js';
import type { Status } from '../../languages/status.js';
import { englishStatusAt, statusPhraseAt } from '../../languages/status-phrases.js';
import { relationsOn } from '../../log/family.js';
import { idOf } from '../../log/ids.js';
import { isAhead, isMisstated, type LogIndex, unlinkedRow } from '../../log/indexes.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { parseDocument } from '../../record/document.js';
import { type IndexRow, readIndexRows } from '../../record/index-page.js';
import { splitTitle } from '../../record/title.js';
import { previously } from '../status/new-status.js';
import { digitsLike } from '../style/digits.js';
import { emojiFor, type HouseStyle, TRAILING_EMOJI } from '../style/house-style.js';
import { statusLanguage } from '../style/language.js';
import { addressLike } from '../style/page-address.js';
import { linkTo, titleToWrite } from '../style/references.js';
import { statusEmojiSplices } from './emoji.js';
import { type Mislabelled, mislabelledRows } from './mislabelled.js';

// Updates a hand-written index one row at a time, in the style of its other rows.

const ISO_DATE = /\b\d{4}-\d\d-\d\d\b/;

/** The successors that follow the word "superseded", such as " by ADR-7 and ADR-8". */
const SUCCESSORS = new RegExp(String.raw`^(?:(?:\s+by|,|\s+and)?\s+(?:${LINK}+|(?:ADR[- ]?)?\d+\b(?!-)))+`, 'i');

/**
 * The input for updating index rows: the logs after the edit and `before` it, and the texts of the records that need a
 * new row. Only the rows of `wanted` records are changed.
 */
export interface IndexRowUpdate {
  style: HouseStyle;
  logs: LogSet;
  before: LogSet;
  texts: ReadonlyMap<string, string>;
  wanted(record: DecisionRecord): boolean;
}

interface IndexPageEdit extends IndexRowUpdate {
  path: string;
  text: string;
  write: Writer;
  rows: readonly IndexRow[];
}

function statusText(
  { logs, path, rows }: IndexPageEdit,
  record: DecisionRecord,
  model: string,
  withLink: boolean,
): string {
  const successor = relationsOn(logs, record).find(({ certain, partial }) => certain && !partial)?.newer;
  const { status, statement, facts } = record;
  const language = statusLanguage(record, model);
  const own = /^[a-z]+/i.exec(statement?.text ?? '')?.[0].toLowerCase() ?? status;
  const isOwnWordFit = !own.startsWith('super') && (!facts.language || englishStatusAt([own]));
  const word =
    status === 'other' && (language.lexicon || statement?.understood)
      ? (statement?.text ?? '')
      : language.status(isOwnWordFit ? own : status, status);
  const by =
    withLink && successor && status === 'superseded'
      ? language.successor.replace('{}', () =>
          linkTo(idOf(successor), path, successor.path, { like: rows[0]?.link.url }),
        )
      : '';
  return inCaseOf(model, status === 'none' ? '' : word) + by;
}

function updateRowStatus(page: IndexPageEdit, { status, isTableRow }: IndexRow, record: DecisionRecord): Splice | [] {
  if (!status) return [];
  const { entry, part } = status;
  const span = trimmed(part);
  const emoji = TRAILING_EMOJI.exec(page.text.slice(span.start, entry.start))?.[0];
  const successors = entry.kind === 'superseded' ? SUCCESSORS.exec(part.visible.slice(entry.end - part.start)) : null;
  const end = entry.end + (successors?.[0].length ?? 0);
  const old = page.text.slice(entry.start, end);
  const word = statusText(page, record, page.text.slice(entry.start, entry.end), SUPERSEDED_BY.test(page.text));
  // In a table cell, any further words are about the status. In a list item, words after a dash may be the title.
  const isAboutStatus = (isTableRow ? /^[^\p{L}\d—]*[\p{L}\d]/u : STATUS_DETAIL_START).test(
    part.visible.slice(end - part.start),
  );
  const lead = emoji ? emojiFor(page.style, record.log, record.status) : '';
  const rest = isAboutStatus ? previously(statusLanguage(record, old), old, ' — ') : '';
  return { start: entry.start - (emoji?.length ?? 0), end, text: lead + word + rest };
}

/**
 * Given a `text` that names `model` by its id, its title or both, returns a text that names `record` in the same way.
 */
function renamed({ write, path }: IndexPageEdit, text: string, model: DecisionRecord, record: DecisionRecord): string {
  if (text.includes(model.name.stem)) return text.replace(model.name.stem, () => record.name.stem);
  const withId = (id: string): string =>
    model.number === null || record.number === null
      ? id.replace(new RegExp(escapeRegExp(model.name.digits || '$^')), record.name.digits)
      : id.replace(/\d+/, (digits) => digitsLike(digits, record.number ?? 0));
  if (ID_ONLY_LABEL.test(text)) return withId(text);
  return withId(splitTitle(text).prefix) + write.text(titleToWrite(record, path));
}

/** The parts of a new row for `record`. The row copies the form of `row`, which lists `model`. */
interface NewIndexRow {
  row: IndexRow;
  model: DecisionRecord;
  record: DecisionRecord;
  link: string;
  /** Undefined if the model row shows no status. */
  status: string | undefined;
  statusCell: Inline | undefined;
  /** Undefined if the link already contains the title. */
  title: string | undefined;
}

function listItemLike(
  { text, style, write }: IndexPageEdit,
  { row, record, link, status, title }: NewIndexRow,
): string {
  const line = lineAt(text, row.link.start);
  const after = text.slice(row.link.end, Math.max(row.link.end, line.end));
  const lead = write
    .nextItemLead(text.slice(line.start, row.link.start), (digits) => digitsLike(digits, record.number ?? 0))
    .replace(TRAILING_EMOJI, emojiFor(style, record.log, record.status));
  const joint = write.separatorAfterLink(after);
  const note = status ? (/^\W*\(/.test(after) ? `(${status})` : status) : after && title ? title : '';
  return (lead + link + joint + note).replace(/[\s:–—-]+$/, '');
}

function cellsLike(
  page: IndexPageEdit,
  { row, model, record, link, status, statusCell, title }: NewIndexRow,
): string[] {
  const date = (): string =>
    record.name.kind === 'dated'
      ? record.name.digits
      : (ISO_DATE.exec(page.texts.get(record.path)?.slice(0, 1000) ?? '')?.[0] ?? '');
  let pendingTitle = title;
  return row.parts.map((cell, column) => {
    const written = cell.text.trim();
    if (cell.links.includes(row.link)) return link;
    if (cell === statusCell) return status ?? '';
    // Under a header such as "Accepted on", leave the date empty for a record that does not have that status.
    const datedStatus = statusPhraseAt(wordsOf(row.header[column]?.visible ?? ''))?.kind ?? record.status;
    if (ISO_DATE.exec(written)?.[0] === written)
      return datedStatus === record.status || datedStatus === 'proposed' ? date() : '';
    if (new RegExp(`^\\D{0,12}0*${model.number}$`).test(written)) return renamed(page, written, model, record);
    if (!/\p{L}/u.test(written)) return /^[-–—]$/.test(written) ? written : '';
    const content = pendingTitle ?? '';
    pendingTitle = undefined;
    return content;
  });
}

/**
 * Finds the status cell of a row. The row parser misses a status such as "On hold", so fall back on the column that
 * other rows use, and then on the cell that equals the record's status text.
 */
function statusCellOf(
  { rows }: IndexPageEdit,
  { parts, list, status }: IndexRow,
  model: DecisionRecord,
): Inline | undefined {
  const peer = rows.find((other) => other.list === list && other.status);
  const words = wordsOf(model.statement?.text ?? '').join();
  const inColumn = peer?.status && parts[peer.parts.indexOf(peer.status.part)];
  return status?.part ?? inColumn ?? parts.find(({ visible }) => words && wordsOf(visible).join() === words);
}

function rowLike(
  page: IndexPageEdit,
  row: IndexRow,
  model: DecisionRecord,
  record: DecisionRecord,
  isAbove: boolean,
): Splice {
  const { text, path, write } = page;
  const isDotted = row.link.url.startsWith('./');
  const target = linkedAs(path, record.path);
  const file = isDotted ? `./${write.url(relativePath(path, target))}` : write.url(write.pathTo(path, target));
  const url = addressLike(row.link.url, path, record.path) ?? file;
  const label = renamed(page, text.slice(row.link.label.start, row.link.label.end), model, record);
  const link = write.link(label, url, text.slice(row.link.start, row.link.end));
  const statusCell = statusCellOf(page, row, model);
  const example = row.status?.entry ?? (statusCell && trimmed(statusCell));
  const status = example && statusText(page, record, text.slice(example.start, example.end), false);
  const title = write.text(titleToWrite(record, path));
  const newRow = { row, model, record, link, status, statusCell, title: link.includes(title) ? undefined : title };
  if (row.isTableRow) return write.addRow(text, row.parts, cellsLike(page, newRow), isAbove);
  const item = [listItemLike(page, newRow)];
  const end = Math.max(
    row.link.end,
    ...row.parts.map((part) => trimmed(part).end),
    write.itemEnd(text, row.link.start),
  );
  return isAbove ? linesBefore(text, row.link.start, item) : linesAfter(text, end, item);
}

/** The status that the row's section is named after, in an index that groups records by status. */
const statusOfHeading = ({ section }: IndexRow): Status | undefined => statusPhraseAt(section.split(' '))?.kind;

/** Corrects or adds the rows of the `wanted` records. `notes` describes what the user must change by hand. */
export function withUpdatedRows(
  update: IndexRowUpdate,
  index: LogIndex,
  text: string,
): { text: string; notes: string[] } {
  const { style, logs, before, wanted } = update;
  const format = formatOf(index.page.path);
  const document = parseDocument(text, format);
  const page: IndexPageEdit = {
    ...update,
    path: index.page.path,
    text,
    write: format.write,
    rows: readIndexRows(document),
  };
  const notes: string[] = [];
  const rowAt = new Map(page.rows.map((row) => [row.link.start, row]));
  const listedRows = index.entries.flatMap((listed) => {
    const row = rowAt.get(document.source.offsetOf(listed.entry));
    return row ? { ...listed, row } : [];
  });
  const moved = new Map(
    before.records.filter(({ path }) => !logs.byPath.has(path)).map(({ title, number }) => [title, number]),
  );
  const records = unique([...listedRows.map(({ record }) => record), ...index.omitted]);
  const mislabelled = mislabelledRows(document, listedRows, records, ({ title }) => moved.get(title));
  const byStart = new Map(mislabelled.map((one) => [one.start, one]));
  const byNamed = new Map(mislabelled.map((one) => [one.named, one]));
  const askForManualFix = ({ start, named }: Mislabelled): void => {
    const place = `${page.path}:${document.source.locate(start).line}`;
    notes.push(`${place} is the row of ${idOf(named)}, and does not link to it; correct that row by hand`);
  };
  const rows = listedRows.filter((listed) => {
    const fault = byStart.get(listed.row.parts[0]?.start ?? -1);
    if (fault && wanted(listed.record) && isMisstated(listed)) askForManualFix(fault);
    return !fault;
  });
  const isRestated = ({ path, status }: DecisionRecord): boolean => before.byPath.get(path)?.status !== status;
  const splices = rows
    .filter((listed) => wanted(listed.record) && isMisstated(listed))
    .filter((listed) => !isAhead(listed) || isRestated(listed.record))
    .flatMap(({ row, record }) => updateRowStatus(page, row, record));

  splices.push(...statusEmojiSplices(style, before, text, rows));

  for (const { row, record, entry } of rows.filter(({ row }) => !row.status && row.role === 'subject')) {
    const was = before.byPath.get(record.path)?.status ?? record.status;
    if (was === record.status) continue;
    if (statusOfHeading(row) === was)
      notes.push(
        `${page.path}:${entry.line} still lists ${idOf(record)} under a heading for ${was} records; move it by hand`,
      );
    else if (row.parts.some(({ visible }) => wordsOf(visible).includes(was)))
      notes.push(`${page.path}:${entry.line} may still list ${idOf(record)} as ${was}; check it by hand`);
  }
  // If two lists contain a record, treat the longer as the index. The other is a selection, such as the latest records.
  const lengths = tally(rows.map(({ row }) => row.list));
  const lengthOf = ({ list }: IndexRow): number => lengths.get(list) ?? 0;
  for (const record of index.omitted.filter(wanted)) {
    const unlinked = unlinkedRow(index, record);
    const fault = byNamed.get(record) ?? (unlinked && { start: document.source.offsetOf(unlinked), named: record });
    if (fault) {
      askForManualFix(fault);
      continue;
    }
    const inLog = rows.filter((listed) => listed.record.log === record.log);
    const underItsHeading = inLog.filter(({ row }) => statusOfHeading(row) === record.status);
    const peers = underItsHeading.length
      ? underItsHeading.filter(({ row }) => row.section === underItsHeading[0]?.row.section)
      : inLog;
    const earlier = peers
      .filter((listed) => listed.record.name.stem < record.name.stem)
      .sort((a, b) => compareText(a.record.name.stem, b.record.name.stem) || lengthOf(a.row) - lengthOf(b.row));
    const model = earlier.at(-1) ?? peers.at(-1) ?? rows.at(-1);
    if (!model) continue;
    if (!underItsHeading.length && statusOfHeading(model.row)) {
      notes.push(
        `${page.path} lists records by status, and has no rows for the status of ${idOf(record)}; add it by hand`,
      );
      continue;
    }
    const isNewestFirst =
      peers.length > 1 &&
      peers[0] === model &&
      peers.every((listed) => listed.record.name.stem <= model.record.name.stem);
    splices.push(rowLike(page, model.row, model.record, record, isNewestFirst));
  }
  return { text: applySplices(text, splices), notes };
}
