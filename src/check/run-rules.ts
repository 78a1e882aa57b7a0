import type { LogSet, Place } from '../log/model.js';
import { RULE_NAMES, type RuleName, type Severity } from '../rules/names.js';
import { RULES, severityOf } from '../rules/registry.js';
import type { ChangeContext, LogContext, Problem } from '../rules/rule.js';
import type { Settings } from '../rules/settings.js';

/** A problem, with the rule that found it and how much it weighs under these settings. */
export interface Verdict extends Problem {
  rule: RuleName;
  severity: Severity;
}

function judge(rule: RuleName, settings: Settings, check: () => Problem[]): Verdict[] {
  const severity = severityOf(rule, settings);
  if (severity === 'off') return [];
  // A doubtful problem stays a warning: turning a rule to `error` must not make a guess block.
  const isPolicy = settings.rules[rule] === 'error' && severityOf(rule, { ...settings, rules: {} }) !== 'error';
  return check().map((problem) =>
    problem.doubtful
      ? { ...problem, rule, severity: 'warning' }
      : {
          ...problem,
          rule,
          severity,
          message: isPolicy ? `${problem.message} (an error by \`rules.${rule}\`)` : problem.message,
        },
  );
}

export function runLogRules(context: LogContext, names: readonly RuleName[] = RULE_NAMES): Verdict[] {
  return names.flatMap((name) => {
    const rule = RULES[name];
    return rule.scope === 'log' ? judge(name, context.settings, () => rule.check(context)) : [];
  });
}

export function runChangeRules(context: ChangeContext): Verdict[] {
  return RULE_NAMES.flatMap((name) => {
    const rule = RULES[name];
    return rule.scope === 'change' ? judge(name, context.settings, () => rule.check(context)) : [];
  });
}

export function withoutWaived(verdicts: readonly Verdict[], logs: LogSet): Verdict[] {
  const pages = new Map(logs.indexPages.map((page) => [page.path, page]));
  const waives = ({ path, line = 1 }: Place, rule: RuleName): boolean =>
    (logs.byPath.get(path) ?? pages.get(path))?.facts.waivers?.some(
      ({ rules, lines }) =>
        (!rules.length || rules.includes(rule)) && (!lines || (line >= lines[0] && line <= lines[1])),
    ) ?? false;
  return verdicts.filter(
    ({ at, related = [], rule }) => !waives(at, rule) && !related.some((place) => waives(place, rule)),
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
