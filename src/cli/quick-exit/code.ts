import { onlyIn } from '../../base/collections.js';
import { isUnderGlobs } from '../../base/globs.js';
import { matchesPattern } from '../../base/linear.js';
import { foldersAbove } from '../../base/paths.js';
import { isDocument } from '../../formats/registry.js';
import { isHandWritten, saysGenerated } from '../../log/file-kinds.js';
import { MAY_CITE, WAIVER_MARK } from '../../record/citations/may-cite.js';
import { ignoreMatcher } from '../../repo/config/ignore.js';
import { smallBlobs } from '../../repo/git/blobs.js';
import type { RawChange } from '../../repo/git/raw-diff.js';
import type { GitPlace } from '../../repo/git/run.js';
import type { Watch } from '../../repo/watch.js';

function endingsOf(path: string): string[] {
  return [path, ...foldersAbove(path).map((folder) => path.slice(folder.length + 1))];
}

const linesOnlyIn = (text: string, other: string): string[] => onlyIn(text.split(/\r\n?|\n/), other.split(/\r\n?|\n/));

/** The words that tell what a citation means, and the line that a waiver covers, are no further from it. */
const REACH = 700;

/** Of each text, the stretch from the first difference to the last, with what is in reach of it. */
function aroundChange(before: string, after: string): string[] {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return [before, after].map((text) => text.slice(Math.max(0, head - REACH), text.length - tail + REACH));
}

function editConcernsRecords({ symbols, patterns }: Watch, path: string, earlier: string, after: string): boolean {
  // UTF-16 has NUL bytes too.
  if (after.includes('\0')) return after.startsWith('\ufffd\ufffd');
  const endings = endingsOf(path);
  const words = symbols.filter(([file]) => endings.includes(file)).map(([, word]) => word.toLowerCase());
  if (
    words.length &&
    linesOnlyIn(earlier.toLowerCase(), after.toLowerCase()).some((line) => words.some((word) => line.includes(word)))
  )
    return true;
  // All of a file is new if it was not held against the records before.
  const before = earlier.includes('\0') || (earlier !== '' && saysGenerated(earlier)) ? '' : earlier;
  if (aroundChange(before, after).some((text) => MAY_CITE.test(text) || text.includes(WAIVER_MARK))) return true;
  return patterns.some(({ kind, pattern, globs, fault }) => {
    if (!isUnderGlobs(globs, path)) return false;
    if (fault || after.includes('\ufffd')) return true;
    return kind === 'forbid'
      ? linesOnlyIn(after, before).some((line) => matchesPattern(pattern, line))
      : !matchesPattern(pattern, after.replace(/\r\n?/g, '\n'));
  });
}

/** Whether these changes to code may touch something that a record names, or cite one. */
export function concernsRecords(at: GitPlace, watch: Watch, changes: readonly RawChange[]): boolean {
  const named = new Set(watch.paths);
  const isNamed = ({ path }: RawChange): boolean =>
    isDocument(path) || [path, ...foldersAbove(path)].flatMap(endingsOf).some((ending) => named.has(ending));
  if (changes.some((change) => !change.after && isNamed(change))) return true;
  const withSymbols = new Set(watch.symbols.map(([file]) => file));
  const edits = changes.filter(
    ({ path, after }) => after && (isHandWritten(path) || endingsOf(path).some((ending) => withSymbols.has(ending))),
  );
  const blobs = smallBlobs(at, edits.flatMap(({ before, after }) => [before, after]).filter(Boolean));
  const textOf = (id: string): string => (Buffer.isBuffer(blobs.get(id)) ? String(blobs.get(id)) : '');
  return edits.some(
    ({ path, before, after }) =>
      blobs.get(after) !== 'oversized' &&
      editConcernsRecords(watch, path, textOf(before), textOf(after)) &&
      !(watch.ignore.length && ignoreMatcher(watch.ignore)(path)),
  );
}
