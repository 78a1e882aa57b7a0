import { plural } from '../base/prose.js';
import { action, remedy } from '../base/remedy.js';
import { isDocument } from '../formats/registry.js';
import { nameAtPath } from '../languages/record-name.js';
import { isInLogFolder } from '../log/discovery/folders.js';
import { isWorkingNote } from '../log/file-kinds.js';
import { hasSparseProposalNumbers, idInLog } from '../log/ids.js';
import type { DecisionLog } from '../log/model.js';
import type { Resolution } from '../log/references/resolution.js';
import { lookUp, resolveReference } from '../log/references/resolve.js';
import { isFormerId } from '../record/references/sentence.js';
import { checkedReferencesIn, citationPlace } from './citations.js';
import { causes, placeIn } from './problem-parts.js';
import type { Problem, Rule } from './rule.js';

/** A number within this distance of the latest one may belong to a record on another branch. */
const RECENT = 10;

/**
 * Returns how far `number` is above the log's latest number. Returns Infinity for a small log, because only a large log
 * usually has new records waiting on other branches.
 */
function distancePastLatest({ byNumber, records }: DecisionLog, number: number): number {
  const latest = records.findLast((record) => record.number !== null)?.number ?? 0;
  return byNumber.size > RECENT * 2 ? number - latest : Infinity;
}

/**
 * True if a branch that was not fetched probably has this number: it is close to the latest one, or the log has large
 * gaps because it is numbered by issue.
 */
function mayBeOnAnotherBranch(log: DecisionLog, number: number): boolean {
  const isSparse = -distancePastLatest(log, log.records[0]?.number ?? 0) > log.byNumber.size * 3;
  return isSparse || Math.abs(distancePastLatest(log, number)) <= RECENT;
}

/**
 * True if no record pads its number to this width. In a log that writes `0021`, `ADR-022` is probably from another log
 * and not a typo.
 */
function hasOtherPadding({ records }: DecisionLog, width: number | undefined): boolean {
  return (
    width !== undefined &&
    !records.some(({ name, facts }) =>
      [name.digits, facts.headingId?.text.replace(/\D/g, '')].some((digits) => digits?.length === width),
    )
  );
}

/** Reports an id that an external log lacks. Our copy of that log may be outdated, so this is never an error. */
function missingInExternalLog({
  external,
}: Resolution): Pick<Problem, 'message' | 'help' | 'detail' | 'restsOn'> | undefined {
  const { misses, broken } = external?.() ?? {};
  const { log, number } = misses ?? {};
  if (!log?.external || number === undefined || broken || hasSparseProposalNumbers(log)) return undefined;
  const update = log.external.folder ? `update ${log.external.folder}` : remedy`run ${action('fetch')}`;
  return {
    message: `${idInLog(log, number)} matches no record`,
    help: remedy`correct the id (${action('list', log.external.name)} shows them all), or ${update} if the record is new`,
    detail: idInLog(log, number),
    restsOn: { guess: `${log.external.name} may have added that record since your copy of it was updated` },
  };
}

export const unknownReference: Rule = {
  summary: 'An id in the text matches no record',
  severity: 'warning',
  check: ({ logs }) => {
    const problems: Problem[] = [];
    for (const record of logs.records) {
      for (const mention of record.facts.mentions ?? []) {
        const { number } = mention;
        const elsewhere = logs.externals.length ? resolveReference(logs, record.path, mention) : undefined;
        const missing = elsewhere && !mention.isFormer && missingInExternalLog(elsewhere);
        if (missing) problems.push({ ...missing, at: placeIn(record, mention) });
        if (elsewhere?.external) continue;
        // Skip the number in the record's own heading. If it is wrong, `number-mismatch` reports it.
        if (number === undefined || number === record.facts.headingId?.number) continue;
        const { log } =
          (lookUp(logs, record.path, mention).misses && resolveReference(logs, record.path, mention).misses) ?? {};
        if (!log || hasSparseProposalNumbers(log)) continue;
        problems.push({
          message: `${idInLog(log, number, record)} matches no record`,
          help: remedy`correct the id (${action('list')} shows them all), or make it a link if it is another project's`,
          at: placeIn(record, mention),
          detail: String(number),
          causes: [causes.citation(record.path, number)],
          only:
            (mention.isFormer || mayBeOnAnotherBranch(log, number) || hasOtherPadding(log, mention.width)) &&
            'on request',
          misses: { log, number },
        });
      }
    }
    return problems;
  },
  drift: ({ logs, files, settings }) =>
    files.flatMap((file) =>
      // Skip files in the folder of a log that is not being checked, because their ids refer to that log.
      (isInLogFolder(file.path) ? [] : checkedReferencesIn(logs, file)).flatMap((found): Problem | [] => {
        const missing = missingInExternalLog(found);
        if (missing) {
          const message = (count: number): string => `${missing.message}, but is cited in ${plural(count, 'place')}`;
          const wasIn = (): boolean => isFormerId(file.source, found.reference);
          return { ...missing, ...citationPlace(found), subjects: [], wasIn, group: { key: missing.message, message } };
        }
        const [log, { number }] = [found.misses?.log, found.reference];
        if (!log || hasSparseProposalNumbers(log) || number === undefined || number === nameAtPath(file.path).number)
          return [];
        const message = `${idInLog(log, number)} matches no record`;
        return {
          message,
          help: remedy`correct the id (${action('list')} shows them all), or say which repository it belongs to`,
          ...citationPlace(found),
          subjects: [],
          detail: String(number),
          causes: [causes.citation(file.path, number)],
          restsOn: { records: log.records.slice(0, 1) },
          misses: { log, number, written: file.source.text.slice(found.reference.start, found.reference.end) },
          // Do not blame a change for an id marked as former, or for one in a working note, which may name a planned
          // record.
          wasIn: () =>
            isFormerId(file.source, found.reference) ||
            (!settings.rules['unknown-reference'] && isDocument(file.path) && isWorkingNote(file.path)),
          canWait: [1, 2].includes(distancePastLatest(log, number)),
          group: {
            key: `${log.root} ${number}`,
            message: (count) => `${message}, but is cited in ${plural(count, 'place')}`,
          },
        };
      }),
    ),
};
