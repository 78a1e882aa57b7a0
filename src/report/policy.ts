import { groupBy, unique } from '../base/collections.js';
import { printable } from '../base/escape.js';
import { plural, terminated } from '../base/prose.js';
import type { Paint } from './colour.js';

/** One policy setting, applied to one log. */
export interface PolicySetting {
  log: string;
  /** The number of records in that log. */
  records: number;
  setting: string;
  value: string | boolean | readonly string[];
  rule: string;
  /** True if the config does not have this setting yet. */
  isNew: boolean;
  /** The places where records violate the setting. */
  breaks: { path: string; line: number; message: string }[];
}

export interface PolicyReport {
  /**
   * The policy in the format of the config file: the settings that the config has already, and those that `--write`
   * adds.
   */
  config: Record<string, unknown>;
  settings: PolicySetting[];
}

const MOST_SHOWN = 8;

/** The last clause of a policy rule's message, from the word that introduces the setting's name in backticks. */
const SETTING_AT_END_OF_MESSAGE = /,? (?:and|which|does not match) `\w+`.*/s;

function settingLines({ setting, value, isNew, breaks, records }: PolicySetting, paint: Paint): string[] {
  const breaking = unique(breaks.map(({ path }) => path)).length;
  const shown = breaks.slice(0, MOST_SHOWN);
  const written = Array.isArray(value) ? value.join(', ') : String(value);
  return [
    `  ${paint('bold', setting)}: ${printable(written)}${isNew ? '' : paint('dim', ' (in the config)')}`,
    `    ${breaking ? paint('yellow', `violated by ${breaking} of ${plural(records, 'record')}`) : 'no record violates it'}`,
    // Cut the end of each message. It names the setting, which the heading above already shows.
    ...shown.map(
      ({ path, line, message }) =>
        `      ${paint('cyan', printable(`${path}:${line}`))}  ${printable(message.replace(SETTING_AT_END_OF_MESSAGE, ''))}`,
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
