import { groupBy, unique, uniqueBy } from '../../base/collections.js';
import { isWithin } from '../../base/paths.js';
import { listed } from '../../base/prose.js';
import { inForceFor } from '../../log/in-force.js';
import type { DecisionRecord } from '../../log/model.js';
import { packageOf } from '../../log/packages.js';
import type { CommitWithFacts } from '../../log/related/commit-facts.js';
import { shortenQuote } from '../../record/quote.js';
import type { Deprecated, Governing, Quotation, ShownRecord } from '../../report/answers.js';
import { outsidePaths } from '../drift/outside-files.js';
import { readAllLogs } from '../read/all-logs.js';
import { openCommits } from '../read/commits.js';
import { digestsOf } from '../read/texts.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { adviceReader } from './advice.js';
import { byDecision, EXACT, governingIn, pathsInside } from './governing.js';
import { headlineOf } from './listing.js';
import { bestNewSuggestions, suggestionsFor } from './related.js';
import { quotation } from './show.js';

/** A record that is suggested for some files. `reasons` explains the suggestion for the first file. */
interface SuggestedRecord {
  record: DecisionRecord;
  files: string[];
  reasons: string[];
}

/** When folders are given, suggestions are based on at most this many of their files. */
const MOST_COMPARED = 200;
const MOST_SUGGESTED = 8;
const MOST_DEPRECATED = 5;

function evenlySpread(paths: readonly string[], most: number): string[] {
  const step = Math.max(1, paths.length / most);
  return paths.slice(0, most).map((_, order) => paths[Math.floor(order * step)] as string);
}

/**
 * Finds the records that govern the given paths, each with the paths that it governs, and suggests others that may
 * apply. A folder gets the records for its files and those in the logs of its packages. The path of a record gets that
 * record, or its successors in force.
 */
export async function recordsFor(
  run: Run,
  version: Version,
  given: readonly string[],
  commits: () => Promise<CommitWithFacts[]>,
): Promise<{ governors: Map<DecisionRecord, string[]>; suggested: SuggestedRecord[]; deprecated: Deprecated[] }> {
  const { logs } = version;
  const { files } = logs.tree;
  const folders = given.filter((path) => !files.has(path)).map((path) => path.replace(/\/$/, ''));
  const inside = folders.length
    ? [...files.keys()].filter((file) => folders.some((folder) => isWithin(file, folder)))
    : [];
  const unknown = folders.filter((folder) => !inside.some((file) => isWithin(file, folder)));
  if (unknown.length) run.notes.add(`the repository has no file or folder ${listed(unknown)}`);

  const ownFiles = outsidePaths(run, logs, inside).sort();
  const asGovernors = (record: DecisionRecord | undefined, path: string, closeness: number) =>
    (record ? inForceFor(logs, record) : []).map((one) => ({ record: one, reasons: [], closeness, path }));
  const answers = governingIn(run, version, unique([...given, ...ownFiles]));
  const ties = answers.flatMap(({ path, governors }) => [
    ...asGovernors(logs.byPath.get(path), path, EXACT),
    ...governors.map((tie) => ({ ...tie, path })),
  ]);
  const fromPackageLogs = logs.logs
    .filter((log) => packageOf(log) && folders.some((folder) => isWithin(packageOf(log), folder)))
    .flatMap((log) => log.records.flatMap((record) => asGovernors(record, packageOf(log), 0)));
  const governors = byDecision([...ties, ...fromPackageLogs]);

  if (ownFiles.length > MOST_COMPARED)
    run.notes.add(
      `suggestions are based on ${MOST_COMPARED} of the ${ownFiles.length} files; name a smaller folder to cover every file`,
    );
  const compared = [...given.filter((path) => files.has(path)), ...unknown, ...evenlySpread(ownFiles, MOST_COMPARED)];
  const found = [...(await suggestionsFor(run, version, unique(compared), commits))].flatMap(([path, all]) =>
    bestNewSuggestions(all, (record) => governors.has(record)).map((one) => ({ ...one, path })),
  );
  const pointsOf = (own: typeof found): number => own.reduce((sum, { points }) => sum + points, 0);
  const byRecord = groupBy(
    found.sort((a, b) => b.points - a.points),
    ({ record }) => record,
  );
  const suggested = [...byRecord]
    .sort(([, a], [, b]) => pointsOf(b) - pointsOf(a))
    .slice(0, MOST_SUGGESTED)
    .map(([record, own]) => ({ record, files: own.map(({ path }) => path), reasons: own[0]?.reasons() ?? [] }));
  const retired = uniqueBy(
    answers.flatMap(({ path, deprecated }) =>
      deprecated.map(({ record, reasons }) => ({ record, reasons: reasons.map((reason) => `${path}: ${reason}`) })),
    ),
    ({ record }) => record,
  ).slice(0, MOST_DEPRECATED);
  const advised = await adviceReader(
    run,
    version,
    retired.map(({ record }) => record),
  );
  return { governors, suggested, deprecated: retired.map(advised) };
}

const OPENING_CHARS = 400;
const MOST_ADDENDA = 5;
const MOST_FILES = 10;

type QuotedDecision = Governing & Pick<ShownRecord, 'addenda'> & { decision: Quotation };

/**
 * Like `recordsFor`, for paths as the user typed them. Adds the start of each decision, and lists only its first files.
 */
export async function decisionsFor(
  run: Run,
  typed: readonly string[],
): Promise<{
  decisions: QuotedDecision[];
  related: (QuotedDecision & { reasons: string[] })[];
  deprecated: Deprecated[];
}> {
  const commits = openCommits(run);
  const version = await readAllLogs(run);
  const { governors, suggested, deprecated } = await recordsFor(run, version, pathsInside(run, typed), commits);
  const digests = await digestsOf(run, version, [...governors.keys(), ...suggested.map(({ record }) => record)]);
  const quoted = (record: DecisionRecord, files: readonly string[]): QuotedDecision[] => {
    const { decision, addenda = [] } = digests.get(record) ?? {};
    if (!decision) return [];
    return [
      {
        ...headlineOf(version.logs, record),
        decision: quotation({ line: decision.line, ...shortenQuote(decision, OPENING_CHARS) }),
        addenda: addenda.slice(-MOST_ADDENDA).map(quotation),
        files: files.slice(0, MOST_FILES),
      },
    ];
  };
  return {
    deprecated,
    decisions: [...governors].flatMap(([record, files]) => quoted(record, files)),
    related: suggested.flatMap(({ record, files, reasons }) =>
      quoted(record, files).map((one) => ({ ...one, reasons })),
    ),
  };
}
