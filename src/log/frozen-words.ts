import { diffArrays } from 'diff';
import { once } from '../base/collections.js';
import { shorten } from '../base/prose.js';
import type { Range } from '../base/spans.js';
import type { Sentence, Wording } from '../record/wording.js';

// Which words of an accepted record a change alters.

export interface ChangedWords {
  /** In the later version, unless the words have no place there. */
  range: Range | undefined;
  from: string;
  to: string;
}

/** Past so many changed words, the time to find each grows too fast, and only the first is given. */
const MOST_EDITS = 500;
const SHOWN_CHARS = 80;
/** Fewer words than this may stand elsewhere by chance. */
const FEWEST_MOVED = 4;

const keyOf = (words: readonly string[]): string => words.join(' ').toLowerCase();
const shown = (words: readonly string[]): string => shorten(words.join(' '), SHOWN_CHARS);

/** The sections that follow all of the earlier text, and that the earlier version did not have. */
function appendedSections(before: Wording, after: Wording): Set<string> {
  const known = new Set(before.sentences.map(({ section }) => section));
  const last = after.sentences.findLastIndex(({ role, section }) => role === 'text' && known.has(section));
  const names = after.sentences.slice(last + 1).map(({ section }) => section);
  return new Set(names.filter((name) => !known.has(name) && name !== 'decision'));
}

/** The sentences that must be the same in both. One that is kept in one version is kept in the other, whatever its role there. */
function comparable(before: Wording, after: Wording, appended: ReadonlySet<string>): Sentence[][] {
  const keysOf = (sentences: readonly Sentence[]): Set<string> => new Set(sentences.map(({ words }) => keyOf(words)));
  const isText = ({ role, section }: Sentence): boolean => role === 'text' && !appended.has(section);
  const isFixed = ({ role }: Sentence): boolean => role !== 'upkeep';
  const [fixedBefore, fixedAfter] = [keysOf(before.sentences.filter(isFixed)), keysOf(after.sentences.filter(isFixed))];
  const textAfter = keysOf(after.sentences.filter(isText));
  const isOnlyIn = ({ words }: Sentence, keys: Set<string>, others: Set<string>): boolean =>
    keys.has(keyOf(words)) && !others.has(keyOf(words));
  const wasFixed = (one: Sentence): boolean =>
    isFixed(one) ? fixedBefore.has(keyOf(one.words)) : isOnlyIn(one, fixedBefore, fixedAfter);
  return [
    before.sentences.filter((one) => isFixed(one) || isOnlyIn(one, textAfter, fixedBefore)),
    after.sentences.filter((one) => isText(one) || wasFixed(one)),
  ];
}

interface Word {
  word: string;
  sentence: Sentence;
}

/** Words that take the place of others. `at` is where that is among the later words. */
interface Stretch {
  from: Word[];
  to: Word[];
  at: number;
}

const textOf = (words: readonly Word[]): string[] => words.map(({ word }) => word);

function stretchesBetween(was: Word[], is: Word[]): Stretch[] {
  const [wasKeys = [], isKeys = []] = [was, is].map((words) => words.map(({ word }) => word.toLowerCase()));
  const parts = diffArrays(wasKeys, isKeys, { maxEditLength: MOST_EDITS });
  if (!parts) {
    const first = wasKeys.findIndex((key, order) => key !== isKeys[order]);
    const at = first < 0 ? was.length : first;
    return [{ from: was.slice(at), to: is.slice(at), at }];
  }
  const stretches: Stretch[] = [];
  let [old, now] = [0, 0];
  let open: Stretch | undefined;
  for (const { added, removed, count } of parts) {
    if (!added && !removed) open = undefined;
    else if (!open) {
      open = { from: [], to: [], at: now };
      stretches.push(open);
    }
    if (open && removed) open.from = was.slice(old, old + count);
    if (open && added) open.to = is.slice(now, now + count);
    if (!added) old += count;
    if (!removed) now += count;
  }
  return stretches;
}

/** Wrapping a line can move the end of a field or a note. Gives a test of whether words stand among those. */
function outsideText({ sentences }: Wording): (words: readonly string[]) => boolean {
  const outside = once(() => ` ${keyOf(sentences.flatMap(({ role, words }) => (role === 'text' ? [] : words)))} `);
  return (words) => !words.length || (words.length >= FEWEST_MOVED && outside().includes(` ${keyOf(words)} `));
}

/** `from` is a number or a draft's stand-in, as the file's name had it. */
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

  // A field may be added. The date may follow a change of the status, as in MADR.
  const ofFields = [...before.fields].flatMap(([key, { words }]): ChangedWords | [] => {
    const { words: now = [], range } = after.fields.get(key) ?? {};
    const isSameDay = key.includes('date') && now.some((day) => words.includes(day));
    const mayChange = isSameDay || (key === 'date' && before.status !== after.status) || isHarmless(words, now);
    return keyOf(words) === keyOf(now) || mayChange ? [] : { range, from: shown(words), to: shown(now) };
  });

  const appended = appendedSections(before, after);
  const mayBeAdded = ({ sentence }: Word): boolean => sentence.role !== 'text' || appended.has(sentence.section);
  const [was = [], is = []] = comparable(before, after, appended).map((sentences) =>
    sentences.flatMap((sentence) => sentence.words.map((word) => ({ word, sentence }))),
  );
  const ofText = stretchesBetween(was, is)
    .filter(({ from, to }) => (from.length || !to.every(mayBeAdded)) && !isHarmless(textOf(from), textOf(to)))
    .map(({ from, to, at }) => ({
      range: (is[at] ?? is.at(-1))?.sentence.range,
      from: shown(textOf(from)),
      to: shown(textOf(to)),
    }));
  return [...ofFields, ...ofText];
}
