import type { Option } from 'commander';
import type { Handler } from './terminal.js';

/** One row of the command table, from which the parser, the help and the shell completion are all made. */
export interface CommandSpec {
  /** The command's name and arguments, such as `status <id> <status>`. */
  usage: string;
  summary: string;
  handler: Handler<never>;
  options: readonly Option[];
  /** The examples in the command's help. Default: its name alone. */
  examples?: readonly string[];
  /** True if only programs call the command, so the help does not list it. */
  isHidden?: boolean;
}

export const commandName = ({ usage }: CommandSpec): string => usage.replace(/ .*/, '');
