import { memoize, unique } from '../base/collections.js';
import type { Format } from '../formats/format.js';
import { plainText } from '../formats/inline.js';
import { type PlacedBlock, readableBlocks } from '../formats/readable.js';
import { WORDS } from '../languages/registry.js';
import { isClassicSection } from '../languages/sections.js';
import { termsOfWord, wordsToSearch } from '../languages/terms.js';
import { findAddenda } from './addenda.js';
import { findAdvice, findDecision, headingOver, isHead } from './decision.js';
import { type ParsedDocument, parseDocument } from './document.js';
import { withOptionNames } from './option-names.js';
import type { Prose, ProseBlock } from './prose.js';
import { readTitle } from './title.js';

/** True for a heading such as "Context". It is not indexed, or a search for "context" would find every record. */
const isStandardHeading = ({ kind, text, section }: PlacedBlock): boolean =>
  kind === 'heading' && isClassicSection(section?.name ?? '') && text.length <= 30 && !/[:：—–]/.test(text);

/**
 * Returns a function that converts a parsed record to `Prose`. It caches word stems across the records that it reads.
 */
export function documentReader(): (document: ParsedDocument) => Prose {
  const termsOf = memoize(termsOfWord);
  const termsIn = (words: readonly string[]): string => words.map((word) => termsOf(word)).join('');
  return (document) => {
    const blocks = readableBlocks(document);
    const title = readTitle(document);
    const addenda = new Map(
      findAddenda(blocks, title?.id && Number(title.id.digits)).flatMap((own, order) =>
        own.map((block) => [block, order + 1] as const),
      ),
    );
    const decision = findDecision(blocks.filter((block) => !addenda.has(block)));
    const quoted = new Set(decision.blocks);
    const [named, advice] = [withOptionNames(blocks, decision.blocks), new Set(findAdvice(blocks))];
    const about = document.passages.filter(
      ({ kind, label = '' }) => kind === 'front-matter' && WORDS.labels.about.test(label),
    );
    return {
      title: termsIn(wordsToSearch(title?.text ?? '')),
      keywords: termsIn(about.flatMap(({ value, decoded }) => wordsToSearch(decoded ?? plainText(value)))),
      source: decision.source,
      blocks: blocks.map((block): ProseBlock => {
        const { kind, text, depth, bullet, start } = block;
        const words = isStandardHeading(block) ? [] : wordsToSearch(named.get(block) ?? text);
        const heading = kind === 'heading' ? headingOver(block) : undefined;
        return {
          kind,
          text,
          depth,
          bullet,
          line: document.source.locate(start).line,
          // Count each word of a code block once. Code repeats names, and that does not make them more relevant.
          terms: termsIn(kind === 'code' ? unique(words) : words),
          section: heading && plainText(heading),
          isHead: isHead(block) || undefined,
          isStatus: block.section?.name === 'status' || block.passage?.label === 'status' || undefined,
          isQuoted: quoted.has(block) || undefined,
          asQuoted: named.get(block),
          isAdvice: advice.has(block) || undefined,
          addendum: addenda.get(block),
        };
      }),
    };
  };
}

export function proseReader(): (text: string, format: Format) => Prose {
  const read = documentReader();
  return (text, format) => read(parseDocument(text, format));
}
