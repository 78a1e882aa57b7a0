import type { LogSet, Place } from '../log/model.js';
import { waives } from '../record/waivers.js';
import { RULE_NAMES, type RuleName, type Severity } from '../rules/names.js';
import { RULES, severityOf } from '../rules/registry.js';
import type { ChangeContext, Collision, LogContext, Problem } from '../rules/rule.js';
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

/** For a caller that asks what is wrong, and not how to mend it. */
export function contextWithoutRemedies(
  logs: LogSet,
  settings: Settings,
  collisions: readonly Collision[] = [],
): LogContext {
  return { logs, settings, collisions, freeNumber: () => 0, isNewcomer: () => false };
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
