import { groupBy, once } from '../../base/collections.js';
import { saysGenerated } from '../../base/generated.js';
import { folderOf, isWithin, linkedPath, nameOf } from '../../base/paths.js';
import { escapeRegExp, matchAt, matchesIn } from '../../base/patterns.js';
import { enclosingMarksIn } from '../../formats/enclosing-marks.js';
import { READ_FORMAT } from '../../formats/registry.js';
import { idOpening, WAIVER_MARK } from '../../record/references/may-cite.js';
import { type Address, addressFinder, folderWords, isBesideLog } from './may-cite.js';

// Most citations name a record in force by its plain id or its exact path, and no rule objects to those. This finds all
// the others, without parsing the file. Only a file that has such a suspect is scanned for the rules.

/** What a file outside the logs may cite without a finding. It is stored for the early exit. */
export interface SoundCitations {
  roots: readonly string[];
  /** What an id may begin with. */
  idWords: readonly string[];
  /** With several logs, a series in an id may pick one that lacks the number. */
  hasOneLog: boolean;
  numbers: readonly number[];
  /** The paths of the records and the index pages that may be cited. */
  paths(): readonly string[];
  /** What a link or a path may call the other records, without an extension. */
  suspectNames: readonly string[];
  /** A page with this many links to records may be an index. */
  fewestRows: number;
  /** `words` are what a text may call an external log, or its folder, or its repository. All are in lower case. */
  externals: readonly { name: string; words: readonly string[]; numbers: readonly number[] }[];
}

