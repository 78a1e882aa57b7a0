import { delimiter, join } from 'node:path';
import type { Occasion } from '../repo/config/settings.js';
import { gitLines } from '../repo/git/run.js';
import { pathVariable } from '../repo/programs.js';
import type { Workspace } from '../repo/workspace.js';
import type { Report } from '../report/report.js';

/** What an operator command is told about the run, through environment variables. */
export interface OperatorContext {
  workspace: Workspace;
  occasion: Occasion;
  /** The paths of the changed records. */
  changed: readonly string[];
  /** The result of the check. It is set only for the `after` commands. */
  report?: Pick<Report, 'ok' | 'findings'>;
}

/** The longest list of paths to put in one environment variable. It is below the limit of every platform. */
const MOST_LIST_CHARS = 30_000;

/** Joins the paths with newlines, and drops the last ones if the list is too long. */
function asLines(paths: readonly string[]): string {
  const list = paths.join('\n');
  return list.length > MOST_LIST_CHARS ? list.slice(0, list.lastIndexOf('\n', MOST_LIST_CHARS)) : list;
}

/**
 * Builds the environment of an operator command. All data is passed this way, so that text from a record never becomes
 * part of a command line.
 */
export function commandEnvironment(
  { workspace, occasion, changed, report }: OperatorContext,
  keepGit: boolean,
): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = { ...workspace.env };
  // Remove git's variables, such as GIT_DIR. With them, a test that creates its own repository would write to the real
  // one.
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
