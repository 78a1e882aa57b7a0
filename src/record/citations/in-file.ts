import { shorten, squeeze } from '../../base/prose.js';
import type { Position, Span } from '../../base/spans.js';
import type { Document, Passage } from '../../formats/document.js';
import { labelOf } from '../../formats/inline.js';
import { EXTENSIONS, formatOf, isDocument, READ_FORMAT } from '../../formats/registry.js';
import { Source } from '../../formats/source.js';
import type { Reference } from '../../languages/claim.js';
import { speaksOfRetirement } from '../../languages/foreign/small-words.js';
import { isExternalUrl } from '../../languages/references.js';
import { WORDS } from '../../languages/registry.js';
import { parseDocument } from '../document.js';
import type { PageFacts } from '../facts.js';
import { readPage } from '../index-page.js';
import { exceededLimit } from '../unreadable.js';
import { followsRepository, idsIn, isNoCitation, listedAfter, looksLikeCode, mayBeAnotherProjects } from './ids.js';

// The citations in a file that is no part of a log: a program, a config or a page.

export interface FileCitation extends Position {
  /** An id, a page's link, or the `file` path of a record as written. */
  reference: Reference;
  excerpt: string;
  /** Its sentence, which may go on over several lines. */
  sentence: string;
  /** The numbers that the sentence names. */
  beside: number[];
  /** The sentence speaks of the past, or of what outlives it. */
  isKnowing: boolean;
  /** It is given as an example, or its file is a note of one day. */
  isAside?: true;
}

type Found = Span & { reference: Reference };

const REACH = 300;
const RECORD_PATH = new RegExp(
  String.raw`(?<![\w./:@{}$<>*-])(?:[\w.-]{1,100}/){0,12}[\w.-]{1,200}\.(?:${EXTENSIONS})\b`,
  'g',
);
const TEST_FILE = /(?:^|\/)(?:_*tests?_*|specs?|e2e)\/|(?:^|[/._-])(?:test|spec)s?[._-][^/]*$|(?:Test|Spec)s?\.\w+$/;

/** What joins one more id to a list of them. */
const LIST_GOES_ON = /^(?:(?![.;)] |our).){0,20}$|^(?: \([^()]{1,40}\)| for [\w-]+)?(?:,|,? and|,? or)\s+$/;

/** A year or an amount: "ADR 2023" on dangerous goods, and a hotel's "ADR 120 USD". */
const QUANTITY = /^ADR (?:20\d\d\b|\d+ ?(?:[€$£]|USD|EUR|GBP))/;

