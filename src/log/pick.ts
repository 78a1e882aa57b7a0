import { UserError } from '../base/errors.js';
import { isWithin, nameOf } from '../base/paths.js';
import { action, remedy } from '../base/remedy.js';
import { wordsOf } from '../base/words.js';
import { GENERIC_ID_PREFIX, NUMBER_SIGN_IN_ID } from '../languages/en/log-words.js';
import { isProposalSeries } from '../languages/proposals.js';
import { parseName, type RecordName } from '../languages/record-name.js';
import { proposalIdsIn } from '../languages/references.js';
import { pathOf, recordsWithNumber } from './ids.js';
import type { DecisionRecord, LogSet } from './model.js';
import { logUsesSeries } from './references/by-number.js';

/** Returns the records that a typed proposal id names, such as `RFC 12`, `rfc12` or `kep-12`. */
export function byProposalId({ logs }: LogSet, typed: string): DecisionRecord[] {
  const id = proposalIdsIn(typed.toUpperCase()).find(({ start, end }) => end - start === typed.length);
  const { series = '', number = null } = id?.reference ?? {};
  return logs.flatMap((log) => (series && logUsesSeries(log, series) ? recordsWithNumber(log, number) : []));
}

function candidatesFor(logs: LogSet, typed: string): DecisionRecord[] {
  const proposals = byProposalId(logs, typed.trim());
  if (proposals.length) return proposals;
  const unmarked = typed.trim().replace(NUMBER_SIGN_IN_ID, '');
  const name = parseName(nameOf(unmarked.replace(/[\u2010-\u2015]/g, '-')));
  const byName = logs.byStem().get(name.stem.toLowerCase());
  if (name.number === null || isProposalSeries(name.series) || name.slug || typed.includes('/')) {
    return byName ?? logs.records.filter((record) => name.kind === 'dated' && record.name.stem.startsWith(name.stem));
  }
  const inSeries = logs.logs.filter(
    ({ series }) => !name.series || series === name.series || series.endsWith(`-${name.series}`),
  );
  const exact = inSeries.filter(({ series }) => name.series && series === name.series);
  const holders = (exact.length ? exact : inSeries)
    .flatMap((log) => log.byNumber.get(name.number ?? -1) ?? [])
    .filter((record) => record.suffix === name.suffix || record.name.suffix === name.suffix);
  // `ADR-2` matches any record 2, but another prefix, as in `DR2`, prefers the records whose names have that prefix.
  const lettersOf = ({ prefix }: RecordName): string => wordsOf(prefix).join('');
  const namedSo = holders.filter((record) => lettersOf(record.name) === lettersOf(name));
  if (namedSo.length && !GENERIC_ID_PREFIX.test(lettersOf(name))) return namedSo;
  const decisions = holders.filter(({ log }) => !log.proposals);
  return name.prefix && decisions.length ? decisions : holders;
}

/**
 * Finds the record that the user means by `6`, `0006`, `ADR-6`, a file name or a path, and throws if there is not
 * exactly one. `path` is `typed` resolved as a path. If several records match, those in `folders` are preferred.
 */
export function pickRecord(logs: LogSet, typed: string, path: string, folders: readonly string[] = []): DecisionRecord {
  const byPath = logs.byPath.get(path) ?? logs.byPath.get(typed);
  if (byPath) return byPath;
  const candidates = candidatesFor(logs, typed);
  const near = candidates.filter((record) => folders.some((folder) => isWithin(record.path, folder)));
  const [first, ...others] = near.length ? near : candidates;
  if (!first) throw new UserError(`there is no record ${typed}`, remedy`${action('list')} shows them all`);
  if (!others.length) return first;
  const paths = [first, ...others].slice(0, 20).map(pathOf);
  throw new UserError(`${typed} could mean ${paths.join(' or ')}`, 'name the one you mean by its path');
}
