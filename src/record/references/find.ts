import { uniqueBy } from '../../base/collections.js';
import { containing, type Span } from '../../base/spans.js';
import type { Document } from '../../formats/document.js';
import { CITES_NEXT, GIVES_EXAMPLE, LIST_GOES_ON } from '../../languages/en/reference-words.js';
import { addressBehind, logNamesAround, ownerOf } from '../../languages/owners.js';
import { mayBeIetf } from '../../languages/proposals.js';
import { type Candidate, endsRange, idCandidates, paddedNumbers } from './ids.js';
import { addressesIn, linksIn, numbersInFields, settingsInDocument } from './in-document.js';
import { pathCandidates } from './paths.js';
import type { Setting, SettingFinder, WrittenReference } from './reference.js';

// The one scanner. It finds what is written like a reference, and notes what its place and the words around it say.

const REACH = 300;
const HAS_EXTENSION = /\.[a-z]{2,8}$/i;

function wordsAround(text: string, { start, end }: Candidate, { bounds, context }: Setting): [string, string] {
  const before = text.slice(Math.max(bounds?.start ?? 0, start - 100), start);
  const after = text.slice(end, Math.min(bounds?.end ?? Infinity, end + REACH));
  if (context === 'prose' || bounds || !before.includes('\n')) return [before, after];
  // A comment may go on in the next line. Any other line of a program ends what it says.
  const [above = '', own = ''] = before.split(/\r?\n/).slice(-2);
  const mark = /^\s*(#|\/\/|\*) +$/.exec(own)?.[1];
  return [mark && above.includes(`${mark} `) ? `${above} ` : own, after];
}

/** `previous` is the id before it. In a list, each id belongs where the first does. */
function weighed(text: string, found: Candidate, setting: Setting, previous?: WrittenReference): WrittenReference {
  const { context, linkedTo = found.linkedTo, mayBeMadeUp = found.mayBeMadeUp } = setting;
  const { start, end, digits, number, series, suffix, bare, url, file, doubt } = found;
  // One shape for all, which is several times faster to make and to read than a copy.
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
  if (linkedTo !== undefined && setting.doubt === undefined) return reference;
  const [before, after] = wordsAround(text, found, setting);
  const isId = found.number !== undefined;
  const gap = isId && previous && found.start - previous.end < 60 ? text.slice(previous.end, found.start) : undefined;
  const first = gap !== undefined && LIST_GOES_ON.test(gap) ? previous : undefined;

  const isWeak = setting.doubt === 'quoted' || (!setting.doubt && found.bare !== undefined);
  const isListed = first !== undefined && !first.doubt && /^(?:\W|and|or)+$/.test(gap ?? '');
  const isCited = isWeak && (setting.listsRecords || isListed || CITES_NEXT.test(before));
  const byPlace = isCited ? undefined : isWeak ? (setting.doubt ?? 'bare number') : setting.doubt;
  if (byPlace === 'example' || byPlace === 'test data') return Object.assign(reference, { doubt: byPlace });
  reference.doubt = found.doubt ?? byPlace ?? (GIVES_EXAMPLE.test(before.slice(-40)) ? 'quoted' : undefined);
  if (isId && endsRange(before, after)) reference.endsRange = true;
  if (isId) reference.around = before.slice(-40) + after.slice(0, 40);
  if (isId && found.bare === undefined) reference.linkedTo ??= addressBehind(after, found.number);

  const owner = found.url === undefined ? ownerOf(before, after) : undefined;
  reference.repository = owner?.name ?? first?.repository;
  if (isId) {
    // An id that is whole by itself may as well leave the list's log.
    const carried = digits?.start === start ? first?.logNames : first?.logNames?.replace(/([\w-]+)[:?]?/g, '$1?');
    reference.logNames = [logNamesAround(before, after), carried].filter(Boolean).join(' ').slice(0, 120) || undefined;
  }
  if (reference.repository && !owner?.isSure) reference.doubt = found.doubt ?? 'repository';
  if (series && digits && mayBeIetf(series, text.slice(digits.start, digits.end)))
    reference.doubt ??= 'internet standard';
  return reference;
}

/** `numbers` are those that need no "ADR" in this kind of file. Of two ways to read the same digits, the first counts. */
export function findReferences(
  text: string,
  settingAt: SettingFinder,
  isProse: boolean,
  numbers: readonly Candidate[] = [],
  addresses: readonly Span[] = [],
): WrittenReference[] {
  const paths = pathCandidates(text, addresses);
  // The id in a file's name or an address is no second reference.
  const whole = paths.filter(({ url, file = '', mayBeMadeUp }) => url || (HAS_EXTENSION.test(file) && !mayBeMadeUp));
  const rows = new Map(numbers.map(({ start, linkedTo }) => [start, linkedTo]));
  const ids = uniqueBy(idCandidates(text, isProse).concat(numbers), ({ digits }) => digits?.start)
    .filter(({ start }) => !containing(whole, start))
    .sort((a, b) => a.start - b.start);
  const references: WrittenReference[] = [];
  for (const found of ids.concat(paths)) {
    found.linkedTo ??= rows.get(found.digits?.start ?? -1);
    const setting = settingAt(found);
    if (setting) references.push(weighed(text, found, setting, references.at(-1)));
  }
  return references;
}

/** The links come first, and then the ids and the paths. */
export function referencesInDocument(document: Document, more: readonly Candidate[] = []): WrittenReference[] {
  const { text } = document.source;
  const numbers = more.concat(numbersInFields(document), paddedNumbers(text));
  return linksIn(document).concat(
    findReferences(text, settingsInDocument(document), true, numbers, addressesIn(document)),
  );
}
