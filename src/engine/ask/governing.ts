import { addTo, compareText, unique } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import { fixedPart, isUnderGlob, isUnderGlobs } from '../../base/globs.js';
import { cleanPath, folderOf, foldersAbove, joinPath, leavesRoot } from '../../base/paths.js';
import { listed } from '../../base/prose.js';
import { isExternalUrl, pathOfUrl } from '../../languages/references.js';
import { changedPaths } from '../../log/difference.js';
import { idOf } from '../../log/ids.js';
import { currentSuccessors, isInForce } from '../../log/in-force.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { PathFinder, readingsOf } from '../../log/named-paths.js';
import { citedFrom } from '../../log/outside.js';
import type { GovernedFile } from '../../report/report.js';
import type { OutsideFile } from '../../rules/drift.js';
import { readOutside } from '../drift/outside-files.js';
import { readWorkTree, requireRecords } from '../read/versions.js';
import { type Run, requireGit } from '../run.js';

interface Tie {
  record: DecisionRecord;
  reason: string;
  /** How much of the path it spells out. */
  closeness: number;
}

/** Nothing is closer than the file's own word. */
const CITED = 20_000;
const EXACT = 10_000;

/** A folder or file that a record names or links. */
type Mark = Pick<Tie, 'record' | 'reason'>;

function marksByPath({ records, byPath }: LogSet, finder: PathFinder): Map<string, Mark[]> {
  const marks = new Map<string, Mark[]>();
  for (const record of records) {
    const { names = [], links = [], scope = [] } = record.facts;
    const scoped = new Set(scope.map((glob) => fixedPart(glob)));
    for (const name of names.filter(({ path, isPassing }) => !isPassing && !scoped.has(fixedPart(path)))) {
      const path = finder.find({ record, name }) ?? readingsOf(record.path, name.path)[0] ?? '';
      // A top folder in passing, as in "under `src/`", governs nothing.
      if (name.isCentral || path.includes('/') || !name.path.includes('/'))
        addTo(marks, path, { record, reason: `names ${name.path}` });
    }
    for (const { url } of links.filter(({ url }) => !isExternalUrl(url) && pathOfUrl(url))) {
      const path = cleanPath(
        url[0] === '/' ? pathOfUrl(url).slice(1) : joinPath(folderOf(record.path), pathOfUrl(url)),
      );
      if (path && !byPath.has(path)) addTo(marks, path, { record, reason: `links to ${path}` });
    }
  }
  return marks;
}

function scopeTies(record: DecisionRecord, path: string): Tie[] {
  const { scope, enforces = [] } = record.facts;
  const tie = (label: string, globs: readonly string[]): Tie[] => {
    const glob =
      isUnderGlobs(globs, path) &&
      (globs
        .filter((one) => one[0] !== '!' && isUnderGlob(one, path))
        .sort((a, b) => fixedPart(b).length - fixedPart(a).length)[0] ??
        'every file');
    if (!glob) return [];
    const fixed = globs.includes(glob) ? fixedPart(glob).replace(/\/$/, '') : '';
    return [
      {
        record,
        reason: `${label} ${glob}`,
        closeness: fixed === path.replace(/\/$/, '') ? EXACT : fixed.length + glob.length / EXACT,
      },
    ];
  };
  return [
    ...(scope ? tie('scope', scope) : []),
    ...enforces.filter(({ pattern }) => pattern).flatMap(({ globs }) => tie('enforces a pattern on', globs)),
  ];
}

function citationTies(logs: LogSet, file: OutsideFile | undefined): Tie[] {
  const lines = new Map<DecisionRecord, number[]>();
  for (const { reference, line } of file?.citations ?? []) {
    const cited = citedFrom(logs, file?.path ?? '', reference);
    if (cited?.kind === 'record') addTo(lines, cited.record, line);
  }
  return Array.from(lines, ([record, at]) => ({
    record,
    reason: `cited on line${unique(at).length > 1 ? 's' : ''} ${listed(unique(at).map(String))}`,
    closeness: CITED,
  }));
}

function decisionsOf(logs: LogSet, ties: readonly Tie[]): GovernedFile['decisions'] {
  const byRecord = new Map<DecisionRecord, Tie[]>();
  for (const tie of ties.toSorted((a, b) => b.closeness - a.closeness || compareText(a.record.path, b.record.path))) {
    const { record, reason } = tie;
    if (isInForce(logs, record)) addTo(byRecord, record, tie);
    else if (record.status !== 'proposed')
      for (const successor of currentSuccessors(logs, record))
        addTo(byRecord, successor, { ...tie, reason: `takes the place of ${idOf(record)}: ${reason}` });
  }
  return Array.from(byRecord, ([record, own]) => {
    const { path, title, status } = record;
    return { path, id: idOf(record), title, status, reasons: unique(own.map(({ reason }) => reason)) };
  });
}

/** The decisions in force that govern each of the paths as typed, or else each staged file, most specific first. */
export async function governing(run: Run, typed: readonly string[], staged: boolean): Promise<GovernedFile[]> {
  const git = staged ? requireGit(run.repo, '--staged') : undefined;
  const { tree, logs } = await readWorkTree(run, git?.checkout.staged());
  requireRecords(run, logs);
  const given = typed.map((path) => run.repo.pathOf(path));
  const stray = given.findIndex(leavesRoot);
  if (stray >= 0) throw new UserError(`${typed[stray]} is outside the repository`);
  const [head] = git?.checkout.nextParents() ?? [];
  const before = (head && git?.history.tree(head).list()) || { files: new Map(), opaque: new Set<string>() };
  const paths = unique([...given, ...(git ? changedPaths(logs.tree, before).sort() : [])]);

  const readable = paths.filter(
    (path) => logs.tree.files.has(path) && !logs.tree.opaque.has(path) && !logs.byPath.has(path),
  );
  const files = new Map(readOutside(run, tree, logs, readable).map((file) => [file.path, file]));
  const finder = new PathFinder(logs.tree.files);
  const marks = marksByPath(logs, finder);
  const scoped = logs.records.filter(({ facts }) => facts.scope || facts.enforces);
  return paths.map((path) => {
    // With its slash, a folder is under `folder/**`.
    const isFolder = !logs.tree.files.has(path) && (finder.has(path) || typed[given.indexOf(path)]?.endsWith('/'));
    const asMatched = isFolder ? `${path}/` : path;
    const named = [path, ...foldersAbove(path)].flatMap((place) =>
      (marks.get(place) ?? []).map((mark) => ({ ...mark, closeness: place === path ? EXACT : place.length })),
    );
    const isExcepted = ({ record }: Tie): boolean =>
      !isUnderGlobs(record.facts.scope?.filter((glob) => glob[0] === '!') ?? [], asMatched);
    const ties = [
      ...citationTies(logs, files.get(path)),
      ...named.filter((tie) => !isExcepted(tie)),
      ...scoped.flatMap((record) => scopeTies(record, asMatched)),
    ];
    return { path: path || '.', decisions: decisionsOf(logs, ties) };
  });
}
