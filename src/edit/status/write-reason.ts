import { catchUserError, UserError } from '../../base/errors.js';
import { capitalize } from '../../base/prose.js';
import { applySplices, insertAt, newlineOf, type Splice, trimmed } from '../../base/spans.js';
import type { Format } from '../../formats/format.js';
import type { Datum } from '../../formats/front-matter/tree.js';
import { AMENDING, SUPERSEDING } from '../../languages/en/claims/verbs.js';
import { REASON_WORDS } from '../../languages/en/reason-words.js';
import { spellingsOf } from '../../languages/foreign/phrases.js';
import { mayContainForeignVerb } from '../../languages/foreign/quick-tests.js';
import { type Analysis, analyse, readRecordText } from '../../record/read.js';
import type { StatusReading } from '../../record/status/read.js';
import { currentEntries, dayField, dayOfStatus, findReason, labelledPlaces } from '../../record/status/reason.js';
import { stampText } from '../../record/status/stamp.js';
import { isBlank } from '../fields/blank.js';
import { addBelowTitle, addFieldLike, addToStatus, replaceValue } from '../fields/write-field.js';
import { dayLike } from '../new/fill-in.js';
import type { Language } from '../style/language.js';
import type { ReasonStyle } from '../style/reasons.js';
import { withPastReasons } from './past-reason.js';

// Writes the reason for a status. The user's text may look like a status, a claim or markup, so each way to write it is
// tried, starting with the log's own style, until the record parses with this reason and no other change.

export interface NewReason {
  /** The reason, as a single line. */
  text: string;
  today: string;
  /** True if the status was set today, and false if the reason is added to an older status. */
  isNewStatus: boolean;
  language: Language;
  style: ReasonStyle;
  /** True if nothing may follow the status on its line, because another tool reads the whole line as the status. */
  keepsStatusBare: boolean;
  isoDates: boolean;
}

interface ReasonTarget {
  text: string;
  format: Format;
  analysis: Analysis;
  reason: NewReason;
}

/**
 * One way to place the reason, which is given both as markup and as a front-matter value (`data`). Returns undefined if
 * the record has no such place.
 */
type ReasonPlacement = (subject: ReasonTarget, written: { markup: string; data: string }) => Splice | undefined;

/**
 * Serialises the facts that adding a reason must not change. Citations are left out, since a reason may cite a record
 * or an issue.
 */
function meaningOf(text: string, format: Format): string {
  const facts = readRecordText(text, format);
  const { claims, amendments, pointers, taskLinks, waivers, title, category, unreadable, scope, reviewBy } = facts;
  const statuses = facts.statuses?.map(({ kind, mayNotHold, isReinstated }) => [kind, mayNotHold, isReinstated]);
  const relations = [claims, amendments, pointers].map((some) =>
    some?.map(({ newer, older, partial, plain, hedged }) => [newer, older, partial, plain, hedged]),
  );
  const others = [waivers?.length, title, category?.text, unreadable?.text, scope, reviewBy?.day, facts.partStands];
  return JSON.stringify([statuses, relations, taskLinks, others, facts.placeholders?.length, facts.language]);
}

/**
 * True if the text may have a verb such as "supersedes". It may be harmless today, yet parse as a claim after a later
 * status change.
 */
const hasRelationVerb = (text: string): boolean =>
  SUPERSEDING.mayBeIn(text) || AMENDING.mayBeIn(text) || mayContainForeignVerb(text.toLowerCase());

/**
 * Picks the status to put the reason next to. Prefers the one in the text, or with `asData` the one in front matter.
 */
function statusToExplain({ statuses }: Analysis, asData = false): StatusReading | undefined {
  const stated = statuses.filter(
    ({ current, form }) => current && form !== 'banner' && current.passage.markedAs !== 'hidden',
  );
  return stated.find(({ form }) => (form === 'front-matter') === asData) ?? stated[0];
}

function addField(
  { text, analysis, reason }: ReasonTarget,
  label: string,
  value: Datum,
  reading?: StatusReading,
): Splice {
  const { document } = analysis;
  const passage = reading?.current?.passage;
  const line = `${capitalize(label)}${reason.language.colon}${typeof value === 'string' ? value : value.literal}`;
  if (!reading || !passage) return addBelowTitle(text, document, line);
  return reading.section || passage.label === undefined
    ? addToStatus(text, document, reading, passage, line)
    : addFieldLike(text, document, passage, label, value);
}

const inEmptyPlace: ReasonPlacement = ({ text, format, analysis }, { markup, data }) => {
  const place = labelledPlaces(analysis).find(({ passage, value }) => isBlank({ ...passage, value }));
  const passage = place && { ...place.passage, value: place.value };
  return passage && replaceValue(text, format, passage, passage.kind === 'front-matter' ? data : markup);
};

const afterStatus: ReasonPlacement = ({ analysis, reason }, { markup }) => {
  const { current, entries = [] } = statusToExplain(analysis) ?? {};
  const { form, joint } = reason.style.reason ?? {};
  const isInHistory = entries.length > 1 && current?.passage.listDepth;
  if (!current || current.passage.kind === 'front-matter' || reason.keepsStatusBare) return undefined;
  if (form !== 'words' && form !== 'sentence' && !isInHistory) return undefined;
  const { start, visible } = current.passage.value;
  const { end } = trimmed({ start, text: visible });
  const stop = /[.。]\s*$/.test(visible) ? ' ' : '. ';
  return insertAt(end, (form === 'sentence' ? stop : (joint ?? ' — ')) + markup);
};

