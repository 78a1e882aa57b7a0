import { unique } from '../../base/collections.js';
import { isWithin } from '../../base/paths.js';
import { listed } from '../../base/prose.js';
import { inForceFor } from '../../log/in-force.js';
import type { DecisionRecord } from '../../log/model.js';
import { shortened } from '../../record/quote.js';
import type { Governing, Quotation, ShownRecord } from '../../report/answers.js';
import { outsidePaths } from '../drift/outside-files.js';
import { readAllLogs } from '../read/all-logs.js';
import { digestsOf } from '../read/texts.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { byDecision, governingIn, pathsInside } from './governing.js';
import { headlineOf } from './listing.js';
import { quotation } from './show.js';

/**
 * The decisions for some paths, each with those of them that it governs. A folder has those of its files too, and a record
 * stands for itself.
 */
export function governorsOf(run: Run, version: Version, given: readonly string[]): Map<DecisionRecord, string[]> {
  const { logs } = version;
  const { files } = logs.tree;
  const folders = given.filter((path) => !files.has(path)).map((path) => path.replace(/\/$/, ''));
  const inside = folders.length
    ? [...files.keys()].filter((file) => folders.some((folder) => isWithin(file, folder)))
    : [];
  const unknown = folders.filter((folder) => !inside.some((file) => isWithin(file, folder)));
  if (unknown.length) run.notes.add(`the repository has no file or folder ${listed(unknown)}`);

  const ties = governingIn(run, version, unique([...given, ...outsidePaths(run, logs, inside)])).flatMap(
    ({ path, governors }) => {
      const record = logs.byPath.get(path);
      const own = (record ? inForceFor(logs, record) : []).map((one) => ({ record: one, reasons: [], isDirect: true }));
      return [...own, ...governors].map((tie) => ({ ...tie, path }));
    },
  );
  return byDecision(ties);
}

const OPENING_CHARS = 400;
const MOST_ADDENDA = 5;
const MOST_FILES = 10;

/** The same for paths as typed, each decision with its opening and the first of its files. */
export async function decisionsFor(
  run: Run,
  typed: readonly string[],
): Promise<(Governing & Pick<ShownRecord, 'addenda'> & { decision: Quotation })[]> {
  const version = await readAllLogs(run);
  const governors = governorsOf(run, version, pathsInside(run, typed));
  const digests = await digestsOf(run, version, [...governors.keys()]);
  return Array.from(digests, ([record, { decision, addenda }]) => ({
    ...headlineOf(version.logs, record),
    decision: quotation({ line: decision.line, ...shortened(decision, OPENING_CHARS) }),
    addenda: addenda.slice(-MOST_ADDENDA).map(quotation),
    files: governors.get(record)?.slice(0, MOST_FILES) ?? [],
  }));
}
