import { relativePath } from '../base/paths.js';
import { escapeRegExp } from '../base/text.js';
import { idOf } from '../log/ids.js';
import { isMisstated, type LogIndex } from '../log/indexes.js';
import type { DecisionRecord, LogSet } from '../log/model.js';
import { parseDocument } from '../record/document.js';
import { type IndexRow, readIndexRows } from '../record/index-page.js';
import { labelOf } from '../record/markdown/inline.js';
import { statusPhraseAt } from '../record/status-words.js';
import { splitTitle } from '../record/title.js';
import type { Editor } from './editor.js';
import { emojiFor, inCaseOf, TRAILING_EMOJI } from './house-style.js';
import { encodeLinkPath, escapeMarkdown, markdownLink, nextItemLead } from './markdown.js';
import { applySplices, insertAt, insertLinesAfter, lineAt, type Splice, trimmed } from './splice.js';

// Keeps an index that people wrote by hand true, one row at a time, in the style of its other rows.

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
  const end = entry.kind === 'superseded' && !part.visible.includes('(') ? span.end : entry.end;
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
      : id.replace(/\d+/, (digits) => String(record.number).padStart(digits.startsWith('0') ? digits.length : 1, '0'));
  if (/^(?:[a-z-]*adr[a-z-]*[- ]?)?[\d-]+[a-z]?$/i.test(text)) return withId(text);
  return withId(splitTitle(text).prefix) + escapeMarkdown(record.title);
}

function rowLike(page: Page, row: IndexRow, model: DecisionRecord, record: DecisionRecord): Splice {
  const { text, editor } = page;
  const line = lineAt(text, row.link.start);
  const home = row.parts.find((part) => part.links.includes(row.link)) ?? row.parts[0];
  const label = home ? labelOf(home, row.link) : '';
  const url = (row.link.url.startsWith('./') ? './' : '') + encodeLinkPath(relativePath(page.path, record.path));
  const link = `[${renamed(label, model, record)}](${url})`;
  const status =
    row.status && statusText(page, record, text.slice(row.status.entry.start, row.status.entry.end), false);
  const labelIsId = !link.includes(escapeMarkdown(record.title));
  if (!row.isTableRow) {
    const lead = nextItemLead(text.slice(line.start, row.link.start)).replace(
      TRAILING_EMOJI,
      emojiFor(editor, record.log, record.status),
    );
    const joint = /^[*_]*(?:\s*[-–—:]\s*|\s+)?/.exec(text.slice(row.link.end, line.end))?.[0] ?? '';
    const after = status
      ? text.includes('(', row.link.end) && /^\W*\(/.test(text.slice(row.link.end, line.end))
        ? `(${status})`
        : status
      : labelIsId && line.end > row.link.end
        ? escapeMarkdown(record.title)
        : '';
    const head = /[\p{L}\d]{2}/u.test(lead.replace(/^\s*\d+[.)] /, ''))
      ? lead.replace(/\d+/, (digits) => String(record.number).padStart(digits.length, '0'))
      : lead;
    return insertLinesAfter(text, trimmed(row.parts[0] ?? { start: line.end, text: '' }).end, [
      (head + link + joint + after).replace(/[\s:–—-]+$/, ''),
    ]);
  }
  let titleIsDue = labelIsId;
  const cells = row.parts.map((cell) => {
    const written = cell.text.trim();
    if (cell === home) return link;
    if (cell === row.status?.part) return status ?? '';
    if (/^\d{4}-\d\d-\d\d$/.test(written))
      return record.name.kind === 'dated'
        ? record.name.digits
        : (/\b\d{4}-\d\d-\d\d\b/.exec(editor.draft.text(record.path).slice(0, 1000))?.[0] ?? '');
    if (new RegExp(`^\\D{0,12}0*${model.number}$`).test(written)) return renamed(written, model, record);
    if (!titleIsDue || !/\p{L}/u.test(written)) return /^[-–—]$/.test(written) ? written : '';
    titleIsDue = false;
    return escapeMarkdown(record.title);
  });
  const piped = text.slice(line.start, line.end).trimStart().startsWith('|');
  return insertLinesAfter(text, line.end, [piped ? `| ${cells.join(' | ')} |` : cells.join(' | ')]);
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
