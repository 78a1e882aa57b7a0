import { formatOf } from '../../formats/registry.js';
import { dateFinder } from '../../log/dates.js';
import { relationsAround, supersessionChain } from '../../log/family.js';
import { pathOf } from '../../log/ids.js';
import { changersOf, inForceFor, replacementsOf } from '../../log/in-force.js';
import type { DecisionRecord, LogSet, Relation } from '../../log/model.js';
import { cites } from '../../log/references/cited.js';
import { citedRecord, includingExternal } from '../../log/references/resolution.js';
import { resolveReference } from '../../log/references/resolve.js';
import { addendaOf, adviceOf, decisionOf, type PlacedQuote, type Prose } from '../../record/prose.js';
import { quoteText } from '../../record/quote.js';
import { analyse } from '../../record/read.js';
import { dayOfStatus, findReason } from '../../record/status/reason.js';
import type { Quotation, Relative, ShownRecord } from '../../report/answers.js';
import { followedLogs, readAllLogs } from '../read/all-logs.js';
import { proseOf, textOfRecord } from '../read/texts.js';
import type { Version } from '../read/versions.js';
import { recordMeant } from '../record-meant.js';
import type { Run } from '../run.js';
import { filesCiting } from './citing-files.js';
import { citingRepositories } from './citing-repositories.js';
import { headlineOf, listedRecord, relativeOf } from './listing.js';
import { governedBy } from './path-mentions.js';

const OPENING_CHARS = 400;
const MOST_QUOTED = 20;

function relationsOf(logs: LogSet, record: DecisionRecord): Pick<ShownRecord, 'lineage' | 'amends' | 'amendedBy'> {
  const dateOf = dateFinder();
  const line = supersessionChain(logs, record);
  const relatives = (one: DecisionRecord, kind: Relation['kind'], end: 'newer' | 'older'): Relative[] =>
    relationsAround(logs, one)
      .filter((pair) => pair.kind === kind && pair[end === 'newer' ? 'older' : 'newer'] === one)
      .map((pair) => relativeOf(logs, pair[end], pair));
  return {
    lineage: (line.length > 1 ? line : []).map((one) => ({
      ...headlineOf(logs, one),
      date: dateOf(one),
      supersededBy: relatives(one, 'supersedes', 'newer'),
    })),
    amends: relatives(record, 'amends', 'older'),
    amendedBy: relatives(record, 'amends', 'newer'),
  };
}

function explanationOf(run: Run, version: Version, record: DecisionRecord): Pick<ShownRecord, 'reason' | 'statusDate'> {
  const analysis = analyse(record.facts.unreadable ? '' : textOfRecord(run, version, record), formatOf(record.path));
  const reason = findReason(analysis);
  return {
    reason: reason ? { text: reason.text, line: analysis.document.source.locate(reason.value.start).line } : null,
    statusDate: dayOfStatus(analysis, reason) ?? null,
  };
}

function recordsCiting(logs: LogSet, record: DecisionRecord): DecisionRecord[] {
  const home = record.log.external?.logs();
  const within = (own: LogSet): DecisionRecord[] =>
    own.records.filter((other) => other !== record && cites(own, other, record));
  const citesIt = ({ path, facts: { mentions = [], links = [] } }: DecisionRecord): boolean =>
    [...mentions, ...links].some(
      (clues) => citedRecord(includingExternal(resolveReference(logs, path, clues))) === record,
    );
  return home ? [...logs.records.filter(citesIt), ...within(home)] : within(logs);
}

/** What an external record governs here: only its globs, since the files that it names are in its own repository. */
function governedFromOutside(run: Run, logs: LogSet, record: DecisionRecord): ShownRecord['governs'] {
  const isFollowed = followedLogs(run).some((external) => external === record.log.external);
  return isFollowed ? governedBy(logs, record).filter(({ how }) => how !== 'named') : [];
}

export const quotation = (quote: PlacedQuote): Quotation => ({
  text: quoteText(quote),
  line: quote.line,
  cut: quote.isCut ?? false,
});

export function adviceIn({ status }: DecisionRecord, prose: Prose, mostChars: number): Pick<ShownRecord, 'advice'> {
  const advice = status === 'deprecated' ? adviceOf(prose, mostChars) : undefined;
  return advice ? { advice: quotation(advice) } : {};
}

/** Returns all that is known about one record. The decision is cut to at most `mostChars` characters. */
export async function show(run: Run, typed: string, mostChars: number): Promise<ShownRecord> {
  const version = await readAllLogs(run);
  const { logs } = version;
  const record = recordMeant(run, logs, typed);
  const { unreadable } = record.facts;
  if (unreadable) run.notes.add(`${record.path} cannot be read: ${unreadable.text}`);
  for (const { author, claim } of logs.danglingClaims)
    if (author === record)
      run.notes.add(`${record.path}:${claim.line} names a record that does not exist: ${claim.excerpt}`);
  const current = inForceFor(logs, record);
  const others = replacementsOf(logs, record).slice(0, MOST_QUOTED);
  const changers = changersOf(logs, record).slice(-MOST_QUOTED);
  const read = await proseOf(run, version, [record, ...others, ...changers]);
  const withOpening = (one: DecisionRecord): ShownRecord['changes'][number] => ({
    ...headlineOf(logs, one),
    decision: quotation(decisionOf(read(one), OPENING_CHARS)),
  });
  const decision = decisionOf(read(record), mostChars);
  const repositories = citingRepositories(run, logs, record);
  return {
    record: { ...listedRecord(record, dateFinder()(record)), ...headlineOf(logs, record) },
    ...explanationOf(run, version, record),
    ...adviceIn(record, read(record), mostChars),
    current: current.map(pathOf),
    replacements: others.map(withOpening),
    changes: changers.map(withOpening),
    decision: { source: decision.source, ...quotation(decision) },
    ...relationsOf(logs, record),
    addenda: addendaOf(read(record)).map(quotation),
    citedBy: {
      records: recordsCiting(logs, record).map((one) => headlineOf(logs, one)),
      files: filesCiting(run, version, record),
      ...(repositories.length > 0 && { repositories }),
    },
    governs: record.log.external ? governedFromOutside(run, logs, record) : governedBy(logs, record),
  };
}
