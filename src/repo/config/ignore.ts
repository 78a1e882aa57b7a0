import { globMatcher } from '../../base/globs.js';

/** Compiles one `ignore` glob. A name without a folder matches at any depth, and `old/**` also matches `old` itself. */
function matcherOf(glob: string): (path: string) => boolean {
  return globMatcher(/^[^/]+\/?$/.test(glob) ? `**/${glob}` : glob.replace(/(?<=[^*.])\/\*{2}\/?$/, '/'));
}

export function ignoreMatcher(globs: readonly string[]): (path: string) => boolean {
  const ignored = globs.filter((glob) => glob[0] !== '!').map(matcherOf);
  const kept = globs.flatMap((glob) => (glob[0] === '!' ? matcherOf(glob.slice(1)) : []));
  return (path) => ignored.some((matches) => matches(path)) && !kept.some((matches) => matches(path));
}
