import { relativePath } from '../base/paths.js';
import { plural } from '../base/prose.js';
import { action, remedy } from '../base/remedy.js';
import { idOf } from '../log/ids.js';
import type { Loss } from './drift.js';
import { placeIn } from './parts.js';
import type { Problem, Rule } from './rule.js';

/** The new path, from where the record counted the old one. */
function respelled({ record, name, path }: Loss, to: string): string {
  const written = name.path.replace(/\/$/, '');
  const tail = name.path.slice(written.length);
  const lead = /^\.?\//.exec(written)?.[0] ?? '';
  if (written.slice(lead.length) === path) return lead + to + tail;
  if (/^\.\.?\//.test(written)) return relativePath(record.path, to).replace(/^(?!\.\.\/)/, './') + tail;
  const base = path.slice(0, -written.length);
  return (to.startsWith(base) && record.path.startsWith(base) ? to.slice(base.length) : to) + tail;
}

const GONE = 'say in the record what took its place, or retire the record if the decision went too';

function report(loss: Loss): Problem {
  const { record, name, path, move, isSymbol } = loss;
  const written = name.symbol ? `${name.symbol} in ${name.path}` : name.path;
  const fate = move
    ? `has ${move.isSure ? '' : 'probably '}moved to ${move.to}`
    : isSymbol
      ? 'is no longer there'
      : 'is gone';
  const fix = move?.isSure ? ({ kind: 'rewrite', from: name.path, to: respelled(loss, move.to) } as const) : undefined;
  return {
    message: `${idOf(record)} names ${written}, which ${fate}`,
    help: !move
      ? GONE
      : fix
        ? remedy`write ${fix.to}, as ${action('verify', '--drift', '--fix')} does`
        : `write ${move.to}, if that is it`,
    at: placeIn(record, name),
    excerpt: `${written} ${fate}`,
    subjects: [record.path],
    detail: `${path} ${name.symbol ?? ''}`,
    group: {
      key: record.path,
      message: (count) => `${idOf(record)} names code that has moved or gone, in ${plural(count, 'place')}`,
    },
    fix,
  };
}

export const stalePath: Rule = {
  summary: 'A path, symbol or test that a record in force names has moved or gone',
  severity: 'warning',
  drift: ({ losses }) => losses.map(report),
};