/** How far from a reference the scanner and the rules read. */
const REACH = 300;
/** The number of an id, and those that a list joins to it. */
const NUMBERS = /\d+(?:[a-z]|\.\d+)?(?:(?:,?\Wand\W|,\W?|\W?[/&+]\W?)\d+)*/iy;
const SERIES = /^[a-z\d]-adr|adrs?[^a-z\d][a-z]/i;
const QUALIFIER = /(?<![\w./-])([\w-]+)[:/ ]$/;
/** In a page, a path is surely no link's target where it opens a code span or a link's text. */
const SHOWN_AS_TEXT = /(?:[\s([*]`|[^[\]]\[)$/;

/** An escape, a backslash or an accent may stand for what a name has in another form. */
const SPELLED_OTHERWISE = /[%\\\x80-\uffff]/;

const stemOf = (name: string): string => name.toLowerCase().replace(/[#?].*|\.(?:[a-z]{2,8})(?:[#?:].*)?$/, '');

/** Gives a test of whether an address in a file may lead into the logs. A name that no record has may be any file's. */
function towardsLogs({ roots, paths, suspectNames }: SoundCitations): (from: string, written: string) => boolean {
  const folders = folderWords(roots);
  const stems = once(() => new Set([...suspectNames, ...paths().map((path) => stemOf(nameOf(path)))]));
  return (from, written) =>
    SPELLED_OTHERWISE.test(written) ||
    folders.some((folder) => written.slice(0, -1).toLowerCase().includes(folder)) ||
    roots.some((root) => isWithin(folderOf(linkedPath(from, written)), root)) ||
    written.split(/[/:]/).some((part) => stems().has(stemOf(part)));
}

/** Gives a test of whether a page with these addresses may be an index. */
export function indexTest(
  sound: SoundCitations,
  leadsIn = towardsLogs(sound),
): (page: string, addresses: readonly string[]) => boolean {
  const { fewestRows } = sound;
  return (page, addresses) =>
    addresses.length >= fewestRows && new Set(addresses.filter((written) => leadsIn(page, written))).size >= fewestRows;
}

/** Gives a function that says where a text has one of these names. Hundreds in one pattern would be slow to compile. */
function nameFinder(names: readonly string[]): (text: string) => number[] {
  // An address may escape the rest.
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

/** Gives a function that has the text around each suspect of a file. Two versions with the same list get the same findings. */
export function suspectFinder(sound: SoundCitations): (path: string, text: string) => string[] {
  const { roots, hasOneLog, suspectNames } = sound;
  const ids = new RegExp(idOpening(sound.idWords), 'gi');
  const addressesIn = addressFinder(roots);
  const leadsIn = towardsLogs(sound);
  const mayBeIndex = indexTest(sound, leadsIn);
  const numbers = once(() => new Set(sound.numbers));
  const paths = once(() => new Set(sound.paths()));
  const placesOfNames = nameFinder(suspectNames);

  const externalsIn = (text: string): SoundCitations['externals'] =>
    sound.externals.length
      ? sound.externals.filter(({ words }) => words.some((word) => text.toLowerCase().includes(word)))
      : [];

  function isSoundId(text: string, { index, 0: opening }: RegExpExecArray): boolean {
    const cited = (matchAt(NUMBERS, text, index + opening.length)?.[0].match(/\d+/g) ?? []).map(Number);
    const hasSeries = SERIES.test(text.slice(Math.max(0, index - 2), index + opening.length));
    const isOurs = (): boolean =>
      (hasOneLog || (sound.idWords.length < 2 && !hasSeries)) && cited.every((one) => numbers().has(one));
    if (!sound.externals.length) return isOurs();
    // It has to be sound in every log that it may mean.
    const near = externalsIn(text.slice(Math.max(0, index - REACH), index + REACH));
    const qualifier = QUALIFIER.exec(text.slice(Math.max(0, index - 44), index))?.[1]?.toLowerCase();
    const isNamed = near.some(({ name }) => name === qualifier);
    const meant = roots.length || isNamed ? near : sound.externals;
    return (
      !hasSeries &&
      (isNamed || !roots.length || isOurs()) &&
      meant.every((log) => cited.every((one) => log.numbers.includes(one)))
    );
  }

  function isSoundAddress(path: string, text: string, { start, end, written }: Address): boolean {
    if (externalsIn(`${text.slice(Math.max(0, start - 100), end + 100)} ${linkedPath(path, written)}`).length)
      return false;
    // A web address is at fault only if it has a suspect's name.
    if (/^https?:\/\//.test(written)) return !SPELLED_OTHERWISE.test(written);
    if (!leadsIn(path, written)) return true;
    if (paths().has(linkedPath(path, written))) return !(written.includes('\\') && READ_FORMAT.test(path));
    const isText = !READ_FORMAT.test(path) || SHOWN_AS_TEXT.test(text.slice(Math.max(0, start - 2), start));
    return isText && (paths().has(written) || !(written.includes('/') || SPELLED_OTHERWISE.test(written)));
  }

  return (path, text) => {
    const addresses = addressesIn(text);
    const written = addresses.map((address) => address.written);
    if (isBesideLog(roots, path) || (READ_FORMAT.test(path) && mayBeIndex(path, written))) return [text];
    const places = [
      ...matchesIn(text, ids).flatMap((id) => (isSoundId(text, id) ? [] : id.index)),
      ...addresses.flatMap((address) => (isSoundAddress(path, text, address) ? [] : [address.start, address.end])),
      ...placesOfNames(text),
    ];
    if (!places.length) return [];
    const above = text.slice(
      0,
      places.reduce((last, at) => Math.max(last, at)),
    );
    const marks = READ_FORMAT.test(path) ? enclosingMarksIn(above) : '';
    // A waiver may stand far from what it excuses, and so may the opening that marks a file as generated or as history.
    places.push(REACH);
    for (let at = text.indexOf(WAIVER_MARK); at >= 0; at = text.indexOf(WAIVER_MARK, at + 1)) places.push(at);
    const around = places.map((at) => text.slice(Math.max(0, at - REACH), at + REACH + 50));
    return [String(saysGenerated(text)), marks, ...around];
  };
}

export function suspectTest(sound: SoundCitations): (path: string, text: string) => boolean {
  const suspectsIn = once(() => suspectFinder(sound));
  return (path, text) => suspectsIn()(path, text).length > 0;
}
