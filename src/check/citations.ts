import { groupBy, unique } from '../base/collections.js';
import { shorten, squeeze } from '../base/text.js';
import { filesHolding } from '../git/search.js';
import { type FoundId, findFileName, findId, searchWords } from '../log/citations.js';
import { resolveLink } from '../log/links.js';
import { lookUp } from '../log/lookup.js';
import type { DecisionRecord, LogSet } from '../log/model.js';
import { Source } from '../record/source.js';
import { waives, waivesInText } from '../record/waivers.js';
import type { Citation } from '../rules/rule.js';
import type { Version } from './baseline.js';
import type { Session } from './session.js';

// Where a tree still cites the records that a change has deleted.

type Citations = Map<DecisionRecord, Citation[]>;

/** Records are read by their facts, so that an example in a code block cites nothing. */
function citationsInRecords(logs: LogSet, gone: readonly DecisionRecord[], found: Citations): void {
  const byPath = new Map(gone.map((record) => [record.path, record]));
  const byNumber = groupBy(gone, (record) => record.number);
  for (const from of [...logs.records, ...logs.indexPages]) {
    const { path, facts } = from;
    // A waiver excuses its own citation, and no other.
    const cite = (record: DecisionRecord, line: number, column: number, message: string, doubtful = false): void => {
      if (!waives(facts, line, 'removed-record')) found.get(record)?.push({ path, line, column, message, doubtful });
    };
    for (const { url, line, column } of facts.links ?? []) {
      const target = resolveLink(logs, path, url);
      const record =
        target.kind === 'broken' ? (byPath.get(target.path) ?? byPath.get(`${target.path}.md`)) : undefined;
      if (record) cite(record, line, column, url);
    }
    if (!('log' in from)) continue;
    const claimed = (facts.claims ?? []).flatMap(({ newer, older, line, column }) =>
      [newer, older].flatMap((party) => (party === 'self' || party.url ? [] : { ...party, line, column })),
    );
    for (const { line, column, ...reference } of [...(facts.mentions ?? []), ...claimed]) {
      const record = byNumber
        .get(reference.number ?? -1)
        ?.find(({ log }) => log.root === from.log.root || logs.logs.length === 1);
      if (!record) continue;
      // With its number free, the id can only have meant the deleted record.
      const lookup = lookUp(logs, from, reference);
      const isOrphan =
        lookup.kind === 'missing' ||
        (lookup.kind === 'found' && lookup.records.every(({ log }) => log.folder !== from.log.folder));
      if (isOrphan) cite(record, line, column, `cites ${record.name.stem}`, 'foreign' in reference);
    }
  }
}

function citationsInOtherFiles(
  session: Session,
  { snapshot, logs }: Version,
  gone: readonly DecisionRecord[],
  found: Citations,
): void {
  const isStillHeld = ({ number }: DecisionRecord): boolean => logs.logs.some((log) => log.byNumber.has(number ?? -1));
  const hasNamesake = ({ name }: DecisionRecord): boolean => logs.byStem().has(name.stem.toLowerCase());
  for (const { path, text } of filesHolding(
    session.workspace,
    snapshot,
    unique(gone.flatMap(searchWords)),
    session.notes,
  )) {
    if (logs.byPath.has(path) || logs.templates.includes(path) || !session.isCitingFile(path)) continue;
    const source = new Source(text);
    const isWaived = waivesInText(source, 'removed-record');
    for (const record of gone) {
      const spans: FoundId[] = [
        ...(hasNamesake(record) ? [] : findFileName(text, record)),
        ...(isStillHeld(record) || !text.includes(String(record.number)) ? [] : findId(path, text, record)),
      ];
      for (const { start, doubtful = false } of spans) {
        const { line, column } = source.locate(start);
        if (isWaived(line)) continue;
        const words = text.slice(start - Math.min(column - 1, 60), start + 100).split('\n')[0] ?? '';
        found.get(record)?.push({ path, line, column, message: shorten(squeeze(words), 100), doubtful });
      }
    }
  }
}

export function findCitations(session: Session, version: Version, gone: readonly DecisionRecord[]): Citations {
  const found: Citations = new Map(gone.map((record) => [record, []]));
  citationsInRecords(version.logs, gone, found);
  citationsInOtherFiles(session, version, gone, found);
  for (const [record, places] of found) {
    const sure = places.filter(({ doubtful }) => !doubtful);
    const byLine = groupBy(sure.length ? sure : places, ({ path, line }) => `${path}:${line}`);
    found.set(
      record,
      [...byLine.values()].flatMap((onLine) => onLine.slice(0, 1)),
    );
  }
  return found;
}
