import { LazyPattern } from '../../base/lazy-pattern.js';
import { matchAt } from '../../base/patterns.js';
import { containing, type Span } from '../../base/spans.js';
import { EXTENSIONS, READ_FORMAT } from '../../formats/registry.js';
import { parseName } from '../../languages/record-name.js';
import type { Candidate } from './ids.js';

// Finds the paths and addresses in any text that could lead to a record, or to a file that is named after one.

const REACH = 300;
const EXTENSION = String.raw`(?:${EXTENSIONS})(?![a-z\d])`;

/** Such a path ends as a page does, or has a number in front of a word. One class in front makes the search faster. */
const SIGN = new RegExp(String.raw`[.\d](?:(?<=\.)${EXTENSION}|(?<=\d)[-_]+[a-z\u00c0-\uffff])`, 'gi');
/** It reads backwards. A script with no spaces sets none in front of a path either. */
const HEAD = new RegExp(
  String.raw`(?<=((?:https?:)?//[\w.-]+\.\w+[^\s"'<>()[\]\x60]{0,${REACH}}|[\p{LC}\p{M}\d_.%/-]{0,${REACH}}))`,
  'uy',
);
const TAIL = new LazyPattern(
  String.raw`^[\p{L}\p{M}\p{N}_.%/-]{0,${REACH}}?(?:\.${EXTENSION}|(?![\p{L}\p{M}\p{N}_.%/-]))`,
  'iu',
);

const ADDRESS = /^(?:https?:)?\/\/[\w.-]+\.\w+\//;

/** A file's name may hold spaces and punctuation too. Then it starts at the last id on its line. */
const LAST_ID = /.*(?<![\w-])((?:[\w.-]+\/)*(?:adr\W?\d|\d{3})[^/"<>|*[\]`]*)$/i;

function isNamedLikeRecord(part: string): boolean {
  const { kind, prefix, digits, slug } = parseName(part);
  // "30-day" is a word.
  return kind !== 'bare' && slug !== '' && (prefix !== '' || digits.length > 2 || /[-_]/.test(slug));
}

/** No path is read in the `skipped` stretches, which are in order. */
export function pathCandidates(text: string, skipped: readonly Span[]): Candidate[] {
  const found: Candidate[] = [];
  for (let sign = matchAt(SIGN, text, 0), end = 0; sign; sign = matchAt(SIGN, text, Math.max(end, sign.index + 1))) {
    end = containing(skipped, sign.index)?.end ?? 0;
    if (end) continue;
    const head = matchAt(HEAD, text, sign.index)?.[1] ?? '';
    // A character may take two places, and an extension may follow.
    const whole = head + (TAIL.exec(text.slice(sign.index, sign.index + 2 * REACH + 20))?.[0] ?? '');
    // Underscores around it are emphasis, and a stop ends the sentence.
    const written = whole.replace(/^_+(?=\d|adr)/i, '').replace(/(?<![._-])[._-]+$/, '');
    const start = sign.index - head.length + whole.indexOf(written);
    end = start + written.length;
    const [isPage, isNamed] = [READ_FORMAT.test(written), written.split('/').some(isNamedLikeRecord)];
    if (isPage || isNamed)
      found.push(ADDRESS.test(written) ? { start, end, url: written } : { start, end, file: written });
    const line = isPage && !isNamed && !written.includes('/') ? text.slice(Math.max(0, end - 150), end) : '';
    const file = LAST_ID.exec(line.slice(line.lastIndexOf('\n') + 1))?.[1] ?? '';
    if (file.length > written.length) found.push({ start: end - file.length, end, file, mayBeMadeUp: true });
  }
  return found;
}
