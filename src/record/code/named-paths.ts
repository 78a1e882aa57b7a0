import { memoize, uniqueBy } from '../../base/collections.js';
import { LazyPattern } from '../../base/lazy-pattern.js';
import { LIMITS } from '../../base/limits.js';
import type { Span } from '../../base/spans.js';
import { hasLetter } from '../../base/words.js';
import type { Document, Passage } from '../../formats/document.js';
import { CODE, codeIn, plainText } from '../../formats/inline.js';
import { WORDS } from '../../languages/registry.js';
import { standardSectionFor, within } from '../../languages/sections.js';
import type { ParsedDocument } from '../document.js';
import type { NamedPath } from '../facts.js';
import { isDocumentOrImage, isSuggestedReading } from './linked-paths.js';
import { type PathUsage, pathUsageOf, removedByTitle } from './path-usage.js';
import { type GlobInRecord, hasOwnWords, valueIn, valuesOf } from './scope.js';

const SEGMENT = String.raw`[\p{L}\p{N}_.@+$\[\]()-]+`;
const SYMBOL = String.raw`[A-Za-z_$][\w$]*(?:(?:\.|::|#)[A-Za-z_$][\w$]*)*`;
/**
 * Matches a path with an optional command, line number or symbol. For example `src/a.py`, `src/`, `src/**`, `a.py:120`,
 * `a.py:Name`, `a.py#Name`, `python a.py --all` and `pytest:tests/a.py::Case::test_name[param]`.
 */
const PATH = new LazyPattern(
  `^(?<runner>(?:pytest|jest|vitest|test|tests|script|file|path|run|sh|bash|node|python3?|go|cargo)[: ] ?)?` +
    String.raw`(?<path>/?${SEGMENT}(?:/${SEGMENT})*/?)(?:(?<=/)\*{1,2}(?:/\*)?)?` +
    String.raw`(?:(?::|#L)\d[\dL,:–-]*|(?:::?|#)(?<symbol>${SYMBOL})(?:\(.*\)|\[.*\])?|#[\w-]+)?(?: --?\w.*)?$`,
  'u',
);
/**
 * Matches a symbol name, and captures it without its module prefix. It must have a capital, an underscore or `()`,
 * because a lower-case word, as in "`info` in `log.ts`", may be any value.
 */
const LONE_SYMBOL = new RegExp(String.raw`^(?=.*[A-Z_(])(?:[a-z_]\w*(?:::|\.))*(${SYMBOL})(?:\(\))?$`);
const FILE_NAME = /[^/.]\.[a-z][a-z\d]{0,9}$|^\.[a-z]|^(?:Make|Docker|Just|Jenkins|Proc|Gem)file$/i;
const LONGEST_PATH = 300;

type ParsedPath = Pick<NamedPath, 'path' | 'symbol' | 'isToRead'> & Span;

/** Matches `make lint` or `make:lint`, and captures the target. */
const MAKE_COMMAND = /^make[: ]([\w-]+)$/;

/**
 * Parses text as a path with an optional symbol. `at` is the text's offset in the file, and `isCheck` is true in a
 * field such as "Enforced by".
 */
function parsePath(written: string, at: number, isCheck: boolean): ParsedPath | undefined {
  const target = isCheck ? MAKE_COMMAND.exec(written)?.[1] : undefined;
  if (target) return { path: 'Makefile', symbol: target, start: at, end: at + written.length };
  const { runner = '', path, symbol } = (written.length <= LONGEST_PATH && PATH.exec(written)?.groups) || {};
  if (!path || !hasLetter(path) || !(path.slice(1).includes('/') || FILE_NAME.test(path))) return undefined;
  const start = at + runner.length;
  return { path, start, end: start + path.length, ...(symbol && { symbol }) };
}

/** Matches a word such as `src/a.py`, `make:lint` or `a.py::test_name`. */
const PATH_OR_COMMAND = /\/.*\.|^make:|\.\w+::/;

