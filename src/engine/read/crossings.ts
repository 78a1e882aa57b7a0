import { groupBy } from '../../base/collections.js';
import { escapeRegExp } from '../../base/patterns.js';
import { applySplices } from '../../base/spans.js';
import { formatOf } from '../../formats/registry.js';
import type { Claim, ClaimParty } from '../../languages/claim.js';
import { logNameAfterId } from '../../languages/en/name-words.js';
import { isRetired } from '../../languages/status.js';
import { isExplained } from '../../log/glosses.js';
import type { DecisionRecord, LogSet, Relation } from '../../log/model.js';
import { citedRecord } from '../../log/references/resolution.js';
import { resolveReference } from '../../log/references/resolve.js';
import { readRecordText } from '../../record/read.js';
import { scanFile } from '../../record/references/scan.js';
import { textsIn } from '../../repo/tree.js';
import type { Version } from './versions.js';

// Finds the supersessions and amendments between our records and external ones ("crossings"). The claim parser sees
// only one file, so it cannot know that "org ADR-4" names a record. Each such reference is therefore replaced with an
// ordinary placeholder id, and the text is parsed again.

/** The first placeholder number. It is too high to occur in a real log. */
const FIRST_PLACEHOLDER = 9_000_000;

/**
 * Replaces each reference to an external record with a placeholder id. `records` lists those records in the same order.
 */
function withPlaceholders(logs: LogSet, path: string, written: string): { text: string; records: DecisionRecord[] } {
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
      const [behind = '', marks = ''] = (names.length && logNameAfterId(names.join('|')).exec(after)) || [];
      done = reference.end + behind.length;
      const id = `ADR-${FIRST_PLACEHOLDER + records.push(record) - 1}`;
      const text = `${qualifier?.replace(/^.*[:/# ]/, '') ?? ''}${id}${marks}`;
      return { start: reference.start - (qualifier?.length ?? 0), end: done, text };
    });
  return { text: applySplices(source.text, splices), records };
}

/** The relations with external records that `written`, the text of the record `author`, states. */
export function crossingsIn(logs: LogSet, author: DecisionRecord, written: string): Relation[] {
  const { text, records } = withPlaceholders(logs, author.path, written);
  const { claims = [], amendments = [] } = records.length ? readRecordText(text, formatOf(author.path)) : {};
  const recordOf = (party: ClaimParty): DecisionRecord | undefined =>
    party === 'self' ? author : records[(party.number ?? 0) - FIRST_PLACEHOLDER];
  const relationOf = (kind: Relation['kind'], claim: Claim): Relation | [] => {
    const [newer, older] = [recordOf(claim.newer), recordOf(claim.older)];
    if (!newer || !older || (newer === author) === (older === author)) return [];
    // An exception to an external record ends when our record that makes it is retired.
    if (newer === author && isRetired(author.status)) return [];
    const partial = kind === 'amends' || claim.partial;
    const isDirect = !claim.hedged && !claim.inferred && (claim.plain || partial || claim.source !== 'prose');
    const certain = isDirect && isExplained(claim, partial, newer, older);
    const reason = certain ? 'our record says so' : 'its wording does not state this clearly';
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
  // If a record states a relation twice, prefer a certain statement, and then a partial one.
  const weight = ({ certain, partial }: Relation): number => Number(certain) * 2 + Number(partial);
  const byPair = groupBy(
    stated,
    ({ kind, newer, older }) => `${kind} ${records.indexOf(newer)} ${records.indexOf(older)}`,
  );
  return [...byPair.values()].flatMap((same) => same.sort((a, b) => weight(b) - weight(a)).slice(0, 1));
}

/** Adds the relations with external records to the version. Reads only the records that refer to an external log. */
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
