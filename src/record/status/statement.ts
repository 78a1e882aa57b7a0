import { shorten } from '../../base/prose.js';
import { trimmed } from '../../base/spans.js';
import type { Document } from '../../formats/document.js';
import { plainText, sliceInline, withoutStrayMarks } from '../../formats/inline.js';
import { WORDS } from '../../languages/registry.js';
import { isRetired } from '../../languages/status.js';
import type { StatusStatement } from '../facts.js';
import type { StatusReading } from './read.js';

const SYMBOLS_ALONE = /^(?:[\p{So}\p{Sm}]|\ufe0f|\u200d|:[a-z_+\d-]{1,30}:| )+$/u;

/** Reads a status that is only symbols or emoji, such as ✅. Its kind is `other`, as only the team knows its meaning. */
export function symbolStatement({ passages: [first], form }: StatusReading, { source }: Document): StatusStatement[] {
  const text = first && first.value.text.length < 80 ? withoutStrayMarks(plainText(first.value)) : '';
  return first && SYMBOLS_ALONE.test(text) && /\p{So}|:/u.test(text)
    ? [{ kind: 'other', text, form, ...source.rangeOf(trimmed(first.value)) }]
    : [];
}

/** Converts a reading to the statement that is cached. Returns an empty list if there is no current status. */
export function statementOf(
  { current, entries, passages, form, mayNotHold }: StatusReading,
  { source }: Document,
): StatusStatement[] {
  if (!current) return [];
  const { whole, label, value } = current.passage;
  const isKeyAlone = form === 'banner' && whole === value && label !== undefined;
  const written = plainText(
    sliceInline(whole, Math.max(0, current.start - whole.start), current.start - whole.start + 400),
  );
  const text = shorten(withoutStrayMarks(isKeyAlone ? `${label} ${written}` : written), 80);
  const statement: StatusStatement = { kind: current.kind, text, form, ...source.rangeOf(current) };
  if (!isRetired(current.kind) && mayNotHold) statement.mayNotHold = true;
  if (current.kind === 'other' && !current.isUnknown) statement.understood = true;
  // A "proposed" status may be wrong: "Pending rollout" may be about the work, and "Proposed" below "Accepted" may be
  // history.
  const mayBeDecided =
    current.kind === 'proposed' &&
    (!(current.bare || current.isSentence) || entries.some(({ kind }) => kind !== 'proposed'));
  if (current.inPassing || mayBeDecided || label === 'state') statement.isWeak = true;
  if (current.isUndone) statement.isUndone = true;
  if (current.kind === 'accepted' && passages.some(({ whole }) => WORDS.statusText.reinstated.test(whole.visible)))
    statement.isReinstated = true;
  return [statement];
}
