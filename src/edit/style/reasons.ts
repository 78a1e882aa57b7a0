import { mostCommon } from '../../base/collections.js';
import { formatOf } from '../../formats/registry.js';
import type { Status } from '../../languages/status.js';
import type { DecisionRecord } from '../../log/model.js';
import { type Analysis, analyse } from '../../record/read.js';
import { currentEntries, dateOfEntry, dayField, findReason, type StatusReason } from '../../record/status/reason.js';

// Learns how the other records of a log write the reason for a status, and the date of the status.

export interface ReasonStyle {
  reason?: Pick<StatusReason, 'form' | 'joint'> & { label?: string; asData: boolean; level: number };
  /** The text before and after a date that follows the status, and a sample of such a date (`model`). */
  dated?: { before: string; model: string; after: string };
  dayField?: { label: string; model: string; asData: boolean };
}

const MOST_SAMPLES = 20;

/**
 * Picks the other records to learn from: the latest ones, plus the latest that are not accepted, since those more often
 * give a reason.
 */
export function reasonSamples(record: DecisionRecord): DecisionRecord[] {
  const others = record.log.records.filter(
    ({ path, statement, facts }) =>
      path !== record.path && statement && !facts.notUnicode && facts.language === record.facts.language,
  );
  const unusual = others.filter(({ status }) => status !== 'accepted').slice(-MOST_SAMPLES);
  return others.filter((other, order) => order >= others.length - MOST_SAMPLES || unusual.includes(other));
}

function usual<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item | undefined {
  const key = mostCommon(items.map((item) => JSON.stringify(keyOf(item))).reverse());
  return items.findLast((item) => JSON.stringify(keyOf(item)) === key);
}

function reasonIn(analysis: Analysis, kind: Status): NonNullable<ReasonStyle['reason']> | [] {
  const found = findReason(analysis);
  if (!found || (found.subject ?? 'any') !== (found.subject === kind ? kind : 'any')) return [];
  const { form, joint, name, passage } = found;
  return { form, joint, label: name?.text, asData: passage.kind === 'front-matter', level: passage.section.level };
}

function datingIn({ statuses, document }: Analysis): NonNullable<ReasonStyle['dated']> | [] {
  const entry = currentEntries(statuses).find(({ passage }) => passage.kind !== 'front-matter');
  const date = entry && dateOfEntry(entry, document);
  if (!entry || !date || date.start < entry.end) return [];
  const { text } = document.source;
  const before = text.slice(entry.end, date.start).replace(/^[*_]+/, '');
  const after = /[(（]/.test(before) ? text.charAt(date.end) : '';
  const isSimple = /^[ ,:(（—–-]{1,4}(?:\p{Ll}{1,6} )?$/u.test(before) && /^[)）]?$/.test(after);
  return isSimple ? { before, model: date.text, after } : [];
}

/** Learns the style from the samples, and prefers the samples whose status is `kind`. */
export function learnReasonStyle(
  samples: readonly { record: DecisionRecord; text: string }[],
  kind: Status,
): ReasonStyle {
  const all = samples.map(({ record, text }) => ({
    status: record.status,
    analysis: analyse(text, formatOf(record.path)),
  }));
  const alike = all.filter(({ status }) => status === kind);
  const reasonsOf = (some: typeof all) => some.flatMap(({ analysis }) => reasonIn(analysis, kind));
  const datings = (alike.length ? alike : all).flatMap(({ analysis }) => datingIn(analysis));
  const dayFields = all
    .flatMap(({ analysis }) => dayField(analysis) ?? [])
    .filter(({ subject }) => subject === 'any' || subject === kind);
  const field = usual(dayFields, ({ name }) => name.text);
  return {
    reason: usual(reasonsOf(alike), (one) => one) ?? usual(reasonsOf(all), (one) => one),
    dated: datings.length * 2 >= (alike.length || all.length) ? usual(datings, ({ before }) => before) : undefined,
    dayField: field && {
      label: field.name.text,
      model: field.passage.value.text.trim(),
      asData: field.passage.kind === 'front-matter',
    },
  };
}
