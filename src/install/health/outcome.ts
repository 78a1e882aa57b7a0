import { action, remedy, type Wording } from '../../base/remedy.js';

export interface Outcome {
  /** A fault means that commits are not guarded as the user would think. */
  state: 'ok' | 'warning' | 'fault';
  message: string;
  help?: Wording;
}

export interface Diagnosis extends Outcome {
  name: string;
}

/** What becomes of one way from git to adr-guard. */
export interface Route extends Outcome {
  /** The words of the call at its end, where there is one. */
  call?: readonly string[];
}

export const INIT = remedy`run ${action('init')}`;
export const ok = (message: string): Outcome => ({ state: 'ok', message });
export const warning = (message: string, help: Wording): Outcome => ({ state: 'warning', message, help });
export const fault = (message: string, help: Wording = INIT): Outcome => ({ state: 'fault', message, help });

const SEVERITY = { ok: 0, warning: 1, fault: 2 };

/** A route is as good as its worst stretch. */
export function worst(route: Route, ...stretches: (Outcome | false | undefined)[]): Route {
  return stretches.reduce<Route>(
    (sofar, next) => (next && SEVERITY[next.state] > SEVERITY[sofar.state] ? { ...next, call: route.call } : sofar),
    route,
  );
}

/** One route that works is enough. Of those that do not, one that names adr-guard says the most. */
export function best(routes: readonly Route[]): Route | undefined {
  return routes.toSorted((a, b) => SEVERITY[a.state] - SEVERITY[b.state] || Number(!a.call) - Number(!b.call))[0];
}
