import { plural } from '../base/prose.js';
import { action, remedy } from '../base/remedy.js';
import { isDocument } from '../formats/registry.js';
import { nameAtPath } from '../languages/record-name.js';
import { isInLogFolder } from '../log/discovery/folders.js';
import { isWorkingNote } from '../log/file-kinds.js';
import { idInLog, skipsProposals } from '../log/ids.js';
import type { DecisionLog } from '../log/model.js';
import type { Resolution } from '../log/references/resolution.js';
import { lookUp, resolveReference } from '../log/references/resolve.js';
import { isFormerId } from '../record/references/sentence.js';
import { citationPlace, judgedIn } from './citations.js';
import { causes, placeIn } from './parts.js';
import type { Problem, Rule } from './rule.js';

const RECENT = 10;

/** How far past the latest number this one is. Only a log of some size has records on their way all the time. */
function lead({ byNumber, records }: DecisionLog, number: number): number {
  const latest = records.findLast((record) => record.number !== null)?.number ?? 0;
  return byNumber.size > RECENT * 2 ? number - latest : Infinity;
}

/** A number close to the latest is most likely taken by a branch that was not fetched. In a log numbered by issue, any may be. */
function isHeldOpen(log: DecisionLog, number: number): boolean {
  const isSparse = -lead(log, log.records[0]?.number ?? 0) > log.byNumber.size * 3;
  return isSparse || Math.abs(lead(log, number)) <= RECENT;
}

/** `ADR-022` is no slip for an id of a log that writes `0021`. It belongs to another numbering. */
function isPaddedOtherwise({ records }: DecisionLog, width: number | undefined): boolean {
  return (
    width !== undefined &&
    !records.some(({ name, facts }) =>
      [name.digits, facts.headingId?.text.replace(/\D/g, '')].some((digits) => digits?.length === width),
    )
  );
}

/** The copy may be older than the record, so it is never an error. */
function missingInExternalLog({
  external,
}: Resolution): Pick<Problem, 'message' | 'help' | 'detail' | 'restsOn'> | undefined {
  const { misses, broken } = external?.() ?? {};
  const { log, number } = misses ?? {};
  if (!log?.external || number === undefined || broken || skipsProposals(log)) return undefined;
  const update = log.external.folder ? `update ${log.external.folder}` : remedy`run ${action('fetch')}`;
  return {
    message: `${idInLog(log, number)} matches no record`,
    help: remedy`correct the id (${action('list', log.external.name)} shows them all), or ${update} if the record is new`,
    detail: idInLog(log, number),
    restsOn: { guess: `${log.external.name} may have gained it since this clone got that log` },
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
        // A record's own heading number is `number-mismatch`'s business.
        if (number === undefined || number === record.facts.headingId?.number) continue;
        const { log } =
          (lookUp(logs, record.path, mention).misses && resolveReference(logs, record.path, mention).misses) ?? {};
        if (!log || skipsProposals(log)) continue;
        problems.push({
          message: `${idInLog(log, number, record)} matches no record`,
          help: remedy`correct the id (${action('list')} shows them all), or make it a link if it is another project's`,
          at: placeIn(record, mention),
          detail: String(number),
          causes: [causes.citation(record.path, number)],
          only: (mention.isFormer || isHeldOpen(log, number) || isPaddedOtherwise(log, mention.width)) && 'on request',
          misses: { log, number },
        });
      }
    }
    return problems;
  },
  drift: ({ logs, files, settings }) =>
    files.flatMap((file) =>
      // A log that is not being checked has numbers of its own.
      (isInLogFolder(file.path) ? [] : judgedIn(logs, file)).flatMap((found): Problem | [] => {
        const missing = missingInExternalLog(found);
        if (missing) {
          const message = (count: number): string => `${missing.message}, but is cited in ${plural(count, 'place')}`;
          const wasIn = (): boolean => isFormerId(file.source, found.reference);
          return { ...missing, ...citationPlace(found), subjects: [], wasIn, group: { key: missing.message, message } };
        }
        const [log, { number }] = [found.misses?.log, found.reference];
        if (!log || skipsProposals(log) || number === undefined || number === nameAtPath(file.path).number) return [];
        const message = `${idInLog(log, number)} matches no record`;
        return {
          message,
          help: remedy`correct the id (${action('list')} shows them all), or say which repository it is of`,
          ...citationPlace(found),
          subjects: [],
          detail: String(number),
          causes: [causes.citation(file.path, number)],
          restsOn: { records: log.records.slice(0, 1) },
          misses: { log, number, written: file.source.text.slice(found.reference.start, found.reference.end) },
          // Working notes name records that are only planned.
          wasIn: () =>
            isFormerId(file.source, found.reference) ||
            (!settings.rules['unknown-reference'] && isDocument(file.path) && isWorkingNote(file.path)),
          canWait: [1, 2].includes(lead(log, number)),
          group: {
            key: `${log.root} ${number}`,
            message: (count) => `${message}, but is cited in ${plural(count, 'place')}`,
          },
        };
      }),
    ),
};
