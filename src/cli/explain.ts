import { UserError } from '../base/errors.js';
import { nearest, toJson } from '../base/text.js';
import { readPackageFile } from '../package-root.js';
import { RULE_NAMES } from '../rules/names.js';
import { RULES, severityOf } from '../rules/registry.js';
import { DEFAULT_SETTINGS } from '../rules/settings.js';
import type { ExitCode, Terminal } from './terminal.js';

export async function explainCommand(
  terminal: Terminal,
  [typed]: string[],
  { format }: { format: string },
): Promise<ExitCode> {
  const rules = RULE_NAMES.map((rule) => ({
    rule,
    severity: severityOf(rule, DEFAULT_SETTINGS),
    summary: RULES[rule].summary,
  }));
  if (typed === undefined) {
    const lines = rules.map(({ rule, severity, summary }) => `${rule.padEnd(24)}${severity.padEnd(9)}${summary}\n`);
    terminal.print(format === 'json' ? toJson({ rules }) : lines.join(''));
    return 0;
  }
  const found = rules.find(({ rule }) => rule === typed);
  if (!found)
    throw new UserError(
      `there is no rule "${typed}"; the nearest one is ${nearest(typed, RULE_NAMES)}`,
      '`adr-guard explain` lists them all',
    );
  // The rules page is the one copy of this text.
  const entries = readPackageFile('docs/rules.md').split(/^## (?=[a-z-]+\r?$)/m);
  const documentation =
    entries
      .find((entry) => entry.split(/\r?\n/, 1)[0] === typed)
      ?.slice(typed.length)
      .trim() ?? '';
  const heading = terminal.paint('bold', typed);
  terminal.print(format === 'json' ? toJson({ ...found, documentation }) : `${heading}\n\n${documentation}\n`);
  return 0;
}
