import { only } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import { capitalize, inCaseOf, shorten, squeeze } from '../../base/prose.js';
import { applySplices, insertAt, newlineOf, paragraphAfter, type Splice, trimmed } from '../../base/spans.js';
import { wordsOf } from '../../base/words.js';
import type { Document } from '../../formats/document.js';
import type { Badge, Format } from '../../formats/format.js';
import { addKey, dataValueOf, insertFrontMatter } from '../../formats/front-matter/write.js';
import { STATUS_PROMPT } from '../../languages/en/template-words.js';
import { isClassicSection } from '../../languages/sections.js';
import { isRetired, NAMED_STATUSES } from '../../languages/status.js';
import { analyse } from '../../record/read.js';
import { isComputed } from '../../record/status/places.js';
import { choosesByBold, type StatusReading, statusBadge } from '../../record/status/read.js';
import { statementOf } from '../../record/status/statement.js';
import { isUnreached, type PlacedEntry } from '../../record/status/steps.js';
import { isBlank } from '../fields/blank.js';
import { addBelowTitle, addFieldLike, replaceValue } from '../fields/write-field.js';
import { appendToHistory, tickStatus } from './lists.js';
import { formatNewStatus, type NewStatus, type StatusRewrite } from './new-status.js';
import { rewriteBadge, rewriteEntry, wordsAfterBadge } from './rewrite.js';

function spelling({ usualSpelling }: NewStatus, asData: boolean): string {
  return usualSpelling?.(asData) ?? (asData ? 'a' : 'A');
}

function fillEmptyPlace(edit: StatusRewrite, { unfilled, passages, section }: StatusReading): Splice | [] {
  const { text, format, status } = edit;
  const field = unfilled ?? (section ? passages.find(({ row, label }) => row && label === 'status') : passages[0]);
  if (field) {
    const data = field.kind === 'front-matter' ? dataValueOf(text, field) : undefined;
    if (unfilled && data?.items?.[1])
      throw new UserError("its status list may be a history or a template's choices", 'set the status by hand');
    const written = data?.text ?? field.value.visible.trim();
    const filling = formatNewStatus(
      status,
      (unfilled && field.value.text) || spelling(status, Boolean(data)),
      Boolean(data),
    );
    if (unfilled || isBlank(field) || STATUS_PROMPT.test(written)) return replaceValue(text, format, field, filling);
    // Text such as "See ADR-4" is not a status, but the author wrote it, so keep it after the new status.
    return data?.set(`${filling}; ${written}`) ?? insertAt(trimmed(field.value).start, `${filling}; `);
  }
  if (!section) return [];
  const end = format.write.headingEnd(text, section.content.start);
  return paragraphAfter(text, end, (status.emoji ?? '') + formatNewStatus(status, spelling(status, false), false));
}

function addStatus(text: string, document: Document, status: NewStatus): Splice {
  const { passages, sections, frontMatter } = document;
  const { usualForm = frontMatter.fields.length ? 'front-matter' : 'section', usualSyntax = 'yaml' } = status;
  const datum = formatNewStatus(status, spelling(status, true), true);
  if (usualForm === 'front-matter' && frontMatter.body) return addKey(text, 'status', datum);
  if (usualForm === 'front-matter' && !frontMatter.end && !/^\s*(?:---|\+\+\+)/.test(text))
    return insertFrontMatter(text, usualSyntax, 'status', datum);
  const value = (status.emoji ?? '') + formatNewStatus(status, spelling(status, false), false);
  const { language } = status;
  const label = language.label('status');
  // A heading directly below the title, with all other sections nested in it, is a subtitle.
  const hasSubtitle =
    passages[1]?.kind === 'heading' &&
    sections.length > 1 &&
    sections.slice(1).every(({ parent }) => parent) &&
    !isClassicSection(sections[0]?.name ?? '');
  const first = sections[Number(hasSubtitle)];
  if (usualForm === 'section' && first?.heading) {
    const heading = document.format.write.heading(first.level, capitalize(label), text);
    return insertAt(
      document.format.write.headingStart(text, first.heading.start),
      [heading, '', value, '', ''].join(newlineOf(text)),
    );
  }
  const neighbour = passages.find(
    ({ label, section, kind }) => label === 'date' && !section.name && kind !== 'front-matter',
  );
  return neighbour
    ? addFieldLike(text, document, neighbour, label, value)
    : addBelowTitle(text, document, `${capitalize(label)}${language.colon}${value}`);
}

function editEntries(edit: StatusRewrite, reading: StatusReading, current: PlacedEntry): Splice[] {
  const { text, status } = edit;
  const { form, entries } = reading;
  const ticked = tickStatus(edit, reading);
  if (ticked.length) return ticked;

  const waiting = reading.passages.find(
    (passage) => !passage.row && passage.label === status.word && isUnreached(passage, current),
  );
  if (waiting && !status.tail) return [replaceValue(text, edit.format, waiting, status.today)];

  const [first = current] = entries;
  const last = entries.at(-1) ?? current;
  const data = last.passage.kind === 'front-matter' ? dataValueOf(text, last.passage, last.start) : undefined;
  // "Accepted, implemented" counts as one status, and not as a history of two.
  const isOneStatus = entries.every(({ kind, passage }) => kind === first.kind && passage === first.passage);
  const isDatedRow = first.passage.row?.some((cell) => /^\s*\d{4}-\d\d-\d\d\s*$/.test(cell.text)) ?? false;
  const isHistory =
    form === 'section'
      ? !isOneStatus || (first.date !== undefined && first.bare) || isDatedRow
      : (data?.items?.length ?? 0) > 1;
  if (isHistory) return [appendToHistory(edit, reading, last)];
  if (isOneStatus) return [rewriteEntry(edit, first)];
  const next = `; ${formatNewStatus(status, 'a', data !== undefined)}`;
  return [data ? data.set(data.text + next) : insertAt(trimmed(last.passage.value).end, next)];
}

