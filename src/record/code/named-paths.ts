import { memoize, uniqueBy } from '../../base/collections.js';
import { LazyPattern } from '../../base/lazy-pattern.js';
import { LIMITS } from '../../base/limits.js';
import type { Span } from '../../base/spans.js';
import { hasLetter } from '../../base/words.js';
import type { Document, Passage } from '../../formats/document.js';
import { CODE, codeIn, plainText } from '../../formats/inline.js';
import { WORDS } from '../../languages/registry.js';
import { jobOf, within } from '../../languages/sections.js';
import type { ParsedDocument } from '../document.js';
import type { NamedPath } from '../facts.js';
import { type Fate, fateOf, removedByTitle } from './fate.js';
import { isReadingMatter, sendsReader } from './linked-paths.js';
import { hasOwnWords, valueIn, valuesOf, type Word } from './scope.js';

const SEGMENT = String.raw`[\p{L}\p{N}_.@+$\[\]()-]+`;
const SYMBOL = String.raw`[A-Za-z_$][\w$]*(?:(?:\.|::|#)[A-Za-z_$][\w$]*)*`;
/** `src/a.py`, `src/`, `src/**`, `a.py:120`, `a.py:Name`, `a.py#Name`, `python a.py --all`, `pytest:tests/a.py::Case::test_name[param]`. */
const PATH = new LazyPattern(
  `^(?<runner>(?:pytest|jest|vitest|test|tests|script|file|path|run|sh|bash|node|python3?|go|cargo)[: ] ?)?` +
    String.raw`(?<path>/?${SEGMENT}(?:/${SEGMENT})*/?)(?:(?<=/)\*{1,2}(?:/\*)?)?` +
    String.raw`(?:(?::|#L)\d[\dL,:–-]*|(?:::?|#)(?<symbol>${SYMBOL})(?:\(.*\)|\[.*\])?|#[\w-]+)?(?: --?\w.*)?$`,
  'u',
);
/** Without the modules in front of it. A plain word, as in "`info` in `log.ts`", may be any value. */
const LONE_SYMBOL = new RegExp(String.raw`^(?=.*[A-Z_(])(?:[a-z_]\w*(?:::|\.))*(${SYMBOL})(?:\(\))?$`);
const FILE_NAME = /[^/.]\.[a-z][a-z\d]{0,9}$|^\.[a-z]|^(?:Make|Docker|Just|Jenkins|Proc|Gem)file$/i;
const LONGEST_PATH = 300;

type Named = Pick<NamedPath, 'path' | 'symbol' | 'isToRead'> & Span;

/** `at` is where the text stands in the file. */
function parse(written: string, at: number, isCheck: boolean): Named | undefined {
  const target = isCheck ? /^make[: ]([\w-]+)$/.exec(written)?.[1] : undefined;
  if (target) return { path: 'Makefile', symbol: target, start: at, end: at + written.length };
  const { runner = '', path, symbol } = (written.length <= LONGEST_PATH && PATH.exec(written)?.groups) || {};
  if (!path || !hasLetter(path) || !(path.slice(1).includes('/') || FILE_NAME.test(path))) return undefined;
  const start = at + runner.length;
  return { path, start, end: start + path.length, ...(symbol && { symbol }) };
}

