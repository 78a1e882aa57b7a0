import { action, remedy } from '../base/remedy.js';
import { hashOfLetters } from '../base/words.js';
import { hasNumberPlaceholder } from '../languages/record-name.js';
import { argumentFor, idOf } from '../log/ids.js';
import type { DecisionRecord, LogSet } from '../log/model.js';
import type { ExcerptFact, RecordFacts } from '../record/facts.js';
import { numberPlaceholderIn } from '../record/number-placeholder.js';
import { isPromptForTitle, saysUndecided } from '../record/placeholders.js';
import { causes, locatedAt, placeIn, titlePlace } from './problem-parts.js';
import { type Problem, type RuleContext, ruleWithNeeds } from './rule.js';

/** If more accepted records than this repeat a template's text, it is standard wording and not a forgotten prompt. */
const MOST_COPIES = 2;

const wordingOf = ({ decision, body }: RecordFacts): number | undefined => decision ?? body;

/** Maps each accepted record whose decision is an exact copy of a template's to the path of that template. */
function copiesOfTemplates({ logs, templates }: RuleContext<'templates'>): Map<DecisionRecord, string> {
  return new Map(
    templates.flatMap(({ path, facts }) => {
      const wording = wordingOf(facts);
      if (wording === undefined || wording === hashOfLetters('')) return [];
      const copies = logs.records.filter((one) => wordingOf(one.facts) === wording && one.status === 'accepted');
      return copies.length > MOST_COPIES ? [] : copies.map((copy) => [copy, path] as const);
    }),
  );
}

function checkRecord(record: DecisionRecord, logs: LogSet, template: string | undefined): Problem | [] {
  const { status, facts } = record;
  // "TBD" is fine in a proposal, which is still being discussed, and in a retired record, which nobody will finish.
  const isOpenPoint = ({ text }: ExcerptFact): boolean =>
    status !== 'accepted' && status !== 'none' && saysUndecided(text);
  const awaitsNumber = ({ text }: ExcerptFact): boolean =>
    hasNumberPlaceholder(record.name) && numberPlaceholderIn(text) !== undefined && !isPromptForTitle(record.title);
  const placeholders = facts.placeholders?.filter((found) => !isOpenPoint(found) && !awaitsNumber(found)) ?? [];
  // An unwritten Decision gets its own `detail` below, so that the finding counts as new when a proposal is accepted.
  const unwritten = status === 'accepted' ? facts.undecided : undefined;
  const found = unwritten ? [unwritten, ...placeholders.filter(({ line }) => line !== unwritten.line)] : placeholders;
  const places = found.map((one) => ({ ...placeIn(record, one), message: one.text }));
  const copied = template !== undefined && !unwritten;
  if (copied)
    places.unshift(
      facts.decisionHeading ? { ...placeIn(record, facts.decisionHeading), message: 'Decision' } : titlePlace(record),
    );
  const [first, ...others] = places;
  if (!first) return [];
  const part = facts.decision === undefined ? 'text' : 'Decision';
  const state = copied ? `the same as in ${template}, word for word` : 'a placeholder';
  return {
    ...locatedAt(first),
    ...(unwritten || copied
      ? {
          message: `${idOf(record)} is accepted, but its ${part} is still ${state}`,
          help: remedy`write down what was decided, or run ${action('status', argumentFor(record, logs), 'proposed')}`,
          detail: 'decision',
        }
      : { message: `${idOf(record)} still contains a placeholder`, help: 'fill it in, or delete it' }),
    related: others,
    causes: [
      ...places.map(causes.line),
      ...(unwritten || copied ? [causes.unfinished(record)] : []),
      ...(placeholders.some(({ isStatus }) => isStatus) ? [causes.section(record, 'status')] : []),
    ],
  };
}

export const leftoverPlaceholder = ruleWithNeeds({
  summary: 'A record still contains placeholder text from its template',
  severity: 'warning',
  needs: ['templates'],
  check: (context) => {
    const { logs } = context;
    const copies = copiesOfTemplates(context);
    return logs.records
      .filter((record) => record.facts.placeholders ?? record.facts.undecided ?? copies.has(record))
      .flatMap((record) => checkRecord(record, logs, copies.get(record)));
  },
});
