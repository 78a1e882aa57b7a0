import { simpleGit } from 'simple-git';
import { causeOf, UserError } from '../../base/errors.js';
import { systemProgram } from '../programs.js';
import type { GitPlace } from './run.js';

// Questions about history and config, for the commands that are not on a hook's path.

/** These say whose config applies. simple-git drops them unless told otherwise. */
const CONFIG_VARIABLES = ['GIT_CONFIG_GLOBAL', 'GIT_CONFIG_SYSTEM', 'GIT_CONFIG_NOSYSTEM', 'GIT_NO_LAZY_FETCH'];

async function raw(at: GitPlace, args: string[]): Promise<string> {
  try {
    // A path such as `Program Files (x86)` is what simple-git calls unsafe.
    const program = { binary: systemProgram('git', at.env), unsafe: { allowUnsafeCustomBinary: true } };
    return await simpleGit({ baseDir: at.root, allowEnvironment: CONFIG_VARIABLES, ...program }).raw(args);
  } catch (error) {
    throw new UserError(`\`git ${args[0]}\` failed: ${causeOf(error).trim()}`);
  }
}

/** Empty when it is not set. */
export async function gitSetting(at: GitPlace, key: string, type: 'path' | 'text' = 'text'): Promise<string> {
  return (await raw(at, ['config', ...(type === 'path' ? ['--type=path'] : []), '--default=', '--get', key])).trim();
}

/** The commit that last wrote each line of the work tree's file, from line 1. Undefined where none has yet. */
export async function blameLines(at: GitPlace, path: string): Promise<(string | undefined)[]> {
  const output = await raw(at, ['blame', '--porcelain', '-w', '--no-ignore-revs-file', '--', path]).catch(() => '');
  const commits: (string | undefined)[] = [];
  for (const [, commit = '', line] of output.matchAll(/^([0-9a-f]{40,64}) \d+ (\d+)/gm)) {
    commits[Number(line) - 1] = /^0+$/.test(commit) ? undefined : commit;
  }
  return commits;
}

/** Every name that the file has had, on the way to these commits. */
export async function formerNames(at: GitPlace, path: string, tips: readonly string[]): Promise<string[]> {
  const follow = ['log', '--follow', '--format=', '--name-status', '-z', '--no-show-signature'];
  const logs = await Promise.all(tips.map((tip) => raw(at, [...follow, tip, '--', `:(literal)${path}`])));
  const names = logs.flatMap((log) => {
    // `--follow` also follows a copy, and records made from one template look like copies of each other.
    const renames = log.split(/(?:^|\0)\n?[AC]\d*\0/)[0] ?? '';
    return [...renames.matchAll(/(?:^|\0)\n?R\d+\0([^\0]+)/g)].map((found) => found[1] ?? '');
  });
  return [...new Set([path, ...names])];
}
