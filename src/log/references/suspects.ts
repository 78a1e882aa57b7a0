import { groupBy, once } from '../../base/collections.js';
import { saysGenerated } from '../../base/generated.js';
import { folderOf, isWithin, linkedPath, nameOf } from '../../base/paths.js';
import { escapeRegExp, matchAt, matchesIn } from '../../base/patterns.js';
import { enclosingMarksIn } from '../../formats/enclosing-marks.js';
import { PARSED_EXTENSION } from '../../formats/registry.js';
import { idOpening, WAIVER_MARK } from '../../record/references/may-cite.js';
import { type Address, addressFinder, folderWords, isBesideLog } from './may-cite.js';

// Most citations name a record in force by its ordinary id or exact path, and no rule objects to those. This module
// finds all other possible citations, called suspects, without parsing the file. Only files with a suspect are fully
// scanned for the rules.

/** What a file outside the logs may cite without causing a finding. It is stored for the hook's early exit. */
export interface SafeCitations {
  roots: readonly string[];
  /** The words that an id may start with, such as `adr` and `rfc`. */
  idWords: readonly string[];
  /** True if there is exactly one log. With several, the series in an id may select a log that lacks the number. */
  hasOneLog: boolean;
  numbers: readonly number[];
  /** The paths of the records and the index pages that may be cited. */
  paths(): readonly string[];
  /** The names, without extension, by which a link or a path may refer to a record that is not safe to cite. */
  suspectNames: readonly string[];
  /** A page with at least this many links to records may be an index. */
  fewestRows: number;
  /**
   * The external logs. `words` are the lower-case names by which a text may refer to the log, its folder or its
   * repository.
   */
  externals: readonly { name: string; words: readonly string[]; numbers: readonly number[] }[];
}

/** How many characters around a reference the scanner and the rules look at. */
const REACH = 300;
/** Matches the number of an id and any further numbers listed with it, as in "3, 4 and 7". */
const NUMBERS = /\d+(?:[a-z]|\.\d+)?(?:(?:,?\Wand\W|,\W?|\W?[/&+]\W?)\d+)*/iy;
const SERIES = /^[a-z\d]-adr|adrs?[^a-z\d][a-z]/i;
const QUALIFIER = /(?<![\w./-])([\w-]+)[:/ ]$/;
/**
 * Matches the two characters before a path that starts a code span or a link's text. Such a path is not a link's
 * target.
 */
