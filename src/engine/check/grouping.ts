import { compareText, groupBy, tally, unique, uniqueBy } from '../../base/collections.js';
import { plural } from '../../base/prose.js';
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
    message: first.group.message(places.length, unique(places.flatMap(({ subjects }) => subjects))),
    help: joinedHelp(places),
    related,
  };
}

const groupOf = ({ rule, severity, group }: Verdict): string => `${rule} ${severity} ${group?.key}`;

/** The group of the warnings that miss the same file, or that say the same of the same records. */
function repeatsOf({ deadLink, message, subjects }: Verdict): NonNullable<Verdict['group']> {
  return deadLink
    ? { key: deadLink.path, message: (count) => `${count} links to ${deadLink.path} lead nowhere` }
    : { key: [...subjects, message].join(' '), message: (count) => `${message}, in ${plural(count, 'place')}` };
}

/** Groups the warnings that their rules left on their own. Each error keeps its finding. */
function withRepeatsGrouped(verdicts: readonly Verdict[]): Verdict[] {
  const sizes = tally(verdicts.map(groupOf));
  const isAlone = (one: Verdict): boolean =>
    one.severity === 'warning' && (!one.group || sizes.get(groupOf(one)) === 1);
  const regrouped = new Map(verdicts.filter(isAlone).map((one) => [one, { ...one, group: repeatsOf(one) }]));
  const repeats = tally(Array.from(regrouped.values(), groupOf));
  return verdicts.map((verdict) => {
    const repeat = regrouped.get(verdict);
    return repeat && repeats.get(groupOf(repeat)) !== 1 ? repeat : verdict;
  });
}

/** One finding for the places that share a cause, so that hundreds stay readable. */
export function grouped(found: readonly Verdict[]): Verdict[] {
  const verdicts = withRepeatsGrouped(found);
  const groups = groupBy(
    verdicts.filter(({ group }) => group),
    groupOf,
  );
  return [...verdicts.filter(({ group }) => !group), ...[...groups.values()].flatMap(asOne)];
}
