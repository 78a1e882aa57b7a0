import { addTo } from '../base/collections.js';
import type { Section } from '../formats/document.js';
import type { PlacedBlock } from '../formats/readable.js';
import { WORDS } from '../languages/registry.js';
import { jobOf } from '../languages/sections.js';
import type { QuoteSource } from './prose.js';

// Where a record says what was decided, and where it has changed its own mind.

export interface Decision {
  source: QuoteSource;
  blocks: PlacedBlock[];
}

function within(section: Section | undefined, test: (section: Section) => boolean): Section | undefined {
  let outermost: Section | undefined;
  for (let around = section; around; around = around.parent) if (test(around)) outermost = around;
  return outermost;
}

const isAddendum = ({ name }: Section): boolean => WORDS.sections.addendum.test(name);

/** The blocks of the sections with such a name, without what is nested in them and has another job. */
function under(blocks: readonly PlacedBlock[], isNamed: (name: string) => boolean): PlacedBlock[] {
  const found = blocks.filter(({ section }) => {
    const home = within(section, ({ name }) => isNamed(name));
    const isAside = (part: Section): boolean =>
      part.level > (home?.level ?? 0) && WORDS.sections.beside.test(part.name);
    // Each option may have a proposal of its own.
    const isOfOption =
      home?.parent?.zone === 'options' && home.name !== 'decision' && !WORDS.sections.decidedOption.test(home.name);
    return home && !isOfOption && !within(section, isAside) && !within(section, isAddendum);
  });
  return found.some(({ kind }) => kind !== 'heading') ? found : [];
}

/** A paragraph that opens with "Decision:", up to the next such label. */
function labelled(blocks: readonly PlacedBlock[]): PlacedBlock[] {
  const first = blocks.findIndex(({ passage }) => WORDS.sections.decisionLabel.test(passage?.label ?? ''));
  const { section, depth = 0 } = blocks[first] ?? {};
  const ends = (block: PlacedBlock, index: number): boolean =>
    index > first && (block.section !== section || (block.passage?.label !== undefined && (block.depth ?? 0) <= depth));
  const end = blocks.findIndex(ends);
  return first < 0 ? [] : blocks.slice(first, end < 0 ? undefined : end);
}

/** A field about the record, or a part of its status or links. */
export function isHead({ section, passage }: PlacedBlock): boolean {
  return section ? section.zone === 'head' : passage?.label !== undefined || passage?.row !== undefined;
}

export function findDecision(blocks: readonly PlacedBlock[]): Decision {
  const { decisionPart, decidedOption, summary } = WORDS.sections;
  const places: [QuoteSource, () => PlacedBlock[]][] = [
    ['decision', () => under(blocks, (name) => name === 'decision')],
    ['decision', () => under(blocks, (name) => decisionPart.test(name) || decidedOption.test(name))],
    ['decision', () => under(blocks, (name) => jobOf(name) === 'decision')],
    ['decision', () => labelled(blocks)],
    ['summary', () => under(blocks, (name) => summary.test(name))],
    ['opening', () => blocks.filter((block) => !isHead(block))],
  ];
  for (const [source, find] of places) {
    const found = find();
    // The heading "Decision" says nothing of its own.
    const isBareHeading = found[0]?.kind === 'heading' && !/[:：—–]/.test(found[0].text);
    if (found.length) return { source, blocks: found.slice(Number(isBareHeading)) };
  }
  return { source: 'opening', blocks: [] };
}

/** Each section that amends the record in place, with its heading first. */
export function findAddenda(blocks: readonly PlacedBlock[]): PlacedBlock[][] {
  const found = new Map<Section, PlacedBlock[]>();
  for (const block of blocks) {
    const home = within(block.section, isAddendum);
    if (home) addTo(found, home, block);
  }
  return [...found.values()].filter((own) => own.length > 1);
}
