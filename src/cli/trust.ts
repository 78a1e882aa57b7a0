import { createInterface } from 'node:readline/promises';
import { isatty } from 'node:tty';
import { Interrupted, UserError } from '../base/errors.js';
import { printable, toJson } from '../base/escape.js';
import { terminated } from '../base/prose.js';
import { action, remedy } from '../base/remedy.js';
import { YES_ANSWER } from '../languages/en/command-line-words.js';
import { describeCommands, readTrust, writeTrust } from '../operator/trust.js';
import { requireRepository } from '../repo/workspace.js';
import type { Handler, Terminal } from './terminal.js';

async function confirm({ interrupt }: Terminal): Promise<boolean> {
  if (!isatty(0))
    throw new UserError(
      'cannot ask for confirmation, because stdin is not a terminal',
      remedy`answer with ${action('trust', '--yes')} or ${action('trust', '--deny')}`,
    );
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D close the prompt. Treat that as an interruption, and not as the answer "no".
  const closed = new Promise<never>((_, reject) => prompt.once('close', () => reject(new Interrupted('SIGINT'))));
  try {
    const answer = prompt.question("Let this clone's git hooks run them, with your permissions? [y/N] ", {
      signal: interrupt,
    });
    return YES_ANSWER.test((await Promise.race([answer.catch(() => closed), closed])).trim());
  } catch (error) {
    process.stderr.write('\n');
    throw error;
  } finally {
    prompt.close();
  }
}

export const trustCommand: Handler<{ yes?: boolean; deny?: boolean }> = async (terminal, _, { format, yes, deny }) => {
  const { workspace, settings } = terminal.open({ cache: false });
  const repository = requireRepository(workspace, 'trust');
  const commands = describeCommands(settings.hooks);
  const say = (...lines: string[]): void => terminal.print(format === 'text' ? terminated(lines.map(printable)) : '');
  if (commands.length) {
    const earlier = readTrust(repository, settings);
    say(`Operator commands in ${settings.file}:`, ...commands.map((line) => `  ${line}`));
    if (earlier.state === 'changed')
      say('Changed since you trusted them:', ...earlier.difference.map((line) => `  ${line}`));
  } else say('No operator commands are configured');

  const asks = commands.length > 0 && format === 'text';
  if (deny || (yes && commands.length) || asks) {
    const trusted = yes || (!deny && (await confirm(terminal)));
    writeTrust(repository, settings, trusted ? 'trusted' : 'denied');
    say(trusted ? 'Trusted for this clone, until they change' : 'Denied: the hooks will skip them');
    if (trusted && !settings.hooks.enabled) say('They will not run until `hooks.enabled` is true in the config');
  }
  if (format === 'json')
    terminal.print(toJson({ ...readTrust(repository, settings), enabled: settings.hooks.enabled, commands }));
  return 0;
};
