import { unique } from '../../base/collections.js';
import { type GitPlace, tryGit } from './run.js';

const FOLLOW = ['log', '--follow', '--format=', '--name-status', '-z', '--no-show-signature'];

/** Every name that the file has had, on the way to these commits. Undefined if git cannot tell, as in a partial clone. */
export function formerNames(at: GitPlace, path: string, tips: readonly string[]): string[] | undefined {
  const logs = tips.map((tip) => tryGit(at, [...FOLLOW, tip, '--', path]));
  if (logs.some(({ status }) => status !== 0)) return undefined;
  const names = logs.flatMap(({ stdout }) => {
    // `--follow` also follows a copy, and records made from one template look like copies of each other.
    const renames = String(stdout).split(/(?:^|\0)\n?[AC]\d*\0/)[0] ?? '';
    return [...renames.matchAll(/(?:^|\0)\n?R\d+\0([^\0]+)/g)].map((found) => found[1] ?? '');
  });
  return unique([path, ...names]);
}
