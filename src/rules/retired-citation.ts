import { memoize } from '../base/collections.js';
import { isWithin } from '../base/paths.js';
import { listed, plural, shorten } from '../base/prose.js';
import { isDocument } from '../formats/registry.js';
import { nameAtPath } from '../languages/record-name.js';
import { WORDS } from '../languages/registry.js';
import { isRetired } from '../languages/status.js';
import { isConfigOrData, isWorkingNote } from '../log/file-kinds.js';
import { idOf, pathOf } from '../log/ids.js';
import { currentSuccessors, successorsOf } from '../log/in-force.js';
import type { DecisionLog, DecisionRecord, LogSet } from '../log/model.js';
import type { Resolved } from '../log/references/citing-file.js';
import { citedRecord } from '../log/references/resolution.js';
import { navigationKindOf } from '../log/site-configs.js';
import { checkedReferencesAnywhere, citationPlace, sentenceOf } from './citations.js';
import type { OutsideFile } from './drift.js';
import { statusPlace } from './problem-parts.js';
import type { EarlierVersion, Problem, Rule } from './rule.js';

/** True if a page with this many rows is a listing of the log. A listing is expected to include retired records. */
const isLogListing = (rows: number, { records }: DecisionLog): boolean =>
  rows >= 10 || rows >= Math.max(3, records.length / 2);

const isOutdated = ({ status, facts }: DecisionRecord): boolean => isRetired(status) && !facts.partStands;

function misleadingCitationsIn(logs: LogSet, file: OutsideFile): { record: DecisionRecord; found: Resolved }[] {
  const { path, page, source } = file;
  if (logs.logs.some(({ root }) => root !== '' && isWithin(path, root))) return [];
  // A site's navigation links to every record, including the retired ones.
  if (navigationKindOf(path)) return [];
  const cited = checkedReferencesAnywhere(logs, file).flatMap((found) => {
    const record = found.isPinned ? undefined : citedRecord(found);
    return record ? { record, found, line: source.locate(found.reference.start).line } : [];
  });
  const ownNumber = nameAtPath(path).number;
  const rows = new Set(page?.index?.entries.map(({ line }) => line));
  const inRows = new Set(cited.filter(({ line }) => rows.has(line)).map(({ record }) => record));
  const onLine = new Set(cited.map(({ record, line }) => `${line} ${pathOf(record)}`));
  return cited.filter(({ record, found, line }) => {
    if (!isOutdated(record)) return false;
    const { sentence, nearbyNumbers, acknowledgesRetirement } = sentenceOf(found);
    if (acknowledgesRetirement()) return false;
    // A rejected record may be cited by a document that discusses it, or by code that explains why it does not follow
    // it.
    if (record.status === 'rejected' && (isDocument(path) || WORDS.code.declines.test(sentence))) return false;
    // A page with the record's number in its file name, such as a review or a plan, is about that record.
    if (ownNumber !== null && record.number === ownNumber && page) return false;
    const isListed = rows.has(line) && isLogListing(inRows.size, record.log);
    const isBeside = (other: DecisionRecord): boolean =>
      nearbyNumbers.includes(other.number ?? -1) || onLine.has(`${line} ${pathOf(other)}`);
    return !isListed && !successorsOf(logs, record).some(isBeside);
  });
}

/** These match the text before a path on its line, if the path starts a list item or is a whole config value. */
const BEFORE_LIST_ITEM = /^\s*(?:[-*+]|\d+\.)\s[^\p{L}\d]*$/u;
const BEFORE_CONFIG_VALUE = /^[\s"'[{!/-]*(?:[\w.-]+["']?\s*[:=][\s"'[]*)?$/;

/**
 * True if the reference is just a path in a file list or a config. It names the file, and does not rely on the
 * decision.
 */
function isListedFile({ file: { path, source }, reference: { file, start } }: Resolved): boolean {
  if (file === undefined) return false;
  const before = source.text.slice(source.text.lastIndexOf('\n', start) + 1, start);
  return isConfigOrData(path) ? BEFORE_CONFIG_VALUE.test(before) : isDocument(path) && BEFORE_LIST_ITEM.test(before);
}

function isRetiredSince({ logs, pathBefore }: EarlierVersion, record: DecisionRecord): boolean {
  const former = logs.byPath.get(pathBefore(pathOf(record)));
  return former !== undefined && !isOutdated(former);
}

/**
 * Returns the start of the message, such as "ADR-2 is superseded (see ADR-6), but is". All `records` must have the same
 * status and successors.
 */
function messageStart(records: readonly DecisionRecord[], current: readonly DecisionRecord[]): string {
  const verb = records.length > 1 ? 'are' : 'is';
  const pointer = current.length ? ` (see ${listed(current.map(idOf))})` : '';
  return `${listed(records.map(idOf).sort())} ${verb} ${records[0]?.status}${pointer}, but ${verb}`;
}

function helpFor(logs: LogSet, record: DecisionRecord, current: readonly DecisionRecord[]): string {
  const titled = current.map(
    (one) => `${idOf(one)} "${shorten(one.title, 80)}"${one.status === 'proposed' ? ' (still proposed)' : ''}`,
  );
  if (current.length) return `check the text against ${listed(titled)}, which took its place, and cite that instead`;
  return record.facts.namesSuccessor && !successorsOf(logs, record).length
    ? `${idOf(record)} names what took its place: check the text against that, and cite it`
    : 'no record has taken its place: remove the citation, or reword the sentence to say that it no longer applies';
}

export const retiredCitation: Rule = {
  summary: 'Code or a page cites a record that is superseded, deprecated or rejected',
  severity: 'warning',
  objectsToCiting: isOutdated,
  drift: ({ logs, files, settings }) => {
    const isAskedFor = settings.rules['retired-citation'] !== undefined;
    const currentFor = memoize((record: DecisionRecord) => currentSuccessors(logs, record));
    const byPath = new Map<string, DecisionRecord>();
    return files.flatMap((file) =>
      misleadingCitationsIn(logs, file).map(({ record, found }): Problem => {
        const current = currentFor(record);
        // One record often replaces several at once, so group the citations by successor to get a single finding.
        const key = current.length ? [record.status, ...current.map(pathOf)].join(' ') : pathOf(record);
        byPath.set(pathOf(record), record);
        const message = (count: number, subjects: readonly string[]): string => {
          const cited = subjects.flatMap((path) => byPath.get(path) ?? []);
          return `${messageStart(cited, current)} still cited in ${plural(count, 'place')}`;
        };
        return {
          message: `${messageStart([record], current)} cited here`,
          help: helpFor(logs, record, current),
          ...citationPlace(found),
          related: [statusPlace(record)],
          subjects: [pathOf(record)],
          group: { key, message },
          // Do not blame a change for a listed path, a working note, or a page that cites a record that was already
          // retired. Such text mostly describes the past.
          wasIn: (earlier) =>
            !isAskedFor &&
            (isListedFile(found) ||
              (isDocument(file.path) && (isWorkingNote(file.path) || !isRetiredSince(earlier, record)))),
        };
      }),
    );
  },
};
