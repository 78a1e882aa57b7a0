import { toJson } from '../base/escape.js';
import { pastedPath } from '../base/pasted-path.js';
import { action, remedy, remedyText } from '../base/remedy.js';
import { policyText } from '../report/policy.js';
import { type EditOptions, editJson, printEdit } from './print-edit.js';
import type { Handler } from './terminal.js';

export const policyCommand: Handler<EditOptions & { write?: boolean }> = async (terminal, dirs, options) => {
  const session = terminal.open({ dirs });
  const isJson = options.format === 'json';
  if (options.write || options.dryRun) {
    const outcome = await session.edit.policy(options);
    terminal.print(
      isJson
        ? toJson({ ...outcome.result, ...editJson(outcome, options) })
        : policyText(outcome.result, terminal.paint),
    );
    if (!isJson) printEdit(terminal, outcome, options);
    return 0;
  }
  const report = await session.edit.readPolicy();
  for (const note of session.notes.all) terminal.say(note);
  terminal.print(isJson ? toJson(report) : policyText(report, terminal.paint));
  if (!isJson && report.settings.some(({ isNew }) => isNew))
    terminal.print(
      `${remedyText(remedy`Run ${action('policy', ...dirs.map(pastedPath), '--write')} to add this to the config. The hooks then block only new violations.`, terminal)}\n`,
    );
  return 0;
};
