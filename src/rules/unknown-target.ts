import { uniqueBy } from '../base/collections.js';
import { action, remedy } from '../base/remedy.js';
import { CONTAINS_ADR } from '../languages/en/folder-words.js';
import { isYear } from '../languages/record-name.js';
import { hasSparseProposalNumbers, idInLog, idOf } from '../log/ids.js';
import { causes, claimPlace, locatedAt } from './problem-parts.js';
import type { Rule } from './rule.js';

export const unknownTarget: Rule = {
  summary: 'A record says that it supersedes, or is superseded by, a record that does not exist',
  severity: 'error',
  check: ({ logs }) => {
    const problems = logs.danglingClaims.map((dangling) => {
      const { author, claim, number, url = '' } = dangling;
      const log = dangling.log.proposals ? dangling.log : author.log;
      const target = number === undefined ? url : idInLog(log, number, author);
      return {
        ...locatedAt(claimPlace(dangling)),
        message: `${idOf(author)} ${claim.newer === 'self' ? 'supersedes' : 'is superseded by'} ${target}, which does not exist`,
        help: remedy`correct the id (${action('list')} shows them all), add that record, or link it by URL if it is another project's`,
        detail: String(number ?? url),
        causes: [causes.citation(author.path, number ?? url)],
        restsOn: {
          guess:
            (isYear({ number: number ?? null, prefix: url }) &&
              !CONTAINS_ADR.test(claim.excerpt) &&
              'the number may be a year') ||
            (!url && hasSparseProposalNumbers(log) && 'it may be a proposal that was never merged'),
        },
        misses: { log, number },
      };
    });
    return uniqueBy(problems, (problem) => problem.causes[0]);
  },
};
