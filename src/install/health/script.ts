import { action, remedy } from '../../base/remedy.js';
import { callsGuard, isShellScript } from '../blocks.js';
import { fault, type Route, warning } from './outcome.js';
import { type Script, waysThrough } from './shell.js';

export const NO_CALL = 'it does not call adr-guard';

/** Whether a script calls adr-guard, and stops git when that fails. `init` mends every fault that this finds. */
export function judgeScript(script: Script): Route {
  const { text, hook } = script;
  if (!isShellScript(text)) {
    if (!new RegExp(`adr-guard\\W+${hook}`).test(text)) return fault(NO_CALL);
    const help = `have it pass on git's arguments and input, and fail when adr-guard does`;
    return { ...warning('it names adr-guard, but is not a shell script, so it was not followed', help), call: [] };
  }
  const ways = waysThrough(script);
  const calling = ways.filter(({ call }) => call);
  const call = calling[0]?.call;
  if (!call) {
    if (callsGuard(text, hook)) return { ...fault('it exits before it calls adr-guard'), call: [] };
    const viaLintStaged = hook === 'pre-commit' && text.includes('lint-staged');
    return fault(NO_CALL + (viaLintStaged ? ' itself, and lint-staged skips commits that only delete' : ''));
  }
  const first = remedy`put ${action(hook, '|| exit $?')} at the top of the file`;
  if (calling.some(({ isUnsure }) => isUnsure))
    return { ...warning('it calls adr-guard, but what becomes of a failure could not be followed', first), call };
  if (calling.every(({ hasFailed }) => !hasFailed))
    return { ...fault('it calls adr-guard, and passes even when that fails'), call };
  if (/^pre-(?:push|receive)$/.test(hook) && calling.every(({ isStarved }) => isStarved))
    return { ...fault('it calls adr-guard without the pushed refs, which git gives only once'), call };
  if (ways.some((way) => !way.call && !way.hasFailed))
    return { ...warning('it calls adr-guard only under a condition, which was not tried', first), call };
  if (calling.some(({ hasFailed }) => !hasFailed))
    return { ...warning('it calls adr-guard, and may pass even when that fails', first), call };
  return { state: 'ok', message: 'runs', call };
}