/** `unmasked` is the text with its code spans, where those are blanked out. */
function idsAmong(text: string, isProse: boolean, unmasked = text): Found[] {
  let foreignEnd = -Infinity;
  return idsIn(text).flatMap(({ reference, start, idStart, end, digits }) => {
    const written = text.slice(start, end);
    const [before, after] = [text.slice(Math.max(0, start - 200), start), text.slice(end, end + 200)];
    const followsForeign = start - foreignEnd < 60 && LIST_GOES_ON.test(text.slice(foreignEnd, start));
    if (followsForeign || followsRepository(unmasked, start) || mayBeAnotherProjects(text, start, end)) {
      foreignEnd = end;
      return [];
    }
    // "adr 3" in a command, `x = adr-2`, `ADR-1-2` and a word on the line above a number.
    const isLoose =
      /adr\s+[1-9]/.test(written) ||
      (!isProse && (written.includes('\n') || (/^adr-[1-9]/.test(written) && /(?:[=[+]|return) ?$/.test(before)))) ||
      QUANTITY.test(written + after) ||
      /^(?:[-:]\d|\s?[%=(]\S*\d|\()/.test(after) ||
      (/[/.$]$/.test(before) && !/\d\/$/.test(before));
    if (isLoose || isNoCitation(written, before, after) || looksLikeCode(written, before, after, isProse)) return [];
    return [{ reference, start: idStart, end }, ...listedAfter(text, digits, /adrs/i.test(written))];
  });
}

function pathsAmong(text: string): Found[] {
  return Array.from(text.matchAll(RECORD_PATH), ({ 0: file, index }) => ({
    reference: { file },
    start: index,
    end: index + file.length,
  })).filter(({ reference }) => /\d/.test(reference.file));
}

const TOKEN = /\/[/*]|(?<!\S)(?:#|--\s)|"(?:\\.|[^"\\])*"|`[^`]*`|(?<![a-z]{2})'(?:\\.|[^'\\])*'/g;

interface Quotes {
  quoted: string;
  isInComment: boolean;
  followsWord: boolean;
}

/** The quotes that hold this offset, going by its line alone. A docstring is a comment. */
function quotesAt(text: string, offset: number): Quotes | undefined {
  const from = Math.max(0, offset - REACH);
  const lineStart = from + text.slice(from, offset).lastIndexOf('\n') + 1;
  const line = text.slice(lineStart, offset + REACH).split('\n', 1)[0] ?? '';
  const opening = /^\s*(?:[*;%]|--|[rb]?(?:"""|'''))/.exec(line)?.[0] ?? '';
  let isInComment = opening !== '';
  for (const { 0: token, index } of line.slice(opening.length).matchAll(TOKEN)) {
    const start = lineStart + opening.length + index;
    if (start > offset) break;
    if (!/^["'`]/.test(token)) isInComment = true;
    else if (start + token.length > offset)
      return { quoted: token, isInComment, followsWord: /\w \(?$/.test(text.slice(start - 3, start)) };
  }
  return undefined;
}

/** A program that handles records, such as `adr_lint.py`, gives ids as examples. */
const HANDLES_RECORDS = /(?:^|[/_.-])adrs?[_.-](?!\d)[^/]*$/i;

const isSentence = (quoted: string): boolean => /\S\s+\S+\s+\S|^.(?:see|per) /i.test(quoted);

/**
 * A string cites a record if it is a sentence, as a message is. In a test it is data, of which the comments may speak.
 * What a comment quotes is an example, unless it is an id in the run of its sentence.
 */
function inProgram(path: string, text: string): Found[] {
  const isProse = isDocument(path);
  const found = [...idsAmong(text, isProse), ...pathsAmong(text)];
  if (isProse) return found;
  const isTest = TEST_FILE.test(path);
  const testData = new Set<number | undefined>();
  const cited = found.filter(({ start, reference }) => {
    const quotes = quotesAt(text, start);
    if (!quotes) return true;
    if (quotes.isInComment)
      return (
        quotes.quoted[0] === "'" ||
        reference.file !== undefined ||
        (quotes.followsWord && /^.adr\W?\d+.$/i.test(quotes.quoted))
      );
    if (isTest) testData.add(reference.number);
    return !isTest && isSentence(quotes.quoted);
  });
  return cited.filter(({ reference: { number } }) => number === undefined || !testData.has(number));
}

/** Code on a page is an example. */
function onPage({ passages }: Document): Found[] {
  return passages.flatMap(({ whole }) => {
    const ids = idsAmong(whole.visible, true, whole.text).map((id) => ({
      ...id,
      start: whole.start + id.start,
      end: whole.start + id.end,
    }));
    const links = whole.links.map((link) => {
      const number = isExternalUrl(link.url) ? undefined : idsIn(labelOf(whole, link))[0]?.reference.number;
      return {
        reference: { url: link.url, ...(number !== undefined && { number }) },
        start: link.start,
        end: link.end,
      };
    });
    return [...ids, ...links];
  });
}

/** A sentence ends at a stop, at a line with no words, and where a line begins an item, a row or a sentence of its own. */
const BREAK = /(?<!\b(?:e\.g|i\.e|vs|cf))[.!?]["')]*(?=\s)|。|\n\W*\n|\n(?=\s*(?:[-+|]|\d+\.) )|[;{}]\s*\n/;

function describe(source: Source, { reference, start, end }: Found): FileCitation {
  const { text } = source;
  const [before, after] = [text.slice(Math.max(0, start - REACH), start), text.slice(end, end + REACH)];
  const written = text.slice(start, end);
  const around = [before.split(BREAK).at(-1), after.split(BREAK)[0]];
  const [lineBefore = '', lineAfter = ''] = [before.split('\n').at(-1), after.split('\n')[0]];
  const sentence = around.join(written);
  const line = lineBefore + written + lineAfter;
  const words = squeeze(around.join('\0').replace(/\n\s*(?:#|\/\/|\*|--)/g, ' '));
  const { knowsRetired, partStands, hintsAtPast, asAuthority, asExample } = WORDS.code;
  return {
    reference,
    ...source.locate(start),
    ...(asExample.test(lineBefore) && { isAside: true }),
    excerpt: shorten(
      squeeze(`${lineBefore.length > 70 ? '…' : ''}${lineBefore.slice(-70)}${written}${lineAfter}`),
      120,
    ),
    sentence: squeeze(sentence),
    beside: [sentence, line].flatMap((stretch) => [
      ...idsIn(stretch).map((id) => id.reference.number),
      ...(stretch.match(/\b0\d+\b/g) ?? []).map(Number),
    ]),
    isKnowing:
      knowsRetired.test(words) ||
      partStands.test(words) ||
      (hintsAtPast.test(words) && !asAuthority.test(words)) ||
      speaksOfRetirement(words),
  };
}

/** A note that is stamped with when it was made is not kept up to date. */
const isStamp = ({ kind, label = '' }: Passage): boolean =>
  kind === 'front-matter' && /^(?:created|logged) at$/.test(label);

export interface CitingFile {
  citations: FileCitation[];
  page?: PageFacts;
  /** The limit that kept it from being read. */
  pastLimit?: string;
}

export function readCitingFile(path: string, original: string): CitingFile {
  const format = READ_FORMAT.test(path) ? formatOf(path) : undefined;
  const pastLimit = format && exceededLimit(original, format);
  if (pastLimit) return { citations: [], pastLimit };
  const document = format && parseDocument(original, format);
  const source = document?.source ?? new Source(original);
  const found = document ? onPage(document) : inProgram(path, source.text);
  const isAside = document ? document.passages.some(isStamp) : HANDLES_RECORDS.test(path);
  return {
    citations: found.map((one) => ({ ...describe(source, one), ...(isAside && { isAside }) })),
    ...(document && { page: readPage(document) }),
  };
}
