import { once } from '../../base/collections.js';
import { containing, type Span } from '../../base/spans.js';
import type { Format } from '../../formats/format.js';
import { formatOf, isDocument } from '../../formats/registry.js';
import { SENTENCE_IN_QUOTES } from '../../languages/en/record-words.js';
import type { PlacementFinder, ReferenceClues, ReferencePlacement } from './reference.js';

// Describes the position of a reference in a file that is not parsed: source code, a config file or plain text.

const REACH = 300;
const TEST_FILE = /(?:^|\/)(?:_*tests?_*|specs?|e2e)\/|(?:^|[/._-])(?:test|spec)s?[._-][^/]*$|(?:Test|Spec)s?\.\w+$/;
const DATA_FILE = /\.(?:json|ya?ml|toml)$/;
/**
 * Matches the path of a program that processes records, such as `adr_lint.py` or `adrs/main.rs`. Its ids are often
 * examples.
 */
const HANDLES_RECORDS = /(?:^|[/_.-])adrs?[/_.-](?!\d)/i;

const ID_AS_DATA = /adr\W?(\d+)\.?["'](?!s\b)/gi;

const TOKEN = /\/[/*]|(?<!\S)(?:#|--\s)|"(?:\\.|[^"\\])*"|`[^`]*`|(?<![a-z]{2})'(?:\\.|[^'\\])*'/g;

/**
 * Returns the quoted string that contains this offset, if any, and whether the offset is in a comment. Only its own
 * line is examined. A docstring counts as a comment.
 */
function syntaxAt(text: string, offset: number): { quoted?: string; isComment: boolean } {
  const from = Math.max(0, offset - REACH);
  const lineStart = from + text.slice(from, offset).lastIndexOf('\n') + 1;
  const line = text.slice(lineStart, offset + REACH).split('\n', 1)[0] ?? '';
  const opening = /^\s*(?:[*;%]|--|[rb]?(?:"""|'''))/.exec(line)?.[0] ?? '';
  let isComment = opening !== '';
  for (const { 0: token, index } of line.slice(opening.length).matchAll(TOKEN)) {
    const start = lineStart + opening.length + index;
    if (start > offset) break;
    if (!/^["'`]/.test(token)) isComment = true;
    else if (start + token.length > offset) return { quoted: token, isComment };
  }
  return { isComment };
}

const isSentence = (quoted: string): boolean => SENTENCE_IN_QUOTES.test(quoted);

/**
 * Describes a match inside a string literal. It counts as a citation if the string is a sentence, such as an error
 * message, or if the match is an address or a path.
 */
function inString(path: string, quoted: string, { file, url }: ReferenceClues): ReferencePlacement {
  if (TEST_FILE.test(path)) return { context: 'string', doubt: 'test data' };
  if (isSentence(quoted) || url) return { context: 'string' };
  // A file name without a folder may be a file that the program creates, so it counts only in a data file.
  const isPath = file !== undefined && (file.includes('/') || DATA_FILE.test(path));
  return { context: 'string', mayBeMadeUp: true, doubt: isPath ? undefined : 'string' };
}

const ONLY_ID_IN_QUOTES = /^.adr\W?\d+.$/i;

function placementAt(
  path: string,
  text: string,
  found: Span & ReferenceClues,
  isData: (number: number) => boolean,
): ReferencePlacement {
  const { quoted, isComment } = syntaxAt(text, found.start);
  if (quoted && !isComment) return inString(path, quoted, found);
  // Ignore single quotes here, because two apostrophes in a comment look like a quoted string.
  const isQuoted = quoted !== undefined && quoted[0] !== "'" && found.number !== undefined;
  if (isQuoted && !ONLY_ID_IN_QUOTES.test(quoted)) return { context: 'comment', doubt: 'example' };
  const isWeak = isQuoted || (found.number !== undefined && (HANDLES_RECORDS.test(path) || isData(found.number)));
  const context = isComment ? 'comment' : 'code';
  return { context, doubt: isWeak ? 'quoted' : undefined, mayBeMadeUp: HANDLES_RECORDS.test(path) || undefined };
}

/**
 * Wraps `placementAt` to set `linkedTo` for an id in the text of a link. Links are found by a quick scan, not a parse.
 */
function withLinks(
  format: Format,
  text: string,
  placementAt: (found: Span & ReferenceClues) => ReferencePlacement,
): PlacementFinder {
  const links = once(() => format.linksIn(text));
  return (found) => {
    const mayBeLinked = found.number !== undefined && /\]\S/.test(text.slice(found.end, found.end + REACH));
    const link = mayBeLinked ? containing(links(), found.start) : undefined;
    return Object.assign(placementAt(found), { linkedTo: link && found.end <= link.label.end ? link.url : undefined });
  };
}

export function placementsInText(format: Format, text: string): PlacementFinder {
  return withLinks(format, text, ({ number, start }) =>
    number === undefined
      ? { context: 'prose', mayBeMadeUp: true }
      : { context: 'prose', doubt: text[start - 1] === '`' ? 'quoted' : undefined },
  );
}

export function placementsInProgram(path: string, text: string): PlacementFinder {
  if (isDocument(path)) return placementsInText(formatOf(path), text);
  // In a test file, an id that also appears in a string is test data, even where a comment mentions it.
  const data = once(() => new Set(Array.from(text.matchAll(ID_AS_DATA), ([, digits]) => Number(digits))));
  const isData = (number: number): boolean => TEST_FILE.test(path) && data().has(number);
  return withLinks(formatOf(path), text, (found) => placementAt(path, text, found, isData));
}
