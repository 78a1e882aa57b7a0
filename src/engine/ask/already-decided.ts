import { nameOf } from '../../base/paths.js';
import { PROPOSING } from '../../languages/en/search-words.js';
import { termOf } from '../../languages/terms.js';
import { idOf } from '../../log/ids.js';
import { replacementsOf, successorsOf } from '../../log/in-force.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { parseQuery } from '../../log/search/query.js';
import type { Hit } from '../../log/search/ranking.js';
import { statusSuffix } from '../../report/record-labels.js';
import { digestsOf, proseOf } from '../read/texts.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { headlineOf } from './listing.js';
import { bestHits, findHits, type RecordHit } from './search.js';

const MOST_WARNINGS = 4;
/**
 * Thresholds for a record to count as dealing with a topic: the share of the topic's words in one passage (`atOnce`)
 * and in the whole record (`covered`), and its score relative to the best score (`near`).
 */
const THRESHOLDS = { atOnce: 0.5, covered: 0.65, near: 0.6 };

/** Warns about the few records whose text already deals with a topic. Skips `known` records and those they replaced. */
export async function alreadyDecidedWarnings(
  run: Run,
  version: Version,
  topic: string,
  among: readonly DecisionRecord[],
  known: readonly DecisionRecord[],
): Promise<string[]> {
  const { logs } = version;
  const proposing = new Set(PROPOSING.map(termOf));
  const query = parseQuery(topic).filter(({ term, isEveryday }) => !isEveryday && !proposing.has(term));
  if (!query.length || !among.length) return [];
  const { found, excerptOf } = findHits(await digestsOf(run, version, among), query, MOST_WARNINGS);
  const bestScore = found.find(({ covered }) => covered > 0)?.score ?? 0;
  const dealsWithIt = ({ coveredAtOnce, covered, score }: Hit): boolean =>
    coveredAtOnce >= THRESHOLDS.atOnce && covered >= THRESHOLDS.covered && score >= bestScore * THRESHOLDS.near;
  const isUnmentioned = ({ record }: RecordHit): boolean =>
    ![record, ...successorsOf(logs, record)].some((one) => known.includes(one));
  const records = bestHits(logs, found.filter(dealsWithIt).filter(isUnmentioned), MOST_WARNINGS).map(
    ({ record }) => record,
  );
  const read = await proseOf(run, version, records);
  return records.map((record) => {
    const { excerpt, section } = excerptOf(read(record));
    const where = section ? `, under "${section}"` : '';
    return `${nameOf(record.path)}${noteOn(logs, record)} already deals with this${where}: "${excerpt}"`;
  });
}

/** The record's status or successors in parentheses, to follow its name. Empty if it is simply in force. */
export function noteOn(logs: LogSet, record: DecisionRecord): string {
  const replacedBy = replacementsOf(logs, record).map(idOf);
  return statusSuffix({ ...headlineOf(logs, record), ...(replacedBy.length > 0 && { replacedBy }) });
}
