import { delimiter, join } from 'node:path';
import type { Occasion } from '../repo/config/settings.js';
import { gitLines } from '../repo/git/run.js';
import { pathVariable } from '../repo/programs.js';
import type { Workspace } from '../repo/workspace.js';
import type { Report } from '../report/report.js';

export interface Circumstances {
  workspace: Workspace;
  occasion: Occasion;
  changed: readonly string[];
  /** The audit's result, for the `after` commands. */
  report?: Pick<Report, 'ok' | 'findings'>;
}

/** Below the smallest limit that a platform sets on one variable. */
const MOST_LIST_CHARS = 30_000;

function asLines(paths: readonly string[]): string {
  const list = paths.join('\n');
  return list.length > MOST_LIST_CHARS ? list.slice(0, list.lastIndexOf('\n', MOST_LIST_CHARS)) : list;
}

/** What a command learns comes through here. Nothing from a record is ever put into a command line. */
export function commandEnvironment(
  { workspace, occasion, changed, report }: Circumstances,
  keepGit: boolean,
): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = { ...workspace.env };
  // With these set, a test that makes its own repository would write into the real one.
  const gitVariables = keepGit || !workspace.repository ? [] : gitLines(workspace, ['rev-parse', '--local-env-vars']);
  for (const name of [...gitVariables, 'ADR_GUARD_RESULT', 'ADR_GUARD_ERRORS', 'ADR_GUARD_WARNINGS']) delete env[name];
  const pathName = pathVariable(env);
  const count = (severity: string): string =>
    String(report?.findings.filter((finding) => finding.severity === severity).length);
  return {
    ...env,
    [pathName]: [join(workspace.root, 'node_modules', '.bin'), env[pathName]].filter(Boolean).join(delimiter),
    ADR_GUARD_ROOT: workspace.root,
    ADR_GUARD_HOOK: occasion,
    ADR_GUARD_CHANGED: asLines(changed),
    ADR_GUARD_CHANGED_COUNT: String(changed.length),
    ...(report && {
      ADR_GUARD_RESULT: report.ok ? 'passed' : 'failed',
      ADR_GUARD_ERRORS: count('error'),
      ADR_GUARD_WARNINGS: count('warning'),
    }),
  };
}
