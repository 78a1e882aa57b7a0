import { listed } from '../base/prose.js';
import { action, remedy } from '../base/remedy.js';
import { idOf } from '../log/ids.js';
import { type Problem, ruleWithNeeds } from './rule.js';

const MOST_SHOWN = 10;

export const missingDecision = ruleWithNeeds({
  summary: 'A branch changes a path listed in `requireDecisionFor` without writing or citing a decision',
  severity: 'error',
  setting: 'requireDecisionFor',
  needs: ['undecided'],
  check: ({ undecided }) =>
    undecided.map(({ paths: [path = '', ...others], dirs, cited, doubt }): Problem => {
      const changed = others.length ? `${path} and ${others.length} more` : path;
      const where = dirs ? ` in ${listed(dirs)}` : '';
      const stale = cited.length ? `; it cites only records that are not in force: ${listed(cited.map(idOf))}` : '';
      return {
        at: { path },
        message: `the branch changes ${changed}, for which \`requireDecisionFor\` asks for a decision${where}${stale}`,
        help: remedy`run ${action('new', '"<topic>"')}, or cite an accepted record in a commit message or an added line, or end a commit message with \`No-Decision: <reason>\``,
        related: others.slice(0, MOST_SHOWN).map((other) => ({ path: other, message: 'changed too' })),
        // With the override's folders as subjects, that override's `rules` setting decides the severity.
        subjects: dirs ? [...dirs] : [],
        restsOn: { records: [], guess: doubt },
      };
    }),
});