const inOwnParagraph: ReasonPlacement = ({ text, format, analysis, reason }, { markup }) => {
  const { document } = analysis;
  const { form, label, level = 2 } = reason.style.reason ?? {};
  const reading = statusToExplain(analysis);
  const passage = reading?.current?.passage;
  if (form === 'paragraph' && reading?.section && passage) return addToStatus(text, document, reading, passage, markup);
  const next = document.sections.find(
    ({ heading, name }) => heading && name !== 'status' && heading.start > (passage?.whole.start ?? 0),
  );
  if (form !== 'heading' || !label || !next?.heading) return undefined;
  const lines = [format.write.heading(level, format.write.text(label), text), '', markup, '', ''];
  return insertAt(format.write.headingStart(text, next.heading.start), lines.join(newlineOf(text)));
};

const inField =
  (followsLog: boolean): ReasonPlacement =>
  (subject, { markup, data }) => {
    const { style, language } = subject.reason;
    const usual = followsLog && style.reason?.form === 'field' ? style.reason : undefined;
    const reading = statusToExplain(subject.analysis, usual?.asData);
    const asData = reading?.form === 'front-matter';
    const [foreign] = followsLog ? spellingsOf(language.lexicon?.reasons.any) : [];
    const own = asData ? REASON_WORDS.written.key : (foreign ?? REASON_WORDS.written.label);
    const label = usual?.asData === asData ? usual.label : undefined;
    return addField(subject, label ?? own, asData ? data : markup, reading);
  };

const belowTitle: ReasonPlacement = (subject, { markup }) => addField(subject, REASON_WORDS.written.label, markup);

const PLACEMENTS = [inEmptyPlace, inOwnParagraph, afterStatus, inField(true), inField(false), belowTitle];

/** Writes the date of the status, if the record or the log's style has a place for it. */
function placeDay(subject: ReasonTarget): Splice | undefined {
  const { text, format, analysis, reason } = subject;
  const { style } = reason;
  const field = dayField(analysis)?.passage;
  const literal = dayLike(style.dayField?.model ?? '', reason);
  if (field) return isBlank(field) ? replaceValue(text, format, field, { literal }) : undefined;
  const reading = statusToExplain(analysis, style.dayField?.asData);
  const { current, form } = reading ?? {};
  if (style.dayField?.asData === (form === 'front-matter'))
    return addField(subject, style.dayField.label, { literal }, reading);
  if (!style.dated || !current?.bare || form === 'front-matter' || reason.keepsStatusBare) return undefined;
  const { before, model, after } = style.dated;
  const { start, visible } = current.passage.value;
  return insertAt(
    trimmed({ start, text: visible.replace(/[.。]\s*$/, '') }).end,
    before + dayLike(model, reason) + after,
  );
}

function withDay(subject: ReasonTarget): string {
  const { text, format, analysis, reason } = subject;
  const splice =
    reason.isNewStatus && dayOfStatus(analysis, undefined) !== reason.today ? placeDay(subject) : undefined;
  const dated = splice ? format.write.finishEdit(text, applySplices(text, [splice])) : text;
  const isRead = dayOfStatus(analyse(dated, format), undefined) === reason.today;
  return isRead && meaningOf(dated, format) === meaningOf(text, format) ? dated : text;
}

/** Adds the reason for the record's current status. An earlier reason is kept, and labelled as a past one. */
export function withReason(original: string, format: Format, reason: NewReason): string {
  const { language, today, isNewStatus } = reason;
  const subjectOf = (text: string): ReasonTarget => ({ text, format, analysis: analyse(text, format), reason });
  const { analysis } = subjectOf(original);
  if (findReason(analysis)?.text === reason.text) return original;
  const [current] = currentEntries(analysis.statuses);
  const word = current ? original.slice(current.start, current.end) : '';
  const cleared = current ? withPastReasons(original, format, { language, word, kind: current.kind }) : original;
  const subject = subjectOf(withDay(subjectOf(cleared)));
  const stated = dayOfStatus(subject.analysis, undefined);
  const day = isNewStatus ? today : (stated ?? today);
  const meaning = meaningOf(subject.text, format);

  const { text: asText, code } = format.write;
  const spellings = [
    ...(hasRelationVerb(reason.text) ? [] : [{ markup: asText(reason.text), data: reason.text }]),
    { markup: `“${asText(reason.text)}”`, data: `“${reason.text}”` },
    { markup: code(reason.text), data: `“${reason.text}”` },
  ];
  // A reason that is not on the status line names its status, since someone may later change only the status by hand.
  const stampsFor = (place: ReasonPlacement): string[] =>
    stated === day ? ['', stampText(day)] : [stampText(day, place === afterStatus ? '' : word), stampText(day)];
  for (const place of PLACEMENTS)
    for (const { markup, data } of spellings)
      for (const behind of stampsFor(place)) {
        const edited = catchUserError(() => {
          const splice = place(subject, { markup: markup + behind, data: data + behind });
          return splice && format.write.finishEdit(subject.text, applySplices(subject.text, [splice]));
        });
        if (typeof edited !== 'string') continue;
        const read = analyse(edited, format);
        const found = findReason(read);
        if (found?.text === reason.text && dayOfStatus(read, found) === day && meaningOf(edited, format) === meaning)
          return edited;
      }
  throw new UserError(
    'the reason would be misread as a status, a relation or markup',
    'word it in another way, or add it by hand',
  );
}
