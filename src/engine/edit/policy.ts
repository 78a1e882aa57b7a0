import { groupBy } from '../../base/collections.js';
import { cleanPath, isWithin } from '../../base/paths.js';
import { action, remedy } from '../../base/remedy.js';
import { LEARNT_SETTINGS, type LearntPolicy, learnPolicy } from '../../edit/policy/learn.js';
import { formatOf } from '../../formats/registry.js';
import { isFrozen } from '../../log/conventions.js';
import type { DecisionRecord } from '../../log/model.js';
import { readRecordText } from '../../record/read.js';
import { readFields } from '../../record/read-fields.js';
import { withSettings } from '../../repo/config/add-settings.js';
import { CONFIG_FILES } from '../../repo/config/places.js';
import type { Settings } from '../../repo/config/settings.js';
import { textsIn } from '../../repo/tree.js';
import type { PolicyReport, PolicySetting } from '../../report/policy.js';
import { overrideCovers, policyAt } from '../../rules/policy.js';
import { isSet, RULE_NAMES, RULES } from '../../rules/registry.js';
import type { Override } from '../../rules/settings.js';
import { runRules, withoutWaived } from '../check/run-rules.js';
import { fieldsOf } from '../read/fields.js';
import { Scope } from '../read/scope.js';
import { readLogs, type Version } from '../read/versions.js';
import type { Run } from '../run.js';
import type { Editor } from './editor.js';

// Works out the policy that the logs follow, and adds it to the config.

type Addition = LearntPolicy & { overrides?: Override[] };

const recordsByRoot = ({ logs }: Version): Map<string, DecisionRecord[]> =>
  groupBy(logs.records, ({ log }) => log.root);

function learntIn(run: Run, version: Version, root: string, records: readonly DecisionRecord[]): LearntPolicy {
  const paths = version.logs.templates.filter((path) => isWithin(path, root));
  const templates = Array.from(textsIn(version.tree, paths), ([path, text]) => ({
    facts: readRecordText(text, formatOf(path)),
    fields: readFields(text, formatOf(path)),
  }));
  const learnt = learnPolicy({ fields: fieldsOf(run, version, records), templates });
  // Keep every setting that the team has configured, even one that it switched off.
  const { stated, overrides } = run.settings;
  const own = overrides.filter((override) => records.some(({ path }) => overrideCovers(override, path)));
  const isUnset = (key: string): boolean => !stated.includes(key) && !own.some((override) => key in override);
  return Object.fromEntries(Object.entries(learnt).filter(([key]) => isUnset(key)));
}

/** The settings to add. Those that all logs share go at the top level, and the rest into one override per log. */
function additionFor(run: Run, version: Version): Addition {
  const byRoot = [...recordsByRoot(version)].map(([root, records]) => ({
    root,
    own: learntIn(run, version, root, records),
  }));
  const { candidates } = new Scope(run.settings).discover(version.tree);
  const hasOthers =
    run.scope.dirs !== run.settings.dirs &&
    candidates.some(({ path }) => !run.scope.dirs?.some((dir) => isWithin(path, dir)));
  const isCommon = ([key, value]: [string, unknown]): boolean =>
    !hasOthers && byRoot.every(({ own }) => JSON.stringify(own[key as keyof LearntPolicy]) === JSON.stringify(value));
  const overrides = byRoot.flatMap(({ root, own }) => {
    const rest = Object.entries(own).filter((entry) => !isCommon(entry));
    return rest.length ? { dirs: [root || '.'], ...Object.fromEntries(rest) } : [];
  });
  const common = Object.entries(byRoot[0]?.own ?? {}).filter(isCommon);
  return { ...Object.fromEntries(common), ...(overrides.length > 0 && { overrides }) };
}

/** Lists each log's settings with the additions applied, and runs the rules to find the records that break each one. */
function settingsUnder(run: Run, version: Version, { overrides = [], ...common }: Addition): PolicySetting[] {
  const { logs } = version;
  const settings: Settings = {
    ...run.settings,
    ...common,
    overrides: [...run.settings.overrides, ...overrides.map((one) => ({ ...one, dirs: one.dirs.map(cleanPath) }))],
  };
  const context = { logs, settings, fieldsOf: (records: readonly DecisionRecord[]) => fieldsOf(run, version, records) };
  return LEARNT_SETTINGS.flatMap((setting) => {
    const rules = RULE_NAMES.filter((name) => RULES[name].setting === setting);
    const verdicts = groupBy(
      withoutWaived(runRules(rules, context), logs),
      ({ at }) => logs.byPath.get(at.path)?.log.root,
    );
    return [...recordsByRoot(version)].flatMap(([root, records]): PolicySetting | [] => {
      const path = records.at(-1)?.path ?? root;
      const value = policyAt(settings, path)[setting];
      if (value === undefined || !isSet(value)) return [];
      const breaks = (verdicts.get(root) ?? []).map(({ at, message }) => ({
        path: at.path,
        line: at.line ?? 1,
        message,
      }));
      const isNew = !isSet(policyAt(run.settings, path)[setting]);
      return { log: root || '.', records: records.length, setting, value, rule: rules[0] ?? '', isNew, breaks };
    });
  });
}

function reportOn(run: Run, version: Version, added: Addition): PolicyReport {
  const { settings, notes } = run;
  const { logs } = version;
  if (!settings.rules['frozen-record'] && logs.logs.some((log) => isFrozen(logs, log)))
    notes.add(
      'the log says that accepted records are not edited; to enforce that, set `frozen-record` to "error" under `rules`',
    );
  const stated = LEARNT_SETTINGS.filter((key) => settings.stated.includes(key)).map((key) => [key, settings[key]]);
  const overrides = [...settings.overrides, ...(added.overrides ?? [])];
  const config = { ...Object.fromEntries(stated), ...added, ...(overrides.length > 0 && { overrides }) };
  return { config, settings: settingsUnder(run, version, added) };
}

export async function readPolicy(run: Run): Promise<PolicyReport> {
  const version = await readLogs(run);
  return reportOn(run, version, additionFor(run, version));
}

export function writePolicy({ run, before, draft, notes }: Editor): PolicyReport {
  const added = additionFor(run, before);
  const report = reportOn(run, before, added);
  if (!Object.keys(added).length) return report;
  const file = run.settings.file?.split(' ')[0];
  if (file) draft.edit(file, (text) => withSettings(text, file, added));
  else draft.create(CONFIG_FILES[0], withSettings('{}\n', CONFIG_FILES[0], added));
  if (report.settings.some(({ isNew, breaks }) => isNew && breaks.length))
    notes.add(
      remedy`committed records that break the new policy do not fail a commit or ${action('verify', '--base', '<ref>')}, but plain ${action('verify')} reports them`,
    );
  return report;
}
