import { capitalize } from '../../base/prose.js';
import { applySplices, lineAt, linesAfter, paragraphAfter, type Splice, trimmed } from '../../base/spans.js';
import type { Document, Passage } from '../../formats/document.js';
import type { Format } from '../../formats/format.js';
import { OPTIONAL_HINT } from '../../languages/en/template-words.js';
import { WORDS } from '../../languages/registry.js';
import { parseDocument } from '../../record/document.js';

// log4brains reads everything after "Status:" or "Date:" as the value, and shows an unknown status as a draft. These
// functions therefore keep other text off those lines.

const isStatusOrDateLine = ({ label, kind, section }: Passage): boolean =>
  kind === 'paragraph' && !section.name && (label === 'status' || label === 'date');

/** Finds the comment at the end of the field's line. The span includes the space before the comment. */
function trailingComment({ source: { text }, format }: Document, { value }: Passage): Splice | undefined {
  const start = trimmed({ start: value.start, text: value.visible }).end;
  const rest = text.slice(start, lineAt(text, start).end);
  const { opening, closing } = format.comment;
  const isComment = new RegExp(String.raw`^\s*(?:${opening}).*(?:${closing})\s*$`).test(rest);
  return isComment && value.visible.trim() ? { start, end: start + rest.length, text: rest.trim() } : undefined;
}

/** True for a template's comment such as "optional", which is of no use once the field is filled in. */
const isTemplateHint = ({ text }: Splice): boolean => OPTIONAL_HINT.test(text);

export function withoutHints(text: string, format: Format): string {
  const document = parseDocument(text, format);
  const comments = document.passages
    .filter(isStatusOrDateLine)
    .flatMap((field) => trailingComment(document, field) ?? []);
  return applySplices(
    text,
    comments.filter(isTemplateHint).map((comment) => ({ ...comment, text: '' })),
  );
}

/**
 * Leaves only the status on its line. The "previously …" part becomes a list item of its own, and a trailing comment
 * moves below the list.
 */
export function withBareStatus(text: string, format: Format): string {
  const document = parseDocument(text, format);
  const field = document.passages.find(
    (one) => isStatusOrDateLine(one) && one.label === 'status' && one.listDepth === 1,
  );
  if (!field) return text;
  const splices: Splice[] = [];
  const { pause, previously } = WORDS.writes;
  const past = field.value.visible.indexOf(pause + previously);
  if (past >= 0) {
    const [start, { end }] = [field.value.start + past, trimmed({ ...field.value, text: field.value.visible })];
    const bullet = /^\s*\S+\s+/.exec(text.slice(lineAt(text, field.whole.start).start, field.whole.start))?.[0];
    const item = format.write.nextItemLead(bullet ?? '') + capitalize(text.slice(start + pause.length, end));
    splices.push({ start, end, text: '' }, linesAfter(text, end, [item]));
  }
  const comment = trailingComment(document, field);
  if (comment) splices.push({ ...comment, text: '' });
  if (comment && !isTemplateHint(comment)) {
    let last = field;
    while (last.next?.listDepth) last = last.next;
    splices.push(paragraphAfter(text, trimmed(last.whole).end, comment.text));
  }
  return applySplices(text, splices);
}
