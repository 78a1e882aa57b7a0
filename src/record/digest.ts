import { memoize } from '../base/collections.js';
import type { Format } from '../formats/format.js';
import { plainText } from '../formats/inline.js';
import { type PlacedBlock, readableBlocks } from '../formats/readable.js';
import { termsOfWord, wordsToSearch } from '../languages/terms.js';
import { type Decision, findAddenda, findDecision, isProse } from './decision.js';
import { parseDocument } from './document.js';
import { type Quote, shortened } from './quote.js';
import { readTitle } from './title.js';

// What the questions need of a record's text. No check reads it.

export interface PlacedQuote extends Quote {
  line: number;
}

export interface Prose {
  title: string;
  /** What its front matter says that it is about. */
  keywords: string;
  blocks: PlacedBlock[];
  decision: Decision;
  quote(blocks: readonly PlacedBlock[], length: number): PlacedQuote;
}

/** Plain JSON that depends on content and format alone, like the facts, and is cached like them. */
export interface Digest {
  /** The terms of its title, its decision and the rest, in that order, with a space on both sides of each. */
  terms: string;
  titleEnd: number;
  decisionEnd: number;
  decision: PlacedQuote & Pick<Decision, 'source'>;
  addenda: PlacedQuote[];
}

const DECISION_CHARS = 900;
const ADDENDUM_CHARS = 400;
const MOST_ADDENDA = 20;

export function readProse(text: string, format: Format): Prose {
  const document = parseDocument(text, format);
  const blocks = readableBlocks(document);
  const about = document.passages.filter(
    ({ kind, label = '' }) =>
      kind === 'front-matter' && /^(?:tags|keywords|description|summary|category|area)$/.test(label),
  );
  return {
    title: readTitle(document)?.text ?? '',
    keywords: about.map(({ value, decoded }) => decoded ?? plainText(value)).join(' '),
    blocks,
    decision: findDecision(blocks),
    quote: (quoted, length) => ({
      line: document.source.locate(quoted[0]?.start ?? 0).line,
      ...shortened({ blocks: quoted.map(({ start, section, passage, ...block }) => block) }, length),
    }),
  };
}

/** Gives a function that digests one record after another, and stems each word once. */
export function digester(): (text: string, format: Format) => Digest {
  const termsOf = memoize(termsOfWord);
  const termsIn = (text: string): string => wordsToSearch(text).map(termsOf).join('');
  const termsOfAll = (blocks: readonly PlacedBlock[]): string =>
    blocks
      .map(({ kind, text }) =>
        kind === 'code' ? [...new Set(wordsToSearch(text))].map(termsOf).join('') : termsIn(text),
      )
      .join('');
  return (text, format) => {
    const { title, keywords, blocks, decision, quote } = readProse(text, format);
    const decided = new Set(decision.source === 'opening' ? [] : decision.blocks);
    const ofTitle = ` ${termsIn(title)}`;
    const ofDecision = termsIn(keywords) + termsOfAll([...decided]);
    return {
      terms:
        ofTitle +
        ofDecision +
        termsOfAll(
          [true, false].flatMap((first) =>
            blocks.filter((block) => !decided.has(block) && (isProse(block) && block.kind !== 'heading') === first),
          ),
        ),
      titleEnd: ofTitle.length,
      decisionEnd: ofTitle.length + ofDecision.length,
      decision: { source: decision.source, ...quote(decision.blocks, DECISION_CHARS) },
      addenda: findAddenda(blocks)
        .slice(-MOST_ADDENDA)
        .map((addendum) => quote(addendum, ADDENDUM_CHARS)),
    };
  };
}
