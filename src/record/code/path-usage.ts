import type { Span } from '../../base/spans.js';
import { wordsOf } from '../../base/words.js';
import type { Passage } from '../../formats/document.js';
import { CODE } from '../../formats/inline.js';
import type { Languages } from '../../languages/foreign/languages.js';
import { WORDS } from '../../languages/registry.js';
import { within } from '../../languages/sections.js';

// Works out, from the words around a file path in a record, whether the decision relies on that file.

/**
 * How a record speaks of a path:
 * - `removed`: the decision deletes, moves or replaces it.
 * - `passing`: it is mentioned in passing, such as in the past tense or as an example.
 * - `background`: it describes the situation before the decision, or the work to do.
 * - undefined: the decision relies on it.
 */
export type PathUsage = 'removed' | 'passing' | 'background' | undefined;

const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|vs|etc))[.!?](?=[*_)]*\s)|。/g;
const REACH = 400;

/** Returns the parts of the sentence before and after a span, with emphasis marks and runs of spaces collapsed. */
export function sentenceAround(visible: string, { start, end }: Span): [before: string, after: string] {
  const flat = (text: string): string => text.replace(/[\s*_]+/g, ' ').replace(/(?=[^\0-~])(\P{L})\1+/gu, '$1');
  const before = visible.slice(Math.max(0, start - REACH), start).split(SENTENCE_END);
  return [flat(before.at(-1) ?? ''), flat(visible.slice(end, end + REACH).split(SENTENCE_END)[0] ?? '')];
}

/**
 * Returns the words that introduce a list item or table cell, such as "Files to delete:". They apply to its paths too.
 */
function introductionsOf({ lead }: Passage): string[] {
  const leads: string[] = [];
  for (let above = lead; above && leads.length < 3; above = above.lead) {
    const text = above.whole.visible.trimEnd();
    const [words] = sentenceAround(text, { start: text.length - 1, end: text.length });
    if (above.row || /:\W*$/.test(text.slice(-20)) || text.length < 40) leads.push(words + text.slice(-1));
  }
  return leads;
}

/** True if one of the next cells in the table row says that the path is removed, as in "Deleted". */
function rowRemoves({ row = [], whole }: Passage): boolean {
  const next = row.findIndex(({ start }) => start > whole.start);
  const cells = next < 0 ? [] : row.slice(next, next + 3).map(({ visible }) => visible.slice(0, 60).trim());
  return cells.some(
    (cell) => WORDS.code.removesLast.test(cell) || WORDS.code.removesNext.test(cell.split(/\s/)[0] ?? ''),
  );
}

export function pathUsageOf(passage: Passage, span: Span, languages: Languages): PathUsage {
  const { removesNext, removesLast, editsOnce, notCurrent, elsewhere, passing, background, pointsTo, changes } =
    WORDS.code;
  const { section, whole } = passage;
  const [before, after] = sentenceAround(whole.visible, span);
  const leads = introductionsOf(passage);
  if ([before, ...leads].some((words) => removesNext.test(words)) || removesLast.test(after) || rowRemoves(passage))
    return 'removed';
  if ([before, after, ...leads].some((words) => languages.says('gone', words))) return 'passing';
  const beside = [before.slice(0, -1).split(CODE).at(-1), after.slice(1).split(CODE)[0]];
  const isPassing =
    section.zone === 'options' ||
    within(section, ({ name }) => passing.test(name)) ||
    editsOnce.test(`${before}\0${after}`) ||
    [...beside, ...leads].some((words = '') => elsewhere.test(words)) ||
    [before, after, ...leads].some((words) => notCurrent.test(words));
  if (isPassing) return 'passing';
  if ([`${before}\0${after}`, ...leads.map((words) => `${words}\0`)].some((words) => changes.test(words)))
    return 'background';
  return within(section, ({ name }) => background.test(name)) && !pointsTo.test(before) ? 'background' : undefined;
}

/**
 * For a title such as "Remove the cron runner", returns a function that tests whether a path is named after the removed
 * thing. Returns undefined for any other title.
 */
export function removedByTitle(title: string): ((path: string) => boolean) | undefined {
  const object = WORDS.code.removingTitle.exec(title)?.[1];
  const squashed = (text: string): string => wordsOf(text.replaceAll('_', ' ')).join('');
  if (object === undefined) return undefined;
  return (path) => {
    const name = squashed(/([^/.]*)[^/]*\/?$/.exec(path)?.[1] ?? '');
    return name.length > 5 && squashed(object).includes(name);
  };
}
