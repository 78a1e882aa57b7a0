import { groupBy, unique, uniqueBy } from '../base/collections.js';
import { relativePath } from '../base/paths.js';
import { listed, plural } from '../base/prose.js';
import { action, remedy } from '../base/remedy.js';
import { idOf } from '../log/ids.js';
import type { Loss } from './drift.js';
import { causes, placeIn } from './problem-parts.js';
import type { Problem, Rule } from './rule.js';

/** Returns the new path `to` in the style of the old one, relative to the same folder. */
function newPathAsWritten({ record, name, path }: Loss, to: string): string {
  const written = name.path.replace(/\/$/, '');
  const tail = name.path.slice(written.length);
  const lead = /^\.?\//.exec(written)?.[0] ?? '';
  if (written.slice(lead.length) === path) return lead + to + tail;
  if (/^\.\.?\//.test(written)) return relativePath(record.path, to).replace(/^(?!\.\.\/)/, './') + tail;
  const base = path.slice(0, -written.length);
  return (to.startsWith(base) && record.path.startsWith(base) ? to.slice(base.length) : to) + tail;
}

/** Returns the record's glob, with the old folder replaced by `to`. */
const movedGlob = ({ name, path }: Loss, to: string): string => name.path.replace(path, () => to);

const HELP_IF_GONE = 'say in the record what took its place, or deprecate the record if the decision no longer applies';

/** A path that `--fix` can write without escaping. Other characters may be special in JSON, YAML or a glob. */
const SAFE_PATH = /^[\p{L}\p{N}_.][\p{L}\p{N}_.@+/-]*$/u;

function helpAndFix(loss: Loss): Pick<Problem, 'help' | 'fix'> {
  const { name, move, isGlob } = loss;
  if (!move) return { help: HELP_IF_GONE };
  if (!move.isSure)
    return { help: `${isGlob ? 'make it cover' : 'write'} ${move.to || 'the root'}, if that is the new location` };
  const to = isGlob ? movedGlob(loss, move.to) : newPathAsWritten(loss, move.to);
  // Never rewrite a path inside a sentence: only the author knows whether the sentence would still be true.
  if (!name.isValue || !SAFE_PATH.test(move.to))
    return { help: `write ${to}, if the record should point to the current location` };
  return {
    help: remedy`write ${to}, or run ${action('verify', '--drift', '--fix')}`,
    fix: { kind: 'rewrite', from: name.path, to },
  };
}

function report(loss: Loss, group: Problem['group']): Problem {
  const { record, name, path, move, isSymbol, isGlob } = loss;
  const written = name.symbol ? `${name.symbol} in ${name.path}` : name.path;
  const moved = `${move?.isSure ? '' : 'probably '}moved to ${move?.to || 'the root'}`;
  const fate = isGlob
    ? `no longer covers the files that have ${moved}`
    : move
      ? `has ${moved}`
      : isSymbol
        ? 'is no longer there'
        : 'is gone';
  const verb = name.isEnforced && !name.isException ? 'enforces a pattern on' : 'names';
  return {
    ...helpAndFix(loss),
    message: `${idOf(record)} ${verb} ${written}, which ${fate}`,
    at: placeIn(record, name),
    excerpt: `${written} ${fate}`,
    detail: `${path} ${name.symbol ?? ''}`,
    causes: [causes.citation(record.path, path)],
    group,
  };
}

/** Groups the losses that are named by the same record, or that disappeared with the same file or folder. */
function clustersOf(losses: readonly Loss[]): Loss[][] {
  const byRecord = groupBy(losses, ({ record }) => record);
  const byCause = groupBy(losses, ({ lostWith }) => lostWith);
  const left = new Set(losses);
  return losses.flatMap((first) => {
    if (!left.delete(first)) return [];
    const cluster = [first];
    for (const { record, lostWith } of cluster) {
      for (const other of [...(byRecord.get(record) ?? []), ...(byCause.get(lostWith) ?? [])])
        if (left.delete(other)) cluster.push(other);
      byRecord.delete(record);
      byCause.delete(lostWith);
    }
    return [cluster];
  });
}

function reportTogether(cluster: readonly Loss[]): Problem[] {
  const records = uniqueBy(cluster, ({ record }) => record).map(({ record }) => record);
  const who = `${listed(unique(records.map(idOf)).sort())} ${records.length > 1 ? 'name' : 'names'}`;
  const group = {
    key: records.map(({ path }) => path).sort()[0] ?? '',
    message: (count: number) => `${who} code that has moved or gone, in ${plural(count, 'place')}`,
  };
  return cluster.map((loss) => report(loss, group));
}

export const stalePath: Rule = {
  summary: 'A current record names a path, glob, symbol or test that has moved or is gone',
  severity: 'warning',
  drift: ({ losses }) => clustersOf(losses).flatMap(reportTogether),
};
