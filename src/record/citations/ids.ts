import { once, unique } from '../../base/collections.js';
import { nameOf } from '../../base/paths.js';
import { matchesIn } from '../../base/patterns.js';
import type { Span } from '../../base/spans.js';
import type { Document } from '../../formats/document.js';
import { EXTENSIONS, formatOf, READ_FORMAT } from '../../formats/registry.js';
import type { Reference } from '../../languages/claim.js';
import type { RecordName } from '../../languages/record-name.js';
import { ADR_ID, isAnotherProjects, readId } from '../../languages/references.js';
import { asReference, tokenize, withAsides } from '../../languages/tokens.js';

// Finds the ids and file names of records in any text, source code included.

const ID = new RegExp(ADR_ID, 'giu');

export interface WrittenId extends Span {
  reference: Reference & { number: number };
  /** Where the id proper begins, after any word that is joined to it. */
  idStart: number;
  digits: Span;
}

export function idsIn(text: string): WrittenId[] {
  return matchesIn(text, ID).map((found) => {
    const { reference, idOffset, digitsOffset, digits } = readId(found);
    const [start, from] = [found.index, found.index + digitsOffset];
    const span = { start: from, end: from + digits.length };
    return { reference, start, end: start + found[0].length, idStart: start + idOffset, digits: span };
  });
}

const PROJECT_IN_FRONT = /\b\p{Ll}+ (?:\p{Lu}[\p{L}\d]* ){1,3}$/u;

const NO_PROJECT =
  /\b(?:a|and|by|in|of|on|our|per|see|the|this|to|accepted|proposed|draft|supersede[sd]|note|todo|fixme) $/i;

/** "As in Acme SDK ADR-5", and "ADR-5 of the billing repository". The offsets are the id's. */
export function mayBeAnotherProjects(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - 80), start);
  return (PROJECT_IN_FRONT.test(before) && !NO_PROJECT.test(before)) || isAnotherProjects(text, start, end);
}

/** "acme-billing ADR-5", "Acme SDK ADR-5" and "billing#12 / ADR-5" are another repository's. "long-standing ADR-5" is ours. */
const REPOSITORY_IN_FRONT =
  /(?<![\w-])(?:[a-z\d]+(?:-[a-z\d]+)+(?:(?<!ed|standing|running|existing|wide|known|level|up)`?|#\d+,)|[\w-]+#\d+ \/|[A-Z][a-z]+ SDK) $/;

/** A comment that goes on in the next line, and a page's line that does. */
const WRAP = /^(\s*(#|\/\/|\*) .*)\n\s*\2 +$|(`)\n *$/m;

export function followsRepository(text: string, start: number): boolean {
  const lead = text.slice(Math.max(0, start - 200), start).replace(WRAP, '$1$3 ');
  return REPOSITORY_IN_FRONT.test(lead.slice(-60));
}

const REST_OF_FILE_NAME = new RegExp(String.raw`^[-_][\w-]*\.(?:${EXTENSIONS}|html)\b`);

/** `adr-011-other-title.md` is a file's name, a URL may be any project's, and "ADR" may end the line above item 3. */
export function isNoCitation(written: string, before: string, after: string): boolean {
  const isItemNumber = /\n\s*[1-9]\d*$/.test(written) && /^[.)] /.test(after);
  return REST_OF_FILE_NAME.test(after) || /:\/\/\S*$/.test(before) || isItemNumber;
}

/** `adr-0005-flow.png` and `MAX_ADR_5` anywhere, and `adr5` or `ADR_0005` in a program. */
export function looksLikeCode(written: string, before: string, after: string, isProse: boolean): boolean {
  const continues = /^(?:[-_](?!adr)\p{LC}|\.[a-z]{1,4}\b)/iu.test(after) && !before.endsWith('#');
  const isIdentifier = /^(?:[aA]dr\d|ADR[1-9]|(?:adr|Adr|ADR)_)/.test(written);
  return continues || /[\p{L}\d]_$/u.test(before) || (!isProse && isIdentifier);
}

/** No number of a time, a share or a file's name. Behind a comma, one may be a count. */
const ITEM = String.raw`\d{1,7}\b(?![-.:]\w|%)`;
const LIST = new RegExp(
  String.raw`^(?:, ?${ITEM}(?! (?:weeks?|days?|months?|years?|hours?|times|of|more)\b)|(?:,? and| ?[/&+]) ?${ITEM})+`,
);

/** "ADRs 2, 3 and 4" and "ADR-2/3" name the others without a prefix. Only numbers padded like the first are taken. */
export function listedAfter(
  text: string,
  { start, end }: Span,
  isPlural: boolean,
): (Span & { reference: Reference })[] {
  const [list = ''] = LIST.exec(text.slice(end, end + 100)) ?? [];
  if (/\/(?:19|20)\d\d$|^,\d{3}$/.test(list) && text[start] !== '0') return [];
  return [...list.matchAll(/\d+/g)]
    .filter(([digits]) => isPlural || (digits[0] === '0' && digits.length === end - start))
    .map(({ 0: digits, index }) => ({
      reference: { number: Number(digits) },
      start: end + index,
      end: end + index + digits.length,
    }));
}

