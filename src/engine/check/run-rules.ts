import { unique } from '../../base/collections.js';
import type { LogSet, Place } from '../../log/model.js';
import { waives } from '../../record/waivers.js';
import { doubtAbout } from '../../rules/certainty.js';
import type { DriftContext } from '../../rules/drift.js';
import { overrideCovers, policyAt } from '../../rules/policy.js';
import { causes } from '../../rules/problem-parts.js';
import { isSwitchedOn, RULE_NAMES, RULES, type RuleName, severityOf } from '../../rules/registry.js';
import type { JudgedProblem, Need, Problem, RuleContext } from '../../rules/rule.js';
import type { RuleSettings, Severity } from '../../rules/settings.js';

/** A problem with its rule and severity. Verdicts become findings once they are filtered and grouped. */
export type RuleVerdict = JudgedProblem<RuleName>;

/**
 * The settings for the first of `paths` that an override covers. Several paths are tried because a finding may be
 * outside its record's folder, like the citation of a deleted record.
 */
function policyFor(settings: RuleSettings, paths: readonly string[]): RuleSettings {
  const path = paths.find((one) => settings.overrides.some((override) => overrideCovers(override, one)));
  return path === undefined ? settings : policyAt(settings, path);
}

function judge(
  rule: RuleName,
  problems: readonly Problem[],
  { settings, logs }: RuleContext,
  usual: Severity | 'off',
): RuleVerdict[] {
  return problems.flatMap((problem): RuleVerdict | [] => {
    const { subjects = [problem.at.path] } = problem;
    const severity = policyFor(settings, [problem.at.path, ...subjects]).rules[rule] ?? usual;
    if (severity === 'off') return [];
    const policy = severity === 'error' && usual !== 'error' ? ` (an error by \`rules.${rule}\`)` : '';
    const verdict = { ...problem, rule, severity, subjects };
    const doubt = doubtAbout(logs, verdict.subjects, problem.restsOn);
    if (problem.isMinor) return { ...verdict, severity: 'warning', doubt };
    if (doubt) return downgradeToWarning({ ...verdict, doubt }, doubt);
    const { message, group } = problem;
    return {
      ...verdict,
      message: message + policy,
      group: group && { ...group, message: (...members) => group.message(...members) + policy },
    };
  });
}

/** Turns an error into a warning, and stores the reason. Returns a warning unchanged. */
export function downgradeToWarning(verdict: RuleVerdict, reason: string): RuleVerdict {
  return verdict.severity === 'error' ? { ...verdict, severity: 'warning', spared: reason } : verdict;
}

export function needsOf(name: RuleName): readonly Need[] {
  return RULES[name].needs ?? [];
}

/** Runs these rules. Throws if the context lacks an input that one of them needs. */
export function runRules(names: readonly RuleName[], context: RuleContext & Partial<RuleContext<Need>>): RuleVerdict[] {
  return names.flatMap((name) => {
    const lacking = needsOf(name).find((need) => !context[need]);
    if (lacking) throw new Error(`${name} needs \`${lacking}\`, which was not fetched`);
    const { settings } = context;
    if (!isSwitchedOn(name, settings)) return [];
    const problems = RULES[name].check?.(context as RuleContext<Need>) ?? [];
    return judge(name, problems, context, severityOf(name, { ...settings, rules: {} }));
  });
}

/** Runs the drift rules, and drops the verdicts that a waiver covers. */
export function runDriftRules(context: DriftContext): RuleVerdict[] {
  const files = new Map(context.files.map((file) => [file.path, file]));
  const verdicts = RULE_NAMES.filter((name) => isSwitchedOn(name, context.settings)).flatMap((name) =>
    judge(name, RULES[name].drift?.(context) ?? [], context, 'warning'),
  );
  // A waiver of `removed-record` shows that the author knows the record is gone, so it covers these two rules too.
  const waiversOf = (rule: RuleName): RuleName[] =>
    rule === 'unknown-reference' || rule === 'broken-link' ? [rule, 'removed-record'] : [rule];
  return withoutWaived(verdicts, context.logs).filter(
    ({ at, rule }) => !waiversOf(rule).some((name) => files.get(at.path)?.isWaived(name, at.line ?? 1)),
  );
}

export function withoutWaived(verdicts: readonly RuleVerdict[], logs: LogSet): RuleVerdict[] {
  const pages = new Map([...logs.indexPages, ...logs.listings()].map((page) => [page.path, page]));
  const isWaived = ({ path, line = 1 }: Place, rule: RuleName): boolean => {
    const file = logs.byPath.get(path) ?? pages.get(path);
    return file !== undefined && waives(file.facts, line, rule);
  };
  return verdicts.filter(
    ({ at, related = [], rule }) => !isWaived(at, rule) && !related.some((place) => isWaived(place, rule)),
  );
}

/** If several rules report one cause, keeps only the first rule's verdicts. An error always wins over a warning. */
export function oncePerCause(verdicts: readonly RuleVerdict[]): RuleVerdict[] {
  const owners = new Map<string, RuleName>();
  const inOrder = verdicts.toSorted((a, b) => RULE_NAMES.indexOf(a.rule) - RULE_NAMES.indexOf(b.rule));
  const isFirst = ({ rule, at, deadLink, causes: stated = [] }: RuleVerdict): boolean => {
    const all = deadLink ? [...stated, causes.citation(at.path, deadLink.path)] : stated;
    if (all.some((cause) => (owners.get(cause) ?? rule) !== rule)) return false;
    for (const cause of all) owners.set(cause, rule);
    return true;
  };
  const errors = new Set(inOrder.filter((verdict) => verdict.severity === 'error' && isFirst(verdict)));
  return inOrder.filter((verdict) => (verdict.severity === 'error' ? errors.has(verdict) : isFirst(verdict)));
}

/** For each input that a rule may need, a function that gets it. */
export type Fetchers<Inputs> = { [Name in keyof Inputs]: () => Inputs[Name] | Promise<Inputs[Name]> };

/** Fetches only the inputs that these rules need. */
export async function fetchFor<Inputs>(
  rules: readonly RuleName[],
  fetchers: Fetchers<Inputs>,
): Promise<Partial<Inputs>> {
  const inputs: Partial<Inputs> = {};
  for (const need of unique(rules.flatMap(needsOf)) as (keyof Inputs)[])
    if (need in fetchers) inputs[need] = await fetchers[need]();
  return inputs;
}
