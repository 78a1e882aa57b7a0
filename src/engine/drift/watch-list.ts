import { unique, uniqueBy } from '../../base/collections.js';
import { idWords } from '../../log/ids.js';
import { fewestRows } from '../../log/indexes.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { livingGlobs, livingNames } from '../../log/named-paths.js';
import type { SoundCitations } from '../../log/references/suspects.js';
import { lastNameOf, type WatchList } from '../../log/watch-list.js';
import { isSwitchedOn, RULE_NAMES, RULES } from '../../rules/registry.js';
import type { RuleSettings } from '../../rules/settings.js';
import { enforcedIn } from '../../rules/violated-decision.js';

/** What a link or a path may call the record. Docusaurus drops the number from its address. */
function namesOf({ sites }: LogSet, { name, facts }: DecisionRecord): string[] {
  const names = [name.stem, facts.pageName, sites().has('docusaurus') && name.slug];
  return names.flatMap((one) => (one ? one.toLowerCase() : []));
}

function soundCitations(logs: LogSet, settings: RuleSettings): SoundCitations {
  const rules = RULE_NAMES.filter((name) => isSwitchedOn(name, settings)).map((name) => RULES[name]);
  const tests = rules.flatMap(({ objectsToCiting }) => objectsToCiting ?? []);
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

/** What the rules in force watch outside these logs. */
export function watchListOf(logs: LogSet, settings: RuleSettings): WatchList {
  const named = livingNames(logs).map(({ name }) => name);
  const symbols = named.flatMap(({ path, symbol }) => (symbol ? [[lastNameOf(path), symbol] as const] : []));
  return {
    citations: soundCitations(logs, settings),
    names: unique(unique(named.map(({ path }) => path)).map(lastNameOf)),
    symbols: uniqueBy(symbols, String),
    enforced: enforcedIn(logs).map(({ pattern }) => pattern.globs),
    globs: unique(livingGlobs(logs).map(({ name }) => name.path)),
  };
}
