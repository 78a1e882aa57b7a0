import { globMatcher } from '../../base/globs.js';

/** In `ignore`, a plain name matches at any depth too, and `old/**` covers the folder itself. */
function matcherOf(glob: string): (path: string) => boolean {
  return globMatcher(/^[^/]+\/?$/.test(glob) ? `**/${glob}` : glob.replace(/(?<=[^*.])\/\*{2}\/?$/, '/'));
}

export function ignoreMatcher(globs: readonly string[]): (path: string) => boolean {
  const ignored = globs.filter((glob) => glob[0] !== '!').map(matcherOf);
  const kept = globs.flatMap((glob) => (glob[0] === '!' ? matcherOf(glob.slice(1)) : []));
  return (path) => ignored.some((matches) => matches(path)) && !kept.some((matches) => matches(path));
}
