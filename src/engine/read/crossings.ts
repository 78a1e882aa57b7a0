import { groupBy } from '../../base/collections.js';
import { escapeRegExp } from '../../base/patterns.js';
import { applySplices } from '../../base/spans.js';
import { formatOf } from '../../formats/registry.js';
import type { Claim, Party } from '../../languages/claim.js';
import { isRetired } from '../../languages/status.js';
import { isExplained } from '../../log/glosses.js';
import type { DecisionRecord, LogSet, Relation } from '../../log/model.js';
import { citedRecord } from '../../log/references/resolution.js';
import { resolveReference } from '../../log/references/resolve.js';
import { readRecordText } from '../../record/read.js';
import { scanFile } from '../../record/references/scan.js';
import { textsIn } from '../../repo/tree.js';
import type { Version } from './versions.js';

// The supersessions and amendments between our records and external ones. The reader of claims sees one file, and so cannot
// know that "org ADR-4" names a record. So each such reference is given an ordinary id, and the text is read again.

/** No log has such a number. */
const FIRST_STAND_IN = 9_000_000;

/** " (org)" or " in the org log", behind any marks that close the id. */
const nameBehind = (names: string): RegExp =>
  new RegExp(
    String.raw`^([*\x60]*)\s(?:\((?:${names})\)|(?:in|of|from) (?:the )?(?:${names})(?![\w-])(?: (?:log|repo|repository)\b)?)`,
    'i',
  );

/** The text with a stand-in for each reference to an external record, and those records in their order. */
function withStandIns(logs: LogSet, path: string, written: string): { text: string; records: DecisionRecord[] } {
  const { source, references } = scanFile(path, written);
  const records: DecisionRecord[] = [];
  let done = 0;
  const splices = references
    .toSorted((a, b) => a.start - b.start || b.end - a.end)
    .flatMap((reference) => {
      const found = reference.start < done ? undefined : resolveReference(logs, path, reference).external?.();
      const record = found && citedRecord(found);
      if (!record) return [];
      const names = [reference.repository, record.log.external?.name].flatMap((name) =>
        name ? escapeRegExp(name) : [],
      );
      const before = source.text.slice(Math.max(done, reference.start - 100), reference.start);
      const qualifier = names.length
        ? new RegExp(`(?:${names.join('|')})[:/# ]\\W{0,2}$`, 'i').exec(before)?.[0]
        : undefined;
      const after = source.text.slice(reference.end, reference.end + 100);
      const [behind = '', marks = ''] = (names.length && nameBehind(names.join('|')).exec(after)) || [];
      done = reference.end + behind.length;
      const id = `ADR-${FIRST_STAND_IN + records.push(record) - 1}`;
      const text = `${qualifier?.replace(/^.*[:/# ]/, '') ?? ''}${id}${marks}`;
      return { start: reference.start - (qualifier?.length ?? 0), end: done, text };
    });
  return { text: applySplices(source.text, splices), records };
}

export function crossingsIn(logs: LogSet, author: DecisionRecord, written: string): Relation[] {
  const { text, records } = withStandIns(logs, author.path, written);
  const { claims = [], amendments = [] } = records.length ? readRecordText(text, formatOf(author.path)) : {};
  const recordOf = (party: Party): DecisionRecord | undefined =>
    party === 'self' ? author : records[(party.number ?? 0) - FIRST_STAND_IN];
  const relationOf = (kind: Relation['kind'], claim: Claim): Relation | [] => {
    const [newer, older] = [recordOf(claim.newer), recordOf(claim.older)];
    if (!newer || !older || (newer === author) === (older === author)) return [];
    // An exception ends with the record that makes it.
    if (newer === author && isRetired(author.status)) return [];
    const partial = kind === 'amends' || claim.partial;
    const isDirect = !claim.hedged && !claim.inferred && (claim.plain || partial || claim.source !== 'prose');
    const certain = isDirect && isExplained(claim, partial, newer, older);
    const reason = certain ? 'our record says so' : 'its wording is not plain';
    const state = newer.status === 'proposed' ? 'pending' : 'effective';
    return {
      kind,
      newer,
      older,
      partial,
      state,
      certain,
      reason,
      claims: [{ claim, author, partial, sure: true, plain: false }],
    };
  };
  const stated = [
    ...claims.flatMap((claim) => relationOf('supersedes', claim)),
    ...amendments.flatMap((claim) => relationOf('amends', claim)),
  ];
  // Where a record says it twice, a certain statement counts, and of those one that is partial.
  const weight = ({ certain, partial }: Relation): number => Number(certain) * 2 + Number(partial);
  const byPair = groupBy(
    stated,
    ({ kind, newer, older }) => `${kind} ${records.indexOf(newer)} ${records.indexOf(older)}`,
  );
  return [...byPair.values()].flatMap((same) => same.sort((a, b) => weight(b) - weight(a)).slice(0, 1));
}

/** The version, with those relations. Only a record that refers to an external log is read for them. */
export function withCrossings({ tree, logs }: Version): Version {
  const citesExternal = ({ path, facts: { mentions = [], links = [] } }: DecisionRecord): boolean =>
    [...mentions, ...links].some((clues) => resolveReference(logs, path, clues).external);
  const authors = logs.records.filter(citesExternal).map(({ path }) => path);
  const crossings = Array.from(textsIn(tree, authors)).flatMap(([path, text]) => {
    const author = logs.byPath.get(path);
    return author ? crossingsIn(logs, author, text) : [];
  });
  return crossings.length ? { tree, logs: { ...logs, crossings } } : { tree, logs };
}
