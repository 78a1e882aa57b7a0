import { action, remedy } from '../../base/remedy.js';
import { callsGuard, isShellScript } from '../blocks.js';
import { fault, type Outcome, ok, type Route, warning } from './outcome.js';
import { type CallVerdict, findCall, type Script } from './shell.js';

export const NO_CALL = 'it does not call adr-guard';

const MENTIONS_GUARD_OUTSIDE_COMMENT = /^[^#\n]*adr-guard /m;

/** Matches "adr-guard" and then the hook's name in any language, as in `["adr-guard", "pre-push"]`. */
const mentionOfHook = (hook: string): RegExp => new RegExp(`adr-guard\\W+${hook}`);

/**
 * Checks that a script calls adr-guard, and that it stops git when adr-guard fails. `init` can fix every fault that
 * this function finds.
 */
export function judgeScript(script: Script): Route {
  const { text, hook } = script;
  if (!isShellScript(text)) {
    if (!mentionOfHook(hook).test(text)) return fault(NO_CALL);
    const help = `make sure that it passes on git's arguments and stdin, and fails when adr-guard does`;
    return {
      ...warning('it mentions adr-guard, but is not a shell script, so the call could not be checked', help),
      call: [],
    };
  }
  const call = findCall(script);
  if (!call && !callsGuard(text, hook)) {
    if (MENTIONS_GUARD_OUTSIDE_COMMENT.test(text)) return fault(`${NO_CALL} ${hook}`);
    const viaLintStaged = hook === 'pre-commit' && text.includes('lint-staged');
    return fault(NO_CALL + (viaLintStaged ? ' itself, and lint-staged skips commits that only delete' : ''));
  }
  const moveToTop = remedy`put ${action(hook, '|| exit $?')} at the top of the file`;
  const outcomes: Record<CallVerdict, Outcome> = {
    holds: ok('runs'),
    unreached: fault('it exits before it calls adr-guard'),
    starved: fault('it calls adr-guard without the pushed refs, which git gives only once'),
    ignored: fault('it calls adr-guard, and passes even when that fails'),
    conditional: warning('it calls adr-guard only under a condition, which may not be met', moveToTop),
    unknown: warning('it mentions adr-guard, but doctor cannot tell whether a failed check stops git', moveToTop),
  };
  return { ...outcomes[call?.verdict ?? 'unknown'], call: call?.words ?? [] };
}
