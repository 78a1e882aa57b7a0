import { action, remedy, type TextOrRemedy } from '../../base/remedy.js';

/** The result of one of the checks that `doctor` makes. */
export interface Outcome {
  /** `fault` means that commits are not checked as the user would expect. */
  state: 'ok' | 'warning' | 'fault';
  message: string;
  help?: TextOrRemedy;
}

export interface Diagnosis extends Outcome {
  name: string;
}

/** The outcome of one route from git to adr-guard, for example through husky or through a hook file. */
export interface Route extends Outcome {
  /** The shell words of the call to adr-guard at the end of the route. Undefined if the route never calls it. */
  call?: readonly string[];
}

export const RUN_INIT = remedy`run ${action('init')}`;
export const ok = (message: string): Outcome => ({ state: 'ok', message });
export const warning = (message: string, help: TextOrRemedy): Outcome => ({ state: 'warning', message, help });
export const fault = (message: string, help: TextOrRemedy = RUN_INIT): Outcome => ({ state: 'fault', message, help });

const SEVERITY = { ok: 0, warning: 1, fault: 2 };

/** Returns the most severe outcome among a route and the further checks on it. The route's `call` is kept. */
export function worstOutcome(route: Route, ...checks: (Outcome | false | undefined)[]): Route {
  return checks.reduce<Route>(
    (current, next) =>
      next && SEVERITY[next.state] > SEVERITY[current.state] ? { ...next, call: route.call } : current,
    route,
  );
}

/**
 * Picks the route with the best state, since one working route is enough. In a tie it prefers a route that calls
 * adr-guard, whose message is more useful.
 */
export function bestRoute(routes: readonly Route[]): Route | undefined {
  return routes.toSorted((a, b) => SEVERITY[a.state] - SEVERITY[b.state] || Number(!a.call) - Number(!b.call))[0];
}
