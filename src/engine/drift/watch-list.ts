import { unique, uniqueBy } from '../../base/collections.js';
import { nameOf } from '../../base/paths.js';
import { idWords } from '../../log/ids.js';
import { patternsInForce } from '../../log/in-force.js';
import { fewestRows } from '../../log/indexes.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { globsInForce, namedPathsInForce } from '../../log/named-paths.js';
import type { SafeCitations } from '../../log/references/suspects.js';
import { lastNameOf, type WatchList } from '../../log/watch-list.js';
import type { RecordPattern } from '../../rules/drift.js';
import { isSwitchedOn, RULE_NAMES, RULES } from '../../rules/registry.js';
import { enforcedPatternsIn } from '../../rules/violated-decision.js';
import { withCrossings } from '../read/crossings.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';

/** True if a rule objects to citing this record, for example because it is retired. */
type Objection = (record: DecisionRecord) => boolean;

/** The lower-case names that a link or path may use for the record. Docusaurus drops the number from its URLs. */
function namesOf({ sites }: LogSet, { name, facts }: DecisionRecord): string[] {
  const names = [name.stem, facts.pageName, sites().has('docusaurus') && name.slug];
  return names.flatMap((one) => (one ? one.toLowerCase() : []));
}

/** What a file outside the logs can cite without causing a finding. */
function soundCitations(logs: LogSet, tests: readonly Objection[]): Omit<SafeCitations, 'externals'> {
  const suspects = new Set(logs.records.filter((record) => tests.some((objects) => objects(record))));
  const taken = new Set(Array.from(suspects, ({ number }) => number));
  const sound = logs.records.filter((record) => !suspects.has(record));
  return {
    roots: logs.roots,
    idWords: idWords(logs),
    hasOneLog: logs.logs.length === 1,
    numbers: sound.flatMap(({ number }) => (number === null || taken.has(number) ? [] : number)),
    paths: () => [...sound, ...logs.indexPages].map(({ path }) => path).concat(logs.templates),
    suspectNames: [...suspects].flatMap((record) => namesOf(logs, record)),
    fewestRows: fewestRows(logs),
  };
}

function objectionsUnder({ settings }: Run): Objection[] {
  return RULE_NAMES.filter((name) => isSwitchedOn(name, settings)).flatMap((name) => RULES[name].objectsToCiting ?? []);
}

/**
 * For each external log, the record numbers that can be cited without a finding. They are cached once a fetched copy
 * has been read. Until then, and always for a local folder (which can change at any time), every citation of the log
 * gets a full check, which is slower but gives the same result.
 */
export function externalCitations(run: Run): SafeCitations['externals'] {
  const { repo, externals } = run;
  const tests = objectionsUnder(run);
  const cache = repo.caches.citableNumbers();
  const found = externals().map((external) => {
    const { name, folder, source } = external;
    const commit = source.url === undefined ? undefined : repo.copyOf?.({ url: source.url, ref: source.ref })?.commit;
    const key = [commit, tests.length, source.dirs].join(' ');
    const logs = commit && external.isRead() && !cache.get(key) ? external.logs() : undefined;
    if (logs) cache.set(key, logs.logs.length === 1 ? [...soundCitations(logs, tests).numbers] : []);
    const words = [name, folder, ...external.addresses().map(nameOf)].flatMap((word) => word?.toLowerCase() || []);
    return { name: name.toLowerCase(), words, numbers: (commit && cache.get(key)) || [] };
  });
  cache.save(() => new Set(found.map(({ numbers }) => numbers)));
  return found;
}

/**
 * The enforced patterns of our records and of the external logs with `enforce`. An exception in one of our records
 * disables the patterns of the external record that it replaces.
 */
export function enforcedOn({ externals }: Run, version: Version): RecordPattern[] {
  const records = externals().flatMap((external) => (external.enforce && external.logs()?.records) || []);
  const enforcing = records.filter(({ facts }) => facts.enforces);
  const { logs } = enforcing.length ? withCrossings(version) : version;
  const theirs = enforcing.flatMap((record) => patternsInForce(logs, record).map((pattern) => ({ record, pattern })));
  return [...enforcedPatternsIn(version.logs), ...theirs];
}

/** Lists what the enabled rules watch for in the files outside these logs. */
export function watchListOf(run: Run, version: Version): WatchList {
  const { logs } = version;
  const named = namedPathsInForce(logs).map(({ name }) => name);
  const symbols = named.flatMap(({ path, symbol }) => (symbol ? [[lastNameOf(path), symbol] as const] : []));
  return {
    citations: {
      ...soundCitations(logs, objectionsUnder(run)),
      externals: logs.externals.length ? externalCitations(run) : [],
    },
    names: unique(unique(named.map(({ path }) => path)).map(lastNameOf)),
    symbols: uniqueBy(symbols, String),
    enforced: enforcedOn(run, version).map(({ pattern }) => pattern.globs),
    globs: unique(globsInForce(logs).map(({ name }) => name.path)),
  };
}
