import { groupBy } from '../base/collections.js';
import type { ReadableBlock } from '../formats/readable.js';
import { type Quote, shortenQuote } from './quote.js';

// The text of a record as commands such as `search` and `show` need it. No check reads it. Like the facts, it is
// cached, so it is plain JSON and depends only on the file's content and format.

export interface ProseBlock extends ReadableBlock {
  line: number;
  /** The block's words as normalised search terms, each followed by a space. */
  terms: string;
  /** Only for a heading: the name to show for the section that it starts. */
  section?: string;
  /** True if the block is metadata: a field about the record, or a part of a section such as Status or Links. */
  isHead?: true;
  isStatus?: true;
  /** True if the block is part of the text that is quoted as the record's decision. */
  isQuoted?: true;
  /** The text to use in a quote, with the names of options added. Absent if it is the same as `text`. */
  asQuoted?: string;
  /** True if the block tells readers what to do if the record is deprecated. */
  isAdvice?: true;
  /**
   * The number, from 1, of the addendum that contains the block. An addendum is a later note that amends the record.
   */
  addendum?: number;
}

/**
 * Where the quoted decision comes from. A record with no decision section is quoted from its summary or its opening.
 */
export type QuoteSource = 'decision' | 'summary' | 'opening';

export interface Prose {
  /** The search terms of the title. `keywords` has those of front matter fields such as `tags` and `description`. */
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
  return { line: blocks[0]?.line ?? 1, ...shortenQuote({ blocks: bare }, length) };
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

/**
 * Returns a quote from the start of each addendum, including its heading. Only the last `MOST_ADDENDA` are returned.
 */
export function addendaOf({ blocks }: Prose): PlacedQuote[] {
  const sections = groupBy(blocks, ({ addendum }) => addendum);
  sections.delete(undefined);
  return [...sections.values()].slice(-MOST_ADDENDA).map((own) => quoteOf(own, ADDENDUM_CHARS));
}

/** The part of a record's text that is loaded for every record when a command such as `search` covers the whole log. */
export interface Digest {
  /** The search terms of the title, the decision and the rest, in that order. Each term has a space on both sides. */
  terms: string;
  titleEnd: number;
  decisionEnd: number;
  decision: PlacedQuote & { source: QuoteSource };
  addenda: PlacedQuote[];
}

const DECISION_CHARS = 900;

export function digestOf(prose: Prose): Digest {
  const { title, keywords, source, blocks } = prose;
  // Put metadata and headings last, so that the text after the decision starts with the record's problem statement.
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