const STATUS_NAMES = new Set<string>(NAMED_STATUSES);

/** Throws if an element, image or template tag also shows the old status. Only its author knows how to change that. */
function requirePlainText(edit: StatusRewrite, { passages, current, section }: StatusReading, badge?: Badge): void {
  const { text, format, status } = edit;
  const stated = current && !current.isUnknown ? text.slice(current.start, current.end).toLowerCase() : '';
  const isStale = (word: string): boolean => word !== status.word && (word === stated || STATUS_NAMES.has(word));
  for (const { kind, start, end } of passages.flatMap(({ value }) => format.embedsIn(value))) {
    const written = text.slice(start, kind === 'frame' && !current ? (section?.content.end ?? end) : end);
    if ((badge?.isDrawnFromAddress && start < badge.end && end > badge.word.start) || !wordsOf(written).some(isStale))
      continue;
    throw new UserError(
      `\`${shorten(squeeze(written), 60)}\` shows its status, and cannot be edited automatically`,
      `make it "${status.word}" by hand`,
    );
  }
}

const AS_ATTRIBUTE = new RegExp(`(?<==["'])(?:${NAMED_STATUSES.join('|')})(?=["'])`, 'gi');

/**
 * Updates a status that is an attribute of a component above the first section. A component with several statuses is a
 * legend, and is skipped.
 */
function updateComponentStatus(text: string, { inlines, sections, format }: Document, { word }: NewStatus): Splice[] {
  const top = inlines.filter(({ start }) => start < (sections[0]?.content.start ?? text.length));
  return top
    .flatMap((inline) => format.embedsIn(inline))
    .flatMap(({ start, end }) => {
      const found = only([...text.slice(start, end).matchAll(AS_ATTRIBUTE)]);
      const at = start + (found?.index ?? 0);
      return found ? { start: at, end: at + found[0].length, text: inCaseOf(found[0], word) } : [];
    });
}

function editPlace(edit: StatusRewrite, reading: StatusReading): Splice | Splice[] {
  const { entries, current, passages } = reading;
  const badge =
    current && current.passage.kind !== 'front-matter' ? statusBadge(current.passage.value, edit.format) : undefined;
  // Skip this check for a history of statuses, where each element or image belongs to an entry that stays.
  if (entries.length < 2 && passages[0]?.kind !== 'front-matter') requirePlainText(edit, reading, badge);
  if (!current) return fillEmptyPlace(edit, reading);
  if (badge && current.start < badge.end) return [rewriteBadge(edit, badge), ...wordsAfterBadge(edit, current, badge)];
  // A badge before the status word shows the same status, so update both.
  const repeated = badge && entries.length === 1 ? [rewriteBadge(edit, badge)] : [];
  return [...repeated, ...editEntries(edit, reading, current)];
}

/**
 * Writes the new status into every status field of the record. `statusFor` words it to suit the status that it
 * replaces.
 */
export function withStatus(text: string, format: Format, statusFor: (replaced?: string) => NewStatus): string {
  const { document, statuses } = analyse(text, format);
  const status = statusFor();
  const statusIn = ({ current }: StatusReading): NewStatus =>
    current && !current.isUnknown ? statusFor(text.slice(current.start, current.end)) : status;
  const saysIt = (reading: StatusReading): boolean =>
    statementOf(reading, document).some((statement) => statusIn(reading).isSaidBy?.(statement));
  // Do not edit a banner, which is the author's prose, unless it is only a status word such as "Accepted".
  const stated = statuses.filter(
    ({ form, current }) =>
      form !== 'banner' || (current?.bare && !isRetired(current.kind) && current.passage.kind === 'paragraph'),
  );
  // If some field has a real status, skip fields such as `status: published`, which are for a site generator.
  const own = stated.some(({ entries }) => entries.length)
    ? stated.filter(({ entries, current }) => entries.length || !current)
    : stated;
  const isSaid = statuses.some(saysIt);
  // A field that the site generator computes from the other fields needs no edit.
  const isFilledBySite = ({ current, passages }: StatusReading): boolean =>
    !current && passages.some((passage) => isComputed(passage, format));
  if (own.length && own.every(isFilledBySite))
    throw new UserError('its status comes from a template tag', `make it "${status.word}" by hand`);
  const stale = own.filter((reading) => !saysIt(reading) && !isFilledBySite(reading));
  const chosen = stale.find(({ current }) => current && choosesByBold(current.passage, document))?.current;
  if (chosen)
    throw new UserError(
      `line ${document.source.locate(chosen.start).line} lists several statuses, and gives its own in bold`,
      'move the bold by hand, or delete the other choices, and run this again',
    );
  const splices = stale.flatMap((reading) => editPlace({ text, format, status: statusIn(reading) }, reading));
  const restated = splices.length || isSaid ? splices : [addStatus(text, document, status)];
  return applySplices(text, [...updateComponentStatus(text, document, status), ...restated]);
}