/** Returns the words that look like paths but have no backticks, which a field such as "Enforced by" allows. */
function unquotedPaths({ whole }: Passage): (Span & { code: string })[] {
  return Array.from(whole.visible.matchAll(/[^\s,;*"']+/g), ({ 0: word, index }) => {
    const [, opening = '', code = ''] = /^(\(?)(.*?)[.):]*$/.exec(word.slice(0, LONGEST_PATH)) ?? [];
    return { code, start: index + opening.length, end: index + opening.length + code.length };
  }).filter(({ code }) => PATH_OR_COMMAND.test(code));
}

function checkPassages(document: Document): Set<Passage> {
  const checks = new Set(valuesOf(document, WORDS.code.checkedBy));
  // A value such as "pytest:tests/a.py" on the next line is parsed as a separate "label: value" field, so add it too.
  for (const { next, whole } of checks) {
    const isNextLine = next?.label && next.whole.start - whole.start - whole.text.length < 3;
    if (isNextLine && /^\w\S*:\S/.test(next.whole.text.trim())) checks.add(next);
  }
  return checks;
}

/** True if a field such as "Enforced by" contains only paths and commands, and no prose. */
function listsOnlyChecks(passage: Passage): boolean {
  const { visible } = /^\w\S*:\S/.test(passage.whole.text.trim())
    ? passage.whole
    : valueIn(passage, WORDS.code.checkedBy);
  return !hasOwnWords(visible.replace(/[^\s,;]+/g, (word) => (/[/:]\w/.test(word) ? '' : word)));
}

type PathMention = ParsedPath & { usage?: PathUsage; isCentral: boolean; isValue: boolean; isConsequence?: boolean };

function* mentionsIn(passage: Passage, isCheck: boolean, document: ParsedDocument): Generator<PathMention> {
  const { whole, section } = passage;
  const spans = [...codeIn(whole), ...(isCheck ? unquotedPaths(passage) : [])];
  const usageAt = (span: Span): PathUsage => (isCheck ? undefined : pathUsageOf(passage, span, document.languages));
  const isValue = isCheck && listsOnlyChecks(passage);
  const isConsequence =
    !isCheck && within(section, ({ name }) => standardSectionFor(name) === 'consequences') !== undefined;
  for (const [order, span] of spans.entries()) {
    const named = parsePath(span.code, whole.start + span.start, isCheck);
    if (!named) continue;
    const [previous, usage] = [spans[order - 1], usageAt(span)];
    const followsSymbol = previous && WORDS.code.symbolIn.test(whole.text.slice(previous.end, span.start));
    // In "remove `Cache` in `a.py`", only the symbol is removed. Keep the file, but do not attach that symbol to it.
    const isKept =
      followsSymbol && !FILE_NAME.test(previous.code) && (usageAt(previous) ?? 'background') === 'background';
    const symbol = named.symbol ?? (isKept ? LONE_SYMBOL.exec(previous.code)?.[1] : undefined);
    const isCentral = isCheck || section.zone === 'decision';
    const isToRead = !isCheck && isDocumentOrImage(named.path) && isSuggestedReading(passage, span, document);
    yield {
      ...named,
      ...(symbol && { symbol }),
      ...(isToRead && { isToRead }),
      usage,
      isCentral,
      isValue,
      isConsequence,
    };
  }
}

function mentionsOf(document: ParsedDocument, scope: readonly GlobInRecord[]): PathMention[] {
  const checks = checkPassages(document);
  const mentions = scope.flatMap(({ text, start, isValue }): PathMention | [] => {
    const named = parsePath(text, start, false);
    return named ? { ...named, isCentral: true, isValue } : [];
  });
  for (const passage of document.passages.filter((one) => one.whole.visible.includes(CODE) || checks.has(one)))
    for (const mention of mentionsIn(passage, checks.has(passage), document))
      if (mentions.push(mention) > LIMITS.recordPaths) return mentions;
  return mentions;
}

function toNamedPaths(document: ParsedDocument, mentions: readonly PathMention[]): NamedPath[] {
  if (!mentions.length) return [];
  const keyOf = ({ path, symbol }: ParsedPath): string => (symbol ? `${path}:${symbol}` : path.replace(/\/$/, ''));
  // If the record removes a path in one place, treat every other mention of that path as a passing one.
  const removed = new Set(mentions.filter(({ usage }) => usage === 'removed').map(keyOf));
  const isRemoved = memoize(
    (path: string): boolean => path !== '' && (removed.has(path) || isRemoved(path.replace(/\/?[^/]*$/, ''))),
  );
  const title = document.passages.find(({ kind }) => kind === 'title');
  const isRemovedByTitle = title ? removedByTitle(plainText(title.whole)) : undefined;
  return mentions.map((mention): NamedPath => {
    const { start, end, usage, isCentral, isValue, isConsequence, ...named } = mention;
    const isPassing =
      usage === 'passing' || isRemoved(named.path) || removed.has(keyOf(mention)) || isRemovedByTitle?.(named.path);
    return {
      ...named,
      ...document.source.rangeOf(mention),
      ...(isPassing && { isPassing }),
      ...(isCentral && { isCentral }),
      ...(isValue && { isValue }),
      ...(isConsequence && { isConsequence }),
      ...(usage === 'background' && { isBackground: true }),
    };
  });
}

/** Returns the paths that a record names: in backticks, in a field such as "Enforced by", and in its `scope`. */
export function readNamedPaths(
  document: ParsedDocument,
  scope: readonly GlobInRecord[],
): { names: NamedPath[]; isCut: boolean } {
  const found = mentionsOf(document, scope);
  const mentions = uniqueBy(found.slice(0, LIMITS.recordPaths), ({ start }) => start);
  return { names: mentions.length ? toNamedPaths(document, mentions) : [], isCut: found.length > LIMITS.recordPaths };
}
