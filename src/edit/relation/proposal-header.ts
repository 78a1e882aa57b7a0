import { applySplices, insertAt, linesAfter, trimmed } from '../../base/spans.js';
import type { Format } from '../../formats/format.js';
import { addKey } from '../../formats/front-matter/write.js';
import type { DecisionRecord } from '../../log/model.js';
import { parseDocument } from '../../record/document.js';
import { replaceValue } from '../fields/write-field.js';

// The tools that build PEPs and similar proposals validate the header: a status must be one word, and a relation must
// be a list of numbers.

const HEADERS = { supersedes: 'Replaces', 'superseded by': 'Superseded-By' };
const LABELS = { supersedes: /^(?:replaces|supersedes)$/, 'superseded by': /^(?:superseded|replaced) by$/ };
/** The header fields that a new relation field must come before, as in a PEP. */
const COMES_LATER = /^(?:superseded by|resolution)$/;

/** True if the record is a proposal, such as a PEP, that gives its number in a header field. */
export function hasProposalHeader({ facts: { proposal } }: DecisionRecord): boolean {
  return proposal?.id !== undefined && !proposal.wholeTitle;
}

/**
 * Adds a number to the header field for the relation, and creates the field if needed. Undefined if the field contains
 * anything but numbers, or cannot be added.
 */
export function withHeaderRelation(
  text: string,
  format: Format,
  direction: keyof typeof HEADERS,
  number: number,
): string | undefined {
  const document = parseDocument(text, format);
  const [first] = document.passages;
  const fields = document.passages.filter(
    ({ label, section, kind }) => label !== undefined && !section.name && kind === first?.kind,
  );
  const field = fields.find(({ label = '' }) => LABELS[direction].test(label));
  if (field) {
    const written = field.value.text.trim();
    if (!written) return applySplices(text, [replaceValue(text, format, field, { literal: `${number}` })]);
    return /^[\d, ]+$/.test(written)
      ? applySplices(text, [insertAt(trimmed(field.value).end, `, ${number}`)])
      : undefined;
  }
  const last = fields.findLast(({ label = '' }) => !COMES_LATER.test(label));
  if (!last || last.listDepth || last.markedAs || last.kind === 'cell') return undefined;
  const isLowerCase = last.kind === 'front-matter' && /[a-z]/.test(text.charAt(last.keyStart ?? 0));
  const name = isLowerCase ? HEADERS[direction].toLowerCase() : HEADERS[direction];
  if (last.kind === 'front-matter') return applySplices(text, [addKey(text, name, { literal: `${number}` }, last)]);
  return applySplices(text, [linesAfter(text, trimmed(last.whole).end, [`${name}: ${number}`])]);
}
