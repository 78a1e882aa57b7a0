import { capitalize } from '../base/text.js';
import type { Passage } from '../record/document.js';
import { analyse } from '../record/read.js';
import { Source } from '../record/source.js';
import { addBelowTitle, addFieldLike, replaceValue } from './fields.js';
import { yamlValue } from './markdown.js';
import {
  applySplices,
  insertAt,
  insertLinesAfter,
  insertParagraphAfter,
  lineAt,
  newlineOf,
  type Splice,
  trimmed,
} from './splice.js';

export interface Relation {
  direction: 'supersedes' | 'superseded by';
  partial: boolean;
  /** The other record, as it is to be written: in text, as a status in front matter, or as a key's value there. */
  reference: (form: 'text' | 'data') => string;
}

const SAYS_NONE =
  /^(?:|none|n\/a|na|nothing|null|~|tbd|[-–—]+|\[\s*\]|""|''|\{.*\}|<.*>|.*\b(?:n{3,}|x{3,})\b.*)\.?$/is;

function labelOf({ direction, partial }: Relation): string {
  return !partial ? direction : direction === 'supersedes' ? 'supersedes in part' : 'superseded in part by';
}

/** Fills the record's own field for this relation, where it has one that can take another record. */
function fillField(text: string, field: Passage, relation: Relation): Splice | undefined {
  const asData = field.kind === 'front-matter';
  const reference = relation.reference(asData ? 'data' : 'text') + (relation.partial ? ' (in part)' : '');
  const asItem = reference.includes('[') ? JSON.stringify(reference) : reference;
  const written = field.value.text.trim();
  const { start, end } = trimmed(field.value);
  if (asData && /^\[\s*\]$/.test(written)) return { start, end, text: `[${asItem}]` };
  if (SAYS_NONE.test(written.replace(/[*_]/g, ''))) return replaceValue(text, field, reference);
  if (!asData)
    return /^(?:\ue001+|ADR[- ]?\d+|,| |and)+$/i.test(field.value.visible.trim())
      ? insertAt(end, `, ${reference}`)
      : undefined;
  const lead = /^\s*- /.exec(text.slice(lineAt(text, start).start, start))?.[0];
  if (lead) return insertLinesAfter(text, end, [lead + yamlValue(reference)]);
  const isFlowList = /^\[.*\]$/s.test(written) && !written.includes('](');
  return isFlowList ? insertAt(end - 1, `, ${asItem}`) : replaceValue(text, field, `${written}, ${reference}`);
}

/** States the relation beside the record's status. */
export function withRelation(text: string, relation: Relation): string {
  const { document, statuses } = analyse(text);
  const label = labelOf(relation);
  const isTheField = ({ label: name, section, value }: Passage): boolean =>
    name?.replace('superc', 'supers') === relation.direction && section.zone === 'head' && !/^\s*\n/.test(value.text);
  const field = document.passages.findLast(isTheField);
  const status = statuses.find(({ form }) => form !== 'banner');
  const last = status?.passages.at(-1);
  const sentence = `${capitalize(label)} ${relation.reference('text')}`;

  let splice = field && fillField(text, field, relation);
  if (!splice && last && (status?.form === 'section' || last.label === undefined)) {
    const block = document.blocks.findLast(({ start }) => start <= last.whole.start);
    const endsInList = last.listDepth > 0 || last.kind === 'cell';
    splice = insertParagraphAfter(text, endsInList ? (block?.end ?? 0) : trimmed(last.whole).end, sentence);
  } else if (!splice && last) {
    splice = addFieldLike(
      text,
      document,
      last,
      label,
      relation.reference(last.kind === 'front-matter' ? 'data' : 'text'),
    );
  }
  return applySplices(text, [splice ?? addBelowTitle(text, document, sentence)]);
}

/** Whether the record has a "Superseded by" field that is waiting to be filled. */
export function awaitsSuccessor(text: string): boolean {
  return analyse(text).document.passages.some(
    ({ label, value, section }) =>
      label === 'superseded by' && section.zone === 'head' && SAYS_NONE.test(value.text.trim()),
  );
}

/** Takes out a line that says nothing but that the relation is partial, as `withRelation` writes one. */
export function withoutPartialLine(text: string, line: number): string {
  const span = lineAt(text, new Source(text).offsetOf({ line, column: 1 }));
  const isBare = /^\W*supersede[sd][ _-]in[ _-]part(?:[ _-]by)?\W*?(?:\[[^\]]*\]\([^)]*\)|[\w-]+)\W*$/i.test(
    text.slice(span.start, span.end),
  );
  const newline = newlineOf(text);
  const isParagraph =
    text.endsWith(newline + newline, span.start) &&
    (text.startsWith(newline + newline, span.end) || !text.slice(span.end).trim());
  return isBare
    ? applySplices(text, [{ start: span.start - newline.length * (isParagraph ? 2 : 1), end: span.end, text: '' }])
    : text;
}
