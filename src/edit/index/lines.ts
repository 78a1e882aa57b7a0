import { groupBy, once } from '../../base/collections.js';
import { folderOf, isWithin } from '../../base/paths.js';
import { capitalize } from '../../base/prose.js';
import { formatOf } from '../../formats/registry.js';
import { isRetired, type Status } from '../../languages/status.js';
import { effectOfRelation, relationsOn } from '../../log/family.js';
import { idOf } from '../../log/ids.js';
import { type RecordStanding, standingOf, uncertainRelationsOn } from '../../log/in-force.js';
import { findIndexes } from '../../log/indexes.js';
import type { DecisionRecord, LogSet, Relation } from '../../log/model.js';
import { namesPages } from '../style/house-style.js';
import { commonLanguage } from '../style/language.js';
import { linkTo, titleToWrite } from '../style/references.js';

/** The position of each group on the index page: records in force, then open ones, then retired ones. */
const GROUPS: Record<RecordStanding, number> = { 'in-force': 0, open: 1, other: 1, retired: 2 };

/**
 * Returns the lines of an index of the records in the folder of `page` and below, in the markup of that page. `text` is
 * the page's current text.
 */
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
  const link = (record: DecisionRecord): string =>
    linkTo(record.name.kind === 'dated' ? record.name.digits : idOf(record), page, record.path, { byPage });
  const listed = once(() => {
    const entries = findIndexes(logs).find((index) => index.page.path === page)?.entries ?? [];
    return new Map(entries.map(({ record, entry }) => [record, entry.status]));
  });
  // If a record has conflicting statuses or is unreadable, keep the status that the index already shows for it.
  const kindOf = (record: DecisionRecord): Status =>
    record.conflict || record.facts.unreadable ? (listed().get(record) ?? 'other') : record.status;
  const statusOf = (record: DecisionRecord): string => {
    const status = kindOf(record);
    const written = [record.statement, record.conflict].flatMap((stated) => stated?.text ?? []).join(' or ');
    const word =
      status === 'none' ? '' : status === 'other' ? write.text(written) : capitalize(language.status(status, status));
    const links = (pairs: readonly Relation[]): string => pairs.map(({ newer }) => link(newer)).join(', ');
    const notesOn = (pairs: readonly Relation[]): string[] =>
      Array.from(
        groupBy(pairs, effectOfRelation),
        ([verb, own]) => language.label(`${verb} by`) + language.joint + links(own),
      );
    const known = relationsOn(logs, record).filter(({ certain, state }) => certain && state !== 'pending');
    const whole = known.filter(({ partial }) => !partial);
    if (status === 'superseded' && whole.length) return word + language.successor.replace('{}', () => links(whole));
    const notes = [
      // Use an arrow here. With the word "superseded", the row would seem to give a status that the record does not
      // have.
      ...(whole.length && !isRetired(status) ? [`→ ${links(whole)}`] : []),
      ...notesOn(known.filter(({ partial }) => partial && !isRetired(status))),
      ...notesOn(uncertainRelationsOn(logs, record)).map((note) => `${language.index.uncertain}: ${note}`),
    ];
    return notes.length ? `${word} (${notes.join('; ')})`.trim() : word;
  };
  const groups = [...groupBy(records, (record) => GROUPS[standingOf(logs, record, kindOf(record))])].sort(
    ([a], [b]) => a - b,
  );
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
