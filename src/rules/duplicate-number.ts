import { groupBy } from '../base/collections.js';
import { shellWord } from '../base/text.js';
import { idOf, padLike } from '../log/ids.js';
import type { DecisionRecord } from '../log/model.js';
import { locatedAt, titlePlace } from './parts.js';
import type { Collision, LogContext, LogRule, Problem } from './rule.js';

function remedy(record: DecisionRecord, { freeNumber }: LogContext): string {
  return `run \`adr-guard renumber ${shellWord(record.path)}\` to move it to ${padLike(record, freeNumber(record.log))}, the next free number, then stage the changes`;
}

function withinTree(holders: readonly DecisionRecord[], context: LogContext): Problem[] {
  const newcomer = holders.slice(-20).findLast((record) => context.isNewcomer(record, holders)) ?? holders.at(-1);
  if (!newcomer) return [];
  return [
    {
      ...locatedAt(titlePlace(newcomer)),
      message: `${holders.length} records hold the number of ${idOf(newcomer)}`,
      help: remedy(newcomer, context),
      related: holders.filter((record) => record !== newcomer).map(titlePlace),
      subjects: holders.map((record) => record.path),
      // Some teams park every draft at 0000 until it is merged.
      doubtful:
        /^(?:0+|9{3,})$/.test(newcomer.name.digits) && holders.filter(({ status }) => status !== 'proposed').length < 2,
    },
  ];
}

function againstUpstream({ record, theirs, ref }: Collision, context: LogContext): Problem {
  return {
    ...locatedAt(titlePlace(record)),
    message: `${ref} already has a different ${idOf(record)}`,
    help: remedy(record, context),
    related: [{ ...titlePlace(theirs), message: `${theirs.title} (on ${ref})` }],
    detail: `upstream ${record.number}`,
  };
}

export const duplicateNumber: LogRule = {
  scope: 'log',
  summary: 'Two records hold one number, here or against the default branch',
  severity: 'error',
  check: (context) => {
    const shared = context.logs.logs.flatMap((log) =>
      [...log.byNumber.values()].filter((holders) => holders.length > 1),
    );
    const rivals = shared.flatMap((holders) => [...groupBy(holders, ({ suffix }) => suffix).values()]);
    return [
      ...rivals.filter((holders) => holders.length > 1).flatMap((holders) => withinTree(holders, context)),
      ...context.collisions.map((collision) => againstUpstream(collision, context)),
    ];
  },
};