/** In a field of checks, a path needs no backticks. */
function plainWords({ whole }: Passage): (Span & { code: string })[] {
  return Array.from(whole.visible.matchAll(/[^\s,;*"']+/g), ({ 0: word, index }) => {
    const [, opening = '', code = ''] = /^(\(?)(.*?)[.):]*$/.exec(word.slice(0, LONGEST_PATH)) ?? [];
    return { code, start: index + opening.length, end: index + opening.length + code.length };
  }).filter(({ code }) => /\/.*\.|^make:|\.\w+::/.test(code));
}

function checkPassages(document: Document): Set<Passage> {
  const checks = new Set(valuesOf(document, WORDS.code.checkedBy));
  // "pytest:tests/a.py" on the next line reads as a field of its own.
  for (const { next, whole } of checks) {
    const isNextLine = next?.label && next.whole.start - whole.start - whole.text.length < 3;
    if (isNextLine && /^\w\S*:\S/.test(next.whole.text.trim())) checks.add(next);
  }
  return checks;
}

/** True for a field of checks that gives nothing but them. */
function listsOnlyChecks(passage: Passage): boolean {
  const { visible } = /^\w\S*:\S/.test(passage.whole.text.trim())
    ? passage.whole
    : valueIn(passage, WORDS.code.checkedBy);
  return !hasOwnWords(visible.replace(/[^\s,;]+/g, (word) => (/[/:]\w/.test(word) ? '' : word)));
}

type Mention = Named & { fate?: Fate; isCentral: boolean; isValue: boolean; isConsequence?: boolean };

function* mentionsIn(passage: Passage, isCheck: boolean, document: ParsedDocument): Generator<Mention> {
  const { whole, section } = passage;
  const spans = [...codeIn(whole), ...(isCheck ? plainWords(passage) : [])];
  const fateAt = (span: Span): Fate => (isCheck ? undefined : fateOf(passage, span, document.languages));
  const isValue = isCheck && listsOnlyChecks(passage);
  const isConsequence = !isCheck && within(section, ({ name }) => jobOf(name) === 'consequences') !== undefined;
  for (const [order, span] of spans.entries()) {
    const named = parse(span.code, whole.start + span.start, isCheck);
    if (!named) continue;
    const [previous, fate] = [spans[order - 1], fateAt(span)];
    const isOwner = previous && WORDS.code.symbolIn.test(whole.text.slice(previous.end, span.start));
    // Of "remove `Cache` in `a.py`", only the symbol goes.
    const isKept = isOwner && !FILE_NAME.test(previous.code) && (fateAt(previous) ?? 'background') === 'background';
    const symbol = named.symbol ?? (isKept ? LONE_SYMBOL.exec(previous.code)?.[1] : undefined);
    const isCentral = isCheck || section.zone === 'decision';
    const isToRead = !isCheck && isReadingMatter(named.path) && sendsReader(passage, span, document);
    yield {
      ...named,
      ...(symbol && { symbol }),
      ...(isToRead && { isToRead }),
      fate,
      isCentral,
      isValue,
      isConsequence,
    };
  }
}

function mentionsOf(document: ParsedDocument, scope: readonly Word[]): Mention[] {
  const checks = checkPassages(document);
  const mentions = scope.flatMap(({ text, start, isValue }): Mention | [] => {
    const named = parse(text, start, false);
    return named ? { ...named, isCentral: true, isValue } : [];
  });
  for (const passage of document.passages.filter((one) => one.whole.visible.includes(CODE) || checks.has(one)))
    for (const mention of mentionsIn(passage, checks.has(passage), document))
      if (mentions.push(mention) > LIMITS.recordPaths) return mentions;
  return mentions;
}

function withFates(document: ParsedDocument, mentions: readonly Mention[]): NamedPath[] {
  const keyOf = ({ path, symbol }: Named): string => (symbol ? `${path}:${symbol}` : path.replace(/\/$/, ''));
  // What the record does away with in one place, it does not rely on in another.
  const removed = new Set(mentions.filter(({ fate }) => fate === 'removed').map(keyOf));
  const goes = memoize(
    (path: string): boolean => path !== '' && (removed.has(path) || goes(path.replace(/\/?[^/]*$/, ''))),
  );
  const title = document.passages.find(({ kind }) => kind === 'title');
  const goesByTitle = title ? removedByTitle(plainText(title.whole)) : undefined;
  return mentions.map((mention): NamedPath => {
    const { start, end, fate, isCentral, isValue, isConsequence, ...named } = mention;
    const isPassing =
      fate === 'passing' || goes(named.path) || removed.has(keyOf(mention)) || goesByTitle?.(named.path);
    return {
      ...named,
      ...document.source.rangeOf(mention),
      ...(isPassing && { isPassing }),
      ...(isCentral && { isCentral }),
      ...(isValue && { isValue }),
      ...(isConsequence && { isConsequence }),
      ...(fate === 'background' && { isBackground: true }),
    };
  });
}

/** The paths in backticks, in a field such as "Enforced by", and in the record's `scope`. */
export function readNamedPaths(
  document: ParsedDocument,
  scope: readonly Word[],
): { names: NamedPath[]; isCut: boolean } {
  const found = mentionsOf(document, scope);
  const mentions = uniqueBy(found.slice(0, LIMITS.recordPaths), ({ start }) => start);
  return { names: mentions.length ? withFates(document, mentions) : [], isCut: found.length > LIMITS.recordPaths };
}
