import { groupBy, once, only, unique } from '../base/collections.js';
import { shorten } from '../base/prose.js';
import { hasLetter, wordsOf } from '../base/words.js';
import type { PlacedBlock } from '../formats/readable.js';
import { OPTION_OWNER_FOLLOWS } from '../languages/en/record-words.js';
import { WORDS } from '../languages/registry.js';
import { sentencesOf } from './quote.js';
import { scanWords } from './references/scan.js';

// Adds the names of options to a quoted decision, because "We take option B" says little without the name of option B.

interface OptionDefinition {
  key: string;
  name: string;
  /**
   * How reliable the way of writing the definition is. 0, a heading such as "Option B: Queues", is the most reliable.
   */
  form: number;
}

const LONGEST_NAME = 100;
/** Matches the number or letter that starts an option without the word "option": "1. ", "(a) " or "B - ". */
const BARE_LABEL = /^\(?(\d{1,2}|[A-Ha-h])(?:[.):]| [-–—]) /;
/** Matches the text after a mention if it already gives the option's name, as in "option B (queues)". */
const NAME_FOLLOWS = /^[)\]]?(?: ?[(:—–]| - | ["“])/;

function keyOf([, ...forms]: RegExpMatchArray): string {
  const key = forms.find(Boolean)?.toLowerCase() ?? '';
  return String(WORDS.sections.optionNumbers.indexOf(key) + 1 || key);
}

const mentionsIn = (text: string): RegExpExecArray[] => [...text.matchAll(WORDS.sections.namedOption)];

/** True if the mention is about another record's option, as in "option B of ADR-2" or "ADR-2's option B". */
function isOfAnother({ 0: written, index }: RegExpExecArray, text: string): boolean {
  const [before, after] = [text.slice(Math.max(0, index - 30), index), text.slice(index + written.length).slice(0, 40)];
  return (
    scanWords(before).some(({ end }) => before.length - end <= 3 && !before.slice(end).includes('.')) ||
    (OPTION_OWNER_FOLLOWS.test(after) && scanWords(after).some(({ start }) => start <= 10))
  );
}

function nameIn(text: string): string {
  const [sentence = ''] = sentencesOf(text.slice(0, 400).replace(/^[\s\]).:|—–-]*(?:\([^()]*\)[\s:—–-]*)?/, ''));
  return shorten(sentence.replace(/(?<=.{8})(?:: | [|—–] ).*|[.:]$/, ''), LONGEST_NAME);
}

function definitionIn(block: PlacedBlock, next: PlacedBlock | undefined): OptionDefinition | [] {
  const { kind, text, bullet, depth = 0, section } = block;
  const isHeading = kind === 'heading';
  const [mention] = mentionsIn(text.slice(0, 40));
  const rest = mention ? text.slice(mention.index + mention[0].length) : '';
  if (mention && !hasLetter(text.slice(0, mention.index)) && (isHeading || /^[)\]]?(?:[.:]| [-–—|]|$)/.test(rest))) {
    if (nameIn(rest)) return { key: keyOf(mention), name: nameIn(rest), form: isHeading ? 0 : 1 };
    // If a list item says only "Option B", take the name from the item nested below it. Do not do so for a heading,
    // since the text below a heading may start with anything.
    const goesOn = !isHeading && next?.kind === 'paragraph' && (next.depth ?? 0) > depth;
    return goesOn ? { key: keyOf(mention), name: shorten(sentencesOf(next.text)[0] ?? '', LONGEST_NAME), form: 4 } : [];
  }
  if (!WORDS.sections.listOfOptions.test((isHeading ? section?.parent : section)?.name ?? '') || depth > 1) return [];
  const [label = '', key = /^\d+/.exec(bullet ?? '')?.[0]] = BARE_LABEL.exec(text) ?? [];
  return key ? { key: key.toLowerCase(), name: nameIn(text.slice(label.length)), form: isHeading ? 2 : 3 } : [];
}

/**
 * Maps each block of the decision that mentions an option to a copy of its text with the option's name added after the
 * first mention: "We take option B [Queues]".
 */
export function withOptionNames(
  blocks: readonly PlacedBlock[],
  decision: readonly PlacedBlock[],
): Map<PlacedBlock, string> {
  const definitions = once(() =>
    groupBy(
      blocks.flatMap((block, order) => (block.kind === 'code' ? [] : definitionIn(block, blocks[order + 1]))),
      ({ key }) => key,
    ),
  );
  const seenKeys = new Set<string>();
  const nameFor = (mention: RegExpExecArray, block: PlacedBlock): string | undefined => {
    const key = keyOf(mention);
    if (seenKeys.has(key) || isOfAnother(mention, block.text)) return undefined;
    seenKeys.add(key);
    if (NAME_FOLLOWS.test(block.text.slice(mention.index + mention[0].length))) return undefined;
    const all = definitions().get(key) ?? [];
    const bestForm = all.reduce((least, { form }) => Math.min(least, form), Infinity);
    // A record that decides several questions may have an option 1 for each. Add a name only if there is exactly one.
    const name = only(unique(all.flatMap((one) => (one.form === bestForm ? one.name : []))));
    return name && !wordsOf(block.text).join().includes(wordsOf(name).join()) ? name : undefined;
  };
  const named = new Map<PlacedBlock, string>();
  for (const block of decision.filter(({ kind }) => kind !== 'code')) {
    const names = mentionsIn(block.text).map((mention) => nameFor(mention, block));
    if (!names.some(Boolean)) continue;
    const withName = (mention: string): string => {
      const name = names.shift();
      return name ? `${mention} [${name}]` : mention;
    };
    named.set(block, block.text.replace(WORDS.sections.namedOption, withName));
  }
  return named;
}
