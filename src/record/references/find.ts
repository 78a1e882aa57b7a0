import { uniqueBy } from '../../base/collections.js';
import { containing, type Span } from '../../base/spans.js';
import type { Document } from '../../formats/document.js';
import { ONLY_LIST_SEPARATORS } from '../../languages/en/record-words.js';
import { CITES_NEXT, CONTINUES_ID_LIST, GIVES_EXAMPLE } from '../../languages/en/reference-words.js';
import { addressBehind, logNamesAround, ownerOf } from '../../languages/owners.js';
import { mayBeIetf } from '../../languages/proposals.js';
import { endsRange, idCandidates, paddedNumbers, type ReferenceCandidate } from './ids.js';
import { addressesIn, linksIn, numbersInFields, placementsInDocument } from './in-document.js';
import { pathCandidates } from './paths.js';
import type { PlacementFinder, ReferencePlacement, WrittenReference } from './reference.js';

// The reference scanner for all kinds of file. It finds text that looks like a reference, and records what its position
// and the words around it say about it.

const REACH = 300;
const HAS_EXTENSION = /\.[a-z]{2,8}$/i;

function wordsAround(
  text: string,
  { start, end }: ReferenceCandidate,
  { bounds, context }: ReferencePlacement,
): [string, string] {
  const before = text.slice(Math.max(bounds?.start ?? 0, start - 100), start);
  const after = text.slice(end, Math.min(bounds?.end ?? Infinity, end + REACH));
  if (context === 'prose' || bounds || !before.includes('\n')) return [before, after];
  // In source code, use the previous line only if the same comment continues from it. Otherwise use this line alone.
  const [above = '', own = ''] = before.split(/\r?\n/).slice(-2);
  const mark = /^\s*(#|\/\/|\*) +$/.exec(own)?.[1];
  return [mark && above.includes(`${mark} `) ? `${above} ` : own, after];
}

/**
 * Turns a candidate into a reference, and adds what the words around it say: a doubt, a repository or a log name.
 * `previous` is the reference before it, because the ids in a list share the repository and log of the first.
 */
function toReference(
  text: string,
  found: ReferenceCandidate,
  placement: ReferencePlacement,
  previous?: WrittenReference,
): WrittenReference {
  const { context, linkedTo = found.linkedTo, mayBeMadeUp = found.mayBeMadeUp } = placement;
  const { start, end, digits, number, series, suffix, bare, url, file, doubt } = found;
  // List every property, so that all references have one object shape. That is several times faster than a spread.
  const reference: WrittenReference = {
    start,
    end,
    digits,
    number,
    series,
    suffix,
    bare,
    url,
    file,
    doubt,
    context,
    linkedTo,
    mayBeMadeUp,
  };
  if (linkedTo !== undefined && placement.doubt === undefined) return reference;
  const [before, after] = wordsAround(text, found, placement);
  const isId = found.number !== undefined;
  const gap = isId && previous && found.start - previous.end < 60 ? text.slice(previous.end, found.start) : undefined;
  const first = gap !== undefined && CONTINUES_ID_LIST.test(gap) ? previous : undefined;

  const isWeak = placement.doubt === 'quoted' || (!placement.doubt && found.bare !== undefined);
  const isListed = first !== undefined && !first.doubt && ONLY_LIST_SEPARATORS.test(gap ?? '');
  const isCited = isWeak && (placement.listsRecords || isListed || CITES_NEXT.test(before));
  const doubtFromPlacement = isCited ? undefined : isWeak ? (placement.doubt ?? 'bare number') : placement.doubt;
  if (doubtFromPlacement === 'example' || doubtFromPlacement === 'test data')
    return Object.assign(reference, { doubt: doubtFromPlacement });
  reference.doubt = found.doubt ?? doubtFromPlacement ?? (GIVES_EXAMPLE.test(before.slice(-40)) ? 'quoted' : undefined);
  if (isId && endsRange(before, after)) reference.endsRange = true;
  if (isId) reference.around = before.slice(-40) + after.slice(0, 40);
  if (isId && found.bare === undefined) reference.linkedTo ??= addressBehind(after, found.number);

  const owner = found.url === undefined ? ownerOf(before, after) : undefined;
  reference.repository = owner?.name ?? first?.repository;
  if (isId) {
    // A bare number in a list inherits the log names before it. A full id may be of another log, so mark them with "?".
    const carried = digits?.start === start ? first?.logNames : first?.logNames?.replace(/([\w-]+)[:?]?/g, '$1?');
    reference.logNames = [logNamesAround(before, after), carried].filter(Boolean).join(' ').slice(0, 120) || undefined;
  }
  if (reference.repository && !owner?.isSure) reference.doubt = found.doubt ?? 'repository';
  if (series && digits && mayBeIetf(series, text.slice(digits.start, digits.end)))
    reference.doubt ??= 'internet standard';
  return reference;
}

/**
 * Finds the ids and paths in a text. `numbers` are extra candidates: numbers that need no "ADR" in this kind of file.
 * If two candidates have the same digits, the first one is used.
 */
export function findReferences(
  text: string,
  placementAt: PlacementFinder,
  isProse: boolean,
  numbers: readonly ReferenceCandidate[] = [],
  addresses: readonly Span[] = [],
): WrittenReference[] {
  const paths = pathCandidates(text, addresses);
  // Collect the spans of file names and addresses, because an id inside one is not a separate reference.
  const whole = paths.filter(({ url, file = '', mayBeMadeUp }) => url || (HAS_EXTENSION.test(file) && !mayBeMadeUp));
  const rows = new Map(numbers.map(({ start, linkedTo }) => [start, linkedTo]));
  const ids = uniqueBy(idCandidates(text, isProse).concat(numbers), ({ digits }) => digits?.start)
    .filter(({ start }) => !containing(whole, start))
    .sort((a, b) => a.start - b.start);
  const references: WrittenReference[] = [];
  for (const found of ids.concat(paths)) {
    found.linkedTo ??= rows.get(found.digits?.start ?? -1);
    const placement = placementAt(found);
    if (placement) references.push(toReference(text, found, placement, references.at(-1)));
  }
  return references;
}

/** Returns all references in a parsed document: first the links, then the ids and the paths. */
export function referencesInDocument(document: Document, more: readonly ReferenceCandidate[] = []): WrittenReference[] {
  const { text } = document.source;
  const numbers = more.concat(numbersInFields(document), paddedNumbers(text));
  return linksIn(document).concat(
    findReferences(text, placementsInDocument(document), true, numbers, addressesIn(document)),
  );
}
