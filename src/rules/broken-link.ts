import { nameOf, relativePath } from '../base/paths.js';
import { action, remedy } from '../base/remedy.js';
import { nameAtPath } from '../languages/record-name.js';
import { resolveLink } from '../log/links.js';
import type { DecisionRecord, IndexPage, LogSet } from '../log/model.js';
import type { Link } from '../record/facts.js';
import { causes, placeIn } from './parts.js';
import type { Problem, Rule } from './rule.js';

function checkLink(logs: LogSet, from: DecisionRecord | IndexPage, link: Link): Problem | undefined {
  const target = resolveLink(logs, from.path, link.url);
  if (target.kind !== 'broken') return undefined;
  const { path, log, likely, sure } = target;
  const isMarked = !('log' in from) && Boolean(from.facts.index?.marked);
  const suggestion = likely && `it probably means ${relativePath(from.path, likely.path)}`;
  const fixable = likely !== undefined && sure;
  return {
    message: `the link to ${link.url} leads nowhere`,
    help: fixable
      ? remedy`${suggestion ?? ''}; run ${action('verify', '--fix')}`
      : (suggestion ?? (isMarked ? remedy`run ${action('index', '--write')}` : 'correct the link, or add the file')),
    at: placeIn(from, link),
    subjects: [from.path],
    detail: nameOf(path),
    causes: log
      ? [causes.citation(from.path, nameAtPath(path).number ?? link.url), causes.citation(from.path, path)]
      : [],
    doubtful: !log,
    fix: fixable
      ? { kind: 'relink', path: from.path, url: link.url, to: likely }
      : isMarked
        ? { kind: 'index' }
        : likely && { kind: 'undecided', reason: "the link has one record's number and another's name" },
  };
}

export const brokenLink: Rule = {
  summary: 'A link to a record, or to another file of the repository, leads nowhere',
  severity: 'error',
  check: ({ logs }) => {
    const problems: Problem[] = [];
    for (const from of [...logs.records, ...logs.indexPages]) {
      let byUrl: Map<string, Problem> | undefined;
      for (const link of from.facts.links ?? []) {
        const first = byUrl?.get(link.url);
        const problem = first ? undefined : checkLink(logs, from, link);
        first?.related?.push({ ...placeIn(from, link), message: 'the same link' });
        if (!problem) continue;
        problem.related = [];
        problems.push(problem);
        byUrl = (byUrl ?? new Map<string, Problem>()).set(link.url, problem);
      }
    }
    return problems;
  },
};
