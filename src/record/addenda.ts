import { groupBy } from '../base/collections.js';
import { wordsOf } from '../base/words.js';
import type { Section } from '../formats/document.js';
import type { PlacedBlock } from '../formats/readable.js';
import { ADDENDUM_WORDS } from '../languages/en/addendum-words.js';
import { DATE_WORDS } from '../languages/en/date-words.js';
import { WORDS } from '../languages/registry.js';
import { within } from '../languages/sections.js';

// Finds addenda: sections or notes that were added to a record later and amend it, such as "Update 2024-05-01: …".

const OPENING_CHARS = 400;
/**
 * Matches a final colon that introduces what follows. Several colons (`:::`) close a callout box, so they do not match.
 */
const ENDS_WITH_COLON = /(?<!:)[:：]$/;

/** True if a section with a name such as "Update" really amends this record. The first of `blocks` is its heading. */
function amendsRecord({ name, parent }: Section, blocks: readonly PlacedBlock[], number: number | undefined): boolean {
  const [heading, first, second] = blocks;
  const amended = ADDENDUM_WORDS.ofRecord.exec(name)?.[1];
  if (amended && number !== undefined && Number(amended) !== number) return false;
  if (!heading || !first || (!second && ADDENDUM_WORDS.noneYet.test(first.text))) return false;
  const hasDate = heading.text.search(DATE_WORDS.date.for(heading.text)) >= 0;
  if (!hasDate && ADDENDUM_WORDS.runsIntoTopic.test(heading.text)) return false;
  if (!ADDENDUM_WORDS.unclearHeading.test(name) || !parent || parent.zone === 'head') return true;
  // Inside another section, "Updates" may be about a product. Count it as an addendum only if it has a date.
  const isDated = ({ text }: PlacedBlock): boolean =>
    ADDENDUM_WORDS.opensWithDate.test(text) || ADDENDUM_WORDS.dated.test(text.slice(0, OPENING_CHARS));
  return hasDate || (parent.zone !== 'options' && blocks.some(isDated));
}

/** Returns `note` if the block starts a later note, or `caption` if it only introduces the note that follows it. */
function noteKindOf(block: PlacedBlock): 'note' | 'caption' | undefined {
  const { kind, text, section, passage, depth } = block;
  if (kind !== 'paragraph') return undefined;
  const dated = ADDENDUM_WORDS.dated.exec(text.slice(0, OPENING_CHARS));
  if (!dated) {
    // Next to other labelled lines, "Update:" may be an operation, as between "Create:" and "Delete:".
    const isAmongLabels = [passage?.previous, passage?.next].some((one) => one?.label && !passage?.quoted);
    const mayBeNote = !depth && section?.zone !== 'options' && !isAmongLabels;
    return mayBeNote && ADDENDUM_WORDS.undated.test(text.slice(0, OPENING_CHARS)) ? 'note' : undefined;
  }
  // Skip the entries of a changelog: it lists every edit of the text, not only amendments.
  if (within(section, ({ name }) => WORDS.dates.history.test(name))) return undefined;
  const rest = text.slice(dated[0].length);
  const isNoun = dated.groups?.noun !== undefined;
  if (ADDENDUM_WORDS.onlyCredit.test(rest) || (isNoun && ADDENDUM_WORDS.runsOn.test(rest) && !dated[0].endsWith(')')))
    return undefined;
  if (wordsOf(rest).length) return ENDS_WITH_COLON.test(text) ? 'caption' : 'note';
  // Nothing follows the date. "Updated: 2021-03-04" is then an ordinary field, and not the caption of a note.
  return ENDS_WITH_COLON.test(text) || (isNoun && !/[:：]/.test(text)) ? 'caption' : undefined;
}

/**
 * Returns the blocks of each later note. A note includes the rest of its quotation or callout box, the list items
 * nested in it, and the block that its caption introduces.
 */
function findNotes(blocks: readonly PlacedBlock[]): PlacedBlock[][] {
  const kinds = blocks.map(noteKindOf);
  return blocks.flatMap((first, start) => {
    if (!kinds[start]) return [];
    const isSetApart = ({ passage }: PlacedBlock): boolean => Boolean(passage?.quoted || passage?.isBoxed);
    const belongs = (block: PlacedBlock | undefined, at: number): boolean =>
      block !== undefined &&
      block.section === first.section &&
      block.kind !== 'heading' &&
      !kinds[at] &&
      ((isSetApart(first) && isSetApart(block)) ||
        ((first.depth || kinds[start] === 'caption') && (block.depth ?? 0) > (first.depth ?? 0)) ||
        (kinds[start] === 'caption' && at === start + 1));
    let end = start + 1;
    while (belongs(blocks[end], end)) end++;
    return [blocks.slice(start, end)];
  });
}

/**
 * Returns the blocks of each addendum, starting with its heading or first paragraph. `number` is the record's number.
 */
export function findAddenda(blocks: readonly PlacedBlock[], number?: number): PlacedBlock[][] {
  const named = groupBy(blocks, ({ section }) => within(section, ({ name }) => WORDS.sections.addendum.test(name)));
  const sections = [...named].flatMap(([section, own]) => (section && amendsRecord(section, own, number) ? [own] : []));
  const taken = new Set(sections.flat());
  const notes = findNotes(blocks.filter((block) => !taken.has(block)));
  return [...sections, ...notes].sort(([a], [b]) => (a?.start ?? 0) - (b?.start ?? 0));
}
