import { groupBy } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { folderOf, isWithin } from '../base/paths.js';
import { capitalize } from '../base/text.js';
import { idOf } from '../log/ids.js';
import type { DecisionRecord, LogSet } from '../log/model.js';
import { standingSupersessions } from '../log/supersessions.js';
import { findMarkers, INDEX_MARKERS } from '../record/index-page.js';
import { isRetired } from '../record/status/words.js';
import { escapeMarkdown, markdownLink } from './markdown.js';
import { applySplices, newlineOf } from './splice.js';

const GROUPS = ['In force', 'Proposed or undecided', 'Retired'] as const;

function groupOf({ status }: DecisionRecord): (typeof GROUPS)[number] {
  return isRetired(status)
    ? 'Retired'
    : status === 'proposed' || status === 'other'
      ? 'Proposed or undecided'
      : 'In force';
}

/** The index of the records at and below `page`, as lines of Markdown. */
export function indexLines(logs: LogSet, root: string, page: string): string[] {
  const successors = groupBy(
    standingSupersessions(logs).filter(({ state }) => state !== 'pending'),
    ({ older }) => older,
  );
  const link = (record: DecisionRecord): string =>
    markdownLink(record.name.kind === 'dated' ? record.name.digits : idOf(record), page, record.path);
  const statusOf = (record: DecisionRecord): string => {
    const { status, statement } = record;
    const word =
      status === 'none' ? '' : status === 'other' ? escapeMarkdown(statement?.text ?? '') : capitalize(status);
    const pairs = successors.get(record) ?? [];
    const by = (partial: boolean): string =>
      pairs
        .filter((pair) => pair.partial === partial)
        .map(({ newer }) => link(newer))
        .join(', ');
    if (status === 'superseded' && by(false)) return `${word} by ${by(false)}`;
    return by(true) && !isRetired(status) ? `${word} (superseded in part by ${by(true)})`.trim() : word;
  };
  const groups = groupBy(
    logs.records.filter(({ log, path }) => log.root === root && isWithin(path, folderOf(page))),
    groupOf,
  );
  return GROUPS.filter((group) => groups.has(group)).flatMap((group, order) => [
    ...(order ? [''] : []),
    `## ${group}`,
    '',
    '| Record | Title | Status |',
    '| --- | --- | --- |',
    ...(groups.get(group) ?? []).map(
      (record) => `| ${link(record)} | ${escapeMarkdown(record.title)} | ${statusOf(record)} |`,
    ),
  ]);
}

/** Puts the lines between the markers, or adds the block at the end. The rest of the page stays as it is. */
export function withIndexBlock(text: string, lines: readonly string[], page: string): string {
  const newline = newlineOf(text);
  const content = ['', '', ...lines, '', ''].join(newline);
  const { start, end } = findMarkers(text);
  if (start !== undefined && end !== undefined)
    return applySplices(text, [{ start: start + INDEX_MARKERS.start.length, end, text: content }]);
  if (start !== undefined || end !== undefined) {
    throw new UserError(
      `${page} has only one of the two index markers`,
      `put ${INDEX_MARKERS.start} above the index and ${INDEX_MARKERS.end} below it`,
    );
  }
  const gap = !text || text.endsWith(newline + newline) ? '' : text.endsWith(newline) ? newline : newline + newline;
  return text + gap + INDEX_MARKERS.start + content + INDEX_MARKERS.end + newline;
}
