import { UserError } from '../base/errors.js';
import { action, remedy } from '../base/remedy.js';
import { parseReceivedRefs } from '../repo/git/pushed-refs.js';
import { requireRepository } from '../repo/workspace.js';
import { type CheckOptions, runGate } from './gate.js';
import type { Handler } from './terminal.js';

export const receiveCommand: Handler<CheckOptions> = async (terminal, _, options) => {
  const session = terminal.open({ cache: options.cache, toleratesBadConfig: true });
  if (!requireRepository(session.workspace, 'pre-receive').isBare)
    throw new UserError(
      'git runs pre-receive in the repository that is pushed to, and this is a work tree',
      remedy`run ${action('init')} in the bare repository to install it`,
    );
  const refs = parseReceivedRefs(await terminal.input());
  return runGate(terminal, { session, check: session.check.received(refs), subject: 'received' }, options);
};
