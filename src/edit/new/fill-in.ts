import { mostCommon } from '../../base/collections.js';
import { capitalize, inCaseOf } from '../../base/prose.js';
import { applySplices, type Splice } from '../../base/spans.js';
import type { Document, Passage } from '../../formats/document.js';
import type { Format } from '../../formats/format.js';
import type { Datum } from '../../formats/front-matter/tree.js';
import { dataValueOf, withValidFrontMatter } from '../../formats/front-matter/write.js';
import { showsWords, sliceInline } from '../../formats/inline.js';
import {
  AUTHOR_OR_CONTACT_LABEL,
  ENDS_IN_SAMPLE_ID,
  OWN_DATE_LABEL,
  OWN_NUMBER_LABEL,
  SAMPLE_ID_NUMBER,
} from '../../languages/en/template-words.js';
import type { RecordName } from '../../languages/record-name.js';
import { parseDocument } from '../../record/document.js';
import { analyse, readRecordText } from '../../record/read.js';
import { isComputed } from '../../record/status/places.js';
import { readTitle } from '../../record/title.js';
import { isBlank } from '../fields/blank.js';
import { addBelowTitle, addFieldLike, replaceValue } from '../fields/write-field.js';
import { digitsLike } from '../style/digits.js';
import type { Language } from '../style/language.js';
import { dateLike } from './path.js';
import { withCellFields } from './tables.js';
import { inHeading, type MarkedTemplate, VALUE_MARKER, withValues } from './tag-values.js';

/** The values that are filled into a template or a skeleton (an empty record modelled on the log's other records). */
export interface FillInValues {
  format: Format;
  language: Language;
  name: RecordName;
  number: number;
  title: string;
  status: string;
  today: string;
  category: string | undefined;
  author: string;
  isoDates: boolean;
  /** In a log of proposals, the word before each number, such as "pep". It is also the label of the number's field. */
  series: string | undefined;
}

/** Returns today's date in the format of the date `model`, or as an ISO date if the policy requires that. */
export function dayLike(
  model: string,
  { today, language, isoDates }: Pick<FillInValues, 'today' | 'language' | 'isoDates'>,
): string {
  return isoDates ? today : dateLike(model, today, language.lexicon?.code);
}

/** The keywords that adr-tools replaces in its template. The "DATE" in "UP-TO-DATE" does not match. */
const TOKEN = /(?<![A-Z]-(?<!ADR-))\b(?:NUMBER|TITLE|DATE|STATUS)\b/g;

/**
 * Returns the prefix that the samples put before a title of this kind, such as "ADR-7: ", with the new number in it.
 */
function titlePrefix(
  samples: readonly Document[],
  kind: Passage['kind'],
  { number, name, series }: FillInValues,
): string {
  const prefixes = samples.flatMap((sample) => {
    const title = readTitle({ ...sample, passages: sample.passages.filter((passage) => passage.kind === kind) });
    // An id from another series, such as "PEP 8: " in an ADR, is part of the title and not a prefix.
    return title?.id?.series && title.id.series !== series ? '' : (title?.prefix ?? []);
  });
  const shape = (prefix: string): string => prefix.replace(/\d+/, (digits) => (digits.startsWith('0') ? '0' : '1'));
  const usual = mostCommon(prefixes.toReversed().map(shape));
  const prefix =
    prefixes.findLast((candidate) => shape(candidate) === usual) ??
    (samples.length || kind !== 'title' || name.kind === 'dated' ? '' : '1. ');
  return /\d{4}-\d\d-\d\d/.test(prefix) ? '' : prefix.replace(/\d+(?=\D*$)/, (digits) => digitsLike(digits, number));
}

/**
 * True if the field is a blank table cell. In an HTML table the value runs on into later rows, so cut it at its row.
 */
function isBlankCell(passage: Passage): boolean {
  const cellEnd = passage.value.text.lastIndexOf('</td>', passage.value.text.indexOf('</tr>'));
  if (cellEnd < 0) return passage.kind === 'cell' && isBlank(passage);
  return isBlank({ ...passage, value: sliceInline(passage.value, 0, cellEnd) });
}

function valueFor(passage: Passage, samples: readonly Document[], filling: FillInValues): Datum | undefined {
  const { kind, label = '', section, value } = passage;
  const { format, name, number, title, today, category = '', author, status } = filling;
  const asData = kind === 'front-matter';
  const asText = asData ? (text: string): string => text : format.write.text;
  if (kind === 'title') return titlePrefix(samples, kind, filling) + inHeading(title, format);
  if (section.name === 'date' && kind === 'paragraph') return today;
  if (section.name && section.name !== 'metadata' && !(section.name === 'status' && kind === 'cell')) return undefined;
  if (label === 'title') return titlePrefix(samples, kind, filling) + asText(title);
  if (label === 'category') return asText(category);
  // Replace a template's list of choices ("proposed | accepted") here, since in front matter it is often invalid
  // syntax.
  if (label === 'status' && asData && /\|/.test(value.text)) return inCaseOf(value.text, status);
  if (author && AUTHOR_OR_CONTACT_LABEL.test(label)) return asText(author);
  const model = samples
    .slice(-3)
    .flatMap(({ passages }) => passages.find((passage) => passage.label === label)?.value ?? [])
    .at(-1);
  const sample = model?.text.trim();
  if (label === 'status') return isBlankCell(passage) ? inCaseOf(model?.visible ?? 'A', status) : undefined;
  if (OWN_DATE_LABEL.test(label)) return { literal: dayLike(sample ?? '', filling) };
  if (!OWN_NUMBER_LABEL.test(label) && label !== filling.series) return undefined;
  // If the sample's id is not a simple number, use the file name: its stem if the sample has digits, or else its slug.
  if (sample && !/^\D*\d+\W*$/.test(sample)) return /\d/.test(sample) ? name.stem : name.slug;
  return { literal: (sample || '1').replace(/\d+/, (digits) => digitsLike(digits, number)) };
}

