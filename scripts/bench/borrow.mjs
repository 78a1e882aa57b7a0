import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { BadInput, base, env, typedPath } from './measure.mjs';

/** Git in one folder. A failure is told as `problem`. Without one, it gives no output. */
const gitIn = (cwd, variables) => (args, problem) => {
  const { status, stdout, stderr, error } = spawnSync('git', args, {
    cwd,
    env: variables,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (status === 0) return stdout.replace(/\n$/, '');
  if (problem) throw new BadInput(`${problem}: ${error?.message ?? stderr.split('\n')[0]}`);
  return '';
};
const linesOf = (text) => text.split('\n').filter(Boolean);

/** All that is taken from the clone, which is only read. */
function readSource(name) {
  const typed = typedPath(name);
  if (!name || !existsSync(typed) || !statSync(typed).isDirectory()) throw new BadInput(`"${name}" is not a folder`);
  const folder = realpathSync(typed);
  // The user's config may hold `safe.directory`. The ceiling keeps git from taking a repository further up.
  const { HOME, XDG_CONFIG_HOME } = process.env;
  const git = gitIn(folder, { PATH: env.PATH, HOME, XDG_CONFIG_HOME, GIT_CEILING_DIRECTORIES: dirname(folder) });
  const format = git(['rev-parse', '--show-object-format'], `${name} cannot be read as a clone or a git dir`);
  const tip = git(['rev-parse', '--verify', 'HEAD^{commit}']);
  if (!tip) throw new BadInput(`${name} has no commit at HEAD`);
  const [objects, shallow] = ['objects', 'shallow'].map((path) =>
    resolve(folder, git(['rev-parse', '--git-path', path])),
  );
  return {
    format,
    tip,
    objects,
    shallow: existsSync(shallow) ? readFileSync(shallow, 'utf8') : '',
    branch: git(['branch', '--show-current']) || 'main',
    // They tell a link into this repository from a link into another.
    remotes: linesOf(git(['config', '--local', '--get-regexp', '^remote\\..*\\.url$'])).map((line) =>
      line.split(/ (.*)/, 2),
    ),
  };
}

/** A scratch repository on the objects of a clone, with its latest first-parent commits, oldest first. */
export function borrow(name, count) {
  const { format, tip, objects, shallow, branch, remotes } = readSource(name);
  const cwd = mkdtempSync(join(base, 'replay-'));
  const git = (args, problem = `${name} cannot be replayed`) => gitIn(cwd, env)(args, problem);
  git(['init', '-q', `--object-format=${format}`, `--initial-branch=${branch}`]);
  writeFileSync(join(cwd, '.git/objects/info/alternates'), `${objects}\n`);
  if (shallow) writeFileSync(join(cwd, '.git/shallow'), shallow);
  for (const remote of remotes) git(['config', ...remote]);
  const upstream = `refs/remotes/origin/${branch}`;
  const commits = linesOf(
    git(['log', '--first-parent', '--reverse', `-${count}`, '--format=%H%x00%P%x00%s', tip, '--']),
  )
    .map((line) => line.split('\0'))
    .map(([id, parents, subject]) => ({ id, parent: parents.split(' ')[0], subject }))
    // Without its parent, it would seem to add every file.
    .filter(({ id }) => !shallow.includes(id));
  if (!commits.length)
    throw new BadInput(`${name} is too shallow to replay; run \`git fetch --deepen=${count}\` there`);
  return {
    name,
    cwd,
    commits,
    /** Leaves things as they were just before the commit was made: its parent is pushed, and its files are staged. */
    stage({ id, parent }) {
      if (parent) {
        for (const ref of ['HEAD', upstream]) git(['update-ref', ref, parent]);
        git(['symbolic-ref', 'refs/remotes/origin/HEAD', upstream]);
      }
      git(['read-tree', '--reset', '-u', id], `${name} cannot check out ${id.slice(0, 10)} (is it a partial clone?)`);
    },
  };
}
