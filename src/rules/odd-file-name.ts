import { once, tally } from '../base/collections.js';
import { nameOf } from '../base/paths.js';
import { action, remedy } from '../base/remedy.js';
import { conventionAmong } from '../log/conventions.js';
import type { DecisionLog, DecisionRecord } from '../log/model.js';
import type { Problem, Rule } from './rule.js';

/** `adr-NNN-`: the name up to its slug, with a letter for each digit. */
function shapeOf({ name }: DecisionRecord, width: number): string {
  if (name.kind === 'bare') return '';
  // A number that has outgrown the padding is no departure.
  const digits =
    name.kind === 'dated'
      ? name.digits.replace(/\d/g, 'N')
      : 'N'.repeat(name.digits[0] === '0' ? name.digits.length : Math.min(name.digits.length, width));
  return (name.date ? name.prefix.replace(/\d/g, 'N') : name.prefix) + digits + name.separator;
}

function checkLog({ records }: DecisionLog): Problem[] {
  const padded = records.filter(({ name }) => name.kind === 'numbered' && name.digits[0] === '0');
  const width =
    padded.length * 10 > Math.min(records.length, 100) ? (padded[padded.length >> 1]?.name.digits.length ?? 1) : 1;
  const shapes = records.map((record) => shapeOf(record, width));
  const usual = conventionAmong(shapes);
  const example = records[shapes.lastIndexOf(usual ?? '')];
  if (usual === undefined || !example) return [];
  const uses = once(() => tally(shapes));
  return records.flatMap(({ path }, index): Problem | [] => {
    const shape = shapes[index] ?? '';
    if (shape === usual) return [];
    return {
      message: `${nameOf(path)} is not named as the rest of its log is`,
      help: remedy`rename it after the pattern of ${nameOf(example.path)}; ${action('verify', '--fix')} then mends the links to it`,
      at: { path },
      only: (uses().get(shape) ?? 0) > 1 && 'on request',
    };
  });
}

export const oddFileName: Rule = {
  summary: "A record's file name departs from the pattern of its log",
  severity: 'warning',
  learnsFromLog: true,
  check: ({ logs }) => logs.logs.flatMap(checkLog),
};
