import { groupBy, unique, uniqueBy } from '../../base/collections.js';
import { LIMITS } from '../../base/limits.js';
import { listed, shorten, squeeze } from '../../base/prose.js';
import { isDocument, withEachExtension } from '../../formats/registry.js';
import { Source } from '../../formats/source.js';
import { counterpartLog, documentsOnlyIn } from '../../log/identity.js';
import { resolveLink } from '../../log/links.js';
import { lookUp } from '../../log/lookup.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { type FoundId, findFileName, findId, searchWords } from '../../record/citations/ids.js';
import { relationsOf } from '../../record/facts.js';
import { waives, waivesInText } from '../../record/waivers.js';
import type { Citation, Removal } from '../../rules/rule.js';
import { filesHolding, type Version } from '../read/versions.js';
import type { Run } from '../run.js';
import type { Baseline } from './baseline.js';

// The records that a change has deleted, and where the tree still cites them.

type Citations = Map<DecisionRecord, Citation[]>;

/** Records are read by their facts, so that an example in a code block cites nothing. */
function citationsInRecords(logs: LogSet, found: Citations): void {
  const gone = [...found.keys()];
  const byPath = new Map(gone.map((record) => [record.path, record]));
  const byNumber = groupBy(gone, (record) => record.number);
  for (const from of [...logs.records, ...logs.indexPages]) {
    const { path, facts } = from;
    // A waiver excuses its own citation, and no other.
    const cite = (record: DecisionRecord, line: number, column: number, message: string, doubtful = false): void => {
      if (!waives(facts, line, 'removed-record')) found.get(record)?.push({ path, line, column, message, doubtful });
    };
    for (const { url, line, column } of facts.links ?? []) {
      const target = resolveLink(logs, path, url);
      const spellings = target.kind === 'broken' ? [target.path, ...withEachExtension(target.path)] : [];
      const record = spellings.map((spelling) => byPath.get(spelling)).find(Boolean);
      if (record) cite(record, line, column, url);
    }
    if (!('log' in from)) continue;
    const claimed = relationsOf(from.facts).flatMap(({ newer, older, line, column }) =>
      [newer, older].flatMap((party) => (party === 'self' || party.url ? [] : { ...party, line, column })),
    );
    for (const { line, column, ...reference } of [...(from.facts.mentions ?? []), ...claimed]) {
      const record = byNumber
        .get(reference.number ?? -1)
        ?.find(({ log }) => log.root === from.log.root || logs.logs.length === 1);
      if (!record) continue;
      // With its number free, the id can only have meant the deleted record.
      const lookup = lookUp(logs, from, reference);
      const isOrphan =
        lookup.kind === 'missing' ||
        (lookup.kind === 'found' && lookup.records.every(({ log }) => log.folder !== from.log.folder));
      if (isOrphan) cite(record, line, column, `cites ${record.name.stem}`, 'foreign' in reference);
    }
  }
}

