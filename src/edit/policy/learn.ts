import { groupBy, mostCommon, unique } from '../../base/collections.js';
import { inCaseOf } from '../../base/prose.js';
import { wordsOf } from '../../base/words.js';
import { TRAILING_BY } from '../../languages/en/edit-words.js';
import { FIELD_WORDS } from '../../languages/en/field-words.js';
import { CHOICE_SEPARATOR } from '../../languages/en/template-words.js';
import { isProposalSeries } from '../../languages/proposals.js';
import { WORDS } from '../../languages/registry.js';
import { NAMED_STATUSES, type Status } from '../../languages/status.js';
import { englishStatusAt, statusPhraseAt } from '../../languages/status-phrases.js';
import type { DecisionRecord } from '../../log/model.js';
import type { RecordFacts, StatusStatement } from '../../record/facts.js';
import { type FieldFact, fieldKey } from '../../record/fields.js';
import { dateFields, isIsoDate } from '../../rules/date-format.js';
import { isAllowedStatement, statusFields } from '../../rules/disallowed-status.js';
import { missingFieldNames } from '../../rules/missing-field.js';
import type { Policy } from '../../rules/settings.js';
import { commonLanguage } from '../style/language.js';
import { isHabit } from './habit.js';
import { namePatternOf } from './name-pattern.js';

// Infers policy settings from the conventions that a log's records already follow.

export const LEARNT_SETTINGS = ['requiredFields', 'allowedStatuses', 'fileNamePattern', 'isoDates'] as const;

export type LearntPolicy = Partial<Pick<Policy, (typeof LEARNT_SETTINGS)[number]>>;

interface PolicyEvidence {
  /** The fields of each readable record. */
  fields: ReadonlyMap<DecisionRecord, readonly FieldFact[]>;
  templates: readonly { facts: RecordFacts; fields: readonly FieldFact[] }[];
}

/**
 * True if the field could be made required. The title and id are checked by other rules, and a relation field appears
 * only in records that have a relation, so those never are.
 */
function mayBeRequired({ label, form, isOwn }: FieldFact): boolean {
  const isOther = [FIELD_WORDS.ofRelation, FIELD_WORDS.forGenerator, WORDS.labels.ownId].some((one) => one.test(label));
  const isField = form !== 'section' || WORDS.labels.inTable.test(label) || WORDS.labels.ofRecord.test(label);
  return isOwn && isField && !isOther && !isProposalSeries(label) && label.split(' ').length <= 3;
}

function requiredFieldsOf({ fields, templates }: PolicyEvidence): string[] {
  const inTemplates = new Set(templates.flatMap((template) => template.fields.map(({ label }) => fieldKey(label))));
  const byKey = groupBy([...fields.values()].flat().filter(mayBeRequired), ({ label }) => fieldKey(label));
  return [...byKey].flatMap(([key, uses]) => {
    const name = mostCommon(uses.map(({ written }) => written)) ?? key;
    if (uses.length * 2 < fields.size) return [];
    const kept = Array.from(fields, ([record, own]) => !missingFieldNames(record, own, [name]).length);
    return isHabit(kept, inTemplates.has(key)) ? name : [];
  });
}

/** Returns the words of the status itself, without any remark after them. Empty if the two cannot be separated. */
function statusWordIn(text: string): string {
  const written = text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const { length = written.length > 2 ? 0 : written.length } = statusPhraseAt(wordsOf(text)) ?? {};
  const word = written.slice(0, length).join(' ').replace(TRAILING_BY, '');
  return /\d/.test(word) ? '' : word;
}

/** Returns the statuses that the templates offer as choices, as in "proposed | accepted". */
function choicesIn({ templates }: PolicyEvidence): string[] {
  const lists = templates.flatMap(({ facts }) => facts.placeholders?.filter(({ isStatus }) => isStatus) ?? []);
  const words = lists.flatMap(({ text }) => text.split(CHOICE_SEPARATOR)).map(statusWordIn);
  return words.filter((word) => statusPhraseAt(wordsOf(word)));
}

/**
 * Returns the status words that the log uses. A word used only once is dropped as a mistake, unless it is the standard
 * name of its status or the log's main word for that status.
 */
function usualWords(statements: readonly StatusStatement[]): { word: string; kind: Status }[] {
  const named = statements
    .map(({ text, earlierText = text, kind }) => ({ word: statusWordIn(earlierText), kind }))
    .filter(({ word }) => word);
  const byWord = [...groupBy(named, ({ word }) => word.toLowerCase()).values()].sort((a, b) => b.length - a.length);
  const words = byWord.map((uses) => ({
    word: mostCommon(uses.map(({ word }) => word)) ?? '',
    kind: mostCommon(uses.map(({ kind }) => kind)) ?? 'other',
    count: uses.length,
  }));
  const isFirstOfKind = (one: (typeof words)[number]): boolean =>
    one.kind !== 'other' && words.find(({ kind }) => kind === one.kind) === one;
  return words.filter((one) => one.count > 1 || one.word.toLowerCase() === one.kind || isFirstOfKind(one));
}

/**
 * Infers `allowedStatuses`. Each of the five standard statuses gets a word, even if no record has it yet, so that later
 * records can be proposed, rejected or retired.
 */
function allowedStatusesOf(evidence: PolicyEvidence): string[] | undefined {
  const records = [...evidence.fields.keys()];
  const statements = records.flatMap(statusFields);
  const used = usualWords(statements);
  const model = used[0]?.word;
  if (!model || statements.length * 2 < records.length) return undefined;
  const offered = choicesIn(evidence).map((word) => ({ word, kind: statusPhraseAt(wordsOf(word))?.kind ?? 'other' }));
  const known = [...used, ...offered];
  const language = commonLanguage(records);
  const isEnglish = !language.lexicon || englishStatusAt(wordsOf(model)) !== undefined;
  const words = [...NAMED_STATUSES, 'other' as const].flatMap((status) => {
    const own = known.filter(({ kind }) => kind === status).map(({ word }) => word);
    const hasWord = own.some((word) => statusPhraseAt(wordsOf(word))?.kind === status) || status === 'other';
    return hasWord ? own : [isEnglish ? status : language.status(status, status), ...own];
  });
  const allowed = unique(words.map((word) => inCaseOf(model, word.toLowerCase())));
  return isHabit(statements.map((stated) => isAllowedStatement(allowed, stated))) ? allowed : undefined;
}

function hasIsoDates({ fields }: PolicyEvidence): boolean {
  const dated = [...fields.values()].map(dateFields).filter((dates) => dates.length);
  const kept = dated.map((dates) => dates.every(isIsoDate));
  return dated.length * 2 >= fields.size && isHabit(kept);
}

export function learnPolicy(evidence: PolicyEvidence): LearntPolicy {
  const requiredFields = requiredFieldsOf(evidence);
  const allowedStatuses = allowedStatusesOf(evidence);
  const fileNamePattern = namePatternOf([...evidence.fields.keys()]);
  return {
    ...(requiredFields.length > 0 && { requiredFields }),
    ...(allowedStatuses && { allowedStatuses }),
    ...(fileNamePattern && { fileNamePattern }),
    ...(hasIsoDates(evidence) && { isoDates: true }),
  };
}
