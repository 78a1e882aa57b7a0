import { addTo, unique } from '../../base/collections.js';
import { RULES, type RuleName } from '../../rules/registry.js';
import type { HistoryInputs, RuleContext } from '../../rules/rule.js';
import { type Baseline, isUnchanged } from './baseline.js';
import { runRules, type Verdict, withoutWaived } from './run-rules.js';

type Context = RuleContext & Partial<HistoryInputs>;

function verdictsAt(baseline: Baseline, rules: RuleName[], { settings, collisions = [] }: Context): Verdict[] {
  const inherited = collisions.flatMap((collision) => {
    const record = baseline.former.get(collision.record);
    return record?.number === collision.record.number ? { ...collision, record } : [];
  });
  const context: Required<Context> = { logs: baseline.logs, settings, collisions: inherited, settled: [] };
  return withoutWaived(runRules(rules, context), baseline.logs);
}

/** The verdicts that the baseline had too, each of its own matched once. A warning that became an error is new. */
export function alreadyIn(baseline: Baseline, current: readonly Verdict[], context: Context): Verdict[] {
  const keyOf = ({ rule, detail = '' }: Verdict, subject: string): string => `${rule}\0${detail}\0${subject}`;
  const earlier = new Map<string, Verdict[]>();
  for (const verdict of verdictsAt(baseline, unique(current.map(({ rule }) => rule)), context)) {
    for (const subject of verdict.subjects) addTo(earlier, keyOf(verdict, subject), verdict);
  }
  const formerPath = (path: string): string => {
    const record = context.logs.byPath.get(path);
    if (record) return baseline.former.get(record)?.path ?? path;
    // An index page moves with its log.
    const page = context.logs.indexPages.find((candidate) => candidate.path === path);
    const member = context.logs.records.find(({ log }) => log.root === page?.root);
    const oldRoot = member && baseline.former.get(member)?.log.root;
    return page && oldRoot !== undefined ? oldRoot + path.slice(page.root.length) : path;
  };
  const matched = new Set<Verdict>();

  return current.filter((verdict) => {
    const rule = RULES[verdict.rule];
    const record = context.logs.byPath.get(verdict.at.path);
    const isUntouched =
      record && isUnchanged(record, baseline) && baseline.former.get(record)?.name.stem === record.name.stem;
    if (rule.learnsFromLog && isUntouched) return true;
    const subjects = verdict.subjects.map(formerPath);
    const twin = earlier.get(keyOf(verdict, subjects[0] ?? ''))?.find((old) => {
      if (matched.has(old) || (old.severity === 'warning' && verdict.severity === 'error')) return false;
      const had = new Set(old.subjects);
      return subjects.every((subject) => had.has(subject));
    });
    if (twin) matched.add(twin);
    return twin !== undefined;
  });
}
