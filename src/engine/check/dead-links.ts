import { groupBy, only, tally, unique } from '../../base/collections.js';
import { nameOf } from '../../base/paths.js';
import { action, remedy } from '../../base/remedy.js';
import type { Verdict } from './run-rules.js';

// One move or deletion breaks many links, inside the logs and outside them. A change is told of it once.

/** So many dead links on one page mean that the page has moved. */
const FEWEST_OF_A_MOVE = 3;

const isMendable = ({ fix }: Verdict): boolean => fix?.kind === 'relink';
const isDeadLink = (verdict: Verdict): boolean =>
  verdict.rule === 'broken-link' && (verdict.deadLink !== undefined || isMendable(verdict));
const targetOf = ({ deadLink, fix }: Verdict): string | undefined =>
  deadLink?.path ?? (fix?.kind === 'relink' ? fix.to.path : undefined);

/** Links belong together if they miss one file, are on one page that has moved, or are mended by one command. */
function byCause(links: readonly Verdict[]): Verdict[][] {
  const perPage = tally(links.map(({ at }) => at.path));
  const causesOf = (link: Verdict): string[] => [
    `to ${targetOf(link)}`,
    ...((perPage.get(link.at.path) ?? 0) >= FEWEST_OF_A_MOVE ? [`in ${link.at.path}`] : []),
    ...(isMendable(link) ? ['mendable'] : []),
  ];
  const waiting = groupBy(
    links.flatMap((link) => causesOf(link).map((cause) => ({ cause, link }))),
    ({ cause }) => cause,
  );
  const left = new Set(links);
  const sets: Verdict[][] = [];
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

function asGroup(links: Verdict[]): Verdict[] {
  if (links.length < 2) return links;
  const pages = unique(links.map(({ at }) => at.path)).sort();
  const [page, target] = [only(pages), only(unique(links.map(targetOf)))];
  const missed = links.every(({ deadLink }) => deadLink) && target;
  const where = missed ? `to ${missed}` : page ? `in ${nameOf(page)}` : `in ${pages.length} files`;
  const key = `links ${missed ? where : `${pages[0]} ${links.map(targetOf).sort()[0]}`}`;
  const group = { key, message: (count: number) => `${count} links ${where} lead nowhere` };
  const flags = links.some(({ isDrift, isMinor }) => isDrift || isMinor) ? ['--drift', '--fix'] : ['--fix'];
  const help = !target && links.every(isMendable) && remedy`run ${action('verify', ...flags)} to mend them`;
  return links.map((link) => ({ ...link, group, help: help || link.help }));
}

/** Groups the warnings of dead links. Those on a moved page that is blocked anyway are listed under its first error. */
export function withDeadLinkGroups(verdicts: readonly Verdict[]): Verdict[] {
  const links = verdicts.filter(isDeadLink);
  const errorsByPage = groupBy(
    links.filter(({ severity }) => severity === 'error'),
    ({ at }) => at.path,
  );
  const warnings = links.filter(({ severity }) => severity === 'warning');
  const byError = groupBy(warnings, ({ at }) => {
    const errors = errorsByPage.get(at.path) ?? [];
    return errors.length >= FEWEST_OF_A_MOVE ? errors[0] : undefined;
  });
  const others = verdicts
    .filter((verdict) => verdict.severity === 'error' || !isDeadLink(verdict))
    .map((verdict) => {
      const listed = byError.get(verdict)?.map(({ at, message }) => ({ ...at, message }));
      return listed ? { ...verdict, related: [...(verdict.related ?? []), ...listed] } : verdict;
    });
  return [...others, ...byCause(byError.get(undefined) ?? []).flatMap(asGroup)];
}
