import type { Section } from '../formats/document.js';
import type { Inline } from '../formats/inline.js';
import type { PlacedBlock } from '../formats/readable.js';
import { isProposalSeries } from '../languages/proposals.js';
import { WORDS } from '../languages/registry.js';
import { standardSectionFor, within } from '../languages/sections.js';
import type { QuoteSource } from './prose.js';

// Finds the part of a record that states what was decided.

interface Decision {
  source: QuoteSource;
  blocks: PlacedBlock[];
}

/**
 * Returns the blocks of the sections that pass `isWanted`, without subsections such as "Consequences" or
 * "Alternatives". Returns none if those blocks are only headings.
 */
function blocksUnder(blocks: readonly PlacedBlock[], isWanted: (section: Section) => boolean): PlacedBlock[] {
  const found = blocks.filter(({ section }) => {
    const wantedSection = within(section, isWanted);
    const isAside = (part: Section): boolean =>
      part.level > (wantedSection?.level ?? 0) && WORDS.sections.beside.test(part.name);
    return wantedSection && !within(section, isAside);
  });
  return found.some(({ kind }) => kind !== 'heading') ? found : [];
}

/**
 * True for a subsection of an option. An option may have its own "Proposal" or "Decision", which is not the record's.
 */
const isOfOption = ({ parent }: Section): boolean => parent?.zone === 'options';

/** Returns the blocks from a paragraph labelled "Decision:" up to the next label or the end of the section. */
function labelledDecision(blocks: readonly PlacedBlock[]): PlacedBlock[] {
  // In the header of a PEP, "Resolution" only says where the decision was announced, so skip it there.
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

/** True if the block is metadata: a field about the record, or a part of a section such as Status or Links. */
export function isHead({ section, passage }: PlacedBlock): boolean {
  return section
    ? section.zone === 'head'
    : Boolean(passage && (passage.row ?? passage.label ?? (passage.listDepth && passage.lead?.label)));
}

/**
 * Finds the blocks that state the decision, or else a summary or the opening text. `blocks` must not include addenda.
 */
export function findDecision(blocks: readonly PlacedBlock[]): Decision {
  const { decisionPart, decidedOption, summary } = WORDS.sections;
  const places: [QuoteSource, () => PlacedBlock[]][] = [
    ['decision', () => blocksUnder(blocks, (one) => one.name === 'decision' && !isOfOption(one))],
    // With inconsistent heading levels, the Decision section may be nested under the options.
    ['decision', () => blocksUnder(blocks, ({ name }) => name === 'decision' || decidedOption.test(name))],
    ['decision', () => blocksUnder(blocks, (one) => decisionPart.test(one.name) && !isOfOption(one))],
    ['decision', () => blocksUnder(blocks, (one) => standardSectionFor(one.name) === 'decision' && !isOfOption(one))],
    ['decision', () => labelledDecision(blocks)],
    ['summary', () => blocksUnder(blocks, (one) => summary.test(one.name) && !isOfOption(one))],
    ['opening', () => blocks.filter((block) => !isHead(block))],
  ];
  for (const [source, find] of places) {
    const found = find();
    // Drop a heading that only says "Decision". Keep one with content, such as "Decision: use queues".
    const isBareHeading = found[0]?.kind === 'heading' && !/[:：—–]/.test(found[0].text);
    const own = found.slice(Number(isBareHeading));
    if (found.length) return { source, blocks: own };
  }
  return { source: 'opening', blocks: [] };
}

/**
 * Returns the blocks that tell the reader of a deprecated record what to do: sentences in its status, a notice at its
 * top, or a section such as "What to use instead".
 */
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

/**
 * Returns the heading that names a block's section. Inside a section of options, that is the heading of the outermost
 * one, such as "Considered Options".
 */
export function headingOver({ section }: PlacedBlock): Inline | undefined {
  return (section?.zone === 'options' ? within(section, ({ zone }) => zone === 'options') : section)?.heading;
}
