import { unique } from '../../base/collections.js';
import type { LogSet, Place } from '../../log/model.js';
import { waives } from '../../record/waivers.js';
import { doubtAbout } from '../../rules/certainty.js';
import { RULE_NAMES, RULES, type RuleName, severityOf } from '../../rules/registry.js';
import type { Judged, Need, RuleContext } from '../../rules/rule.js';
import { localDay } from '../today.js';

export type Verdict = Judged<RuleName>;

function judge(rule: RuleName, context: RuleContext<Need>): Verdict[] {
  const { settings, logs } = context;
  const severity = severityOf(rule, settings);
  if (severity === 'off') return [];
  const isPolicy = settings.rules[rule] === 'error' && severityOf(rule, { ...settings, rules: {} }) !== 'error';
  const today = localDay();
  return RULES[rule].check(context).map((problem) => {
    const doubt = doubtAbout(problem, logs, today);
    if (problem.isMinor) return { ...problem, rule, severity: 'warning', doubt };
    if (doubt) return spare({ ...problem, rule, severity, doubt }, doubt);
    return {
      ...problem,
      rule,
      severity,
      message: problem.message + (isPolicy ? ` (an error by \`rules.${rule}\`)` : ''),
    };
  });
}

/** The verdict, as no more than a warning. */
export function spare(verdict: Verdict, reason: string): Verdict {
  return verdict.severity === 'error' ? { ...verdict, severity: 'warning', spared: reason } : verdict;
}

export function needsOf(name: RuleName): readonly Need[] {
  return RULES[name].needs ?? [];
}

/** The context must hold whatever these rules need. */
export function runRules(names: readonly RuleName[], context: RuleContext & Partial<RuleContext<Need>>): Verdict[] {
  return names.flatMap((name) => {
    const lacking = needsOf(name).find((need) => !context[need]);
    if (lacking) throw new Error(`${name} needs \`${lacking}\`, which was not fetched`);
    return judge(name, context as RuleContext<Need>);
  });
}

export function withoutWaived(verdicts: readonly Verdict[], logs: LogSet): Verdict[] {
  const pages = new Map(logs.indexPages.map((page) => [page.path, page]));
  const isWaived = ({ path, line = 1 }: Place, rule: RuleName): boolean => {
    const file = logs.byPath.get(path) ?? pages.get(path);
    return file !== undefined && waives(file.facts, line, rule);
  };
  return verdicts.filter(
    ({ at, related = [], rule }) => !isWaived(at, rule) && !related.some((place) => isWaived(place, rule)),
  );
}

/** Leaves each cause to the first rule that reports it. */
export function oncePerCause(verdicts: readonly Verdict[]): Verdict[] {
  const owners = new Map<string, RuleName>();
  return verdicts
    .toSorted((a, b) => RULE_NAMES.indexOf(a.rule) - RULE_NAMES.indexOf(b.rule))
    .filter(({ rule, causes = [] }) => {
      if (causes.some((cause) => (owners.get(cause) ?? rule) !== rule)) return false;
      for (const cause of causes) owners.set(cause, rule);
      return true;
    });
}

/** For each input that a rule may need, how to get it. */
export type Fetchers<Inputs> = { [Name in keyof Inputs]: () => Inputs[Name] | Promise<Inputs[Name]> };

/** Fetches what these rules need, and nothing else. */
export async function fetchFor<Inputs>(
  rules: readonly RuleName[],
  fetchers: Fetchers<Inputs>,
): Promise<Partial<Inputs>> {
  const inputs: Partial<Inputs> = {};
  for (const need of unique(rules.flatMap(needsOf)) as (keyof Inputs)[])
    if (need in fetchers) inputs[need] = await fetchers[need]();
  return inputs;
}
