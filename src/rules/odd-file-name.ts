import { groupBy, once, tally } from '../base/collections.js';
import { pastedPath } from '../base/pasted-path.js';
import { nameOf } from '../base/paths.js';
import { action, remedy } from '../base/remedy.js';
import { faultOnWindows, foldedPath, portableName } from '../base/windows-names.js';
import { hasNumberPlaceholder } from '../languages/record-name.js';
import { conventionAmong } from '../log/conventions.js';
import type { DecisionLog, DecisionRecord } from '../log/model.js';
import { policyAt } from './policy.js';
import type { Problem, Rule } from './rule.js';

const THEN_FIX = remedy`${action('verify', '--fix')} then updates the links to it`;

/** Matches paths that are certainly valid on Windows. Nearly all paths match, and so skip the slower check. */
const SURELY_PORTABLE_PATH = /^(?:(?!con|prn|aux|nul|com|lpt)[\w.-]*\w(?:\/|$))+$/i;

function refusedByWindows(path: string): Problem | [] {
  const parts = SURELY_PORTABLE_PATH.test(path) ? [] : path.split('/');
  const part = parts.find(faultOnWindows);
  if (part === undefined) return [];
  const upToPart = parts.slice(0, parts.indexOf(part) + 1).join('/');
  const message = `Windows cannot check out ${part}: the name ${faultOnWindows(part)}`;
  return {
    message,
    help: remedy`rename it to ${portableName(part)}; ${THEN_FIX}`,
    at: { path },
    detail: `windows ${part}`,
    group: upToPart === path ? undefined : { key: upToPart, message: () => message },
  };
}

const UPPER_CASE_OR_NOT_ASCII = /[A-Z\x80-\uffff]/;

/**
 * Reports paths that differ only in case or Unicode form. Each gets a problem, since the change may have added either.
 */
function caseCollisions(paths: readonly string[]): Problem[] {
  if (!paths.some((path) => UPPER_CASE_OR_NOT_ASCII.test(path))) return [];
  const sets = [...groupBy(paths, foldedPath)].filter(([, twins]) => twins.length > 1);
  return sets.flatMap(([key, twins]) => {
    const message = `${twins.map(nameOf).join(' and ')} are one file on Windows or macOS, which checks out only one of them`;
    return twins.map((path) => ({
      message,
      help: 'rename one, so that they differ in more than case',
      at: { path },
      related: twins.filter((twin) => twin !== path).map((twin) => ({ path: twin, message: 'the other file' })),
      detail: 'twin',
      group: { key, message: () => message },
    }));
  });
}

/**
 * Returns the part of the file name before the slug, with "N" for each digit: `adr-NNN-` for `adr-012-use-queues.md`.
 */
function shapeOf({ name }: DecisionRecord, width: number): string {
  if (name.kind === 'bare') return '';
  // A number that is longer than the padding, such as 100 after 01 to 99, still fits the pattern.
  const digits =
    name.kind === 'dated'
      ? name.digits.replace(/\d/g, 'N')
      : 'N'.repeat(name.digits[0] === '0' ? name.digits.length : Math.min(name.digits.length, width));
  return (name.date ? name.prefix.replace(/\d/g, 'N') : name.prefix) + digits + name.separator;
}

/** Reports a draft that is accepted but has no number. Many teams assign the number only on acceptance. */
function acceptedDraft({ path, name, status }: DecisionRecord): Problem | [] {
  if (!hasNumberPlaceholder(name) || status !== 'accepted') return [];
  return {
    message: `${nameOf(path)} is accepted, but has no number yet`,
    help: remedy`run ${action('renumber', pastedPath(path))}`,
    at: { path },
    detail: 'no number',
  };
}

function checkLog(log: DecisionLog): Problem[] {
  const records = log.records.filter(({ name }) => !hasNumberPlaceholder(name));
  const padded = records.filter(({ name }) => name.kind === 'numbered' && name.digits[0] === '0');
  const width =
    padded.length * 10 > Math.min(records.length, 100) ? (padded[padded.length >> 1]?.name.digits.length ?? 1) : 1;
  const shapes = records.map((record) => shapeOf(record, width));
  const usual = conventionAmong(shapes);
  const example = records[shapes.lastIndexOf(usual ?? '')];
  if (usual === undefined || !example) return [];
  const uses = once(() => tally(shapes));
  return records.flatMap(({ path, name, status }, index): Problem | [] => {
    const shape = shapes[index] ?? '';
    if (shape === usual || faultOnWindows(nameOf(path))) return [];
    // Many teams assign the number only on acceptance, so treat an unnumbered, unaccepted record as a draft.
    const isDraft = name.kind === 'bare' && status !== 'accepted';
    // A name that differs only in the separator after the number still sorts correctly.
    const isOnlySeparator =
      name.separator !== '' && shape.slice(0, -name.separator.length) + example.name.separator === usual;
    return {
      message: `${nameOf(path)} is not named like the other records in its log`,
      help: remedy`rename it to follow the pattern of ${nameOf(example.path)}; ${THEN_FIX}`,
      at: { path },
      detail: isDraft ? 'draft' : undefined,
      only: ((uses().get(shape) ?? 0) > 1 || isDraft || isOnlySeparator) && 'on request',
      wasIn: ({ logs, pathBefore }) => {
        const earlier = logs.byPath.get(pathBefore(path));
        return earlier?.name.stem === name.stem && (name.kind !== 'bare' || earlier.status === status);
      },
    };
  });
}

export const oddFileName: Rule = {
  summary: "A record's file name does not follow the pattern of its log, or cannot be checked out on Windows",
  severity: 'warning',
  learnsFromLog: true,
  check: ({ logs, settings }) => {
    // A configured `fileNamePattern` takes precedence over the log's convention.
    const isUnstated = ({ at }: Problem): boolean => !policyAt(settings, at.path).fileNamePattern;
    const paths = [...logs.records, ...logs.indexPages].map(({ path }) => path);
    return [
      ...paths.flatMap(refusedByWindows),
      ...caseCollisions(paths),
      ...logs.records.flatMap(acceptedDraft),
      ...logs.logs.flatMap(checkLog).filter(isUnstated),
    ];
  },
};
