import { nameOf } from '../../base/paths.js';
import { escapeRegExp } from '../../base/patterns.js';
import { applySplices, lineAt, type Span, type Splice, trimmed } from '../../base/spans.js';
import type { Document, Passage } from '../../formats/document.js';
import type { Format } from '../../formats/format.js';
import { FILE_NAME_LABEL } from '../../languages/en/edit-words.js';
import { parseName } from '../../languages/record-name.js';
import { pathOfUrl } from '../../languages/references.js';
import { idInLog } from '../../log/ids.js';
import { parseDocument } from '../../record/document.js';
import { numberPlaceholderIn } from '../../record/number-placeholder.js';
import type { WrittenReference } from '../../record/references/reference.js';
import type { RenumberingPlan } from './move.js';
import { isOwnNumberLabel } from './own-number.js';

// Numbers a draft: a record that has a placeholder in place of its number, such as the "XXXX" of "ADR-XXXX".

/** Pads the new number as the log's headings do. `followsWord` is true for an id with a prefix, such as "ADR-0007". */
function digitsFor({ record: { log }, number }: RenumberingPlan, followsWord: boolean): string {
  const headings = log.records.flatMap(({ facts }) => facts.headingId?.text ?? []);
  const model =
    headings.findLast((id) => /^\D/.test(id) === followsWord) ??
    (followsWord
      ? idInLog(
          log,
          1,
          log.records.findLast(({ name }) => name.kind === 'numbered'),
        )
      : '');
  return String(number).padStart(/(?<!\d)0\d+/.exec(model)?.[0].length ?? 1, '0');
}

/** Replaces the placeholder if `text` starts with a draft's id. `offset` is the position of `text` in the file. */
function inOpening(move: RenumberingPlan, text: string, offset: number): Splice[] {
  const span = numberPlaceholderIn(text);
  if (!span) return [];
  const followsWord = /[a-z]/i.test(text.slice(0, span.start));
  return [{ start: offset + span.start, end: offset + span.end, text: digitsFor(move, followsWord) }];
}

const notOverlapping = (taken: readonly Span[], splices: readonly Splice[]): Splice[] =>
  splices.filter(({ start, end }) => !taken.some((span) => span.start < end && start < span.end));

/**
 * Replaces the draft's file name wherever it appears in `text`. In a URL, spaces and accents may be percent-encoded.
 */
function inName({ record: { name }, stem }: RenumberingPlan, text: string, offset: number): Splice[] {
  const spelled = (part: string): string => escapeRegExp(part).replace(/ |\P{ASCII}/gu, '(?:$&|(?:%..)+)');
  const kept = name.slug && stem.endsWith(name.slug) ? name.slug : '';
  const head = name.stem.slice(0, name.stem.length - kept.length);
  const opening = /^[a-z\d]*/i.exec(kept.normalize('NFD'))?.[0] ?? '';
  const pattern = new RegExp(String.raw`(?<![a-z\d-])${spelled(head)}(?=${opening.slice(0, 1)})`, 'gi');
  return [...text.matchAll(pattern)].map(({ 0: written, index }) => {
    const id = stem.slice(0, stem.length - kept.length);
    const start = offset + index;
    return { start, end: start + written.length, text: written.includes(' ') ? id : id.replaceAll(' ', '%20') };
  });
}

/** The spaces and punctuation that are allowed between the id at the start of a row and the row's link. */
const ONLY_MARKS = /^[\s|*_`:.\]–—-]*$/;

/**
 * Replaces the placeholder at the start of the table row or list item that contains a link, as in an index. If earlier
 * rows start with a zero-padded number, the number is padded as in the file name.
 */
function inRowLead(move: RenumberingPlan, text: string, linkStart: number): Splice[] {
  const { start } = lineAt(text, linkStart);
  const lead = text.slice(start, linkStart);
  const span = numberPlaceholderIn(lead);
  if (!span || !ONLY_MARKS.test(lead.slice(span.end))) return [];
  const isLikeName =
    /^[\W_]*$/.test(lead.slice(0, span.start)) && /^\W*0\d+\b/m.test(text.slice(Math.max(0, start - 500), start));
  return inOpening(move, lead, start).map((splice) =>
    isLikeName ? { ...splice, text: parseName(move.stem).digits } : splice,
  );
}

/** Updates a link or path to the draft: the file name, and an id at the start of the link's text or row. */
export function inDraftAddress(move: RenumberingPlan, text: string, { start, end, url }: WrittenReference): Splice[] {
  const written = text.slice(start, end);
  const names = inName(move, written, start);
  // The label of a link definition must not change, because the links that use it refer to it by that label.
  const isInline = url !== undefined && !/^\[[^\]]*\]:|^\.\. _/.test(written);
  const label = isInline ? (/^(?:\w+:[^[\s]*\[|:\w+:)?/.exec(written)?.[0].length ?? 0) : undefined;
  const inLabel = label === undefined ? [] : inOpening(move, written.slice(label), start + label);
  return [...(isInline ? inRowLead(move, text, start) : []), ...notOverlapping(names, inLabel), ...names];
}

function inField(move: RenumberingPlan, { source: { text } }: Document, passage: Passage): Splice[] {
  const { kind, label, section, value } = passage;
  if (kind === 'title' || (label === 'title' && !section.name)) return inOpening(move, value.text, value.start);
  if (section.zone !== 'head' || label === undefined) return [];
  const names = FILE_NAME_LABEL.test(label) ? inName(move, value.text, value.start) : [];
  if (names.length || !isOwnNumberLabel(label, move.record.log)) return names;
  if (value.text.trim()) return inOpening(move, value.text, value.start);
  const { start } = trimmed(value);
  return text[start - 1] === ':' ? [{ start, end: start, text: ` ${move.number}` }] : [];
}

/** Updates the links to the draft's images. The reference scanner misses them, as their names have no number yet. */
function inImages(move: RenumberingPlan, document: Document): Splice[] {
  const moved = move.companions.map(nameOf);
  return document.format
    .imagesIn(document)
    .filter(({ url }) => moved.includes(nameOf(pathOfUrl(url))))
    .flatMap(({ start, end }) => inName(move, document.source.text.slice(start, end), start));
}

/** Writes the new number into the draft's heading, its id fields and its image links. */
export function withDraftNumbered(text: string, format: Format, move: RenumberingPlan): string {
  const document = parseDocument(text, format);
  const inFields = document.passages.flatMap((passage) => inField(move, document, passage));
  return applySplices(text, [...inFields, ...inImages(move, document)]);
}
