import { groupBy } from '../base/collections.js';
import { wordsOf } from '../base/words.js';
import type { Section } from '../formats/document.js';
import type { PlacedBlock } from '../formats/readable.js';
import { ADDENDUM_WORDS } from '../languages/en/addendum-words.js';
import { DATE_WORDS } from '../languages/en/date-words.js';
import { WORDS } from '../languages/registry.js';
import { within } from '../languages/sections.js';

// Where a record has changed its own mind: in a section, or in a paragraph that opens as a later note does.

const OPENING_CHARS = 400;
/** Several colons close a box. */
const LEADS_IN = /(?<!:)[:：]$/;

/** `blocks` have its heading first. */
function amendsRecord({ name, parent }: Section, blocks: readonly PlacedBlock[], number: number | undefined): boolean {
  const [heading, first, second] = blocks;
  const amended = ADDENDUM_WORDS.ofRecord.exec(name)?.[1];
  if (amended && number !== undefined && Number(amended) !== number) return false;
  if (!heading || !first || (!second && ADDENDUM_WORDS.noneYet.test(first.text))) return false;
  const hasDate = heading.text.search(DATE_WORDS.date.for(heading.text)) >= 0;
  if (!hasDate && ADDENDUM_WORDS.runsIntoTopic.test(heading.text)) return false;
  if (!ADDENDUM_WORDS.unclearHeading.test(name) || !parent || parent.zone === 'head') return true;
  // Inside another section, only a date shows that "Updates" are those of the record.
  const isDated = ({ text }: PlacedBlock): boolean =>
    ADDENDUM_WORDS.opensWithDate.test(text) || ADDENDUM_WORDS.dated.test(text.slice(0, OPENING_CHARS));
  return hasDate || (parent.zone !== 'options' && blocks.some(isDated));
}

/** Whether it opens a later note, and if so whether it is only the caption of what follows. */
function noteAt(block: PlacedBlock): 'note' | 'caption' | undefined {
  const { kind, text, section, passage, depth } = block;
  if (kind !== 'paragraph') return undefined;
  const dated = ADDENDUM_WORDS.dated.exec(text.slice(0, OPENING_CHARS));
  if (!dated) {
    // Among other labels, "Update:" may stand between "Create:" and "Delete:".
    const isAmongLabels = [passage?.previous, passage?.next].some((one) => one?.label && !passage?.quoted);
    const mayBeNote = !depth && section?.zone !== 'options' && !isAmongLabels;
    return mayBeNote && ADDENDUM_WORDS.undated.test(text.slice(0, OPENING_CHARS)) ? 'note' : undefined;
  }
  // A changelog has an entry for every change to the text.
  if (within(section, ({ name }) => WORDS.dates.history.test(name))) return undefined;
  const rest = text.slice(dated[0].length);
  const isNoun = dated.groups?.noun !== undefined;
  if (ADDENDUM_WORDS.onlyCredit.test(rest) || (isNoun && ADDENDUM_WORDS.runsOn.test(rest) && !dated[0].endsWith(')')))
    return undefined;
  if (wordsOf(rest).length) return LEADS_IN.test(text) ? 'caption' : 'note';
  // "Updated: 2021-03-04" is a field.
  return LEADS_IN.test(text) || (isNoun && !/[:：]/.test(text)) ? 'caption' : undefined;
}

/** A note takes in the rest of its quotation or box, the items that are nested in it, and what its colon leads to. */
function findNotes(blocks: readonly PlacedBlock[]): PlacedBlock[][] {
  const kinds = blocks.map(noteAt);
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

/** Each part that amends the record in place, with its heading or its opening paragraph first. `number` is the record's own. */
export function findAddenda(blocks: readonly PlacedBlock[], number?: number): PlacedBlock[][] {
  const named = groupBy(blocks, ({ section }) => within(section, ({ name }) => WORDS.sections.addendum.test(name)));
  const sections = [...named].flatMap(([section, own]) => (section && amendsRecord(section, own, number) ? [own] : []));
  const taken = new Set(sections.flat());
  const notes = findNotes(blocks.filter((block) => !taken.has(block)));
  return [...sections, ...notes].sort(([a], [b]) => (a?.start ?? 0) - (b?.start ?? 0));
}
