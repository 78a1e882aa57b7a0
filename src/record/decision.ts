import type { Section } from '../formats/document.js';
import type { Inline } from '../formats/inline.js';
import type { PlacedBlock } from '../formats/readable.js';
import { isProposalSeries } from '../languages/proposals.js';
import { WORDS } from '../languages/registry.js';
import { jobOf, within } from '../languages/sections.js';
import type { QuoteSource } from './prose.js';

// Where a record says what was decided.

export interface Decision {
  source: QuoteSource;
  blocks: PlacedBlock[];
}

/** The blocks of the sections that pass the test, without what is nested in them and has another job. */
function under(blocks: readonly PlacedBlock[], isWanted: (section: Section) => boolean): PlacedBlock[] {
  const found = blocks.filter(({ section }) => {
    const home = within(section, isWanted);
    const isAside = (part: Section): boolean =>
      part.level > (home?.level ?? 0) && WORDS.sections.beside.test(part.name);
    return home && !within(section, isAside);
  });
  return found.some(({ kind }) => kind !== 'heading') ? found : [];
}

/** Each option may have a proposal or a verdict of its own. */
const isOfOption = ({ parent }: Section): boolean => parent?.zone === 'options';

/** A paragraph that opens with "Decision:", up to the next such label. */
function labelled(blocks: readonly PlacedBlock[]): PlacedBlock[] {
  // In the header of a PEP, "Resolution" only says where the decision was announced.
  const hasHeader = isProposalSeries(blocks[0]?.passage?.label);
  const first = blocks.findIndex(
    (block) => WORDS.sections.decisionLabel.test(block.passage?.label ?? '') && !(hasHeader && isHead(block)),
  );
  const { section, depth = 0 } = blocks[first] ?? {};
  const ends = (block: PlacedBlock, index: number): boolean =>
    index > first && (block.section !== section || (block.passage?.label !== undefined && (block.depth ?? 0) <= depth));
  const end = blocks.findIndex(ends);
  return first < 0 ? [] : blocks.slice(first, end < 0 ? undefined : end);
}

/** A field about the record, or a part of its status or links. */
export function isHead({ section, passage }: PlacedBlock): boolean {
  return section
    ? section.zone === 'head'
    : Boolean(passage && (passage.row ?? passage.label ?? (passage.listDepth && passage.lead?.label)));
}

/** `blocks` are without the record's addenda. */
export function findDecision(blocks: readonly PlacedBlock[]): Decision {
  const { decisionPart, decidedOption, summary } = WORDS.sections;
  const places: [QuoteSource, () => PlacedBlock[]][] = [
    ['decision', () => under(blocks, (one) => one.name === 'decision' && !isOfOption(one))],
    // Sloppy levels nest the decision in the options.
    ['decision', () => under(blocks, ({ name }) => name === 'decision' || decidedOption.test(name))],
    ['decision', () => under(blocks, (one) => decisionPart.test(one.name) && !isOfOption(one))],
    ['decision', () => under(blocks, (one) => jobOf(one.name) === 'decision' && !isOfOption(one))],
    ['decision', () => labelled(blocks)],
    ['summary', () => under(blocks, (one) => summary.test(one.name) && !isOfOption(one))],
    ['opening', () => blocks.filter((block) => !isHead(block))],
  ];
  for (const [source, find] of places) {
    const found = find();
    // The heading "Decision" says nothing of its own.
    const isBareHeading = found[0]?.kind === 'heading' && !/[:：—–]/.test(found[0].text);
    const own = found.slice(Number(isBareHeading));
    if (found.length) return { source, blocks: own };
  }
  return { source: 'opening', blocks: [] };
}

/** What a deprecated record tells its reader: the sentences at its status, a notice at its top, or a section on the matter. */
export function findAdvice(blocks: readonly PlacedBlock[]): PlacedBlock[] {
  const { advice, adviceHeading } = WORDS.sections;
  const isAtStatus = ({ section, passage }: PlacedBlock): boolean =>
    section?.name === 'status' || section?.parent?.name === 'status' || passage?.label === 'status';
  const firstHeading = blocks.find(({ kind, section }) => kind === 'heading' && section?.zone !== 'head');
  const isAtTop = ({ start }: PlacedBlock): boolean => start <= (firstHeading?.start ?? blocks[3]?.start ?? Infinity);
  const isSentence = ({ text }: PlacedBlock): boolean => text.split(' ', 6).length > 5 || /[。、]/.test(text);
  return blocks.filter((block) => {
    if (within(block.section, ({ name }) => adviceHeading.test(name))) return block.kind !== 'heading';
    if (block.kind === 'row' || !isSentence(block)) return false;
    return isAtStatus(block) || (isAtTop(block) && advice.test(block.text));
  });
}

/** The heading that says what a block is: that of the options which it is among, or else its own section's. */
export function headingOver({ section }: PlacedBlock): Inline | undefined {
  return (section?.zone === 'options' ? within(section, ({ zone }) => zone === 'options') : section)?.heading;
}
