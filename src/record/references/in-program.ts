import { once } from '../../base/collections.js';
import { containing, type Span } from '../../base/spans.js';
import { formatOf, isDocument } from '../../formats/registry.js';
import type { Clues, Setting, SettingFinder } from './reference.js';

// Where a reference stands in a file that has no parser here: a program, a config or plain text.

const REACH = 300;
const TEST_FILE = /(?:^|\/)(?:_*tests?_*|specs?|e2e)\/|(?:^|[/._-])(?:test|spec)s?[._-][^/]*$|(?:Test|Spec)s?\.\w+$/;
const DATA_FILE = /\.(?:json|ya?ml|toml)$/;
/** A program that handles records, such as `adr_lint.py`, gives ids as examples. */
const HANDLES_RECORDS = /(?:^|[/_.-])adrs?[_.-](?!\d)[^/]*$/i;

const ID_AS_DATA = /adr\W?(\d+)\.?["'](?!s\b)/gi;

const TOKEN = /\/[/*]|(?<!\S)(?:#|--\s)|"(?:\\.|[^"\\])*"|`[^`]*`|(?<![a-z]{2})'(?:\\.|[^'\\])*'/g;

/** The quotes that hold this offset, and whether a comment does, going by its line alone. A docstring is a comment. */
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

const isSentence = (quoted: string): boolean => /\S\s+\S+\s+\S|^.(?:see|per) /i.test(quoted);

/** A string cites a record if it is a sentence, as a message is, or a path that leads somewhere. */
function inString(path: string, quoted: string, { file, url }: Clues): Setting {
  if (TEST_FILE.test(path)) return { context: 'string', doubt: 'test data' };
  if (isSentence(quoted) || url) return { context: 'string' };
  // A name with no folder may be that of a file which the program makes.
  const isPath = file !== undefined && (file.includes('/') || DATA_FILE.test(path));
  return { context: 'string', mayBeMadeUp: true, doubt: isPath ? undefined : 'string' };
}

function settingAt(path: string, text: string, found: Span & Clues, isData: (number?: number) => boolean): Setting {
  if (isDocument(path))
    return {
      context: 'prose',
      doubt: found.number !== undefined && text[found.start - 1] === '`' ? 'quoted' : undefined,
    };
  const { quoted, isComment } = syntaxAt(text, found.start);
  if (quoted && !isComment) return inString(path, quoted, found);
  // Two apostrophes in a comment may look like quotes.
  const isQuoted = quoted !== undefined && quoted[0] !== "'" && found.number !== undefined;
  if (isQuoted && !/^.adr\W?\d+.$/i.test(quoted)) return { context: 'comment', doubt: 'example' };
  const doubt = isQuoted || HANDLES_RECORDS.test(path) || isData(found.number) ? 'quoted' : undefined;
  return { context: isComment ? 'comment' : 'code', doubt };
}

export function settingsInProgram(path: string, text: string): SettingFinder {
  const links = once(() => formatOf(path).linksIn(text));
  // A test's comments speak of its data.
  const data = once(() => new Set(Array.from(text.matchAll(ID_AS_DATA), ([, digits]) => Number(digits))));
  const isData = (number = -1): boolean => TEST_FILE.test(path) && data().has(number);
  return (found) => {
    const setting = settingAt(path, text, found, isData);
    const mayBeLinked = found.number !== undefined && /\]\S/.test(text.slice(found.end, found.end + REACH));
    const link = mayBeLinked ? containing(links(), found.start) : undefined;
    return link && found.end <= link.label.end ? { ...setting, linkedTo: link.url } : setting;
  };
}
