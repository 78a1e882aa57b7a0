import { folderOf } from '../../src/base/paths.js';
import { toListing } from '../../src/engine/ask/listing.js';
import { audit } from '../../src/engine/check/audit.js';
import { readVersion } from '../../src/engine/read/versions.js';
import { startRun } from '../../src/engine/start-run.js';
import { blobId } from '../../src/repo/blob-id.js';
import { Caches } from '../../src/repo/caches.js';

/** A tree is a plain object, so whatever does not concern git is tested without it. */
export function treeOf(files, kind = 'work tree') {
  const bytes = (path) => Buffer.from(files[path]);
  const paths = Object.keys(files).sort();
  const listing = { files: new Map(paths.map((path) => [path, blobId(bytes(path))])), opaque: new Set() };
  return {
    kind,
    list: () => listing,
    read: (wanted) => wanted.map((path) => ({ path, content: bytes(path) })),
    file: (path) => (path in files ? bytes(path) : 'absent'),
    pathsIn: (folder) => paths.filter((path) => folderOf(path) === folder),
    search: () => ({ paths, isComplete: true }),
    presenceOf: (path) => (path in files ? 'on disk' : 'absent'),
    open: (path) => ({ text: String(files[path]), bytes: bytes(path) }),
    encode: (_, text) => Buffer.from(text),
  };
}

/** A repository with no disk and no git behind it. Edits are written to its `files`. */
export function repoOf(files) {
  const write = (changes) => {
    const before = repo.files;
    repo.files = { ...before };
    for (const { from, to, after } of changes) {
      if (from !== to) delete repo.files[from];
      if (to !== undefined) repo.files[to] = after?.text ?? before[from];
    }
  };
  const repo = {
    root: '/nowhere',
    files,
    caches: new Caches(),
    drawDiagram: async (...args) => (await import('../../src/repo/diagrams/draw.js')).drawDiagram(...args),
    version: () => '1.2.3',
    workTree: () => treeOf(repo.files),
    pathOf: (typed) => (typed === '.' ? '' : typed),
    withEditLock: ({ dryRun }, work) => work(dryRun ? () => {} : write),
  };
  return repo;
}

export function runOn(files, config = undefined) {
  return startRun(repoOf(config ? { ...files, 'adr-guard.config.json': JSON.stringify(config) } : files));
}

export async function logsOf(files, config = undefined) {
  const run = runOn(files, config);
  return (await readVersion(run, run.repo.workTree())).logs;
}

export async function listingOf(files, config = undefined) {
  return toListing(await logsOf(files, config));
}

export async function verdictsOf(files, config = undefined) {
  const run = runOn(files, config);
  return (await audit(run, { tree: run.repo.workTree(), tips: [] })).verdicts;
}

export const named = (verdicts) => verdicts.map(({ severity, rule }) => `${severity} ${rule}`).sort();

/** Such as `error stale-status`, sorted. */
export async function findingsOf(files, config = undefined) {
  return named(await verdictsOf(files, config));
}

/** The audit of a change from each of the `bases` to `files`. */
export function auditChange(bases, files, config = undefined) {
  const baseOf = (base, order) => ({ commit: `base${order}`, tree: treeOf(base, 'commit'), isAncestor: true });
  return audit(runOn(files, config), { tree: treeOf(files, 'staged'), tips: [], bases: bases.map(baseOf) });
}

/** What that change is blamed for, and how many findings were there before. */
export async function blame(bases, files, config = undefined) {
  const { verdicts, existing } = await auditChange(bases, files, config);
  return [named(verdicts), existing];
}

/** What writing these files over `base` is blamed for. */
export async function blameWriting(base, files, config = undefined) {
  return (await blame([base], { ...base, ...files }, config))[0];
}
