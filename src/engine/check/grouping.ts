import { compareText, groupBy, tally, uniqueBy } from '../../base/collections.js';
import { Remedy, type Wording, worded } from '../../base/remedy.js';
import type { Verdict } from './run-rules.js';

const MOST_REMEDIES = 4;

function joinedHelp(verdicts: readonly Verdict[]): Wording {
  const helps = verdicts.flatMap(({ help }) => (typeof help === 'string' || help instanceof Remedy ? help : []));
  const distinct = uniqueBy(helps, (help) => worded(help));
  const parts = distinct.slice(0, MOST_REMEDIES).flatMap((help) => ['; ', help]);
  return new Remedy([...parts.slice(1), distinct.length > MOST_REMEDIES ? '; and so on' : '']);
}

function asOne(members: readonly Verdict[]): Verdict | Verdict[] {
  const inOrder = members.toSorted((a, b) => compareText(a.at.path, b.at.path) || (a.at.line ?? 1) - (b.at.line ?? 1));
  const places = uniqueBy(inOrder, ({ at, subjects, detail }) => [at.path, at.line, detail, ...subjects].join('\0'));
  const [first, ...others] = places;
  if (!first?.group) return places;
  const identity = { subjects: [first.group.key], detail: '' };
  if (!others.length) return { ...first, ...identity };
  const shared =
    first.related?.filter((place) =>
      others.every(({ related }) => related?.some(({ path, line }) => path === place.path && line === place.line)),
    ) ?? [];
  const all = places.flatMap(({ at, excerpt, message, related = [] }) => [
    { ...at, message: excerpt ?? message },
    ...related,
  ]);
  const related = uniqueBy([...shared, ...all.slice(1)], ({ path, line, message }) => `${path}\0${line}\0${message}`);
  return {
    ...first,
    ...identity,
    excerpt: first.excerpt ?? first.message,
    message: first.group.message(places.length),
    help: joinedHelp(places),
    related,
  };
}

/** Links that lead to one missing file have one cause, wherever they stand. Each error keeps a finding of its own. */
function withLinksGrouped(verdicts: readonly Verdict[]): Verdict[] {
  const targetOf = ({ deadLink, severity, group }: Verdict): string | undefined =>
    severity === 'warning' && !group ? deadLink?.path : undefined;
  const counts = tally(verdicts.map(targetOf));
  return verdicts.map((verdict) => {
    const key = targetOf(verdict);
    if (key === undefined || counts.get(key) === 1) return verdict;
    return { ...verdict, group: { key, message: (count) => `${count} links to ${key} lead nowhere` } };
  });
}

/** One finding for the places that share a cause, so that hundreds stay readable. */
export function grouped(found: readonly Verdict[]): Verdict[] {
  const verdicts = withLinksGrouped(found);
  const groups = groupBy(
    verdicts.filter(({ group }) => group),
    ({ rule, severity, group }) => `${rule} ${severity} ${group?.key}`,
  );
  return [...verdicts.filter(({ group }) => !group), ...[...groups.values()].flatMap(asOne)];
}
