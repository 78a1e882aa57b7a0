import { diffArrays } from 'diff';
import { once } from '../base/collections.js';
import { shorten } from '../base/prose.js';
import type { Range } from '../base/spans.js';
import type { Wording, WordingSentence } from '../record/wording.js';

// Finds the words of an accepted record that a change alters.

export interface ChangedWords {
  /** The position in the later version. Undefined if there is nothing to point at, as for a deleted field. */
  range: Range | undefined;
  from: string;
  to: string;
}

/** Above this many changed words the diff gets too slow, so only the first difference is reported. */
const MOST_EDITS = 500;
const SHOWN_CHARS = 80;
/** The minimum number of words that counts as moved text. A shorter phrase may appear elsewhere by chance. */
const FEWEST_MOVED = 4;

const keyOf = (words: readonly string[]): string => words.join(' ').toLowerCase();
const shown = (words: readonly string[]): string => shorten(words.join(' '), SHOWN_CHARS);

/**
 * Returns the names of the new sections that were added after all of the earlier text. A Decision section never counts.
 */
function appendedSections(before: Wording, after: Wording): Set<string> {
  const known = new Set(before.sentences.map(({ section }) => section));
  const last = after.sentences.findLastIndex(({ role, section }) => role === 'text' && known.has(section));
  const names = after.sentences.slice(last + 1).map(({ section }) => section);
  return new Set(names.filter((name) => !known.has(name) && name !== 'decision'));
}

/**
 * Returns the sentences to compare, first of `before` and then of `after`. A sentence that is compared in one version
 * is also included from the other, even if its role differs there.
 */
function comparable(before: Wording, after: Wording, appended: ReadonlySet<string>): WordingSentence[][] {
  const keysOf = (sentences: readonly WordingSentence[]): Set<string> =>
    new Set(sentences.map(({ words }) => keyOf(words)));
  const isText = ({ role, section }: WordingSentence): boolean => role === 'text' && !appended.has(section);
  const isFixed = ({ role }: WordingSentence): boolean => role !== 'upkeep';
  const [fixedBefore, fixedAfter] = [keysOf(before.sentences.filter(isFixed)), keysOf(after.sentences.filter(isFixed))];
  const textAfter = keysOf(after.sentences.filter(isText));
  const isOnlyIn = ({ words }: WordingSentence, keys: Set<string>, others: Set<string>): boolean =>
    keys.has(keyOf(words)) && !others.has(keyOf(words));
  const wasFixed = (one: WordingSentence): boolean =>
    isFixed(one) ? fixedBefore.has(keyOf(one.words)) : isOnlyIn(one, fixedBefore, fixedAfter);
  return [
    before.sentences.filter((one) => isFixed(one) || isOnlyIn(one, textAfter, fixedBefore)),
    after.sentences.filter((one) => isText(one) || wasFixed(one)),
  ];
}

interface WordInSentence {
  word: string;
  sentence: WordingSentence;
}

/** One difference: the words `from` were replaced by `to`. `at` is its index among the words of the later version. */
interface WordReplacement {
  from: WordInSentence[];
  to: WordInSentence[];
  at: number;
}

const textOf = (words: readonly WordInSentence[]): string[] => words.map(({ word }) => word);

function replacementsBetween(was: WordInSentence[], is: WordInSentence[]): WordReplacement[] {
  const [wasKeys = [], isKeys = []] = [was, is].map((words) => words.map(({ word }) => word.toLowerCase()));
  const parts = diffArrays(wasKeys, isKeys, { maxEditLength: MOST_EDITS });
  if (!parts) {
    const first = wasKeys.findIndex((key, order) => key !== isKeys[order]);
    const at = first < 0 ? was.length : first;
    return [{ from: was.slice(at), to: is.slice(at), at }];
  }
  const replacements: WordReplacement[] = [];
  let [old, now] = [0, 0];
  let open: WordReplacement | undefined;
  for (const { added, removed, count } of parts) {
    if (!added && !removed) open = undefined;
    else if (!open) {
      open = { from: [], to: [], at: now };
      replacements.push(open);
    }
    if (open && removed) open.from = was.slice(old, old + count);
    if (open && added) open.to = is.slice(now, now + count);
    if (!added) old += count;
    if (!removed) now += count;
  }
  return replacements;
}

/**
 * Returns a test that is true if some words appear in the record's fields or notes. Re-wrapping a line can move words
 * between those and the body text, which is not a real change.
 */
function outsideText({ sentences }: Wording): (words: readonly string[]) => boolean {
  const outside = once(() => ` ${keyOf(sentences.flatMap(({ role, words }) => (role === 'text' ? [] : words)))} `);
  return (words) => !words.length || (words.length >= FEWEST_MOVED && outside().includes(` ${keyOf(words)} `));
}

/**
 * A record that the change renumbers. `from` is the old number or a draft's placeholder, as written in the file name.
 */
export interface Renumbering {
  from: string;
  to: number;
}

/** True if the words differ only in the numbers of records that the change renumbers. */
function onlyRenumbers(renumberings: readonly Renumbering[], was: readonly string[], is: readonly string[]): boolean {
  const bare = (word = ''): string => word.replace(/^0+/, '').toLowerCase();
  const isKept = (word: string, order: number): boolean =>
    word === is[order] ||
    renumberings.some(({ from, to }) => bare(from) === bare(word) && String(to) === bare(is[order]));
  return was.length === is.length && was.every(isKept);
}

export function changedWords(before: Wording, after: Wording, renumberings: readonly Renumbering[]): ChangedWords[] {
  const [wasOutside, isOutside] = [outsideText(before), outsideText(after)];
  const isHarmless = (from: readonly string[], to: readonly string[]): boolean =>
    (isOutside(from) && wasOutside(to)) || onlyRenumbers(renumberings, from, to);

  // Adding a field is allowed. The date may change together with the status, as is usual in MADR.
  const ofFields = [...before.fields].flatMap(([key, { words }]): ChangedWords | [] => {
    const { words: now = [], range } = after.fields.get(key) ?? {};
    const isSameDay = key.includes('date') && now.some((day) => words.includes(day));
    const mayChange = isSameDay || (key === 'date' && before.status !== after.status) || isHarmless(words, now);
    return keyOf(words) === keyOf(now) || mayChange ? [] : { range, from: shown(words), to: shown(now) };
  });

  const appended = appendedSections(before, after);
  const mayBeAdded = ({ sentence }: WordInSentence): boolean =>
    sentence.role !== 'text' || appended.has(sentence.section);
  const [was = [], is = []] = comparable(before, after, appended).map((sentences) =>
    sentences.flatMap((sentence) => sentence.words.map((word) => ({ word, sentence }))),
  );
  const ofText = replacementsBetween(was, is)
    .filter(({ from, to }) => (from.length || !to.every(mayBeAdded)) && !isHarmless(textOf(from), textOf(to)))
    .map(({ from, to, at }) => ({
      range: (is[at] ?? is.at(-1))?.sentence.range,
      from: shown(textOf(from)),
      to: shown(textOf(to)),
    }));
  return [...ofFields, ...ofText];
}
