import { mostCommon } from '../../base/collections.js';
import { SAVE_AS_UTF_8, UserError } from '../../base/errors.js';
import { nearest } from '../../base/nearest.js';
import { wordsOf } from '../../base/words.js';
import { formatOf } from '../../formats/registry.js';
import { NAMED_STATUSES, type Status } from '../../languages/status.js';
import { englishStatusAt, looseStatusAt, statusPhraseAt } from '../../languages/status-phrases.js';
import { configuredStatus, type StatusWords, statusOfStatement } from '../../log/catalogue.js';
import type { DecisionLog, DecisionRecord } from '../../log/model.js';
import type { StatusStatement } from '../../record/facts.js';
import { readRecordText } from '../../record/read.js';
import { policyAt } from '../../rules/policy.js';
import type { RuleSettings } from '../../rules/settings.js';
import type { RecordEdit } from '../file-change.js';
import { emojiFor, type HouseStyle } from '../style/house-style.js';
import { type Language, statusLanguage } from '../style/language.js';
import { log4brainsSlug } from '../style/log4brains.js';
import { referenceTo } from '../style/references.js';
import { keepsStatusBare, statusSpelling, wordFor } from '../style/statuses.js';
import { allowedWord, isAllowed } from './allowed.js';
import { withBareStatus } from './bare-status.js';
import { type NewStatus, previously } from './new-status.js';
import { withoutStaleReason } from './past-reason.js';
import { withStatus } from './write-status.js';

export interface StatusChoice {
  kind: Status;
  word: string;
  /** True if exactly this word must be written, even if the record already has a synonym for the same status. */
  isExact?: boolean;
  /** True if the user typed this word, and it is not the standard name of its status. */
  isAsked?: boolean;
  /** The record to name after the status word, as in "Superseded by ADR-7". */
  successor?: DecisionRecord;
  /**
   * A record that no longer supersedes this one. It is named after the word, as in "previously superseded by ADR-7".
   */
  formerSuccessor?: DecisionRecord;
}

const isBareWord = ({ text, form }: StatusStatement): boolean => form !== 'banner' && /^[^\s\d]+$/.test(text);

function isListed(phrases: readonly string[], written: string): boolean {
  return phrases.some((phrase) => wordsOf(phrase).join() === wordsOf(written).join());
}

const isConfigured = (statuses: StatusWords, written: string): boolean => isListed(Object.keys(statuses), written);

/** Returns an edit that sets the status. The edit throws if the result would not be parsed as having that status. */
export function setStatus(style: HouseStyle, record: DecisionRecord, choice: StatusChoice): RecordEdit {
  const { kind, isExact, successor, formerSuccessor } = choice;
  const { log } = record;
  const format = formatOf(record.path);
  const policy = policyAt(style.settings, record.path);
  const kindIn = (statement: StatusStatement): Status => statusOfStatement(statement, policy.statuses);
  const forms = log.records.flatMap(({ statement }) =>
    statement && statement.form !== 'banner' ? statement.form : [],
  );
  const isTranslated = englishStatusAt(wordsOf(choice.word)) && !isConfigured(policy.statuses, choice.word);
  const statusFor = (replaced?: string): NewStatus => {
    const usual = statusLanguage(record, replaced);
    const wanted = isTranslated ? usual.status(choice.word, kind) : choice.word;
    const word = allowedWord(policy, wanted, choice);
    const language = word === wanted ? usual : statusLanguage(record, word);
    const by = (other: DecisionRecord, asData: boolean): string =>
      language.successor.replace('{}', () => referenceTo(style, record, other, asData));
    const tail = (asData: boolean): string => {
      if (formerSuccessor)
        return previously(language, language.status('superseded', 'superseded')) + by(formerSuccessor, asData);
      return !successor || (asData && keepsStatusBare(style, record)) ? '' : by(successor, asData);
    };
    return {
      word,
      language,
      emoji: record.facts.notUnicode ? undefined : emojiFor(style, log, kind),
      usualForm: mostCommon(forms),
      usualSyntax: style.habits.get(log.root)?.syntax,
      usualSpelling: (asData) => statusSpelling(log, asData),
      today: style.today,
      keepsSuccessor: kind === 'deprecated' || kind === 'rejected',
      isOwnPhrase: (written) => isConfigured(policy.statuses, written) || isListed(policy.allowedStatuses, written),
      isSaidBy: (statement) =>
        kindIn(statement) === kind &&
        (statement.form === 'banner' || isAllowed(policy, statement.text)) &&
        (!isExact || statement.text.toLowerCase().startsWith(word)) &&
        !(isBareWord(statement) && tail(statement.form === 'front-matter')),
      ...((successor ?? formerSuccessor) && { tail }),
    };
  };
  const change = (text: string): string => {
    if (record.facts.notUnicode && !record.statement)
      throw new UserError('it is not Unicode, and may state a status that could not be read', SAVE_AS_UTF_8);
    const after = withStatus(text, format, statusFor);
    const languageOf = (word: string): Language => statusLanguage(record, word);
    const restated = withoutStaleReason({
      before: text,
      after,
      format,
      today: style.today,
      isoDates: policy.isoDates,
      languageOf,
    });
    const edited = log4brainsSlug(style.tools, record) ? withBareStatus(restated, format) : restated;
    const stated = readRecordText(edited, format).statuses?.map(kindIn) ?? [];
    const isMisread = !stated.includes(kind) || stated.some((other) => other !== kind && other !== 'other');
    const banner = readRecordText(text, format).statuses?.find((one) => one.form === 'banner' && kindIn(one) !== kind);
    // The parser ignores a banner above a retired status, but a "superseded" banner would still mislead people.
    if (banner && (isMisread || kindIn(banner) === 'superseded'))
      throw new UserError(
        `its banner on line ${banner.line} says "${banner.text}"`,
        'reword or delete the banner, and run this again',
      );
    if (isMisread)
      throw new UserError(
        'its status cannot be set without rewriting what it says',
        `make it "${statusFor().word}" by hand`,
      );
    return edited;
  };
  return { record, change };
}

/**
 * Parses a status that the user typed: one of the five standard ones, a known synonym, or a word from the `statuses` or
 * `allowedStatuses` setting.
 */
export function chooseStatus(policy: RuleSettings, typed: string, log: DecisionLog | undefined): StatusChoice {
  const { statuses, allowedStatuses } = policy;
  const words = wordsOf(typed);
  const word = words.join(' ');
  const known = statusPhraseAt(words) ?? (words.length === 1 ? looseStatusAt(words) : undefined);
  const configured = Object.keys(statuses);
  const kind = isConfigured(statuses, word)
    ? configuredStatus(word, statuses)
    : known?.length === words.length
      ? known.kind
      : undefined;
  if (kind)
    return { kind, word: word === kind ? wordFor(log, kind) : word, isExact: word !== kind, isAsked: word !== kind };
  if (word && isListed(allowedStatuses, word))
    return { kind: known?.kind ?? 'other', word, isExact: true, isAsked: true };
  const choices = allowedStatuses.length ? allowedStatuses : [...NAMED_STATUSES, ...configured];
  throw new UserError(
    `"${typed}" is not a status; the nearest one is "${known ? words.slice(0, known.length).join(' ') : nearest(typed, choices)}"`,
    `use one of ${choices.join(', ')}, or add yours under \`${allowedStatuses.length ? 'allowedStatuses' : 'statuses'}\` in the config`,
  );
}
