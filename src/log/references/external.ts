import { only } from '../../base/collections.js';
import { cleanPath, isWithin, linkedPath } from '../../base/paths.js';
import { NAMES_A_KIND } from '../../languages/en/reference-words.js';
import { isProposalSeries } from '../../languages/proposals.js';
import { isExternalUrl, pathOfUrl } from '../../languages/references.js';
import type { ReferenceClues } from '../../record/references/reference.js';
import type { Catalogue, ExternalLog, LogSet } from '../model.js';
import { fileOnForge } from './by-address.js';
import { logUsesSeries } from './by-number.js';

// Decides which external log a reference belongs to, and rewrites the reference so that it can be resolved in that log.

export interface Redirection {
  log: ExternalLog;
  /** The reference as it would be written in a file at the root of the external repository. */
  clues: ReferenceClues;
  /** True if the reference could also mean a record of this repository. */
  mayBeOurs?: boolean;
  /** True for a link to a fixed, past version. */
  isPinned?: boolean;
  /** True for a link to a different version than the local copy. That version may have different files. */
  isOfOtherVersion?: boolean;
}

const USUAL_BRANCH = /^(?:HEAD|main|master|trunk)$/;

/** True if the external repository is expected to have a log, or does have one. Many submodules have none. */
const isLog = (log: ExternalLog): boolean => log.isExpected() || log.logs() !== undefined;

function byAddress({ externals }: Catalogue, from: string, address: string, isText: boolean): Redirection | undefined {
  if (isExternalUrl(address)) {
    const file = fileOnForge(address);
    const log = file && externals.find((one) => one.addresses().includes(file.repository.toLowerCase()) && isLog(one));
    if (!log) return undefined;
    const isOfCopy = log.ref === undefined ? USUAL_BRANCH.test(file.ref) : log.ref === file.ref;
    const isOfOtherVersion = !isOfCopy || log.folder !== undefined;
    return { log, clues: { url: file.path }, isPinned: file.isPinned && !isOfCopy, isOfOtherVersion };
  }
  const written = pathOfUrl(address);
  for (const path of [linkedPath(from, written), ...(isText ? [cleanPath(written)] : [])]) {
    const log = externals.find(({ folder }) => folder && path !== folder && isWithin(path, folder));
    if (log?.folder && isLog(log)) return { log, clues: { url: path.slice(log.folder.length + 1) } };
  }
  return undefined;
}

function byName({ externals }: Catalogue, written: string | undefined): ExternalLog | undefined {
  const name = written?.toLowerCase();
  // A submodule that is not checked out may contain a log, so a citation with its name does not mean one of our
  // records.
  return externals.find((log) => name && log.name.toLowerCase() === name && (isLog(log) || !log.isAtHand()));
}

/** Finds an external log by its repository's name, such as `acme/architecture` or `architecture`. */
function byRepository({ externals }: Catalogue, written: string | undefined): ExternalLog | undefined {
  const isIt = (address: string): boolean => `/${address}`.endsWith(`/${written?.toLowerCase()}`);
  return written ? only(externals.filter((log) => log.addresses().some(isIt) && isLog(log))) : undefined;
}

/** Returns the external log if there is exactly one. An id that fits no log of this repository is resolved there. */
export function soleExternal({ externals }: Pick<Catalogue, 'externals'>): ExternalLog | undefined {
  return only(externals.filter((log) => log.name !== '' && isLog(log)));
}

const hasSeries = (catalogue: Catalogue | LogSet | undefined, series: string): boolean =>
  catalogue?.logs.some((log) => logUsesSeries(log, series)) ?? false;

export function redirection(catalogue: Catalogue, from: string, clues: ReferenceClues): Redirection | undefined {
  const { url, file, linkedTo, number, bare, series, repository, logNames, doubt } = clues;
  const address = url ?? linkedTo ?? file;
  const addressed = address === undefined ? undefined : byAddress(catalogue, from, address, url === undefined);
  if (addressed)
    return { ...addressed, clues: { ...addressed.clues, doubt: doubt === 'repository' ? undefined : doubt } };
  if (url !== undefined || linkedTo !== undefined || bare !== undefined) return undefined;

  const plain = { ...clues, repository: undefined, logNames: undefined, section: undefined };
  const logOf = (word = ''): ExternalLog | undefined => byName(catalogue, word.replace(/[:?]$/, ''));
  const beside = logNames?.split(' ').find(logOf) ?? '';
  const named = byName(catalogue, repository) ?? logOf(beside) ?? byRepository(catalogue, repository);
  // The log's name may also be an ordinary word of the sentence, or may apply only to the first id of a list.
  const mayBeOurs = beside.endsWith('?')
    ? catalogue.records.some((record) => record.number === number)
    : !repository && NAMES_A_KIND.test(beside) && catalogue.records.length > 0;
  if (named)
    return {
      log: named,
      clues: { ...plain, doubt: mayBeOurs ? 'repository' : doubt === 'repository' ? undefined : doubt },
      mayBeOurs,
    };
  if (number === undefined || (repository !== undefined && doubt !== 'repository')) return undefined;
  if (series && hasSeries(catalogue, series)) return undefined;
  // In `org-ADR-4`, the prefix names the external log. Drop the prefix unless that log's own ids start with it too.
  const prefixed = byName(catalogue, series);
  if (series && prefixed)
    return { log: prefixed, clues: hasSeries(prefixed.logs(), series) ? plain : { ...plain, series: undefined } };
  // If this repository has its own records, an id such as "RFC 9110" is no reason to open an external log.
  const mayBeTheirs = !catalogue.records.length || (series !== undefined && !isProposalSeries(series));
  const sole = mayBeTheirs ? soleExternal(catalogue) : undefined;
  return sole && (!series || hasSeries(sole.logs(), series))
    ? { log: sole, clues: { ...plain, repository } }
    : undefined;
}
