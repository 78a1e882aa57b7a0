import { plural } from '../base/prose.js';
import { idOf, pathOf } from '../log/ids.js';
import { isEnforcing } from '../log/in-force.js';
import type { LogSet } from '../log/model.js';
import type { Breach, RecordPattern } from './drift.js';
import { placeIn } from './problem-parts.js';
import type { Problem, Rule } from './rule.js';

/** Returns the patterns in the Enforcement blocks of the accepted records that are still in force. */
export function enforcedPatternsIn(logs: LogSet): RecordPattern[] {
  return logs.records
    .filter((record) => record.facts.enforces && isEnforcing(logs, record))
    .flatMap((record) => (record.facts.enforces ?? []).map((pattern) => ({ record, pattern })));
}

function breachOf(path: string, breach: Breach): Problem {
  const { record, pattern, excerpt } = breach;
  const said = pattern.message ? `: ${pattern.message}` : '';
  const isForbidden = pattern.kind === 'forbid';
  const [verb, unit] = isForbidden ? ['forbids', 'line'] : ['requires', 'file'];
  const word = (what: string): string =>
    `${idOf(record)} ${verb} ${isForbidden ? what : `a pattern that is missing from ${what}`}${said}`;
  return {
    message: word(`this ${unit}`),
    help: `follow the record; for an exception, put \`adr-guard-disable-${isForbidden ? 'next-line' : 'file'} violated-decision\` in a comment`,
    at: { path, ...breach.range },
    excerpt,
    related: [{ ...placeIn(record, pattern), message: `${verb} ${pattern.pattern}` }],
    subjects: [],
    detail: `${pathOf(record)} ${pattern.kind} ${pattern.pattern}`,
    restsOn: { records: [record], statuses: [record] },
    group: {
      key: `${pathOf(record)} ${pattern.kind} ${pattern.pattern}`,
      message: (count) => word(plural(count, unit)),
    },
  };
}

export function notEnforcedMessage({ record, pattern }: RecordPattern): string {
  return `${idOf(record)} has a pattern that is not enforced: ${pattern.fault}`;
}

function faultOf(enforced: RecordPattern): Problem {
  const { record, pattern } = enforced;
  return {
    message: notEnforcedMessage(enforced),
    help: pattern.fault?.startsWith('lookahead')
      ? 'rewrite it without lookahead; for an exception, use a `path_glob` that starts with `!`, or an `adr-guard-disable-next-line` comment'
      : 'correct it; an entry has the form { "pattern": "…", "path_glob": "…", "message": "…" }',
    at: placeIn(record, pattern),
    excerpt: pattern.pattern,
    detail: pattern.fault,
    isMinor: true,
  };
}

export const violatedDecision: Rule = {
  summary: "Code breaks a pattern in an accepted record's Enforcement block",
  severity: 'warning',
  drift: ({ logs, files }) => [
    ...enforcedPatternsIn(logs)
      .filter(({ pattern }) => pattern.fault)
      .map(faultOf),
    ...files.flatMap(({ path, breaches }) => breaches.map((breach) => breachOf(path, breach))),
  ],
};
