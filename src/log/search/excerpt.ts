import { memoize } from '../../base/collections.js';
import { shorten, squeeze } from '../../base/prose.js';
import { WORD_IN_ANY_SCRIPT } from '../../base/scripts.js';
import { termsOfText, termsOfWord } from '../../languages/terms.js';
import type { Prose, ProseBlock } from '../../record/prose.js';
import { sentencesOf } from '../../record/quote.js';
import { formsOf, occurrenceFinder } from './occurrences.js';
import type { QueryWord } from './query.js';
import type { Ranking } from './ranking.js';

const LENGTH = 240;
const PIECE = /[^\s\u3000-\u30ff\u3400-\u9fff]{1,60}|\S{1,8}/g;

interface SearchExcerpt {
  excerpt: string;
  line: number;
  section?: string;
}

/**
 * Returns the sentence that introduces a list item, such as "We will not:". Without it the item could seem to say the
 * opposite.
 */
function leadInOf({ depth = 0 }: ProseBlock, above: readonly ProseBlock[]): string {
  const lead = depth ? above.findLast((block) => (block.depth ?? 0) < depth) : undefined;
  const sentence = lead?.kind === 'paragraph' ? (sentencesOf(lead.text).at(-1) ?? '') : '';
  if (!sentence || /[.!?。]$/.test(sentence)) return '';
  return `${sentence.length > 100 ? `…${sentence.slice(-100).replace(/^\S{0,30} |^[\udc00-\udfff]/, '')}` : sentence} … `;
}

/**
 * Returns a function that picks the few lines of a record that best answer the query. Lines from the decision are
 * preferred.
 */
export function excerpter(weightIn: Ranking['weightIn']): (prose: Pick<Prose, 'blocks' | 'source'>) => SearchExcerpt {
  const termsOf = memoize(termsOfWord);
  const weightOf = (text: string): number => weightIn(termsOfText(text, termsOf));

  /**
   * Cuts a long text down to the part around the best match. The cut starts at a sentence if one begins shortly before
   * the match.
   */
  const around = (text: string): string => {
    if (text.length <= LENGTH) return text;
    const starts = [...text.matchAll(PIECE)].filter(([piece]) => weightOf(piece) > 0).slice(0, 100);
    const weighed = starts.map(({ index }) => ({ index, weight: weightOf(text.slice(index, index + LENGTH * 0.7)) }));
    const at = weighed.sort((a, b) => b.weight - a.weight)[0]?.index ?? 0;
    const from = Math.max(0, at - LENGTH * 0.4);
    const before = text.slice(from, at);
    const sentence = [...before.matchAll(/[.!?] |[。！？]/g)].at(-1);
    const start = sentence ? from + sentence.index + sentence[0].length : from && from + before.indexOf(' ') + 1;
    const isCut = start + LENGTH < text.length;
    const shown = text.slice(start, start + LENGTH).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, '');
    return `${start && !sentence ? '…' : ''}${isCut ? `${shown.replace(/ \S{0,30}$/, '')}…` : shown}`;
  };

  return ({ blocks, source }) => {
    const worth = ({ kind, text, terms, isHead, isQuoted }: ProseBlock): number => {
      const isSentence = kind === 'paragraph' && !isHead && text.length > 30;
      return (weightIn(` ${terms}`) + 0.001) * (isSentence ? 1 : 0.5) * (isQuoted && source !== 'opening' ? 1.5 : 1);
    };
    const worths = blocks.map(worth);
    const place = worths.indexOf(worths.reduce((most, one) => Math.max(most, one), 0));
    const best = blocks[place];
    if (!best) return { excerpt: '', line: 1 };
    const above = blocks.slice(0, place + 1);
    const section = above.findLast(({ kind }) => kind === 'heading')?.section;
    return {
      excerpt: `${leadInOf(best, above)}${around(squeeze(best.text))}`,
      line: best.line,
      ...(section && { section: shorten(section, 80) }),
    };
  };
}

/** Replaces each word of an excerpt that matches the query with the result of `mark`. */
export function markMatches(excerpt: string, query: readonly QueryWord[], mark: (word: string) => string): string {
  const occurrencesIn = occurrenceFinder(formsOf(query));
  const unspaced = new RegExp(
    query
      .flatMap(({ term, isUnspaced }) => (isUnspaced ? term : []))
      .sort((a, b) => b.length - a.length)
      .join('|') || '$^',
    'g',
  );
  return excerpt.replace(WORD_IN_ANY_SCRIPT, (word, run?: string) => {
    if (run) return word.replace(unspaced, mark);
    return occurrencesIn(termsOfText(word)).length ? mark(word) : word;
  });
}
