import { groupBy, once } from '../../base/collections.js';
import { folderOf, isWithin } from '../../base/paths.js';
import { capitalize } from '../../base/prose.js';
import { formatOf } from '../../formats/registry.js';
import { isRetired, type Status } from '../../languages/status.js';
import { idOf } from '../../log/ids.js';
import { findIndexes } from '../../log/indexes.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { standingSupersessions } from '../../log/supersessions.js';
import { namesPages } from '../style/house-style.js';
import { commonLanguage } from '../style/language.js';
import { linkTo, titleToWrite } from '../style/references.js';

/** In force, open, or retired. */
function groupOf(status: Status): number {
  return isRetired(status) ? 2 : Number(status === 'proposed' || status === 'other');
}

/** The index of the records at and below `page`, as lines in the markup of that page, whose text this is. */
export function indexLines(
  logs: LogSet,
  root: string,
  page: string,
  text = '',
  keptTitles: ReadonlyMap<string, string> = new Map(),
): string[] {
  const { write } = formatOf(page);
  const records = logs.records.filter(({ log, path }) => log.root === root && isWithin(path, folderOf(page)));
  const byPage = namesPages(logs, root);
  const language = commonLanguage(records);
  const successors = groupBy(
    standingSupersessions(logs).filter(({ state }) => state !== 'pending'),
    ({ older }) => older,
  );
  const amenders = groupBy(
    logs.amendments.filter(({ pending }) => !pending),
    ({ older }) => older,
  );
  const link = (record: DecisionRecord): string =>
    linkTo(record.name.kind === 'dated' ? record.name.digits : idOf(record), page, record.path, { byPage });
  const listed = once(() => {
    const entries = findIndexes(logs).find((index) => index.page.path === page)?.entries ?? [];
    return new Map(entries.map(({ record, entry }) => [record, entry.status]));
  });
  // While a record gives no one answer, it keeps the status that the page gave it.
  const kindOf = (record: DecisionRecord): Status =>
    record.conflict || record.facts.unreadable ? (listed().get(record) ?? 'other') : record.status;
  const statusOf = (record: DecisionRecord): string => {
    const status = kindOf(record);
    const written = [record.statement, record.conflict].flatMap((stated) => stated?.text ?? []).join(' or ');
    const word =
      status === 'none' ? '' : status === 'other' ? write.text(written) : capitalize(language.status(status, status));
    const pairs = successors.get(record) ?? [];
    const by = (partial: boolean): string =>
      pairs
        .filter((pair) => pair.partial === partial)
        .map(({ newer }) => link(newer))
        .join(', ');
    if (status === 'superseded' && by(false)) return word + language.successor.replace('{}', () => by(false));
    const amended = amenders
      .get(record)
      ?.map(({ newer }) => link(newer))
      .join(', ');
    const notes = [
      by(true) && language.label('superseded in part by') + language.joint + by(true),
      amended && language.label('amended by') + language.joint + amended,
    ].filter(Boolean);
    return notes.length && !isRetired(status) ? `${word} (${notes.join('; ')})`.trim() : word;
  };
  const groups = [...groupBy(records, (record) => groupOf(kindOf(record)))].sort(([a], [b]) => a - b);
  return groups.flatMap(([group, members], order) => [
    ...(order ? [''] : []),
    write.heading(2, language.index.groups[group] ?? '', text),
    '',
    ...write.table(
      language.index.columns,
      members.map((record) => [
        link(record),
        keptTitles.get(record.path) ?? write.text(titleToWrite(record, page)),
        statusOf(record),
      ]),
    ),
  ]);
}
