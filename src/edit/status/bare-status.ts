import { capitalize } from '../../base/prose.js';
import { applySplices, lineAt, linesAfter, paragraphAfter, type Splice, trimmed } from '../../base/spans.js';
import type { Document, Passage } from '../../formats/document.js';
import type { Format } from '../../formats/format.js';
import { WORDS } from '../../languages/registry.js';
import { parseDocument } from '../../record/document.js';

// log4brains takes all that follows "Status:" or "Date:" for the value, and lists a status that it does not know as a draft.

const isReadWhole = ({ label, kind, section }: Passage): boolean =>
  kind === 'paragraph' && !section.name && (label === 'status' || label === 'date');

/** The comment that ends the field's line, with the space in front of it. */
function commentBehind({ source: { text }, format }: Document, { value }: Passage): Splice | undefined {
  const start = trimmed({ start: value.start, text: value.visible }).end;
  const rest = text.slice(start, lineAt(text, start).end);
  const { opening, closing } = format.comment;
  const isComment = new RegExp(String.raw`^\s*(?:${opening}).*(?:${closing})\s*$`).test(rest);
  return isComment && value.visible.trim() ? { start, end: start + rest.length, text: rest.trim() } : undefined;
}

/** A template's word that a field may be left out is of no use once it is filled in. */
const isTemplateHint = ({ text }: Splice): boolean => /^\W*optional\b/i.test(text);

export function withoutHints(text: string, format: Format): string {
  const document = parseDocument(text, format);
  const comments = document.passages.filter(isReadWhole).flatMap((field) => commentBehind(document, field) ?? []);
  return applySplices(
    text,
    comments.filter(isTemplateHint).map((comment) => ({ ...comment, text: '' })),
  );
}

/** Moves what the status once was to an item of its own, and a comment behind it to below the list. */
export function withBareStatus(text: string, format: Format): string {
  const document = parseDocument(text, format);
  const field = document.passages.find((one) => isReadWhole(one) && one.label === 'status' && one.listDepth === 1);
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
  const comment = commentBehind(document, field);
  if (comment) splices.push({ ...comment, text: '' });
  if (comment && !isTemplateHint(comment)) {
    let last = field;
    while (last.next?.listDepth) last = last.next;
    splices.push(paragraphAfter(text, trimmed(last.whole).end, comment.text));
  }
  return applySplices(text, splices);
}
