import { unique } from '../../base/collections.js';
import type { EnforcedPattern } from '../../record/facts.js';
import type { LogChange } from '../../report/answers.js';

type PatternChange = Pick<LogChange, 'kind' | 'how' | 'from' | 'to'>;

const globsOf = ({ globs }: EnforcedPattern): string => unique(globs).sort().join(', ');

function described(one: EnforcedPattern): string {
  const { kind, pattern, message, fault } = one;
  if (!pattern) return fault ?? '';
  const said = `${kind} ${pattern} in ${globsOf(one) || 'every file'}${message ? `, saying "${message}"` : ''}`;
  return fault ? `${said} (${fault})` : said;
}

/**
 * True if the pattern is unchanged except that it lost a glob or gained a `!` exclusion. A pattern without any
 * including glob applies to all files.
 */
function isNarrowed(was: EnforcedPattern, is: EnforcedPattern): boolean {
  const includedGlobs = ({ globs }: EnforcedPattern): string[] => globs.filter((glob) => glob[0] !== '!');
  const includesNoMore =
    !includedGlobs(was).length ||
    (includedGlobs(is).length > 0 && includedGlobs(is).every((glob) => was.globs.includes(glob)));
  const keepsExceptions = was.globs.every((glob) => glob[0] !== '!' || is.globs.includes(glob));
  const isSameRule = was.kind === is.kind && was.pattern === is.pattern;
  return isSameRule && globsOf(was) !== globsOf(is) && includesNoMore && keepsExceptions;
}

function changeOf(was: EnforcedPattern | undefined, is: EnforcedPattern): PatternChange {
  const how = is.fault ? 'invalid' : !was ? 'added' : isNarrowed(was, is) ? 'weakened' : 'changed';
  return { kind: 'enforcement', how, ...(was && { from: described(was) }), to: described(is) };
}

/** The keys by which an old entry is matched with a new one, most reliable first. */
const IDENTITIES: ((one: EnforcedPattern) => string | undefined)[] = [
  described,
  ({ kind, pattern }) => pattern && `${kind} ${pattern}`,
  ({ pattern }) => pattern,
  ({ message }) => message,
  (one) => one.pattern && `${one.kind} ${globsOf(one)}`,
];

/**
 * Compares two versions of a record's Enforcement blocks, ignoring order. Returns one change per entry that differs.
 */
export function enforcementChanges(
  before: readonly EnforcedPattern[] = [],
  after: readonly EnforcedPattern[] = [],
): PatternChange[] {
  const gone = new Set(before);
  const former = new Map<EnforcedPattern, EnforcedPattern>();
  for (const identity of IDENTITIES)
    for (const is of after.filter((one) => !former.has(one))) {
      const key = identity(is);
      const was = key ? [...gone].find((one) => identity(one) === key) : undefined;
      if (was && gone.delete(was)) former.set(is, was);
    }
  const changes = after.map((is) => changeOf(former.get(is), is)).filter(({ from, to }) => from !== to);
  return [...changes, ...lostPatterns([...gone], 'removed')];
}

export function lostPatterns(patterns: readonly EnforcedPattern[], how: 'removed' | 'lapsed'): PatternChange[] {
  return patterns.map((one) => ({ kind: 'enforcement', how, from: described(one) }));
}
