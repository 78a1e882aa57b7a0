import { simpleGit } from 'simple-git';
import { unique } from '../../base/collections.js';
import { causeOf, UserError } from '../../base/errors.js';
import { gitProgram } from './program.js';
import type { GitPlace } from './run.js';

async function raw({ root, env }: GitPlace, args: string[]): Promise<string> {
  try {
    // simple-git drops the variables that say whose config applies, and calls a path such as `Program Files (x86)` unsafe.
    const allowEnvironment = Object.keys(env).filter((name) => /^GIT_(?:CONFIG_|NO_LAZY_FETCH$)/.test(name));
    const program = { binary: gitProgram(root, env), unsafe: { allowUnsafeCustomBinary: true } };
    return await simpleGit({ baseDir: root, allowEnvironment, ...program }).raw(args);
  } catch (error) {
    throw new UserError(`\`git ${args[0]}\` failed: ${causeOf(error).trim()}`);
  }
}

/** Every name that the file has had, on the way to these commits. In a partial clone, git fetches what it needs to follow one. */
export async function formerNames(at: GitPlace, path: string, tips: readonly string[]): Promise<string[]> {
  const follow = ['log', '--follow', '--format=', '--name-status', '-z', '--no-show-signature'];
  const logs = await Promise.all(tips.map((tip) => raw(at, [...follow, tip, '--', `:(literal)${path}`])));
  const names = logs.flatMap((log) => {
    // `--follow` also follows a copy, and records made from one template look like copies of each other.
    const renames = log.split(/(?:^|\0)\n?[AC]\d*\0/)[0] ?? '';
    return [...renames.matchAll(/(?:^|\0)\n?R\d+\0([^\0]+)/g)].map((found) => found[1] ?? '');
  });
  return unique([path, ...names]);
}
