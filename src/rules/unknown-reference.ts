import { plural } from '../base/prose.js';
import { action, remedy } from '../base/remedy.js';
import { nameAtPath } from '../languages/record-name.js';
import { isInLogFolder } from '../log/discovery/folders.js';
import { tellsHistory } from '../log/file-kinds.js';
import { idInLog } from '../log/ids.js';
import { lookUp } from '../log/lookup.js';
import type { DecisionLog } from '../log/model.js';
import { citedFrom } from '../log/outside.js';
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

export const unknownReference: Rule = {
  summary: 'An id in the text matches no record',
  severity: 'warning',
  check: ({ logs }) => {
    const problems: Problem[] = [];
    for (const record of logs.records) {
      for (const mention of record.facts.mentions ?? []) {
        // A record's own heading number is `number-mismatch`'s business.
        if (mention.foreign || mention.number === record.facts.headingId?.number) continue;
        if (lookUp(logs, record, mention).kind !== 'missing') continue;
        problems.push({
          message: `${idInLog(record.log, mention.number, record)} matches no record`,
          help: remedy`correct the id (${action('list')} shows them all), or make it a link if it is another project's`,
          at: placeIn(record, mention),
          subjects: [record.path],
          detail: String(mention.number),
          causes: [causes.citation(record.path, mention.number)],
          only: isHeldOpen(record.log, mention.number) && 'on request',
          misses: { log: record.log, number: mention.number },
        });
      }
    }
    return problems;
  },
  drift: ({ logs, files }) =>
    files.flatMap((file) =>
      // A log that is not being checked has numbers of its own.
      (isInLogFolder(file.path) || tellsHistory(file.path) ? [] : file.citations).flatMap((citation): Problem | [] => {
        const cited = citation.isAside ? undefined : citedFrom(logs, file.path, citation.reference);
        if (cited?.kind !== 'no such number' || cited.number === nameAtPath(file.path).number) return [];
        const { log, number } = cited;
        const message = `${idInLog(log, number)} matches no record`;
        return {
          message,
          help: remedy`correct the id (${action('list')} shows them all), or say which repository it is of`,
          at: placeIn(file, citation),
          excerpt: citation.excerpt,
          sentence: citation.sentence,
          subjects: [],
          detail: String(number),
          causes: [causes.citation(file.path, number)],
          restsOn: { records: log.records.slice(0, 1) },
          misses: { log, number },
          canWait: [1, 2].includes(lead(log, number)),
          group: {
            key: `${log.root} ${number}`,
            message: (count) => `${message}, but is cited in ${plural(count, 'place')}`,
          },
        };
      }),
    ),
};