/** In a program, a string that holds the name and no folder may be a file that the program makes. */
function isBareLiteral(path: string, text: string, { start }: FoundId): boolean {
  return (
    !isDocument(path) &&
    !/\.(?:json|ya?ml|toml)$/.test(path) &&
    /[=(,]\s*["']$/.test(text.slice(Math.max(0, start - 20), start))
  );
}

/** Git's search slows with every word, so past this many it looks for any digit of theirs. */
const MOST_WORDS = 50;

function searchWordsFor(gone: readonly DecisionRecord[]): string[] {
  const words = unique(gone.flatMap(searchWords));
  return words.length > MOST_WORDS ? unique(words.map((word) => /\d/.exec(word)?.[0] ?? word)) : words;
}

/** Gives those of these records that a text can name: its number is there, or it has none to go by. */
function suspectFinder(gone: readonly DecisionRecord[]): (text: string) => DecisionRecord[] {
  const byNumber = groupBy(gone, ({ number, name }) =>
    name.number === number && !name.prefix.endsWith(' ') ? number : null,
  );
  return (text) =>
    [null, ...unique(text.match(/\d+/g)?.map(Number) ?? [])].flatMap((number) => byNumber.get(number) ?? []);
}

function citationsInOtherFiles(run: Run, { tree, logs }: Version, found: Citations): void {
  const gone = [...found.keys()];
  const isStillHeld = ({ number }: DecisionRecord): boolean => logs.logs.some((log) => log.byNumber.has(number ?? -1));
  const hasNamesake = ({ name }: DecisionRecord): boolean => logs.byStem().has(name.stem.toLowerCase());
  const mayBeNamedIn = suspectFinder(gone);
  for (const [path, text] of filesHolding(run, tree, searchWordsFor(gone))) {
    if (logs.byPath.has(path) || logs.templates.includes(path)) continue;
    const source = new Source(text);
    const isWaived = waivesInText(source, 'removed-record');
    for (const record of mayBeNamedIn(text)) {
      const spans: FoundId[] = [
        ...(hasNamesake(record) ? [] : findFileName(text, record)).map((span) => ({
          ...span,
          doubtful: isBareLiteral(path, text, span),
        })),
        ...(isStillHeld(record) || !text.includes(String(record.number)) ? [] : findId(path, text, record)),
      ];
      for (const { start, doubtful = false } of spans) {
        const { line, column } = source.locate(start);
        if (isWaived(line)) continue;
        const words = text.slice(start - Math.min(column - 1, 60), start + 100).split('\n')[0] ?? '';
        found.get(record)?.push({ path, line, column, message: shorten(squeeze(words), 100), doubtful });
      }
    }
  }
}

function findCitations(run: Run, version: Version, gone: readonly DecisionRecord[]): Citations {
  const found: Citations = new Map(gone.map((record) => [record, []]));
  citationsInRecords(version.logs, found);
  citationsInOtherFiles(run, version, found);
  for (const [record, places] of found) {
    const sure = places.filter(({ doubtful }) => !doubtful);
    const onePerLine = uniqueBy(sure.length ? sure : places, ({ path, line }) => `${path}:${line}`);
    found.set(record, onePerLine);
  }
  return found;
}

export function findRemovals(run: Run, now: Version, baselines: readonly Baseline[]): Removal[] {
  const moved = new Set(baselines.flatMap(({ removed, pathNow }) => removed.filter(pathNow)));
  const isStillThere = (record: DecisionRecord): boolean =>
    moved.has(record) || Boolean(counterpartLog(record.log, now.logs)?.reserved.has(record.number ?? -1));
  const deleted = baselines
    .filter((baseline) => baseline.isAncestor)
    .flatMap(({ removed, commit }) =>
      removed.filter((record) => !isStillThere(record)).map((record) => ({ record, revision: commit.slice(0, 12) })),
    );
  const removals = [...new Map(deleted.map((removal) => [removal.record.path, removal])).values()];
  if (!removals.length) return [];
  const gone = removals.map(({ record }) => record);
  const earlierTrees = baselines.map(({ logs }) => logs.tree);
  if (gone.length * documentsOnlyIn(now.logs.tree, earlierTrees).length > LIMITS.textPairs)
    run.notes.add(
      `the change adds too many documents to compare their texts, so only names and titles show that these did not move: ${listed(gone.map(({ path }) => path))}`,
    );
  const citations = findCitations(run, now, gone);
  for (const baseline of baselines) {
    // Where the other side of a merge did the deleting, the citations that it left behind are its own fault.
    const theirs = gone.filter(({ path }) => !baseline.tree.list().files.has(path));
    for (const [record, places] of theirs.length ? findCitations(run, baseline, theirs) : []) {
      const paths = new Set(places.map(({ path }) => path));
      citations.set(record, citations.get(record)?.filter(({ path }) => !paths.has(path)) ?? []);
    }
  }
  return removals.map((removal) => ({ ...removal, citations: citations.get(removal.record) ?? [] }));
}
