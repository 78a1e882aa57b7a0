import { groupBy, only, tally, unique } from '../../base/collections.js';
import { nameOf } from '../../base/paths.js';
import { action, remedy } from '../../base/remedy.js';
import type { RuleVerdict } from './run-rules.js';

// Groups dead links by cause. One move or deletion breaks many links, inside and outside the
// logs, and is reported once.

/** With at least this many dead links on one page, assume that the page itself has moved. */
const MOVED_PAGE_THRESHOLD = 3;

const isFixable = ({ fix }: RuleVerdict): boolean => fix?.kind === 'relink';
const isDeadLink = (verdict: RuleVerdict): boolean =>
  verdict.rule === 'broken-link' && (verdict.deadLink !== undefined || isFixable(verdict));
const targetOf = ({ deadLink, fix }: RuleVerdict): string | undefined =>
  deadLink?.path ?? (fix?.kind === 'relink' ? fix.to.path : undefined);

/** Groups the links that point to the same missing file, are on the same moved page, or can be fixed by one command. */
function byCause(links: readonly RuleVerdict[]): RuleVerdict[][] {
  const perPage = tally(links.map(({ at }) => at.path));
  const causesOf = (link: RuleVerdict): string[] => [
    `to ${targetOf(link)}`,
    ...((perPage.get(link.at.path) ?? 0) >= MOVED_PAGE_THRESHOLD ? [`in ${link.at.path}`] : []),
    ...(isFixable(link) ? ['mendable'] : []),
  ];
  const waiting = groupBy(
    links.flatMap((link) => causesOf(link).map((cause) => ({ cause, link }))),
    ({ cause }) => cause,
  );
  const left = new Set(links);
  const sets: RuleVerdict[][] = [];
  for (const first of left) {
    const members = new Set([first]);
    for (const member of members) {
      left.delete(member);
      for (const cause of causesOf(member)) {
        for (const { link } of waiting.get(cause) ?? []) members.add(link);
        waiting.delete(cause);
      }
    }
    sets.push([...members]);
  }
  return sets;
}

function asGroup(links: RuleVerdict[]): RuleVerdict[] {
  if (links.length < 2) return links;
  const pages = unique(links.map(({ at }) => at.path)).sort();
  const [page, target] = [only(pages), only(unique(links.map(targetOf)))];
  const missed = links.every(({ deadLink }) => deadLink) && target;
  const where = missed ? `to ${missed}` : page ? `in ${nameOf(page)}` : `in ${pages.length} files`;
  const key = `links ${missed ? where : `${pages[0]} ${links.map(targetOf).sort()[0]}`}`;
  const group = { key, message: (count: number) => `${count} links ${where} lead nowhere` };
  const flags = links.some(({ isDrift, isMinor }) => isDrift || isMinor) ? ['--drift', '--fix'] : ['--fix'];
  const help = !target && links.every(isFixable) && remedy`run ${action('verify', ...flags)} to fix them`;
  return links.map((link) => ({ ...link, group, help: help || link.help }));
}

/**
 * Groups the warnings about dead links. If a moved page also has errors, its warnings are listed under the first error.
 */
export function withDeadLinkGroups(verdicts: readonly RuleVerdict[]): RuleVerdict[] {
  const links = verdicts.filter(isDeadLink);
  const errorsByPage = groupBy(
    links.filter(({ severity }) => severity === 'error'),
    ({ at }) => at.path,
  );
  const warnings = links.filter(({ severity }) => severity === 'warning');
  const byError = groupBy(warnings, ({ at }) => {
    const errors = errorsByPage.get(at.path) ?? [];
    return errors.length >= MOVED_PAGE_THRESHOLD ? errors[0] : undefined;
  });
  const others = verdicts
    .filter((verdict) => verdict.severity === 'error' || !isDeadLink(verdict))
    .map((verdict) => {
      const listed = byError.get(verdict)?.map(({ at, message }) => ({ ...at, message }));
      return listed ? { ...verdict, related: [...(verdict.related ?? []), ...listed] } : verdict;
    });
  return [...others, ...byCause(byError.get(undefined) ?? []).flatMap(asGroup)];
}
