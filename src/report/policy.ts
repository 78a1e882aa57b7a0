import { groupBy, unique } from '../base/collections.js';
import { printable } from '../base/escape.js';
import { plural, terminated } from '../base/prose.js';
import type { Paint } from './colour.js';

/** One setting, as it holds for one log. */
export interface PolicySetting {
  log: string;
  /** How many that log has. */
  records: number;
  setting: string;
  value: string | boolean | readonly string[];
  rule: string;
  /** The config does not have it yet. */
  isNew: boolean;
  breaks: { path: string; line: number; message: string }[];
}

export interface PolicyReport {
  /** The policy in the config's own form: what that has already, with what `--write` adds. */
  config: Record<string, unknown>;
  settings: PolicySetting[];
}

const MOST_SHOWN = 8;

function settingLines({ setting, value, isNew, breaks, records }: PolicySetting, paint: Paint): string[] {
  const breaking = unique(breaks.map(({ path }) => path)).length;
  const shown = breaks.slice(0, MOST_SHOWN);
  const written = Array.isArray(value) ? value.join(', ') : String(value);
  return [
    `  ${paint('bold', setting)}: ${printable(written)}${isNew ? '' : paint('dim', ' (in the config)')}`,
    `    ${breaking ? paint('yellow', `broken by ${breaking} of ${plural(records, 'record')}`) : 'no record breaks it'}`,
    // Every message ends by naming the setting.
    ...shown.map(
      ({ path, line, message }) =>
        `      ${paint('cyan', printable(`${path}:${line}`))}  ${printable(message.replace(/,? (?:and|which|does not match) `\w+`.*/s, ''))}`,
    ),
    ...(breaks.length > shown.length
      ? [`      and ${breaks.length - shown.length} more, which --format json lists`]
      : []),
  ];
}

export function policyText({ settings }: PolicyReport, paint: Paint): string {
  if (!settings.length)
    return 'The records share no fields, statuses, file names or dates that a policy could ask for\n';
  const logs = [...groupBy(settings, ({ log }) => log)].flatMap(([log, own]) => [
    `${paint('cyan', printable(`${log}/`))}  ${plural(own[0]?.records ?? 0, 'record')}`,
    ...own.flatMap((setting) => settingLines(setting, paint)),
    '',
  ]);
  return terminated(logs);
}