/** The record that is looked for. */
export interface Cited {
  path: string;
  name: RecordName;
  number: number | null;
  log: { series: string };
}

export interface FoundId extends Span {
  /** It may be an identifier, part of a path, or another project's id. */
  doubtful?: boolean;
}

/** Where the record's id stands in the file at `path`. The span is its digits. */
export function findId(path: string, text: string, { number, name, log }: Cited): FoundId[] {
  const linksOut = once(() =>
    formatOf(path)
      .linksIn(text)
      .filter(({ url }) => /^https?:/.test(url)),
  );
  return idsIn(text).flatMap(({ reference, start, end, digits }): FoundId[] => {
    const written = text.slice(start, end);
    if (reference.series !== undefined && !log.series.endsWith(reference.series)) return [];
    const listed = (name.suffix ? [] : listedAfter(text, digits, /adrs/i.test(written))).filter(
      (one) => one.reference.number === number,
    );
    const isOwn = reference.number === number && (reference.suffix ?? '') === name.suffix;
    if (!isOwn && !listed.length) return [];
    const [before, after] = [text.slice(Math.max(0, start - 200), start), text.slice(end, end + 200)];
    if (isNoCitation(written, before, after)) return [];
    const doubtful =
      looksLikeCode(written, before, after, READ_FORMAT.test(path)) ||
      mayBeAnotherProjects(text, start, end) ||
      followsRepository(text, start) ||
      (after.includes('http') && linksOut().some((link) => link.start < start && end <= link.label.end));
    return [...(isOwn ? [digits] : []), ...listed].map((span) => ({ start: span.start, end: span.end, doubtful }));
  });
}

const NAME_CHARACTER = /[\p{LC}\p{M}\p{N}_-]/u;

/** An accent may be composed with its letter or follow it, and a link may escape it in either case. */
function spellingsOf(stem: string): string[] {
  const forms = [stem, stem.normalize('NFC'), stem.normalize('NFD')].flatMap((form) => {
    const escaped = encodeURI(form);
    return [form, form.replaceAll(' ', '%20'), escaped, escaped.replace(/%../g, (byte) => byte.toLowerCase())];
  });
  return unique(forms);
}

/** Where the record's file name stands, with or without its extension. The span is the name's stem. */
export function findFileName(text: string, { name, path }: Pick<Cited, 'name' | 'path'>): Span[] {
  // A name such as `0011` or `caching` is only a file's when it has its extension.
  const needsExtension = name.kind === 'bare' || !name.slug;
  const ending = nameOf(path).startsWith(name.stem) ? nameOf(path).slice(name.stem.length) : '/';
  return spellingsOf(name.stem).flatMap((stem) => {
    const spans: Span[] = [];
    for (let start = text.indexOf(stem); start >= 0; start = text.indexOf(stem, start + 1)) {
      const end = start + stem.length;
      // A label of reStructuredText has an underscore in front.
      const isLabel = text.endsWith('.. _', start);
      const standsAlone = !NAME_CHARACTER.test((isLabel ? '' : text.charAt(start - 1)) + text.charAt(end));
      if (standsAlone && (!needsExtension || text.startsWith(ending, end))) spans.push({ start, end });
    }
    return spans;
  });
}

/** The forms that only a record uses: `0011`, "ADRs 10 and 11", `supersedes: [11]`. */
export function looseNumbers({ source: { text }, passages }: Document, { number, name }: Cited): Span[] {
  return passages.flatMap(({ kind, label = '', value }) => {
    if (kind === 'title' || !value.text.includes(String(number))) return [];
    const isRelation = /^(?:status|super[sc]ede|replace|related|amend|extend|refine|depends|see also)/.test(label);
    const isListOfIds = isRelation && /^(?:super[sc]eded by)?[\s\d,[\]"']+$/i.test(value.text.trim());
    const tokens = withAsides(tokenize(value)).flatMap((token) =>
      isListOfIds && token.symbol === 'QUOTE' ? (token.inner ?? []) : token,
    );
    return tokens.flatMap((token) => {
      const { reference, digits } = isListOfIds ? asReference(token) : token;
      if (!digits || reference?.number !== number || reference.suffix || reference.series) return [];
      // `REQ-011`, `1,011` and `011-4` are other things' numbers, and so is one padded in another way.
      const isJoined =
        /[\w#][-_.:]?$|\d,$/.test(text.slice(digits.start - 2, digits.start)) ||
        /^[-_.:]\d/.test(text.slice(digits.end, digits.end + 2));
      const written = text.slice(digits.start, digits.end);
      return isJoined || (!isListOfIds && written.startsWith('0') && written !== name.digits) ? [] : digits;
    });
  });
}

/** Words of which any text that cites the record holds one. */
export function searchWords({ name, number }: Cited): string[] {
  return [...spellingsOf(name.stem), ...(number === null ? [] : ['adr'])];
}
