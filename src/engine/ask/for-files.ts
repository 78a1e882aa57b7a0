import { unique } from '../../base/collections.js';
import { pastedPath } from '../../base/pasted-path.js';
import { listed } from '../../base/prose.js';
import { action, remedy } from '../../base/remedy.js';
import { changedPaths } from '../../log/difference.js';
import type { DecisionRecord } from '../../log/model.js';
import type { GovernedFile } from '../../report/answers.js';
import { readAllLogs } from '../read/all-logs.js';
import { openCommits } from '../read/commits.js';
import { type Run, requireGit } from '../run.js';
import { adviceReader } from './advice.js';
import { governingIn, pathsInside } from './governing.js';
import { headlineOf } from './listing.js';
import { bestNewSuggestions, suggestionsFor } from './related.js';

/** Lists the records that govern each typed path, and suggests related ones. With `staged`, adds each staged file. */
export async function governing(run: Run, typed: readonly string[], staged = false): Promise<GovernedFile[]> {
  const git = staged ? requireGit(run.repo, '--staged') : undefined;
  const commits = openCommits(run);
  const now = await readAllLogs(run, git?.checkout.staged());
  const { logs } = now;
  const [head] = git?.checkout.nextParents() ?? [];
  const before = (head && git?.history.tree(head).list()) || { files: new Map(), opaque: new Set<string>() };
  const changed = git ? changedPaths(logs.tree, before).sort() : [];
  const given = pathsInside(run, typed);
  const folder = given.find((path) => logs.folders().has(path.replace(/\/$/, '')));
  if (folder !== undefined)
    run.notes.add(
      remedy`this is what governs the folder as a whole; ${action('brief', pastedPath(folder || '.'))} adds what governs its files`,
    );
  const unknown = given.filter((path) => !logs.tree.files.has(path) && !logs.folders().has(path.replace(/\/$/, '')));
  if (unknown.length) run.notes.add(`the repository has no file or folder ${listed(unknown)} yet`);
  const files = governingIn(run, now, unique([...given, ...changed]));
  const paths = files.map(({ path }) => path);
  const suggestions = await suggestionsFor(run, now, paths, commits);
  const advised = await adviceReader(
    run,
    now,
    files.flatMap(({ deprecated }) => deprecated.map(({ record }) => record)),
  );
  return files.map(({ path, governors, deprecated }) => {
    const suggested = suggestions.get(path) ?? [];
    const pointsOf = (record: DecisionRecord): number => suggested.find((one) => one.record === record)?.points ?? 0;
    const inOrder = governors.toSorted((a, b) => b.closeness - a.closeness || pointsOf(b.record) - pointsOf(a.record));
    const related = bestNewSuggestions(suggested, (record) => governors.some((one) => one.record === record));
    return {
      path,
      decisions: inOrder.map(({ record, reasons }) => ({ ...headlineOf(logs, record), reasons })),
      related: related.map(({ record, reasons }) => ({ ...headlineOf(logs, record), reasons: reasons() })),
      ...(deprecated.length > 0 && { deprecated: deprecated.map(advised) }),
    };
  });
}
