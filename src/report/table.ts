import { groupBy } from '../base/collections.js';
import { printable } from '../base/escape.js';
import { plural, shorten, squeeze } from '../base/prose.js';
import { isRetired } from '../languages/status.js';
import type { GovernedFile } from './answers.js';
import type { Paint } from './colour.js';
import { EMPTY_ANSWER_CAUTION, shownId, statusSuffix } from './record-labels.js';
import type { Listing } from './report.js';

/**
 * Formats the listing as one table for each log. `ids` maps the path of every record to its id, including the records
 * that the listing filters out.
 */
export function listingText(
  { records, supersessions, amendments }: Listing,
  ids: ReadonlyMap<string, string>,
  logOf: (path: string) => string,
  paint: Paint,
): string {
  const successors = groupBy(supersessions, (pair) => pair.old);
  const amenders = groupBy(amendments, (pair) => pair.old);
  const exceptions = groupBy(
    [...supersessions, ...amendments].filter(({ isException }) => isException),
    (pair) => pair.new,
  );
  const by = (verb: string, pairs: (Listing['amendments'][number] & { partial?: boolean })[] = []): string[] =>
    Array.from(
      groupBy(pairs, ({ certain }) => certain),
      ([certain, own]) =>
        `${certain ? '' : 'may be '}${verb} by ${own.map((pair) => `${ids.get(pair.new)}${pair.partial ? ' in part' : ''}${pair.pending ? ', pending' : ''}`).join('; ')}`,
    );
  const logs = groupBy(records, ({ path }) => logOf(path));
  const tables = [...logs].map(([folder, own]) => {
    const rows = own.map(({ id, status, date, title, path }) => {
      const notes = [...by('superseded', successors.get(path)), ...by('amended', amenders.get(path))];
      const excepted = exceptions.get(path)?.map(({ old }) => ids.get(old));
      if (excepted) notes.push(`this repository's exception to ${excepted.join(', ')}`);
      const note = printable(notes.map((words) => `  (${words})`).join(''));
      return { id: printable(id), status, date, title: printable(shorten(title, 200)), note };
    });
    const width = rows.reduce((widest, { id }) => Math.max(widest, id.length), 2);
    const hasDates = rows.some(({ date }) => date);
    const dated = (date: string | null): string => (hasDates ? `${(date ?? '').padEnd(10)}  ` : '');
    return [
      ...(logs.size > 1 ? [paint('cyan', printable(`${folder || '.'}/`))] : []),
      paint('bold', `${'ID'.padEnd(width)}  ${'STATUS'.padEnd(10)}  ${dated('DATE')}TITLE`),
      ...rows.map(({ id, status, date, title, note }) => {
        const line = `${id.padEnd(width)}  ${status.padEnd(10)}  ${dated(date)}${title}${note}`;
        return isRetired(status) ? paint('dim', line) : line;
      }),
    ].join('\n');
  });
  return `${[...tables, plural(records.length, 'record')].join('\n\n')}\n`;
}

/**
 * Formats the output of `for`: each file with the decisions that govern it or are suggested for it, and the reasons.
 */
export function governedText(files: readonly GovernedFile[], paint: Paint): string {
  const linesOf = (indent: string, records: GovernedFile['decisions']): string[] =>
    records.flatMap(({ reasons, ...record }) => [
      printable(`${indent}${shownId(record)}  ${shorten(record.title, 200)}${statusSuffix(record)}`),
      `${indent}  ${paint('cyan', printable(record.path))}  ${paint('dim', printable(reasons.join('; ')))}`,
    ]);
  const blocks = files.map(({ path, decisions, related, deprecated = [] }) => [
    paint('bold', printable(path)),
    ...linesOf('  ', decisions),
    ...(decisions.length
      ? []
      : [`  no decision in force is linked to it${related.length ? '' : ', and none is suggested'}`]),
    ...deprecated.flatMap((record) => [
      ...linesOf('  ', [record]),
      ...(record.advice ? [`    ${paint('yellow', 'advice:')} ${printable(squeeze(record.advice.text))}`] : []),
    ]),
    ...(related.length ? [`  ${paint('yellow', 'Suggestions, which may apply:')}`, ...linesOf('    ', related)] : []),
  ]);
  if (files.some(({ decisions, related }) => !decisions.length && !related.length))
    blocks.push([
      paint('dim', `Checked: citations, named paths, scopes, shared words and commits.\n${EMPTY_ANSWER_CAUTION}`),
    ]);
  return `${blocks.map((lines) => lines.join('\n')).join('\n\n') || 'Nothing is staged'}\n`;
}
