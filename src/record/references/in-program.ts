import { once } from '../../base/collections.js';
import { containing, type Span } from '../../base/spans.js';
import type { Format } from '../../formats/format.js';
import { formatOf, isDocument } from '../../formats/registry.js';
import type { Clues, Setting, SettingFinder } from './reference.js';

// Where a reference stands in a file that has no parser here: a program, a config or plain text.

const REACH = 300;
const TEST_FILE = /(?:^|\/)(?:_*tests?_*|specs?|e2e)\/|(?:^|[/._-])(?:test|spec)s?[._-][^/]*$|(?:Test|Spec)s?\.\w+$/;
const DATA_FILE = /\.(?:json|ya?ml|toml)$/;
/** A program that handles records, such as `adr_lint.py` or `adrs/main.rs`, gives ids as examples. */
const HANDLES_RECORDS = /(?:^|[/_.-])adrs?[/_.-](?!\d)/i;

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

function settingAt(path: string, text: string, found: Span & Clues, isData: (number: number) => boolean): Setting {
  const { quoted, isComment } = syntaxAt(text, found.start);
  if (quoted && !isComment) return inString(path, quoted, found);
  // Two apostrophes in a comment may look like quotes.
  const isQuoted = quoted !== undefined && quoted[0] !== "'" && found.number !== undefined;
  if (isQuoted && !/^.adr\W?\d+.$/i.test(quoted)) return { context: 'comment', doubt: 'example' };
  const isWeak = isQuoted || (found.number !== undefined && (HANDLES_RECORDS.test(path) || isData(found.number)));
  const context = isComment ? 'comment' : 'code';
  return { context, doubt: isWeak ? 'quoted' : undefined, mayBeMadeUp: HANDLES_RECORDS.test(path) || undefined };
}

/** Adds the link whose text holds an id, as far as a quick scan finds it. */
function withLinks(format: Format, text: string, settingAt: (found: Span & Clues) => Setting): SettingFinder {
  const links = once(() => format.linksIn(text));
  return (found) => {
    const mayBeLinked = found.number !== undefined && /\]\S/.test(text.slice(found.end, found.end + REACH));
    const link = mayBeLinked ? containing(links(), found.start) : undefined;
    return Object.assign(settingAt(found), { linkedTo: link && found.end <= link.label.end ? link.url : undefined });
  };
}

export function settingsInText(format: Format, text: string): SettingFinder {
  return withLinks(format, text, ({ number, start }) =>
    number === undefined
      ? { context: 'prose', mayBeMadeUp: true }
      : { context: 'prose', doubt: text[start - 1] === '`' ? 'quoted' : undefined },
  );
}

export function settingsInProgram(path: string, text: string): SettingFinder {
  if (isDocument(path)) return settingsInText(formatOf(path), text);
  // A test's comments speak of its data.
  const data = once(() => new Set(Array.from(text.matchAll(ID_AS_DATA), ([, digits]) => Number(digits))));
  const isData = (number: number): boolean => TEST_FILE.test(path) && data().has(number);
  return withLinks(formatOf(path), text, (found) => settingAt(path, text, found, isData));
}
