import { LazyPattern } from '../../base/lazy-pattern.js';
import { matchAt } from '../../base/patterns.js';
import { containing, type Span } from '../../base/spans.js';
import { EXTENSIONS, PARSED_EXTENSION } from '../../formats/registry.js';
import { parseName } from '../../languages/record-name.js';
import type { ReferenceCandidate } from './ids.js';

// Finds the paths and addresses in any text that could lead to a record, or to a file that is named after one.

const REACH = 300;
const EXTENSION = String.raw`(?:${EXTENSIONS})(?![a-z\d])`;

/**
 * Finds a possible path by a document extension, or by a digit before a word, as in `12-use`. Starting the pattern with
 * one character class makes the search faster.
 */
const PATH_HINT = new RegExp(String.raw`[.\d](?:(?<=\.)${EXTENSION}|(?<=\d)[-_]+[a-z\u00c0-\uffff])`, 'gi');
/**
 * Reads backwards from a match to the start of the path. It accepts only letters that have case, because a script such
 * as Japanese puts no space before a path.
 */
const PATH_START = new RegExp(
  String.raw`(?<=((?:https?:)?//[\w.-]+\.\w+[^\s"'<>()[\]\x60]{0,${REACH}}|[\p{LC}\p{M}\d_.%/-]{0,${REACH}}))`,
  'uy',
);
const PATH_END = new LazyPattern(
  String.raw`^[\p{L}\p{M}\p{N}_.%/-]{0,${REACH}}?(?:\.${EXTENSION}|(?![\p{L}\p{M}\p{N}_.%/-]))`,
  'iu',
);

const ADDRESS = /^(?:https?:)?\/\/[\w.-]+\.\w+\//;

/** Matches from the last id on a line to the end. This finds a file name with spaces, such as "ADR-3 Use queues.md". */
const LAST_ID = /.*(?<![\w-])((?:[\w.-]+\/)*(?:adr\W?\d|\d{3})[^/"<>|*[\]`]*)$/i;

function isNamedLikeRecord(part: string): boolean {
  const { kind, prefix, digits, slug } = parseName(part);
  // A short number with a single word, such as "30-day", is ordinary text and not a record's name.
  return kind !== 'bare' && slug !== '' && (prefix !== '' || digits.length > 2 || /[-_]/.test(slug));
}

const UNDERSCORES_BEFORE_ID = /^_+(?=\d|adr)/i;

/** Finds the possible paths in a text, except inside the `skipped` spans, which must be sorted. */
export function pathCandidates(text: string, skipped: readonly Span[]): ReferenceCandidate[] {
  const found: ReferenceCandidate[] = [];
  for (
    let hint = matchAt(PATH_HINT, text, 0), end = 0;
    hint;
    hint = matchAt(PATH_HINT, text, Math.max(end, hint.index + 1))
  ) {
    end = containing(skipped, hint.index)?.end ?? 0;
    if (end) continue;
    const head = matchAt(PATH_START, text, hint.index)?.[1] ?? '';
    // Take twice `REACH` because a character may be two UTF-16 code units, and 20 more for the file extension.
    const whole = head + (PATH_END.exec(text.slice(hint.index, hint.index + 2 * REACH + 20))?.[0] ?? '');
    // Strip the underscores of emphasis around the path, and the full stop that ends the sentence.
    const written = whole.replace(UNDERSCORES_BEFORE_ID, '').replace(/(?<![._-])[._-]+$/, '');
    const start = hint.index - head.length + whole.indexOf(written);
    end = start + written.length;
    const [isPage, isNamed] = [PARSED_EXTENSION.test(written), written.split('/').some(isNamedLikeRecord)];
    if (isPage || isNamed)
      found.push(ADDRESS.test(written) ? { start, end, url: written } : { start, end, file: written });
    const line = isPage && !isNamed && !written.includes('/') ? text.slice(Math.max(0, end - 150), end) : '';
    const file = LAST_ID.exec(line.slice(line.lastIndexOf('\n') + 1))?.[1] ?? '';
    if (file.length > written.length) found.push({ start: end - file.length, end, file, mayBeMadeUp: true });
  }
  return found;
}
