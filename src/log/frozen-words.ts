import { diffArrays } from 'diff';
import { shorten } from '../base/prose.js';
import type { Sentence, Wording } from '../record/wording.js';

// Which words of an accepted record a change alters.

export interface ChangedWords {
  /** In the later version. */
  line: number;
  from: string;
  to: string;
}

/** Past so many changed words, the time to find each grows too fast, and only the first is given. */
const MOST_EDITS = 500;
const SHOWN_CHARS = 80;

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
function comparable(before: Wording, after: Wording): [Sentence[], Sentence[]] {
  const appended = appendedSections(before, after);
  const keysOf = (sentences: readonly Sentence[]): Set<string> => new Set(sentences.map(({ words }) => keyOf(words)));
  const isText = ({ role, section }: Sentence): boolean => role === 'text' && !appended.has(section);
  const isFixed = ({ role }: Sentence): boolean => role !== 'upkeep';
  const [fixedBefore, textAfter] = [keysOf(before.sentences.filter(isFixed)), keysOf(after.sentences.filter(isText))];
  return [
    before.sentences.filter((one) => isFixed(one) || textAfter.has(keyOf(one.words))),
    after.sentences.filter((one) => isText(one) || fixedBefore.has(keyOf(one.words))),
  ];
}

function changedText(before: Wording, after: Wording): ChangedWords[] {
  const appended = appendedSections(before, after);
  const [was = [], is = []] = comparable(before, after).map((sentences) =>
    sentences.flatMap((sentence) => sentence.words.map((word) => ({ word, key: word.toLowerCase(), sentence }))),
  );
  const keys = (words: typeof was): string[] => words.map(({ key }) => key);
  const parts = diffArrays(keys(was), keys(is), { maxEditLength: MOST_EDITS });
  const firstDifference = Math.max(
    0,
    was.findIndex(({ key }, at) => key !== is[at]?.key),
  );
  const stretches = parts
    ? []
    : [{ from: was.slice(firstDifference), to: is.slice(firstDifference), at: firstDifference }];
  let [old, now] = [0, 0];
  for (const [order, { added, removed, count }] of (parts ?? []).entries()) {
    const follows = parts?.[order - 1]?.added || parts?.[order - 1]?.removed;
    if ((added || removed) && !follows) stretches.push({ from: [], to: [], at: now });
    const stretch = stretches.at(-1);
    if (stretch && removed) stretch.from = was.slice(old, old + count);
    if (stretch && added) stretch.to = is.slice(now, now + count);
    if (!added) old += count;
    if (!removed) now += count;
  }
  const mayBeAdded = ({ sentence }: (typeof is)[number]): boolean =>
    sentence.role !== 'text' || appended.has(sentence.section);
  return stretches
    .filter(({ from, to }) => from.length || !to.every(mayBeAdded))
    .map(({ from, to, at }) => ({
      line: (is[at] ?? is.at(-1))?.sentence.line ?? 1,
      from: shown(from.slice(0, 40).map(({ word }) => word)),
      to: shown(to.slice(0, 40).map(({ word }) => word)),
    }));
}

/** A field may be added. The date may follow a change of the status, as in MADR. */
function changedFields(before: Wording, after: Wording): ChangedWords[] {
  return [...before.fields].flatMap(([key, { words }]): ChangedWords | [] => {
    const now = after.fields.get(key);
    const isSameDay = key.includes('date') && now?.words.some((day) => words.includes(day));
    const isKept =
      keyOf(words) === keyOf(now?.words ?? []) || isSameDay || (key === 'date' && before.status !== after.status);
    return isKept ? [] : { line: now?.line ?? 1, from: shown(words), to: shown(now?.words ?? []) };
  });
}

export function changedWords(before: Wording, after: Wording): ChangedWords[] {
  return [...changedFields(before, after), ...changedText(before, after)];
}
