import { UserError } from '../base/errors.js';
import { toJson } from '../base/escape.js';
import { nearest } from '../base/nearest.js';
import { action, remedy } from '../base/remedy.js';
import { readPackageFile } from '../package-root.js';
import { DEFAULT_SETTINGS } from '../repo/config/settings.js';
import { RULE_NAMES, RULES, severityOf } from '../rules/registry.js';
import type { Handler } from './terminal.js';

export const explainCommand: Handler = async (terminal, [typed], { format }) => {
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
      remedy`${action('explain')} lists them all`,
    );
  // Read the explanation from the shipped docs, so that there is only one copy of it.
  const entries = readPackageFile('docs/reference/rules.md').split(/^## (?=[a-z-]+\r?$)/m);
  const entry = entries.find((text) => text.split(/\r?\n/, 1)[0] === typed) ?? '';
  const documentation = entry.slice(typed.length).trim();
  const heading = terminal.paint('bold', typed);
  terminal.print(format === 'json' ? toJson({ ...found, documentation }) : `${heading}\n\n${documentation}\n`);
  return 0;
};
