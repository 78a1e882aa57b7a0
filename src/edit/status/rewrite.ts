import { inCaseOf } from '../../base/prose.js';
import { applySplices, insertAt, lineAt, newlineOf, type Span, type Splice, trimmed } from '../../base/spans.js';
import { wordsOf } from '../../base/words.js';
import type { Badge } from '../../formats/format.js';
import { dataValueOf } from '../../formats/front-matter/write.js';
import { EXTENSIONS } from '../../formats/registry.js';
import { SUCCESSOR_OR_DATE_WORD } from '../../languages/en/edit-words.js';
import { hasOnlyLinkingWords } from '../../languages/foreign/small-words.js';
import { WORDS } from '../../languages/registry.js';
import type { PlacedEntry } from '../../record/status/steps.js';
import { TRAILING_EMOJI } from '../style/house-style.js';
import { formatNewStatus, previously, type StatusRewrite } from './new-status.js';

// Rewrites one existing status. Only the status word is replaced. Any other text is kept, after "previously".

const FILE_NAME = new RegExp(String.raw`\S{1,300}\.(?:${EXTENSIONS})\b`, 'g');

/**
 * True if the text after "Superseded" only gives successors and dates, so it can be deleted along with the word. Other
 * text, such as a reason, must be kept.
 */
function namesOnlySuccessors(rest: string, { format, status }: StatusRewrite): boolean {
  const { lexicon } = status.language;
  const words = wordsOf(format.replaceLinks(rest, ' 0 ').replace(FILE_NAME, '0'));
  return (
    words.length > 0 &&
    words.every((word) => SUCCESSOR_OR_DATE_WORD.test(word) || (lexicon && hasOnlyLinkingWords(lexicon, word)))
  );
}

/**
 * Matches a single word. A script without capitals may also lack spaces, so there a word may have at most four letters.
 */
const ONE_WORD = /^(?:[\p{LC}\p{M}]+|\p{L}{1,4})$/u;

/**
 * Returns the offset of old status text that must be kept whole: a link, or a phrase that may say more than a status.
 * Undefined if the status word can simply be replaced.
 */
function keptFrom(
  { text, status }: StatusRewrite,
  value: Span,
  { passage, start, end, isUnknown, saysMore }: PlacedEntry,
): number | undefined {
  const links = passage.kind === 'front-matter' ? [] : passage.whole.links;
  const link = links.find((candidate) => candidate.start <= start && start < candidate.end);
  if (link || !isUnknown) return link?.start ?? (saysMore ? start : undefined);
  const written = text.slice(start, end);
  const before = text.slice(value.start, start);
  const standsAlone = !/[\p{L}@#]/u.test(before) && !/^[-_/]\w/.test(text.slice(end, end + 2));
  if (standsAlone && (ONE_WORD.test(written) || status.isOwnPhrase?.(written))) return undefined;
  return start - Number(/[@#]$/.test(before));
}

/** Replaces the status word within `value`, and keeps the rest of the status text. */
function rewriteWord(edit: StatusRewrite, value: Span, entry: PlacedEntry): Splice {
  const { text, format, status } = edit;
  const { start, end } = entry;
  const word = text.slice(start, end);
  const {
    opening,
    closing,
    stop = '',
  } = format.write.marksAround(text.slice(value.start, start), text.slice(end, value.end));
  const rest = text.slice(end + closing.length, Math.max(end, value.end));
  const emoji = TRAILING_EMOJI.exec(text.slice(Math.max(value.start, start - 12), start))?.[0];
  const from = start - (emoji?.length ?? 0);
  const head = (emoji ? (status.emoji ?? '') : '') + inCaseOf(word, status.word);
  // Do not name the successor in the title of a callout, which has no room for it.
  const isTitle = format
    .embedsIn(entry.passage.value)
    .some((embed) => embed.kind === 'frame' && embed.end >= lineAt(text, start).start && embed.end <= start);
  // Do not name the successor in an attribute either, since a page may use the attribute's value in a URL.
  const tail =
    isTitle || entry.passage.markedAs === 'hidden' ? '' : (status.tail?.(entry.passage.kind === 'front-matter') ?? '');
  const kept = keptFrom(edit, value, entry);
  if (kept !== undefined)
    return insertAt(kept, inCaseOf(word.slice(0, 2), status.word) + tail + previously(status.language, ''));
  if (entry.kind === 'superseded' && !status.keepsSuccessor && namesOnlySuccessors(text.slice(end, value.end), edit)) {
    return { start: from, end: value.end, text: head + opening + tail };
  }
  const staysTrue =
    new RegExp(
      String.raw`^(?:[ \t]*(?:\p{Extended_Pictographic}|\ufe0f)*\s*(?:$|${format.comment.opening})|[.。]|[ \t]*\r?\n)`,
      'u',
    ).test(rest) && !(tail && WORDS.statusText.partlySuperseded.test(rest));
  return {
    start: from,
    end: end + closing.length,
    text: head + closing + tail + (staysTrue ? (tail && !rest ? stop : '') : previously(status.language, word)),
  };
}

export function rewriteEntry(edit: StatusRewrite, entry: PlacedEntry): Splice {
  const { text } = edit;
  const { passage } = entry;
  if (passage.kind !== 'front-matter') return rewriteWord(edit, trimmed(passage.value), entry);
  const data = dataValueOf(text, passage, entry.start);
  const word = text.slice(entry.start, entry.end);
  const start = data.text.indexOf(word);
  const placed = start < 0 ? { start: 0, end: 0 } : { start, end: start + word.length };
  const splice = rewriteWord(
    { ...edit, text: data.text },
    { start: 0, end: data.text.length },
    { ...entry, ...placed },
  );
  return data.set(applySplices(data.text, [splice]));
}

/** Replaces the status word in a badge image: in its URL, and in its alt text if the word appears there too. */
export function rewriteBadge({ text, status }: StatusRewrite, { image, word }: Badge): Splice {
  const old = new RegExp(String.raw`(?<![a-z])${text.slice(word.start, word.end)}(?![a-z])(?=(,? [\p{L}\d(])?)`, 'giu');
  const renamed = (model: string, goesOn?: string): string =>
    goesOn
      ? inCaseOf(model, status.word) + previously(status.language, model)
      : inCaseOf(model, status.word.replaceAll(' ', '_'));
  return { ...image, text: text.slice(image.start, image.end).replace(old, renamed) };
}

/** Adds the text that a badge cannot show: the successor, and "previously …" before remarks about the old status. */
export function wordsAfterBadge(
  { text, status }: StatusRewrite,
  { passage }: PlacedEntry,
  { word, end }: Badge,
): Splice[] {
  const { value, kind, label } = passage;
  const said = formatNewStatus(status, 'A', false);
  if (value.visible.slice(end - value.start).trim())
    return [insertAt(end, ` ${said}${previously(status.language, text.slice(word.start, word.end))}`)];
  const gap = kind === 'paragraph' && label === undefined ? newlineOf(text).repeat(2) : ' ';
  return status.tail ? [insertAt(trimmed(value).end, gap + said)] : [];
}
