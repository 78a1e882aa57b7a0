import { groupBy } from '../base/collections.js';
import type { ReadableBlock } from '../formats/readable.js';
import { type Quote, shortened } from './quote.js';

// What the questions need of a record's text. Like the facts it is plain JSON that depends on content and format alone,
// and is cached. No check reads it.

export interface ProseBlock extends ReadableBlock {
  line: number;
  /** As a search compares them, each with a space behind it. */
  terms: string;
  /** Of a heading: what its section is known as. */
  section?: string;
  /** It is a field about the record, or a part of its status or links. */
  isHead?: true;
  isStatus?: true;
  /** It belongs to what is quoted as the decision. */
  isQuoted?: true;
  /** Its text in a quote, where that adds the names of options. */
  asQuoted?: string;
  /** It tells what to do, should the record be deprecated. */
  isAdvice?: true;
  /** The section or the note that it stands in amends the record in place. These count from 1. */
  addendum?: number;
}

/** A record that marks no decision is quoted from its summary, or else from its opening. */
export type QuoteSource = 'decision' | 'summary' | 'opening';

export interface Prose {
  /** The terms of its title, and of what its front matter says that it is about. */
  title: string;
  keywords: string;
  source: QuoteSource;
  blocks: ProseBlock[];
}

export const NO_PROSE: Prose = { title: '', keywords: '', source: 'opening', blocks: [] };

export interface PlacedQuote extends Quote {
  line: number;
}

function quoteOf(blocks: readonly ProseBlock[], length: number): PlacedQuote {
  const bare = blocks.map(({ kind, text, asQuoted, depth, bullet }) => ({
    kind,
    text: asQuoted ?? text,
    depth,
    bullet,
  }));
  return { line: blocks[0]?.line ?? 1, ...shortened({ blocks: bare }, length) };
}

export function decisionOf({ blocks, source }: Prose, length: number): PlacedQuote & { source: QuoteSource } {
  const quoted = blocks.filter(({ isQuoted }) => isQuoted);
  return { source, ...quoteOf(quoted, length) };
}

export function adviceOf({ blocks }: Prose, length: number): PlacedQuote | undefined {
  const advice = blocks.filter(({ isAdvice }) => isAdvice);
  return advice.length ? quoteOf(advice, length) : undefined;
}

const MOST_ADDENDA = 20;
const ADDENDUM_CHARS = 400;

/** The opening of each of the latest, with its heading first if it has one. */
export function addendaOf({ blocks }: Prose): PlacedQuote[] {
  const sections = groupBy(blocks, ({ addendum }) => addendum);
  sections.delete(undefined);
  return [...sections.values()].slice(-MOST_ADDENDA).map((own) => quoteOf(own, ADDENDUM_CHARS));
}

/** The part that a question about the whole log needs of every record. */
export interface Digest {
  /** The terms of its title, its decision and the rest, in that order, with a space on both sides of each. */
  terms: string;
  titleEnd: number;
  decisionEnd: number;
  decision: PlacedQuote & { source: QuoteSource };
  addenda: PlacedQuote[];
}

const DECISION_CHARS = 900;

export function digestOf(prose: Prose): Digest {
  const { title, keywords, source, blocks } = prose;
  // The rest opens with what the record says of its problem.
  const parts = groupBy(blocks, ({ isQuoted, isHead, kind }) =>
    isQuoted && source !== 'opening' ? 'decision' : isHead || kind === 'heading' ? 'last' : 'rest',
  );
  const [decided, rest, last] = (['decision', 'rest', 'last'] as const).map((part) =>
    (parts.get(part) ?? []).map(({ terms }) => terms).join(''),
  );
  const front = ` ${title}${keywords}${decided}`;
  return {
    terms: front + rest + last,
    titleEnd: title.length + 1,
    decisionEnd: front.length,
    decision: decisionOf(prose, DECISION_CHARS),
    addenda: addendaOf(prose),
  };
}
