import { isWithin } from '../../base/paths.js';
import { formatOf } from '../../formats/registry.js';
import { duplicateNumberGroups } from '../../log/ids.js';
import { textsOf } from '../../repo/tree.js';
import type { TreeInputs } from '../../rules/rule.js';
import { fieldsOf } from '../read/fields.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { localDay } from '../today.js';
import { findCollisions } from './collisions.js';
import { formerHolderFinder } from './former-holders.js';
import type { Fetchers } from './run-rules.js';
import type { CheckTarget } from './targets.js';
import { findUndecided } from './undecided.js';

/**
 * Reads the templates inside the logs' folders. The footprint covers those folders, so editing a
 * template causes a full check.
 */
async function readTemplates({ facts }: Run, { tree, logs }: Version): Promise<TreeInputs['templates']> {
  const paths = logs.templates.filter((path) => logs.roots.some((root) => isWithin(path, root)));
  if (!paths.length) return [];
  const read = await facts.read(tree, { candidates: paths.map((path) => ({ path })), indexPages: [] });
  return paths.flatMap((path) => {
    const file = read.get(path);
    return file ? { path, facts: file.facts } : [];
  });
}

/** Fetchers for the rule inputs that are available with or without a change. */
export function treeFetchers(run: Run, now: Version, target: CheckTarget): Fetchers<TreeInputs> {
  const { tips, bases, upstream } = target;
  const { history } = run.repo;
  const commits = [upstream?.commit, bases?.at(-1)?.commit, tips[0]].filter((commit) => commit !== undefined);
  return {
    collisions: () => findCollisions(run, now, target),
    settled: () =>
      history && duplicateNumberGroups(now.logs).length ? commits.map((commit) => history.tree(commit).list()) : [],
    forkOfDraft: () => (draft, final) => history?.forkFromRework(tips, draft.path, final.path),
    formerHolder: () => formerHolderFinder(run, now, target),
    templates: () => readTemplates(run, now),
    textsOf: () => (records) => {
      const texts = textsOf(now.tree, records);
      return new Map(records.map((one) => [one, formatOf(one.path).wordsOnly(texts.get(one.path) ?? '')]));
    },
    fieldsOf: () => (records) => fieldsOf(run, now, records),
    undecided: () => (target.branchBase ? findUndecided(run, now, target, target.branchBase) : []),
    today: localDay,
  };
}
