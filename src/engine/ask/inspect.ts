import { only } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import { folderOf, foldersAbove, joinPath, nameOf } from '../../base/paths.js';
import { listed } from '../../base/prose.js';
import { action, remedy } from '../../base/remedy.js';
import { spellingIn } from '../../base/spellings.js';
import type { Claim, ClaimParty } from '../../languages/claim.js';
import { type Explanation, explainFile } from '../../log/discovery/explain.js';
import { idOf } from '../../log/ids.js';
import type { DecisionRecord, LogSet, Relation } from '../../log/model.js';
import { PathFinder } from '../../log/named-paths.js';
import type { InspectedClaim, InspectedPath, Inspection } from '../../report/inspection.js';
import { doubtAboutRecord } from '../../rules/certainty.js';
import { readWorkTree, type Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { pathsInside } from './governing.js';
import { referencesOf } from './inspect-references.js';

function directionOf(kind: Relation['kind'], isOlder: boolean): InspectedClaim['direction'] {
  return !isOlder ? kind : kind === 'amends' ? 'amended-by' : 'superseded-by';
}

/** The record's claims that became part of a relation. Each takes its extent and certainty from that relation. */
function resolvedClaims(logs: LogSet, record: DecisionRecord): [Claim, InspectedClaim][] {
  return [...logs.supersessions, ...logs.amendments].flatMap(
    ({ kind, newer, older, partial, state, certain, reason, claims }) =>
      claims
        .filter(({ author }) => author === record)
        .map(({ claim }): [Claim, InspectedClaim] => [
          claim,
          {
            line: claim.line,
            text: claim.excerpt,
            direction: directionOf(kind, older === record && newer !== record),
            new: newer.path,
            old: older.path,
            extent: partial ? 'partial' : 'whole',
            state,
            certain,
            reason,
          },
        ]),
  );
}

function claimsOf(logs: LogSet, record: DecisionRecord): InspectedClaim[] {
  const resolved = resolvedClaims(logs, record);
  // A claim whose label could mean either direction is resolved as a copy, with its parties swapped.
  const isResolved = (claim: Claim): boolean =>
    resolved.some(([one]) => one === claim || (claim.eitherWay && one.newer === claim.older));
  const pathOf = (party: ClaimParty): string | null => (party === 'self' ? record.path : null);
  const unresolvedClaims = (kind: Relation['kind'], claims: readonly Claim[] = []): InspectedClaim[] =>
    claims
      .filter((claim) => !isResolved(claim))
      .map((claim) => ({
        line: claim.line,
        text: claim.excerpt,
        direction: directionOf(kind, claim.older === 'self'),
        new: pathOf(claim.newer),
        old: pathOf(claim.older),
        extent: claim.partial || kind === 'amends' ? 'partial' : 'whole',
        state: 'void',
        certain: false,
        reason: logs.danglingClaims.some((dangling) => dangling.claim === claim)
          ? 'it names a record that does not exist'
          : 'it names no single record of this repository, or does not fit the order and the statuses of the records',
      }));
  return [
    ...resolved.map(([, claim]) => claim),
    ...unresolvedClaims('supersedes', record.facts.claims),
    ...unresolvedClaims('amends', record.facts.amendments),
  ].sort((a, b) => a.line - b.line);
}

function pathsOf(logs: LogSet, record: DecisionRecord): InspectedPath[] {
  const finder = new PathFinder(logs.tree.files);
  return (record.facts.names ?? []).map(({ line, path, symbol, isPassing, isBackground }) => {
    const found = finder.candidates(record.path, path);
    const outcome =
      found.length > 1 ? `it matches ${listed(found)}` : found.length ? 'it exists' : 'no file or folder has that name';
    const reason =
      isPassing || isBackground ? `${outcome}; the record names it only in passing, so it is not checked` : outcome;
    return { line, text: path, ...(symbol && { symbol }), target: only(found) ?? null, reason };
  });
}

/** Returns the typed file's path from the repository root. If the file is a symbolic link, it is not followed. */
function fileMeant(run: Run, { tree, logs }: Version, typed: string): string {
  const place = joinPath(run.repo.pathOf(folderOf(typed) || '.'), nameOf(typed));
  const link = logs.tree.files.has(place) ? place : spellingIn(logs.tree.opaque, place);
  const path = link && logs.tree.opaque.has(link) ? link : (pathsInside(run, [typed])[0] ?? '').replace(/\/$/, '');
  if (logs.folders().has(path) || tree.pathsIn(path).length)
    throw new UserError(`${typed || '.'} is a folder`, remedy`name one file; ${action('list')} shows the records`);
  const content = logs.tree.files.has(path) ? undefined : tree.file(path);
  if (content === 'absent') throw new UserError(`there is no file ${typed}`);
  if (typeof content === 'object' && 'unreadable' in content)
    throw new UserError(`${typed} cannot be read: ${content.unreadable}`);
  return path;
}

/** Explains why a file that exists on disk is not in the tree's list of files. */
function explainUnlisted(logs: LogSet, path: string): Explanation {
  const outer = foldersAbove(path).find((folder) => logs.tree.opaque.has(folder));
  return {
    kind: 'other',
    reason: outer ? `it is in ${outer}, a submodule or a link, which is not read` : 'git ignores it, so it is not read',
  };
}

/** Explains how one file was read, and why. */
export async function inspect(run: Run, typed: string): Promise<Inspection> {
  const version = await readWorkTree(run);
  const { logs } = version;
  const path = fileMeant(run, version, typed);
  const isListed = logs.tree.files.has(path);
  const { kind, reason } = isListed ? explainFile(logs, path) : explainUnlisted(logs, path);
  const record = logs.byPath.get(path);
  const doubt = record?.log.isSure && doubtAboutRecord(record);
  return {
    path,
    kind,
    reason: doubt ? `${reason}; but ${doubt}` : reason,
    ...(record && { id: idOf(record), title: record.title, log: record.log.folder || '.' }),
    status:
      record && record.status !== 'none'
        ? { value: record.status, line: record.statement?.line ?? null, text: record.statement?.text ?? null }
        : null,
    ...referencesOf(run, version, path),
    claims: record ? claimsOf(logs, record) : [],
    paths: record ? pathsOf(logs, record) : [],
  };
}
