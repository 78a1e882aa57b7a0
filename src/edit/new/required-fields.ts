import { mostCommon } from '../../base/collections.js';
import { capitalize } from '../../base/prose.js';
import { applySplices, insertAt, newlineOf, paragraphAfter, type Splice } from '../../base/spans.js';
import { labelName } from '../../formats/fields.js';
import { type Datum, textOf } from '../../formats/front-matter/tree.js';
import { addKey } from '../../formats/front-matter/write.js';
import { plainText } from '../../formats/inline.js';
import { FIELD_WORDS } from '../../languages/en/field-words.js';
import { AUTHOR_LABEL, CREATED_OR_UPDATED_LABEL, OWN_NUMBER_LABEL } from '../../languages/en/template-words.js';
import { isClassicSection } from '../../languages/sections.js';
import { labelIn, type ParsedDocument, parseDocument } from '../../record/document.js';
import { isNameOf } from '../../record/fields.js';
import { findFields, type WrittenField } from '../../record/find-fields.js';
import { isFilledIn, readFields } from '../../record/read-fields.js';
import { addBelowTitle, addFieldLike, replaceValue } from '../fields/write-field.js';
import { dayLike, type FillInValues } from './fill-in.js';

// Adds the fields that the policy requires to a new record.

/** The record parser treats this as a placeholder, so the record cannot be committed until it is replaced. */
const TO_FILL = 'TODO';

const named = (fields: readonly WrittenField[], name: string): WrittenField[] =>
  fields.filter(({ label, written }) => isNameOf(name, label) || isNameOf(name, written));

/**
 * Returns the field's value if it is known without asking the user: a date, the number or the author. `model` is the
 * same field in another record.
 */
function knownValue(label: string, model: WrittenField | undefined, filling: FillInValues): Datum | undefined {
  const [sample] = model?.values ?? [];
  if (CREATED_OR_UPDATED_LABEL.test(label) || FIELD_WORDS.ownDate.test(label))
    return { literal: dayLike(sample ? plainText(sample) : '', filling) };
  if (OWN_NUMBER_LABEL.test(label)) return { literal: `${filling.number}` };
  return (AUTHOR_LABEL.test(label) && filling.author) || undefined;
}

function fill({ source: { text }, format }: ParsedDocument, field: WrittenField, datum: Datum): Splice[] {
  const [value] = field.values;
  const passage = field.passages.findLast(({ whole }) => value && whole.start <= value.start) ?? field.passages[0];
  if (!value) return [];
  if (!passage) return [paragraphAfter(text, format.write.headingEnd(text, value.start), textOf(datum))];
  return [replaceValue(text, format, { ...passage, value }, datum)];
}

/** Adds a section below the section named `above`, or else at the end of the record. */
function addSection(
  { source: { text }, format, sections }: ParsedDocument,
  heading: string,
  value: string,
  above?: string,
): Splice {
  const outline = sections.filter(({ parent }) => !parent);
  const next = above === undefined ? undefined : outline[outline.findIndex(({ name }) => name === above) + 1];
  const lines = [format.write.heading(outline[0]?.level ?? 2, heading, text), '', value, ''];
  const newline = newlineOf(text);
  return next?.heading
    ? insertAt(format.write.headingStart(text, next.heading.start), [...lines, ''].join(newline))
    : { start: text.trimEnd().length, end: text.length, text: ['', '', ...lines].join(newline) };
}

interface Precedent {
  field: WrittenField;
  document: ParsedDocument;
}

/** Returns the possible ways to add a field, best first. The first follows the form that the other records use. */
function additions(
  document: ParsedDocument,
  name: string,
  datum: Datum,
  language: FillInValues['language'],
  model?: Precedent,
): Splice[] {
  const {
    source: { text },
    format,
    passages,
    frontMatter,
  } = document;
  const label = model?.field.written ?? name;
  const value = format.write.text(textOf(datum));
  const own = findFields(document).filter(({ isOwn, form }) => isOwn && form !== 'section');
  const inText = own.flatMap(({ passages }) =>
    passages.filter(({ kind, label, section }) => kind !== 'front-matter' && label && section.name !== 'status'),
  );
  const neighbour = inText.findLast(({ markedAs }) => markedAs !== 'hidden');
  const inData = passages.findLast(({ kind, group }) => kind === 'front-matter' && !group);
  const form =
    model?.field.form ??
    (isClassicSection(labelName(name)) ? 'section' : inData && !neighbour ? 'front matter' : 'line');
  const asLine = addBelowTitle(text, document, capitalize(label) + language.colon + value);
  if (form === 'front matter' && frontMatter.body)
    return [addKey(text, model ? label : labelName(name), datum), asLine];
  if (form !== 'section') return neighbour ? [addFieldLike(text, document, neighbour, label, value), asLine] : [asLine];
  const outline = model?.document.sections.filter(({ parent }) => !parent) ?? [];
  const place = outline.findIndex(({ name }) => name === model?.field.passages[0]?.section.name);
  const above =
    place < 0
      ? undefined
      : (outline.slice(0, place).findLast(({ name }) => document.sections.some((one) => one.name === name))?.name ??
        '');
  return [addSection(document, format.write.text(capitalize(label)), value, above), asLine];
}

function withField(text: string, name: string, samples: readonly Precedent[], filling: FillInValues): string {
  const { format, language } = filling;
  const document = parseDocument(text, format, language.lexicon);
  const precedents = samples.filter(({ field }) => named([field], name).length);
  const form = mostCommon(precedents.map(({ field }) => field.form).reverse());
  const model = precedents.findLast(({ field }) => field.form === form);
  const known = knownValue(labelIn(document.languages, name), model?.field, filling);
  const present = named(findFields(document), name);
  if (present.some((field) => isFilledIn(field, document))) return text;
  const [blank] = present;
  if (blank) {
    // Keep the template's own prompt if it has one, since that says more than "TODO".
    const hasPrompt = blank.values.some((value) => /\p{L}/u.test(value.text));
    const datum = typeof known === 'string' && blank.form !== 'front matter' ? format.write.text(known) : known;
    return hasPrompt && !datum ? text : applySplices(text, fill(document, blank, datum ?? TO_FILL));
  }
  const isRead = (edited: string): boolean =>
    readFields(edited, format).some(({ label, written }) => isNameOf(name, label) || isNameOf(name, written));
  const edits = additions(document, name, known ?? TO_FILL, language, model).map((splice) =>
    applySplices(text, [splice]),
  );
  return edits.find(isRead) ?? text;
}

/** Adds each of the named fields. A field gets its value if that is known, and otherwise a placeholder. */
export function withFields(
  text: string,
  names: readonly string[],
  samples: readonly string[],
  filling: FillInValues,
): string {
  const precedents = (names.length ? samples : []).flatMap((sample) => {
    const document = parseDocument(sample, filling.format);
    return findFields(document).map((field) => ({ field, document }));
  });
  return names.reduce((edited, name) => withField(edited, name, precedents, filling), text);
}