const SHOWN_AS_TEXT = /(?:[\s([*]`|[^[\]]\[)$/;

/**
 * Matches a `%` escape, a backslash or a non-ASCII character. A path with one may spell a record's name in a different
 * way.
 */
const SPELLED_OTHERWISE = /[%\\\x80-\uffff]/;

const stemOf = (name: string): string => name.toLowerCase().replace(/[#?].*|\.(?:[a-z]{2,8})(?:[#?:].*)?$/, '');

/**
 * Returns a test that is true if a path or URL in a file may lead into the logs. A file name alone counts only if a
 * record or an index page has that name.
 */
function leadsIntoLogsTest({ roots, paths, suspectNames }: SafeCitations): (from: string, written: string) => boolean {
  const folders = folderWords(roots);
  const stems = once(() => new Set([...suspectNames, ...paths().map((path) => stemOf(nameOf(path)))]));
  return (from, written) =>
    SPELLED_OTHERWISE.test(written) ||
    folders.some((folder) => written.slice(0, -1).toLowerCase().includes(folder)) ||
    roots.some((root) => isWithin(folderOf(linkedPath(from, written)), root)) ||
    written.split(/[/:]/).some((part) => stems().has(stemOf(part)));
}

/** Returns a test that is true if a page with these paths and URLs may be an index. */
export function indexTest(
  safe: SafeCitations,
  leadsIn = leadsIntoLogsTest(safe),
): (page: string, addresses: readonly string[]) => boolean {
  const { fewestRows } = safe;
  return (page, addresses) =>
    addresses.length >= fewestRows && new Set(addresses.filter((written) => leadsIn(page, written))).size >= fewestRows;
}

/**
 * Returns a function that finds the offsets of these names in a text. Numbered names are looked up by their number,
 * because one regular expression with hundreds of names is slow to compile.
 */
function nameFinder(names: readonly string[]): (text: string) => number[] {
  // Search only for the ASCII start of a name, because a URL may percent-encode the rest.
  const openingOf = (name: string): string => /^[\w-]{5,}/.exec(name.normalize())?.[0] ?? name;
  const numberOf = (name: string): string | undefined => /^\d+[-_]/.exec(name)?.[0];
  const byNumber = once(() => groupBy(names.map(openingOf), numberOf));
  const unnumbered = names.filter((name) => !numberOf(name)).map(openingOf);
  const start = new RegExp([...unnumbered.map(escapeRegExp), String.raw`(?<!\d)(\d+[-_])`].join('|'), 'gi');
  return (text) =>
    (names.length ? matchesIn(text, start) : []).flatMap(({ 1: number, index }) => {
      const isThere = (name: string): boolean => text.slice(index, index + name.length).toLowerCase() === name;
      return number === undefined || byNumber().get(number)?.some(isThere) ? index : [];
    });
}

const HTTP_URL = /^https?:\/\//;

/**
 * Returns a function that lists the text around each suspect in a file. Two versions of a file with the same list get
 * the same findings.
 */
export function suspectFinder(safe: SafeCitations): (path: string, text: string) => string[] {
  const { roots, hasOneLog, suspectNames } = safe;
  const ids = new RegExp(idOpening(safe.idWords), 'gi');
  const addressesIn = addressFinder(roots);
  const leadsIn = leadsIntoLogsTest(safe);
  const mayBeIndex = indexTest(safe, leadsIn);
  const numbers = once(() => new Set(safe.numbers));
  const paths = once(() => new Set(safe.paths()));
  const placesOfNames = nameFinder(suspectNames);

  const externalsIn = (text: string): SafeCitations['externals'] =>
    safe.externals.length
      ? safe.externals.filter(({ words }) => words.some((word) => text.toLowerCase().includes(word)))
      : [];

  function isSafeId(text: string, { index, 0: opening }: RegExpExecArray): boolean {
    const cited = (matchAt(NUMBERS, text, index + opening.length)?.[0].match(/\d+/g) ?? []).map(Number);
    const hasSeries = SERIES.test(text.slice(Math.max(0, index - 2), index + opening.length));
    const isOurs = (): boolean =>
      (hasOneLog || (safe.idWords.length < 2 && !hasSeries)) && cited.every((one) => numbers().has(one));
    if (!safe.externals.length) return isOurs();
    // The id must be safe to cite in every log that it may refer to.
    const near = externalsIn(text.slice(Math.max(0, index - REACH), index + REACH));
    const qualifier = QUALIFIER.exec(text.slice(Math.max(0, index - 44), index))?.[1]?.toLowerCase();
    const isNamed = near.some(({ name }) => name === qualifier);
    const meant = roots.length || isNamed ? near : safe.externals;
    return (
      !hasSeries &&
      (isNamed || !roots.length || isOurs()) &&
      meant.every((log) => cited.every((one) => log.numbers.includes(one)))
    );
  }

  function isSafeAddress(path: string, text: string, { start, end, written }: Address): boolean {
    if (externalsIn(`${text.slice(Math.max(0, start - 100), end + 100)} ${linkedPath(path, written)}`).length)
      return false;
    // A web URL can cause a finding only if it contains one of `suspectNames`, and those are searched for separately.
    if (HTTP_URL.test(written)) return !SPELLED_OTHERWISE.test(written);
    if (!leadsIn(path, written)) return true;
    if (paths().has(linkedPath(path, written))) return !(written.includes('\\') && PARSED_EXTENSION.test(path));
    const isText = !PARSED_EXTENSION.test(path) || SHOWN_AS_TEXT.test(text.slice(Math.max(0, start - 2), start));
    return isText && (paths().has(written) || !(written.includes('/') || SPELLED_OTHERWISE.test(written)));
  }

  return (path, text) => {
    const addresses = addressesIn(text);
    const written = addresses.map((address) => address.written);
    if (isBesideLog(roots, path) || (PARSED_EXTENSION.test(path) && mayBeIndex(path, written))) return [text];
    const places = [
      ...matchesIn(text, ids).flatMap((id) => (isSafeId(text, id) ? [] : id.index)),
      ...addresses.flatMap((address) => (isSafeAddress(path, text, address) ? [] : [address.start, address.end])),
      ...placesOfNames(text),
    ];
    if (!places.length) return [];
    const above = text.slice(
      0,
      places.reduce((last, at) => Math.max(last, at)),
    );
    const marks = PARSED_EXTENSION.test(path) ? enclosingMarksIn(above) : '';
    // Also include the start of the file, which may mark it as generated or as history, and every waiver. Both affect
    // findings that are far away from them.
    places.push(REACH);
    for (let at = text.indexOf(WAIVER_MARK); at >= 0; at = text.indexOf(WAIVER_MARK, at + 1)) places.push(at);
    const around = places.map((at) => text.slice(Math.max(0, at - REACH), at + REACH + 50));
    return [String(saysGenerated(text)), marks, ...around];
  };
}

export function suspectTest(safe: SafeCitations): (path: string, text: string) => boolean {
  const suspectsIn = once(() => suspectFinder(safe));
  return (path, text) => suspectsIn()(path, text).length > 0;
}
