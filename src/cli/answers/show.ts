import { groupBy, unique } from '../../base/collections.js';
import { printable } from '../../base/escape.js';
import { listed, plural, shorten } from '../../base/prose.js';
import { isRetired } from '../../languages/status.js';
import type { Quotation, Relative, ShownRecord } from '../../report/answers.js';
import { shownId, uncertainRelationText } from '../../report/record-labels.js';
import type { TextPage } from './page.js';

const MOST_LISTED = 8;
const MOST_QUOTED = 3;
const MOST_REASON_CHARS = 1000;
/** The room for a status label, such as "Deprecated:", in front of the reason. */
const STATUS_CHARS = 25;

const HEADINGS = {
  decision: 'Decision',
  summary: 'Summary (the record has no decision section)',
  opening: 'Opening (the record has no decision section)',
};
const GOVERNS_LABELS = { scope: 'scope', enforced: 'enforced pattern', named: '' };

const withEllipsis = ({ text, cut }: Quotation): string => (cut ? `${text} […]` : text);

/** Prints the first lines: whether the record is in force, and which records replace or change it. */
function printWhatIsInForce(
  { record, current, replacements, changes, lineage, addenda }: ShownRecord,
  page: TextPage,
): void {
  const { paint } = page;
  const id = printable(record.id);
  const quoteEach = (records: ShownRecord['changes']): void => {
    for (const [place, one] of records.entries()) {
      page.line(2, page.name(one), 2);
      if (place < records.length - MOST_QUOTED) continue;
      page.path(2, one.path);
      page.quote(4, withEllipsis(one.decision));
      page.gap();
    }
  };
  if (current.includes(record.path)) {
    const how = [addenda.length && ', amended in place', changes.length && ', and changed in part by:'].filter(Boolean);
    page.line(0, `${paint('green', 'In force now:')} ${id} itself${how.join('')}`);
    quoteEach(changes);
  } else if (replacements.length) {
    page.line(0, `${paint('green', 'In force now,')} in place of ${id}:`);
    quoteEach(replacements);
  } else {
    const later = lineage
      .slice(lineage.findIndex(({ path }) => path === record.path))
      .flatMap((one) => one.supersededBy);
    const waiting = unique(
      later.filter(({ status, certain }) => certain && !isRetired(status)).map((one) => printable(one.id)),
    );
    const own = lineage.find(({ path }) => path === record.path)?.supersededBy;
    const isReplaced = own?.some(({ certain, partial, pending }) => certain && !partial && !pending);
    const fate = isRetired(record.status) ? record.status : isReplaced && 'replaced';
    const retired = waiting.length
      ? `will be replaced by ${listed(waiting)}, not yet accepted`
      : `is ${fate}, and no successor in force was found`;
    const undecided = record.status === 'proposed' ? 'is still a proposal' : 'is not known to be accepted';
    page.line(0, `${paint('yellow', 'Not in force:')} ${id} ${fate ? retired : undecided}`);
  }
  for (const one of record.uncertain?.slice(0, MOST_LISTED) ?? [])
    page.line(
      0,
      `${paint('yellow', 'Uncertain:')} ${id} ${printable(`${uncertainRelationText(one)}, but ${one.reason}`)}`,
      2,
    );
}

export function showText(shown: ShownRecord, page: TextPage, isFull: boolean): string {
  const { record, reason, statusDate, advice, decision, lineage, amends, amendedBy, addenda, citedBy, governs } = shown;
  const { paint } = page;
  const section = <Item>(heading: string, items: readonly Item[], add: (item: Item) => void): void => {
    const most = isFull || items.length === MOST_LISTED + 1 ? Infinity : MOST_LISTED;
    if (items.length) page.heading(heading);
    for (const item of items.slice(0, most)) add(item);
    if (items.length > most) page.line(2, paint('dim', `and ${items.length - most} more (--full lists them)`));
  };

  printWhatIsInForce(shown, page);
  page.heading(printable(`${shownId(record)}  ${record.title}`));
  const since = statusDate && (reason || statusDate !== record.date) ? ` since ${statusDate}` : '';
  page.line(
    0,
    [
      page.status(record) + since,
      since && record.date ? `dated ${record.date}` : record.date,
      record.category && printable(record.category),
    ]
      .filter(Boolean)
      .join(' · '),
  );
  page.path(0, record.path);
  if (reason) page.line(0, printable(`Reason: ${isFull ? reason.text : shorten(reason.text, MOST_REASON_CHARS)}`), 2);
  // Skip the advice if it only repeats the status and the reason that were printed above.
  if (
    advice &&
    !(reason && advice.text.includes(reason.text) && advice.text.length < reason.text.length + STATUS_CHARS)
  ) {
    page.heading('Advice');
    page.quote(2, withEllipsis(advice));
  }
  if (decision.text) {
    page.heading(HEADINGS[decision.source]);
    page.quote(2, decision.text);
    if (decision.cut)
      page.line(2, paint('dim', `[…] The text continues: see line ${decision.line} of the file, or pass --full.`));
  }
  section('Amended in place', addenda, (addendum) =>
    page.quote(
      2,
      `- ${withEllipsis(addendum)
        .replace(/([.!?:。：]?)\n\n/, (_, stop) => `${stop || ':'} `)
        .replace(/\s+/g, ' ')}`,
    ),
  );

  const own = lineage.findIndex(({ path }) => path === record.path);
  const near = isFull
    ? lineage
    : lineage.filter((_, place) => Math.abs(place - own) <= MOST_LISTED || place === lineage.length - 1);
  if (near.length)
    page.heading(`Lineage${near.length < lineage.length ? ` (${near.length} of ${lineage.length})` : ''}`);
  for (const link of near) {
    const mark = link.path === record.path ? '▸ ' : '';
    page.line(
      2 - mark.length,
      `${mark}${page.name(link)}${link.date ? paint('dim', `  ${link.date}`) : ''}`,
      2 + mark.length,
    );
    for (const [certain, own] of groupBy(link.supersededBy, (one) => one.certain)) {
      const successors = own.map(
        ({ id, partial, pending }) => `${printable(id)}${partial ? ' in part' : ''}${pending ? ' (pending)' : ''}`,
      );
      page.line(4, paint('dim', `${certain ? '' : 'may be '}superseded by ${listed(successors, MOST_LISTED)}`));
    }
  }
  const relative = (one: Relative): void =>
    page.line(2, page.name(one) + (one.reason ? paint('yellow', printable(` (uncertain: ${one.reason})`)) : ''), 2);
  section('Amended by', amendedBy, relative);
  section('Amends', amends, relative);
  section(`Cited by ${plural(citedBy.records.length, 'record')}`, citedBy.records, (one) =>
    page.line(2, page.name(one), 2),
  );
  const citing = ({ path, lines, leftAlone }: ShownRecord['citedBy']['files'][number]): void =>
    page.path(
      2,
      `${path}:${lines[0]}`,
      [lines.length > 1 && `and ${plural(lines.length - 1, 'more line')}`, leftAlone && `(${leftAlone})`]
        .filter(Boolean)
        .join(' '),
    );
  section(`Cited in ${plural(citedBy.files.length, 'file')}`, citedBy.files, citing);
  for (const { log, files } of citedBy.repositories ?? [])
    section(`Cited in ${plural(files.length, 'file')} of ${log}`, files, (file) =>
      citing({ ...file, path: `${log}:${file.path}` }),
    );
  section('Governs', governs, ({ path, how }) => page.path(2, path, GOVERNS_LABELS[how]));
  return String(page);
}