/** The tokens whose values are written without quotes in front matter. */
const UNQUOTED_TOKEN = /^(?:NUMBER|DATE)$/;

function tokenSplices(
  text: string,
  passage: Passage,
  { format, number, title, today, status }: FillInValues,
): Splice[] {
  const { kind, value } = passage;
  const asText =
    kind === 'front-matter' ? title : kind === 'title' ? inHeading(title, format) : format.write.text(title);
  const values: Record<string, string> = {
    NUMBER: `${number}`,
    TITLE: asText,
    DATE: today,
    STATUS: capitalize(status),
  };
  const tokens = [...value.visible.matchAll(TOKEN)];
  if (kind !== 'front-matter' || !tokens.length)
    return tokens.map(({ 0: token, index }) => {
      const start = value.start + index;
      return { start, end: start + token.length, text: values[token] ?? token };
    });
  const data = dataValueOf(text, passage);
  const filled = data.text.replace(TOKEN, (token) => values[token] ?? token);
  return [data.set(UNQUOTED_TOKEN.test(data.text) ? { literal: filled } : filled)];
}

function withCategory(text: string, { format, language }: FillInValues, category: string): string {
  const label = language.label('category');
  const { document } = analyse(text, format);
  const model = document.passages.findLast(
    ({ label, section }) => !section.name && (label === 'status' || label === 'date'),
  );
  const value = model?.kind === 'front-matter' ? category : format.write.text(category);
  const splice =
    model && addFieldLike(text, document, model, model.kind === 'front-matter' ? 'category' : label, value);
  return applySplices(text, [splice ?? addBelowTitle(text, document, capitalize(label) + language.colon + value)]);
}

/** TITLE as a word of its own, and not as the name in a prompt such as `{TITLE}` or `<TITLE>`. */
const TITLE_TOKEN = /(?<![\w{[<])TITLE\b/;

const STATUS_TOKEN_ALONE = /^\W*STATUS\W*$/;

const NUMBER_TOKEN = /\bNUMBER\b/;

/** Fills in the title, number, date and similar fields of a blank record, in the style of the `samples`. */
export function fillIn(
  { text: blank, values }: MarkedTemplate,
  samples: readonly string[],
  filling: FillInValues,
): string {
  const { format, category } = filling;
  const read = (text: string): Document => {
    const parsed = parseDocument(text, format, filling.language.lexicon);
    return { ...parsed, passages: withCellFields(parsed) };
  };
  const documents = samples.map(read);
  const { label: pageLabel, frontMatter, passages } = read(blank);
  const usesTokens = passages.some(
    ({ kind, label, value }) =>
      (kind === 'title' || label === 'title' ? TITLE_TOKEN : STATUS_TOKEN_ALONE).test(value.visible) &&
      kind !== 'cell' &&
      kind !== 'heading',
  );
  const splices = passages.flatMap((passage): Splice[] => {
    const { kind, label, value } = passage;
    // Skip a value that had a template tag. The tag takes priority over the style of the samples.
    if (value.text.search(VALUE_MARKER) >= 0) return [];
    // A tag that no existing record contains is meant to be filled in at creation, as in Hugo's archetypes.
    const isKept = !showsWords(value) || samples.some((sample) => sample.includes(value.text.trim()));
    if (kind !== 'title' && isComputed(passage, format) && isKept) return [];
    const hasTokens = usesTokens && (kind !== 'heading' || label !== undefined);
    // If the template places the number with NUMBER, follow the template and not the style of the samples.
    const filled = hasTokens && NUMBER_TOKEN.test(value.visible) ? undefined : valueFor(passage, documents, filling);
    if (filled !== undefined) return [replaceValue(blank, format, passage, filled)];
    return hasTokens ? tokenSplices(blank, passage, filling) : [];
  });
  // The page's cross-reference label may have a placeholder for the number too, as in "adr-NNNN".
  const sample = ENDS_IN_SAMPLE_ID.test(pageLabel ?? '') ? SAMPLE_ID_NUMBER.exec(blank.slice(frontMatter.end)) : null;
  const start = frontMatter.end + (sample?.index ?? 0);
  if (sample)
    splices.push({ start, end: start + sample[0].length, text: `${filling.number}`.padStart(sample[0].length, '0') });
  const filled = withValues(withValidFrontMatter(applySplices(blank, splices)), format, values);
  return category === undefined || readRecordText(filled, format).category
    ? filled
    : withCategory(filled, filling, category);
}
