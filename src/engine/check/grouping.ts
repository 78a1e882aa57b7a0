import { compareText, groupBy, tally, unique, uniqueBy } from '../../base/collections.js';
import { plural } from '../../base/prose.js';
import { Remedy, remedyText, type TextOrRemedy } from '../../base/remedy.js';
import { withDeadLinkGroups } from './dead-links.js';
import type { RuleVerdict } from './run-rules.js';

const MOST_REMEDIES = 4;

function joinedHelp(verdicts: readonly RuleVerdict[]): TextOrRemedy {
  const helps = verdicts.flatMap(({ help }) => (typeof help === 'string' || help instanceof Remedy ? help : []));
  const distinct = uniqueBy(helps, (help) => remedyText(help));
  const parts = distinct.slice(0, MOST_REMEDIES).flatMap((help) => ['; ', help]);
  return new Remedy([...parts.slice(1), distinct.length > MOST_REMEDIES ? '; and so on' : '']);
}

function mergeGroup(members: readonly RuleVerdict[]): RuleVerdict | RuleVerdict[] {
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

const groupOf = ({ rule, severity, group }: RuleVerdict): string => `${rule} ${severity} ${group?.key}`;

type Group = RuleVerdict['group'];

/** Puts each warning in the group that `choose` returns, unless it would be alone there. Errors are left unchanged. */
function regrouped(verdicts: readonly RuleVerdict[], choose: (warning: RuleVerdict) => Group): RuleVerdict[] {
  const tried = verdicts.map((verdict) => {
    const group = verdict.severity === 'warning' ? choose(verdict) : undefined;
    return group && { ...verdict, group };
  });
  const sizes = tally(tried.map((one) => one && groupOf(one)));
  return verdicts.map((verdict, order) => {
    const member = tried[order];
    return member && sizes.get(groupOf(member)) !== 1 ? member : verdict;
  });
}

function repeatsOf({ message, subjects }: RuleVerdict): Group {
  return { key: [...subjects, message].join(' '), message: (count) => `${message}, in ${plural(count, 'place')}` };
}

/** Groups a change's warnings by the cause that their rule gives, or else by equal message and subjects. */
export function withChangeGroups(verdicts: readonly RuleVerdict[]): RuleVerdict[] {
  const byCause = regrouped(withDeadLinkGroups(verdicts), ({ groupInChange }) => groupInChange);
  const sizes = tally(byCause.map(groupOf));
  return regrouped(byCause, (one) => (one.group && sizes.get(groupOf(one)) !== 1 ? undefined : repeatsOf(one)));
}

/** Merges each group of verdicts into one, so that a report with hundreds of places stays readable. */
export function grouped(verdicts: readonly RuleVerdict[]): RuleVerdict[] {
  const groups = groupBy(
    verdicts.filter(({ group }) => group),
    groupOf,
  );
  return [...verdicts.filter(({ group }) => !group), ...[...groups.values()].flatMap(mergeGroup)];
}
