import { isatty } from 'node:tty';
import { action, remedy } from '../base/remedy.js';
import type { HookName } from '../repo/config/settings.js';
import { type PushedRef, parsePushedRefs, pushedRefFromFramework } from '../repo/git/pushed-refs.js';
import { requireRepository } from '../repo/workspace.js';
import { type CheckOptions, runGate } from './gate.js';
import { renewLauncherFromHook } from './occasional.js';
import type { Handler, Terminal } from './terminal.js';

async function readPushedRefs(terminal: Terminal, args: readonly string[]): Promise<PushedRef[]> {
  const { env } = terminal;
  const input = await terminal.input();
  const [name = env.PRE_COMMIT_REMOTE_NAME, url = env.PRE_COMMIT_REMOTE_URL] = args;
  const refs = input.trim() ? parsePushedRefs(input) : pushedRefFromFramework(env);
  // When the user pushes to a URL and not to a named remote, git passes the URL as the remote's name too.
  return refs.map((ref) => ({ ...ref, remoteName: name === url ? undefined : name }));
}

export const hookCommand =
  (hook: HookName): Handler<CheckOptions> =>
  async (terminal, args, options) => {
    const session = terminal.open({ cache: options.cache });
    const repository = requireRepository(session.workspace, hook);
    if (terminal.env.ADR_GUARD_NEEDS_LAUNCHER) renewLauncherFromHook(terminal, repository);
    if (hook !== 'pre-push')
      return runGate(terminal, { session, check: session.check.commit(), subject: 'staged', occasion: hook }, options);
    const refs = await readPushedRefs(terminal, args);
    const byHand = action('verify', '--rev', 'HEAD', '--base', '<ref>');
    if (!refs.length && isatty(0))
      session.notes.add(
        remedy`pre-push needs the list of pushed refs that git gives it; to check by hand, run ${byHand}`,
      );
    return runGate(terminal, { session, check: session.check.push(refs), subject: 'pushed', occasion: hook }, options);
  };
