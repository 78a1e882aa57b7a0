import { formatOf } from '../../formats/registry.js';
import { dateFinder } from '../../log/dates.js';
import { lineOf, relationsAround } from '../../log/family.js';
import { changersOf, inForceFor, replacementsOf } from '../../log/in-force.js';
import type { DecisionRecord, LogSet, Relation } from '../../log/model.js';
import { cites } from '../../log/references/cited.js';
import { addendaOf, decisionOf, type PlacedQuote } from '../../record/prose.js';
import { quoteText } from '../../record/quote.js';
import { analyse } from '../../record/read.js';
import { dayOfStatus, findReason } from '../../record/status/reason.js';
import { textIn } from '../../repo/tree.js';
import type { Quotation, Relative, ShownRecord } from '../../report/answers.js';
import { proseOf } from '../read/texts.js';
import { readLogs, type Version } from '../read/versions.js';
import { recordMeant } from '../record-meant.js';
import type { Run } from '../run.js';
import { filesCiting } from './citing-files.js';
import { headlineOf, listedRecord, relativeOf } from './listing.js';
import { governedBy } from './marks.js';

const OPENING_CHARS = 400;
const MOST_QUOTED = 20;

function relationsOf(logs: LogSet, record: DecisionRecord): Pick<ShownRecord, 'lineage' | 'amends' | 'amendedBy'> {
  const dateOf = dateFinder();
  const line = lineOf(logs, record);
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

function explanationOf({ tree }: Version, { path, facts }: DecisionRecord): Pick<ShownRecord, 'reason' | 'statusDate'> {
  const analysis = analyse(facts.unreadable ? '' : textIn(tree, path), formatOf(path));
  const reason = findReason(analysis);
  return {
    reason: reason ? { text: reason.text, line: analysis.document.source.locate(reason.value.start).line } : null,
    statusDate: dayOfStatus(analysis, reason) ?? null,
  };
}

export const quotation = (quote: PlacedQuote): Quotation => ({
  text: quoteText(quote),
  line: quote.line,
  cut: quote.isCut ?? false,
});

/** All that is known of one record, with at most `mostChars` of its decision. */
export async function show(run: Run, typed: string, mostChars: number): Promise<ShownRecord> {
  const version = await readLogs(run);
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
  return {
    record: { ...listedRecord(record, dateFinder()(record)), ...headlineOf(logs, record) },
    ...explanationOf(version, record),
    current: current.map(({ path }) => path),
    replacements: others.map(withOpening),
    changes: changers.map(withOpening),
    decision: { source: decision.source, ...quotation(decision) },
    ...relationsOf(logs, record),
    addenda: addendaOf(read(record)).map(quotation),
    citedBy: {
      records: logs.records
        .filter((other) => other !== record && cites(logs, other, record))
        .map((one) => headlineOf(logs, one)),
      files: filesCiting(run, version, record),
    },
    governs: governedBy(logs, record),
  };
}
