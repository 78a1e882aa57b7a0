import { compareText, groupBy, unique } from '../../base/collections.js';
import { catchUserError, UserError } from '../../base/errors.js';
import type { DecisionRecord, ExternalLog, LogSet } from '../../log/model.js';
import { citedRecord, includingExternal } from '../../log/references/resolution.js';
import type { CitingRepository } from '../../report/answers.js';
import { ownAddresses, sourcesIn } from '../read/all-logs.js';
import { absenceNote } from '../read/externals.js';
import { referencesTo } from '../read/references.js';
import { readVersionSync } from '../read/versions.js';
import type { External, Run } from '../run.js';

// Finds the external repositories that cite our records. This serves a central log that other repositories follow.

const EXPECTED = { isExpected: () => true, isAtHand: () => true };

/** The external logs from the other repository's point of view. Of these, only our own log has records to read. */
function seenFrom(external: External, logs: LogSet, own: readonly string[]): ExternalLog[] {
  const named = sourcesIn(external).flatMap(({ name, source, isConfigured, addresses }): ExternalLog | [] => {
    const isUs = addresses().some((address) => own.includes(address));
    const { path: folder, ref } = source;
    return isUs || isConfigured
      ? { name, ...EXPECTED, folder, ref, addresses, logs: () => (isUs ? logs : undefined) }
      : [];
  });
  // Add our log once more without a name, since a URL can cite it even if their config does not list it.
  return [...named, { name: '', ...EXPECTED, addresses: () => own, logs: () => logs }];
}

/**
 * Finds the citations of `record` in the configured external repositories, resolving each by that repository's config.
 */
export function citingRepositories(run: Run, logs: LogSet, record: DecisionRecord): CitingRepository[] {
  const externals = record.log.external ? [] : run.externals();
  const own = externals.length ? ownAddresses(run) : [];
  return externals.flatMap((external): CitingRepository | [] => {
    const opened = external.open();
    if (!opened && external.isConfigured) run.notes.add(absenceNote(external));
    if (!opened || !external.isConfigured) return [];
    const seen = seenFrom(external, logs, own) as External[];
    const theirs: Run = { ...opened.run, logsByTree: new WeakMap(), externals: () => seen };
    const isWanted = (found: Parameters<typeof citedRecord>[0]): boolean =>
      citedRecord(includingExternal(found)) === record;
    const found = catchUserError(() =>
      referencesTo(theirs, readVersionSync(theirs, theirs.repo.workTree()), [record], { isWanted }),
    );
    if (found instanceof UserError) run.notes.add(`${external.name} was not searched: ${found.message}`);
    const files = Array.from(
      groupBy(found instanceof UserError ? [] : found, ({ file }) => file),
      ([{ path, source, leftAlone }, inFile]) => ({
        path,
        lines: unique(inFile.map(({ reference }) => source.locate(reference.start).line)).sort((a, b) => a - b),
        ...(leftAlone && { leftAlone }),
      }),
    );
    return files.length ? { log: external.name, files: files.sort((a, b) => compareText(a.path, b.path)) } : [];
  });
}
